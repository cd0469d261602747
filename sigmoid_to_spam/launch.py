"""The sigmoid-to-spam command: lay the course out in a folder and open it in JupyterLab."""

import argparse
import os
import shutil
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the notebooks and data inside the package; a clone has them beside it.
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent


def lay_out(folder: Path) -> int:
    """Copy the files that the folder lacks, and count them. What is there is never touched."""
    originals = [
        *COURSE.glob("notebooks/*.ipynb"),
        *COURSE.glob("data/*.*"),
        *COURSE.glob("docs/*.md"),
    ]
    copies = {original: folder / original.relative_to(COURSE) for original in originals}
    missing = {original: copy for original, copy in copies.items() if not os.path.lexists(copy)}
    for original, copy in missing.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)
    if not (private := folder / "my_data").exists():
        private.mkdir()
        (private / ".gitignore").write_text("*\n")
    return len(missing)


def open_jupyterlab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    settings = [
        "--ServerApp.allow_root=True",
        f"--ServerApp.root_dir={folder.resolve()}",
        "--LabApp.default_url=/lab/tree/notebooks/01_sigmoid.ipynb",
    ]
    LabApp.launch_instance([*settings, *options])  # by default: loopback only, with a token


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="sigmoid-to-spam",
        description="Lay the course out in FOLDER and open it. Files already there are kept.",
        epilog="Further options, such as --port=9000, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--no-launch", action="store_true", help="do not open JupyterLab")
    given, options = parser.parse_known_args()
    folder = given.folder.expanduser()
    try:
        added = lay_out(folder)
    except OSError as error:
        parser.error(f"cannot write to {folder} ({error}). Choose another folder.")
    print(f"The course is in {folder.resolve()} ({added} files added, none replaced).")
    if not given.no_launch:
        open_jupyterlab(folder, options)


if __name__ == "__main__":
    main()
