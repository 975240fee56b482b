"""/mount and /dismount."""

from dataclasses import dataclass
from typing import Any

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground.placing import stand
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls, own_piece, require_control, seen_piece
from rules.engine.pieces import names, stock
from rules.heavy_gear.ground import require_beside
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter, OnFoot
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.turn import acting
from rules.heavy_gear.units import crew, readiness
from rules.heavy_gear.units.crew import F
from rules.map.hexes import Facing


@dataclass(frozen=True)
class Mounted(InSight):
    """A character has got into a vehicle, or out of it."""

    character: Character
    vehicle: Vehicle
    aboard: bool

    def named(self) -> Mentions:
        return self.character, self.vehicle


class MountCommand(Command, tag="Mount"):
    """/mount, as typed."""

    vehicle: str
    character: str | None = None

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        table = ctx.table
        character = names.acting(ctx, self.character, OnFoot, "character", lambda piece: not _is_inside(table, piece))
        vehicle = names.named(ctx, self._wanted(ctx, character), Vehicle, "vehicle")
        if character.hidden and vehicle.id not in table.pieces:  # one from stock is the character's to hide
            ctx.put(vehicle.but(hidden=True))
        return conduct(character, ctx.table).boarding(vehicle)

    def _wanted(self, ctx: ActionContext, character: Fighter) -> str:
        """A stock name means a new one, unless one of that kind stands empty for the character."""
        profile = stock.profile(ctx.table.rules, self.vehicle, Vehicle)
        if profile is None:
            return self.vehicle
        for vehicle in names.visible(ctx.table, ctx.actor.id, Vehicle):
            free = not vehicle.pilot and vehicle.out_of_action in (None, "empty")
            fitting = vehicle.name.startswith(profile.name) and vehicle.side == character.side
            if free and fitting and _on_offer(ctx.table, ctx.actor, vehicle, character):
                return vehicle.ref
        return f"new {profile.name}"


class Mount(Action[Mounted], tag="hg.mount", command="mount", by="character"):
    """Put a character at a vehicle's controls."""

    in_battle = LegalOrder()

    character: PieceId
    vehicle: PieceId

    def plan(self, table: Table, actor: Actor) -> Mounted:
        character = own_piece(table, actor, self.character, Character)
        crew.require_able(table, character)
        if current := crew.mount(table, character):
            raise Refusal(f"{character.name} is piloting {current.name}. Use /dismount first.")
        vehicle = seen_piece(table, actor, self.vehicle, Vehicle)
        if vehicle.pilot:
            raise Refusal(f"{vehicle.name} has a pilot already. Name another vehicle.")
        if not _on_offer(table, actor, vehicle, character):
            require_control(table, actor, vehicle)
        if vehicle.out_of_action != "empty":
            crew.require_able(table, vehicle)
        if nerve.sheltering(table, character):
            raise Refusal(f"{character.name} is under cover from saturation fire. Use /zone leave-cover first.")
        require_beside(table, character, vehicle)
        if table.round:
            readiness.require_action(table, character)
        return Mounted(character, vehicle, aboard=True)

    def apply(self, ctx: ActionContext, plan: Mounted) -> Mounted:
        character, vehicle = _climb(ctx, plan.character), plan.vehicle
        if not (character.hidden and vehicle.hidden):  # whoever is in plain view gives the other away
            character, vehicle = ctx.reveal(character, quietly=True), ctx.reveal(vehicle, quietly=True)
        vehicle = vehicle.but(pilot=character.id, empty=False, owner=character.owner, side=character.side)
        character = ctx.put(character.but(prone=False, pace="still", cover="none", aim=None))
        vehicle = _take_over(ctx, vehicle, character)
        names.remember(ctx, vehicle)
        if position := ctx.table.position(vehicle) or ctx.table.position(character):
            stand(ctx, vehicle, position.but(facing=position.facing or Facing.N))
        return Mounted(character, vehicle, aboard=True)


def _is_inside(table: Table, piece: Fighter) -> bool:
    return bool(crew.mount(table, piece) or crew.carrier(table, piece))


def _on_offer(table: Table, actor: Actor, vehicle: Vehicle, character: Fighter) -> bool:
    """The actor's own, or one that the GM has left on the character's side."""
    spare = vehicle.side == character.side and vehicle.owner in (None, *table.gms)
    return spare or controls(table, actor.id, vehicle)


class DismountCommand(Command, tag="Dismount"):
    """/dismount, as typed."""

    character: str | None = None

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        table = ctx.table
        character = names.acting(ctx, self.character, OnFoot, "character", lambda piece: _is_inside(table, piece))
        return conduct(character, ctx.table).alighting()


class Dismount(Action[Mounted], tag="hg.dismount", command="dismount"):
    """Take a character out of their vehicle. One who is out of action can be dragged out."""

    in_battle = LegalOrder()

    character: PieceId

    def performers(self, table: Table) -> list[Piece]:
        """Anybody can get out of a wreck, which has no turn."""
        pilot = table.get(self.character, Character)
        vehicle = pilot and crew.mount(table, pilot)
        return [vehicle] if vehicle and not crew.disabled(table, vehicle) else []

    def plan(self, table: Table, actor: Actor) -> Mounted:
        character = own_piece(table, actor, self.character, Character)
        vehicle = crew.mount(table, character)
        if vehicle is None:
            raise Refusal(f"{character.name} is on foot already. /mount boards a vehicle.")
        if not character.out_of_action:
            evading = vehicle.turn.evasive and not vehicle.out_of_action
            readiness.require_action(table, character.but(turn=vehicle.turn.but(evasive=evading)))
        return Mounted(character, vehicle, aboard=False)

    def apply(self, ctx: ActionContext, plan: Mounted) -> Mounted:
        character, vehicle = plan.character, ctx.involve(plan.vehicle)
        ranges.forget(ctx, character)
        ctx.put(vehicle.but(pilot=None, empty=vehicle.crew_size == 1))
        character = _take_over(ctx, character, vehicle)
        if not character.out_of_action:
            character = _climb(ctx, character)
        return Mounted(character, ctx.latest(vehicle), aboard=False)


def _climb(ctx: ActionContext, character: Character) -> Character:
    """In combat, getting in or out is an action."""
    if ctx.table.round:
        with acting.action(ctx, character):
            pass
    return ctx.latest(character)


def _take_over(ctx: ActionContext, piece: F, former: Fighter) -> F:
    """The piece goes on from where its pilot or vehicle left off: the same turn and actions, in the same zones."""
    if former.id in (turns := ctx.table.turns).group:
        ctx.change_turns(group=(*turns.group, piece.id), acting=piece.id)
    for zone in zones.live(ctx.table):
        if former.id in zone.exposed:
            attacked = (*zone.attacked, piece.id) if former.id in zone.attacked else zone.attacked
            zones.place(ctx, zones.put(ctx, zone.but(attacked=attacked)), piece, covered=False)
    return ctx.put(piece.this_turn(**former.turn.model_dump(include={"actions", "bought_actions", "actions_taken"})))
