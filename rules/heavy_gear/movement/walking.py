"""/move on a map, for a character on foot."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.turns.faults import enforce
from rules.engine.view import TableView
from rules.engine.viewing import as_view
from rules.heavy_gear.models.character import PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Pace
from rules.heavy_gear.movement import footwork, paces, terrain
from rules.heavy_gear.movement.footwork import Footwork, MoveOnFoot
from rules.heavy_gear.movement.passage import Travelled
from rules.heavy_gear.saturation import nerve
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, readiness
from rules.map.paths import UNLIMITED, HexPath


@dataclass(frozen=True)
class WalkPlan:
    """A path that the character can pay for, and the pace that it takes."""

    character: Character
    path: HexPath
    pace: Pace


class Walked(Travelled[Character]):
    """A character's move, as far as it went."""


def ways(view: TableView, character: Character, most: int = UNLIMITED) -> Iterator[HexPath]:
    """A path to each hex in their reach this round."""
    costs, left = terrain.costs_on_foot(view), paces.left(view, character)
    return footwork.ways(view, character, costs, min(most, left), may_step=paces.may_step(character))


class Walk(MoveOnFoot[WalkPlan], tag="hg.walk"):
    """Move a character by the cheapest path through some waypoints. Outside combat, any distance will do."""

    in_battle = LegalOrder("press_on", "declared")

    resumed: bool = False  # it is the rest of a move that fire interrupted

    def plan(self, table: Table, actor: Actor) -> WalkPlan:
        character = readiness.own_unit(table, actor, self.piece)
        if not isinstance(character, Character):
            raise Refusal(f"{character.name} is a vehicle by now. Give its move again.")
        if self.declared:
            self.declared.plan(table, actor)
        nerve.require_unpinned(table, character)
        if character.prone and self.resumed:
            raise Refusal(f"{character.name} has been knocked down. Give a new move.")
        if character.prone:
            enforce(table, sequence.out_of_actions(table, character))
        view = as_view(table, actor.id)
        path = self._route(view, character)
        return WalkPlan(character, path, paces.after(table, character, path.cost) if table.round else "still")

    def _route(self, view: TableView, character: Character) -> HexPath:
        path, name = footwork.route(view, character, terrain.costs_on_foot(view), self.waypoints), character.name
        left = paces.left(view, character)
        if not view.round or path.cost <= left:
            return path
        if step := next((way for way in ways(view, character) if way.hexes[1:] == self.waypoints), None):
            return step
        held = character.turn.weapons_fired or character.turn.aiming
        why = f", having attacked or aimed while {PACE_NAMES[paces.fastest(character)]}" if held else ""
        way_out = f"They can reach {near.end}." if (near := path.within(left)).steps[1:] else "Wait for the next round."
        raise Refusal(
            f"{path.end} takes {path.cost * view.scale:g} m, and {name} has {left * view.scale:g}{why}. {way_out}"
        )

    def apply(self, ctx: ActionContext, plan: WalkPlan) -> Walked:
        if self.declared:
            self.declared.apply(ctx, [plan.character])
        journey = _Walking(ctx, plan.character, self.but(resumed=True).rest, press_on=self.press_on)
        if not nerve.dares(ctx, journey.piece):
            return journey.result(Walked, "pinned")
        if journey.piece.prone and ctx.table.round:
            sequence.count_action(ctx, journey.piece)
        # Fire on the way is defended at the pace of the whole move.
        ctx.put(under_way(journey.piece, plan.pace))
        halt, gone = journey.go(plan.path)
        if ctx.table.round:
            _charge(ctx, plan, gone.cost, interrupted=halt in ("asked", "watched"))
        return journey.result(Walked, halt, gone.cost)


class _Walking(Footwork[Character]):
    def is_stopped(self, before: Character) -> bool:
        hit = self.piece
        return bool(hit.prone or hit.out_of_action or hit.wounds.lame != before.wounds.lame)


def under_way(character: Character, pace: Pace) -> Character:
    """The character on their feet and moving, without what they had by keeping still."""
    return character.but(prone=False, pace=pace, cover="none", obscurement=0, aim=None)


def _charge(ctx: ActionContext, plan: WalkPlan, cost: int, *, interrupted: bool) -> None:
    """Have the character pay for as much of the move as was made."""
    table, character = ctx.table, ctx.latest(plan.character)
    if not (interrupted or character.prone or crew.disabled(table, character)):
        character = character.but(pace=paces.after(table, plan.character, cost))
    ctx.put(character.this_turn(moved=True, tagged_by=(), walked=character.turn.walked + cost))
