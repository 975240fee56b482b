"""What the benchmarks of a running bot share. They read /proc, so they need Linux."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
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


def mebibytes(host):
    status = Path(f"/proc/{host.bot.child.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def cpu_milliseconds(host):
    threads = Path(f"/proc/{host.bot.child.pid}/task").glob("*/schedstat")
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
