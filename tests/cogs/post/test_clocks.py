"""Clocks, pauses and time away, under a clock that the test moves."""

import asyncio
import re

import pytest

from bot.client import Adjutant
from bot.clock import SideClock
from bot.store import clocks
from rules.engine.turns.waiting import awaited
from tests.support.battles import scenario_text
from tests.support.channels import POSTS, fail, mend
from tests.support.club_battles import CLOSE, DAY, pinged

HOUR = 3600
EDGES = '{ North = "N", South = "S" }'
FAR = ("North Truck A1 S", "South Truck I9 N")


async def begin(club, clock="1h", pieces=CLOSE, **options):
    """Ann is to act, and always moves first."""
    file = "test.toml", scenario_text(*pieces, rounds=12)
    await club.slash("ann", "battle start", file=file, **({"clock": clock} if clock else {}), **options)
    await club.play("bob: [Join]\nann: /orders initiative:level first:me\nbob: /orders initiative:level first:them")


async def announce(club, event):
    """Wait for the bot's listeners too, as simcord waits only for those of its own events."""
    running = asyncio.all_tasks()
    with club.env.time_context():
        club.bot.dispatch(event, 0)
    await asyncio.gather(*asyncio.all_tasks() - running)


def late(club):
    return [post.split()[1] for post in club.posts("table") if "runs out of time" in post]


async def hours_left(club, who):
    deadline = re.search(r"(?:Your time|your reserve) runs out <t:(\d+):R>", (await club.play(f"{who}: /turn")).text)
    return deadline and round((int(deadline[1]) - club.env.now().timestamp()) / HOUR, 1)


async def test_a_turn_has_its_time_and_the_reserve_and_then_the_rookie_plays_it(club):
    await begin(club)
    assert "<t:" in club.posts("table")[-1] and await hours_left(club, "ann") == 4
    await club.wait(4 * HOUR - 60)
    assert not late(club)
    await club.wait(120)
    assert (late(club), pinged(club)[-1], "rookie has played for Ann" in str(club.posts("table"))) == (
        ["North"],
        "Bob",
        True,
    )
    assert (await club.state()).battle.forces["North"].players == (club.id("ann"),)


async def test_only_time_beyond_a_turns_own_comes_out_of_the_reserve(club):
    await begin(club)
    await club.wait(2.5 * HOUR)
    await club.play("ann: /combat next")
    await club.wait(0.9 * HOUR)
    await club.play("bob: /combat next")
    assert await hours_left(club, "ann") == 2.5
    await club.play("ann: /combat next")
    assert await hours_left(club, "bob") == 4


async def test_after_three_turns_in_a_row_the_other_side_may_claim(club):
    await begin(club, pieces=FAR)
    for hours in (4, 1, 1):
        assert "Claim the win" not in (await club.play("bob: /battle status")).controls
        await club.wait(hours * HOUR + 10)
        await club.play("bob: /combat next")
    assert "kept waiting" in (await club.play("ann: [Claim the win]")).text
    assert "Claim the win" in (await club.play("ann: /roll dice:1\nbob: /battle status")).controls
    await club.play("ann: /combat next")
    assert "gone on" in (await club.play("bob: [Claim the win]")).text
    for _ in range(3):
        await club.play("bob: /combat next")
        await club.wait(HOUR + 10)
    assert "South wins" in (await club.play("bob: /battle status\nbob: [Claim the win]\nbob: [Claim the win]")).text


async def test_a_clock_replaces_the_claim_by_reminders(club):
    await begin(club)
    await club.play("ann: /settings name:remind value:1\nbob: [Agree]")
    await club.wait(3 * HOUR + 60)
    assert "last reminder" in club.posts("table")[-1]
    assert "Claim the win" not in (await club.play("bob: /battle status")).controls


async def test_no_time_runs_until_the_call_is_delivered(club):
    await begin(club)
    await club.play("bob: /roll dice:1")
    fail(club, POSTS, 403, 50013)
    await club.wait(4 * HOUR + 60)  # the rookie plays for Ann, and the call to Bob is refused
    await club.wait(5 * HOUR)
    mend(club)
    await club.wait(HOUR)
    assert (late(club), pinged(club)[-1], (await club.state()).round) == (["North"], "Bob", 1)
    assert 3 <= await hours_left(club, "bob") <= 4


@pytest.mark.parametrize("killed", [False, True])
async def test_no_time_runs_while_the_bot_is_down(club, killed):
    await begin(club)
    await club.wait(2.5 * HOUR)
    keeper = club.bot.get_cog("Timekeeper")
    with club.env.time_context():
        keeper._task.cancel() if killed else await club.bot.remove_cog("Timekeeper")
    await club.wait(5 * HOUR)
    keeper._cut_off.add(0)  # a killed process notes nothing on its way out
    await club.restart()
    await club.wait(1)
    assert not late(club) and 1.5 <= await hours_left(club, "ann") <= (2.5 if killed else 1.5)


async def test_no_time_runs_while_discord_is_out_of_reach(club):
    await begin(club)
    await club.wait(HOUR)
    for event, lasts in (("shard_disconnect", 4 * HOUR), ("shard_resumed", 1)):
        await announce(club, event)
        await club.wait(lasts)
    assert (late(club), await hours_left(club, "ann")) == ([], 3)


