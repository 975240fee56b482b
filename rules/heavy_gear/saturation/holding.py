"""/zone hold and lift: a vehicle keeps its zone under fire for another round, or stops."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from rules.core.people import Actor, UserId
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground import fog
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controllers, is_public
from rules.engine.request import Request, TableRequest
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import find_zone, is_firing, laid_zone
from rules.heavy_gear.saturation.saturate import Barrage, ZoneFire, barrage
from rules.heavy_gear.saturation.zones import ZoneLifted
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import acting, sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, finding, readiness


@dataclass(frozen=True)
class ZoneHeld(ZoneFire):
    """A vehicle keeps its zone under fire for another round."""


@dataclass(frozen=True)
class ZonePaused(InSight):
    """With free turns a round has opened, and a vehicle's owner is to say whether it keeps firing."""

    zone: Zone = field(compare=False)
    firer: Fighter

    def named(self) -> Mentions:
        return self.zone.about


class _ZoneCommand(Command):
    zone: str | None = None
    piece: str | None = None

    def meant(self, ctx: ActionContext, among: list[Zone]) -> Zone:
        own = [zone for zone in among if is_firing(ctx.table, ctx.actor, zone)]
        if self.piece:
            firer = finding.placed(ctx, self.piece)
            if not (own := [zone for zone in zones.laid(ctx.table) if zone.firer == firer.id]):
                raise Refusal(f"{firer.name} is saturating no zone. /combat status lists those under fire.")
        return find_zone(ctx, self.zone, own)


class HoldZoneCommand(_ZoneCommand, tag="hg.hold-typed"):
    """/zone hold, as typed."""

    def resolve(self, ctx: ActionContext) -> "HoldZone":
        zone = self.meant(ctx, zones.paused(ctx.table))
        return HoldZone(zone=zone.id, firer=zone.firer)


class HoldZone(CombatAction[tuple[Zone, Fighter, Barrage]], tag="hg.hold", command="zone hold", by="firer"):
    """Keep last round's zone under fire at the same attack roll, for an action and the ammunition again."""

    in_battle = LegalOrder()

    zone: str
    firer: PieceId

    def plan(self, table: Table, actor: Actor) -> tuple[Zone, Fighter, Barrage]:
        zone = laid_zone(table, self.zone)
        if zone.firer != self.firer or not is_firing(table, actor, zone):
            raise Refusal("That is for the firer's owner to hold.")
        if not zone.paused:
            raise Refusal(f"Zone {zone.number} is under fire for this round already.")
        firer = readiness.own_unit(table, actor, zone.firer)
        readiness.require_action(table, firer)
        return zone, firer, _volley(table, firer, zone)

    def apply(self, ctx: ActionContext, plan: tuple[Zone, Fighter, Barrage]) -> ZoneHeld:
        zone, firer, volley = plan
        with acting.action(ctx, firer) as firer:
            weapon = weapons.fire(ctx, firer, volley.weapon, volley.shots)
        if zone.hex and ctx.table.position(firer):
            fog.record_shot(ctx, firer, zone.hex, (), hit=False)
        zone = zones.put(ctx, zone.but(rof=volley.rof, paused=False))
        zones.attack_all_inside(ctx, zone)
        return ZoneHeld(firer, zone, weapon.ammo)


class LiftZoneCommand(_ZoneCommand, tag="LiftZone"):
    """/zone lift, as typed."""

    def resolve(self, ctx: ActionContext) -> "LiftZone":
        return LiftZone(zone=self.meant(ctx, zones.laid(ctx.table)).id)


class LiftZone(Action[Zone], tag="hg.lift", command="zone lift"):
    """Stop saturating a zone."""

    in_battle = LegalOrder()

    zone: str

    def plan(self, table: Table, actor: Actor) -> Zone:
        zone = laid_zone(table, self.zone)
        if not is_firing(table, actor, zone):
            raise Refusal("That is for the firer's owner to lift.")
        return zone

    def apply(self, ctx: ActionContext, plan: Zone) -> ZoneLifted:
        return zones.lift(ctx, plan)


class HoldOrLift(Awaited):
    """With kept turns, a paused zone is settled before anybody acts."""

    task: ClassVar[str] = "hold or lift its fire"

    kind: Literal["hold or lift"] = "hold or lift"
    zone: str
    firer: PieceId

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, [self.firer])

    def answers(self, view: TableView) -> Iterator[Request]:
        yield HoldZone(zone=self.zone, firer=self.firer)
        yield self.default(view)

    def automatic(self, table: Table) -> TableRequest | None:
        """Under the tactical rules its owner has had the choice, in the sealed opening."""
        return self.default(table) if sequence.by_leaders(table) else None

    def default(self, table: Table) -> Action[Any]:
        return LiftZone(zone=self.zone)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        return action if isinstance(action, HoldZone) else None


def due(table: Table) -> list[HoldOrLift]:
    known = (zone for zone in zones.paused(table) if zone.firer in table.pieces)  # a view may not hold the firer
    return [HoldOrLift(side=table.pieces[zone.firer].side, zone=zone.id, firer=zone.firer) for zone in known]


def holds(table: Table, unit: Fighter) -> list[HoldZone]:
    """An order for each of the unit's paused zones."""
    return [HoldZone(zone=zone.id, firer=unit.id) for zone in zones.paused(table) if zone.firer == unit.id]


def open_round(ctx: ActionContext) -> None:
    """End the zones that can't be held. The rest wait for their owners."""
    for zone in battlefield(ctx.table).zones:
        firer = ctx.table.get(zone.firer, Fighter)
        assert firer is not None
        try:
            crew.require_able(ctx.table, firer)
            _volley(ctx.table, firer, zone)
        except Refusal as refusal:
            ctx.tell(zones.lift(ctx, zone, refusal.cause if is_public(ctx.table, firer) else ""))
            continue
        if not ctx.table.kept and (ctx.table.fogged or not firer.hidden):
            ctx.tell(ZonePaused(zone, firer))


def _volley(table: Table, firer: Fighter, zone: Zone) -> Barrage:
    return barrage(rules_of(table), firer, weapons.usable(firer, weapons.slot_named(firer, zone.weapon.name)))


def lifts(view: TableView) -> Iterator[LiftZone]:
    """A draft offers none, as its zones may be only planned."""
    return (LiftZone(zone=zone.id) for zone in zones.live(view) if not view.imagined)
