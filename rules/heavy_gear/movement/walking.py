"""/move on a map, for a character on foot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action, Forecast
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground import fog
from rules.engine.ground.placing import layout, require_position, stand
from rules.engine.legality import LegalOrder
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.heavy_gear.models.character import Character, Pace
from rules.heavy_gear.movement import paces, terrain
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.speeds import PACE_NAMES
from rules.heavy_gear.movement.travel import Halt, SeenMoving, seen_moving
from rules.heavy_gear.saturation import zones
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
    costs, mover = terrain.costs_on_foot(layout(view).terrain), _mover(view, character)
    found = reach(costs, mover, paces.left(view, character))
    yield from filter(None, (found.path(place) for place in found.costs if place != mover.start))
    for _, place, cost in costs.exits(mover.start) if paces.may_step(character) else ():
        if place not in found.costs:
            yield HexPath((Step(mover.start, None, 0), Step(place, None, cost)), None, cost)


def _mover(view: TableView, character: Character) -> Mover:
    under_fire = {place for zone in zones.live(view) for place in zone.under_fire}
    return Mover(require_position(view, character).hex, None, avoid=under_fire)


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
        zones.require_unpinned(table, character)
        if character.prone and table.kept and table.round:
            readiness.require_action(table, character)
        view = table if isinstance(table, TableView) else view_of(table, actor.id)
        path = self._route(view, character)
        return WalkPlan(character, path, paces.after(table, character, path.cost) if table.round else "still")

    def _route(self, view: TableView, character: Character) -> HexPath:
        costs, mover, name = terrain.costs_on_foot(layout(view).terrain), _mover(view, character), character.name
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
        character, path = ctx.latest(plan.character), plan.path
        witnesses = [fog.witnesses(ctx.table, character)]
        if not zones.dares(ctx, character):
            return Walked(ctx.latest(character), path.hexes[:1], 0, "pinned", witnesses=tuple(witnesses))
        if character.prone and ctx.table.round:
            sequence.count_action(ctx, character)
        # A zone's attack is defended at the pace of the whole move.
        ctx.put(ctx.latest(character).but(prone=False, pace=plan.pace, cover="none", obscurement=0, aim=None))
        halt: Halt | None = self._fired_on(ctx, character, path.hexes[1:], entering=False)
        for entered, step in enumerate(() if halt else path.steps[1:], start=1):
            stand(ctx, character, Position(hex=step.hex))
            new_enemies = fog.update_for(ctx, character)
            witnesses.append(fog.witnesses(ctx.table, character))
            onward = path.hexes[entered + 1 :]
            halt = self._fired_on(ctx, character, onward, entering=True)
            if halt := halt or ("sighting" if new_enemies and onward and not self.press_on else None):
                break
        gone = path.stopped_after(len(witnesses) - 1)
        fog.record_move(ctx, character, list(zip(gone.hexes, witnesses, strict=True)))
        moved = _charged(ctx, plan, gone.cost, under_way=halt == "asked")
        return Walked(moved, gone.hexes, gone.cost, halt, path.end if halt == "sighting" else None, tuple(witnesses))

    def _fired_on(
        self, ctx: ActionContext, character: Character, onward: Sequence[Hex], *, entering: bool
    ) -> Halt | None:
        rest = self.but(waypoints=onward[-MAX_WAYPOINTS:], declared=None) if onward else None
        came_to = zones.draw_fire(ctx, character, entering=entering, then=rest)
        after = ctx.latest(character)
        stopped = after.prone or after.out_of_action or after.wounds.lame != character.wounds.lame
        return came_to if came_to == "asked" or stopped else None


def _charged(ctx: ActionContext, plan: WalkPlan, cost: int, *, under_way: bool) -> Character:
    """The character, having paid for as much of the move as was made."""
    table, character = ctx.table, ctx.latest(plan.character)
    if not table.round:
        return character
    if not (under_way or character.prone or crew.disabled(table, character)):
        character = character.but(pace=paces.after(table, plan.character, cost))
    return ctx.put(character.this_turn(moved=True, tagged_by=(), walked=character.turn.walked + cost))