async def test_a_pause_takes_agreement_and_either_side_ends_it(club):
    await begin(club)
    await club.wait(HOUR)
    assert "Agree" in (await club.play("ann: /battle pause")).controls
    assert "paused" in (await club.play("bob: [Agree]")).text
    seen = len(club.posts("table"))
    await club.wait(DAY + HOUR)
    assert len(club.posts("table")) == seen
    assert "no side" in (await club.play("eve: /battle resume")).text
    await club.play("bob: /battle resume")
    assert (pinged(club, seen), await hours_left(club, "ann")) == (["Ann"], 3)
    assert (await club.state()).battle.corrections == 0


async def test_time_away_stops_the_clock_and_what_isnt_used_is_given_back(club):
    await begin(club)
    await club.play("ann: /away days:10")
    await club.wait(DAY)
    await club.play("ann: /away days:0")
    assert await hours_left(club, "ann") == 4
    await club.play("ann: /away days:14")
    assert (late(club), await hours_left(club, "ann")) == ([], 13 * 24 + 4)


def test_a_side_that_has_had_its_fourteen_days_gets_no_more():
    back = SideClock().away(14 * DAY, 0)
    assert (back.is_away(13 * DAY), back.away(20 * DAY, 15 * DAY).is_away(15 * DAY)) == (True, False)


async def test_somebody_who_is_away_isnt_reminded_even_in_a_battle_that_they_join_meanwhile(club):
    await club.play("ann: /away days:2")
    await begin(club, clock=None)
    await club.wait(DAY + 60)
    assert "Still waiting" not in str(club.posts("table"))
    await club.wait(DAY)
    assert "Reminder 1 of 3" in club.posts("table")[-1]


async def test_by_rounds_the_rookie_finishes_the_draft_of_a_side_that_is_out_of_time(club):
    await begin(club, pieces=FAR, pace="rounds")
    await club.play("bob: /turn\nbob: [Send orders]\nbob: [Send it]\nann: /turn\nann: [Other hex]\n{Hex: B1}")
    await club.wait(4 * HOUR + 60)
    moves = [it["result"]["path"] for it in await club.entries("ann") if it["result"].get("piece") == "Truck 1"]
    assert (late(club), moves[0], (await club.state()).round) == (["North"], ["A1", "B1"], 2)


async def test_a_deadline_costs_nothing_until_its_time(club, monkeypatch):
    await begin(club, "2h")
    looked, load = [], clocks.load
    monkeypatch.setattr(clocks, "load", lambda *given: looked.append(given) or load(*given))
    await club.wait(8 * HOUR - 60)
    assert not looked
    await club.wait(120)
    assert late(club) == ["North"]


async def test_a_bad_clock_starts_nothing(club):
    reply = await club.play("ann: /battle start scenario:duel clock:30")
    assert (reply.private, "with its unit" in reply.text, (await club.state()).session) == (True, True, None)


async def test_an_undo_buys_no_time(club):
    await begin(club)
    await club.wait(2 * HOUR)
    await club.play("ann: /combat next\nann: /undo")
    assert await hours_left(club, "ann") == 2


async def test_nor_does_an_undo_of_an_answer_that_led_to_another_question(club):
    await club.slash(
        "ann",
        "battle start",
        file=("test.toml", scenario_text("North Hunter", "South Jäger", edges=EDGES)),
        clock="1h",
        pace="rounds",
    )
    await club.play("bob: [Join]")
    await club.wait(2 * HOUR)
    await club.play("ann: /combat next")
    await club.wait(HOUR)
    await club.play("ann: /undo")
    assert await hours_left(club, "ann") == 1


async def test_an_undo_that_is_agreed_begins_the_turn_afresh(club):
    await begin(club)
    await club.wait(0.5 * HOUR)
    await club.play("ann: /combat next\nbob: /undo\nann: [Agree]")
    assert await hours_left(club, "ann") == 4


async def test_the_panel_says_when_the_reserve_begins(club):
    await begin(club)
    due, out = map(
        int,
        re.search(
            r"due <t:(\d+):R>, and your reserve runs out <t:(\d+)", (await club.play("ann: /turn")).text
        ).groups(),
    )
    assert out - due == 3 * HOUR


async def test_no_time_runs_before_the_bot_has_reached_discord(club, monkeypatch):
    await begin(club)
    with monkeypatch.context() as patch:
        dispatch = Adjutant.dispatch
        patch.setattr(Adjutant, "dispatch", lambda *given: given[1] == "shard_connect" or dispatch(*given))
        await club.restart()
    await club.wait(5 * HOUR)
    await announce(club, "shard_connect")
    await club.wait(1)
    assert (late(club), await hours_left(club, "ann")) == ([], 4)


async def test_time_may_run_out_for_somebody_who_has_been_erased(club):
    await begin(club, pieces=FAR)
    await club.play("ann: /privacy forget\nann: [Forget me]")
    await club.wait(4 * HOUR + 60)
    assert "Nobody plays that side now" in str(club.posts("table"))
    await club.play("bob: /battle computer side:North")
    assert (await club.state()).battle.forces["North"].level == "veteran"


@pytest.mark.parametrize("dodge", ["ann: /away days:1\nann: /away days:0", "ann: /combat next\nann: /undo"])
async def test_with_no_clock_the_last_reminder_cant_be_put_off_without_playing(club, dodge):
    await begin(club, clock=None)
    await club.play("ann: /settings name:remind value:1\nbob: [Agree]")
    await club.wait(3 * HOUR + 60)
    await club.play(dodge)
    played = [wait.side for wait in awaited(await club.state())] == ["South"]
    assert played or "Claim the win" in (await club.play("bob: /battle status")).controls
