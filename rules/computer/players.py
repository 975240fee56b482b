"""Choosing the computer's next order. It has a view and no memory, so a restart costs it nothing."""

from collections.abc import Iterable, Iterator
from itertools import chain

from rules.computer import rookie, veteran
from rules.dice.source import face
from rules.engine.awaited import Awaited, own_decisions
from rules.engine.battle import Level
from rules.engine.orders import with_plans
from rules.engine.request import Request, TableRequest
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView


def choose(level: Level, view: TableView, seed: str) -> TableRequest:
    """A legal answer to what the game awaits of the viewer. Only `random` uses the seed."""
    decision = own_decisions(view)[0]
    wishes = chain(_wishes(level, view, decision, seed), filter(None, [decision.default(view)]), decision.answers(view))
    order, _ = next(with_plans(view, wishes))
    assert isinstance(order, TableRequest)
    return order


def _wishes(level: Level, view: TableView, decision: Awaited, seed: str) -> Iterable[Request]:
    """What the player would like to do, best first, legal or not."""
    if level == "random":
        return _shuffled(view, decision, seed)
    rules = turn_rules(view)
    assert rules is not None
    return (rookie.wishes if level == "rookie" else veteran.wishes)(rules.tactics(view), decision)


def _shuffled(view: TableView, decision: Awaited, seed: str) -> Iterator[Request]:
    """As on a panel, a unit is taken in hand first, and kept until it is done."""

    def drawn(label: str, count: int) -> int:
        return face(seed.encode(), "random", label, count, count, 0) - 1

    units = [view.turns.acting] if view.turns.acting in decision.units else decision.units
    unit = view.pieces.get(units[drawn("unit", len(units))] or "") if units else None
    answers = list(decision.answers_for(view, unit))
    while answers:
        yield answers.pop(drawn("answer", len(answers)))
