"""Decide whether cells hold numbers, dates or words, or read them as a model's were read."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from helpers.guards import Array
from sigmoid_to_spam.own_data import dates, names, numerals
from sigmoid_to_spam.own_data.cells import CODE, NO_VALUE, Cells, matches
from sigmoid_to_spam.own_data.questions import Question

LAST_YEAR, YEARS_AHEAD = 2049, 5  # of two-digit years; those further ahead are asked about
MARKS = {
    "decimals follow a point, as in 1,234.5": {"decimal": "."},
    "decimals follow a comma, as in 1.234,5": {"decimal": ","},
}
ORDERS = {"the day comes first": {"dayfirst": True}, "the month comes first": {"dayfirst": False}}

Ways = dict[Any, Array]  # each word's value under two conventions, NaN where it does not fit


@dataclass(frozen=True)
class Reading:
    """How a column was read. None means that nothing showed it."""

    kind: str = "category"
    unit: str = ""
    decimal: str | None = None
    dayfirst: bool | None = None
    last_year: int | None = None
    missing: frozenset[str] = frozenset()
    separator: str | None = None


@dataclass(frozen=True)
class Clues:
    """What the learner stated about a file, and what its columns show when taken together."""

    stated: Reading = Reading()
    shown: Reading = Reading()


def shown_by(columns: Iterable[Cells], separator: str | None) -> Reading:
    """12,5 settles 1.234 in another column, and 13/02/2024 settles 01/02/2024."""
    marks, orders = set(), set()
    for cells in columns:
        if _mostly(by_mark := numerals.parse(cells.sample)[0]):
            marks |= set() if _could_be_choices(cells, separator) else _only(by_mark)
        elif _mostly(by_order := dates.parse(cells.sample, LAST_YEAR)):
            orders |= _only(by_order)
    return Reading(
        decimal=marks.pop() if len(marks) == 1 else None,
        dayfirst=orders.pop() if len(orders) == 1 else None,
    )


def interpret(cells: Cells, clues: Clues, like: Reading | None = None) -> tuple[Any, Reading]:
    """Return the column's values and how they were read. With `like`, its kind is not open."""
    missing = clues.stated.missing | (like.missing if like else frozenset())
    clues = replace(clues, stated=replace(clues.stated, missing=missing))
    if like:
        readers = {"number": [_numbers], "date": [_dates]}.get(like.kind, [])
    else:
        # A count of days such as 45292 is a date only where the name says so.
        named_date = names.DATE.search(names.plain_name(cells.name))
        readers = [_dates, _numbers] if named_date else [_numbers, _dates]
    for reader in readers:
        if found := reader(cells, clues, like):
            return found[0][cells.codes], found[1]
    empty = cells.marked(missing) | (pc.binary_length(cells.words).to_numpy() == 0)
    if empty.all() and not like:
        return np.full(len(cells.codes), np.nan), Reading("number", missing=missing)
    words = pc.if_else(empty, None, cells.words).take(cells.codes)
    return words.to_pandas().array, Reading(missing=missing)


def _numbers(cells: Cells, clues: Clues, like: Reading | None) -> tuple[Array, Reading] | None:
    stated = clues.stated
    if not like and not _fits(numerals.parse(cells.sample)[0]).any():
        return None
    ways, units = cells.numbers
    empty = _empty(cells, _fits(ways), stated.missing)
    for marker in filter(None, map(numerals.amount, stated.missing)):
        empty |= (ways["."] == marker[0]) | (ways[","] == marker[0]) & ~np.isfinite(ways["."])
    figures = _fits(ways) & ~empty
    unit = like.unit if like else next(iter(Counter(units[figures]).most_common(1)), [""])[0]
    fits = figures & _in_unit(units, unit, ways, bool(like))
    if not like:
        has_decimals = (ways["."][figures] % 1 != 0).any()
        if not has_decimals and matches(cells.words, CODE)[figures].any():
            return None
        if not _is_kind(cells, figures, fits, empty):
            return None
    if (other := figures & ~fits).any():
        found, wanted = (f"in {u}" if u else "bare" for u in (units[other.argmax()], unit))
        rest = "the model's numbers" if like else "the others"
        raise Question(
            f"{cells.point_at(other)} is {found}, but {rest} are {wanted}. Convert it.",
            None if like else _as_labels(cells),
        )
    _refuse_strays(cells, ~fits & ~empty, "number", like)
    ways = {mark: np.where(fits, values, np.nan) for mark, values in ways.items()}
    mark = _decimal_mark(cells, ways, clues, like, unit)
    values = _chosen(cells, ways, mark, "decimal")
    whole = ((values == values.round()) & (abs(values) < 1e15)).all()
    reading = Reading("number", unit, mark, missing=stated.missing, separator=stated.separator)
    return values.astype(np.int64) if whole else values, reading


