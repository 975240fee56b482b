import asyncio
import errno
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial
from unittest.mock import Mock

import pytest

import cogs
from bot.app import workers
from tests.loopback.exchange import PATIENCE, until
from tests.loopback.host import ROOT

BOT_WITH_A_LONG_JOB = """
import asyncio, functools, os, time
from bot.app import workers

async def main():
    print(await workers.CALCULATIONS.run(os.getpid), flush=True)
    await workers.CALCULATIONS.run(functools.partial(time.sleep, 600))

asyncio.run(main())
"""


async def test_a_job_runs_in_another_process_and_its_error_comes_back():
    assert await workers.CALCULATIONS.run(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="twelve"):
        await workers.CALCULATIONS.run(partial(int, "twelve"))


async def test_every_worker_that_makes_cards_loads_the_cogs_first(club):
    """The other tests can't tell, as there these workers share a process."""
    makers = workers.CARDS, workers.COMPUTER, workers.ELITE, workers.BIG_TABLES
    assert {worker.prepare for worker in makers} == {cogs.load}


def test_what_a_replays_worker_imports_leaves_out_the_games():
    script = "import sys, bot.app.workers, bot.pictures.jobs, bot.pictures.map.animation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "rules.map.hex_map" in loaded
    assert "rules.engine" not in loaded


async def test_a_worker_that_dies_is_replaced():
    first = await workers.CALCULATIONS.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    [second] = set(await asyncio.gather(workers.CALCULATIONS.run(os.getpid), workers.CALCULATIONS.run(os.getpid)))
    assert second != first


async def test_a_worker_does_not_outlive_a_killed_bot():
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", BOT_WITH_A_LONG_JOB, cwd=ROOT, **pipes)
    assert int(await bot.stdout.readline()) != bot.pid
    bot.kill()
    # The worker shares the pipe, which therefore ends only when both have gone.
    assert await asyncio.wait_for(bot.stdout.read(), PATIENCE) == b""
    await bot.wait()


async def test_a_job_that_hangs_or_kills_its_worker_fails_alone():
    worker = workers.Worker("tests", patience=1, room=2, linger=0)
    other = await workers.CALCULATIONS.run(os.getpid)
    jobs = [partial(time.sleep, 600), partial(os._exit, 1), partial(int, "12")]
    hung, died, done = await asyncio.gather(*map(worker.run, jobs), return_exceptions=True)
    assert (type(hung), type(died), done) == (workers.WorkerFailed, workers.WorkerFailed, 12)
    assert await workers.CALCULATIONS.run(os.getpid) == other


async def test_a_worker_that_hangs_as_it_starts_is_killed(monkeypatch):
    monkeypatch.setattr(workers, "START_PATIENCE", 0.2)
    before = set(multiprocessing.active_children())
    with pytest.raises(workers.WorkerFailed):
        await workers.Worker("tests", patience=0.1, room=2, prepare=partial(time.sleep, 600)).run(os.getpid)
    await until(lambda: set(multiprocessing.active_children()) <= before)


@pytest.mark.parametrize("shortage", [BlockingIOError(errno.EAGAIN, "No more processes"), MemoryError()])
async def test_a_worker_that_the_host_cannot_start_fails_its_job_and_starts_with_a_later_one(monkeypatch, shortage):
    worker = workers.Worker("tests", patience=2, room=2)
    with monkeypatch.context() as patch:
        patch.setattr(multiprocessing.get_context("spawn").Process, "start", Mock(side_effect=shortage))
        with pytest.raises(workers.WorkerFailed):
            await worker.run(partial(int, "12"))
    assert await worker.run(partial(int, "12")) == 12


def note_and_hang(path):
    return partial(exec, f"import time; open({str(path)!r}, 'a', buffering=1).write('tried\\n'); time.sleep(600)", {})


async def test_a_job_that_runs_out_of_time_is_not_tried_again(tmp_path):
    with pytest.raises(workers.WorkerFailed):
        await workers.Worker("tests", patience=0.5, room=2, linger=0).run(note_and_hang(tmp_path / "tries"))
    assert (tmp_path / "tries").read_text() == "tried\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_job_cannot_take_more_memory_than_the_cap():
    with pytest.raises(workers.WorkerFailed):
        await workers.CALCULATIONS.run(partial(bytes, workers.MAX_MEMORY))


async def test_an_idle_process_stops_and_the_next_job_starts_another():
    worker = workers.Worker("tests", patience=2, room=2, linger=0.05)
    first = await worker.run(os.getpid)
    await until(lambda: first not in [child.pid for child in multiprocessing.active_children()])
    assert await worker.run(os.getpid) != first


async def test_a_second_process_starts_only_while_the_first_is_busy():
    worker = workers.Worker("tests", patience=2, room=2, processes=2, linger=1)
    first = await worker.run(os.getpid)
    assert await worker.run(os.getpid) == first
    assert len({first, *await asyncio.gather(worker.run(os.getpid), worker.run(os.getpid))}) == 2
