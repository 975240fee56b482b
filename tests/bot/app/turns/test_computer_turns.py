import pytest

from bot.app.turns import computer
from rules.engine.turns.waiting import awaited
from tests.support.computer import in_this_process

START = "ann: /battle start scenario:patrol computer:rookie\nann: /orders initiative:level first:them"


@pytest.fixture
def trips(monkeypatch):
    return in_this_process(monkeypatch)


async def until_the_computer_has_played(club):
    await club.play(START)
    while not any("has played" in post for post in club.posts("table")):
        await club.play("ann: /combat next")
    assert club.id("ann") in awaited(table := await club.state())[0].players(table)
    return sum("has played" in post for post in club.posts("table"))


async def test_a_whole_turn_is_one_trip_and_writes_the_table_once(club, trips):
    assert await until_the_computer_has_played(club) == 1
    _, (_, done) = trips[-1]
    written = [statement.sql.split()[:3] for statement in done.statements]
    assert written.count(["INSERT", "INTO", "steps"]) >= 5  # an order or more for each of its five
    assert written.count(["INSERT", "INTO", "tables"]) == written.count(["DELETE", "FROM", "steps"]) == 1


async def test_a_turn_that_outlasts_its_trip_goes_on_in_others(club, trips, monkeypatch):
    monkeypatch.setattr(computer, "THINKING", -1)
    await club.play(START)
    await club.play("ann: /combat next")
    assert len(trips) > 1
    assert club.id("ann") in awaited(table := await club.state())[0].players(table)


async def test_an_order_that_goes_wrong_is_logged_and_passed(club, trips, monkeypatch, expected_errors, caplog):
    expected_errors.append("The computer passes")
    monkeypatch.setattr(computer, "choose", lambda *arguments: 1 / 0)
    await until_the_computer_has_played(club)
    assert "ZeroDivisionError" in caplog.text
