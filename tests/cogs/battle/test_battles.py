"""Whole battles through the real commands, by taps and by post."""

import asyncio
import os
import re
import signal
from unittest.mock import AsyncMock

import discord
import pytest

from bot.app import workers
from bot.app.caller import Caller
from bot.app.controls.ids import read_press
from bot.app.dispatch import serve
from rules.core.people import Actor
from tests.support.club_battles import CLOSE, DAY, begin, pinged


def options(reply, menu):
    return [option["label"] for option in reply.controls[menu][1]["options"]]


async def test_one_command_starts_a_session_and_offers_the_other_side(club):
    reply = await club.play("ann: /battle start scenario:duel")
    assert {"Join", "Play the computer"} <= set(reply.controls) and "seed's hash" in reply.text
    assert (await club.state()).gms == []


async def test_with_no_scenario_the_stock_ones_are_offered(club):
    offer = await club.play("ann: /battle start")
    assert [label.split()[0] for label in options(offer, "Choose one")][:2] == ["duel", "patrol"]
    assert "Duel at the pump house" in (await club.play("ann: [Choose one] duel")).text


async def test_only_the_challenged_player_can_accept(club):
    await club.play("ann: /battle start scenario:duel opponent:bob")
    assert pinged(club) == ["Bob"]
    assert "kept for Bob" in (await club.play("cat: [Accept]")).text
    assert "Bob plays South" in (await club.play("bob: [Accept]")).text


async def test_a_thread_fights_its_own_battle_beside_its_channels(club):
    await club.slash("ann", "battle start", scenario="duel")
    await club.slash("bob", "battle start", where="table/x", scenario="patrol")
    assert (await club.state("table/x")).battle.name == "Patrol at Saltmarket"


async def test_a_move_and_a_shot_take_four_taps_and_the_channel_hears_of_the_move_once(club):
    await begin(club, settings='{ fog = "off" }')
    seen = len(club.posts("table"))
    await club.play("ann: [Take turn]")
    panel = await club.play("ann: [Move to…] E4")
    assert club.posts("table")[seen:] == []
    best = panel.controls["Attack…"][1]["options"][0]
    assert re.fullmatch(r"Jäger 1 · \w+.* · 4 hexes", best["label"])
    assert re.fullmatch(r"~\d+% to hit, [~<]\d+% to knock out", best["description"])
    await club.play("ann: [Attack…]", attack="2 2", defence="6 6")
    await club.play("ann: [Done]")
    shot, group, turn = club.posts("table")[seen:]
    assert "misses Jäger 1" in shot and "Hunter 1: E1 to E4" in group and "South to act" in turn
    assert pinged(club, seen) == ["Bob"]


async def test_the_best_move_is_never_into_a_hex_that_is_taken(club):
    await begin(club, "North Hunter E1 S", "North Cheetah D1 S", "South Jäger E8 N", settings='{ fog = "off" }')
    await club.play("ann: [Take turn]\nann: [Move to…]\nann: [Done]\nann: [Move to…]")
    assert len({at.hex for at in (await club.state()).map.positions.values()}) == 3


async def test_other_hex_takes_any_hex_and_says_what_would_work(club):
    await begin(club)
    await club.play("ann: [Take turn]\nann: [Other hex]")
    assert "It can reach E5" in (await club.play("ann: {Hex: E7}")).text
    await club.play("ann: [Other hex]\nann: {Hex: d2; Facing: SW}")
    table = await club.state()
    assert str(table.position(await club.piece("Hunter 1"))) == "D2 SW"


async def test_a_stale_panel_does_nothing_and_shows_how_things_stand(club):
    await begin(club)
    old = await club.play("ann: /turn")
    await club.play("ann: /move to:E2")
    before = await club.state()
    assert "out of date" in (await club.press("ann", "Done", on=old)).text
    assert await club.state() == before


async def test_two_teammates_tapping_at_once_give_one_order(club):
    await begin(club, *CLOSE, "South Jäger I9 N")
    await club.play("cat: /battle take side:North\nann: [Agree]\nann: /move actions:2")
    panels = {who: await club.play(f"{who}: /turn") for who in ("ann", "cat")}
    service, table_id = club.bot.service, str(club.channel("table").id)
    taps = []
    for who, panel in panels.items():
        menu = panel.controls["Attack…"][1]
        request = read_press(menu["custom_id"], [menu["options"][0]["value"]]).request
        caller = Caller(who, table_id, None, Actor(id=club.id(who), name=who), discord.utils.utcnow(), 1 << 20)
        taps.append(serve(service, caller, request))
    first, second = await asyncio.gather(*taps)
    assert (await club.piece("Hunter 1")).turn.actions_taken == 1
    assert "out of date" in second[0].text and "out of date" not in first[0].text


async def test_a_round_pings_nobody_more_than_three_times(club):
    await begin(club, north_first=False)
    for who in ("ann", "bob"):
        await club.play(f"{who}: [Take turn]\n{who}: [Take level]")
    winner = club.name((await club.bot.service.view(str(club.channel("table").id))).waits[0].players[0]).lower()
    await club.play(f"{winner}: [Take turn]\n{winner}: [We move first]\n{winner}: [Done]")
    assert 0 < max(map(pinged(club).count, ("Ann", "Bob"))) <= 3


