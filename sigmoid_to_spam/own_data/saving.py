"""Write predictions to a file that a spreadsheet opens safely."""

import re
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from sigmoid_to_spam.own_data.cells import GUARDED
from sigmoid_to_spam.own_data.fitting import TableModel


def save_predictions(
    model: TableModel,
    table: pd.DataFrame,
    path: str | Path = "my_data/predictions.csv",
    overwrite: bool = False,
) -> Path:
    """Save the table, with each row's probability added, as .csv or .xlsx."""
    path = Path(path).expanduser()
    write = {".csv": _csv, ".xlsx": _workbook}.get(path.suffix.lower())
    if write is None:
        raise ValueError(f"Cannot save as {path.name}. End the name with .csv or .xlsx.")
    name = f"probability that {model.target} is {model.positive}"
    while name in table:
        name += " (new)"
    content = write(table.assign(**{name: model.predict_proba(table)}))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb" if overwrite else "xb") as file:
            file.write(content)
    except OSError as error:
        if path.is_file() and not overwrite:
            raise ValueError(
                f"{path} exists. Choose another path, or pass overwrite=True."
            ) from None
        raise ValueError(
            f"Cannot write {path} ({error}). Close it, or choose another path."
        ) from None
    return path


def _csv(table: pd.DataFrame) -> bytes:
    def guard(cell: Any) -> Any:  # a spreadsheet would run =1+1, and shorten 007 to 7
        return f"'{cell}" if isinstance(cell, str) and GUARDED.match(cell) else cell

    safe = table.apply(lambda column: column.map(guard) if column.dtype.kind == "O" else column)
    # Without the byte-order mark, Excel garbles accents.
    return safe.rename(columns=guard).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _workbook(table: pd.DataFrame) -> bytes:
    content = BytesIO()
    table = table.replace(re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]"), "")  # xlsx cannot hold these
    with pd.ExcelWriter(content, engine="openpyxl") as writer:
        table.to_excel(writer, sheet_name="predictions", index=False)
        for row in writer.sheets["predictions"].iter_rows():
            for cell in row:
                if cell.data_type in ("f", "e"):  # text taken for a formula or an error
                    cell.data_type = "s"
    return content.getvalue()
