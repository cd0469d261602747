"""Logistic regression, as chapters 1 to 6 and 10 build it."""

from typing import Any

import numpy as np

from helpers.batch import losses_along
from helpers.guards import Array, as_labels, check_training, line_up
from helpers.progress import progress
from helpers.run import NO_OPTIMUM, Run, separates


def sigmoid(z: Array | float) -> Array:
    odds = np.exp(np.minimum(z, 40.0))  # by 40 the answer is 1; far beyond, exp overflows
    return odds / (1.0 + odds)


def weighted_sum(X: Array, w: Array) -> Array:
    return np.asarray(X, dtype=float) @ w


def forward(X: Array, w: Array) -> Array:
    return sigmoid(weighted_sum(X, w))


def classify(X: Array, w: Array) -> Array:
    return (forward(X, w) > 0.5).astype(int)


def row_losses(z: Array, y: Array) -> Array:
    wrongness = (1 - 2 * y) * z  # z when y is 0, and -z when y is 1
    return np.maximum(wrongness, 0.0) + np.log1p(np.exp(-np.abs(z)))


def loss(X: Array, y: Array, w: Array) -> Any:
    X, y = line_up(X, as_labels(y), w)
    return np.mean(row_losses(X @ w, y))


def gradient(X: Array, y: Array, w: Array) -> Array:
    X, y = line_up(X, y, w)
    errors = forward(X, w) - y
    return X.T @ errors / len(X)


def step(X: Array, y: Array, w: Array, lr: Array | float) -> Array:
    return w - lr * gradient(X, y, w)


def train(X: Array, y: Array, iterations: int, lr: float) -> Run:
    X, y = check_training(X, y, iterations, lr)
    w = np.zeros(X.shape[1])
    path = np.zeros((iterations + 1, len(w)))  # row i: the weights after i steps
    for i in progress(range(iterations)):
        w = step(X, y, w, lr)
        path[i + 1] = w
    note = NO_OPTIMUM if separates(X, y, w) else ""
    return Run(path, losses_along(path, loss, X, y), note)


def accuracy(X: Array, y: Array, w: Array) -> Array:
    X, y = line_up(X, as_labels(y), w)
    return np.mean(classify(X, w) == y)


def penalised_loss(X: Array, y: Array, w: Array, l2: float) -> Array:
    return loss(X, y, w) + l2 / 2 * np.sum(w[1:] ** 2)


def penalised_gradient(X: Array, y: Array, w: Array, l2: float) -> Array:
    pull = l2 * np.append(0, w[1:])  # no pull on the bias
    return gradient(X, y, w) + pull
