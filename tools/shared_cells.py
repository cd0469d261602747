"""Write a notebook's cells tagged `shared` from their one source in helpers."""

import ast
import inspect

from helpers import datasets, metrics, model, prepare, solver

HOMES = (model, prepare, metrics, solver, datasets)


def without_annotations(name):
    function = next(getattr(home, name) for home in HOMES if hasattr(home, name))
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    for argument in definition.args.args:
        argument.annotation = None
    body = source.splitlines()[definition.body[0].lineno - 1 :]
    return "\n".join([f"def {name}({ast.unparse(definition.args)}):", *body])


def shared_cells(notebook):
    return [cell for cell in notebook.cells if "shared" in cell.metadata.get("tags", [])]


def names_in(cell):
    return [definition.name for definition in ast.parse(cell.source).body]


def fresh_source(cell):
    return "\n\n\n".join(without_annotations(name) for name in names_in(cell))
