"""Labs that score a model (chapters 6, 8, 9 and 10)."""

from functools import lru_cache

import numpy as np

from helpers import plots
from helpers.batch import losses_along
from helpers.guards import Array
from helpers.labs.descents import Descents, iteration_counts, ladder, landmarks
from helpers.labs.panel import Scene, lab, mover, slider
from helpers.model import classify, forward
from helpers.progress import progress
from helpers.run import Run
from helpers.source import Function


@lab
def scrub(X: Array, y: Array, run: Run, accuracy: Function) -> Scene:
    most = len(run.path) - 1
    steps = np.union1d(landmarks(most), iteration_counts(most))
    scores = [accuracy(X, y, w) for w in progress(run.path[steps])]
    history, rows = plots.panels(2)
    history.plot(*plots.envelope(run.losses), label="loss")
    history.plot(steps, scores, drawstyle="steps-post", label="accuracy")
    plots.loss_axes(history, most, "Loss slides while accuracy jumps")
    history.set(ylabel="loss, and share right", ylim=(0.2, 1))
    history.legend(loc="upper left")
    now = mover(history, "-", color=plots.GREY, linewidth=1)
    plots.evenings(rows, X[:0, 1], y[:0], "Each evening's probability; mistakes are ringed")
    rows.set_xlim(X[:, 1].min() - 1, X[:, 1].max() + 1)
    rows.legend(loc="lower right")
    dots = mover(rows, "o", color=plots.NO), mover(rows, "^", color=plots.YES)
    rings = plots.rings(rows, animated=True)

    def update(iteration: int) -> str:
        w = run.path[iteration]
        p, wrong = forward(X, w), classify(X, w) != y
        now.set_data([iteration, iteration], [0, 1])
        for line, chosen in zip((*dots, rings), (y == 0, y == 1, wrong)):
            line.set_data(X[chosen, 1], p[chosen])
        return f"<b>Accuracy {accuracy(X, y, w):.2%}</b>, loss {run.losses[iteration]:.4f}."

    alt = "Loss and accuracy through training, and each evening's probability at one moment."
    return Scene(rows, alt, [slider("iteration", [0, *iteration_counts(most)], 1)], update)


@lab
def spam_training(
    X: Array,
    y: Array,
    X_test: Array,
    y_test: Array,
    train: Function,
    loss: Function,
    accuracy: Function,
) -> Scene:
    rates, most = ladder(0.003, 30, (1, 3)), 2000
    runs, baseline = Descents(X, y, train, rates, most), np.mean(y_test == (y.mean() > 0.5))
    left, right = plots.panels(2)
    plots.loss_axes(left, most, "Trained well, the loss beats its baseline")
    plots.loss_axes(right, most, "Test accuracy barely leaves the baseline")
    left.set_ylim(0, 0.8)
    bias_only = np.append(np.log(y.mean() / (1 - y.mean())), np.zeros(X.shape[1] - 1))
    left.axhline(loss(X_test, y_test, bias_only), color=plots.GREY, linestyle=":", label="baseline")
    right.set(ylabel="test accuracy", ylim=(0.8, 1))
    right.axhline(baseline, color=plots.GREY, linestyle=":", label='always "ham"')
    lines = (
        mover(left, label="training rows"),
        mover(left, label="test rows"),
        mover(right, label="model"),
    )
    left.legend(loc="lower left")
    right.legend(loc="upper right")

    @lru_cache(2000)  # runs at one rate share their early steps
    def measure(weights: bytes) -> tuple[float, ...]:
        w = np.frombuffer(weights)
        return loss(X, y, w), loss(X_test, y_test, w), accuracy(X_test, y_test, w)

    def update(lr: float, iterations: int) -> str:
        steps, path = runs.trail(lr, iterations)
        scores = np.array([measure(w.astype(float).tobytes()) for w in progress(path)])
        for line, column in zip(lines, scores.T):
            line.set_data(steps, column)
        training, test, right_share = scores[-1]
        return (
            f"<b>Test accuracy {right_share:.2%}</b>, against {baseline:.2%} for the baseline.<br>"
            f"Training loss {training:.4f}, test loss {test:.4f}."
        )

    sliders = [
        slider("learning rate", rates, 0.1),
        slider("iterations", iteration_counts(most), 1000),
    ]
    return Scene(
        left, "Training and test loss, and test accuracy beside the baseline.", sliders, update
    )


