import asyncio
import resource
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.loopback.discord import TOKEN
from tests.loopback.exchange import until
from tests.loopback.host import ADJUTANT
from tests.loopback.payloads import EPHEMERAL, id_of

pytestmark = pytest.mark.heavy

OWN_MOUNTS = ("unshare", "--map-root-user", "--mount")


async def award(discord):
    return await discord.slash("gm", "chip award", player="@ann")


async def assert_refused_then_recovers(discord, mend, cause):
    refused = await award(discord)
    assert refused.private
    assert cause in refused.text
    assert "nothing was changed" in refused.text
    assert await discord.chips("ann") == 1
    mend()
    await award(discord)
    assert await discord.chips("ann") == 2
    assert [entry["seq"] for entry in await discord.entries("gm")] == [1, 2, 3, 4]


async def test_a_database_locked_for_four_seconds_is_still_answered_in_three(host, discord):
    with host.database() as other:
        other.execute("BEGIN IMMEDIATE")
        public = await discord.send(discord.command("gm", "chip award", player="@ann"))
        hidden = await discord.send(discord.command("gm", "roll", dice="3", hidden=True))
        assert await discord.chips("ann") == 1
        await asyncio.sleep(4)
        # Acknowledged before there was anything to say.
        assert (public.callbacks, public.messages) == (1, [])
        assert max(public.seconds, hidden.seconds) < 3
    await until(lambda: not public.private)  # the placeholder is filled first
    assert "Ann is awarded 1 chip" in public.text
    assert [bool(message["flags"] & EPHEMERAL) for message in public.messages] == [True, False]
    assert (await hidden).private
    assert await discord.chips("ann") == 2


async def test_a_full_disk_refuses_changes_until_there_is_room(host):
    mount = f"mount -t tmpfs -o size=1m tmpfs {host.folder}"
    if (await asyncio.to_thread(subprocess.run, [*OWN_MOUNTS, *mount.split()])).returncode:
        pytest.skip("this system lets no process mount a small disk of its own")
    await host.start(*OWN_MOUNTS, "sh", "-c", f'{mount} && exec "$@"', "sh", *ADJUTANT, "run")
    await host.discord.seat_everybody()
    filler = Path(f"/proc/{host.bot.child.pid}/root{host.folder}/filler")
    with suppress(OSError):
        filler.write_bytes(bytes(2**20))
    await assert_refused_then_recovers(host.discord, filler.unlink, "disk is full")


async def test_a_disk_that_stops_taking_writes_refuses_changes_until_it_does(host, discord):
    def limit_files(size):
        resource.prlimit(host.bot.child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files(0)
    await assert_refused_then_recovers(discord, lambda: limit_files(resource.RLIM_INFINITY), "disk I/O error")

    # The noisiest log there is, with failures in it, gives away no secret.
    await discord.slash("gm", "roll", dice="3", hidden=True)
    [seeds] = host.sql("SELECT public, secret FROM seeds")
    await host.bot.stop()
    assert " DEBUG " in host.bot.output
    for secret in (TOKEN, "interaction-token", *(seed.hex() for seed in seeds), *(repr(seed)[2:-1] for seed in seeds)):
        assert secret not in host.bot.output


async def test_a_backup_taken_in_mid_burst_restores_and_a_damaged_table_stops_no_other(host, discord):
    await discord.seat_everybody("other")
    roll = await discord.slash("ann", "roll", dice="3")
    copying = asyncio.create_task(host.run("backup", "copy.db"))
    while not copying.done():
        await discord.slash("gm", "chip award", "other", player="@ann")
    assert copying.result()[0] == 0
    await discord.slash("gm", "chip revoke", player="@ann")
    await host.kill()

    for stale in host.folder.glob("adjutant.db*"):
        stale.unlink()
    (host.folder / "copy.db").rename(host.db)
    [(state, awards)] = host.sql(
        "SELECT state, (SELECT count(*) FROM entries WHERE search LIKE 'chip award%') FROM tables WHERE id = ?",
        id_of("other"),
    )
    assert f'"chips":{1 + awards},' in state
    host.sql("UPDATE tables SET state = substr(state, 1, 50) WHERE id = ?", id_of("other"))
    await host.start()

    assert "damaged" in (await discord.slash("ann", "roll", "other", dice="3")).text
    assert host.sql("SELECT state FROM tables WHERE id = ?", id_of("other")) == [(state[:50],)]
    assert await discord.chips("ann") == 1
    await (await discord.press("ann", "Re-roll a die", roll)).says("re-rolls")
