"""The lab mechanism, on the main lab, with functions as learners might write them."""

import gc
import sys

import ipywidgets as widgets
import nbformat
import numpy as np
import pytest
from helpers.labs.descents import Descents, verdict
from helpers.labs.on_the_map import lowest_loss
from helpers.source import is_unedited
from tools.shared_cells import shared_cells

import helpers
from helpers import forward, labs, loss, model, newton, plots, train
from helpers.prepare import add_bias
from tests.course import CHAPTERS, one_input, simulated

X, Y = one_input()


@pytest.fixture
def notebook(tmp_path):
    """Chapter 5's own cells after one edit, as the names that they define."""

    def edited(old="", new=""):
        cells = nbformat.read(CHAPTERS[4], 4).cells
        imports = [line for line in cells[1].source.splitlines() if "import " in line]
        source = "\n".join(
            imports + [cell.source for cell in shared_cells(nbformat.read(CHAPTERS[4], 4))]
        )
        assert old in source
        (tmp_path / "cells.py").write_text(source.replace(old, new))
        exec(compile(source.replace(old, new), tmp_path / "cells.py", "exec"), names := {})
        return names

    return edited


def read(lab, lr, iterations):
    lab.controls["iterations"].value, lab.controls["learning rate"].value = iterations, lr
    return lab.readout


@pytest.fixture
def lab():
    return labs.training(X, Y, train, loss, forward)


def test_the_sliders_cover_the_verdicts_as_chapter_5_lists_them(lab):
    for _, lr in lab.controls["learning rate"].options:
        limits = [
            (0.001, "crawling"),
            (0.015, "descending"),
            (0.1, "converged"),
            (1, "oscillating"),
        ]
        assert next(name for limit, name in limits if lr <= limit) in read(lab, lr, 10_000)


@pytest.mark.parametrize("seed", range(3))
def test_verdicts_on_other_data(seed):
    X, y = simulated(seed, strength=3)
    runs = [
        (1e-5, 100, "crawling"),
        (0.1, 20, "descending"),
        (2, 3000, "converged"),
        (100, 500, "oscillating"),
    ]
    for lr, iterations, expected in runs:
        assert verdict(train(X, y, iterations, lr).losses, lowest_loss(X, y))[0] == expected


def test_separable_data_is_never_called_converged():
    lab = labs.training(add_bias([-1, 1]), [0, 1], train, loss, forward)
    assert "Verdict: separable" in read(lab, 0.5, 10_000)


def test_the_fast_path_is_train_to_the_last_bit_even_when_chaotic():
    runs = Descents(X, Y, train, [0.01, 0.3, 0.5], 2000)
    for lr in (0.01, 0.3, 0.5):
        steps, path = runs.trail(lr, 2000)
        assert np.array_equal(path, train(X, Y, 2000, lr).path[steps])


def test_thinning_keeps_the_extremes_of_an_oscillation():
    losses = np.tile([0.4, 0.9], 5000)
    steps, shown = plots.envelope(losses)
    assert len(shown) < 500 and set(shown[steps > 9000]) == {0.4, 0.9}


def test_a_pinned_curve_stays_put(lab):
    pinned, live = [line for line in lab.scene.ax.lines if line.get_animated()]
    before = live.get_ydata().copy()
    lab.controls["pin"].click()
    assert "2,000 iterations at 0.01" in read(lab, 0.1, 50)
    assert np.array_equal(pinned.get_ydata(), before)
    assert live.get_ydata()[-1] == pytest.approx(train(X, Y, 50, 0.1).losses[-1])


def test_the_step_buttons_walk_as_train_does():
    lab = labs.take_steps(X, Y, loss, model.gradient, model.step)
    for label in ("1 step", "10 steps", "100 steps"):
        lab.controls[label].click()
    assert f"111. Loss {train(X, Y, 111, 0.02).losses[-1]:.4f}" in lab.readout
    lab.controls["start again"].click()
    assert "0. Loss 0.6931" in lab.readout


def test_only_an_untouched_copy_takes_the_fast_path(notebook):
    assert is_unedited(notebook()["train"], "train")


def test_a_flipped_sign_climbs_and_later_cells_cannot_undo_it(notebook):
    names = notebook("forward(X, w) - y", "y - forward(X, w)")
    lab = labs.training(X, Y, names["train"], loss, forward)
    names["gradient"] = model.gradient
    assert "Verdict: climbing" in read(lab, 0.01, 10)
    assert "Loss 6.51" in lab.readout


def test_an_edit_that_shows_only_late_in_a_run_is_drawn(notebook):
    names = notebook(
        "return w - lr * gradient(X, y, w)", "return np.maximum(w - lr * gradient(X, y, w), -3)"
    )
    assert "bias -3.000" in read(labs.training(X, Y, names["train"], loss, forward), 0.05, 3000)


def test_loops_and_a_result_with_no_path_work_and_show_progress(lab, monkeypatch):
    def by_loops(X, y, iterations, lr):
        w, losses = np.zeros(2), [np.log(2)]
        for _ in helpers.progress.progress(range(iterations)):
            w -= lr * sum((helpers.sigmoid(row @ w) - label) * row for row, label in zip(X, y)) / 30
            losses.append(loss(X, y, w))
        return type("Result", (), {"weights": w, "losses": losses})

    expected, shown = read(lab, 0.02, 50), []
    slow = labs.training(
        X, Y, by_loops, lambda X, y, w: loss(X, y, w), lambda X, w: list(forward(X, w))
    )
    slow._front.observe(lambda change: shown.append(change.new), "value")
    monkeypatch.setattr("helpers.progress.SECONDS_BETWEEN_REPORTS", -1)
    assert read(slow, 0.02, 50) == expected
    assert any("<progress" in html for html in shown)


@pytest.mark.parametrize(
    "fault, message",
    [
        (lambda p: {}["<b>"], "Your forward raised KeyError: &#x27;&lt;b&gt;"),
        (lambda p: p * np.nan, "Your forward returned NaN"),
        (lambda p: None, "Your forward returned None"),
        (lambda p: p[:, None], "shape (300, 1), not (300,)"),
    ],
)
def test_a_failure_shows_in_the_lab_until_the_slider_moves_on(fault, message):
    def fragile(X, w):
        return fault(forward(X, w)) if w[1] > 1 else forward(X, w)

    lab = labs.fit_by_hand(X, Y, fragile, helpers.classify)
    lab.controls["weight"].value = 1.5
    assert message in lab.readout and "<path" not in lab._front.value
    lab.controls["weight"].value = 0.08
    assert "27 of 30" in lab.readout


def test_a_failure_while_opening_shows_in_the_lab():
    assert (
        "Your newton raised" in labs.race(X, Y, train, lambda X, y: newton(X, y + 1), loss).readout
    )


def test_a_thousand_moves_leak_nothing(lab):
    def objects_after(moves):
        for move in range(moves):
            lab.controls["learning rate"].index = move % 23
        gc.collect()
        return sys.getallocatedblocks()

    warm = objects_after(100)
    assert objects_after(1000) - warm < 500


def test_running_a_cell_again_leaves_one_lab():
    def open_widgets():
        labs.bend_and_slide(X[:, 1], Y, helpers.sigmoid)
        return len(widgets.widget._instances)

    assert open_widgets() == open_widgets()