def _in_unit(units: Array, unit: str, ways: Ways, is_new: bool) -> Array:
    """A bare number may be in any unit. It is trusted in new rows, unless 0.05 could mean 5%."""
    bare = units == ""
    if unit:
        trusted = numerals.is_currency(unit) or (is_new and unit != "%")
        return (units == unit) | (bare & (trusted | (ways["."] == 0)))
    others = set(units[~bare])
    return bare | (len(others) == 1 and numerals.is_currency(others.pop()))


def _decimal_mark(cells: Cells, ways: Ways, clues: Clues, like: Reading | None, unit: str) -> Any:
    separator = clues.stated.separator
    if clues.stated.decimal:
        return clues.stated.decimal
    if not like and clues.shown.decimal != "," and _could_be_choices(cells, separator):
        raise Question(
            f"{cells.point_at(matches(cells.words, '.*,.*'))} could be a number or a list.",
            {"it is one number": {"decimal": ","}, **_as_labels(cells)},
        )
    usual = remembered = None
    if like and like.decimal:
        # Semicolons go with other habits than commas do, so such a change voids the memory.
        if None in (separator, like.separator) or (separator == ";") == (like.separator == ";"):
            remembered = like.decimal
    elif (doubtful := _doubtful(ways)).any():
        has_comma = "," in cells.word(doubtful)
        if unit in ("$", "£", "¥", "₹") if has_comma else separator in (",", " ", None):
            usual = "."
    doubt = "could have decimals or thousands"
    return _settle(cells, ways, clues.shown.decimal, remembered, usual, doubt, MARKS)


def _could_be_choices(cells: Cells, separator: str | None) -> bool:
    """Ticked boxes are saved as "1,2" and "2,3": small numbers, always in rising order."""
    if not matches(cells.sample, r"[1-9]\d?(,[1-9]\d?)?").all():
        return False
    lists = [[*map(int, word.split(","))] for word in cells.sample.to_pylist()]
    pairs, firsts = [each for each in lists if len(each) == 2], {each[0] for each in lists}
    rising = bool(pairs) and all(first < second for first, second in pairs)
    return rising and (separator == "," or all(second in firsts for _, second in pairs))


def _dates(cells: Cells, clues: Clues, like: Reading | None) -> tuple[Array, Reading] | None:
    stated, this_year = clues.stated, date.today().year
    is_birth = names.BIRTH.search(names.plain_name(cells.name))
    last_year = stated.last_year or (like and like.last_year) or (this_year if is_birth else None)
    if not like and not _fits(dates.parse(cells.sample, LAST_YEAR, False)).any():
        return None
    ways = dates.parse(cells.simplified, last_year or LAST_YEAR, stated.dayfirst is None)
    empty = _empty(cells, np.zeros(len(cells.words), bool), stated.missing)
    fits = _fits(ways) & ~empty
    if not like:
        spelled = fits & ~matches(cells.simplified, r"\d+([.,]\d+)?")
        named = names.DATE.search(names.plain_name(cells.name)) and (fits | empty).all()
        if not (named or spelled.any()) or not _is_kind(cells, fits, fits, empty):
            return None
    _refuse_strays(cells, ~fits & ~empty, "date", like)
    ways = {order: np.where(fits, values, np.nan) for order, values in ways.items()}
    dayfirst = stated.dayfirst
    if dayfirst is None:
        doubt, remembered = "could start with the day or the month", like and like.dayfirst
        dayfirst = _settle(cells, ways, clues.shown.dayfirst, remembered, None, doubt, ORDERS)
    values = _chosen(cells, ways, dayfirst, "dayfirst")
    moments = np.where(fits, values, np.iinfo(np.int64).min).astype(np.int64).view("M8[us]")
    ahead = moments >= np.datetime64(str(this_year + YEARS_AHEAD + 1))
    if not last_year and (ahead := ahead & ~matches(cells.simplified, r".*\d{4}.*")).any():
        raise Question(
            f"{cells.point_at(ahead)} could be in this century or the last.",
            {
                "such dates are in the past": {"last_year": this_year + YEARS_AHEAD},
                "they are in the future": {"last_year": this_year + 50},
            },
        )
    return moments, Reading("date", dayfirst=dayfirst, last_year=last_year, missing=stated.missing)


