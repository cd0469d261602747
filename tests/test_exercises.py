import numpy as np
import pytest
from helpers.exercises import EXERCISES
from helpers.exercises.checking import Goal, Task

from helpers import check
from tests.course import one_input

TASKS = {name: each for name, each in EXERCISES.items() if isinstance(each, Task)}
MISTAKES = [(name, cause) for name, task in TASKS.items() for cause in task.mistakes]


@pytest.mark.parametrize("name, cause", MISTAKES)
def test_each_known_mistake_gets_its_own_diagnosis(name, cause):
    feedback = check(name, lambda *inputs: TASKS[name].mistakes[cause](*inputs))
    assert feedback.status == "Not yet"
    assert feedback.detail.endswith(f"This looks like {cause}")


def test_at_least_twenty_kinds_of_mistake_are_known():
    assert len({cause.split(".")[0] for _, cause in MISTAKES}) >= 20


@pytest.mark.parametrize("name", TASKS)
def test_remembering_the_first_answer_does_not_pass(name):
    task = TASKS[name]
    first = task.right(*(np.array(v, float) if isinstance(v, list) else v for v in task.cases[0]))
    assert check(name, lambda *_: first).status == "Not yet"


def test_a_wrong_answer_gets_the_smallest_failing_input():
    lines = check("squash", lambda z: 0.5 + np.tanh(z) / 2).detail.splitlines()
    assert lines[1:] == ["Input: z = 2", "Expected: 0.880797", "Yours: 0.982014"]


def changes_its_input(inputs, w):
    inputs *= w[1:]
    return 1 / (1 + np.exp(-w[0] - inputs.sum(axis=1)))


@pytest.mark.parametrize(
    "answer, phrase",
    [
        (lambda inputs, w: 1 / 0, "raised ZeroDivisionError"),
        (lambda inputs: 0, "raised TypeError"),
        (lambda inputs, w: None, "returned None"),
        (lambda inputs, w: "<b>yes", "returned a str"),
        (lambda inputs, w: inputs, "shape (1, 1), but it should be shape (1,)"),
        (changes_its_input, "changed its input inputs"),
        (0.5, "the function itself"),
    ],
)
def test_a_misbehaving_answer_gets_a_specific_message(answer, phrase):
    feedback = check("predict", answer)
    assert feedback.status == "Not yet" and phrase in feedback.detail
    assert "<b>yes" not in feedback._repr_html_()


def test_another_correct_approach_passes():
    def by_loops(inputs, w):
        return [1 / (1 + np.e ** -(w[0] + sum(row * w[1:]))) for row in inputs]

    assert check("predict", by_loops).status == "Correct"


MISSES = {
    "shape the curve": (0.2, -1.9),
    "fit by hand": (0.2, -1, *one_input()),
    "lowest loss": (1.2, -15, *one_input()),
    "converge quickly": (0.03, 10_000, *one_input()),
    "flip the sign": ("climbing", 0.7, *one_input()),
    "cheapest threshold": (0.5, np.array([0, 1, 1]), np.array([0.1, 0.2, 0.3])),
}


@pytest.mark.parametrize(
    "name", [name for name, each in EXERCISES.items() if isinstance(each, Goal)]
)
def test_a_goal_can_be_missed(name):
    assert check(name, *MISSES[name]).status == "Not yet"
    assert "could not be tried" not in check(name, *MISSES[name]).detail
    assert "must be" in check(name, None, *MISSES[name][1:]).detail


def test_one_interrupt_stops_an_endless_answer():
    calls = []

    def endless(z):
        calls.append(z)
        raise KeyboardInterrupt

    assert "You stopped it" in check("squash", endless).detail
    assert len(calls) == 1
