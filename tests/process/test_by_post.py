"""A battle by rounds through the real process: its sittings and pings, DMs, and kills while a round is played."""

import asyncio
import json
from collections import Counter
from random import Random

import pytest

from tests.loopback.exchange import until
from tests.loopback.payloads import id_of
from tests.loopback.post import PEOPLE, PostalBattle

pytestmark = pytest.mark.heavy


async def test_a_battle_takes_a_sitting_and_a_ping_a_round_and_its_thread_gets_the_result(host):
    await host.start()
    battle = PostalBattle(host)
    await battle.start("checkpoint")
    rounds = await battle.finish()
    for who in PEOPLE:
        assert rounds <= battle.sittings[who] <= rounds + 2
        assert host.discord.pings(who, battle.place) <= rounds + 2
    await until(lambda: host.discord.threads[battle.place].partition(" · ")[2] != "The checkpoint")
    assert host.discord.threads[battle.place].startswith("Ann v Bob · ")


async def test_a_dm_holds_a_link_and_closed_dms_get_a_ping_and_one_reason(host):
    await host.start()
    discord = host.discord
    discord.closed_dms.add("bob")
    for who in PEOPLE:
        await discord.slash(who, "notify", how="dm")
    battle = PostalBattle(host)
    await battle.start("duel")
    for _ in range(5):
        await battle.sit()
    await until(battle.is_at_rest)
    dms = [message["content"] for message in discord.said_in("dm ann").messages]
    assert dms and all(text.endswith(f"/{id_of('club')}/{id_of(battle.place)}") for text in dms)
    assert discord.pings("ann", battle.place) == 0 and discord.pings("bob", battle.place) > 1
    assert discord.said_in(battle.place).text.count("Your DMs are closed") == 1


async def test_a_kill_at_any_moment_of_a_round_loses_nothing_and_plays_nothing_twice(host):
    await host.start()
    battle, chance = PostalBattle(host), Random(3)
    await battle.start("patrol", clock="1m")
    await host.discord.slash("bob", "battle take", battle.place, side="South")
    for number in (1, 2, 3):
        await battle.sit()
        sending = await battle.draft(await battle.awaited())
        await (await host.discord.send(sending))
        await asyncio.sleep(chance.random() * number)  # a round takes about a second, and its replay as long
        await host.kill()
        await host.start()
        await until(battle.is_at_rest)
        assert f"Round {number}: " in host.discord.said_in(battle.place).text
    entries = [json.loads(body) for (body,) in host.sql("SELECT body FROM entries WHERE version = 0")]
    assert set(Counter(entry["origin"] for entry in entries).values()) == {1}
    assert [entry["round"] for entry in entries if entry["command"] == "combat round"] == [2, 3, 4]
    assert not [entry for entry in entries if "missed" in entry["result"]]
