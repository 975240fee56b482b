"""A thread for each game."""

import discord
import pytest

from bot.app.battles.starting import OpenBattle
from bot.interactions.calls import unprompted
from bot.practice.reply import text_of
from rules.core.people import Actor
from rules.core.refusals import Refusal


async def opened(club, line, where="table"):
    """The new thread, which is #fight from now on."""
    who, _, options = line.partition(" ")
    reply = await club.slash(who, "battle start", where=where, **dict(it.split(":") for it in options.split()))
    await club.wait(1)
    thread = club.channels["fight"] = club.channel("table").threads[-1]
    assert f"/{thread.id}" in reply.text
    return thread


def name_of(club, thread):
    return club.env.backend.channels[thread.id].name


async def test_a_battle_gets_its_own_thread_under_its_channels_rules(rpg):
    await rpg.play("gm: /house-rules set key:chips.dice value:2")
    thread = await opened(rpg, "ann scenario:duel opponent:bob thread:true")
    table = await rpg.state("fight")
    assert (name_of(rpg, thread), table.rules.changes["chips.dice"], table.gms) == (
        "Ann v Bob · Duel at the pump house",
        2,
        [],
    )
    assert (await rpg.state()).battle is None and f"<@{rpg.id('bob')}>" in rpg.posts("fight")[-1]


async def test_a_second_battle_opens_one_unasked_and_the_computer_plays_there(club):
    await club.play("cat: /battle start scenario:night-ambush")
    await opened(club, "ann scenario:duel computer:rookie")
    assert ((await club.state("fight")).settings.night, (await club.state()).battle.stage) == ("off", "joining")
    assert "Over to" in club.posts("fight")[-1] and (await club.state("fight")).round == 1


async def test_from_inside_a_thread_the_new_one_opens_beside_it(club):
    await club.slash("cat", "battle start", where="table/old", scenario="duel")
    assert (await opened(club, "ann scenario:duel", where="table/old")).id != club.channel("table/old").id


async def test_a_thread_that_the_bot_opened_is_renamed_with_the_result_and_no_other_is(club):
    thread = await opened(club, "ann scenario:duel computer:rookie thread:true")
    await club.slash("bob", "battle start", where="table/own", scenario="duel", computer="rookie")
    for who, where in (("ann", "fight"), ("bob", "table/own")):
        await club.press(who, "Concede", on=await club.slash(who, "battle concede", where=where))
    assert name_of(club, thread) == "Ann v rookie · South wins Duel at the pump house"
    assert name_of(club, club.channel("table/own")) == "table/own"


@pytest.fixture
def no_threads(club):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    club.channels["table"] = club.guild.create_text_channel("table", overwrites={club.guild.default_role: denied})
    return club


@pytest.mark.parametrize(
    ("where", "why"),
    [("table", "Create Public Threads"), ("table~x", "private"), ("forum/x", "forum"), ("dm", "text channels")],
)
async def test_where_none_can_be_opened_it_says_why_and_plays_there_if_it_can(no_threads, where, why):
    first = await no_threads.slash("ann", "battle start", where=where, scenario="duel", thread=True)
    assert why in first.text and "Join" in first.controls
    second = await no_threads.slash("ann", "battle start", where=where, scenario="duel")
    assert (why in second.text, "is being fought here" in second.text, second.private) == (True, True, True)


async def test_a_battle_that_is_refused_opens_no_thread(club):
    reply = await club.play("ann: /battle start scenario:duel opponent:ann thread:true")
    assert ("own opponent" in text_of(reply.messages[0]), club.channel("table").threads) == (True, [])


async def test_a_double_click_opens_one_thread(club):
    await club.play("cat: /battle start scenario:duel")
    table = str(club.channel("table").id)
    start = OpenBattle(scenario="duel", computer="rookie")
    with club.env.time_context():
        click = unprompted(table).but(
            actor=Actor(id=club.id("ann"), name="Ann"), guild_id=str(club.guild.id), press="one"
        )
        await start.serve(club.bot.service, click)
        with pytest.raises(Refusal, match="double click"):
            await start.serve(club.bot.service, click.but(id="2"))
    await club.wait(1)
    assert len(club.channel("table").threads) == 1
