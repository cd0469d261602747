from datetime import UTC, datetime

import pytest

from helpers import fit_table, labs, read_table
from tests.course import ROOT


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.setattr("sigmoid_to_spam.own_data.lab.UPLOADS", tmp_path / "my_data")
    table = read_table(ROOT / "data" / "members.csv")
    return labs.your_table(table, fit_table(table, "cancelled"))


def upload(lab, content, size=None):
    file = {"name": "mine.csv", "type": "", "last_modified": datetime.now(UTC)}
    file |= {"content": memoryview(content), "size": size or len(content)}
    lab.controls["upload, up to 50 MB"].value = (file,)


def test_every_kind_of_row_shows_its_own_probability(lab):
    table = read_table(ROOT / "data" / "members.csv")
    p = fit_table(table, "cancelled").predict_proba(table)
    for position in (799, int(table["age"].isna().argmax())):
        lab.controls["row"].value = position + 1
        assert f"yes: {p[position]:.2f}" in lab.readout


def test_a_target_with_three_values_needs_a_yes(lab):
    lab.controls["predict"].value = "plan"
    assert "3 labels" in lab.readout
    lab.controls["row"].value = 2
    assert "3 labels" in lab.readout
    lab.controls["positive"].value = "yearly"
    assert "Probability that plan is yearly" in lab.readout


def test_a_path_opens_another_file_and_a_wrong_one_is_named(lab):
    lab.controls["or file"].value = "nowhere.csv"
    assert "nowhere.csv" in lab.readout
    lab.controls["or file"].value = str(ROOT / "data" / "students.csv")
    assert "Probability that passed is 1" in lab.readout


def test_an_upload_never_replaces_a_file_and_its_text_stays_text(lab, tmp_path):
    first = (ROOT / "data" / "students.csv").read_bytes()
    upload(lab, first)
    upload(lab, first.replace(b"passed", b"<b>passed").replace(b"mock_exam", b"$a^$"))
    assert (tmp_path / "my_data" / "mine.csv").read_bytes() == first
    assert lab.controls["or file"].value.endswith("mine (2).csv")
    assert "Probability that &lt;b&gt;passed" in lab.readout


@pytest.mark.parametrize("arrived, size", [(0, 11_000_000), (50_000_001, 50_000_001)])
def test_an_upload_that_is_cut_short_or_too_large_says_to_use_a_path(lab, arrived, size):
    upload(lab, bytes(arrived), size)
    assert "Type its path" in lab.readout
