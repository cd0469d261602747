"""What a fitted table has to say: its scores, its odds ratios and its warnings."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import metrics
from helpers.guards import Array
from sigmoid_to_spam.own_data.columns import Encoder, usual_spellings

ENOUGH_ROWS = 20  # of the rarer class
GIVES_AWAY = 0.98  # one column's own ROC area

Inputs = list[tuple[Any, Encoder, Any, Array]]  # each one's name, encoder, values and weights


def rows(count: int) -> str:
    return f"{count:,} row{'s' * (int(count) != 1)}"


def columns(plan: dict[Any, tuple[str, str]], inputs: Inputs) -> pd.DataFrame:
    why = {name: reason for name, (_, reason) in plan.items()}
    for name, encoder, values, _ in inputs:
        if encoder.is_category:
            gaps, rare = (values == "").sum(), (~values.isin(encoder.levels)).sum()
            why[name] += f"; empty in {rows(gaps)}, which is one more value" * bool(gaps)
            why[name] += f"; rare values, in {rows(rare)}, get no column" * bool(rare)
        elif gaps := np.isnan(values).sum():
            why[name] += f"; missing in {rows(gaps)}, flagged and filled with the training median"
        if not encoder.is_category and (capped := _capped(encoder, values)):
            why[name] += f"; extreme in {rows(capped)}, and capped"
    table = [(name, kind, why[name]) for name, (kind, _) in plan.items()]
    return pd.DataFrame(table, columns=["column", "treated as", "why"])


def scores(y: Array, held_out: Array) -> pd.DataFrame:
    """The baseline ignores the inputs, and gives every row the overall share of yes."""
    return pd.DataFrame(
        {"model": _score(y, held_out), "baseline": _score(y, np.full(len(y), y.mean()))}
    )


def _score(y: Array, p: Array) -> dict[str, float]:
    answers = p > 0.5
    return {
        "accuracy": np.mean(answers == y),
        "precision": metrics.precision(y, answers),
        "recall": metrics.recall(y, answers),
        "F1": metrics.f1(y, answers),
        "ROC area": metrics.roc_area(y, p),
        "average precision": metrics.average_precision(y, p),
    }


def odds_ratios(table: pd.DataFrame, inputs: Inputs) -> pd.DataFrame:
    lines = []
    for name, encoder, values, weights in inputs:
        slopes = weights / encoder.spread  # standardising undone
        if encoder.is_category:
            spellings = {**usual_spellings(table[name]), "": "empty"}
            labels = [spellings[level] for level in encoder.levels]
            for label, slope in zip(labels[1:], slopes[1:]):
                lines.append((name, f"{label} instead of {labels[0]}", slope - slopes[0]))
            if len(labels) == 1:
                lines.append((name, f"{labels[0]} instead of any other", slopes[0]))
            continue
        # A round step near the column's spread: one more pound of salary would show as 1.000.
        step = 10.0 ** np.floor(np.log10(encoder.spread[0]))
        step = max(step, 1) if not np.nansum(values % 1) else step
        unit = f" day{'s' * (int(step) != 1)}" * (table[name].dtype.kind == "M")
        lines.append((name, f"+{step:,.15g}{unit}", slopes[0] * step))
        if encoder.has_gaps:
            lines.append((name, "missing instead of the median", slopes[1]))
    ratios = [(name, change, np.exp(min(log_odds, 700))) for name, change, log_odds in lines]
    return pd.DataFrame(ratios, columns=["input", "change", "odds ratio"])


def findings(y: Array, scores: pd.DataFrame, inputs: Inputs) -> list[str]:
    found, yes, no = [], int(y.sum()), int((1 - y).sum())
    for name, encoder, values, _ in inputs:
        if not encoder.is_category and (gaps := np.isnan(values).sum()):
            found.append(f"{name} is missing in {rows(gaps)}, filled from the training rows.")
        if not encoder.is_category and (capped := _capped(encoder, values)):
            found.append(
                f"{name} is far outside its usual range in {rows(capped)}, and was capped there. "
                'If such a value stands for "unknown", tell read_table, as in missing=[999].'
            )
    luck = np.sqrt((len(y) + 1) / (12 * yes * no))  # how far a useless score's ROC area wanders
    if min(yes, no) < ENOUGH_ROWS:
        found.append(
            f"There are too few rows to tell how good the model is: the rarer answer has only "
            f"{min(yes, no)}. Trust the scores when it has {ENOUGH_ROWS} or more."
        )
    area, (accuracy, baseline) = scores.loc["ROC area", "model"], scores.loc["accuracy"]
    if area < 0.5 + 2 * luck:
        found.append(
            f"The model is no better than the baseline, as far as these rows show: its ROC area "
            f"is {area:.2f}, and guessing can reach {min(0.5 + 2 * luck, 1):.2f} by luck."
        )
    elif accuracy <= baseline:
        found.append(
            "The model ranks rows better than chance, but at a threshold of 0.5 it is no more "
            "accurate than always giving the commoner answer. Use its probabilities."
        )
    for name, encoder, values, _ in inputs:
        ranks_all = 0.5 + 3 * luck < 1 and _area_alone(y, encoder, values) >= GIVES_AWAY
        if ranks_all or _marks_the_rarer_answer(y, encoder, values):
            found.append(
                f"{name} alone gives the answer away. If it is known only after the answer is, "
                f"leave it out with ignore=[{name!r}]."
            )
    return found


def _capped(encoder: Encoder, values: Array) -> int:
    return int(np.sum((values < encoder.fences[0]) | (values > encoder.fences[1])))


def _marks_the_rarer_answer(y: Array, encoder: Encoder, values: Any) -> bool:
    """Like a refund: paid in most rows of the rarer answer, and in no other row."""
    rarer = y == (y.mean() <= 0.5)
    groups = values.codes if encoder.is_category else encoder.filled(values)[:, 0] != encoder.filler
    size, hits = np.bincount(groups), np.bincount(groups, rarer)
    return bool(((hits == size) & (hits >= max(ENOUGH_ROWS, rarer.sum() / 2))).any())


def _area_alone(y: Array, encoder: Encoder, values: Any) -> float:
    if encoder.is_category:  # score each row by the share of yes at its level
        levels = np.where(values.isin(encoder.levels), values.codes, -1)
        return metrics.roc_area(y, pd.Series(y).groupby(levels).transform("mean").to_numpy())
    return max(0.5 + abs(metrics.roc_area(y, column) - 0.5) for column in encoder.filled(values).T)
