"""Read the course's data files."""

import re
from pathlib import Path

import pandas as pd

from helpers.files import DATA
from helpers.prepare import encode

PIZZERIA_COLUMNS = ["Reservations", "Temperature", "Tourists", "Police"]
NUMBER = re.compile(r"-?\d+(\.\d+)?")


def load_pizzeria(path: str | Path = DATA / "pizzeria.txt") -> pd.DataFrame:
    """Read a text table of evenings: a line of names, then a line of numbers for each evening."""
    try:
        lines = Path(path).expanduser().read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise ValueError(f"Cannot read {path} as text ({error}). Try read_table.") from None
    rows = [(n, re.findall(r'[^\s,;|"]+', line.title())) for n, line in enumerate(lines, start=1)]
    header, names = max(rows or [(0, [])], key=lambda row: len({*row[1]} & {*PIZZERIA_COLUMNS}))
    if absent := [name for name in PIZZERIA_COLUMNS if name not in names]:
        raise ValueError(f"{path} has no column {absent[0]}. It needs {PIZZERIA_COLUMNS}.")
    for n, cells in rows[header:]:
        if len(cells) not in (0, len(names)) or not all(map(NUMBER.fullmatch, cells)):
            raise ValueError(f"Line {n} of {path} must hold {len(names)} numbers, such as 2.5.")
    evenings = pd.DataFrame([cells for _, cells in rows[header:] if cells], columns=names)
    return evenings[PIZZERIA_COLUMNS].apply(pd.to_numeric)


def email_inputs(emails: pd.DataFrame) -> pd.DataFrame:
    inputs = emails.drop(columns=["spam", "rownames", "time"])
    inputs["winner"] = encode(inputs["winner"], ["no", "yes"])
    inputs["number"] = encode(inputs["number"], ["none", "small", "big"])
    return inputs
