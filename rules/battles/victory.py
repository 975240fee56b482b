"""Scores a battle: by what is left in action, then by objectives, then by strength."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from rules.core.piece import Piece, Side
from rules.engine import ruleset
from rules.engine.battle import Battle
from rules.engine.state import Table
from rules.engine.turns.waiting import beaten, turn_rules
from rules.map.hexes import Hex

Grounds: TypeAlias = Literal["last standing", "objectives", "strength", "even"]


class Score(NamedTuple):
    """How one side stands."""

    objectives: int
    strength: Fraction  # the share that it has left


def in_action(table: Table) -> Sequence[Piece]:
    """The units that count for something, as one in full flight doesn't."""
    rules = turn_rules(table)
    return [unit for unit in rules.units(table) if unit.fighting_strength] if rules else ()


def strength(table: Table, side: Side) -> int:
    return sum(ruleset.strength(table.rules, unit) for unit in in_action(table) if unit.side == side)


def objectives_at(table: Table, place: Hex) -> list[Hex]:
    """The objectives for which a unit in that hex counts: those that it is in or beside."""
    return [goal for goal in (table.battle.objectives if table.battle else ()) if place.distance(goal) <= 1]


def holders(table: Table) -> dict[Hex, Side | None]:
    """For each objective, the only side in or beside it. On a view, as far as the viewer knows."""
    near: dict[Hex, set[Side]] = {goal: set() for goal in (table.battle.objectives if table.battle else ())}
    for unit in in_action(table):
        for goal in objectives_at(table, at.hex) if (at := table.position(unit)) else ():
            near[goal].add(unit.side)
    return {goal: sides.pop() if len(sides) == 1 else None for goal, sides in near.items()}


def scores(table: Table, battle: Battle) -> dict[Side, Score]:
    held = Counter(holders(table).values())
    return {
        side: Score(held[side], Fraction(strength(table, side), force.strength) if force.strength else Fraction(1))
        for side, force in battle.forces.items()
    }


def verdict(table: Table, battle: Battle) -> tuple[Side | None, Grounds]:
    """The winner if the battle ended now, and on what grounds."""
    if lost := beaten(table):
        winner = next((side for side in battle.forces if side not in lost), None)
        return winner, "last standing" if winner else "even"
    (_, worse), (leader, better) = sorted(scores(table, battle).items(), key=itemgetter(1))
    if better == worse:
        return None, "even"
    return leader, "objectives" if better.objectives > worse.objectives else "strength"
