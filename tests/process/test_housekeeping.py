from datetime import UTC, datetime, timedelta

import pytest

from bot.store.log import stamp
from tests.loopback import payloads
from tests.loopback.discord import Fault
from tests.loopback.exchange import until
from tests.loopback.payloads import id_of

MEMBER_OF = ["club", "kicked", "unseen", "returned", "recent", "played-on", "outage"]


def ago(days):
    return stamp(datetime.now(UTC) - timedelta(days=days))


async def start(host):
    await host.start(ADJUTANT_LOG_LEVEL="DEBUG")
    await until(lambda: "Housekeeping is done" in host.bot.output)


async def restart(host):
    await host.bot.stop()
    await start(host)


def departed(host):
    rows = host.sql("SELECT id FROM servers WHERE departed NOT NULL")
    return {name for name in MEMBER_OF if (id_of(name),) in rows}


@pytest.mark.heavy
async def test_tables_go_thirty_days_after_the_bot_has_left_their_server(host):
    discord = host.discord
    discord.servers = list(MEMBER_OF)
    await start(host)
    everywhere = [*MEMBER_OF, "user-installed"]
    for server in everywhere:
        await discord.slash("gm", "session start", f"{server}:games", title=f"Secrets of {server}")

    await discord.dispatch("GUILD_DELETE", {"id": id_of("outage"), "unavailable": True})
    for server in ("kicked", "returned", "recent", "played-on"):
        await discord.dispatch("GUILD_DELETE", {"id": id_of(server)})
    await discord.dispatch("GUILD_CREATE", payloads.server("returned"))
    await until(lambda: departed(host) == {"kicked", "recent", "played-on"})
    discord.servers = ["club", "returned", "outage"]
    await restart(host)
    assert departed(host) == {"kicked", "recent", "played-on", "unseen"}

    host.sql("UPDATE entries SET body = json_set(body, '$.time', ?)", ago(40))
    host.sql("UPDATE servers SET departed = ? WHERE departed NOT NULL OR id = ?", ago(31), id_of("club"))
    host.sql("UPDATE servers SET departed = ? WHERE id = ?", ago(29), id_of("recent"))
    await discord.slash("gm", "session end", "played-on:games")
    discord.faults.append(Fault("guilds", 403))
    await restart(host)
    assert len(host.sql("SELECT id FROM tables")) == len(everywhere)

    await restart(host)
    on_disk = b"".join(file.read_bytes() for file in host.folder.glob("adjutant.db*"))
    assert {server for server in everywhere if f"Secrets of {server}".encode() not in on_disk} == {"kicked", "unseen"}
    assert len(host.sql("SELECT id FROM tables")) == len(everywhere) - 2
    assert host.sql("SELECT * FROM facts WHERE name = 'rebuild due'") == []
