"""A call reaches its player through kills, stalls and refusals, over the wire."""

import pytest

from tests.loopback.discord import Fault
from tests.loopback.exchange import until
from tests.loopback.payloads import id_of, parts

pytestmark = pytest.mark.heavy

BOB = f"<@{id_of('bob')}>"


async def duel(discord, where):
    """Ann's panel, with Ann to act and Bob next."""
    await discord.slash("ann", "battle start", where, scenario="duel", opponent="@bob")
    await discord.slash("bob", "battle take", where, side="South")
    await discord.slash("ann", "orders", where, initiative="level", first="me")
    await discord.slash("bob", "orders", where, initiative="level", first="them")
    await until(lambda: discord.is_quiet)
    return await discord.slash("ann", "turn", where)


def pings(messages):
    """The words that Bob's phone shows."""
    return [m["content"] for m in messages if BOB in m["content"] and m["allowed_mentions"]["users"]]


def words(messages):
    return "\n".join(part.get("content") or "" for part in parts(messages))


async def test_a_kill_loses_neither_the_turn_call_nor_the_closing_card(host, discord):
    panel = await duel(discord, "duel")
    discord.faults.append(Fault("followup", 0, held=60))
    await discord.press("ann", "Done", panel, "duel")
    await until(lambda: not discord.faults)
    await host.kill()
    await host.start()
    await until(lambda: pings(discord.posts.values()))

    asked = await discord.slash("bob", "battle concede", "duel")
    await discord.send(discord.click("bob", "Concede", asked, "duel"))
    await until(lambda: host.sql("SELECT 1 FROM battles WHERE position IS NOT NULL"))
    await host.kill()  # while the replay is being drawn
    await host.start()
    await until(lambda: "North wins" in words(discord.posts.values()))
    await until(lambda: not host.sql("SELECT 1 FROM outbox"))
    assert (len(pings(discord.posts.values())), "replay.gif" in str(discord.posts)) == (1, True)


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_first_response_that_stalls_still_pings_once(discord, arrives):
    discord.faults.append(Fault("callback", 0, carried_out=arrives, held=3.1))
    called = await discord.slash("gm", "call", dice="3")
    await until(lambda: not discord.faults and "original" in discord.calls and discord.is_quiet)
    assert (len(pings(called.messages)), called.private) == (1, False)


@pytest.mark.parametrize("refusal", [(403, 400001), (413, 40005)])
async def test_where_files_are_refused_a_panel_and_a_post_go_without_their_pictures(host, discord, refusal):
    discord.file_refusal = refusal
    panel = await duel(discord, "duel")
    assert (panel.files, "the picture" in panel.text, bool(panel.button("Move to…"))) == ({}, True, True)

    asked = await discord.slash("bob", "battle concede", "duel")
    discord.faults += [Fault("followup", 404)] * 2
    await discord.send(discord.click("bob", "Concede", asked, "duel"))
    await until(lambda: "North wins" in words(discord.posts.values()))


async def test_a_battle_that_starts_out_of_the_bots_reach_says_so(discord):
    started = await discord.slash("ann", "battle start", "elsewhere:one", scenario="duel")
    await started.says("Add Adjutant to the server")
