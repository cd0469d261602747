"""The exercises of chapters 1 to 6. Their wording, hints and solutions are in the notebooks."""

import numpy as np

from helpers.exercises.checking import Goal, Task
from helpers.guards import Array
from helpers.model import classify, forward, gradient, loss, row_losses, sigmoid, step, train
from helpers.prepare import add_bias
from helpers.solver import newton

FLIPPED = "a flipped sign. "
SUMMED = "a sum where a mean belongs. Divide by the number of rows."
ONE, TWO, THREE = [[1, 2]], [[1, 2], [1, -1]], [[1, 2, 0], [1, -1, 3], [1, 0.5, 1]]
FITS = [(ONE, [1], [0.5, -1]), (TWO, [1, 0], [0.5, 1]), (THREE, [0, 1, 1], [0.2, -0.4, 0.6])]


def squash(z: Array) -> Array:
    return 1 / 1 + np.exp(-z)


def alarm(X: Array, w: Array, threshold: float) -> Array:
    return (X @ w > threshold).astype(int)


def mean_gap(p: Array, y: Array) -> Array:
    return np.mean(np.abs(p - y))


def careful_step(X: Array, y: Array, w: Array, lr: float) -> Array:
    w = w.copy()
    for j in range(len(w)):
        w[j] -= lr * gradient(X, y, w)[j]
    return w


def share_wrong(X: Array, y: Array, w: Array) -> Array:
    return np.mean(forward(X, w) != y)


def _steep_enough(weight: float, bias: float) -> tuple[bool, str]:
    low, high = sigmoid(weight * np.array([5, 15]) + bias)
    return bool(
        low < 0.05 and 0.7 < high < 0.8
    ), f"The curve gives {low:.3f} at 5 and {high:.3f} at 15."


def _count_right(weight: float, bias: float, X: Array, y: Array) -> tuple[bool, str]:
    right = np.sum(classify(X, np.array([bias, weight])) == y)
    return right >= 27, f"Those weights get {right} of {len(y)} right."


def _low_loss(weight: float, bias: float, X: Array, y: Array) -> tuple[bool, str]:
    height = loss(X, y, np.array([bias, weight]))
    return height < 0.325, f"Those weights have a loss of {height:.4f}."


def _quick(lr: float, iterations: int, X: Array, y: Array) -> tuple[bool, str]:
    if iterations > 2500:
        return False, "That is over the budget of 2,500 iterations."
    gap = train(X, y, iterations, lr).losses[-1] - newton(X, y).losses[-1]
    return gap < 1e-4, f"That run ends {gap:.5f} above the lowest loss; within 0.0001 is converged."


def _uphill(verdict: str, final_loss: float, X: Array, y: Array) -> tuple[bool, str]:
    w = np.zeros(X.shape[1])
    for _ in range(10):
        w = step(X, y, w, -0.01)
    if verdict.strip(" .").lower() != "climbing":
        return False, "The lab gives another verdict. Did you run the edited cell, then the lab's?"
    if not abs(final_loss - loss(X, y, w)) < 0.05:
        return False, "The verdict is right. Read the loss at a rate of 0.01 and 10 iterations."
    return True, "Your edit sent the weights uphill. Now put the sign back and run that cell again."


def _fussy(z: Array, y: Array, on_yes: float, on_no: float = 1) -> Array:
    return np.where(y == 1, on_yes, on_no) * row_losses(z, y)


def _textbook(p: Array, y: Array, k: float) -> Array:
    return -np.mean(k * y * np.log(p) + (1 - y) * np.log(1 - p))


def _squared_slope(X: Array, y: Array, w: Array) -> Array:
    p = forward(X, w)
    return X.T @ (2 * (p - y) * p * (1 - p)) / len(X)


def _first(flags: Array) -> int:
    return int(np.argmax(flags))


