"""The two kinds of exercise, and the feedback that they give."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from html import escape
from inspect import signature
from numbers import Real
from traceback import extract_tb
from typing import Any

import numpy as np

from helpers.source import Function, same_text

COLOURS = {"Not attempted yet": "#888888", "Correct": "#009E73", "Not yet": "#D55E00"}


@dataclass(repr=False)
class Feedback:
    status: str
    detail: str

    def __repr__(self) -> str:
        return f"{self.status}. {self.detail}"

    def _repr_html_(self) -> str:
        style = (
            f"border-left:4px solid {COLOURS[self.status]};padding:4px 10px;white-space:pre-wrap"
        )
        return f'<div style="{style}"><b>{self.status}.</b> {escape(self.detail)}</div>'


UNFILLED = Feedback(
    "Not attempted yet", "Replace each ... with your answer, and run the cell again."
)
UNMENDED = Feedback("Not attempted yet", "This still does what the starting code does.")

# NumPy's commonest complaints, in plain words.
TRANSLATIONS = {
    "mismatch in its core dimension": "For A @ b, A needs one column for each number in b.",
    "truth value of an array": "An if cannot test a whole array. Try np.where, or a loop.",
    "arrays can be converted": "The math module takes one number. Use NumPy's function.",
}


@dataclass
class Goal:
    """Find some values. `judge` returns whether they reach the goal, and what they do."""

    judge: Function

    def check(self, *values: Any) -> Feedback:
        if any(value is ... for value in values):
            return UNFILLED
        for name, value in zip(signature(self.judge).parameters, values):
            if not isinstance(value, str if name == "verdict" else Real | np.ndarray):
                wanted = "a word in quotes" if name == "verdict" else "a number"
                return Feedback("Not yet", f"{name} is {value!r}, but it must be {wanted}.")
        try:
            with np.errstate(all="ignore"):
                reached, detail = self.judge(*values)
        except Exception as error:
            return Feedback("Not yet", f"Those values could not be tried. {error}")
        return Feedback("Correct" if reached else "Not yet", detail)


@dataclass
class Task:
    """Write or mend a function, so that it agrees with `right` on every case.

    Cases go from small to large. `mistakes` maps a name and cause to a function that makes that
    mistake. If the exercise starts from a wrong function, that is the first of them.
    """

    right: Function
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Any]

    def check(self, answer: Any) -> Feedback:
        if same_text(answer, next(iter(self.mistakes.values()))):
            return UNMENDED
        if not callable(answer):
            return Feedback("Not yet", "Give check the function itself, with no brackets after it.")
        for case in self.cases:
            given = _arguments(case)
            got, expected = _attempt(answer, given), self.right(*_arguments(case))
            if got is ...:
                return UNFILLED
            if fault := _fault(got, expected) or self._changed(given, case):
                names = signature(self.right).parameters
                inputs = ", ".join(f"{name} = {_text(value)}" for name, value in zip(names, case))
                lines = [fault, f"Input: {inputs}", f"Expected: {_text(expected)}"]
                lines += [] if isinstance(got, BaseException) else [f"Yours: {_text(got)}"]
                lines += [] if isinstance(got, KeyboardInterrupt) else self._diagnosis(answer)
                return Feedback("Not yet", "\n".join(lines))
        return Feedback("Correct", f"It gave the right answer on all {len(self.cases)} inputs.")

    def _changed(self, given: list[Any], case: tuple[Any, ...]) -> str:
        for name, after, before in zip(signature(self.right).parameters, given, _arguments(case)):
            if isinstance(before, np.ndarray) and not np.array_equal(after, before, equal_nan=True):
                return f"Your function changed its input {name}. Work on {name}.copy() instead."
        return ""

    def _diagnosis(self, answer: Function) -> list[str]:
        def results(function: Function) -> list[Any]:
            return [_attempt(function, _arguments(case)) for case in self.cases]

        theirs = results(answer)
        return [
            f"This looks like {cause}"
            for cause, mistake in self.mistakes.items()
            if all(map(_alike, theirs, results(mistake)))
        ][:1]


def _arguments(case: tuple[Any, ...]) -> list[Any]:
    return [
        np.array(value, float) if isinstance(value, list) else deepcopy(value) for value in case
    ]


def _attempt(function: Function, given: list[Any]) -> Any:
    """Return what the function returns, or else what it raises."""
    try:
        with np.errstate(all="ignore"):
            return function(*given)
    except (Exception, KeyboardInterrupt) as error:
        return error


def _numbers(value: Any) -> Any:
    try:
        return None if isinstance(value, str | None) else np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None


def _alike(one: Any, other: Any) -> bool:
    if isinstance(one, BaseException):
        return type(one) is type(other)
    one, other = _numbers(one), _numbers(other)
    if one is None or other is None or one.shape != other.shape:
        return False
    return np.allclose(one, other, rtol=1e-5, atol=1e-6, equal_nan=True)


def _fault(got: Any, expected: Any) -> str:
    if isinstance(got, KeyboardInterrupt):
        return "You stopped it before it finished. Does every loop come to an end?"
    if isinstance(got, BaseException):
        place = "".join(f" at “{frame.line}”" for frame in extract_tb(got.__traceback__)[1:2])
        plain = (words for phrase, words in TRANSLATIONS.items() if phrase in str(got))
        return f"Your function raised {type(got).__name__}{place}: {next(plain, got)}"
    if got is None:
        return "Your function returned None. Does it end with a return line?"
    if _numbers(got) is None:
        return f"Your function returned a {type(got).__name__}, where numbers are needed."
    if np.shape(got) != np.shape(expected):
        wanted = f"shape {np.shape(expected)}" if np.ndim(expected) else "a single number"
        return f"Your answer has shape {np.shape(got)}, but it should be {wanted}."
    return "" if _alike(got, expected) else "Here is the smallest input on which it goes wrong."


def _text(value: Any) -> str:
    if callable(value):
        return str(value.__doc__)
    if getattr(value, "dtype", None) == np.bool_:
        return str(value.tolist())
    if _numbers(value) is None:
        return repr(value)[:200]
    text = np.array2string(_numbers(value), separator=", ", formatter={"all": "{:g}".format})
    return " ".join(text.split())
