"""Decide whether a column of text holds numbers, dates or words, and convert it."""

import re
from collections import Counter
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.guards import Array
from helpers.progress import progress

# Among numbers and dates these mean "no value". Among words they may be real categories.
NO_VALUE = re.compile(
    r"(?i)|n/?a|n\.a\.|nan|nat|null|none|missing|unknown|[-–—?.]+|[-+]?inf(inity)?|#\D+|#div/0!"
)
NUMBER = {  # by decimal mark, with optional thousands
    ".": re.compile(
        r"[-+]?(([1-9]\d{0,2}([,' ]\d\d)*([,' ]\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"
    ),
    ",": re.compile(r"[-+]?([1-9]\d{0,2}([.' ]\d{3})+|\d+)(,\d+)?([eE][-+]?\d+)?"),
}
PLAIN = re.compile(r"(?:(?:-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]++(?:e-[0-9]++)?)?)?;)*+")
EITHER_MARK = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, this would lose digits
UNIT = re.compile(r"[$£€¥₹]|(?<=\d) ?(%|°?[^\W\d]{1,7}(/\w+)?)$")
SHORT_DATE = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(,? .*)?")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
LONG_DATE = re.compile(
    rf"(?i)(\d{{4}}[-/.]\d\d?[-/.]\d\d?"
    rf"|([a-z]+,? )?(\d\d?[- ]{MONTH}|{MONTH} \d\d?)[-, ]+\d{{2,4}})([ T].*)?"
)
GUARDED = re.compile(r"\s*[-+=@]|(0\d+|\d{16,})$")  # saving.py puts an apostrophe before these


def listed(given: Any) -> list[Any]:
    return [] if given is None else [given] if np.isscalar(given) else list(given)


def interpret(
    cells: pd.DataFrame,
    notes: list[str],
    decimal: str | None = None,
    usual_decimal: str = ".",
    dayfirst: bool | None = None,
    missing: Any = None,
    text: Any = None,
) -> pd.DataFrame:
    """Convert each column of text, adding to the notes whatever had to be assumed."""
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if unknown := set(listed(text)) - set(cells):
        raise ValueError(f"text= names {unknown}. Choose among the columns {list(cells)}.")
    marks = decimal or ".,"
    # A number that can be read in one way only, such as 12,5, settles 1.234 in another column.
    words = [str(cell).strip() for cell in cells.head(200).to_numpy().ravel()]
    fitting = ([mark for mark in ".," if NUMBER[mark].fullmatch(word)] for word in words)
    elsewhere = {fit[0] for fit in fitting if len(fit) == 1}
    blanks = set(map(str, listed(missing)))
    table = {}
    for name in progress(cells.columns):
        codes, spellings = pd.factorize(cells[name].to_numpy(object), use_na_sentinel=False)
        # Each distinct spelling is converted once, however many rows share it.
        words = [cell.strip() if isinstance(cell, str) else "" for cell in spellings]
        words = ["" if word in blanks else word for word in words] if blanks else words
        values = None
        if name not in listed(text):
            column = _Column(name, words, codes, cells.index, notes)
            values = column.numbers(marks, elsewhere, usual_decimal)
            values = column.dates(dayfirst) if values is None else values
        if values is None:
            words = [
                word[1:] if word[:1] == "'" and GUARDED.match(word, 1) else word for word in words
            ]
            values = pd.Series([normalize("NFC", word) or None for word in words], dtype="str")
        table[name] = values.astype("category" if name in listed(text) else values.dtype).array[
            codes
        ]
    return pd.DataFrame(table, index=cells.index)