# fmt: off
PART_1: dict[str, Task | Goal] = {
    "squash": Task(
        sigmoid,
        [(0.0,), (2.0,), ([-3, 0.5, 4],)],
        {
            "missing brackets. Python divides before it adds.": squash,
            FLIPPED + "Your curve falls as z grows.": lambda z: sigmoid(-z),
            "a rounded e. np.exp uses every digit.": lambda z: 1 / (1 + 2.718 ** -z),
        },
    ),
    "tipping_point": Task(
        lambda weight, bias, p: (np.log(p / (1 - p)) - bias) / weight,
        [(1.0, -3.0, 0.5), (0.5, -4.0, 0.9), (-0.2, 1.0, 0.25)],
        {
            "odds in place of log-odds. z is the log of the odds.":
                lambda w, b, p: (p / (1 - p) - b) / w,
            "a probability in place of z. Undo the sigmoid first.": lambda w, b, p: (p - b) / w,
            FLIPPED + "The bias was added, so subtract it.":
                lambda w, b, p: (np.log(p / (1 - p)) + b) / w,
        },
    ),
    "shape the curve": Goal(_steep_enough),
    "predict": Task(
        lambda inputs, w: forward(add_bias(inputs), w),
        [([[2]], [-1, 0.5]), ([[2], [5]], [1, -0.5]), ([[1, 2], [3, 0], [0, 4]], [0.5, -1, 0.25])],
        {
            "a missing bias column. inputs has one column fewer than w.": forward,
            "a missing bias. w[0] belongs in every row's sum.": lambda x, w: forward(x, w[1:]),
            "the bias in last place. It is w[0].": lambda x, w: sigmoid(x @ w[:-1] + w[-1]),
            "a missing sigmoid. These are weighted sums.": lambda x, w: add_bias(x) @ w,
        },
    ),
    "alarm": Task(
        lambda X, w, threshold: forward(X, w) > threshold,
        [
            (ONE, [0, 0.2], 0.5),
            (ONE, [0, 0], 0.5),
            (TWO, [0, 0.6], 0.8),
            (TWO, [0, 1], 0.2),
            (TWO, [0, 0.25], 0.2),
            (TWO, [0, 0.35], 0.6),
        ],
        {
            "a threshold applied before the sigmoid. It is a probability, and z is not.": alarm,
            "a threshold converted the wrong way. Its log-odds go with z.":
                lambda X, w, cut: X @ w > sigmoid(cut),
            ">= in place of >. A tie counts as no.": lambda X, w, cut: forward(X, w) >= cut,
            "an ignored threshold. classify always cuts at 0.5.": lambda X, w, _: classify(X, w),
        },
    ),
    "fit by hand": Goal(_count_right),
    "mean_gap": Task(
        lambda p, y: np.mean(np.abs(p - y.ravel())),
        [
            ([0.2], [1]),
            ([0.1, 0.9], [[0], [1]]),
            ([0.3, 0.6, 0.8], [0, 1, 0]),
            ([0.3, 0.6, 0.8], [[1], [1], [0]]),
        ],
        {
            "an n-by-n broadcast. Flat minus column pairs every row with every other.": mean_gap,
            SUMMED: lambda p, y: np.sum(np.abs(p - y.ravel())),
        },
    ),
    "fussy_loss": Task(
        lambda X, y, w, k: np.mean(_fussy(X @ w, y, k)),
        [(*fit, 3) for fit in FITS] + [(TWO, [0, 1], [0, 25], 2)],
        {
            SUMMED: lambda X, y, w, k: np.sum(_fussy(X @ w, y, k)),
            FLIPPED + "A loss is never negative.": lambda X, y, w, k: -np.mean(_fussy(X @ w, y, k)),
            "k on the wrong class. It belongs where y is 1.":
                lambda X, y, w, k: np.mean(_fussy(X @ w, y, 1, k)),
            "the log of a rounded probability. Work from z.":
                lambda X, y, w, k: _textbook(forward(X, w), y, k),
            "a clipped probability, which caps the loss. Work from z.":
                lambda X, y, w, k: _textbook(forward(X, w).clip(1e-15, 1 - 1e-15), y, k),
        },
    ),
    "lowest loss": Goal(_low_loss),
    "careful_step": Task(
        step,
        [(*fit, 0.5) for fit in FITS],
        {
            "weights moved one at a time. Take every slope before any weight moves.": careful_step,
            FLIPPED + "The gradient points uphill.": lambda X, y, w, lr: step(X, y, w, -lr),
            "a missing learning rate. Multiply the gradient by lr.":
                lambda X, y, w, _: step(X, y, w, 1),
        },
    ),
    "squared_error_gradient": Task(
        _squared_slope,
        FITS,
        {
            "a missing link in the chain: the sigmoid's slope, p(1 − p).":
                lambda *fit: 2 * gradient(*fit),
            "a missing 2. The slope of a square is twice what is squared.":
                lambda *fit: _squared_slope(*fit) / 2,
            SUMMED: lambda X, y, w: _squared_slope(X, y, w) * len(X),
            FLIPPED + "The error is p − y.": lambda *fit: -_squared_slope(*fit),
        },
    ),
    "converge quickly": Goal(_quick),
    "flip the sign": Goal(_uphill),
    "steps_to_settle": Task(
        lambda losses, tolerance: _first(np.abs(np.diff(losses)) < tolerance) + 1,
        [([0.7, 0.69], 0.1), ([0.7, 0.5, 0.49], 0.1), ([0.7, 0.9, 0.5, 0.4, 0.399, 0.3989], 0.01)],
        {
            "a rise taken for settling. Compare the size of the change.":
                lambda h, t: _first(-np.diff(h) < t) + 1,
            "a count that is off by one. losses[1] comes after 1 step.":
                lambda h, t: _first(np.abs(np.diff(h)) < t),
        },
    ),
    "share_wrong": Task(
        lambda X, y, w: np.mean(classify(X, w) != y),
        [(ONE, [1], [0, 1]), (TWO, [0, 0], [0, 1]), *FITS],
        {
            "probabilities compared with labels. Turn them into answers first.": share_wrong,
            SUMMED: lambda X, y, w: np.sum(classify(X, w) != y),
            "the share right. Count the rows that differ.":
                lambda X, y, w: np.mean(classify(X, w) == y),
        },
    ),
    "balanced_accuracy": Task(
        lambda y, answers: (answers[y == 1].mean() + 1 - answers[y == 0].mean()) / 2,
        [([0, 1], [0, 1]), ([0, 0, 0, 1], [0, 0, 0, 0]), ([0, 0, 1, 1, 1], [1, 0, 1, 1, 0])],
        {
            "plain accuracy. Score each class on its own.": lambda y, said: np.mean(y == said),
            "one class alone. Score the noes too.": lambda y, said: said[y == 1].mean(),
        },
    ),
}