def _fits(ways: Ways) -> Array:
    first, second = ways.values()
    return np.isfinite(first) | np.isfinite(second)


def _mostly(ways: Ways) -> bool:
    return 2 * _fits(ways).sum() > len(_fits(ways))


def _only(ways: Ways) -> set[Any]:
    """The conventions that some word proves, by fitting no other."""
    alone = np.not_equal(*map(np.isfinite, ways.values()))
    return {way for way, values in ways.items() if np.isfinite(values[alone]).any()}


def _doubtful(ways: Ways) -> Array:
    first, second = ways.values()
    return (first < second) | (first > second)


def _settle(
    cells: Cells, ways: Ways, shown: Any, remembered: Any, usual: Any, doubt: str, answers: Any
) -> Any:
    """Choose a convention. A word that can be read both ways is never read against the model's."""
    proved = max(
        sorted(_only(ways), reverse=True),
        key=lambda way: np.isfinite(ways[way]).sum(),
        default=shown,
    )
    choice = next((way for way in (proved, remembered, usual) if way is not None), None)
    if _doubtful(ways).any() and (choice is None or remembered not in (None, choice)):
        raise Question(f"{cells.point_at(_doubtful(ways))} {doubt}.", answers)
    return choice


def _chosen(cells: Cells, ways: Ways, choice: Any, argument: str) -> Array:
    values = ways[next(iter(ways)) if choice is None else choice]
    if (misfits := _fits(ways) & ~np.isfinite(values)).any():
        raise ValueError(
            f"{cells.point_at(misfits)} does not fit the way that the others are written. "
            f"Correct it in the file, or check {argument}=."
        )
    return values


def _empty(cells: Cells, figures: Array, markers: frozenset[str]) -> Array:
    empty = cells.marked(markers)
    empty[~figures] |= matches(cells.simplified.filter(~figures), NO_VALUE.pattern)
    return empty


def _is_kind(cells: Cells, figures: Array, fits: Array, empty: Array) -> bool:
    """A typing slip must not turn numbers into categories. But 0, 1, 2 and a common "4+" are."""
    strays = ~fits & ~empty
    if not strays.any():
        return True
    rare = strays[cells.codes].sum() < max(3, len(cells.codes) / 50)
    many = figures.sum() > max(20, (~figures & ~empty).sum())
    return bool(many or (rare and fits.sum() >= 4 * strays.sum()))


def _as_labels(cells: Cells) -> dict[str, dict[str, Any]]:
    return {"the column holds labels and not amounts": {"text": [cells.name]}}


def _refuse_strays(cells: Cells, strays: Array, kind: str, like: Reading | None) -> None:
    if not strays.any():
        return
    words, answers = cells.words.filter(strays), {}
    # Only a word with no digits may mean "no value": calling "about 5" missing would erase it.
    if len(words) <= 5 and not matches(words, r".*\d.*").any():
        said = " or ".join(map(repr, words.to_pylist()))
        answers[f"{said} means no value"] = {"missing": {cells.name: words.to_pylist()}}
    rule = f"{cells.name} must hold {kind}s, as in training. " if like else ""
    raise Question(
        f"{rule}{cells.point_at(strays)} is not a {kind}. If it is a slip, correct it.",
        answers if like else answers | _as_labels(cells),
    )


def example(cells: Cells, values: Any, reading: Reading) -> str | None:
    """A note that shows how a cell was understood, unless that is plain to see."""
    obvious = r"-?[\d.]+(e[-+]?\d+)?" if reading.decimal != "," else r"-?\d+"
    if reading.kind == "date":
        obvious = r"\d{4}-\d\d-\d\d.*"
    for row in range(min(len(values), 200) * (reading.kind != "category")):
        word, value = cells.words[int(cells.codes[row])].as_py(), values[row]
        if not pd.isna(value) and not re.fullmatch(obvious, word):
            understood = (
                f"{pd.Timestamp(value):%d %B %Y}" if reading.kind == "date" else f"{value:.15g}"
            )
            return f"In {cells.name}, read {word!r} as {understood}."
    return None
