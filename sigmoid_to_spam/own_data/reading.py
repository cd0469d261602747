"""Find the table in a file: its cells, its header and its rows."""

import csv
import io
import re
from pathlib import Path
from statistics import median_low

import pandas as pd
from charset_normalizer import from_bytes
from clevercsv import Detector
from python_calamine import CalamineError, CalamineWorkbook

from helpers.progress import progress
from sigmoid_to_spam.own_data.cells import interpret

MOST_TEXT_MB, MOST_WORKBOOK_MB = 250, 50
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 2_000_000, 2_000, 30_000_000
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
TOTALS = re.compile(r"(?i)(grand )?(totals?|sum|summe|gesamt):?")
DECORATION = re.compile(r"```|sep=.$|[ |+:]*(---|===)[-=+|: ]*$")  # lines that hold no cells

Rows = dict[int, tuple[str, ...]]  # by line number, so that a message can point at the line


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: str | list[str] | None = None,
    text: str | list[str] | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, aligned text or workbook file. See docs/your-own-data.md."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file at {path.resolve()}. Check the folder and the name.")
    is_workbook = path.suffix.lower() in WORKBOOKS
    most = MOST_WORKBOOK_MB if is_workbook else MOST_TEXT_MB
    if path.stat().st_size > most * 1e6:
        raise ValueError(f"{path.name} is over the limit of {most} MB. Save fewer rows or columns.")
    notes: list[str] = []
    if is_workbook:
        rows, usual_decimal = _workbook_rows(path, sheet, decimal or "."), "."
    else:
        rows, separator = _text_rows(_decode(path, encoding, notes), separator)
        usual_decimal = "." if separator in ", " else ""
    cells = _below_header(rows, header, notes)
    table = interpret(cells, notes, decimal, usual_decimal, dayfirst, missing, text)
    table.attrs["notes"] = notes
    return table.reset_index(drop=True)


def _check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise ValueError(
            f"The file has about {rows:,} rows of {columns:,} columns. The limits are "
            f"{MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells. Save less."
        )


def _workbook_rows(path: Path, sheet: str | None, decimal: str) -> Rows:
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names
            chosen = [name for name in names if sheet in (None, name)]
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
    except CalamineError as error:
        raise ValueError(f"Cannot open {path.name} ({error}). Save it again as CSV.") from None
    tables = [page for page in sheets if min(page.height, page.width) > 1] or sheets[:1]
    if len(tables) != 1:
        raise ValueError(f"{path.name} has the sheets {names}. Choose one with sheet={names[0]!r}.")
    _check_size(tables[0].total_height, tables[0].total_width + 1)
    return {  # as text, so that a workbook goes through the same rules as any other file
        line: tuple(f"{c:.15g}".replace(".", decimal) if type(c) is float else str(c) for c in row)
        for line, row in enumerate(progress(tables[0].to_python(skip_empty_area=False)), start=1)
    }


def _decode(path: Path, encoding: str | None, notes: list[str]) -> str:
    # Given a free choice, the detector takes Western European names for Czech or Romanian.
    allowed = [encoding] if encoding else ["utf_8", "utf_16", "utf_16_le", "cp1252"]
    match = from_bytes(
        path.read_bytes(), cp_isolation=allowed, threshold=9 if encoding else 0.2
    ).best()
    if match is None:
        raise ValueError(
            f"{path.name} is not {encoding or 'UTF-8, UTF-16 or Western European'} text. "
            "Save it as CSV UTF-8, or name its encoding, such as encoding='cp1251'."
        )
    if match.encoding == "cp1252" and not encoding:
        notes.append("Read the file as Western European. If letters look wrong, pass encoding=.")
    return str(match).replace("\0", "").replace("\N{NO-BREAK SPACE}", " ")


