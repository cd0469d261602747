"""Checks that turn bad input into an error naming the cause and the cure."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MOST_STORED_WEIGHTS = 100_000_000  # a run keeps its weights at every step: this is 800 MB
MOST_COLUMNS = 5_000  # Newton's method keeps a number for each pair of columns: this is 200 MB


def as_labels(y: Array) -> Array:
    """Return the labels as a flat array of 0.0 and 1.0."""
    y = np.asarray(y).ravel()
    if not ({*y.tolist()} <= {0, 1} if y.dtype == object else ((y == 0) | (y == 1)).all()):
        found = sorted({str(label) for label in y.tolist()})
        listed = ", ".join(found[:6]) + ", ..." * (len(found) > 6)
        raise ValueError(
            f"Labels must be 0 or 1, but y holds {listed}. "
            "Convert them with y == the_label_that_means_yes."
        )
    return y.astype(float, copy=False)


def line_up(X: Array, y: Array, w: Array) -> tuple[Array, Array]:
    """Return X and y as floats, with y shaped so that it pairs with X @ w row by row."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if y.size != len(X):
        raise ValueError(f"X has {len(X)} rows but y has {y.size} labels. Give one label per row.")
    return X, y.ravel() if getattr(w, "ndim", 1) == 1 else y.reshape(-1, 1)


def check_data(X: Array, y: Array) -> tuple[Array, Array]:
    """Return X and y as floats that a model can be fitted to."""
    try:
        X = np.asarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must hold only numbers ({error}). Encode words first.") from None
    if X.size == 0:
        raise ValueError("X has no rows or no columns, so there is nothing to learn from.")
    if X.ndim != 2:
        raise ValueError(f"X must have rows and columns, not shape {X.shape}. Use add_bias(X).")
    with np.errstate(all="ignore"):  # one fast pass: any NaN or infinity spoils this sum
        suspect = not np.isfinite(X @ np.ones(X.shape[1])).all()
    if suspect and not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        found = "NaN" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(f"X holds {found} in row {row}, column {column}. Fill it or drop the row.")
    return line_up(X, as_labels(y), X[0])


def check_training(X: Array, y: Array, iterations: int, lr: float) -> tuple[Array, Array]:
    """Like check_data, and also refuse settings that gradient descent cannot use."""
    X, y = check_data(X, y)
    if not (isinstance(lr, Real) and 0 < lr < np.inf):
        raise ValueError(f"The learning rate lr must be a number above 0, not {lr!r}.")
    if not (isinstance(iterations, Integral) and iterations >= 0):
        raise ValueError(f"iterations must be a whole number, 0 or more, not {iterations!r}.")
    most = MOST_STORED_WEIGHTS // X.shape[1]
    if iterations > most:
        raise ValueError(
            f"With {X.shape[1]} columns, {most:,} iterations is the limit. Try newton."
        )
    return X, y


def check_newton(X: Array, y: Array, l2: float) -> tuple[Array, Array]:
    """Like check_data, and also refuse what Newton's method cannot use."""
    X, y = check_data(X, y)
    check_both_classes(y)
    if X.shape[1] > MOST_COLUMNS:
        raise ValueError(f"X has {X.shape[1]:,} columns; the limit is {MOST_COLUMNS:,}. Drop some.")
    if not (isinstance(l2, Real) and 0 <= l2 < np.inf):
        raise ValueError(f"The penalty l2 must be a number, 0 or more, not {l2!r}.")
    if l2 > 0 and not (X[:, 0] == 1).all():
        raise ValueError("The first column of X must be all ones, for the bias. Use add_bias(X).")
    return X, y


def offsets(X: Array) -> Array:
    """What to subtract from columns, such as years, whose variation would be lost in rounding."""
    far = np.abs(X[0]) > 100
    if far.any():
        far &= (np.abs(X[0]) > 100 * np.ptp(X[:1000], axis=0)) & (X[:, 0] == 1).all()
    return X[0] * far


def check_scores(y: Array, scores: Array) -> tuple[Array, Array]:
    """Return labels and their scores (or answers) as flat arrays of equal length."""
    y, scores = as_labels(y), np.asarray(scores, dtype=float).ravel()
    if len(y) != len(scores) or len(y) == 0:
        raise ValueError(
            f"Got {len(y)} labels and {len(scores)} predictions. Give one each per row."
        )
    if np.isnan(scores).any():
        raise ValueError(
            "The predictions hold NaN. Look for a missing value or a division by zero."
        )
    return y, scores


def check_both_classes(y: Array) -> None:
    if np.min(y) == np.max(y):
        raise ValueError(f"Every label is {np.min(y):g}. This needs rows of both classes.")
