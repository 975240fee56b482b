import asyncio
import pickle
from functools import cache

import pytest

from bot.app import comparing
from bot.feeds import progress
from bot.interactions import responder
from bot.practice.reply import parts
from tests.support.channels import EDITS, messages, tries


class Bench:
    """Stands in for the worker. It plays `games` at once, and then never finishes another."""

    def __init__(self, games):
        self.games = games

    async def run(self, job):
        self.games -= 1
        if self.games < 0:
            await asyncio.sleep(3600)
        return played(pickle.dumps(job))


@cache
def played(job):
    """Most tests ask for the same seeded games."""
    return pickle.loads(job)()


@pytest.fixture(autouse=True)
def unhurried(club):
    comparing.Queue.of(club.bot.service).time_limit = comparing.TIME_LIMIT


@pytest.fixture
def stalled(monkeypatch):
    monkeypatch.setattr(comparing, "COMPARISONS", bench := Bench(1))
    return bench


async def ask(club, who="ann", where="table", **options):
    given = {"key": "defence", "values": "sum, best-and-worst", "scenario": "duel", "games": 4} | options
    return await club.slash(who, "house-rules test", where=where, **{k: v for k, v in given.items() if v is not None})


async def test_one_card_ends_as_the_chart_and_its_figures(club):
    await ask(club, key="command-points", values="addenda, tactical", games=2)
    [card], [text] = messages(club), club.posts("table")
    assert "in 2 games" in text and "addenda → tactical" in text
    assert "North wins" in text and "Hunter survives" in text
    assert any("items" in part for part in parts(card.components))
    await club.restart()
    assert club.posts("table") == [text]


async def test_a_rule_that_never_came_into_play_has_no_chart(club, stalled):
    stalled.games = 2
    reply = await ask(club, key="breach", values="more-than-double", games=2)
    assert "never came into play in 2 games" in reply.text and not reply.files


async def test_with_no_scenario_it_takes_one_that_suits_the_rule(club, stalled):
    stalled.games = 0
    assert "in Roadblock" in (await ask(club, key="size.4.threat", values="1, 3", scenario=None)).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"key": "chips.startling"}, "chips.starting"),
        ({"values": "sum, luck"}, "luck"),
        ({"values": ","}, "2 to 6"),
        ({"scenario": "nowhere"}, "stock scenario"),
        ({"key": "turns", "values": "free, kept"}, "no bearing"),
        ({"key": "railgun.damage", "values": "30, 40", "scenario": None}, "never meets"),
    ],
)
async def test_bad_input_is_refused_privately_and_takes_no_place(club, stalled, options, cause):
    stalled.games = 0
    reply = await ask(club, **options)
    assert reply.private and cause in reply.text
    assert "0 of 4 games" in (await ask(club)).text


async def test_the_others_are_told_their_place_and_follow_when_time_is_up(club, stalled):
    await ask(club)
    assert "1 test is ahead" in (await ask(club, "bob", "b")).text
    assert "2 tests are ahead" in (await ask(club, "cat", "c")).text
    assert "already" in (await ask(club, "bob", "b")).text
    stalled.games = 4
    await club.wait(comparing.TIME_LIMIT + 1)
    assert "I stopped after 1 of the 4 games" in club.posts("table")[0]
    assert "in 4 games" in club.posts("b")[0]
    assert "0 of 4 games" in club.posts("c")[0]
    assert not tries(club, EDITS)
    await club.wait(comparing.TIME_LIMIT + 1)
    assert "no time for even one game" in club.posts("c")[0]
    assert tries(club, EDITS) == 1  # as its interaction has expired


async def test_stopping_the_bot_ends_every_card(club, stalled):
    await ask(club)
    await ask(club, "bob")
    await club.bot.remove_cog("ExperimentRunner")  # as when the bot closes
    assert ["I was restarted" in text for text in club.posts("table")] == [True, True]


async def test_a_card_that_a_killed_process_left_is_ended_by_the_next(club, stalled, monkeypatch):
    await ask(club)

    async def killed(self, card, skippable):
        monkeypatch.undo()

    monkeypatch.setattr(progress.ProgressCard, "update", killed)
    await club.restart()
    assert "I was restarted" in club.posts("table")[0]
    assert tries(club, EDITS) == 1
    await club.restart()
    assert tries(club, EDITS) == 1


async def test_the_queue_is_bounded(club, stalled):
    for number in range(5):
        assert not (await ask(club, f"player{number}")).private
    late = await ask(club, "late")
    assert late.private and "4 tests are waiting" in late.text


async def test_a_deferred_command_still_gets_one_public_card(club, stalled, monkeypatch):
    monkeypatch.setattr(responder, "PATIENCE", 0)
    stalled.games = 4
    reply = await ask(club)
    [text] = club.posts("table")
    assert "What the rule does, in 4 games" in text and "Here it comes" not in reply.text
