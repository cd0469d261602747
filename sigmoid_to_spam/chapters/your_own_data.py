"""Your own data: what about my spreadsheet?"""

import numpy as np

from helpers.checking import Task
from helpers.guards import Arguments
from sigmoid_to_spam.chapters.common import cases
from sigmoid_to_spam.own_data.lab import your_table


def _with_gaps(random: np.random.Generator, size: int) -> Arguments:
    training, new = (cases.quarters(random, 50, length) for length in (size + 2, size))
    training[random.permutation(size + 2)[: random.integers(size + 1)]] = np.nan
    new[random.random(size) < 0.5] = np.nan
    return training, new


def _offer(random: np.random.Generator, size: int) -> Arguments:
    return cases.probabilities(random, size), *random.integers(1, [40, 15]).tolist()


LABS = [your_table]
EXERCISES = {
    "fill_gaps": Task(
        lambda training, new: np.where(np.isnan(new), np.nanmedian(training), new),
        [([1.0, 2, 9], [np.nan])],
        _with_gaps,
        {
            "a median spoiled by NaN. Use np.nanmedian.": (
                lambda old, new: np.where(np.isnan(new), np.median(old), new)
            ),
        },
        starter=lambda training, new: np.where(np.isnan(new), np.nanmedian(new), new),
    ),
    "expected_gain": Task(
        lambda p, value, cost: np.sum(np.maximum(p * value - cost, 0)),
        [([0.9], 10, 2), ([0.3, 0.1], 10, 2)],
        _offer,
        {
            "an offer to everyone. Skip those who do not pay.": (
                lambda p, value, cost: np.sum(p * value - cost)
            ),
            "a cut at 0.5. The right cut depends on cost and value.": (
                lambda p, value, cost: np.sum((p * value - cost)[p > 0.5])
            ),
        },
    ),
}
