import csv
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from sigmoid_to_spam.own_data.fitting import fit_table
from sigmoid_to_spam.own_data.reading import read_table
from sigmoid_to_spam.own_data.saving import save_predictions

TEXTS = ["=1+1", "+44 20", "-a", "@home", "007", "<b>é</b>", "#N/A", 'a, "b"']
GYM = read_table(Path(__file__).parent / "tables/works/odd_text.csv")
MODEL = fit_table(GYM, "cancelled")
NEW = GYM.head(len(TEXTS)).assign(**{"=note": TEXTS, "balance": -5})


def test_the_default_path_is_made_and_never_overwritten_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = save_predictions(MODEL, GYM)
    assert path == Path("my_data/predictions.csv")
    with pytest.raises(ValueError, match="overwrite=True"):
        save_predictions(MODEL, NEW)
    assert len(read_table(path)) == len(GYM)
    assert len(read_table(save_predictions(MODEL, NEW, overwrite=True))) == len(NEW)


def test_text_in_a_csv_cannot_run_or_lose_zeros(tmp_path):
    path = save_predictions(MODEL, NEW, tmp_path / "p.csv")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["'=note"] for row in rows] == [f"'{text}" for text in TEXTS[:5]] + TEXTS[5:]
    assert rows[0]["balance"] == "-5"


def test_text_in_a_workbook_is_stored_as_text(tmp_path):
    sheet = openpyxl.load_workbook(save_predictions(MODEL, NEW, tmp_path / "p.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["I"]] == [
        (text, "s") for text in ["=note", *TEXTS]
    ]


@pytest.mark.parametrize("name", ["p.csv", "p.xlsx"])
def test_saved_predictions_read_back(tmp_path, name):
    saved = read_table(save_predictions(MODEL, NEW, tmp_path / name))
    assert saved.iloc[:, 8].tolist() == TEXTS
    np.testing.assert_allclose(saved["probability that cancelled is yes"], MODEL.predict_proba(NEW))
    again = read_table(save_predictions(MODEL, saved, tmp_path / "again.csv"))
    assert again.shape[1] == saved.shape[1] + 1


def test_a_refusal_leaves_no_file(tmp_path):
    with pytest.raises(ValueError, match=r"\.csv or \.xlsx"):
        save_predictions(MODEL, NEW, tmp_path / "p.pdf")
    with pytest.raises(ValueError, match="'age'"):
        save_predictions(MODEL, NEW.drop(columns="age"), tmp_path / "p.csv")
    assert not list(tmp_path.iterdir())
