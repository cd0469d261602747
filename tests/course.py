"""Where the tests find things."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CHAPTERS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def reference(name):
    """A file that belongs to someone else, and so lives outside the repository."""
    path = ROOT.parent / "shared" / "reference" / name
    if not path.exists():
        pytest.skip(f"the outside reference file {name} is not beside this clone")
    return path
