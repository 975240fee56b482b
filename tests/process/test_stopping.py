import asyncio
import signal

import pytest

from tests.loopback.exchange import until
from tests.process.battle_kills import BattleKills
from tests.process.kills import kill_repeatedly

pytestmark = pytest.mark.heavy


async def test_kills_lose_nothing_that_was_answered(host):
    tally = await kill_repeatedly(host, kills=3)
    assert tally["answered"] >= 3


async def test_a_chip_and_its_reroll_button_outlive_a_kill(host, discord):
    await discord.slash("gm", "chip award", player="@ann")
    roll = await discord.slash("ann", "roll", dice="3")
    await host.kill()
    await host.start()
    assert await discord.chips("ann") == 2
    await (await discord.press("ann", "Re-roll a die", roll)).says("re-rolls")
    assert await discord.chips("ann") == 1
    assert discord.calls.count("sync") == 1


async def test_sigterm_finishes_what_was_accepted_and_refuses_the_rest(host, discord):
    with host.database() as other:
        other.execute("BEGIN IMMEDIATE")  # keeps the awards under way
        accepted = [await discord.send(discord.command("gm", "chip award", player="@ann")) for _ in range(20)]
        await discord.slash("ann", "help")
        host.bot.child.send_signal(signal.SIGTERM)
        async with asyncio.timeout(5):
            while "restarting" not in (await discord.slash("ann", "help")).text:
                pass
        late = await discord.slash("gm", "chip award", player="@bob")
    assert await host.bot.finished() == 0
    assert "restarting" in late.text
    assert all("Ann is awarded 1 chip" in exchange.text for exchange in accepted)
    assert host.sql("SELECT count(*) FROM entries WHERE search LIKE 'chip award%'") == [(20,)]
    assert not host.db.with_name("adjutant.db-wal").exists()


async def test_a_token_reset_while_running_ends_it_with_the_way_out(host, discord):
    await discord.socket.close(code=4004)
    await until(lambda: host.bot.child.returncode is not None)
    assert await host.bot.finished() == 1
    assert host.bot.output.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN")


async def test_a_kill_in_mid_battle_loses_nothing_and_leaves_no_battle_stuck(host):
    killed = BattleKills(host)
    assert (await killed.run(3))["a reminder"] == 1
