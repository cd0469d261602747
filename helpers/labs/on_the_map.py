"""Labs that follow the weights across the loss map (chapters 4, 5, 7 and 11)."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers import plots, solver
from helpers.guards import Array
from helpers.labs.by_hand import sweep_across
from helpers.labs.descents import Descents, iteration_counts, ladder, verdict
from helpers.labs.panel import Scene, lab, mover, slider
from helpers.prepare import add_bias
from helpers.progress import progress
from helpers.source import Function

PATH: dict[str, Any] = {"color": plots.INK, "linewidth": 1, "markersize": 6, "markevery": [-1]}


def lowest_loss(X: Array, y: Array) -> float | None:
    best = solver.newton(X, y)
    return None if best.note else best.losses[-1]


def valley(ax: Axes, X: Array, y: Array, loss: Function, title: str) -> None:
    """Draw the loss map of a one-input model, from zero weights to beyond the best ones."""
    if X.shape[1] != 2:
        raise ValueError(
            f"The map needs X to hold the bias and one input, not {X.shape[1]} columns."
        )
    best = solver.newton(X, y)
    middle, reach = best.weights / 2, (np.abs(best.weights) + 0.05) * [0.85, 1.5]
    across, up = zip(middle - reach, middle + reach)
    plots.loss_map(ax, X, y, loss, across, up)
    if not best.note:
        ax.plot(*best.weights, "*", color=plots.YES, markersize=13, label="lowest loss")
        ax.legend(loc="lower left", handletextpad=0)
    ax.set_title(title)


def losses_chart(ax: Axes, most: int, lowest: float | None, title: str) -> None:
    plots.loss_axes(ax, most, title)
    plots.log_scale(ax, "y")
    ax.set(yticks=ladder(0.01, 5, (1, 2, 3, 5, 7)), ylim=(0.85 * (lowest or 0.05), 4))
    ax.axhline(lowest or 0, color=plots.GREY, linewidth=0.8, linestyle=":")


@lab
def take_steps(X: Array, y: Array, loss: Function, gradient: Function, step: Function) -> Scene:
    whole, close = plots.panels(2)
    valley(whole, X, y, loss, "The whole valley: paler is lower")
    plots.loss_map(close, X, y, loss, (-0.5, 0.05), (-0.05, 0.2), palest=0.15)
    close.set_title("Close up, near the start")
    trails = [mover(ax, "o-", **PATH) for ax in (whole, close)]
    rate, path = slider("learning rate", ladder(0.001, 0.1), 0.02), [np.zeros(2)]

    def walk(steps: int) -> None:
        for _ in progress(range(steps)):
            path.append(step(X, y, path[-1], rate.value))

    def update(lr: float) -> str:
        for trail in trails:
            trail.set_data(*np.transpose(path))
        w = path[-1]
        sums = zip(("bias", "weight"), w, gradient(X, y, w), step(X, y, w, lr))
        lines = (
            f"next {n} = {now:.4f} − {lr:g} × ({g:+.4f}) = {new:.4f}" for n, now, g, new in sums
        )
        return f"<b>Steps taken: {len(path) - 1:,}. Loss {loss(X, y, w):.4f}</b><br>" + "<br>".join(
            lines
        )

    buttons: dict[str, Any] = {f"{n} step{'s' * (n > 1)}": partial(walk, n) for n in (1, 10, 100)}
    buttons["start again"] = partial(path.__delitem__, slice(1, None))
    return Scene(
        whole,
        "The path of the weights on the loss map, whole and close up.",
        [rate],
        update,
        buttons,
    )


@lab
def training(X: Array, y: Array, train: Function, loss: Function, forward: Function) -> Scene:
    rates, most, lowest = ladder(1e-4, 0.5, (1, 1.5, 2, 3, 5, 7)), 10_000, lowest_loss(X, y)
    falling, ground, fitted = plots.panels(3, height=3)
    losses_chart(falling, most, lowest, "The loss, step by step")
    valley(ground, X, y, loss, "The path on the loss map")
    plots.evenings(fitted, X[:, 1], y, "The model so far")
    runs, across = Descents(X, y, train, rates, most), sweep_across(X[:, 1], 80)
    pinned = mover(falling, "--", color=plots.GREEN, linewidth=1.4)
    curve = mover(falling, "o-", **PATH | {"linewidth": 1.4})
    trail, model = mover(ground, "o-", **PATH), mover(fitted)
    sliders = [
        slider("learning rate", rates, 0.01),
        slider("iterations", iteration_counts(most), 2000),
    ]

    def pin() -> None:
        pinned.set_data(*curve.get_data())
        lr, iterations = (each.value for each in sliders)
        pinned.set_label(f"Pinned (dashed): {iterations:,} iterations at {lr:g}.")

    def update(lr: float, iterations: int) -> str:
        losses, (_, path) = runs.losses(lr, iterations), runs.trail(lr, iterations)
        curve.set_data(*plots.envelope(losses))
        trail.set_data(*path.T)
        model.set_data(across, forward(add_bias(across), path[-1]))
        name, reason = verdict(losses, lowest)
        return (
            f"<b>Verdict: {name}.</b> {reason}<br>Loss {losses[-1]:.4f}, bias {path[-1, 0]:.3f}, "
            f"weight {path[-1, 1]:.3f}.<br>{pinned.get_label()}"
        )

    pinned.set_label("")
    alt = "The loss curve, the path across the loss map, and the fitted curve over the evenings."
    return Scene(falling, alt, sliders, update, {"pin": pin})


@lab
def ravine_and_bowl(
    inputs: Array, y: Array, standardise: Function, train: Function, loss: Function
) -> Scene:
    rates, most = ladder(1e-4, 10, (1, 3)), 2000
    *maps, scatter = plots.panels(3, height=3)
    plots.classes(scatter, inputs[:, 0], inputs[:, 1], y, ("failed", "passed"))
    scatter.set(title="The two boundaries", xlabel="hours per week", ylabel="mock exam mark")
    scatter.set(xlim=scatter.get_xlim(), ylim=scatter.get_ylim())
    corners = np.array([[0.0, 0], [1, 0], [0, 1]])  # a weighted sum is fixed by three points
    cases = [
        ("Raw", "a ravine", inputs, corners, (-0.5, 1.0), "--"),
        (
            "Standardised",
            "a bowl",
            standardise(inputs, inputs),
            standardise(corners, inputs),
            (-2, 8),
            "-",
        ),
    ]
    views, lowest = [], lowest_loss(add_bias(inputs), y)
    for ax, (name, shape, rows, probes, span, dashes) in zip(maps, cases):
        plots.loss_map(ax, add_bias(rows), y, loss, span, span)
        ax.set(title=f"{name}: {shape}", xlabel="weight of hours", ylabel="weight of mock exam")
        ax.locator_params(nbins=4)
        border = mover(scatter, dashes, color=plots.INK, label=name.lower())
        runs = Descents(add_bias(rows), y, train, rates, most)
        views.append((name, runs, add_bias(probes), mover(ax, "o-", **PATH), border))
    plots.legend_below(scatter)

    def update(lr: float, iterations: int) -> str:
        lines, hours = [], np.array(scatter.get_xlim())
        for name, runs, probes, trail, border in views:
            losses, (_, path) = runs.losses(lr, iterations), runs.trail(lr, iterations)
            trail.set_data(*path[:, 1:].T)
            z, z_hour, z_mark = probes @ path[-1]
            border.set_data(hours, -(z + (z_hour - z) * hours) / (z_mark - z))
            lines.append(f"<b>{name}: {verdict(losses, lowest)[0]}.</b> Loss {losses[-1]:.4f}.")
        return "<br>".join(lines)

    sliders = [
        slider("learning rate", rates, 0.001),
        slider("iterations", iteration_counts(most), 100),
    ]
    alt = (
        "A narrow loss map for raw inputs, a round one for standardised, and each model's boundary."
    )
    return Scene(scatter, alt, sliders, update)


@lab
def race(X: Array, y: Array, train: Function, newton: Function, loss: Function) -> Scene:
    rates, most, lowest = ladder(0.001, 0.5), 10_000, lowest_loss(X, y)
    ground, falling = plots.panels(2)
    valley(ground, X, y, loss, "Newton's method strides along the valley")
    losses_chart(falling, most, lowest, "The same race, by the loss")
    runs, rival = Descents(X, y, train, rates, most), newton(X, y)
    slow = [mover(ax, "o-", label="gradient descent", **PATH) for ax in (ground, falling)]
    fast = [
        mover(ax, "s--", color=plots.GREEN, markersize=4, label="Newton")
        for ax in (ground, falling)
    ]
    plots.legend_below(falling)

    def update(lr: float, steps: int) -> str:
        losses, leaps = runs.losses(lr, steps), rival.losses[: steps + 1]
        slow[0].set_data(*runs.trail(lr, steps)[1].T)
        slow[1].set_data(*plots.envelope(losses))
        fast[0].set_data(*rival.path[: steps + 1].T)
        fast[1].set_data(range(len(leaps)), leaps)
        finish = f", finished in {len(leaps) - 1} steps" * (len(leaps) == len(rival.losses))
        return (
            f"<b>Gradient descent:</b> loss {losses[-1]:.6f}, {verdict(losses, lowest)[0]}.<br>"
            f"<b>Newton:</b> loss {leaps[-1]:.6f}{finish}."
        )

    sliders = [slider("learning rate", rates, 0.02), slider("steps", iteration_counts(most), 3)]
    return Scene(ground, "Gradient descent and Newton's method on one loss map.", sliders, update)
