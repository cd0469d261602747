"""Read the course's data files."""

from pathlib import Path

import pandas as pd

from helpers.launch import COURSE
from helpers.prepare import encode
from helpers.tables.reading import read_table

PIZZERIA_COLUMNS = ["Reservations", "Temperature", "Tourists", "Police"]


def load_pizzeria(path: str | Path = COURSE / "data" / "pizzeria.txt") -> pd.DataFrame:
    """Read a table of evenings: one header line, then four numbers a line, split by spaces."""
    evenings = read_table(path)
    evenings.columns = [name.capitalize() for name in evenings.columns]
    for name in PIZZERIA_COLUMNS:
        if name not in evenings:
            raise ValueError(
                f"{path} has no column {name}. It needs {', '.join(PIZZERIA_COLUMNS)}."
            )
        if not pd.api.types.is_numeric_dtype(evenings[name]) or evenings[name].isna().any():
            raise ValueError(f"In {path}, every cell of the column {name} must be a number.")
    return evenings[PIZZERIA_COLUMNS]


def email_inputs(emails: pd.DataFrame) -> pd.DataFrame:
    inputs = emails.drop(columns=["spam", "rownames", "time"])
    inputs["winner"] = encode(inputs["winner"], ["no", "yes"])
    inputs["number"] = encode(inputs["number"], ["none", "small", "big"])
    return inputs
