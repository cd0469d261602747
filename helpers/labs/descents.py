"""Training runs for a learning-rate slider and an iterations slider to choose from."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from helpers import model
from helpers.batch import losses_along
from helpers.guards import Array, check_data
from helpers.progress import progress
from helpers.source import Function


def ladder(lowest: float, highest: float, rungs: Sequence[float] = (1, 2, 5)) -> list[float]:
    """Round numbers, about evenly spaced on a log scale."""
    numbers = (float(f"{rung}e{power}") for power in range(-9, 9) for rung in rungs)
    return [number for number in numbers if lowest <= number <= highest]


def iteration_counts(most: int) -> list[int]:
    return sorted({int(n) for n in ladder(1, most, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8))})


class Descents:
    """What train(X, y, iterations, lr) gives, for each of the rates and up to `most` iterations.

    The course's own `train` is run ahead at every rate at once, with the same arithmetic.
    An edited one is called afresh for each setting.
    """

    def __init__(self, X: Array, y: Array, train: Function, rates: list[float], most: int) -> None:
        self.X, self.y = X, y = check_data(X, y)
        self._train = lru_cache(32)(lambda lr, iterations: train(X, y, iterations, lr))
        self._paths: dict[float, Array] = {}
        if train is model.train:
            stack = np.zeros((most + 1, len(rates), X.shape[1], 1))
            each_rate = np.reshape(rates, (-1, 1, 1))
            for i in progress(range(most)):
                stack[i + 1] = model.step(X, y, stack[i], each_rate)
            self._paths = dict(zip(rates, stack[..., 0].swapaxes(0, 1)))

    @cached_property
    def _losses(self) -> dict[float, Array]:
        """Every rate at once, so that none is slow on its first visit."""
        return {lr: losses_along(p, model.loss, self.X, self.y) for lr, p in self._paths.items()}

    def losses(self, lr: float, iterations: int) -> Array:
        if self._paths:
            return self._losses[lr][: iterations + 1]
        return np.asarray(self._train(lr, iterations).losses, dtype=float)

    def trail(self, lr: float, iterations: int) -> tuple[Array, Array]:
        """Some of the steps and the weights after each, ending with the last."""
        path = (
            self._paths[lr] if self._paths else getattr(self._train(lr, iterations), "path", None)
        )
        if path is None:
            return np.array([iterations]), np.array([self._train(lr, iterations).weights])
        steps = landmarks(min(iterations, len(path) - 1))
        return steps, np.asarray(path)[steps]


@lru_cache
def landmarks(last: int) -> Array:
    """Steps spread over a log scale, in neighbouring pairs so that a zigzag still shows."""
    spread = (1.12 ** np.arange(200)).astype(int)
    return np.unique([0, *spread[spread < last], *spread[spread < last] + 1, last])


def verdict(losses: Array, lowest: float | None) -> tuple[str, str]:
    """Name a run and say why. `lowest` is the best loss possible, or None if there is no best."""
    changes = np.diff(losses[-21:])
    if len(changes) and (changes > 0).all() and losses[-1] > losses[0]:
        return (
            "climbing",
            "Each step raises the loss: it goes uphill, or jumps clean over the valley.",
        )
    if (changes > 1e-9).any():
        return "oscillating", "The steps overshoot the valley floor, so the loss goes up and down."
    if lowest is None:
        return "separable", "Larger weights always fit these rows better, so no best weights exist."
    gap = losses[-1] - lowest
    if gap < 1e-4:
        return "converged", "The loss is within 0.0001 of the lowest possible."
    if len(changes) and gap > -changes[-1] * 10_000:
        return "crawling", "At this pace, 10,000 more steps would not reach the bottom."
    return "descending", "The loss is still falling. Give it more iterations."
