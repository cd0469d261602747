"""The record of one training run."""

import numpy as np

from helpers.guards import Array

NO_OPTIMUM = (
    "No optimum exists: the classes are separable, wholly or in part, "
    "so larger weights always lower the loss. Add a penalty (l2)."
)


def separates(X: Array, y: Array, direction: Array) -> bool:
    """Would moving the weights for ever in this direction help some rows and hurt none?"""
    gains = (2 * y - 1) * (X @ direction)
    return bool(gains.max() > 0 and gains.min() >= -1e-9 * gains.max())


class Run:
    """Row i of `path` holds the weights after i steps, and `losses[i]` is their loss."""

    def __init__(self, path: Array, losses: Array, X: Array, y: Array, note: str | None = None):
        self.path, self.losses = np.asarray(path), np.asarray(losses)
        self.weights: Array = self.path[-1].copy()
        self.note = NO_OPTIMUM * separates(X, y, self.weights) if note is None else note

    def __repr__(self) -> str:
        return f"{len(self.path) - 1:,} steps, final loss {self.losses[-1]:.6f}. {self.note}".strip()
