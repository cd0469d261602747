"""The exercises of chapters 7 to 12. Their wording, hints and solutions are in the notebooks."""

import numpy as np

from helpers.exercises.checking import Goal, Task
from helpers.exercises.part_1 import FITS, FLIPPED
from helpers.guards import Array
from helpers.metrics import precision_recall_curve, recall
from helpers.model import gradient, penalised_gradient, sigmoid, step
from helpers.prepare import standardise
from helpers.source import Function


def prepare_test(training: Array, test: Array) -> Array:
    return (test - test.mean(axis=0)) / test.std(axis=0)


def share_caught(y: Array, answers: Array) -> Array:
    return np.mean(y[answers == 1])


def shrinking_step(X: Array, y: Array, w: Array, lr: float, l2: float) -> Array:
    return (1 - lr * l2) * w - lr * gradient(X, y, w)


def safe_move(height: Function, w: float, move: float) -> float:
    if height(w + move) > height(w):
        move = move / 2
    return move


def fill_gaps(training: Array, new: Array) -> Array:
    return np.where(np.isnan(new), np.nanmedian(new), new)


def _bowl(w: float) -> float:
    """w squared"""
    return w**2


def _halved(height: Function, w: float, move: float) -> float:
    return move if height(w + move) <= height(w) else _halved(height, w, move / 2)


def _best_recall(y: Array, p: Array, wanted: float, past_dips: bool = True) -> float:
    recalls, precisions = precision_recall_curve(y, p)
    good = precisions >= wanted
    return recalls[good if past_dips else np.logical_and.accumulate(good)].max(initial=0)


def _cheapest(threshold: float, y: Array, p: Array) -> tuple[bool, str]:
    def cost(cut: float) -> float:
        return np.sum((p <= cut) & (y == 1)) + 0.2 * np.sum((p > cut) & (y == 0))

    over = cost(threshold) - min(map(cost, np.arange(101) / 100))
    return (
        over < 1,
        f"That costs {cost(threshold):.1f}, which is {max(over, 0):.1f} above the best.",
    )


def _bias_move(y: Array, bias: float, power: int = -1) -> Array:
    p = sigmoid(bias)
    return (p - y.mean()) * (p * (1 - p)) ** power


