"""Finds where a rule came into play, by playing each step of a game again under other rules, with the same dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any, TypeAlias

from pydantic import BaseModel

from rules.computer.matches import Play
from rules.core.model import FrozenModel
from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Reminder
from rules.engine.models.house_rules import HouseRules, Section
from rules.engine.models.settings import Settings
from rules.engine.models.state import Table
from rules.engine.running import Outcome, perform

Patch: TypeAlias = Callable[[Any], Any]


def differing_steps(game: Sequence[Play], other: Sequence[Play]) -> set[int]:
    """The steps that would be illegal, or have another result or working, under the rules of the other game."""
    start, other_start = game[0].outcome.table, other[0].outcome.table
    if start == other_start:
        return set()
    patch, found = _patch(start, other_start), set()
    table: Table | None = other_start
    for number, play in enumerate(game[1:], start=1):
        real = play.outcome
        try:
            replayed = _replayed(play, table or patch(real.before), other[number : number + 1])
            alike = not real.table.battle or replayed.table == patch(real.table)
        except Exception:  # a refusal, or a position that the other rules can't even reach
            alike = False
        # The replay's own table comes with all that was worked out about it.
        table = replayed.table if alike else None
        if not (alike and _same(_told(real), _told(replayed))):
            found.add(number)
    return found


def _replayed(play: Play, table: Table, played: Sequence[Play]) -> Outcome:
    """The step from that table. Until two games part, the other has already played it."""
    for each in played:
        if (each.order, each.actor, each.dice) == (play.order, play.actor, play.dice) and each.outcome.before == table:
            return each.outcome
    return perform(play.order, ActionContext(table, play.actor, play.origin, play.dice))


def _patch(own: Any, other: Any) -> Patch:
    """A function that makes the change from `own` to `other` in any later state of `own`.

    Some rules act only at set-up, such as a weapon's values or the starting chips, and this carries them into the game.
    """
    if type(own) is type(other) is int:
        least = 0 if min(own, other) >= 0 else None
        return lambda now: now if type(now) is not int else _at_least(now + other - own, least)
    if type(own) is type(other) and not isinstance(own, HouseRules) and _entries(own).keys() == _entries(other).keys():
        ours, theirs = _entries(own), _entries(other)
        if patches := {key: _patch(ours[key], theirs[key]) for key in ours if ours[key] != theirs[key]}:
            return lambda now: _patched(now, patches)
    return lambda now: other if now == own else now


def _at_least(number: int, least: int | None) -> int:
    return number if least is None else max(least, number)


def _entries(value: object) -> Mapping[Any, Any]:
    if isinstance(value, FrozenModel):
        return dict(value)
    if type(value) is tuple:
        return dict(enumerate(value))
    return value if isinstance(value, dict) else {}


def _patched(value: object, patches: Mapping[Any, Patch]) -> object:
    entries = _entries(value)
    changes = {key: patch(entries[key]) for key, patch in patches.items() if key in entries}
    if isinstance(value, FrozenModel):
        return value.but(**changes)
    if type(value) is tuple:
        return tuple({**entries, **changes}.values())
    return {**entries, **changes} if changes else value


def _told(outcome: Outcome) -> object:
    events = [event for event in outcome.events if not isinstance(event, Assumed | Reminder)]
    return outcome.result, events, outcome.rolls


def _same(one: object, other: object) -> bool:
    """Equal, apart from the pieces and rules that they carry along, which differ whether or not that mattered."""
    if type(one) is not type(other) or one == other:
        return one == other
    if isinstance(one, Piece) and isinstance(other, Piece):
        return one.id == other.id
    if isinstance(one, Table | HouseRules | Section | Settings):
        return True
    if is_dataclass(one):
        return all(_same(getattr(one, each.name), getattr(other, each.name)) for each in fields(one) if each.compare)
    return 0 < len(parts(one)) == len(parts(other)) and all(map(_same, parts(one), parts(other)))


def parts(value: object) -> list[object]:
    """The values directly inside a model, a dataclass or a collection."""
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, BaseModel):
        return [each for _, each in value]
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return list(value) if isinstance(value, list | tuple | set | frozenset) else []
