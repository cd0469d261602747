"""The course's pipeline on any table: encode, standardise, add the bias, fit, cross-validate."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from helpers.guards import Array
from helpers.model import forward
from helpers.prepare import add_bias, folds, split
from helpers.progress import progress
from helpers.solver import newton
from sigmoid_to_spam.own_data import report
from sigmoid_to_spam.own_data.cells import listed
from sigmoid_to_spam.own_data.columns import (
    Encoder,
    as_categories,
    classify_column,
    key,
    plain_name,
    two_valued,
    typed,
    usual_spellings,
    values_of,
)

MOST_ENCODED_COLUMNS, MOST_ENCODED_CELLS = 1_000, 100_000_000
NO_ANSWER = {"na", "n/a", "#n/a", "nan", "null", "?", "-"}
MEANS_YES = re.compile(r"yes|y|true|t|ja|oui|s[ií]|pos(itive)?")
MEANS_NO = re.compile(r"no|n|false|nein|neg(ative)?|no[nt]?[ _-].*|non")


def fit_table(
    table: pd.DataFrame, target: Any, positive: Any = None, ignore: Any = (), keep: Any = ()
) -> "TableModel":
    """Fit a classifier for one column of a table. See docs/your-own-data.md."""
    target = _find(table, target)
    ignore, keep = ([_find(table, name) for name in listed(names)] for names in (ignore, keep))
    labelled, y, positive, findings = _answers(table, target, positive)
    findings += table.attrs.get("notes", [])
    table, plan = table[labelled], {}
    for name in progress(table.columns):
        if _find(table, name) == target:
            plan[name] = "target", f"{positive!r} counts as yes"
        elif name in ignore:
            plan[name] = "left out", "you asked to ignore it"
        else:
            table[name] = typed(table[name])
            plan[name] = classify_column(table[name], name in keep)
    if unused := [str(name) for name, (kind, _) in plan.items() if kind == "left out"]:
        findings.append(f"Not used as inputs: {', '.join(unused)}.")
    model = TableModel(table, target, positive, y, plan)
    model.cross_validate()
    model.describe(plan, findings)
    return model


class TableModel:
    """A fitted classifier and its report. docs/your-own-data.md lists the attributes."""

    def __init__(
        self,
        table: pd.DataFrame,
        target: Any,
        positive: Any,
        y: Array,
        plan: dict[Any, tuple[str, str]],
    ) -> None:
        self.table, self.target, self.positive, self.y = table, target, positive, y
        self.kinds = {
            name: kind for name, (kind, _) in plan.items() if kind not in ("target", "left out")
        }
        self.inputs = list(self.kinds)
        values = self._values(table)
        self._encoders = [Encoder(column) for column in values]
        _check_width(dict(zip(self.inputs, (e.width for e in self._encoders))), len(y), plan)
        self.l2 = 1 / len(y)  # scikit-learn's default penalty, which shrinks as rows are added
        self.weights = newton(_design(self._encoders, values), y, self.l2).weights

    def cross_validate(self) -> None:
        y, values = self.y, self._values(self.table)
        self.held_out = np.empty(len(y))
        for fold in progress(folds(y, seed=0, k=min(5, len(y)))):
            training, held_out = split(np.arange(len(y)), fold)
            known, unknown = ([column[rows] for column in values] for rows in (training, held_out))
            encoders = [Encoder(column) for column in known]
            weights = newton(_design(encoders, known), y[training], 1 / len(training)).weights
            self.held_out[held_out] = forward(_design(encoders, unknown), weights)

    def describe(self, plan: dict[Any, tuple[str, str]], findings: list[str]) -> None:
        table, y, values = self.table, self.y, self._values(self.table)
        inputs = list(zip(self.inputs, self._encoders, values, self._by_input(self.weights)))
        self.columns = report.columns(plan, inputs)
        self.scores = report.scores(y, self.held_out)
        self.odds_ratios = report.odds_ratios(table, inputs)
        self.findings = findings + report.findings(y, self.scores, inputs)

    def design(self, table: pd.DataFrame) -> Array:
        """The standardised X for these rows, bias first."""
        return _design(self._encoders, self._values(table))

    def predict_proba(self, table: pd.DataFrame) -> Array:
        """Each row's probability of the label in .positive."""
        return forward(self.design(table), self.weights)

    def pushes(self, table: pd.DataFrame) -> pd.DataFrame:
        """How far each input moves each row's log-odds from those of the average row."""
        parts = self._by_input(self.design(table) * self.weights)
        return pd.DataFrame(dict(zip(self.inputs, (p.sum(axis=1) for p in parts))), table.index)

    def _values(self, table: pd.DataFrame) -> list[Any]:
        return [values_of(table[_find(table, name)], kind) for name, kind in self.kinds.items()]

    def _by_input(self, encoded: Array) -> list[Array]:
        return np.split(
            encoded[..., 1:], np.cumsum([e.width for e in self._encoders])[:-1], axis=-1
        )

    def __repr__(self) -> str:
        return (
            f"Predicts {self.target} = {self.positive} from {len(self.inputs)} inputs and "
            f"{len(self.y):,} rows; held-out ROC area {self.scores.loc['ROC area', 'model']:.3f}"
        )


