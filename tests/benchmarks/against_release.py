"""This checkout's processor time as a share of release 8577230's: a tap, a game between veterans, and a step.

They run at the same time, so that both meet the same load, and with the garbage collector set as the workers have it.
A tap counts the bot and all its workers. The taps' dice differ, which moves their ratios by about 0.1.

The release comes from git, unless a folder that holds it is given. Both play the release's scenario files.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.benchmarks.measuring import cpu_milliseconds, mebibytes, running
from tests.loopback.battle import TappedBattle
from tests.loopback.host import GUARD, ROOT

RELEASE = "8577230"
WARM_UP, TAPS = 25, 50  # of one battle, and of each that is measured
BATTLES = {"A tap in patrol, with its picture": (2, False), "The same against the veteran, with its turns": (1, True)}


def unpacked(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    (folder / "release.tar").write_bytes(archive)
    shutil.unpack_archive(folder / "release.tar", folder / "release")
    return folder / "release"


def with_scenarios_of(release, folder):
    """A copy of this checkout's source that has the release's scenarios."""
    for package in ("bot", "cogs", "rules", "data"):
        shutil.copytree(ROOT / package, folder / package)
    for files in ("data/scenarios", "data/forces"):
        shutil.copytree(release / files, folder / files, dirs_exist_ok=True)
    return folder


def report(name, ours, theirs, unit="ms"):
    print(f"{name}: {ours:.2f} {unit} against {theirs:.2f}, ratio {ours / theirs:.2f}", flush=True)


async def tapped(hosts, place, taps, *, computer):
    """Play a battle on each host, tap for tap, so that whatever else the machine is doing falls on both."""
    battles = [TappedBattle(host.discord, place, Random(place), computer=computer) for host in hosts]
    for battle in battles:
        await battle.start()
    before = list(map(cpu_milliseconds, hosts))
    for _ in range(taps):
        for battle in battles:
            await (await battle.tap())
    for host in hosts:
        assert "Traceback" not in host.bot.output, host.bot.output
    return [(cpu_milliseconds(host) - start) / taps for host, start in zip(hosts, before, strict=True)]


async def taps(sources):
    """Over the wire, counting the bot and all its workers."""
    ours, theirs = (running(PYTHONPATH=os.pathsep.join([str(GUARD), str(source)])) for source in sources)
    async with ours as first, theirs as second:
        await tapped([first, second], "warm-up", WARM_UP, computer=True)
        for name, (count, computer) in BATTLES.items():
            each = [await tapped([first, second], f"{computer}-{n}", TAPS, computer=computer) for n in range(count)]
            report(name, *(sum(times) / count for times in zip(*each, strict=True)))
        report("Memory, with the workers", mebibytes(first), mebibytes(second), "MiB")


def games(sources):
    """Each in a process of its own, and both at once."""
    command = [sys.executable, "-P", Path(__file__).with_name("timed_games.py")]
    started = [
        subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(source)}, stdout=subprocess.PIPE)
        for source in sources
    ]
    ours, theirs = (json.loads(process.communicate()[0]) for process in started)
    report("A game of patrol between veterans", ours["game"], theirs["game"])
    report("An order of those games, with its fog", ours["perform"], theirs["perform"])
    report("A bare step, against the release's with its fog", ours["step"], theirs["perform"])


def main(release=None):
    with tempfile.TemporaryDirectory() as folder:
        release = Path(release).resolve() if release else unpacked(Path(folder))
        sources = with_scenarios_of(release, Path(folder) / "checkout"), release
        games(sources)
        asyncio.run(taps(sources))


if __name__ == "__main__":
    main(*sys.argv[1:])
