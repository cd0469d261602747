import subprocess
import sys

import pytest

import start
from sigmoid_to_spam.launch import lay_out
from tests.course import CHAPTERS


def test_laying_out_again_restores_what_is_missing_and_keeps_what_was_changed(tmp_path):
    folder = tmp_path / "mon café"
    subprocess.run(
        [sys.executable, "-m", "sigmoid_to_spam.launch", folder, "--no-launch"], check=True
    )
    changed, deleted = (folder / "notebooks" / path.name for path in CHAPTERS[:2])
    changed.write_text("my work")
    deleted.unlink()
    assert lay_out(folder) == 1
    assert changed.read_text() == "my work"
    assert deleted.read_bytes() == CHAPTERS[1].read_bytes()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").touch()
    command = [sys.executable, "-m", "sigmoid_to_spam.launch", tmp_path / "taken", "--no-launch"]
    assert "cannot write to" in subprocess.run(command, capture_output=True, text=True).stderr


def test_start_installs_until_it_has_succeeded_once(tmp_path, monkeypatch):
    python, outcomes = tmp_path / "python", [1, 0]
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(start, "PYTHON", python)
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: python.touch())
    monkeypatch.setattr(start.subprocess, "call", lambda *_, **__: outcomes.pop(0))
    with pytest.raises(SystemExit, match="install failed"):
        start.set_up()
    start.set_up()
    assert outcomes == []
    start.set_up()  # a third call to pip would find no outcome left
