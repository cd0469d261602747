"""For each chapter's lab, a phrase that its readout must hold, worked out without the lab."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import confusion_matrix, precision_score

from helpers import train
from helpers.prepare import add_bias


def log_loss(X, y, w):
    return np.logaddexp(0, (1 - 2 * y) * (X @ w)).mean()


def bend(_, weight, bias):
    return f"{expit(15 * weight.value + bias.value):.2f} at 15"


def count(n, weight, bias):
    return f"{np.sum((n.X @ [bias.value, weight.value] > 0) == n.y)} of 30 right"


def shares(n, weight, bias):
    return f"Loss {log_loss(n.X, n.y, [bias.value, weight.value]):.4f}"


def first_step(n, lr):
    return f"= {lr.value * np.mean((n.y - 0.5) * n.X[:, 1]):.4f}"


def training(n, lr, iterations):
    run = train(n.X, n.y, iterations.value, lr.value)
    return f"Loss {run.losses[-1]:.4f}, bias {run.weights[0]:.3f}"


def scrub(n, iteration):
    return f"Accuracy {np.mean((n.X @ n.run.path[iteration.value] > 0) == n.y):.2%}"


def ravine(n, lr, iterations):
    raw = train(add_bias(n.training), n.y, iterations.value, lr.value)
    return f"Loss {raw.losses[-1]:.4f}.<br><b>Standardised"


def spam(n, lr, iterations):
    w = train(n.X, n.y, iterations.value, lr.value).weights
    return f"test loss {log_loss(n.X_test, n.y_test, w):.4f}"


def threshold(n, cut, price):
    (_, alarms), (missed, _) = confusion_matrix(n.y_valid, n.p > cut.value)
    precision = precision_score(n.y_valid, n.p > cut.value, zero_division=0)
    cost = f"Cost {missed + price.value * alarms:g}</b> = {missed} missed + {price.value:g}"
    return f"{cost} × {alarms} false alarms<br>Precision {precision:.2f}"


def penalty(n, l2):
    return (
        f"Validation loss {log_loss(n.X_others, n.y_others, n.fit(n.X_few, n.y_few, l2.value)):.4f}"
    )


def race(n, lr, steps):
    return f"loss {train(n.X, n.y, steps.value, lr.value).losses[-1]:.6f}"


def pushes(n, *sliders):
    typed = {each.description: [each.label.replace("(empty)", "")] for each in sliders}
    row = n.model.table.iloc[[0]].assign(**typed)
    return f"yes: {n.model.predict_proba(row)[0]:.2f}"


IN_ORDER = (
    bend,
    count,
    shares,
    first_step,
    training,
    scrub,
    ravine,
    spam,
    threshold,
    penalty,
    race,
    pushes,
)
EXPECTED = dict(enumerate(IN_ORDER, start=1))
