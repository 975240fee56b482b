import asyncio
import os
import sys

import pytest

from bot.store.database import Database
from tests.loopback.host import ADJUTANT
from tests.loopback.payloads import id_of

pytestmark = pytest.mark.heavy

# Root ignores file modes, unless it gives up the right to.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


async def one_line(host, **settings):
    status, lines = await host.run("run", **settings)
    assert status == 1
    [line] = lines
    return line


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("wrong", "rejected"), ("a\nb", "characters")])
async def test_a_bad_token_gets_one_line_on_how_to_get_one(host, token, cause):
    line = await one_line(host, DISCORD_TOKEN=token)
    assert cause in line
    assert "Reset Token" in line


async def test_a_second_process_is_refused_and_the_first_plays_on(host, discord):
    assert "Another Adjutant" in await one_line(host)
    assert await discord.chips("ann") == 1


async def test_a_newer_database_is_refused_untouched(host):
    host.sql("PRAGMA user_version=999")
    before = host.db.read_bytes()
    assert "newer Adjutant" in await one_line(host)
    assert host.db.read_bytes() == before


async def test_a_read_only_database_is_refused(host):
    async with Database.open(host.db):
        pass
    host.db.chmod(0o444)
    assert "readonly" in await one_line(host, under=AS_A_USER)
    assert host.discord.calls == []


async def test_the_gateway_setting_outranks_the_address_that_the_api_gives(host):
    await host.start(ADJUTANT_GATEWAY_URL=f"{host.discord.gateway_url}/proxy")
    assert host.discord.gateway_path == "/gateway/proxy"


async def test_the_guard_stops_a_dial_before_it_is_made(host):
    # Only the audit event is raised, so nothing would be dialled even if the guard were missing.
    events = ["'socket.connect', None, ('192.0.2.1', 443)", "'socket.getaddrinfo', 'example.invalid', 443"]
    children = [await host.launch(sys.executable, "-c", f"import sys; sys.audit({event})") for event in events]
    host.processes.clear()  # their tracebacks are wanted
    assert await asyncio.gather(*(child.finished() for child in children)) == [1, 1]
    assert all("may only dial loopback" in child.output for child in children)


WATCHED = """
import sys, bot.cli
sys.addaudithook(lambda event, _: event == "socket.connect" and print(event, flush=True))
bot.cli.main(["run"])
"""


async def test_the_bots_dials_are_in_the_guards_sight(host):
    await host.start(sys.executable, "-c", WATCHED)
    await host.bot.stop()
    assert "socket.connect" in host.bot.output.splitlines()


async def test_a_new_application_syncs_and_syncs_again_once_it_allows_user_installs(host):
    for allowed, kinds in ((False, [0]), (True, [0, 1])):
        host.discord.user_installs = allowed
        await host.start()
        await host.bot.stop()
        assert host.discord.synced
        assert all(command["integration_types"] == kinds for command in host.discord.synced)


async def test_the_demo_prints_through_a_windows_pipe(host):
    (host.folder / "roll.txt").write_text("/roll dice:3-1")
    demo = await host.launch(*ADJUTANT, "demo", "roll.txt", PYTHONIOENCODING="cp1252")
    assert await demo.finished() == 0, demo.output
    assert "Silhouette" in demo.output


async def test_another_applications_token_is_refused_until_the_host_names_that_application(host, discord):
    await host.bot.stop()
    discord.application, discord.servers, discord.calls = "other", [], []
    assert f"set ADJUTANT_APPLICATION={id_of('other')}" in await one_line(host)
    assert "belongs to" in await one_line(host, ADJUTANT_APPLICATION=id_of("bot"))
    assert (set(discord.calls), host.sql("SELECT departed FROM servers")) == ({"me", "application"}, [(None,)])

    discord.servers = ["club"]
    for settings in ({"ADJUTANT_APPLICATION": id_of("other")}, {}):
        await host.start(**settings)
        assert await discord.chips("ann") == 1
        await host.bot.stop()
