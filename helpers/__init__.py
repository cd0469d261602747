"""What the Sigmoid to Spam notebooks import. The maths loads NumPy alone; the rest loads on use."""

from importlib import import_module
from typing import Any

from helpers.model import accuracy, classify, forward, gradient, loss, sigmoid, train
from helpers.solver import newton

__all__ = ["accuracy", "classify", "forward", "gradient", "loss", "newton", "sigmoid", "train"]

_LOADED_ON_USE = {
    "read_table": "tables.reading",
    "fit_table": "tables.fitting",
    "save_predictions": "tables.saving",
    "check": "exercises",
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return getattr(import_module(f"helpers.{_LOADED_ON_USE[name]}"), name)
