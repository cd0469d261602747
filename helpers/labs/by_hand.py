"""Labs in which the learner sets the weight and the bias (chapters 1 to 3)."""

from typing import Any

import numpy as np

from helpers import plots
from helpers.guards import Array
from helpers.labs.panel import Scene, lab, mover, slider
from helpers.prepare import add_bias
from helpers.source import Function


def weight_and_bias() -> list[Any]:
    return [
        slider("weight", np.arange(-100, 151) / 100, 0.2, "{:.2f}".format),
        slider("bias", np.arange(-150, 101) / 10, -1.0, "{:.1f}".format),
    ]


def sweep_across(reservations: Array, points: int = 300) -> Array:
    return np.linspace(reservations.min() - 1, reservations.max() + 1, points)


@lab
def bend_and_slide(reservations: Array, police: Array, sigmoid: Function) -> Scene:
    ax = plots.panels()
    plots.evenings(ax, reservations, police, "The weight bends the curve; the bias slides it")
    across, curve = sweep_across(reservations), mover(ax)

    def update(weight: float, bias: float) -> str:
        curve.set_data(across, sigmoid(weight * across + bias))
        few, some, many = sigmoid(weight * np.array([5.0, 15.0, 25.0]) + bias)
        return (
            f"<b>z = {weight:.2f} × reservations {'+−'[bias < 0]} {abs(bias):.1f}</b><br>"
            "Probability of police: "
            f"{few:.2f} at 5 reservations, {some:.2f} at 15 and {many:.2f} at 25."
        )

    return Scene(ax, "An S-shaped curve over the evenings.", weight_and_bias(), update)


@lab
def fit_by_hand(X: Array, y: Array, forward: Function, classify: Function) -> Scene:
    ax = plots.panels()
    plots.evenings(ax, X[:, 1], y, "A ring marks each evening that the model gets wrong")
    across, curve, answers = sweep_across(X[:, 1]), mover(ax), mover(ax, linewidth=1.4)
    rings = plots.rings(ax, animated=True)

    def update(weight: float, bias: float) -> str:
        w = np.array([bias, weight])
        curve.set_data(across, forward(add_bias(across), w))
        answers.set_data(across, classify(add_bias(across), w))
        wrong = classify(X, w) != y
        rings.set_data(X[wrong, 1], y[wrong])
        key = "Solid line: forward. Dashed: classify. Evenings that are alike share one ring."
        return f"<b>{np.sum(~wrong)} of {len(y)} right</b><br>{key}"

    alt = "The model's curve and its yes-or-no step over the evenings, with mistakes ringed."
    return Scene(ax, alt, weight_and_bias(), update)


@lab
def loss_shares(X: Array, y: Array, forward: Function, loss: Function) -> Scene:
    order = np.argsort(X[:, 1], kind="stable")
    X, y, places = X[order], y[order], np.arange(len(y))
    left, right = plots.panels(2)
    plots.evenings(left, X[:, 1], y, "The gap between the curve and each evening")
    plots.legend_below(left)
    across, curve = sweep_across(X[:, 1]), mover(left)
    gaps = mover(left, "-", color=plots.GREY, linewidth=1, zorder=1)
    plots.classes(right, places, np.full(len(y), -0.25), y)
    right.set(title="A confident mistake costs the most", ylabel="the evening's loss")
    right.set(xlabel="evenings, by their reservations", ylim=(-0.5, 5))
    right.set_xticks(places[::3], [f"{count:g}" for count in X[::3, 1]])
    bars = mover(right, "-", color=plots.GREY, linewidth=6, solid_capstyle="butt")

    def update(weight: float, bias: float) -> str:
        w = np.array([bias, weight])
        curve.set_data(across, forward(add_bias(across), w))
        gaps.set_data(*plots.stems(X[:, 1], y, forward(X, w)))
        each = np.array([loss(X[[row]], y[[row]], w) for row in places])
        bars.set_data(*plots.stems(places, 0, each))
        worst = each.argmax()
        return (
            f"<b>Loss {loss(X, y, w):.4f}</b>, the average of the bars.<br>The dearest evening "
            f"({X[worst, 1]:g} reservations, {plots.POLICE[int(y[worst])]}) costs "
            f"{each[worst]:.2f}, which is {each[worst] / each.sum():.0%} of the total."
        )

    alt = "Left: the curve over the evenings. Right: one bar of loss for each evening."
    return Scene(left, alt, weight_and_bias(), update)
