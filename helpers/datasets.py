"""Read the course's data files."""

from pathlib import Path

import pandas as pd

_PACKAGE = Path(__file__).parent
# A wheel carries the notebooks and data inside the package; a clone has them beside it.
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent

PIZZERIA_COLUMNS = ["Reservations", "Temperature", "Tourists", "Police"]


def load_pizzeria(path: str | Path = COURSE / "data" / "pizzeria.txt") -> pd.DataFrame:
    """Read a table of evenings: one header line, then four numbers a line, split by spaces."""
    from helpers.tables.reading import read_table

    evenings = read_table(path)
    evenings.columns = [name.capitalize() for name in evenings.columns]
    for name in PIZZERIA_COLUMNS:
        if name not in evenings:
            raise ValueError(f"{path} has no column {name}. It needs {', '.join(PIZZERIA_COLUMNS)}.")
        if not pd.api.types.is_numeric_dtype(evenings[name]) or evenings[name].isna().any():
            raise ValueError(f"In {path}, every cell of the column {name} must be a number.")
    return evenings[PIZZERIA_COLUMNS]
