"""Takes pieces off the table, and lets a battle's units leave by an edge."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.ground.placing import layout, require_position
from rules.engine.interfaces.announcements import PieceLeaving
from rules.engine.interfaces.ruleset import announce, partners, passengers, ruleset_of
from rules.engine.legality import LegalOrder
from rules.engine.missions import goals
from rules.engine.models.battle import EDGE_NAMES, Absent, GoalKind
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece
from rules.map.edges import Edge, from_edge
from rules.map.hexes import Hex


@dataclass(frozen=True)
class LeftTheMap(OfUnit[Piece]):
    """A unit has gone out by an edge, and isn't lost."""

    edge: Edge


class Exit(NamedTuple):
    """An edge that a unit may leave by, and what that would score."""

    edge: Edge
    scores: dict[GoalKind, float]

    @property
    def points(self) -> float:
        return sum(self.scores.values())


def exits(table: Table, unit: Piece) -> list[Exit]:
    """The best first. A unit leaves only for a goal of its own or its passengers', or where its game sends it home."""
    rules, battle = ruleset_of(unit).turns, table.battle
    if battle is None:
        return []
    found: dict[Edge, dict[GoalKind, float]] = {home: {}} if (home := rules.home_exit(table, unit)) else {}
    for goal in battle.goals_of(unit.side):
        for each in (unit, *passengers(table, unit)) if goal.edge else ():
            if goal.kind == "evacuate":
                won: float = goal.points * goals.wounded_for(table, goal, each)
            else:
                won = goals.worth(table, goal, each) if each.fighting_strength else 0
            if won and goal.edge:
                scores = found.setdefault(goal.edge, {})
                scores[goal.kind] = scores.get(goal.kind, 0) + won
    return sorted((Exit(*each) for each in found.items()), key=lambda way: -way.points)


def exit_at(table: Table, unit: Piece, place: Hex) -> Exit | None:
    """The best that the unit could take from that hex."""
    return next((way for way in exits(table, unit) if not from_edge(layout(table).terrain, way.edge, place)), None)


def leavings(table: Table, unit: Piece) -> Iterator["LeaveMap"]:
    """The order to leave, for a unit that stands on an edge of its own."""
    if (at := table.position(unit)) and exit_at(table, unit, at.hex):
        yield LeaveMap(unit=unit.id)


class LeaveMap(Action[Exit], tag="battle.leave", command="move", by="unit"):
    """Move a unit off the edge that it stands on, with everybody aboard."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Exit:
        unit = own_piece(table, actor, self.unit, Piece)
        rules, ways = ruleset_of(unit).turns, exits(table, unit)
        if not ways:
            raise Refusal(f"{unit.name} has no goal off the map. /battle status shows your side's goals.")
        if (way := exit_at(table, unit, require_position(table, unit).hex)) is None:
            edges = listed((EDGE_NAMES[way.edge] for way in ways), "or")
            raise Refusal(f"{unit.name} leaves by the {edges} edge. Move it to a hex on that edge first.")
        rules.require_move_off(table, unit)
        return way

    def apply(self, ctx: ActionContext, plan: Exit) -> LeftTheMap:
        unit = ctx.table.pieces[self.unit]
        rules = ruleset_of(unit).turns
        rules.move_off(ctx, unit)
        rules.end_activation(ctx, ctx.latest(unit))
        party = [partners(ctx.table, each) for each in (*passengers(ctx.table, unit), ctx.latest(unit))]
        gone = (Absent(unit=last, crew=crew, edge=plan.edge, round=ctx.table.round) for *crew, last in party)
        ctx.change_force(unit.side, gone=(*ctx.table.forces[unit.side].gone, *gone))
        for piece in (piece for pieces in party for piece in pieces):
            take_off(ctx, piece)
        ctx.change_turns(acting=None)
        for kind, won in plan.scores.items():
            goals.score(ctx, unit.side, kind, won)
        return LeftTheMap(unit, plan.edge)


def take_off(ctx: ActionContext, piece: Piece) -> None:
    announce(ctx, PieceLeaving(piece))
    ctx.settle(*(decision for decision in ctx.table.decisions if piece.id in decision.about))
    ctx.change(pieces={other.id: other for other in ctx.table.pieces.values() if other.id != piece.id})
