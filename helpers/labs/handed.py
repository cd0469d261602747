"""Make what a notebook hands to a lab safe to use long after the cell has run."""

from copy import deepcopy
from types import FunctionType
from typing import Any

import numpy as np

from helpers import model
from helpers.source import Function, is_unedited

SHAPES: dict[str, Function] = {
    "sigmoid": np.shape,
    "forward": lambda X, w: (len(X),),
    "classify": lambda X, w: (len(X),),
    "loss": lambda X, y, w: (),
    "accuracy": lambda X, y, w: (),
    "precision": lambda y, answers: (),
    "recall": lambda y, answers: (),
    "gradient": lambda X, y, w: w.shape,
    "step": lambda X, y, w, lr: w.shape,
}


def handed(name: str, thing: Any) -> Any:
    """Copy data, and wrap a function so that its failures become plain messages."""
    if not callable(thing):
        return deepcopy(thing) if hasattr(thing, "weights") else np.array(thing, dtype=float)
    if is_unedited(thing, name):
        return getattr(model, name)
    function = frozen(thing)

    def guarded(*args: Any) -> Any:
        try:
            result = function(*deepcopy(args))
        except Exception as error:
            raise ValueError(f"Your {name} raised {type(error).__name__}: {error}") from error
        if result is None:
            raise ValueError(f"Your {name} returned None. Does it end with a return line?")
        is_run = hasattr(result, "losses")
        numbers = np.asarray(result.losses if is_run else result, dtype=float)
        if not np.isfinite(numbers).all():
            causes = "a log of 0, a division by 0 or an overflow"
            raise ValueError(f"Your {name} returned NaN or infinity. Look for {causes}.")
        if name in SHAPES and numbers.shape != (wanted := SHAPES[name](*args)):
            raise ValueError(f"Your {name} returned shape {numbers.shape}, not {wanted}.")
        return result if is_run else numbers

    return guarded


def frozen(function: Function) -> Function:
    """Copy a function with the notebook's names as they are now: a later cell may reuse them."""
    if not isinstance(function, FunctionType):
        return function
    home, names = function.__globals__, dict(function.__globals__)

    def moved(f: FunctionType) -> FunctionType:
        copy = FunctionType(f.__code__, names, f.__name__, f.__defaults__, f.__closure__)
        copy.__kwdefaults__ = f.__kwdefaults__
        return copy

    for name, value in home.items():
        if isinstance(value, FunctionType) and value.__globals__ is home:
            names[name] = moved(value)
    return moved(function)