@lab
def threshold(
    y: Array,
    p: Array,
    confusion_matrix: Function,
    precision: Function,
    recall: Function,
    roc_curve: Function,
    precision_recall_curve: Function,
) -> Scene:
    cuts = np.arange(101) / 100
    counts = np.array([confusion_matrix(y, p > cut) for cut in progress(cuts)]).astype(int)
    (kept, false_alarms), (missed, caught) = counts.transpose(1, 2, 0)
    emails, roc, precise, costly = plots.panels(4, height=2.7)
    scatter = np.random.default_rng(0).uniform(-0.35, 0.35, len(y))
    plots.classes(emails, p, y + scatter, y, size=8)
    emails.set(
        title="The emails", xlabel="probability of spam", xlim=(-0.03, 1.03), ylim=(-0.5, 1.5)
    )
    emails.set_yticks([0, 1], ["ham", "spam"], rotation=90, va="center")
    plots.curves(roc, precise, roc_curve(y, p), precision_recall_curve(y, p), y.mean())
    roc.set_title("ROC curve")
    precise.set_title("Precision and recall")
    costly.set(title="Cost of mistakes", xlabel="threshold", ylabel="cost, in missed spams")
    costly.set(xlim=(-0.05, 1.05), ylim=(0, 2.5 * y.sum()))
    edge, costs = mover(emails), mover(costly)
    dots = [mover(ax, "D", color=plots.YES, markersize=7) for ax in (roc, precise, costly)]

    def update(cut: float, price: float) -> str:
        i, cost = round(cut * 100), missed + price * false_alarms
        trust, reach = precision(y, p > cut), recall(y, p > cut)
        edge.set_data([cut, cut], [-0.5, 1.5])
        costs.set_data(cuts, cost)
        spots = (false_alarms[i] / np.sum(y == 0), reach), (reach, trust), (cut, cost[i])
        for dot, (across, up) in zip(dots, spots):
            dot.set_data([across], [up])
        return (
            '<table style="float:left;margin-right:2em;text-align:right;width:17em">'
            f"<tr><td><th>kept<th>flagged<tr><th>ham<td>{kept[i]}<td>{false_alarms[i]}"
            f"<tr><th>spam<td>{missed[i]}<td>{caught[i]}</table>"
            f"<b>Cost {cost[i]:g}</b> = {missed[i]} missed + {price:g} × {false_alarms[i]}"
            f" false alarms<br>Precision {trust:.2f}, recall {reach:.2f}."
        )

    sliders = [
        slider("threshold", cuts, 0.5, "{:.2f}".format),
        slider("cost of a false alarm", ladder(0.1, 10), 1),
    ]
    alt = "The emails by probability, both curves and the cost, each marked at the threshold."
    return Scene(emails, alt, sliders, update)


@lab
def penalty(
    X: Array, y: Array, X_valid: Array, y_valid: Array, fit: Function, loss: Function
) -> Scene:
    strengths = ladder(1e-4, 1, (1, 3))
    weights = np.array([fit(X, y, l2) for l2 in progress(strengths)])
    training, validation = (
        losses_along(weights, loss, X, y),
        losses_along(weights, loss, X_valid, y_valid),
    )
    left, right = plots.panels(2)
    reach = np.abs(weights[:, 1:]).max() * 1.05
    left.set(title="The penalty pulls the weights towards 0", xlabel="input", ylabel="weight")
    left.set(xlim=(0, X.shape[1]), ylim=(-reach, reach))
    right.plot(strengths, training, label="training rows")
    right.plot(strengths, validation, label="validation rows")
    plots.log_scale(right, "x")
    right.set(title="Validation loss is lowest in between", xlabel="l2", ylabel="loss")
    right.legend()
    bars, dots = mover(left, linewidth=1), mover(right, "D", color=plots.YES)

    def update(l2: float) -> str:
        i = strengths.index(l2)
        bars.set_data(*plots.stems(np.arange(1, X.shape[1]), 0, weights[i, 1:]))
        dots.set_data([l2, l2], [training[i], validation[i]])
        return (
            f"<b>Validation loss {validation[i]:.4f}</b>, training loss {training[i]:.4f}.<br>"
            f"The largest weight has size {np.abs(weights[i, 1:]).max():.2f}."
        )

    alt = "Every weight as a stroke, and training and validation loss against the penalty."
    return Scene(left, alt, [slider("penalty l2", strengths, strengths[0])], update)
