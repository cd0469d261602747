"""Time train, newton and the import, each beside its peer."""

import subprocess
import sys
import time
import warnings
from functools import partial
from timeit import repeat

import numpy as np
from sklearn.linear_model import LogisticRegression

from helpers import newton, train
from helpers.model import penalised_loss
from tests.course import all_inputs, emails, one_input, simulated
from tools.benchmarks.peers import textbook_train

SOLVERS = ["lbfgs", "newton-cholesky", "newton-cg", "liblinear"]


def best_time(work, budget=1.0):
    time.sleep(0.3)  # NumPy's and SciPy's worker threads spin for a while, and slow each other
    once = min(repeat(work, number=1, repeat=1))
    return min(once, *repeat(work, number=1, repeat=int(np.clip(budget / once, 2, 100))))


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def report_train():
    yield ["Run", "`train`", "Textbook loop", "Ratio"]
    cases = {
        "pizzeria, 10,000 iterations": (*all_inputs(), 10_000, 0.001),
        "pizzeria, 1,000,000 iterations": (*one_input(), 1_000_000, 0.01),
        "emails, 1,000 iterations": (*emails()[:2], 1000, 0.1),
        "simulated 200,000 x 10, 100 iterations": (*simulated(0, 200_000, 10), 100, 0.1),
    }
    for name, case in cases.items():
        ours, theirs = (best_time(partial(fit, *case)) for fit in (train, textbook_train))
        yield [name, ms(ours), ms(theirs), f"{theirs / ours:.1f}"]


def report_newton():
    yield [
        "Data",
        "`newton`",
        "Fastest solver",
        "Ratio",
        "Default solver",
        "Ratio",
        "Our loss less their best",
    ]
    shapes = [(100_000, 50), (1_000_000, 20), (500, 5), (30_000, 8), (20_000, 200), (300_000, 100)]
    cases = {"emails": lambda: emails()[:2]}
    cases |= {f"{n:,} x {d}": partial(simulated, 1, n, d, strength=2) for n, d in shapes}
    for name, make in cases.items():
        X, y = make()
        inputs, l2 = np.ascontiguousarray(X[:, 1:]), 1 / len(y)
        ours, times, losses = best_time(partial(newton, X, y, l2)), {}, []
        for solver in SOLVERS:
            rival = LogisticRegression(solver=solver)
            with warnings.catch_warnings(action="ignore"):
                times[solver] = best_time(partial(rival.fit, inputs, y))
            losses.append(penalised_loss(X, y, np.append(rival.intercept_, rival.coef_), l2))
        default = best_time(partial(LogisticRegression().fit, inputs, y))
        fastest = min(times, key=times.get)
        gap = penalised_loss(X, y, newton(X, y, l2).weights, l2) - min(losses)
        rivals = (
            f"{ms(times[fastest])} ({fastest})",
            f"{times[fastest] / ours:.1f}",
            ms(default),
            f"{default / ours:.1f}",
        )
        yield [name, ms(ours), *rivals, f"{gap:.0e}"]


def report_import():
    yield ["Start Python and", "Time"]
    for code in ("import numpy", "import helpers"):
        yield [
            f"`{code}`",
            ms(best_time(partial(subprocess.check_call, [sys.executable, "-c", code]))),
        ]
