"""From a table's columns to the matrix X, as chapters 2, 7, 8 and 10 build it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.guards import Array


def add_bias(inputs: Array) -> Array:
    return np.column_stack([np.ones(len(inputs)), inputs]).astype(float, order="F")


def split(rows: Array, held_out: Array | range) -> tuple[Array, Array]:
    is_held_out = np.zeros(len(rows), dtype=bool)
    is_held_out[held_out] = True
    return rows[~is_held_out], rows[is_held_out]


def standardise(inputs: Array, training: Array) -> Array:
    training = np.asarray(training, dtype=float)
    varies = training.max(axis=0) != training.min(axis=0)
    centre = np.where(varies, training.mean(axis=0), training[0])
    spread = np.where(varies, training.std(axis=0), 1)
    return (np.asarray(inputs, dtype=float) - centre) / spread


def encode(words: Array, levels: Sequence[Any]) -> Array:
    unknown = set(words) - set(levels)
    if unknown:
        raise ValueError(f"Found {unknown}, which is not among {levels}. Add it to the levels.")
    return np.array([levels.index(word) for word in words])


def one_hot(values: Array, levels: Sequence[Any] | Array) -> Array:
    return (np.asarray(values)[:, np.newaxis] == np.asarray(levels)).astype(float)


def with_products(inputs: Array) -> Array:
    inputs = np.asarray(inputs, dtype=float)
    left, right = np.triu_indices(inputs.shape[1], k=1)  # every pair of columns, once
    return np.column_stack([inputs, inputs[:, left] * inputs[:, right]])


def folds(y: Array, seed: int, k: int = 5) -> list[Array]:
    shuffled = np.random.default_rng(seed).permutation(len(y))
    by_class = shuffled[np.argsort(np.asarray(y)[shuffled], kind="stable")]
    return [np.sort(by_class[i::k]) for i in range(k)]  # dealt out like cards
