"""Shortcuts that handle many weight vectors at once. Only unedited functions take them."""

import numpy as np

from helpers.guards import Array
from helpers.progress import progress
from helpers.source import Function, is_unedited

NUMBERS_PER_BLOCK = 15_000  # small enough to stay in the processor's cache


def losses_along(path: Array, loss: Function, X: Array, y: Array) -> Array:
    """Return loss(X, y, w) for each row w of path."""
    if not is_unedited(loss, "loss"):
        return np.array([loss(X, y, w) for w in progress(path)], dtype=float).reshape(len(path))
    from helpers.model import row_losses  # not at the top: model imports this module

    def measure(part: Array) -> Array:
        size = max(1, NUMBERS_PER_BLOCK // len(X))
        blocks = (part[i : i + size] for i in range(0, len(part), size))
        return np.concatenate([row_losses(block @ X.T, y).mean(axis=1) for block in blocks])

    pairs_of_parts = min(len(path) // 2, len(path) * len(X) // (100 * NUMBERS_PER_BLOCK))
    if pairs_of_parts == 0:
        return measure(path)
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(2) as pool:  # NumPy lets go of the interpreter, so two cores share this
        pairs = progress(np.array_split(path, pairs_of_parts))
        return np.concatenate(
            [half for pair in pairs for half in pool.map(measure, np.array_split(pair, 2))]
        )
