"""The files and data that the tests and benchmarks share."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers.datasets import email_inputs, load_pizzeria
from helpers.prepare import add_bias, split, standardise

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def reference(name):
    """A file that belongs to someone else, and so lives outside the repository."""
    path = ROOT.parent / "shared" / "reference" / name
    if not path.exists():
        pytest.skip(f"the outside reference file {name} is not beside this clone")
    return path


def one_input(path=ROOT / "data" / "pizzeria.txt"):
    evenings = load_pizzeria(path)
    return add_bias(evenings["Reservations"]), evenings["Police"].to_numpy()


def all_inputs(path=ROOT / "data" / "pizzeria.txt"):
    evenings = load_pizzeria(path)
    return add_bias(evenings.iloc[:, :3]), evenings["Police"].to_numpy()


def emails():
    """Standardised training rows, their labels, test rows and their labels."""
    table = pd.read_csv(ROOT / "data" / "email.csv")
    training, test = split(email_inputs(table), range(391))
    y, y_test = split(table["spam"].to_numpy(), range(391))
    return (
        add_bias(standardise(training, training)),
        y,
        add_bias(standardise(test, training)),
        y_test,
    )


def simulated(seed, rows=200, inputs=4, strength=1.0, bias=0.0):
    """Correlated inputs, with labels drawn from a logistic model."""
    rng = np.random.default_rng(seed)
    alike = 0.8 ** np.abs(np.subtract.outer(range(inputs), range(inputs)))
    X = add_bias(rng.normal(size=(rows, inputs)) @ np.linalg.cholesky(alike).T)
    w = np.append(bias, rng.normal(size=inputs) * strength / np.sqrt(inputs))
    return X, (rng.random(rows) < 1 / (1 + np.exp(-X @ w))).astype(float)
