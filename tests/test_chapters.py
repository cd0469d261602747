"""Run each chapter here, then do what nbval cannot: move the sliders and try the solutions."""

import re
from contextlib import chdir
from types import SimpleNamespace

import ipywidgets as widgets
import nbformat
import numpy as np
import pytest
from helpers.exercises import EXERCISES
from helpers.labs.panel import Lab
from IPython.core.interactiveshell import InteractiveShell

from tests.course import CHAPTERS
from tests.lab_answers import EXPECTED


@pytest.fixture(scope="module", params=CHAPTERS, ids=lambda path: path.stem)
def chapter(request):
    """The chapter after Run All, with its exercise cells left out: nothing may depend on them."""
    shell = InteractiveShell.instance()
    shell.reset()
    shell.run_line_magic("config", "HistoryManager.enabled = False")

    def run(code):
        with chdir(request.param.parent):
            outcome = shell.run_cell(code)
        outcome.raise_error()
        return outcome.result

    cells = nbformat.read(request.param, 4).cells
    found = SimpleNamespace(run=run, exercises=[], number=int(request.param.name[:2]))
    for cell, following in zip(cells, cells[1:]):
        if "exercise" in cell.metadata.get("tags", []):
            found.exercises.append((cell.source, following.source))
        elif cell.cell_type == "code" and isinstance(result := run(cell.source), Lab):
            found.lab, found.names = result, SimpleNamespace(**shell.user_ns)
    yield found
    InteractiveShell.clear_instance()


def test_every_slider_goes_to_both_ends_and_computes_the_right_thing(chapter):
    sliders = [
        each for each in chapter.lab.controls.values() if isinstance(each, widgets.SelectionSlider)
    ]
    assert sliders
    for slider in sliders:
        start, pictures = slider.index, set()
        for end in (0, len(slider.options) - 1):
            slider.index = end
            expected = EXPECTED[chapter.number](chapter.names, *sliders)
            assert expected in chapter.lab.readout
            lines = [line for ax in chapter.lab.scene.ax.figure.axes for line in ax.lines]
            pictures.add(
                (
                    chapter.lab.readout,
                    *(np.array(line.get_data()).tobytes() for line in lines if line.get_animated()),
                )
            )
        assert len(pictures) == 2
        slider.index = start


def test_exercises_start_unattempted_and_their_solutions_pass(chapter):
    assert 2 <= len(chapter.exercises) <= 3
    for starter, help_text in chapter.exercises:
        assert chapter.run(starter).status == "Not attempted yet"
        assert re.findall("<details><summary>(.*?)<", help_text) == ["Hint 1", "Hint 2", "Solution"]
        [solution] = re.findall("```python\n(.*?)```", help_text, re.DOTALL)
        feedback = chapter.run(solution + starter.splitlines()[-1])
        assert feedback.status == "Correct", feedback


def test_every_exercise_is_in_one_chapter():
    text = "".join(path.read_text(encoding="utf-8") for path in CHAPTERS)
    assert sorted(re.findall(r'"check\(\\"(.*?)\\"', text)) == sorted(EXERCISES)


def test_chapter_10_reaches_its_target_over_five_shuffles():
    """nbval ties this saved table to what the chapter computes."""
    saved = CHAPTERS[9].read_text(encoding="utf-8")
    plain, rich = (
        float(re.search(rf"{name} +(0\.\d+) +0\.\d+ +0", saved)[1])
        for name in ("plain inputs", "and penalty")
    )
    assert plain < 0.47 and rich >= 0.57