def _design(encoders: list[Encoder], values: Iterable[Any]) -> Array:
    return add_bias(
        np.hstack([encoder.encode(column) for encoder, column in zip(encoders, values)])
    )


def _find(table: pd.DataFrame, name: Any) -> Any:
    """The table's own name for a column, forgiving capitals and underscores."""
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            f"Expected a DataFrame, not {type(table).__name__}. "
            "Use read_table(path), or table.iloc[[0]] for one row."
        )
    same = [name] * list(table).count(name)
    same = same or [column for column in table if plain_name(column) == plain_name(name)]
    if len(same) > 1:
        raise ValueError(f"More than one column is called {name!r}. Rename all but one.")
    if not same:
        near = get_close_matches(str(name), list(map(str, table)), n=1)
        cure = f"Did you mean {near[0]!r}?" if near else f"Its columns are {list(table)[:30]}."
        raise ValueError(f"The table has no column {name!r}. {cure}")
    return same[0]


def _answers(
    table: pd.DataFrame, target: Any, positive: Any
) -> tuple[Array, Array, Any, list[str]]:
    """Return which rows have a label, their 0/1 answers, the label for yes, and findings."""
    column = table[target]
    keys, labels = as_categories(column), usual_spellings(column)
    labels.pop("", None)
    if len(labels.keys() - NO_ANSWER) == 2 and key(positive) not in NO_ANSWER:
        labels = {k: label for k, label in labels.items() if k not in NO_ANSWER}
    names = ", ".join(repr(labels[k]) for k in sorted(labels)[:10]) + ", ..." * (len(labels) > 10)
    if len(labels) < 2:
        found = f"only the label {names}" if labels else "no rows with a label"
        raise ValueError(f"{column.name} has {found}. A classifier needs rows of two kinds.")
    if key(positive) not in labels and (positive is not None or len(labels) > 2):
        raise ValueError(
            f"{column.name} has {len(labels):,} labels: {names}. Choose the one that counts as "
            f'"yes", as in positive={labels[min(labels)]!r}; the others count as "no".'
            + "".join(f" Or choose another target, such as {n!r}." for n in two_valued(table)[-1:])
        )
    counts = keys.value_counts()
    if positive is None and column.dtype.kind in "iufb":
        positive = column.max()
    yes = key(positive) or max(
        labels,
        key=lambda k: (
            bool(MEANS_YES.fullmatch(k)),
            not MEANS_NO.fullmatch(k),
            k == "1",
            -counts[k],
            k,
        ),
    )
    labelled = keys.isin(list(labels))
    y = (keys[labelled] == yes).astype(int)
    if min(y.sum(), len(y) - y.sum()) < 2:
        raise ValueError(
            f"{column.name} is {labels[yes]!r} in {y.sum():,} of {len(y):,} rows. Testing needs "
            "at least two rows of each kind. Add rows, or choose another target."
        )
    findings = [
        f'"Yes" means that {column.name} is {labels[yes]!r}: {y.sum():,} of {len(y):,} rows.'
    ]
    if not labelled.all():
        findings.append(f"Left out {report.rows((~labelled).sum())} with no {column.name}.")
    return labelled, y, labels[yes], findings


def _check_width(widths: dict[Any, int], rows: int, plan: dict[Any, tuple[str, str]]) -> None:
    total, most = sum(widths.values()), min(MOST_ENCODED_COLUMNS, MOST_ENCODED_CELLS // rows)
    if total == 0:
        reasons = "; ".join(f"{name}: {why}" for name, (_, why) in list(plan.items())[:10])
        raise ValueError(
            f"No column can be an input ({reasons}). Add rows or columns, or use keep=."
        )
    if total > most:
        raise ValueError(
            f"The inputs become {total:,} columns; for {rows:,} rows the limit is {most:,}. "
            f"Leave out the widest, as in ignore={sorted(widths, key=lambda n: -widths[n])[:3]}."
        )
