"""Newton's method, as chapter 11 builds it."""

import numpy as np

from helpers.guards import Array, check_data, check_penalty
from helpers.model import row_losses, sigmoid
from helpers.run import NO_OPTIMUM, Run, separates


def survey(X: Array, y: Array, w: Array, l2: float, curvature: bool = True) -> tuple[float, Array, Array]:
    penalty = l2 * (np.arange(len(w)) > 0)
    total, g, H = 0.0, np.zeros(len(w)), np.zeros((len(w), len(w)))
    for start in range(0, len(X), 4096):  # a block of rows fits in the processor's cache
        rows, labels = X[start : start + 4096], y[start : start + 4096]
        z = rows @ w
        p = sigmoid(z)
        total += row_losses(z, labels).sum()
        g += rows.T @ (p - labels)
        if curvature:
            scaled = rows * np.sqrt(p * (1 - p))[:, np.newaxis]
            H += scaled.T @ scaled
    return total / len(X) + penalty @ w**2 / 2, g / len(X) + penalty * w, H / len(X) + np.diag(penalty)


def newton_step(g: Array, H: Array) -> Array:
    ridge = np.diag(1e-12 * np.diag(H) + 1e-100)  # keeps twin or empty columns solvable
    return np.linalg.solve(H + ridge, g)


def newton(X: Array, y: Array, l2: float = 0.0) -> Run:
    X, y = check_data(X, y)
    check_penalty(l2)
    w = np.zeros(X.shape[1])
    if len(X) > 20000: w = newton(X[::8].copy(), y[::8], l2).weights
    value, g, H = survey(X, y, w, l2)
    path, losses = [w], [value]
    for _ in range(100):
        move = newton_step(g, H)
        if g @ move < 1e-14: break
        for _ in range(50):
            trial = survey(X, y, w - move, l2)
            if trial[0] <= value: break
            move = move / 2
        w = w - move
        value, g, H = trial
        path.append(w); losses.append(value)
    return Run(path, losses, X, y, "")
