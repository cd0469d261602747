"""Scores for a classifier, as chapters 9 and 10 build them."""

from collections.abc import Callable

import numpy as np

from helpers.guards import Array, as_labels, check_both_classes, check_scores
from helpers.prepare import folds, split


def confusion_matrix(y: Array, answers: Array) -> Array:
    y, answers = check_scores(y, as_labels(answers))
    return np.array(
        [[np.sum((y == truth) & (answers == said)) for said in (0, 1)] for truth in (0, 1)]
    )


def precision(y: Array, answers: Array) -> float:
    (_, false_alarms), (_, caught) = confusion_matrix(y, answers)
    return caught / max(caught + false_alarms, 1)  # 0 if nothing was flagged


def recall(y: Array, answers: Array) -> float:
    _, (missed, caught) = confusion_matrix(y, answers)
    return caught / max(caught + missed, 1)


def f1(y: Array, answers: Array) -> float:
    a, b = precision(y, answers), recall(y, answers)
    return 2 * a * b / (a + b) if a + b > 0 else 0.0


def sweep(y: Array, scores: Array) -> tuple[Array, Array]:
    y, scores = check_scores(y, scores)
    check_both_classes(y)
    order = np.argsort(-scores)  # most suspicious first
    ranked = scores[order]
    last_of_tie = np.append(ranked[1:] != ranked[:-1], True)
    caught, false_alarms = np.cumsum(y[order]), np.cumsum(1 - y[order])
    return caught[last_of_tie], false_alarms[last_of_tie]


def roc_curve(y: Array, scores: Array) -> tuple[Array, Array]:
    caught, false_alarms = sweep(y, scores)
    return np.append(0, false_alarms / false_alarms[-1]), np.append(0, caught / caught[-1])


def roc_area(y: Array, scores: Array) -> float:
    false_alarm_rates, recalls = roc_curve(y, scores)
    return float(np.trapezoid(recalls, false_alarm_rates))


def precision_recall_curve(y: Array, scores: Array) -> tuple[Array, Array]:
    caught, false_alarms = sweep(y, scores)
    return caught / caught[-1], caught / (caught + false_alarms)


def average_precision(y: Array, scores: Array) -> float:
    recalls, precisions = precision_recall_curve(y, scores)
    return float(np.sum(np.diff(recalls, prepend=0) * precisions))


def cross_validate(predict: Callable[..., Array], inputs: Array, y: Array, seed: int) -> Array:
    scores = []
    for fold in folds(y, seed):
        training, validation = split(inputs, fold)
        y_training, y_validation = split(y, fold)
        scores.append(average_precision(y_validation, predict(training, y_training, validation)))
    return np.array(scores)
