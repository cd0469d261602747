"""Held-out probabilities: each row is scored by a model that saw neither it nor its person."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.guards import Array
from helpers.model import forward
from helpers.prepare import folds
from helpers.progress import progress
from helpers.solver import newton
from sigmoid_to_spam.own_data.encoders import design
from sigmoid_to_spam.own_data.inputs import Input
from sigmoid_to_spam.own_data.labels import as_categories


def penalty(rows: Array) -> float:
    """scikit-learn's default, which shrinks as rows are added."""
    return 1 / len(rows)


def group_numbers(identifiers: pd.Series) -> Array:
    """0, 1, 2, … for each identifier. A row that has none is a group of its own."""
    if identifiers.dtype.kind == "O":
        keys = as_categories(identifiers)
        identifiers = pd.Series(keys).where(keys != "")
    numbers, distinct = pd.factorize(identifiers)
    return np.where(numbers < 0, len(distinct) + np.cumsum(numbers < 0) - 1, numbers)


def grouped_folds(y: Array, groups: Array, name: Any) -> list[Array]:
    """Deal whole groups out as `folds` deals rows: the all-no, the mixed and the all-yes."""
    share = np.bincount(groups, y) / np.bincount(groups)
    dealt = folds(1 * (share > 0) + (share == 1), seed=0, k=min(5, len(share)))
    held_out = [np.flatnonzero(np.isin(groups, fold)) for fold in dealt]
    if any(y[fold].sum() == y.sum() or (1 - y[fold]).sum() == (1 - y).sum() for fold in held_out):
        raise ValueError(
            f"One of the answers occurs for too few values of {name} to test the model on others. "
            "Add rows, or pass group=False if the rows are independent."
        )
    return held_out


def held_out_probabilities(inputs: list[Input], y: Array, held_out: list[Array]) -> Array:
    p = np.empty(len(y))
    for fold in progress(held_out):
        training = np.delete(np.arange(len(y)), fold)
        known, unknown = ([each.training[rows] for each in inputs] for rows in (training, fold))
        encoders = [each.learn(values) for each, values in zip(inputs, known)]
        weights = newton(design(encoders, known), y[training], penalty(training)).weights
        p[fold] = forward(design(encoders, unknown), weights)
    return p
