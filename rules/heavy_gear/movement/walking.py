"""/move on a map, for a character on foot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action, Forecast
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground.moving import Journey
from rules.engine.ground.placing import require_position
from rules.engine.legality import LegalOrder
from rules.engine.state import Table
from rules.engine.turns.faults import enforce
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.heavy_gear.models.character import PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Pace
from rules.heavy_gear.movement import paces, terrain
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.travel import Halt, SeenMoving, seen_moving
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, readiness
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import MAX_WAYPOINTS, HexPath, Mover, Step, find_path, reach


@dataclass(frozen=True)
class WalkPlan:
    """A path that the character can pay for, and the pace that it takes."""

    character: Character
    path: HexPath
    pace: Pace


@dataclass(frozen=True)
class Walked(Event):
    """A character's move, as far as it went."""

    piece: Character
    path: tuple[Hex, ...]  # the start first
    cost: int
    halt: Halt | None = None
    goal: Hex | None = None  # where they were going, if they stopped short of their own accord
    witnesses: tuple[frozenset[Side], ...] = field(default=(), compare=False)  # of each hex

    def told_to(self, audience: Audience) -> "Walked | SeenMoving | None":
        view = audience.view
        return self if view.shares([self.piece.side]) else seen_moving(view, self.piece, self.path, self.witnesses)


def ways(view: TableView, character: Character) -> Iterator[HexPath]:
    """A path to each hex in their reach this round."""
    costs, mover = terrain.costs_on_foot(view), _mover(view, character)
    found = reach(costs, mover, paces.left(view, character))
    yield from filter(None, (found.path(place) for place in found.costs if place != mover.start))
    for _, place, cost in costs.exits(mover.start) if paces.may_step(character) else ():
        if place not in found.costs:
            yield HexPath((Step(mover.start, None, 0), Step(place, None, cost)), None, cost)


def _mover(view: TableView, character: Character) -> Mover:
    return Mover(require_position(view, character).hex, None, avoid=zones.under_fire(view))


class Walk(Action[WalkPlan], tag="hg.walk", command="move", by="piece"):
    """Move a character by the cheapest path through some waypoints. Outside combat, any distance will do."""

    in_battle = LegalOrder("press_on", "declared")

    piece: PieceId
    waypoints: Annotated[tuple[Hex, ...], Field(min_length=1)]
    press_on: bool = False  # don't stop on seeing a new enemy
    declared: Move | None = None  # their actions for the round, or full defence

    def plan(self, table: Table, actor: Actor) -> WalkPlan:
        character = readiness.own_unit(table, actor, self.piece)
        if not isinstance(character, Character):
            raise Refusal(f"{character.name} is a vehicle by now. Give its move again.")
        if self.declared:
            self.declared.plan(table, actor)
        nerve.require_unpinned(table, character)
        if character.prone:
            enforce(table, sequence.out_of_actions(table, character))
        view = table if isinstance(table, TableView) else view_of(table, actor.id)
        path = self._route(view, character)
        return WalkPlan(character, path, paces.after(table, character, path.cost) if table.round else "still")

    def _route(self, view: TableView, character: Character) -> HexPath:
        costs, mover, name = terrain.costs_on_foot(view), _mover(view, character), character.name
        path = find_path(costs, mover, self.waypoints)
        if path is None:
            raise Refusal(f"{name} has no way to {self.waypoints[-1]}, for cliffs or walls. Name another hex.")
        if not path.steps[1:]:
            raise Refusal(f"{name} is in {path.end} already. Name another hex.")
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

    def forecast(self, view: TableView, plan: WalkPlan) -> Forecast:
        return Forecast(plan, {})

    def apply(self, ctx: ActionContext, plan: WalkPlan) -> Walked:
        if self.declared:
            self.declared.apply(ctx, [plan.character])
        journey, path = _Walking(ctx, ctx.latest(plan.character), self), plan.path
        if not nerve.dares(ctx, journey.character):
            return Walked(ctx.latest(plan.character), path.hexes[:1], 0, "pinned", witnesses=tuple(journey.witnesses))
        if journey.character.prone and ctx.table.round:
            sequence.count_action(ctx, journey.character)
        # A zone's attack is defended at the pace of the whole move.
        ctx.put(under_way(ctx.latest(plan.character), plan.pace))
        onward = path.hexes[1:]
        halt = journey.fired_on(onward, entering=False) or journey.follow([Position(hex=place) for place in onward])
        journey.record()
        gone = path.stopped_after(len(journey.hexes) - 1)
        moved = _charged(ctx, plan, gone.cost, interrupted=halt == "asked")
        goal = path.end if halt == "sighting" else None
        return Walked(moved, gone.hexes, gone.cost, halt, goal, tuple(journey.witnesses))


class _Walking(Journey[Halt]):
    """A character's move in progress. `character` is as they set out."""

    def __init__(self, ctx: ActionContext, character: Character, order: Walk) -> None:
        super().__init__(ctx, character)
        self.character, self._order = character, order

    def after_step(self, new_enemies: Sequence[Piece], onward: tuple[Hex, ...]) -> Halt | None:
        stops_to_look = new_enemies and onward and not self._order.press_on
        return self.fired_on(onward, entering=True) or ("sighting" if stops_to_look else None)

    def fired_on(self, onward: Sequence[Hex], *, entering: bool) -> Halt | None:
        rest = self._order.but(waypoints=onward[-MAX_WAYPOINTS:], declared=None) if onward else None
        came_to = zones.draw_fire(self.ctx, self.character, entering=entering, then=rest)
        after = self.ctx.latest(self.character)
        stopped = after.prone or after.out_of_action or after.wounds.lame != self.character.wounds.lame
        return came_to if came_to == "asked" or stopped else None


def under_way(character: Character, pace: Pace) -> Character:
    """The character on their feet and moving, without what they had by keeping still."""
    return character.but(prone=False, pace=pace, cover="none", obscurement=0, aim=None)


def _charged(ctx: ActionContext, plan: WalkPlan, cost: int, *, interrupted: bool) -> Character:
    """The character, having paid for as much of the move as was made."""
    table, character = ctx.table, ctx.latest(plan.character)
    if not table.round:
        return character
    if not (interrupted or character.prone or crew.disabled(table, character)):
        character = character.but(pace=paces.after(table, plan.character, cost))
    return ctx.put(character.this_turn(moved=True, tagged_by=(), walked=character.turn.walked + cost))
