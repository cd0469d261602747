from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from sigmoid_to_spam.own_data import reading
from sigmoid_to_spam.own_data.reading import read_table

TABLES = Path(__file__).parent / "tables"
CLEAN = pd.read_csv(TABLES / "clean.csv", keep_default_na=False, parse_dates=["joined"])


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return write_and_read


def column(*cells, separator="\t"):
    return "".join(f"{cell}{separator}word\n" for cell in ["x", *cells])


@pytest.mark.parametrize("path", sorted(TABLES.glob("same/*")), ids=lambda path: path.name)
def test_every_way_of_saving_gives_the_same_table(path):
    table = read_table(path)[CLEAN.columns]
    if path.name == "typed_by_hand.csv":  # the reader keeps the learner's capitals
        table = table.assign(extras=table.extras.str.title(), cancelled=table.cancelled.str.lower())
    pd.testing.assert_frame_equal(table, CLEAN)


def test_the_pizzeria_reads_as_numpy_reads_it():
    path = TABLES.parents[2] / "data" / "pizzeria.txt"
    assert np.array_equal(read_table(path), np.loadtxt(path, skiprows=1))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(",", "|"),
        lambda text: text.replace("\n", ",\n"),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: "# Exported: 2025-07-10\n# Source: till\n" + text,
        lambda text: text + "Total,3591,4289.50,488,,,,\n",
        lambda text: text.replace("é", "e\u0301"),
        lambda text: text.encode("utf-16-le"),
    ],
)
def test_layouts(read, save):
    pd.testing.assert_frame_equal(read(save((TABLES / "clean.csv").read_text("utf-8"))), CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        "town  age  paid\nSan Luis Obispo  31  yes\nRome  NA  no\n",
        "town  age  paid\nSan Luis Obispo  31  yes\nRome  NA  no\n".replace(" ", "\xa0"),
        "town            age paid\nSan Luis Obispo  31 yes\nRomanshorn-West     no\n",
    ],
)
def test_aligned_text_with_spaces_and_gaps(read, text):
    table = read(text)
    assert table.iloc[0].tolist() == ["San Luis Obispo", 31, "yes"]
    assert np.isnan(table.age[1]) and table.paid[1] == "no"


@pytest.mark.parametrize(
    ("cells", "options", "numbers"),
    [
        (["1,234.5", "-2", "3e2"], {}, [1234.5, -2, 300]),
        (["1.234,5", "1 000,25"], {}, [1234.5, 1000.25]),
        (["1.234", "2.500"], {"decimal": ","}, [1234, 2500]),
        (["1.234", "2.500"], {"decimal": "."}, [1.234, 2.5]),
        (["$1,200.50", "-$5"], {}, [1200.5, -5]),
        (["12 kg", "7.5 kg"], {}, [12, 7.5]),
        (["1", "NA", "?", "#DIV/0!", "inf"], {}, [1, *[np.nan] * 4]),
        (["1", "-999"], {"missing": -999}, [1, np.nan]),
    ],
)
def test_numbers(read, cells, options, numbers):
    np.testing.assert_array_equal(read(column(*cells), **options).x, numbers)