class _Column:
    """A column's distinct words. Row i holds words[codes[i]] and came from lines[i]."""

    def __init__(
        self, name: str, words: list[str], codes: Array, lines: pd.Index, notes: list[str]
    ):
        self.name, self.words, self.codes, self.lines, self.notes = name, words, codes, lines, notes

    def numbers(self, marks: str, elsewhere: set[str], usual: str) -> pd.Series | None:
        words, unit = self.words, ""
        if "." in marks and _plain(words):
            return pd.Series(_narrow(np.array([word or "nan" for word in words], dtype=float)))
        words = [normalize("NFKC", word).replace("−", "-").replace("’", "'") for word in words]
        if not (sample := [word for word in words[:500] if re.search(r"\d", word)]):
            return None
        units = Counter(found[0] if (found := UNIT.search(word)) else "" for word in sample)
        if (top := units.most_common(1)[0])[0] and top[1] > len(sample) / 2:
            unit = top[0]  # a cell without it may be in other units, so it does not count
            words = [word.replace(unit, "", 1).strip() if unit in word else "" for word in words]
        mark = max(marks, key=lambda m: sum(map(bool, map(NUMBER[m].fullmatch, words[:500]))))
        fits = np.array([bool(NUMBER[mark].fullmatch(word)) for word in words])
        if any(map(CODE.fullmatch, words)) or not self._mostly(fits, "number"):
            return None
        marked = [word for word, fit in zip(words, fits) if fit and ("." in word or "," in word)]
        if len(marks) > 1 and marked and all(map(EITHER_MARK.fullmatch, marked)):
            mark = min(elsewhere) if len(elsewhere) == 1 else usual * ("." in marked[0])
            if not mark:
                self._refuse(
                    words.index(marked[0]),
                    "could have decimals or thousands",
                    "decimal='.' or decimal=','",
                )
        digits = str.maketrans({**dict.fromkeys(".,' "), mark: "."})
        values = np.array(
            [w.translate(digits) if fit else "nan" for w, fit in zip(words, fits)], float
        )
        if unit or any("," in word or mark == "," for word in marked):
            i = words.index(marked[0]) if marked else fits.argmax()
            self.notes.append(f"In {self.name}, read {self.words[i]!r} as {values[i]:.15g}.")
        return pd.Series(_narrow(values))

    def dates(self, dayfirst: bool | None) -> pd.Series | None:
        words = [normalize("NFKC", word) for word in self.words]
        short = {i: found for i, word in enumerate(words) if (found := SHORT_DATE.fullmatch(word))}
        fits = np.array([i in short or bool(LONG_DATE.fullmatch(w)) for i, w in enumerate(words)])
        if not self._mostly(fits, "date"):
            return None
        if short and dayfirst is None:
            day_first = any(int(date[1]) > 12 or date[2] == "." for date in short.values())
            if not day_first and all(int(date[3]) <= 12 for date in short.values()):
                self._refuse(
                    min(short),
                    "could start with the day or the month",
                    "dayfirst=True or dayfirst=False",
                )
            dayfirst = day_first
        for i, date in short.items():
            day, month = (date[1], date[3]) if dayfirst else (date[3], date[1])
            year = date[4] if len(date[4]) == 4 else ("20" if date[4] < "50" else "19") + date[4]
            words[i] = f"{year}-{month:0>2}-{day:0>2}{date[5] or ''}"
        dates = pd.to_datetime(
            pd.Series(words).where(fits), format="mixed", utc=True, errors="coerce"
        )
        if (impossible := dates.isna() & fits).any():
            self._refuse(
                impossible.argmax(),
                "does not fit the other dates",
                f"dayfirst= or text={self.name!r}, or correct it",
            )
        if short:
            self.notes.append(
                f"In {self.name}, read {self.words[min(short)]!r} as {dates[min(short)]:%d %B %Y}."
            )
        return dates.dt.tz_localize(None)

    def _mostly(self, fits: Array, kind: str) -> bool:
        """Is this a column of that kind? A typing slip must not turn it into categories."""
        strays = [i for i in np.flatnonzero(~fits) if not NO_VALUE.fullmatch(self.words[i])]
        if strays and fits.sum() >= 4 * len(strays):
            rare = np.isin(self.codes, strays).sum() < max(3, len(self.codes) / 50)
            if rare or fits.sum() > 20:  # but 0, 1, 2, 3 and a common "4+" are categories
                cure = f"missing={self.words[strays[0]]!r} or text={self.name!r}, or correct it"
                self._refuse(strays[0], f"is not a {kind} like the rest", cure)
        return bool(fits.any()) and not strays

    def _refuse(self, i: Any, fault: str, cure: str) -> None:
        row = self.lines[np.argmax(self.codes == i)]
        found = f"{row}, column {self.name}: {self.words[i]!r} {fault}."
        if self.lines.name == "line":
            raise ValueError(f"Line {found} Give read_table {cure}.")
        raise ValueError(f"Row {found} Correct it, or convert the column with pandas.")


def _plain(words: list[str]) -> bool:
    """A short cut for the usual case: bare numbers that leave nothing to decide."""
    joined = ";".join(words) + ";"  # one long match is quicker than many short ones
    sure = "." not in joined or any("." in w and not EITHER_MARK.fullmatch(w) for w in words)
    return sure and joined.count(";") == len(words) and bool(PLAIN.fullmatch(joined))


def _narrow(values: Array) -> Array:
    return (
        values.astype(np.int64)
        if ((values == values.round()) & (abs(values) < 1e15)).all()
        else values
    )
