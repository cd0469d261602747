"""Apply a function to many weight vectors: all at once if it is the course's own, else in turn."""

import numpy as np

from helpers.guards import Array
from helpers.progress import progress
from helpers.source import Function, is_unedited

NUMBERS_PER_BLOCK = 15_000  # small enough to stay in the processor's cache


def at_every_step(score: Function, X: Array, y: Array, path: Array) -> Array:
    """Return score(X, y, w) for each row w of path."""
    if not (is_unedited(score, "loss") or is_unedited(score, "accuracy")):
        return np.array([score(X, y, w) for w in progress(path)], dtype=float).reshape(len(path))
    size = max(1, NUMBERS_PER_BLOCK // len(X))
    starts = progress(range(0, len(path), size))
    return np.concatenate([score(X, y, path[start : start + size].T) for start in starts])