# fmt: off
PARTS_2_AND_3: dict[str, Task | Goal] = {
    "prepare_test": Task(
        lambda training, test: standardise(test, training),
        [([[0], [2]], [[10], [12]]), ([[0, 10], [4, 30], [8, 20]], [[1, 50], [2, 0]])],
        {
            "scaling by the test rows. The model learned in training units.": prepare_test,
            "scaling by all the rows, which lets the test rows leak in.":
                lambda a, b: standardise(b, np.vstack([a, b])),
            "a missing axis=0. Each column needs its own mean and spread.":
                lambda a, b: (b - a.mean()) / a.std(),
        },
    ),
    "raw_weights": Task(
        lambda w, centre, spread: np.append(w[0] - np.sum(w[1:] * centre / spread), w[1:] / spread),
        [([1, 4], [0], [2]), ([1, 4], [3], [2]), ([0.5, 2, -3], [5, 60], [2.5, 15])],
        {
            "an unchanged bias. It must take in the centres.":
                lambda w, _, s: np.append(w[0], w[1:] / s),
            FLIPPED + "The centres were subtracted.":
                lambda w, c, s: np.append(w[0] + np.sum(w[1:] * c / s), w[1:] / s),
        },
    ),
    "is_constant": Task(
        lambda rows: np.ptp(rows, axis=0) == 0,
        [
            ([[0, 1], [0, 2]],),
            ([[7, 1], [7, 2]],),
            ([[0.1, 1e-9, 3], [0.1, 2e-9, 4], [0.1, 1e-9, 3]],),
        ],
        {
            "trust in std() == 0. Rounding leaves three 0.1s a tiny deviation.":
                lambda x: x.std(axis=0) == 0,
            "a tolerance, which takes small numbers for constant ones.":
                lambda x: x.std(axis=0) < 1e-8,
            "a test for zeros. A column of sevens is constant too.": lambda x: (x == 0).all(axis=0),
        },
    ),
    "mistakes_removed": Task(
        lambda y, answers: 1 - np.mean(y != answers) / min(y.mean(), 1 - y.mean()),
        [([0, 0, 1], [0, 0, 1]), ([0, 0, 0, 1, 1], [0, 0, 0, 0, 1]), ([1, 1, 1, 0], [0, 0, 1, 0])],
        {
            "a gain in accuracy. Divide by the baseline's mistakes.":
                lambda y, a: np.mean(y == a) - max(y.mean(), 1 - y.mean()),
            "a baseline that always says 0. It gives the commoner answer.":
                lambda y, a: 1 - np.mean(y != a) / y.mean(),
        },
    ),
    "share_caught": Task(
        recall,
        [([1, 1], [1, 0]), ([0, 0, 1], [1, 0, 1]), ([0, 1, 1, 1, 0], [1, 1, 0, 0, 0])],
        {
            "precision swapped with recall. Start from the real spam.": share_caught,
            "a share of all emails. Divide by the number of spams.":
                lambda y, said: np.mean(y * said),
        },
    ),
    "cheapest threshold": Goal(_cheapest),
    "best_recall": Task(
        _best_recall,
        [
            ([1, 0], [0.9, 0.2], 0.9),
            ([0, 1], [0.9, 0.2], 0.9),
            ([0, 1], [0.9, 0.2], 0.5),
            ([1, 0, 1], [0.8, 0.4, 0.4], 0.7),
            ([1, 0, 1, 1, 0, 0, 1], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.1], 0.7),
        ],
        {
            "a stop at the first dip. Precision can recover.":
                lambda y, p, wanted: _best_recall(y, p, wanted, past_dips=False),
            "> in place of >=. Just enough precision counts.":
                lambda y, p, wanted: _best_recall(y, p, wanted + 1e-9),
        },
    ),
    "shrinking_step": Task(
        lambda X, y, w, lr, l2: w - lr * penalised_gradient(X, y, w, l2),
        [(*fit, 0.5, 0.2) for fit in FITS],
        {
            "a penalised bias. Leave w[0] out of the shrinking.": shrinking_step,
            "a gradient taken after shrinking. Take it at the old w.":
                lambda X, y, w, lr, l2: step(X, y, np.append(w[0], (1 - lr * l2) * w[1:]), lr),
            "no penalty at all. The other weights still shrink.":
                lambda X, y, w, lr, _: w - lr * gradient(X, y, w),
        },
    ),
    "after_odds_ratio": Task(
        lambda p, ratio: p * ratio / (1 - p + p * ratio),
        [(0.5, 3.0), (0.1, 2.0), (0.8, 0.25)],
        {
            "an odds ratio applied to a probability. It multiplies the odds.":
                lambda p, ratio: p * ratio,
            "odds left as odds. Turn them back into a probability.":
                lambda p, ratio: p / (1 - p) * ratio,
        },
    ),
    "newton_on_bias": Task(
        lambda y, bias: bias - _bias_move(y, bias),
        [([1], 0.0), ([0, 0, 0, 1], 0.0), ([0, 1, 1], -1.0)],
        {
            "a slope multiplied by the curvature. Divide by it.":
                lambda y, b: b - _bias_move(y, b, 1),
            "plain gradient descent. Divide by the curvature.":
                lambda y, b: b - _bias_move(y, b, 0),
            FLIPPED + "Move against the slope.": lambda y, b: b + _bias_move(y, b),
        },
    ),
    "safe_move": Task(
        _halved,
        [(_bowl, 1.0, -1.0), (_bowl, 1.0, -3.0), (_bowl, 1.0, -10.0), (_bowl, -2.0, 100.0)],
        {
            "a single halving. Keep on until the height does not rise.": safe_move,
            "a halving that comes first. Keep a move that is already safe.":
                lambda h, w, move: _halved(h, w, move / 2),
        },
    ),
    "fill_gaps": Task(
        lambda training, new: np.where(np.isnan(new), np.nanmedian(training), new),
        [([1, 2, 9], [50, np.nan]), ([4, np.nan, 6, 20], [np.nan, 1, np.nan])],
        {
            "a filler learned from the new rows. Learn it from the training rows.": fill_gaps,
            "a median spoiled by NaN. Use np.nanmedian.":
                lambda old, new: np.where(np.isnan(new), np.median(old), new),
        },
    ),
    "expected_gain": Task(
        lambda p, value, cost: np.sum(np.maximum(p * value - cost, 0)),
        [([0.9], 10, 2), ([0.3, 0.1], 10, 2), ([0.05, 0.6, 0.8, 0.4], 20, 13)],
        {
            "an offer to everyone. Skip those who do not pay.":
                lambda p, value, cost: np.sum(p * value - cost),
            "a cut at 0.5. The right cut depends on cost and value.":
                lambda p, value, cost: np.sum((p * value - cost)[p > 0.5]),
        },
    ),
}
