"""Tell whether the chapters are still as they were last rebuilt."""

from hashlib import sha256
from pathlib import Path

CHECKSUMS = Path(__file__).with_name("chapters.sha256")
NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def checksums():
    files = sorted(NOTEBOOKS.glob("*.ipynb"))
    return "".join(f"{sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files)


def edited_chapters():
    changed = {*checksums().splitlines()} ^ {*CHECKSUMS.read_text("utf-8").splitlines()}
    return sorted({line.split("  ", 1)[1] for line in changed})
