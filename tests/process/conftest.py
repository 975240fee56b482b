import re

import pytest

from tests.loopback.host import Host

# What Python itself prints from a worker that was still being spawned when the bot was killed.
ORPHANED = re.compile(r'Traceback.*\n  File "<string>".*\n.*in spawn_main\n(?:  .*\n)+EOFError: .*\n')


@pytest.fixture
async def host(tmp_path):
    """A stand-in Discord and a place for the database, with no bot running yet."""
    async with Host.open(tmp_path) as host:
        yield host
    outputs = [ORPHANED.sub("", process.output) for process in host.processes]
    assert not [output for output in outputs if "Traceback" in output]


@pytest.fixture
async def discord(host):
    """The bot running, and gm, ann and bob in session at #table."""
    await host.start(ADJUTANT_LOG_LEVEL="DEBUG")
    await host.discord.seat_everybody()
    return host.discord
