"""Every command, autocomplete, button, menu and form, with odd values, from everybody. `--laps 50` tries harder."""

import logging
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.app import comparing
from bot.interactions import handler
from bot.replies.card import MESSAGE_LIMIT
from tests.support import oddities
from tests.support.monkey import CASTS, Monkey

TRIES = {"keeper": 3, "player": 2, "outsider": 1}  # at one command, until it is accepted


@pytest.fixture(autouse=True)
def no_games(monkeypatch):
    """A comparison's first game outlasts the club's time limit, and would then be played out for nobody."""
    monkeypatch.setattr(comparing.COMPARISONS, "run", AsyncMock(side_effect=TimeoutError))


@pytest.fixture
def refusals(monkeypatch):
    """What the error handler has been given."""
    seen, explain = [], handler.explain
    monkeypatch.setattr(handler, "explain", lambda error: seen.append(error) or explain(error))
    return seen


@pytest.mark.heavy
@pytest.mark.parametrize("game", CASTS)
async def test_whatever_is_sent_gets_a_fit_answer(club, caplog, refusals, game, lap):
    monkey = Monkey(club, game, f"{game} {lap}", refusals)
    turns = [(role, command) for role in TRIES for command in club.commands]
    turns += [(role, "undo") for role in ("keeper", "player")] * 5

    async def take_turn(role, command):
        if command.startswith("league"):
            await monkey.set_up_a_league()
        for _ in range(TRIES[role]):
            if await monkey.try_command(role, command):
                break
        if monkey.random.random() < 0.2:
            await monkey.try_an_old_control()
        assert not [record.exc_text or record.message for record in caplog.records if record.levelno > logging.INFO]

    try:
        for role, command in monkey.random.sample(turns, len(turns)):
            await monkey.set_the_stage()
            await take_turn(role, command)
        for command in club.commands:
            if command not in monkey.carried_out:
                await monkey.clear_the_way(command)
                await take_turn("keeper", command)
    except Exception as error:
        error.add_note(str(monkey.last))
        raise
    assert len(monkey.carried_out) > len(club.commands) * 2 / 3, "too much was refused for this to prove anything"


async def test_every_autocomplete_answers_any_text(club, refusals, lap):
    monkey = Monkey(club, "rpg", lap, refusals)
    await monkey.set_the_stage()
    choose, texts = monkey.random.choice, [*monkey.guesses(), *oddities.TEXTS]
    offered = []
    for command in club.commands:
        options = [name for name, option in club.options(command).items() if option.get("autocomplete")]
        for option in options:
            for who in monkey.cast.values():
                others = {name: choose(texts) for name in options if name != option and choose([True, False])}
                typed = choose(["", "zyx", choose(texts)])
                offered += await monkey.try_autocomplete(who, command, option, typed, others)
    assert any(word in choice["name"] for choice in offered for word in monkey.secrets), "no secret was within reach"


async def test_every_command_answers_where_nothing_is_set_up(club, lap):
    random = Random(lap)
    for number, command in enumerate(club.commands):
        options = club.options(command).items()
        given = {name: oddities.value(random, option, plain=True) for name, option in options if option.get("required")}
        reply = await club.send("ann", command, f"room-{number}", given)
        assert reply.form or 0 < len(reply.text) <= MESSAGE_LIMIT
