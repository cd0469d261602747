"""Check a learner's answer to one of the course's exercises."""

from typing import Any

from helpers.exercises.checking import Feedback
from helpers.exercises.part_1 import PART_1
from helpers.exercises.parts_2_and_3 import PARTS_2_AND_3

EXERCISES = PART_1 | PARTS_2_AND_3


def check(name: str, *answer: Any) -> Feedback:
    """Try the answer to the exercise of this name, and say how it went."""
    if name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. Choose from: {', '.join(EXERCISES)}.")
    return EXERCISES[name].check(*answer)
