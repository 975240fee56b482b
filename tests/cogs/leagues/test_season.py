"""Leagues from their founding to their end."""

import pytest

from bot.app.leagues import fixtures
from tests.support.channels import fail, mend
from tests.support.leagues import Season

THREADS = ("POST", "/channels/*/threads")


async def test_a_round_robin_runs_itself_to_its_end(club):
    await club.play("""
        gm: /league new name:Winter scenario:duel, patrol
        ann: [Join]
        bob: [Join]
        cat: [Join]
        gm: /league standings
        gm: [Start]""")
    season, met = Season(club), []
    for scenario in ("Duel", "Patrol", "Duel"):
        [(where, players)] = (await season.running()).items()
        battle = (await club.state(where)).battle
        assert (battle.name.split()[0], battle.clock) == (scenario, 2 * 24 * 3600)
        assert all(f"<@{club.id(who)}>" in season.said(where) for who in players)
        met.append(players)
        closing = await season.concede(max(players))
        assert "Rematch" not in closing.controls
    assert sorted(map(sorted, met)) == [["ann", "bob"], ["ann", "cat"], ["bob", "cat"]]
    assert sorted(first for first, _ in met) == ["ann", "bob", "cat"]
    assert await season.table() == {"Ann": "3 3 0 0 9", "Bob": "3 2 0 1 6", "Cat": "3 1 0 2 3"}
    [board] = [post for post in club.posts("table") if "Won–drawn–lost" in post]
    assert "Winter: final standings" in board and "**Ann** · 9 points · 3–0–0" in board
    assert "Ann wins Winter" in club.posts("table")[-1]
    assert (await club.play("eve: /league new name:Spring")).headline == "Eve opens Spring"


async def test_a_swiss_of_five_has_three_rounds_and_drops_whoever_leaves(club):
    season = await Season.start(club, "ann", "bob", "cat", "dan", "eve", format="swiss")
    leaver = next(iter((await season.running()).values()))[0]
    await season.confirm(leaver, "league leave")
    while running := await season.running():
        await season.concede(max(next(iter(running.values()))))
    played = {name.lower(): row.split()[0] for name, row in (await season.table()).items()}
    assert played == dict.fromkeys(["ann", "bob", "cat", "dan", "eve"], "3") | {leaver: "1"}
    assert len(await season.threads()) == 6


async def test_on_a_ladder_a_challenge_opens_a_game_once_it_is_accepted(club):
    season = await Season.start(club, "ann", "bob", "cat", format="ladder")
    assert "isn't in Winter" in (await club.play("ann: /league challenge player:eve")).text
    await club.play("ann: /league challenge player:bob")
    for who in ("ann", "cat"):
        assert "for Bob to answer" in (await club.play(f"{who}: [Accept]")).text
    assert not await season.running()
    await club.play("bob: [Accept]")
    assert list((await season.running()).values()) == [["ann", "bob"]]
    assert "Ann has a game of Winter to finish" in (await club.play("cat: /league challenge player:ann")).text
    await season.concede("bob")
    await club.play("ann: /league standings\nann: [Challenge…] bob\nbob: [Accept]")
    assert list((await season.running()).values()) == [["bob", "ann"]]
    await season.confirm("gm", "league end")
    assert not await season.running()
    assert await season.table() == {"Ann": "1 1 0 0 3", "Bob": "1 0 0 1 0", "Cat": "0 0 0 0 0"}


async def test_somebody_who_leaves_loses_the_game_in_hand_and_all_that_remain(club):
    season = await Season.start(club, "ann", "bob", "cat", "dan")
    where = await season.thread_of("dan")
    await season.confirm("dan", "league leave")
    assert "The league has given this result" in season.said(where)
    assert "can't come back" in (await club.play("dan: /league join")).text
    while running := await season.running():
        await season.concede(max(next(iter(running.values()))))
    assert await season.table() == {"Ann": "3 3 0 0 9", "Bob": "3 2 0 1 6", "Cat": "3 1 0 2 3", "Dan": "3 0 0 3 0"}
    assert len(await season.threads()) == 4


