"""The usual ways to train and to build a slider, for the benchmarks to measure against."""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import SelectionSlider, interact

from helpers import loss


def textbook_train(X, y, iterations, lr):
    def forward(w):
        return 1 / (1 + np.exp(-(X @ w)))

    def loss(w):
        p = forward(w)
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))

    w, path, losses = np.zeros(X.shape[1]), [], []
    with np.errstate(all="ignore"):
        for _ in range(iterations):
            losses.append(loss(w))
            w = w - lr * X.T @ (forward(w) - y) / len(X)
            path.append(w)
    return np.array(path), losses


def same_sliders(lab):
    return {
        f"slider_{i}": SelectionSlider(options=each.options, description=each.description)
        for i, each in enumerate(lab.scene.controls)
    }


def retrain_and_replot(lab, X, y):
    """The main lab as a tutorial would write it. Only the loss map's grid is made ahead."""
    biases, weights = np.linspace(-6, 1.5, 40), np.linspace(-0.4, 0.8, 40)
    heights = [[loss(X, y, np.array([bias, weight])) for bias in biases] for weight in weights]
    across = np.linspace(0, 28, 300)

    def draw(slider_0, slider_1):
        path, losses = textbook_train(X, y, slider_1, slider_0)
        _, (left, middle, right) = plt.subplots(1, 3, figsize=(9, 3))
        left.loglog(range(1, len(losses) + 1), losses)
        middle.contourf(biases, weights, heights, 11)
        middle.plot(*path.T)
        right.scatter(X[:, 1], y)
        right.plot(across, 1 / (1 + np.exp(-path[-1, 0] - path[-1, 1] * across)))
        plt.show()

    interact(draw, **same_sliders(lab))
