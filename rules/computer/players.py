"""Chooses the computer's next order. It has a view and no memory, so a restart costs it nothing."""

from collections.abc import Iterator
from itertools import chain

from rules.computer import rookie, veteran
from rules.dice.source import face
from rules.engine.battle import Level
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.request import Request, TableRequest
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView


def choose(level: Level, view: TableView, seed: str) -> TableRequest:
    """A legal answer to what the game awaits of the viewer. Only `random` uses the seed."""
    turn, rules = Turn(view), turn_rules(view)
    assert turn.due is not None and rules is not None
    if level == "random":
        wishes = _shuffled(turn, seed)
    else:
        wishes = (rookie.wishes if level == "rookie" else veteran.wishes)(rules.tactics(view), turn.due)
    order, _ = next(with_plans(view, chain(wishes, filter(None, [turn.due.default(view)]), turn.answers())))
    assert isinstance(order, TableRequest)
    return order


def _shuffled(turn: Turn, seed: str) -> Iterator[Request]:
    """As on a panel, a unit is taken in hand first, and kept until it is done."""

    def drawn(label: str, count: int) -> int:
        return face(seed.encode(), "random", label, count, count, 0) - 1

    if turn.ready and turn.view.turns.acting not in turn.ready:
        turn = Turn(turn.view, turn.ready[drawn("unit", len(turn.ready))])
    answers = list(turn.answers())
    while answers:
        yield answers.pop(drawn("answer", len(answers)))
