"""Tell whether a function in a notebook is still the course's own."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from types import CodeType, FunctionType
from typing import Any

Function = Callable[..., Any]


@lru_cache(maxsize=256)
def _outline(code: CodeType, _file: str) -> str | None:
    """The function's syntax tree, less annotations. The file keeps look-alike code apart."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.dump(tree)


def same_text(theirs: Any, ours: Any) -> bool:
    """Are these two functions written alike, apart from comments and annotations?"""
    if not (isinstance(theirs, FunctionType) and isinstance(ours, FunctionType)):
        return False
    mine, original = (_outline(f.__code__, f.__code__.co_filename) for f in (theirs, ours))
    return mine is not None and mine == original


def same_code(theirs: Any, ours: Any) -> bool:
    """Are these the same code, down to every function that they call?"""
    return theirs is ours or (
        same_text(theirs, ours)
        and all(
            same_code(theirs.__globals__.get(name), ours.__globals__[name])
            for name in set(ours.__code__.co_names) & ours.__globals__.keys()
        )
    )


def is_unedited(function: Function, name: str) -> bool:
    """Is this `helpers.model`'s function of that name, or an untouched copy of it?

    Shortcuts depend on this proof. Trying a few inputs would miss an edit that acts on others.
    """
    return same_code(function, getattr(import_module("helpers.model"), name, None))
