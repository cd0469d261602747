"""Newton's method, tuned. The chapter on speed builds the plain version."""

from numbers import Real

import numpy as np

from helpers import guards
from helpers.guards import Array, guard
from helpers.model import sigmoid
from helpers.progress import progress
from helpers.run import NO_OPTIMUM, UNFINISHED, Run, separates

View = tuple[float, Array, Array]  # the loss, its gradient, and each row's probability

MOST_COLUMNS = 5_000  # the Hessian has a number for each pair of columns: this is 200 MB


def solvable(X: Array, y: Array, l2: float = 0.0) -> guards.Arguments:
    X, y = guards.data(X, y)
    guards.both_classes(y)
    if X.shape[1] > MOST_COLUMNS:
        raise ValueError(f"X has {X.shape[1]:,} columns; the limit is {MOST_COLUMNS:,}. Drop some.")
    if not (isinstance(l2, Real) and 0 <= l2 < np.inf):
        raise ValueError(f"The penalty l2 must be a number, 0 or more, not {l2!r}.")
    if l2 > 0 and not (X[:, 0] == 1).all():
        raise ValueError("The first column of X must be all ones, for the bias. Use add_bias(X).")
    return X, y, l2


def offsets(X: Array) -> Array:
    """What to subtract from columns, such as years, whose variation would be lost in rounding."""
    far = np.abs(X[0]) > 100
    if far.any():
        far &= (np.abs(X[0]) > 100 * np.ptp(X[:1000], axis=0)) & (X[:, 0] == 1).all()
    return X[0] * far


def blocks(X: Array) -> list[slice]:
    return [slice(start, start + 4096) for start in range(0, len(X), 4096)]


def survey(X: Array, y: Array, w: Array, penalty: Array) -> View:
    total, g, p = 0.0, np.zeros(len(w)), np.empty(len(X))
    for rows in blocks(X):
        z = X[rows] @ w
        p[rows] = sigmoid(z)
        # row_losses, spelled out: np.logaddexp is several times slower on long arrays
        total += (np.maximum((1 - 2 * y[rows]) * z, 0) + np.log1p(np.exp(-np.abs(z)))).sum()
        g += X[rows].T @ (p[rows] - y[rows])
    return total / len(X) + penalty @ w**2 / 2, g / len(X) + penalty * w, p


def hessian(X: Array, p: Array, penalty: Array) -> Array:
    H, root = np.diag(penalty), np.sqrt(p * (1.0 - p) / len(X))
    for rows in blocks(X):
        scaled = X[rows].T * root[rows]
        H += scaled @ scaled.T
    return H + np.diag(1e-13 * H.diagonal() + 1e-100)  # a speck keeps twin columns solvable


def downhill(
    X: Array, y: Array, w: Array, penalty: Array, move: Array, height: float
) -> tuple[Array, View]:
    for _ in range(60):
        view = survey(X, y, w + move, penalty)
        if view[0] <= height:
            return w + move, view
        move = move / 2
    return w, survey(X, y, w, penalty)


def head_start(X: Array, y: Array, l2: float, penalty: Array) -> tuple[Array, View]:
    if len(X) > 5000 + 100 * X.shape[1] and 0 < y[::8].mean() < 1:
        rehearsal = newton(np.asfortranarray(X[::8]), y[::8], l2)
        view = survey(X, y, rehearsal.weights, penalty)
        if not rehearsal.note and view[0] < 2 * rehearsal.losses[-1]:  # it holds up on all rows
            return rehearsal.weights, view
    zeros = np.zeros(X.shape[1])
    return zeros, survey(X, y, zeros, penalty)


@guard(solvable)
def newton(X: Array, y: Array, l2: float = 0.0) -> Run:
    if (shift := offsets(X)).any():  # such as a column of years: fit it near zero, then shift back
        run = newton(X - shift, y, l2)
        run.path[:, 0] -= run.path @ shift
        return Run(run.path, run.losses, run.note)

    penalty = np.append(0.0, np.full(X.shape[1] - 1, l2))  # none on the bias
    w, (height, g, p) = head_start(X, y, l2, penalty)
    path, losses, H, promise = [w], [height], np.eye(len(w)), 0.0
    for _ in progress(range(100)):
        move = np.linalg.solve(H, -g)
        if -g @ move >= promise / 200:  # progress has slowed: measure the curvature afresh
            H = hessian(X, p, penalty)
            move = np.linalg.solve(H, -g)
        promise = abs(g @ move)  # twice the drop in loss that the parabola expects
        stretch = 1 + min(promise / height, 1) ** 0.5
        w, (height, g, p) = downhill(X, y, w, penalty, stretch * move, height)
        path.append(w)
        losses.append(height)

        level = promise < 1e-13 * len(X) * height  # as small as rounding errors
        suspect = l2 == 0 and (level or height < 1 / len(X))
        if suspect and (separates(X, y, w) or separates(X, y, move)):
            return Run(path, losses, NO_OPTIMUM)
        if level and np.abs(X @ move).max() < 0.1:
            return Run(path, losses)
    return Run(path, losses, UNFINISHED)
