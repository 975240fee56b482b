"""Refits between a campaign's games."""

import re

import pytest

from bot.interactions.calls import unprompted
from tests.support.leagues import Season

FORCE = ("force.csv", b"name,profile\nAnvil,Hunter\nBolt,Hunter")
HOUR = 3600


async def after_a_game(club, *others):
    """Anvil has lost a fifth of its armor, and Ann the game. She has 240 supply."""
    await club.slash("ann", "force import", file=FORCE)
    await club.slash("gm", "league new", name="Winter", campaign=True, points=800, clock="1h", format="ladder")
    await club.play("ann: [Join]\nann: [Bring a force…] force\nann: /force delete name:force")
    for who in others:
        await club.play(f"{who}: /league join")
    await club.play("gm: /league start" + "\nann: /league challenge player:bob\nbob: [Accept]" * len(others))
    season = Season(club)
    where = await season.thread_of("ann")
    for who in ("ann", *others):
        await club.slash(who, "combat next", where=where)
    table_id = str(club.channel(where).id)
    async with club.bot.service.transaction(unprompted(table_id)) as transaction:
        anvil = next(piece for piece in transaction.table.pieces.values() if piece.name == "Anvil")
        transaction.save(transaction.table.with_piece(anvil.damaged(armor=3)))
    await season.concede("ann")
    return season


async def armor(season):
    table = await season.club.state(await season.thread_of("ann"))
    return next(piece.current_armor for piece in table.pieces.values() if piece.name == "Anvil")


@pytest.mark.parametrize(
    ("taps", "left", "supply"),
    [
        ("[Refit for me]", 15, 202),
        ("[My force]\n[Repair or replace…] Anvil\n[Done]", 15, 202),
        ("[My force]\n[Done]", 12, 240),
    ],
)
async def test_the_next_game_waits_for_a_refit_and_has_the_force_as_it_was_left(club, taps, left, supply):
    season = await after_a_game(club, "bob")
    await club.play("ann: /league challenge player:bob\nbob: [Accept]")
    assert not await season.running()
    card = await club.play(f"ann: {taps}")
    assert card.private and f"**{supply} supply**" in card.text and "Game 1, Skirmish: damaged" in card.text
    assert await armor(season) == left
    assert "in a battle now" in (await club.play("ann: [Refit for me]")).text


async def test_somebody_who_does_not_refit_has_it_done_after_one_clock_even_across_a_restart(club):
    season = await after_a_game(club)
    assert f"Refit, <@{club.id('ann')}>" in club.posts("table")[-1]
    await club.restart()
    await club.wait(HOUR - 60)
    assert not await season.running()
    await club.wait(60)
    assert (list((await season.running()).values()), await armor(season)) == ([["computer", "ann"]], 15)
    history = await club.play("ann: /league refit\nann: [History]")
    assert "**Bolt**\nRound 1, Skirmish: unharmed" in history.text


async def test_one_person_chooses_how_well_the_computer_plays(club):
    assert "Add campaign:true" in (await club.play("gm: /league new name:Winter computer:elite")).text
    season = await Season.start(club, "gm", campaign=True, points=750, computer="elite")
    battle = (await club.state(await season.thread_of("gm"))).battle
    assert {force.level for force in battle.forces.values()} == {None, "elite"}


async def test_one_person_plays_five_games_against_the_computer(club):
    season = await Season.start(club, "gm", campaign=True, points=750)
    assert "one person's campaign" in (await club.play("bob: /league join")).text
    for _ in range(5):
        await season.concede("gm")
    assert await season.table() == {"The computer": "5 5 0 0 15", "Gm": "5 0 0 5 0"}
    assert len(await season.threads()) == 5
    assert "Against the computer: 0 won, 0 drawn, 5 lost\nNo rating yet" in (await club.play("gm: /record")).text


async def test_a_game_against_the_computer_cannot_be_called_off(club):
    season = await Season.start(club, "gm", campaign=True, points=750)
    where = await season.thread_of("gm")
    assert "can't be called off" in (await club.slash("gm", "battle end", where=where)).text


@pytest.mark.parametrize(("who", "command"), [("gm", "session end"), ("gm", "league end"), ("admin", "privacy purge")])
async def test_any_other_way_out_of_a_game_against_the_computer_loses_it(club, who, command):
    season = await Season.start(club, who, campaign=True, points=750)
    where = await season.thread_of(who)
    assert re.search("You lose|as a loss", (await club.slash(who, command, where=where)).text)
    await season.confirm(who, command, where)
    assert await season.table() == {"The computer": "1 1 0 0 3", who.title(): "1 0 0 1 0"}
    assert "Against the computer: 0 won, 0 drawn, 1 lost" in (await club.play(f"{who}: /record")).text


async def test_a_force_over_the_limit_is_refused_with_its_total(club):
    await club.slash("ann", "force import", file=FORCE)
    reply = await club.play("gm: /league new name:Winter points:750\nann: /league join force:force")
    assert "760 points, which is 10 over" in reply.text
    assert await Season(club).table() == {}
