"""Which rows belong together. In different folds, they would give each other's answers away."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.guards import Array
from sigmoid_to_spam.own_data import roles
from sigmoid_to_spam.own_data.labels import as_categories, count
from sigmoid_to_spam.own_data.names import find

FEWEST_ECHOES, ECHOES_PER_CLASH = 10, 5  # by luck, clashes are at least twice as common as echoes
USUAL_ROWS, LARGEST_SHARE = 20, 0.05  # a value with more rows is a category, and not one person


@dataclass
class Groups:
    numbers: Array  # 0, 1, 2, … for each row's group
    why: str = ""  # empty if every row stands alone
    column: Any = None  # the identifier, if one says so

    @property
    def count(self) -> int:
        return self.numbers.max() + 1

    def findings(self) -> list[str]:
        if self.count == len(self.numbers):
            return []
        return [
            f"{self.why}: the {len(self.numbers):,} rows belong to {self.count:,} groups. Each "
            "group was kept in one fold, so the scores are those for a new group. If the rows are "
            "independent, give fit_table group=False."
        ]


def by_identifier(table: pd.DataFrame, target: Any, group: Any) -> Groups:
    """The groups of the column that the learner names, or else of an identifier that repeats."""
    alone = Groups(np.arange(len(table)))
    if group is False:
        return alone
    if table.index.nlevels == 1 and table.index.name not in (None, *table):
        table = table.reset_index()
    name = roles.repeated_identifier(table, target) if group is None else find(table, group)
    if name is None:
        return alone
    if roles.heads_its_rows(table[name]):
        why = f"An empty {name} was taken to be the same as the one above"
        return Groups(_numbers(table[name].ffill()), why, name)
    return Groups(_numbers(table[name]), f"{name} repeats", name)


def by_repeats(table: pd.DataFrame, inputs: list[Any], others: list[Any], y: Array) -> Groups:
    """Copies of a row, or a person who has no identifier: repeated values that echo the answer."""
    rows = pd.factorize(pd.util.hash_pandas_object(table[inputs], index=False))[0]
    best = Groups(np.arange(len(y)))
    if _echoes(rows, y):
        best = Groups(rows, f"Every input is repeated in {count(len(y) - 1 - rows.max())}")
    for name in [*inputs, *others]:
        if _echoes(pd.factorize(table[name], use_na_sentinel=False)[0], y):
            why = f"Rows with the same {name} nearly always have the same answer"
            found = Groups(_numbers(table[name]), why)
            # Copies repeat in every column, so a column must tie up clearly more rows than they do.
            best = found if not best.why or found.count < 0.75 * best.count else best
    return best


def _echoes(values: Array, y: Array) -> bool:
    """Where a value comes again, does the rarer answer come again too, far beyond luck?"""
    sizes = np.bincount(values)
    if len(y) > USUAL_ROWS * len(sizes) or sizes.max() > max(LARGEST_SHARE * len(y), 3):
        return False
    rarer = np.bincount(values, y == (y.mean() <= 0.5))
    echoes = (rarer - 1)[rarer == sizes].sum()
    clashes = np.minimum(rarer, sizes - rarer).sum()
    return echoes >= max(FEWEST_ECHOES, LARGEST_SHARE * rarer.sum(), ECHOES_PER_CLASH * clashes)


def _numbers(identifiers: pd.Series) -> Array:
    """A row that has no identifier is a group of its own."""
    if identifiers.dtype.kind == "O":
        keys = as_categories(identifiers)
        identifiers = pd.Series(keys).where(keys != "")
    numbers, distinct = pd.factorize(identifiers)
    return np.where(numbers < 0, len(distinct) + np.cumsum(numbers < 0) - 1, numbers)
