"""The computer's turn, as the table sees it."""

from unittest.mock import AsyncMock

from bot.app import workers
from bot.interactions.handler import Handler
from bot.practice.reply import text_of
from tests.support.battles import scenario_text
from tests.support.club_battles import CLOSE, begin, pinged


async def test_the_computer_plays_the_opposition_at_an_open_table_and_stops_with_the_last_player(rpg):
    await rpg.play(
        """ann: /add character name:Vale bld:-3 fit:-3
        gm: /add character name:Soldier count:3
        gm: /map new land:plains width:8 height:8 seed:a
        gm: /map place piece:Vale, Soldier 1, Soldier 2, Soldier 3 hex:D4
        ann: /settings name:auto-defend value:on
        gm: /battle computer side:Opposition
        gm: /combat start"""
    )
    for _ in range(8):
        if not (await rpg.piece("Vale")).out_of_action:
            await rpg.play("ann: /combat next")
    assert (await rpg.piece("Vale")).out_of_action and (await rpg.state()).round < 10
    await rpg.play("gm: /battle take side:Opposition")
    assert (await rpg.piece("Soldier 1")).owner == rpg.id("gm")


async def test_the_computers_turn_is_one_card_with_one_picture(club):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text(*CLOSE)), computer="rookie")
    await club.play("ann: /orders initiative:level first:me")
    seen = len(club.posts("table"))
    if "has played" not in club.replies[-1].text:
        await club.play("ann: /combat next")
    [card] = [m for reply in club.replies for m in reply.messages if "has played" in text_of(m)]
    assert len(card.attachments) == 1 and "Jäger 1 moves from" in text_of(card)
    assert pinged(club, seen) == []


async def test_a_restart_finds_the_computers_turn(club, monkeypatch):
    await begin(club)
    with monkeypatch.context() as patch:
        patch.setattr(Handler, "_let_computer_play", AsyncMock())
        await club.play("ann: /battle computer side:North level:rookie\nann: [Hand North over]")
    await club.restart()
    await club.wait(5)
    assert "has played" in "".join(club.posts("table")[-2:])


async def test_a_computer_that_fails_to_choose_passes(club, monkeypatch, expected_errors):
    expected_errors.append("The computer passes")
    await begin(club)
    monkeypatch.setattr(workers.COMPUTER, "run", AsyncMock(side_effect=workers.WorkerFailed))
    assert "South to act" in (await club.play("ann: /battle computer side:North\nann: [Hand North over]")).text