async def test_a_league_keeps_the_house_rules_that_it_began_with(club):
    await club.play("gm: /session start tactical\ngm: /house-rules set key:heavy_gear.detection.night value:1")
    await club.play("gm: /league new name:Winter scenario:duel\nann: [Join]\nbob: [Join]\ngm: /house-rules reset")
    await club.play("gm: /league start")
    [where] = await Season(club).running()
    assert (await club.state(where)).rules.changes == {"heavy_gear.detection.night": 1}


async def test_without_the_right_to_open_threads_it_says_so_once_and_loses_nothing(club):
    fail(club, THREADS, 403, 50013)
    season = await Season.start(club, "ann", "bob", "cat", "dan")
    await club.restart()
    await club.wait(2 * fixtures.RETRY)
    [notice] = [post for post in club.posts("table") if "are waiting" in post]
    assert "Create Public Threads" in notice and f"<@{club.id('gm')}>" in notice
    assert not await season.threads()
    mend(club)
    await club.wait(fixtures.RETRY)
    assert len(await season.running()) == 2
    assert "Create Public Threads" not in (await club.play("ann: /league standings")).text


async def test_a_thread_that_was_opened_before_a_failure_is_used_and_no_other(club, monkeypatch, expected_errors):
    async def failing(*arguments):
        raise RuntimeError

    expected_errors.append("Unexpected error")
    with monkeypatch.context() as patch:
        patch.setattr(fixtures, "begin", failing)
        season = await Season.start(club, "ann", "bob")
    assert (await season.threads(), await season.running()) == (["game 1"], {})
    await club.restart()
    assert (await season.threads(), await season.running()) == (["game 1"], {"game 1": ["ann", "bob"]})


@pytest.mark.parametrize(("where", "refusal"), [("dm", "server"), ("forum/x", "forum"), ("table~x", "private")])
async def test_no_league_is_founded_where_no_thread_can_ever_open(club, where, refusal):
    reply = await club.slash("gm", "league new", where=where, name="Winter")
    assert refusal in reply.text and reply.private
    assert not await club.bot.service.database.read("SELECT 1 FROM leagues")


async def test_what_cannot_be_done_yet_or_any_more_is_refused(club):
    for line, refusal in [
        ("ann: /league join", "has no league"),
        ("gm: /league new name:Winter scenario:duel clock:soon", "A clock is"),
        ("gm: /league new name:Winter scenario:duel points:900", "Leave out points"),
        ("gm: /league new name:Winter scenario:duel\ngm: /league new name:Other", "until it is over"),
        ("ann: /league join\ngm: /league start", "at least two players"),
        ("ann: /league join", "already"),
        ("bob: /league leave", "aren't in Winter"),
        ("bob: /league join\ngm: /league start\ncat: /league join", "last round"),
        ("ann: /league challenge player:bob", "no ladder"),
        ("ann: /league refit", "no campaign"),
        ("gm: /league result player:ann outcome:win round:2", "no game in round 2"),
    ]:
        reply = await club.play(line)
        assert refusal in reply.text and reply.private, line


async def test_a_name_stays_text_in_the_export(club):
    season = await Season.start(club, "=1+1", "bob")
    assert list(await season.table()) == ["'=1+1", "Bob"]


@pytest.mark.heavy
async def test_a_league_of_64_opens_32_games_and_shows_everybody(club):
    players = [f"player{number}" for number in range(64)]
    season = await Season.start(club, *players, format="swiss")
    assert "is full" in (await club.play("ann: /league join")).text
    assert sorted(who for two in (await season.running()).values() for who in two) == sorted(players)
    board = await club.play("ann: /league standings")
    assert "round 1 of 6" in board.headline and board.text.count("0–0–0") == 64 and not board.files
    assert (await club.play("ann: [Games]")).text.count(" v ") == 32


@pytest.mark.parametrize("begins", ["", "gm: [Start]"], ids=["before its start", "a ladder between games"])
async def test_ending_a_league_is_confirmed_though_no_game_is_in_hand(club, begins):
    await club.play(f"gm: /league new name:Winter format:ladder scenario:duel\nann: [Join]\nbob: [Join]\n{begins}")
    assert "can't be undone" in (await club.play("gm: /league end")).text
    assert "ends Winter" in (await club.play("gm: [End the league]")).headline