async def test_reminders_survive_a_restart_and_stop_after_three(club):
    await begin(club)
    seen = len(club.posts("table"))
    await club.wait(DAY - 60)
    assert pinged(club, seen) == []
    await club.restart()
    await club.wait(5 * DAY)
    assert pinged(club, seen) == ["Ann"] * 3
    assert "kept waiting" in (await club.play("ann: [Claim the win]")).text
    assert (await club.play("bob: [Claim the win]")).private
    assert "South wins" in (await club.play("bob: [Claim the win]")).text


async def test_playing_after_the_last_reminder_takes_the_claim_away_and_asks_about_no_session(club):
    await begin(club)
    await club.play("ann: /settings name:remind value:1\nbob: [Agree]")
    await club.wait(DAY)
    assert "moves to E2" in (await club.play("ann: /move to:E2")).text
    assert "has gone on" in (await club.play("bob: [Claim the win]")).text


@pytest.mark.parametrize(
    "line",
    [
        "/add vehicle name:Grizzly",
        "/reload",
        "/heal piece:Hunter 1",
        "/cp set tactical:9",
        "/combat round",
        "/combat end",
        "/battle end",
        "/session end",
    ],
)
async def test_with_no_gm_a_correction_needs_the_other_sides_agree(club, line):
    await begin(club)
    await club.play("cat: /battle take side:North\nann: [Agree]")
    await club.play("ann: /attack target:Jäger weapon:LAC", attack="2 2", defence="6 6")
    await club.play("ann: /damage piece:Hunter 1 amount:16\nbob: [Agree]\nann: /cp spend use:action")
    before = await club.state()
    assert "Bob must agree" in (await club.play(f"ann: {line}")).text.replace(f"<@{club.id('bob')}>", "Bob")
    assert "must agree" in (await club.play("cat: [Agree]")).text
    assert (await club.state()).but(decisions=()) == before.but(decisions=())
    await club.play("bob: [Agree]")
    assert (await club.state()).but(decisions=()) != before.but(decisions=())


async def test_undo_takes_back_a_move_freely_but_a_passed_round_only_with_consent(club):
    await begin(club, settings='{ fog = "off" }')
    await club.play("ann: /move to:E2\nann: /undo")
    assert str((await club.state()).position(await club.piece("Hunter 1"))) == "E1 S"
    await club.play("ann: /combat next\nbob: /combat next")
    assert (await club.state()).round == 2
    assert "must agree" in (await club.play("bob: /undo")).text
    await club.play("ann: [Agree]")
    assert (await club.state()).round == 1
    assert "Done" in (await club.play("bob: /turn")).controls


async def test_conceding_asks_first_and_the_rematch_swaps_sides(club):
    await begin(club)
    assert (await club.play("ann: [Take turn]\nann: [More…] Concede")).private
    closing = await club.play("ann: [Concede]")
    assert "South wins Test" in closing.text and "Hunter 1" in closing.text and "replay.gif" in closing.files
    assert (await club.entries("ann"))[-1]["result"] == {
        "winner": "South",
        "rounds": 1,
        "score": {"North": 0, "South": 0},
        "undos": 0,
        "corrections": 0,
    }
    await club.play("ann: [Rematch]\nbob: [Accept]")
    assert (await club.piece("Jäger 1")).owner == club.id("ann")


async def test_a_miss_can_be_rerolled_before_the_round_ends_only_by_somebody_who_can_pay(club):
    await begin(club, settings='{ chips = "on", fog = "off" }')
    await club.play("ann: /combat next")
    await club.play("bob: /attack target:Hunter weapon:LAC", attack="2 2", defence="6 6")
    assert "re-roll, or let the dice stand" in (await club.play("bob: /combat next")).text
    await club.play("ann: [Take turn]\nann: [Let the dice stand]\nbob: [Take turn]\nbob: [Let the dice stand]")
    assert (await club.state()).round == 2


async def test_turns_are_kept_without_a_map(club):
    await club.play("""
        ann: /session start game:tactical
        ann: /settings name:turns value:kept
        ann: /add vehicle name:Hunter side:North
        bob: /add vehicle name:Jäger side:South
        ann: /combat start
        ann: /orders initiative:level first:me
        bob: /orders initiative:level first:them
        bob: /settings name:auto-defend value:on
        ann: [Take turn]
        ann: [Move to…] 4 hexes in walk""")
    shot = await club.play("ann: [Attack…] LAC · medium range", attack="2 2", defence="6 6")
    assert "misses Jäger" in shot.text and "−1 medium range" in shot.text


async def test_with_no_worker_a_battle_goes_on_by_panels_in_words(club, monkeypatch):
    await begin(club)
    monkeypatch.setattr(workers.CARDS, "run", AsyncMock(side_effect=workers.WorkerFailed))
    panel = await club.play("ann: /turn")
    assert (panel.files, "Hunter 1 · E1 S" in panel.text, len(options(panel, "Move to…"))) == ({}, True, 12)
    assert "South to act" in (await club.play("ann: [Done]")).text


async def test_a_worker_that_dies_between_taps_costs_nothing(club):
    await begin(club)
    await club.play("ann: /turn")
    os.kill(await workers.CARDS.run(os.getpid), signal.SIGKILL)
    assert list((await club.play("ann: [Overwatch]")).files) == ["map.jpg"]
