"""Set Adjutant up in .venv if need be, then run it: python start.py run | demo | test | …"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"demo": "[demo]", "test": "[dev]"}
EVERYDAY = ("--numprocesses=auto", "--dist=worksteal", "-m", "not heavy")  # later arguments override these


def install(extra: str) -> None:
    """Install once, and again whenever the dependencies change."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    stamp = VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Installing into .venv …", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", f".{extra}"], cwd=ROOT):
        sys.exit("The installation failed; pip's messages are above.")
    stamp.write_text(wanted.hexdigest())


def main(command: str = "--help", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Adjutant needs Python 3.11 or later.")
    install(EXTRAS.get(command, ""))
    if command == "test":
        os.chdir(ROOT)
        line = [str(PYTHON), "-m", "pytest", *EVERYDAY, *arguments]
    else:
        line = [str(PYTHON.with_name("adjutant")), command, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(line))
    os.execv(line[0], line)  # so that signals reach the bot itself


if __name__ == "__main__":
    main(*sys.argv[1:])
