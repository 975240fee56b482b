"""/undo in a battle: how far it reaches, who may use it, and how it is counted."""

import pytest

from rules.engine.history import REACH, THINNED
from tests.support.battles import scenario_text

CLOSE = ("North Hunter E1 S", "South Jäger E8 N")
OPENINGS = "ann: /orders initiative:level first:me\nbob: /orders initiative:level first:them"


async def start(club, *pieces, **options):
    text = scenario_text(*pieces or CLOSE, settings='{ fog = "off", chips = "on" }')
    await club.slash("ann", "battle start", file=("test.toml", text), **options)


@pytest.fixture
async def duel(club):
    await start(club)
    await club.play(f"bob: [Join]\n{OPENINGS}")
    return club


@pytest.fixture
async def outnumbered(club):
    """Ann has ended her turn, and the computer has replied with more steps than a table keeps of anybody's."""
    horde = [f"South Jäger {column}{row} N" for column in "ABCDEFGHI" for row in (23, 24)]
    terrain = "\n".join(key * 9 for key in "...jjjxjjj" + "." * 14)
    text = scenario_text(CLOSE[0], *horde, terrain=terrain)
    await club.slash("ann", "battle start", file=("test.toml", text), computer="rookie")
    await club.play("ann: /orders initiative:level first:me")
    await club.play("ann: /turn")
    club.before, seq = await club.state(), (await steps(club))[-1][0]
    await club.play("ann: [Done]")
    assert (await steps(club))[-1][0] - seq > REACH + 1
    return club


async def steps(club):
    return await club.bot.service.database.read("SELECT seq, before FROM steps ORDER BY seq")


async def undos(club):
    return (await club.state()).battle.undos


async def test_the_end_of_a_turn_is_undone_with_the_computers_long_reply(outnumbered):
    await outnumbered.play("restart")
    assert "Undone" in (await outnumbered.play("ann: /undo")).text
    assert await outnumbered.state() == outnumbered.before.but(battle=outnumbered.before.battle.but(undos=1))
    assert "Undone" in (await outnumbered.play("ann: /undo")).text  # the log's new entries don't count


async def test_only_the_last_few_of_the_computers_steps_keep_a_table(outnumbered):
    kept = await steps(outnumbered)
    people = {entry["seq"] for entry in await outnumbered.entries("ann") if entry["actor"] == outnumbered.id("ann")}
    assert len([seq for seq, before in kept if before and seq not in people]) <= REACH
    assert THINNED in [before for _, before in kept]


async def test_steps_out_of_reach_are_dropped(rpg):
    for _ in range(REACH + 2):
        await rpg.slash("bob", "log note", text="and then")
    assert len(await steps(rpg)) == REACH


async def test_every_undo_is_counted_however_history_is_replayed(duel):
    await duel.play("ann: /roll dice:2\nann: /move to:E2\nann: /move to:E3\nann: /undo")
    assert await undos(duel) == 1
    assert "re-rolls" in (await duel.play("restart\nann: /chip spend use:reroll")).text  # which plays the move again
    assert await undos(duel) == 1
    await duel.play("ann: /undo\nbob: [Agree]\nann: /undo")
    assert await undos(duel) == 3


async def test_a_bystander_can_neither_undo_nor_ask_to(duel):
    await duel.play("ann: /move to:E2\neve: /session join")
    before = await duel.state()
    reply = await duel.play("eve: /undo")
    assert (reply.private, reply.controls, await duel.state()) == (True, {}, before)


@pytest.mark.parametrize(
    ("played", "asker", "other"),
    [
        ("ann: /attack target:Jäger 1", "ann", "bob"),
        ("ann: /move to:E2", "bob", "ann"),
        ("ann: /edit piece:Hunter 1 field:armor value:1\nbob: [Agree]", "ann", "bob"),
    ],
    ids=["a roll", "the other side's", "what both agreed to"],
)
async def test_the_other_side_must_agree(duel, played, asker, other):
    await duel.play(played)
    await duel.play(f"{asker}: /undo")
    assert await undos(duel) == 0
    await duel.play(f"{other}: [Agree]")
    assert await undos(duel) == 1


async def test_taking_a_side_is_not_undone_alone_as_it_shows_that_sides_secrets(club):
    await start(club, "North Hunter", "South Jäger", "South Jäger")
    await club.play("bob: [Join]")
    reply = await club.play("bob: /undo")
    assert ("Agree" in reply.controls, (await club.state()).battle.side_of(club.id("bob"))) == (True, "South")


async def test_an_undo_puts_nobody_back_on_a_side_unasked(duel):
    """Or Ann could have hints and corrections against the computer, and then a game against Bob that hides them."""
    await duel.play("bob: /battle computer side:South level:rookie\nbob: [Hand South over]")
    assert f"<@{duel.id('bob')}> must agree" in (await duel.play("ann: /undo")).text
    assert (await duel.state()).battle.side_of(duel.id("bob")) is None
    await duel.play("bob: [Agree]")
    assert (await duel.state()).battle.side_of(duel.id("bob")) == "South"
