"""Turns a scenario's pieces into a battle's forces: those that start on the table, and those that are to come."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.battles.bringing import field
from rules.battles.scenario import Entry, Scenario
from rules.core.piece import Piece, PieceId, Side
from rules.core.text import fold_name
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import partners, unit_ids
from rules.engine.models.battle import Absent, Force, Goal
from rules.engine.models.state import Table
from rules.roster.building import RosterPiece
from rules.roster.enlisting import enlist


class Muster(NamedTuple):
    """A battle's sides as it starts."""

    forces: dict[Side, Force]
    everybody: Table  # as if all had arrived, though with no hex, and without the forces that are brought

    def named_by(self, goal: Goal) -> list[Piece]:
        """The pieces of the goal's group, and those that it names, on the side that it is about."""
        names, group = set(map(fold_name, goal.pieces)), fold_name(goal.group)
        pieces = filter(goal.but(units=()).covers, self.everybody.pieces.values())
        return [it for it in pieces if fold_name(it.name) in names or (group and fold_name(it.group) == group)]

    def with_units(self, goal: Goal) -> Goal:
        return goal.but(units=unit_ids(self.everybody, self.named_by(goal)))


def muster(ctx: ActionContext, scenario: Scenario) -> Muster:
    """Put those that start on the table there. No name or id depends on the enemy's reserves, which it could betray."""
    starting = [recruit for recruit in scenario.pieces if not scenario.entry(recruit).arrives]
    entries = dict(_entries(scenario, starting, enlist(ctx, starting, {})))
    forces, pieces = {}, ctx.table.pieces
    for side in scenario.sides:
        later = [recruit for recruit in scenario.pieces if recruit.side == side and scenario.entry(recruit).arrives]
        apart = ActionContext(ctx.table, ctx.actor, f"{ctx.origin} {side}")
        entries |= _entries(scenario, later, enlist(apart, later, {}))
        own = {piece.id: piece for piece in apart.table.pieces.values() if piece.side == side}
        forces[side] = Force(
            edge=scenario.edges.get(side),
            briefing=scenario.briefings.get(side, ""),
            support=scenario.support.get(side, {}),
            reserves=[it for piece in own.values() for it in _reserve(apart.table, piece, entries[piece.id])],
            allotted={piece: entries[piece].player for piece in own if entries[piece].player},
        )
        pieces = pieces | own
    everybody = ctx.table.but(pieces=pieces)
    for side, own_force in scenario.forces.items():
        brought = field(ctx, side, forces[side], own_force.pieces, scenario.sides)
        forces[side] = forces[side].but(limit=own_force.points, brought=brought)
    return Muster(forces, everybody)


def _entries(
    scenario: Scenario, recruits: Sequence[RosterPiece], pieces: Sequence[Piece]
) -> Iterator[tuple[PieceId, Entry]]:
    copies = (scenario.entry(recruit) for recruit in recruits for _ in range(recruit.count))
    return zip((piece.id for piece in pieces), copies, strict=True)


def _reserve(table: Table, piece: Piece, entry: Entry) -> Iterator[Absent]:
    *crew, unit = partners(table, piece)
    if entry.arrives and unit.id == piece.id:
        yield Absent(unit=unit, crew=crew, edge=entry.edge, round=None if entry.arrives == "call" else entry.arrives)