def test_another_column_settles_the_decimal_mark(read):
    assert read("a;b\n1.234;1,5\n2.500;2\n").a.tolist() == [1234, 2500]
    assert read("a;b\n1.234;1.5\n2.500;2\n").a.tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    ("cells", "options", "first"),
    [
        (["01/02/2024", "13/02/2024"], {}, "2024-02-01"),
        (["01/02/2024", "02/13/2024"], {}, "2024-01-02"),
        (["01/02/2024", "03/04/2024"], {"dayfirst": True}, "2024-02-01"),
        (["01/02/2024", "03/04/2024"], {"dayfirst": False}, "2024-01-02"),
        (["2/1/65 3:00 PM", "1/31/24 9:00 AM"], {}, "1965-02-01 15:00"),
        (["1 Feb 2024", "March 3, 2020"], {}, "2024-02-01"),
        (["2024-02-01T10:00:00+02:00", "2024-02-01T10:00:00Z"], {}, "2024-02-01 08:00"),
    ],
)
def test_dates(read, cells, options, first):
    assert read(column(*cells), **options).x[0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    "cells",
    [
        ["NA", "None", "EU"],
        ["007", "120"],
        ["12345678901234567891", "1"],
        ["0", "1", "2", "3", "4+"] * 5,
    ],
)
def test_words_and_codes_stay_text(read, cells):
    assert read(column(*cells)).x.tolist() == cells


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (column("1.234", "2.500"), r"Line 2, column x: '1.234'.*decimal="),
        ('x,y\n"1,234",a\n"2,500",b\n', "decimal="),
        (column("01/02/2024", "03/04/2024"), "dayfirst="),
        (column("13/02/2024", "03/24/2024"), "Line 3.*does not fit"),
        (column(*range(30), "about 5"), "Line 32.*'about 5'.*missing=.*text="),
        (column(*[f"{i} kg" for i in range(30)], "9 lb"), "'9 lb'"),
        ("1,2\n3,4\n", "header=0"),
        ("a,a\n1,2\n", "Two columns are called 'a'"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 fields"),
        ('a,b\n"two\nlines",1\nx,2,3\ny,4\nz,5\n', "Line 4 has 3 fields"),
        ("a b c\nx yy z\nxxx y\nxx yyy z\n", "Line 3 has 2 fields"),
        ('a,b\n"x,1\ny,2\n', "line 2.*quotation"),
        ("", "empty"),
        ((TABLES / "refused/extra_field.csv").read_bytes(), "Line 41"),
        ((TABLES / "refused/header_only.csv").read_bytes(), "no rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_arguments_settle_what_was_refused(read):
    assert read("1,2\n3,4\n", header=0).to_numpy().tolist() == [[1, 2], [3, 4]]
    assert list(read("2023,2024\n3,4\n", header=1)) == ["2023", "2024"]
    assert read("a:b\n1:2\n", separator=":").b[0] == 2
    assert read(column(*range(30), "about 5"), text="x").x[30] == "about 5"
    assert read(column("Москва").encode("cp1251"), encoding="cp1251").x[0] == "Москва"


def test_western_accents_survive_and_the_guess_is_noted(read):
    table = read(column("Genève", "Logroño", "Málaga").encode("cp1252"))
    assert table.x.tolist() == ["Genève", "Logroño", "Málaga"]
    assert "encoding=" in table.attrs["notes"][0]


def test_sheets(tmp_path):
    path = tmp_path / "book.XLSX"
    with pd.ExcelWriter(path, engine="openpyxl") as writer:
        pd.DataFrame({"Notes": ["Simulated"]}).to_excel(writer, sheet_name="about", index=False)
        for name, x in [("old", 1.234), ("new", 5.678)]:
            pd.DataFrame({"x": [x], "y": [1]}).to_excel(writer, sheet_name=name, index=False)
    for sheet in (None, "absent"):
        with pytest.raises(ValueError, match="'old', 'new'.*sheet="):
            read_table(path, sheet=sheet)
    assert read_table(path, sheet="new").x[0] == 5.678
    assert read_table(path, sheet="new", decimal=",").x[0] == 5.678


def test_missing_and_broken_files(tmp_path):
    with pytest.raises(ValueError, match="no file at"):
        read_table(tmp_path / "book.xlsx")
    (tmp_path / "book.xlsx").write_text("not a workbook")
    with pytest.raises(ValueError, match="Cannot open"):
        read_table(tmp_path / "book.xlsx")


@pytest.mark.parametrize("name", ["clean.csv", "same/workbook.xlsx"])
@pytest.mark.parametrize(
    "limits",
    [
        {"MOST_ROWS": 79},
        {"MOST_COLUMNS": 7},
        {"MOST_CELLS": 639},
        {"MOST_TEXT_MB": 0, "MOST_WORKBOOK_MB": 0},
    ],
)
def test_limits(monkeypatch, name, limits):
    for limit, value in limits.items():
        monkeypatch.setattr(reading, limit, value)
    with pytest.raises(ValueError, match="limit"):
        read_table(TABLES / name)


def test_aligned_names_and_values_may_hold_spaces_in_different_columns(read):
    table = read(
        "monthly fee  visits  town\n35           5       New York\n81           7       Le Mans\n"
    )
    assert table.to_dict("list") == {
        "monthly fee": [35, 81],
        "visits": [5, 7],
        "town": ["New York", "Le Mans"],
    }