def _text_rows(text: str, separator: str | None) -> tuple[Rows, str]:
    length = max(map(text.count, "\r\n")) - 1
    _check_size(length, 1)
    lines = io.StringIO(text, newline=None).readlines()
    lines = ["\n" if DECORATION.match(line) else line for line in lines]
    if not separator:
        sample = "".join(lines[:100])[:20_000].strip() or ","
        dialect = Detector().detect(sample, delimiters=[",", ";", "\t", "|", " "])
        separator = dialect.delimiter or "," if dialect else ""
    if len(separator) != 1:
        raise ValueError("Cannot tell what separates the columns. Pass it, as in separator=';'.")
    source = [line.expandtabs().strip() + "\n" for line in lines] if separator == " " else lines
    reader = csv.reader(progress(source), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            _check_size(length, len(row))
            rows[line], line = tuple(row), reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Cannot read line {line} ({error}). Check its quotation marks.") from None
    if separator == " " and (len(set(map(len, filter(None, rows.values())))) > 1 or _skewed(lines)):
        rows = _by_position(lines) or rows  # some cells are empty, or hold spaces
    return rows, separator


def _skewed(lines: list[str]) -> bool:
    """Do the names and the values hold as many spaces as each other, but in different columns?"""
    top = [re.split("  +", line.strip()) for line in lines[:20] if line.strip()][:2]
    spaces = {tuple(cell.count(" ") for cell in row) for row in top}
    return len(spaces) == 2 and len({(len(row), sum(row)) for row in spaces}) == 1


def _by_position(lines: list[str]) -> Rows:
    """Cut aligned text where every line has a gap, or else at wide gaps. Empty if neither works."""
    text = "".join(lines).expandtabs()
    options = {"na_filter": False, "skip_blank_lines": False, "infer_nrows": len(lines)}
    cells = pd.read_fwf(io.StringIO(text), header=None, dtype=str, **options)
    at_gaps = list(cells.itertuples(index=False, name=None))
    at_wide_gaps = [tuple(re.split("  +", line.strip())) for line in text.split("\n")]
    if _skewed(lines) and len({len(row) for row in at_wide_gaps if any(row)}) == 1:
        at_gaps = at_wide_gaps
    fewest = max(2, sum(map(bool, next(filter(any, at_gaps)))))
    for rows in (at_gaps, at_wide_gaps):
        names = next(filter(any, rows))
        ran_together = re.search(r"(?m)  |\d -?[\d.]+( |$)", "\n".join(map("\n".join, rows)))
        if len(names) >= fewest and all(names[1:]) and not ran_together:
            return dict(enumerate(rows, start=1))
    return {}


def _below_header(rows: Rows, header: int | None, notes: list[str]) -> pd.DataFrame:
    rows = {line: row for line, row in rows.items() if any(map(str.strip, row))}
    if not rows or header not in (None, 0, *rows):
        raise ValueError(
            f"Line {header or 1} is empty, so there are no names or rows. Check the file."
        )
    if header == 0:
        names = [f"column {i + 1}" for i in range(len(rows[min(rows)]))]
    else:
        header = header or _find_header(rows)
        names = [" ".join(name.split()) for name in rows[header]]
        if min(rows) < header:
            notes.append(f"Took line {header} as the header and skipped the lines above it.")
    rows = {line: row for line, row in rows.items() if line > header}
    if not rows:
        raise ValueError("The file has a header but no rows. Add one row for each example.")
    width = max((i + 1 for i, name in enumerate(names) if name), default=len(names))
    for line, row in rows.items():
        if len(row) != len(names) and (len(row) < width or any(map(str.strip, row[width:]))):
            raise ValueError(
                f"Line {line} has {len(row)} fields but the header has {len(names)}. Correct that "
                "line, or pass separator= or header= (a line number) if either was misjudged."
            )
    labels = [next(filter(None, map(str.strip, rows[line]))) for line in list(rows)[-200:]]
    if TOTALS.fullmatch(labels[-1]) and labels.count(labels[-1]) == 1 < len(labels):
        notes.append(f"Left out line {rows.popitem()[0]}, a row of totals.")
    cells = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="line"), dtype=object)
    kept = [i for i in cells.columns[: len(names)] if names[i] or cells[i].any()]
    names = [names[i] or f"unnamed {i + 1}" for i in kept]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two columns are called {twice[0]!r}. Rename one of them.")
    return cells[kept].set_axis(names, axis=1)


def _find_header(rows: Rows) -> int:
    """The first line that is as full as the usual one: titles and export details are emptier."""
    filled = {line: sum(bool(cell.strip()) for cell in rows[line]) for line in list(rows)[:200]}
    usual = median_low(filled.values())
    line = next(line for line in filled if filled[line] >= min(usual, max(2, usual - 1)))
    for cell in rows[line]:
        if re.search(r"\d", cell) and not any(map(str.isalpha, cell)):
            raise ValueError(
                f"Line {line} should name the columns, but it holds {cell!r}. Pass the header's "
                f"line number, as in header={line}, header=0 if there is none, or separator=."
            )
    return line
