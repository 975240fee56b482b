"""A big table's work, and any table's files, stay out of the workers and the thread that other tables need."""

import threading
from unittest.mock import AsyncMock

import pytest

from bot.app import big_tables, transaction, workers
from cogs.shared import map_picture
from rules.engine import history
from rules.engine.viewing import view_of
from tests.support.battles import scenario_text
from tests.support.workbooks import xlsx


@pytest.fixture
def threads(monkeypatch):
    """The thread of each action, as it is played or played again."""
    seen, perform = [], history.perform

    def noted(*arguments):
        seen.append(threading.current_thread())
        return perform(*arguments)

    monkeypatch.setattr(history, "perform", noted)
    monkeypatch.setattr(transaction, "perform", noted)
    return seen


@pytest.fixture
def play_is_busy(monkeypatch):
    for worker in (workers.CARDS, workers.COMPUTER):
        monkeypatch.setattr(worker, "run", AsyncMock(side_effect=workers.WorkerFailed))


async def test_history_is_replayed_off_the_event_loop(rpg, threads):
    await rpg.play("ann: /roll dice:2")
    threads.clear()
    await rpg.play("ann: /chip spend use:reroll\ngm: /undo")
    assert threads and threading.current_thread() not in threads


async def test_a_big_tables_history_is_replayed_in_a_worker_with_its_maps_and_questions(rpg, threads):
    await rpg.play("gm: /map new land:blank width:50 height:50")
    before = await rpg.state()
    await rpg.play("ann: /roll dice:d8+d4\ngm: /map paint hexes:A1 terrain:rough\nrestart")
    threads.clear()
    assert "re-rolls" in (await rpg.play("ann: [Re-roll a die]\nann: [Choose one] d4")).text
    assert "Only somebody at this table" in (await rpg.play("eve: /undo")).text
    await rpg.play("gm: /undo\ngm: /undo")
    assert (threads, await rpg.state()) == ([], before)
    await rpg.play("gm: /map paint hexes:A2 terrain:rough\ngm: /undo\nrestart")
    assert await rpg.state() == before


async def test_only_a_big_tables_orders_leave_the_event_loop(rpg, threads):
    await rpg.play(f"gm: /add character name:Guard count:{big_tables.MAX_PIECES + 1}\ngm: /roll dice:2")
    assert [thread is threading.current_thread() for thread in threads] == [True, False]


async def test_a_big_map_is_drawn_without_the_other_tables_worker(rpg, play_is_busy):
    assert list((await rpg.play("gm: /map new land:blank width:50 height:50")).files) == ["map.jpg"]
    assert list((await rpg.play("gm: /map new land:blank")).files) == []


async def test_files_and_replays_need_none_of_plays_workers(club, play_is_busy):
    await club.slash("ann", "battle start", file=("a.toml", scenario_text("North Hunter E1", "South Jäger E8")))
    assert "replay.gif" in (await club.play("ann: /battle replay")).files
    await club.slash("gm", "session start", where="other")
    roster = "a.xlsx", xlsx([["name", "profile"], ["Scout", "Hunter"]])
    assert "imports 1 piece" in (await club.slash("gm", "roster import", where="other", file=roster)).text


async def test_a_picture_that_would_take_too_many_lines_of_sight_is_not_shaded(club, monkeypatch):
    text = scenario_text("North Hunter E1", "South Jäger E8", terrain="\n".join(key * 9 for key in "...jjj..."))
    await club.slash("ann", "battle start", file=("a.toml", text))
    view, shaded = view_of(await club.state(), club.id("ann")), []
    for most in (9 * 9, 9 * 9 - 1):
        monkeypatch.setattr(map_picture, "MAX_SIGHTS", most)
        shaded.append(bool(map_picture.picture_of(view).dimmed))
    assert shaded == [True, False]
