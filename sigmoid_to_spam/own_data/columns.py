"""Decide what each column is for, and turn the inputs into standardised numbers."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.guards import Array
from helpers.prepare import one_hot, standardise
from sigmoid_to_spam.own_data.cells import NO_VALUE, interpret

MOST_LEVELS, FEWEST_ROWS_PER_LEVEL = 100, 3
EPOCH, DAY = pd.Timestamp("1970-01-01", tz="UTC"), pd.Timedelta(days=1)
# These are matched against plain_name(), and the column's values must agree.
IDENTIFIER = re.compile(r"(.* )?(id|uuid|guid)|id .*|(cust\w*|user|member|patient)id|row ?names?")
MAYBE_IDENTIFIER = re.compile(r"(.* )?(no|nr|num|number|code|ref|phone|#)|row|index|unnamed:? [01]")
MEASUREMENT = re.compile(
    r"\b(age|year|month|week|day|hour|time|dose|score|temp\w*|height|weight|price|income)s?\b"
)


def key(value: Any) -> str:
    """One spelling for "Yes", "yes " and "YES.", and for 1 and 1.0. Missing is ""."""
    if pd.isna(value):
        return ""
    word = f"{value:.15g}" if isinstance(value, float) else normalize("NFKC", str(value))
    return " ".join(word.casefold().split()).removesuffix(".")


def plain_name(name: Any) -> str:
    return key(re.sub(r"[_.-]|(?<=[a-z])(?=[A-Z])", " ", str(name)))


def as_categories(column: pd.Series) -> pd.Categorical:
    codes, spellings = pd.factorize(column, use_na_sentinel=False)
    return pd.Categorical([key(spelling) for spelling in spellings.tolist()])[codes]


def usual_spellings(column: pd.Series) -> dict[str, Any]:
    counts = column.value_counts()
    return {key(spelling): spelling for spelling in counts[counts > 0].index.tolist()[::-1]}


def two_valued(table: pd.DataFrame) -> list[Any]:
    """The columns that look like yes-or-no answers."""
    return [name for name, column in table.head(5000).items() if len(usual_spellings(column)) == 2]


def typed(column: pd.Series) -> pd.Series:
    """Find numbers and dates that are still text, in a table that read_table did not make."""
    column = column.infer_objects()
    if column.dtype.kind == "m":
        return column / DAY
    if column.dtype.kind != "O" or column.dtype == "category":
        return column
    return interpret(column.astype("str").to_frame(), []).iloc[:, 0]


def classify_column(column: pd.Series, keep: bool) -> tuple[str, str]:
    """Return "number", "date", "category" or "left out", and why. The target plays no part."""
    name, filled = plain_name(column.name), column.count()
    kind = {"M": "date", "i": "number", "u": "number", "f": "number"}.get(
        column.dtype.kind, "category"
    )
    distinct = len(usual_spellings(column)) if kind == "category" else column.nunique()
    if distinct == 0 or (distinct == 1 and filled == len(column)):
        return "left out", "every row has the same value" if distinct else "every cell is empty"
    whole = kind == "number" and (column.dropna() == column.dropna().round()).all()
    if not keep:
        all_differ = distinct > max(0.95 * filled, 5)
        if IDENTIFIER.fullmatch(name) and (whole or kind == "category"):
            if distinct > min(20, filled / 2):
                return "left out", "its name and its many values mark it as an identifier"
            kind = "category"  # such as a branch's id: a label, not an amount
        if whole and all_differ and not MEASUREMENT.search(name):
            low, high = float(column.min()), float(column.max())
            if distinct > 0.9 * (high - low) and (low % 1000 <= 1 or distinct > 200):
                return "left out", "it numbers the rows"
            if MAYBE_IDENTIFIER.fullmatch(name):
                return "left out", "its name and its unrepeated values mark it as an identifier"
        if kind == "category" and distinct > max(filled / 2, 2):
            return "left out", "its values seldom repeat, as in identifiers and free text"
    if kind != "category":
        return kind, "counted in days and standardised" if kind == "date" else "standardised"
    why = f"{distinct:,} values; a 0/1 column for each common one, centred"
    return kind, why + "; spellings merged" * (distinct < column.nunique())


def values_of(column: pd.Series, kind: str) -> Any:
    """A column as categories or as floats, with dates in days. This learns nothing from it."""
    if kind == "category":
        return as_categories(column)
    column = typed(column)
    if kind == "date" and column.dtype.kind == "M":
        column = (pd.to_datetime(column, utc=True) - EPOCH) / DAY
    elif kind == "date" or column.dtype.kind not in "iufb":
        words = [word for word in column.dropna().unique() if not NO_VALUE.fullmatch(str(word))]
        if words:
            word = next((w for w in words if not re.fullmatch(r"[-\d.]+", str(w))), words[0])
            raise ValueError(f"{column.name} must hold {kind}s, but it holds '{word}'. Correct it.")
        return np.full(len(column), np.nan)
    numbers = column.to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _fences(in_order: Array) -> tuple[float, float]:
    """Where to cap a number, so that one stray 999 cannot flatten its column's weight."""
    tail = len(in_order) // 100 + 1
    if len(in_order) < 30 or in_order[tail] == in_order[-1 - tail]:
        return -np.inf, np.inf
    low, high = in_order[tail], in_order[-1 - tail]
    return low - (high - low), high + (high - low)


class Encoder:
    """All that is learned about one input from the training rows: levels or filler, and scale.

    0/1 columns are centred but not stretched. Divided by its tiny deviation, a rare value's
    column would escape the penalty, and its few rows would get an extreme weight.
    """

    def __init__(self, training: Any) -> None:
        self.is_category = isinstance(training, pd.Categorical)
        if self.is_category:
            counts = training.value_counts().sort_values(ascending=False, kind="stable")
            counts = counts[counts >= FEWEST_ROWS_PER_LEVEL].iloc[:MOST_LEVELS]
            self.levels = np.array(counts.index, dtype=object)  # most common first
            centre = counts.to_numpy() / len(training)
        else:
            known = np.sort(training[~np.isnan(training)])
            self.has_gaps = len(known) < len(training)
            known = known if len(known) else np.zeros(1)
            self.filler = (known[len(known) // 2] + known[(len(known) - 1) // 2]) / 2  # the median
            self.fences = _fences(known)
            raw = self.filled(training)
            centre = raw.mean(axis=0)
        self.width, self.spread = len(centre), np.ones(len(centre))
        if not self.is_category and np.ptp(raw[:, 0]) > 0:
            self.spread[0] = raw[:, 0].std()
        # Two rows with this mean and deviation stand in for all the training rows.
        self.stand_in = np.array([centre - self.spread, centre + self.spread])

    def filled(self, numbers: Array) -> Array:
        gaps = np.isnan(numbers)
        filled = np.where(gaps, self.filler, numbers.clip(*self.fences))
        return np.array([filled, gaps] if self.has_gaps else [filled]).T

    def encode(self, values: Any) -> Array:
        if not self.is_category:
            return standardise(self.filled(values), self.stand_in)
        # One line for each value, copied to its rows. A rare or unseen value is all zeros.
        lines = standardise(one_hot(values.categories, self.levels), self.stand_in)
        return lines.T.take(values.codes, axis=1).T
