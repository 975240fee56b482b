"""Long arithmetic in a process of its own. In a thread it would hold the interpreter's lock against every table."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
MAX_JOBS = 8

_executor = ThreadPoolExecutor(1, "apart")  # one at a time, so that the bot keeps the other cores
_places = asyncio.Semaphore(MAX_JOBS)


def is_full() -> bool:
    return _places.locked()


async def run(job: Callable[[], T]) -> T:
    """The job and its result must pickle."""
    async with _places:
        return await asyncio.get_running_loop().run_in_executor(_executor, _in_child, job)


def _in_child(job: Callable[[], T]) -> T:
    # A child for each job costs nothing while idle, and can't be left behind for long if the bot is killed.
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(job),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        check=True,
    )
    result: T = pickle.loads(child.stdout)
    return result


if __name__ == "__main__":
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
