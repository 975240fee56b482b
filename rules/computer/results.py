"""Sums up a battle between computer players: who won, who survived, and who did the damage."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.battles.ending import BattleEnded
from rules.core.piece import Piece, PieceId, Side
from rules.engine.interfaces.ruleset import strength
from rules.engine.missions.goals import in_action
from rules.engine.missions.kills import attacker
from rules.engine.models.battle import Absent
from rules.engine.models.state import Table
from rules.engine.running import Outcome


class Fate(NamedTuple):
    """How one piece fared."""

    name: str  # as it began, with its side if an enemy has the same
    profile: str
    side: Side
    fought: bool  # as a unit of its own, which a pilot doesn't
    survived: bool
    damage: float  # the share of the enemy's starting strength that it took away


class Match(NamedTuple):
    """How a battle came out."""

    winner: Side | None
    rounds: int
    fates: tuple[Fate, ...]


def result_of(steps: Iterator[Outcome]) -> Match:
    """The steps are a whole battle's, from its start."""
    outcome = next(steps)
    rules, pieces = outcome.table.rules, _everybody(outcome.table).values()
    units = [*in_action(outcome.table), *(it.unit for it in _off_map(outcome.table))]
    # A squad that rallies can be routed again, and that counts once.
    weakest = {unit.id: strength(rules, unit) for unit in units}
    totals = {unit.side: sum(weakest[each.id] for each in units if each.side == unit.side) for unit in units}
    damage: defaultdict[PieceId | None, float] = defaultdict(float)
    for outcome in steps:
        everybody = _everybody(outcome.table)
        for unit in units if outcome.table.battle else ():
            now = everybody.get(unit.id)
            if (lost := weakest[unit.id] - (strength(rules, now) if now else 0)) > 0:
                weakest[unit.id] -= lost
                enemies = {each.id for each in units if each.side != unit.side}
                credited = attacker(enemies, outcome.rolls, outcome.result, outcome.events, outcome.involved)
                damage[credited] += lost / totals[unit.side]
    ended, names = outcome.result, Counter(piece.name for piece in pieces)
    assert isinstance(ended, BattleEnded)
    left = {piece.id for piece in _everybody(ended.final).values() if not piece.out_of_action}
    fates = (
        Fate(
            name=f"{piece.name} ({piece.side})" if names[piece.name] > 1 else piece.name,
            profile=piece.profile or piece.name,
            side=piece.side,
            fought=piece.id in weakest,
            survived=piece.id in left,
            damage=damage[piece.id],
        )
        for piece in pieces
    )
    return Match(ended.winner, ended.rounds, tuple(fates))


def _off_map(table: Table) -> list[Absent]:
    return [it for force in table.battle.forces.values() for it in force.off_map] if table.battle else []


def _everybody(table: Table) -> dict[PieceId, Piece]:
    """With the pieces that are yet to come or have gone out."""
    return table.pieces | {piece.id: piece for it in _off_map(table) for piece in (*it.crew, it.unit)}
