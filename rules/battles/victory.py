"""Judges a battle: by points, then by strength. With no goals, a side that is wiped out loses whatever it holds."""

from fractions import Fraction
from operator import itemgetter
from typing import Literal, NamedTuple, TypeAlias

from rules.core.piece import Side
from rules.engine.interfaces import ruleset
from rules.engine.missions.goals import beaten, in_action, points
from rules.engine.models.battle import Battle
from rules.engine.models.state import Table

Grounds: TypeAlias = Literal["last standing", "points", "objectives", "strength", "even"]


class Score(NamedTuple):
    """How one side stands."""

    points: float  # with no goals, the objectives that it holds
    strength: Fraction  # the share that it has left


def strength(table: Table, side: Side) -> int:
    """Of the side's units that are in action, yet to come or gone out."""
    units = (*in_action(table), *(it.unit for it in table.force(side).off_map))
    return sum(ruleset.strength(table.rules, unit) for unit in units if unit.side == side)


def scores(table: Table, battle: Battle) -> dict[Side, Score]:
    return {
        side: Score(points(table, side), Fraction(strength(table, side), it.strength) if it.strength else Fraction(1))
        for side, it in battle.forces.items()
    }


def verdict(table: Table, battle: Battle) -> tuple[Side | None, Grounds]:
    """The winner if the battle ended now, and on what grounds."""
    (trailer, worse), (leader, better) = sorted(scores(table, battle).items(), key=itemgetter(1))
    if battle.goals and better.points > worse.points:
        return leader, "points"
    if lost := beaten(table):
        winner = next((side for side in (leader, trailer) if side not in lost), None)
        return winner, "last standing" if winner else "even"
    if better == worse:
        return None, "even"
    return leader, "objectives" if better.points > worse.points else "strength"
