"""Set the course up and open it: `python start.py`. Run its tests: `python start.py test`.

Further arguments go to JupyterLab or to pytest.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up() -> None:
    """Install, unless that was already done for these requirements in this folder."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    fingerprint = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    receipt = ENVIRONMENT / "installed.txt"
    if PYTHON.exists() and receipt.exists() and receipt.read_text() == fingerprint:
        return
    print(
        "Installing the course into .venv. This happens once, and takes a minute or two.",
        flush=True,
    )
    if not (receipt.exists() and PYTHON.exists()):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-r", "requirements.txt"], cwd=ROOT):
        sys.exit("The install failed. See pip's message above, then run this command again.")
    receipt.write_text(fingerprint)


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"The course needs Python 3.11 to 3.13, and this is {sys.version.split()[0]}.")
    set_up()
    if arguments[:1] == ["test"]:
        command = ["pytest", "-n", "auto", "--maxprocesses=4", "--dist=loadscope", *arguments[1:]]
    else:
        command = ["sigmoid_to_spam.launch", ".", *arguments]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child, which stops itself
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
