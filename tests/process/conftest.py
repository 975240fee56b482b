import pytest

from tests.loopback.host import Host


@pytest.fixture
async def host(tmp_path):
    """A stand-in Discord and a place for the database, with no bot running yet."""
    async with Host.open(tmp_path) as host:
        yield host
    assert not [process.output for process in host.processes if "Traceback" in process.output]


@pytest.fixture
async def discord(host):
    """The bot running, and gm, ann and bob in session at #table."""
    await host.start(ADJUTANT_LOG_LEVEL="DEBUG")
    await host.discord.seat_everybody()
    return host.discord
