"""/move on a map, for a squad."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece
from rules.engine.view import TableView
from rules.engine.viewing import as_view
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.models.speed_bands import band_of, points_within
from rules.heavy_gear.movement import footwork, terrain
from rules.heavy_gear.movement.footwork import Footwork, MoveOnFoot
from rules.heavy_gear.movement.passage import Travelled
from rules.heavy_gear.movement.routes import points_per_mp
from rules.heavy_gear.saturation import nerve
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, readiness
from rules.map.paths import UNLIMITED, HexPath
from rules.map.step_costs import StepCosts


class Marched(Travelled[Infantry]):
    """A squad's move, as far as it went."""


class MarchPlan(NamedTuple):
    """A path that the squad can pay for."""

    squad: Infantry
    path: HexPath


def costs(table: Table) -> StepCosts:
    return terrain.capped(terrain.costs_on_foot(table), rules_of(table).infantry.dearest_hex)


def allowance(table: Table) -> int:
    """A squad's points for a round, at the map's own scale."""
    return max(1, int(rules_of(table).infantry.mp * points_per_mp(table)))


def left(table: Table, squad: Infantry) -> int:
    """The points that it may still pay. An attack holds it to the speed that it was made at."""
    return max(0, points_within(squad.advance.held_to, allowance(table)) - squad.turn.walked)


def has_whole_move(table: Table, squad: Infantry) -> bool:
    """Such a squad can always enter one hex, whatever that costs."""
    return not squad.turn.moved and left(table, squad) == allowance(table)


def ways(view: TableView, squad: Infantry, most: int = UNLIMITED) -> Iterator[HexPath]:
    return footwork.ways(view, squad, costs(view), min(most, left(view, squad)), may_step=has_whole_move(view, squad))


def charged(table: Table, squad: Infantry, cost: int, entered: int) -> Infantry:
    """The squad once it has paid that much more, for so many of the map's hexes."""
    spent, full = squad.turn.walked + cost, allowance(table)
    hexes = squad.advance.hexes * squad.turn.moved + max(1, round(entered / points_per_mp(table)))
    advance = squad.advance.but(hexes=min(hexes, rules_of(table).infantry.mp), band=band_of(min(spent, full), full))
    return squad.but(advance=advance, obscurement=0, aboard=None).this_turn(moved=True, tagged_by=(), walked=spent)


class March(MoveOnFoot[MarchPlan], CombatAction[MarchPlan], tag="hg.march"):
    """Move a squad by the cheapest path through some waypoints."""

    in_battle = LegalOrder("press_on", "declared")

    def plan(self, table: Table, actor: Actor) -> MarchPlan:
        squad = own_piece(table, actor, self.piece, Infantry)
        crew.require_able(table, squad)
        readiness.require_outside(table, squad)
        if self.declared:
            self.declared.plan(table, actor)
        nerve.require_unpinned(table, squad)
        return MarchPlan(squad, self._route(as_view(table, actor.id), squad))

    def _route(self, view: TableView, squad: Infantry) -> HexPath:
        path, points = footwork.route(view, squad, costs(view), self.waypoints), left(view, squad)
        if path.cost <= points:
            return path
        if step := next((way for way in ways(view, squad) if way.hexes[1:] == self.waypoints), None):
            return step
        why = ", having attacked" if squad.advance.held_to else ""
        way_out = f"It can reach {near.end}." if (near := path.within(points)).steps[1:] else "Wait for the next round."
        raise Refusal(f"{path.end} costs {path.cost} and {squad.name} has {points}{why}. {way_out}")

    def apply(self, ctx: ActionContext, plan: MarchPlan) -> Marched:
        squad, path = plan
        journey = Footwork(ctx, squad, self.rest, press_on=self.press_on)
        if not nerve.dares(ctx, squad):
            return journey.result(Marched, "pinned")
        ctx.put(charged(ctx.table, journey.piece, path.cost, len(path.steps) - 1))
        halt, gone = journey.go(path)
        # It pays only for what it did of the move.
        before = journey.piece.but(advance=squad.advance).this_turn(moved=squad.turn.moved, walked=squad.turn.walked)
        ctx.put(charged(ctx.table, before, gone.cost, len(gone.steps) - 1) if gone.steps[1:] else before)
        return journey.result(Marched, halt, gone.cost)
