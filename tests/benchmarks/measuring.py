"""What the benchmarks of a running bot share. They read /proc, so they need Linux."""

import asyncio
import re
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import median

from tests.loopback.host import Host


@asynccontextmanager
async def running(*command, **settings):
    # Beside the checkout, as the system's temporary folder may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        async with Host.open(Path(folder)) as host:
            await host.start(*command, **settings)
            yield host


def _processes(host):
    """The bot's folder in /proc, and those of its workers."""
    pid, found = host.bot.child.pid, []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has ended meanwhile
            found += [status.parent] if re.search(rf"^P?Pid:\t{pid}$", status.read_text(), re.MULTILINE) else []
    return found


def mebibytes(host):
    statuses = ((process / "status").read_text() for process in _processes(host))
    return sum(int(status.split("VmRSS:")[1].split()[0]) for status in statuses) / 1024


def cpu_milliseconds(host):
    threads = (thread for process in _processes(host) for thread in process.glob("task/*/schedstat"))
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


async def milliseconds(ask, times):
    """The median wait for an answer."""
    return 1000 * median([(await ask()).seconds for _ in range(times)])


async def in_turns(name, measure, first, second, turns=7):
    """Measure the two alternately, so that whatever else the machine is doing falls on both."""
    pairs = [(await measure(first), await measure(second)) for _ in range(turns)]
    firsts, seconds = zip(*pairs, strict=True)
    ratio = median(a / b for a, b in pairs)
    print(f"{name}: {median(firsts):.4g} against {median(seconds):.4g}, ratio {ratio:.2f}")


async def at_each(tables, play):
    await asyncio.gather(*map(play, tables))
