"""A first start, with no cache, beside the first edition's."""

import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

from tools.pages import ROOT

EDITIONS = {"1.0": "39d7a6c", "This one": "HEAD"}
FIRST_CELL = "from helpers import check, labs, plots; import helpers.datasets, ipykernel"


def first_start(commit, folder):
    archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=ROOT)
    ZipFile(BytesIO(archive)).extractall(folder)
    caches = {name: str(folder / name) for name in ("PIP_CACHE_DIR", "UV_CACHE_DIR")}
    command, began = [sys.executable, "start.py", "--no-browser", "--port=0"], perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=folder, env=os.environ | caches, **pipes) as process:
        next(line for line in process.stdout if "Control-C" in line)
        serving = perf_counter() - began
        subprocess.check_call([folder / ".venv/bin/python", "-c", FIRST_CELL], cwd=folder)
        ready = perf_counter() - began
        process.terminate()
    size = sum(path.lstat().st_size for path in folder.glob(".venv/**/*"))
    return [f"{serving:.1f}", f"{ready:.1f}", f"{size / 1e6:.0f}"]


def report():
    yield ["Edition", "JupyterLab is serving, s", "The first cell's imports are done, s", "MB"]
    for name, commit in EDITIONS.items():
        with TemporaryDirectory() as folder:
            yield [name, *first_start(commit, Path(folder))]
