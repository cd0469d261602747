"""95% intervals for the scores and the weights. Rows of one group count as one piece of luck."""

import numpy as np

from helpers.guards import Array
from helpers.model import forward
from helpers.solver import hessian

Z = 1.959964  # a normal value is within this many deviations 95% of the time


def score_intervals(y: Array, p: Array, groups: Array) -> dict[str, tuple[float, float]]:
    """Each score's spread comes from how far each row pulls it, so nothing is resampled."""
    said, yes, no = p > 0.5, y.sum(), (1 - y).sum()
    caught = y * said

    def share(part: Array, whole: Array) -> tuple[float, float]:
        if not whole.any():
            return 0.0, 1.0
        score = part.sum() / whole.sum()
        return _wilson(score, (part - score * whole) / whole.sum(), groups, whole > 0)

    _, rank = np.unique(p, return_inverse=True)
    yes_at, no_at = np.bincount(rank, y), np.bincount(rank, 1 - y)
    yes_from, all_from = (np.cumsum(at[::-1])[::-1] for at in (yes_at, yes_at + no_at))
    rarer = y == (yes <= no)

    # The ROC area is the share of yes-no pairs in the right order (DeLong's method).
    beats, beaten = (np.cumsum(no_at) - no_at / 2) / no, (yes_from - yes_at / 2) / yes
    area = yes_at @ beats / yes
    area_pulls = np.where(y, (beats[rank] - area) / yes, (beaten[rank] - area) / no)

    # A row adds its own precision, if it is a yes, and alters that of every yes below it.
    precisions = yes_from / all_from
    average = yes_at @ precisions / yes
    gains, losses = np.cumsum(yes_at / all_from), np.cumsum(yes_at * precisions / all_from)
    average_pulls = (y * (precisions[rank] - average + gains[rank]) - losses[rank]) / yes
    return {
        "accuracy": share(1 * (said == y), np.ones(len(y))),
        "precision": share(caught, 1 * said),
        "recall": share(caught, y),
        "F1": share(2 * caught, y + said),
        "ROC area": _wilson(area, area_pulls, groups, rarer),
        "average precision": _wilson(average, average_pulls, groups, y == 1),
    }


def _wilson(score: float, pulls: Array, groups: Array, counted: Array) -> tuple[float, float]:
    """Wilson's interval, for as many coin tosses as would vary this much. It stays in 0 to 1."""
    variance = np.sum(np.bincount(groups, pulls) ** 2)
    if variance > 1e-20:
        tosses = score * (1 - score) / variance
    else:  # a perfect score does not vary, yet proves little if it rests on few rows
        tosses = np.sum(np.bincount(groups, counted) > 0)
    middle = (tosses * score + Z**2 / 2) / (tosses + Z**2)
    reach = Z * np.sqrt(max(tosses * score * (1 - score), 0) + Z**2 / 4) / (tosses + Z**2)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)


def weight_covariance(X: Array, y: Array, weights: Array, l2: float, groups: Array) -> Array:
    """The inverse of the loss's curvature, widened by the sandwich formula if rows are grouped."""
    p, penalty = forward(X, weights), np.append(0.0, np.full(len(weights) - 1, l2))
    covariance = np.linalg.inv(len(y) * hessian(X, p, penalty))
    count = groups.max() + 1
    if count == len(y):
        return covariance
    pulls = np.array([np.bincount(groups, column * (p - y)) for column in X.T])
    filling = pulls @ pulls.T * count / (count - 1) + np.diag(len(y) * penalty)
    return covariance @ filling @ covariance
