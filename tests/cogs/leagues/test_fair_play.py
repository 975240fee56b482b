"""Who can change a league or its games, and what nobody can get out of."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.cheat import Cheat
from tests.support.leagues import Season

ANN_WINS = {"Ann": "1 1 0 0 3", "Bob": "1 0 0 1 0"}
SECRET = "Zyxor"
FORCE = ("force.csv", f"name,profile\n{SECRET},Iguana\nOther,Hunter".encode())


@pytest.mark.parametrize("command", ["start", "end", "result player:ann outcome:win"])
async def test_only_the_organiser_or_manage_channels_changes_a_league(club, command):
    await club.play("gm: /league new name:Winter scenario:duel\nann: [Join]\nbob: [Join]")
    if command.startswith("result"):
        await club.play("gm: /league start")
    for who in ("ann", "eve"):
        assert "Only Gm, who organises Winter" in (await club.play(f"{who}: /league {command}")).text
    confirming = "\nadmin: [End the league]" if command == "end" else ""
    assert not (await club.play(f"admin: /league {command}{confirming}")).private


async def test_a_result_is_awarded_and_corrected_in_public_and_both_are_listed(club):
    season = await Season.start(club, "ann", "bob")
    await club.play("gm: /league result player:bob outcome:loss")
    assert (await season.table(), await season.running()) == (ANN_WINS, {})
    assert "North wins" in season.said("game 1")
    assert (await club.play("admin: /league result player:bob outcome:draw")).headline == "Round 1: Ann draws with Bob"
    assert await season.table() == {"Ann": "1 0 1 0 1", "Bob": "1 0 1 0 1"}
    listed = (await club.play("eve: /league standings\neve: [Games]")).text
    assert "Ann beats Bob, by a ruling of Gm's" in listed and "Ann draws with Bob, by a ruling of Admin's" in listed
    assert "0 won, 1 drawn, 0 lost" in (await club.play("ann: /record")).text


async def test_a_correction_that_would_end_the_next_game_asks_first(club):
    season = await Season.start(club, "ann", "bob", "cat", "dan")
    for players in (await season.running()).values():
        await season.concede(max(players))
    asked = await club.play("gm: /league result player:ann outcome:loss")
    assert list(asked.controls) == ["Award round 2"]
    await club.play("gm: /league result player:ann outcome:loss round:1")
    assert ((await season.table())["Ann"], len(await season.running())) == ("1 0 0 1 0", 2)


@pytest.mark.parametrize("who", ["gm", "admin"])
async def test_a_result_for_ones_own_game_takes_the_opponents_agreement(club, who):
    season = await Season.start(club, who, "bob")
    await club.play(f"{who}: /league result player:bob outcome:loss")
    for other in ("gm", "admin", "eve"):
        assert "Bob must agree" in (await club.play(f"{other}: [Agree]")).text
    await club.play("bob: [Decline]")
    assert (await season.table())["Bob"] == "0 0 0 0 0"
    await club.play(f"{who}: /league result player:bob outcome:draw\nbob: [Agree]")
    assert (await season.table())["Bob"] == "1 0 1 0 1"


async def test_a_game_has_no_gm_no_computer_and_no_other_players(club):
    season = await Season.start(club, "ann", "bob")
    where = await season.thread_of("ann")
    for who, command, options in [
        ("ann", "battle computer", {"side": "North"}),
        ("eve", "battle take", {"side": "North"}),
        ("admin", "session gm", {"player": "admin"}),
        ("gm", "settings", {"name": "fog", "value": "off"}),
    ]:
        assert "This is a league game" in (await club.slash(who, command, where=where, **options)).text


async def test_a_correction_takes_the_organiser_and_not_the_opponent(club):
    season = await Season.start(club, "ann", "bob")
    where = await season.thread_of("ann")
    gear = next(it for it in (await club.state(where)).pieces.values() if it.side == "North")
    asked = await club.slash("ann", "battle end", where=where)
    assert "Gm must agree" in (await club.press("bob", "Agree", on=asked)).text
    asked = await club.slash("ann", "edit", where=where, piece=gear.name, field="armor", value="9")
    if "Ask" in asked.controls:
        asked = await club.press("ann", "Ask")
    await club.press("gm", "Agree", on=await club.press("gm", "Read it") if "Read it" in asked.controls else asked)
    assert (await club.state(where)).pieces[gear.id].armor == 9
    await club.slash("gm", "undo", where=where)
    assert (await club.state(where)).pieces[gear.id].armor == gear.armor


async def test_the_organisers_own_game_cannot_be_corrected_or_called_off(club):
    season = await Season.start(club, "gm", "bob")
    where = await season.thread_of("gm")
    for who in ("gm", "bob"):
        for command in ("battle end", "session end"):
            assert "organiser who isn't playing" in (await club.slash(who, command, where=where)).text


@pytest.mark.parametrize("command", ["privacy purge", "session end"])
async def test_a_player_who_uses_manage_channels_to_be_rid_of_a_game_loses_it(club, command):
    season = await Season.start(club, "ann", "admin")
    await season.confirm("admin", command, await season.thread_of("admin"))
    assert await season.table() == {"Ann": "1 1 0 0 3", "Admin": "1 0 0 1 0"}
    assert "0 won, 0 drawn, 1 lost" in (await club.play("admin: /record")).text


@pytest.mark.parametrize("who", ["gm", "admin"])
async def test_a_player_who_ends_the_league_loses_their_game_in_hand(club, who):
    season = await Season.start(club, "ann", who)
    assert "You lose" in (await club.play(f"{who}: /league end")).text
    await club.play(f"{who}: [End the league]")
    assert (await season.table(), await season.running()) == ({"Ann": "1 1 0 0 3", who.title(): "1 0 0 1 0"}, {})
    assert "0 won, 0 drawn, 1 lost" in (await club.play(f"{who}: /record")).text


@pytest.mark.parametrize(("who", "command"), [("admin", "privacy purge"), ("gm", "battle end")])
async def test_a_game_that_somebody_else_calls_off_is_a_draw(club, who, command):
    season = await Season.start(club, "ann", "bob")
    await season.confirm(who, command, await season.thread_of("ann"))
    assert await season.table() == {"Ann": "1 0 1 0 1", "Bob": "1 0 1 0 1"}


async def test_a_finished_game_is_not_changed_by_undo_a_friendly_or_a_purge(club):
    season = await Season.start(club, "ann", "bob")
    await season.concede("bob")
    assert "no recent change" in (await club.slash("bob", "undo", where="game 1")).text
    await club.slash("bob", "battle start", where="game 1", scenario="duel", opponent="ann")
    await club.play("ann: [Accept]")
    await season.concede("ann")
    await season.confirm("admin", "privacy purge", "game 1")
    assert await season.table() == ANN_WINS


async def test_a_game_whose_table_is_damaged_can_still_be_awarded(club, expected_errors):
    season = await Season.start(club, "ann", "bob")
    await season.threads()
    expected_errors.append("won't load")
    with closing(sqlite3.connect(club.path)) as database, database:
        database.execute("UPDATE tables SET state = '{\"game\": 1}'")
    await club.restart()
    await club.play("gm: /league result player:ann outcome:win\ngm: /help")
    assert "Ann wins Winter" in season.said()


async def test_a_forgotten_player_is_gone_and_the_others_standings_and_ratings_stay(club):
    await club.slash("bob", "force import", file=FORCE)
    await club.play("gm: /league new name:Winter campaign:true points:1000")
    await club.play("ann: [Join]\nbob: /league join force:force\ncat: [Join]\ndan: [Join]\ngm: [Start]")
    season = Season(club)
    await season.fight(await season.thread_of("bob"), None)
    await season.concede("dan")
    [content] = (await club.slash("bob", "privacy export")).files.values()
    mine = [line for line in map(json.loads, content.splitlines()) if {"league", "server"} & line.keys()]
    assert [set(line) & {"league_force", "rating", "outcome"} for line in mine] == [
        {"league_force"},
        {"rating"},
        {"outcome"},
    ]
    assert SECRET in str(mine[0]) and mine[1]["rating"]["points"]
    before, rating = await season.table(), (await club.play("cat: /record")).text.splitlines()[2]
    opponent = next(it for it in (await season.running())[await season.thread_of("bob")] if it != "bob").title()

    await season.confirm("bob", "privacy forget")
    after = await season.table()
    assert (await club.play("cat: /record")).text.splitlines()[2] == rating and "Rating" in rating
    assert int(after[opponent].split()[-1]) == int(before[opponent].split()[-1]) + 3
    assert all(after[name] == before[name] for name in before.keys() - {"Bob", opponent})
    with closing(sqlite3.connect(club.path)) as database:
        stored = "\n".join(database.iterdump())
        assert database.execute("SELECT count(*) FROM league_forces").fetchone() == (3,)
    assert club.id("bob") not in stored and "Bob" not in stored
    assert "Bob" not in next(post for post in club.posts("table") if "Won–drawn–lost" in post)


@pytest.mark.heavy
@pytest.mark.parametrize("who", ["gm", "admin", "ann"])
async def test_no_command_shows_a_sealed_force_or_gets_ann_a_win(club, who):
    await club.slash("bob", "force import", file=FORCE)
    await club.play("gm: /league new name:Winter campaign:true points:1000\nann: [Join]\nbob: /league join force:force")
    await club.play("gm: [Start]")
    season = Season(club)
    where = await season.thread_of("bob")
    assert SECRET not in season.said() + season.said(where)
    club.channels["table"] = club.channels[where]
    before, cheat = await club.state(), Cheat(club, who, [who])
    for command in (
        command for command in club.commands if command not in ("league end", "league leave", "league result")
    ):
        for given, _ in await cheat.attempts(command, "Hunter A"):
            replies, after = await cheat.send(command, given), await club.state()
            shown = "".join(f"{it.text}{it.files}{it.form}{it.controls}" for it in replies)
            assert SECRET not in shown or after.battle is None, (command, given)
            assert "North wins" not in shown and not after.gms, (command, given)
            if after != before:
                await club.wait(1)
                await cheat.rewind()


async def test_a_side_that_is_out_of_time_agrees_to_nothing_and_can_only_be_claimed_against(club):
    season = await Season.start(club, "ann", "bob", clock="1h")
    where = await season.thread_of("ann")
    await club.slash("ann", "orders", where=where, initiative="level", first="me", defend="free", fire="hold")
    for _ in range(8):
        if "Claim the win" in (status := await club.slash("ann", "battle status", where=where)).controls:
            break
        await club.slash("ann", "combat next", where=where)
        await club.wait(4 * 3600 + 600)
    assert "Hand it to the computer" not in status.controls
    assert "must agree" in (await club.slash("ann", "battle pause", where=where)).text
    await club.play("ann: [Claim the win]\nann: [Claim the win]")
    assert await season.table() == ANN_WINS
    assert "No rating yet" in (await club.play("ann: /record")).text
