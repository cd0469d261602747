"""Time newton and the import, each beside its peer."""

import subprocess
import sys
import time
import warnings
from functools import partial
from timeit import repeat

import numpy as np
from sklearn.linear_model import LogisticRegression

from helpers import newton
from helpers.model import penalised_loss
from tests.course import emails, simulated
from tests.sparse_data import mail_words, simulated_categories, simulated_documents

SOLVERS = ["lbfgs", "newton-cholesky", "newton-cg", "liblinear"]
SPARSE_SOLVERS = {
    "lbfgs": {},
    "newton-cg": {"solver": "newton-cg"},
    "liblinear": {"solver": "liblinear"},
    "liblinear, dual": {"solver": "liblinear", "dual": True},
    # liblinear penalises the bias; a larger constant column makes that matter less.
    "liblinear, scaled bias": {"solver": "liblinear", "intercept_scaling": 10},
}
TOLERANCES = [1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9]
MARGINS = {"equal loss": 0, "a loss within 0.001%": 1e-5}


def best_time(work, budget=1.0):
    time.sleep(0.3)  # NumPy's and SciPy's worker threads spin for a while, and slow each other
    once = min(repeat(work, number=1, repeat=1))
    return min(once, *repeat(work, number=1, repeat=int(np.clip(budget / once, 2, 100))))


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def fastest(times, ours):
    solver = min(times, key=times.get)
    return [f"{ms(times[solver])} ({solver})", f"{times[solver] / ours:.1f}"]


def loss_of(rival, X, y, l2):
    return penalised_loss(X, y, np.append(rival.intercept_, rival.coef_), l2)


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
    shapes += [(3_000, 30), (70_000, 150), (2_000, 1_000)]
    cases = {"emails": lambda: emails()[:2]}
    cases |= {f"{n:,} x {d:,}": partial(simulated, 1, n, d, strength=2) for n, d in shapes}
    for name, make in cases.items():
        X, y = make()
        inputs, l2 = np.ascontiguousarray(X[:, 1:]), 1 / len(y)
        ours, times, losses = best_time(partial(newton, X, y, l2)), {}, []
        for solver in SOLVERS:
            rival = LogisticRegression(solver=solver)
            with warnings.catch_warnings(action="ignore"):
                times[solver] = best_time(partial(rival.fit, inputs, y))
            losses.append(loss_of(rival, X, y, l2))
        default = best_time(partial(LogisticRegression().fit, inputs, y))
        gap = penalised_loss(X, y, newton(X, y, l2).weights, l2) - min(losses)
        rivals = *fastest(times, ours), ms(default), f"{default / ours:.1f}"
        yield [name, ms(ours), *rivals, f"{gap:.0e}"]


def rival_fits(X, y, l2, our_loss):
    """Each solver's time, and its excess over our loss, at ever tighter tolerances."""
    inputs = X[:, 1:]
    inputs.indices, inputs.indptr = np.int32(inputs.indices), np.int32(inputs.indptr)  # liblinear
    for name, settings in SPARSE_SOLVERS.items():
        for tol in TOLERANCES:
            rival = LogisticRegression(
                C=1 / (l2 * len(y)), tol=tol, max_iter=1000, random_state=0, **settings
            )
            with warnings.catch_warnings(action="ignore"):
                excess = loss_of(rival.fit(inputs, y), X, y, l2) / our_loss - 1
                if excess <= max(MARGINS.values()):
                    yield name, best_time(partial(rival.fit, inputs, y), budget=0.3), excess
            if excess <= 0:
                break


def report_sparse():
    rivals = [title for goal in MARGINS for title in (f"Fastest solver to {goal}", "Ratio")]
    yield ["Data", "Shape", "`l2`", "`newton`", *rivals]
    cases = {
        "the mail's words": (mail_words, [1e-4, 1e-5, 1e-6]),
        "simulated categories": (partial(simulated_categories, 0, 100_000, 10, 200), [1e-5]),
        "simulated documents": (partial(simulated_documents, 0, 10_000, 300_000), [1e-5]),
    }
    for name, (make, penalties) in cases.items():
        X, y = make()
        for l2 in penalties:
            ours = best_time(partial(newton, X, y, l2))
            our_loss = penalised_loss(X, y, newton(X, y, l2).weights, l2)
            fits = sorted(rival_fits(X, y, l2, our_loss), key=lambda fit: fit[1])
            row = [name, "{:,} x {:,}".format(*X.shape), f"{l2:.0e}", ms(ours)]
            for margin in MARGINS.values():
                solver, theirs, _ = next(fit for fit in fits if fit[2] <= margin)
                row += fastest({solver: theirs}, ours)
            yield row


def report_import():
    yield ["Start Python and", "Time"]
    for code in ("import numpy", "import helpers"):
        yield [
            f"`{code}`",
            ms(best_time(partial(subprocess.check_call, [sys.executable, "-c", code]))),
        ]
