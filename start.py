"""Set Adjutant up in .venv if need be, then run it: python start.py run | demo | test | …"""

import hashlib
import os
import signal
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
    """Install once, and again whenever the dependencies, this folder's place or Python's version change."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(lists + ascii((ROOT, sys.version_info[:2])).encode()).hexdigest()
    stamp, unfinished = VENV / f"installed{extra}", VENV / "unfinished"
    if PYTHON.exists() and not unfinished.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv …", file=sys.stderr)
    if unfinished.exists() or not has_pip():
        make_venv()
    unfinished.touch()  # pip takes a package that it was stopped in the middle of for a whole one
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    failed = subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", f".{extra}"], cwd=ROOT)
    if failed >= 0:  # it wasn't killed
        unfinished.unlink()
    if failed:
        sys.exit("The installation failed; pip's messages are above.")
    stamp.write_text(wanted)


def has_pip() -> bool:
    try:
        return subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    try:
        venv.create(VENV, clear=True, with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"I couldn't make .venv: {error}\nOn Debian or Ubuntu, install python3-venv and try again.")


def run_to_its_end(line: list[str]) -> int:
    """Ctrl+C reaches the program too. Left to raise here, it would kill the bot before it had finished its work."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(line)


def main(command: str = "--help", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Adjutant needs Python 3.11 or later.")
    install(EXTRAS.get(command, ""))
    if command == "test":
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process that a test starts compiles the source again
        line = [str(PYTHON), "-m", "pytest", *EVERYDAY, *arguments]
    else:
        line = [str(PYTHON.with_name("adjutant")), command, *arguments]
    if os.name == "nt":
        sys.exit(run_to_its_end(line))
    os.execv(line[0], line)  # so that signals reach the bot itself


if __name__ == "__main__":
    main(*sys.argv[1:])
