"""start.py, in a folder of its own and with a stand-in for pip."""

import os
import signal
import subprocess
import sys

import pytest

import start
from tests.loopback.host import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts and signals")
SLOW_TO_STOP = """
import signal, sys, time
signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.5), sys.exit(7)))
print("ready", flush=True)
time.sleep(60)
"""


@pytest.fixture
def made(tmp_path, monkeypatch):
    """Each time that .venv is made. Its python succeeds at anything."""
    times, create = [], start.venv.create

    def without_pip(folder, *, with_pip, **options):
        create(folder, symlinks=True, **options)
        python_that("exit 0")
        times.append(folder)

    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    for name, path in {"ROOT": "", "VENV": ".venv", "PYTHON": ".venv/bin/python"}.items():
        monkeypatch.setattr(start, name, tmp_path / path)
    monkeypatch.setattr(start.venv, "create", without_pip)
    return times


def python_that(does):
    start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
    start.PYTHON.unlink(missing_ok=True)
    start.PYTHON.write_text(f"#!/bin/sh\n{does}\n")
    start.PYTHON.chmod(0o755)


def test_a_whole_venv_is_kept_when_more_is_installed(made):
    for extra in ("", "", "[demo]"):
        start.install(extra)
    assert len(made) == 1


def test_a_venv_that_never_got_its_pip_is_made_again(made):
    python_that("exit 1")
    start.install("")
    assert len(made) == 1


def test_a_venv_whose_python_has_gone_is_made_again(made):
    start.install("")
    start.PYTHON.unlink()
    start.install("")
    assert len(made) == 2


def test_a_venv_that_pip_was_stopped_in_is_made_again(made):
    python_that('test "$3" != install || kill -9 $$')
    (left := start.VENV / "half a package").touch()
    with pytest.raises(SystemExit, match="installation failed"):
        start.install("")
    start.install("")
    assert (len(made), left.exists()) == (1, False)


def test_ctrl_c_waits_for_the_program_to_finish():
    waiter = f"import start, sys; sys.exit(start.run_to_its_end([sys.executable, '-c', {SLOW_TO_STOP!r}]))"
    line = [sys.executable, "-c", waiter]
    with subprocess.Popen(line, cwd=ROOT, stdout=subprocess.PIPE, start_new_session=True) as running:
        assert running.stdout.readline() == b"ready\n"
        os.killpg(running.pid, signal.SIGINT)
        assert running.wait() == 7


def test_a_failed_download_leaves_what_is_installed(made):
    python_that('test "$3" != install')
    for _ in range(2):
        with pytest.raises(SystemExit, match="installation failed"):
            start.install("[demo]")
    assert made == []
