"""The record of one training run."""

from collections.abc import Iterator, Sequence

import numpy as np

from helpers.guards import Array

NO_OPTIMUM = (
    "No optimum exists: the classes are separable, wholly or in part, "
    "so larger weights always lower the loss. Add a penalty (l2)."
)
UNFINISHED = "Stopped short of the optimum. Standardise the inputs, or strengthen the penalty."


def separates(X: Array, y: Array, direction: Array) -> bool:
    """Would moving the weights for ever in this direction help some rows and hurt none?"""
    gains = (2 * y - 1) * (X @ direction)
    if gains.min() > 0:
        return True
    if gains.max() < 0.1 or gains.min() < -1e-6:
        return False
    # One extreme value looks the same, but then the other rows still pin every weight down.
    return _rank(X[gains < 1e-3]) < _rank(X)


def _rank(X: Array) -> int:
    products = X.T @ X
    size = np.sqrt(products.diagonal()) + 1e-100
    return int(np.linalg.matrix_rank(products / np.outer(size, size), 1e-11, hermitian=True))


class Run:
    """Row i of `path` holds the weights after i steps, and `losses[i]` is their loss.

    `note` is empty unless something is amiss. `w, losses = run` works, as with a chapter's `train`.
    """

    def __init__(
        self, path: Array | Sequence[Array], losses: Array | Sequence[float], note: str = ""
    ) -> None:
        self.path, self.losses, self.note = np.asarray(path), np.asarray(losses), note
        self.weights: Array = self.path[-1].copy()

    def __iter__(self) -> Iterator[Array]:
        return iter((self.weights, self.losses))

    def __repr__(self) -> str:
        return (
            f"{len(self.path) - 1:,} steps, final loss {self.losses[-1]:.6f}. {self.note}".strip()
        )
