"""The elite's turns wait for each other, and nothing else waits for them."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.app import workers
from bot.app.searches import Searches
from bot.app.turns.computer import play_turn
from bot.interactions.calls import unprompted
from bot.interactions.handler import Handler
from bot.timekeeper import PATIENCE
from rules.computer.elite.planning import Planner
from rules.core.refusals import Refusal
from rules.engine.orders.listing import Turn
from rules.engine.turns.activation import KeptActivation
from rules.heavy_gear.turn.opening import Opening
from tests.support.battles import scenario_text
from tests.support.computer import in_this_process

FILE = "test.toml", scenario_text("North Hunter E3 S", "South Jäger E6 N")


async def served(searches, *jobs):
    """The order in which jobs that all come at once get a process. A job is a table's id, or a hint's number."""
    order = []

    async def search(job):
        async with searches.for_hint() if isinstance(job, int) else searches.for_turn(job):
            order.append(job)
            await asyncio.sleep(0)

    await asyncio.gather(*map(search, jobs))
    return order


async def test_a_table_that_is_tapped_again_and_again_holds_one_place():
    assert (await served(Searches(), "a", "a", "a", "b", "c", "d"))[:4] == ["a", "b", "c", "d"]


async def test_a_hint_waits_for_the_turns_before_it_and_no_turn_waits_for_a_second_hint():
    assert await served(Searches(), "a", "b", "c", 1, 2, 3, "d") == ["a", "b", "c", 1, "d", 2, 3]


async def test_those_in_line_are_turned_away_when_the_bot_stops():
    searches = Searches()
    async with searches.for_turn("a"), searches.for_turn("b"):
        waiting = asyncio.create_task(served(searches, "c"))
        await asyncio.sleep(0)
        searches.close()
    with pytest.raises(Refusal, match="restarting"):
        await waiting


async def until_the_computers_turn(club, monkeypatch, where, level):
    """Ann hands her turn over, and the bot stops before the computer has played it."""
    await club.slash("ann", "battle start", where=where, file=FILE)
    await club.press("bob", "Join")
    for who, first in (("ann", "me"), ("bob", "them")):
        await club.slash(who, "orders", where=where, initiative="level", first=first)
    await club.slash("ann", "battle computer", where=where, side="North", level=level)
    with monkeypatch.context() as patch:
        patch.setattr(Handler, "_let_computer_play", AsyncMock())
        await club.press("ann", "Hand North over")


def turns_at(club, where):
    return sum("has played" in post for post in club.posts(where))


async def test_the_elite_makes_every_plan_on_its_own_worker(club, monkeypatch):
    trips, planned_on = [], []

    async def note(worker):
        trips.append(worker)

    def planner(foresight, unit):
        planned_on.append((trips[-1], type(Turn(foresight.view).due)))
        return Planner(foresight, unit)

    monkeypatch.setattr("rules.computer.elite.player.Planner", planner)
    in_this_process(monkeypatch, note)
    await club.slash("ann", "battle start", file=FILE, computer="elite")
    while not turns_at(club, "table"):
        await club.play("ann: /combat next")
    assert {worker for worker, _ in planned_on} == {workers.ELITE}
    assert {decision for _, decision in planned_on} >= {Opening, KeptActivation}


async def test_after_a_restart_the_elites_turns_go_on_and_hold_up_no_other_table(club, monkeypatch):
    elites, done = ["one", "two"], {workers.COMPUTER: asyncio.Event(), workers.ELITE: asyncio.Event()}

    async def slowly(worker):
        await club.env.external_wait(done[worker].wait(), reason="the computer thinks")

    monkeypatch.setattr("bot.timekeeper.PATIENCE", PATIENCE)
    in_this_process(monkeypatch, slowly)
    for where in (*elites, "quick"):
        await until_the_computers_turn(club, monkeypatch, where, "elite" if where in elites else "rookie")
    await club.restart()
    done[workers.COMPUTER].set()
    await club.wait(5)
    assert [where for where in (*elites, "quick") if turns_at(club, where)] == ["quick"]
    done[workers.ELITE].set()
    await club.wait(5)
    assert [where for where in elites if turns_at(club, where)] == elites


async def test_a_table_is_not_locked_while_it_is_in_line(club, monkeypatch):
    in_this_process(monkeypatch)
    await until_the_computers_turn(club, monkeypatch, "table", "elite")
    service, caller = club.bot.service, unprompted(str(club.channel("table").id))
    async with service.searches.for_turn("a"), service.searches.for_turn("b"):
        turn = asyncio.create_task(play_turn(service, caller))
        await asyncio.sleep(0)
        async with asyncio.timeout(10), service.transaction(caller):
            assert not turn.done()
    assert "has played" in (await turn)[0].text
