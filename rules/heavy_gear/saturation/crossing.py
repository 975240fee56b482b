"""/zone: who is in a zone of saturation fire, and getting into or out of it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.dice.silhouette import Attempt
from rules.engine.action import Action, Command
from rules.engine.checks import Stake, Staked
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions
from rules.engine.models.state import Table
from rules.engine.permissions import controls, require_control, seen_piece
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.defending import DefenceWanted
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.character import PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Fighter, Pace
from rules.heavy_gear.movement import paces
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.saturation.nerve import NerveTested
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.units import crew, finding, readiness


@dataclass(frozen=True)
class ZoneMarked(InSight):
    """Pieces are known to be in a zone."""

    zone: Zone = field(compare=False)
    pieces: tuple[Fighter, ...]
    covered: bool

    def named(self) -> Mentions:
        return *self.zone.about, *self.pieces


def zone_name(view: TableView, zone: Zone) -> str:
    firer = view.pieces.get(zone.firer)
    return f"Zone {zone.number}" + (f": {firer.name}'s {zone.weapon.name}" if firer else "")


def find_zone(ctx: ActionContext, typed: str | None, likeliest: list[Zone] | None = None) -> Zone:
    """The zone that is meant, even if it is paused."""
    view = view_of(ctx.table, ctx.actor.id)
    laid = zones.laid(view)
    if not laid:
        raise Refusal("No zone is under fire now. A character's zone ends with the round; /saturate lays another.")
    found = likeliest or zones.live(view) or laid
    if typed:
        number = typed.lower().removeprefix("zone").partition(":")[0].strip()
        found = [zone for zone in laid if typed == zone.ref or number == str(zone.number)]
    if len(found) > 1:
        options = {zone.ref: zone_name(view, laid_zone(view, zone.id)) for zone in found}
        raise NeedsChoice("Which zone?", "zone", options)
    return laid_zone(ctx.table, found[0].id if found else "")


def laid_zone(table: Table, zone_id: str) -> Zone:
    for zone in zones.laid(table):
        if zone.id == zone_id:
            return zone
    raise Refusal("That zone is not under fire now. /combat status lists those that are.")


def _live(table: Table, zone_id: str) -> Zone:
    if (zone := laid_zone(table, zone_id)).paused:
        raise Refusal(f"Zone {zone.number} isn't under fire this round, unless its firer keeps it up with /zone hold.")
    return zone


class MarkZoneCommand(Command, tag="MarkZone"):
    """/zone mark, as typed or chosen from a menu."""

    zone: str | None = None
    cover: bool = False
    pieces: tuple[str, ...] = ()

    def resolve(self, ctx: ActionContext) -> "MarkZone":
        zone = find_zone(ctx, self.zone)
        named = [piece for typed in self.pieces for piece in names.several(ctx, typed, Fighter)]
        inside = dict.fromkeys(crew.unit(ctx.table, piece).id for piece in named)
        return MarkZone(zone=zone.id, cover=self.cover, inside=tuple(inside))


class MarkZone(Action[ZoneMarked], tag="hg.mark", command="zone mark"):
    """Say who was already in the zone."""

    zone: str
    cover: bool = False
    inside: tuple[PieceId, ...]

    def plan(self, table: Table, actor: Actor) -> ZoneMarked:
        zone = _live(table, self.zone)
        firing = is_firing(table, actor, zone)
        pieces = tuple(seen_piece(table, actor, piece, Fighter) for piece in self.inside)
        if not pieces:
            raise Refusal("Name who is in the zone.")
        if self.cover and zone.by_vehicle:
            raise Refusal("A vehicle's zone attacks everything in its hex, under cover or not. Mark them as exposed.")
        for piece in pieces:
            _require_outsider(table, zone, piece)
            if not firing:
                require_control(table, actor, piece)
            if piece.id in zone.covered and not (self.cover or firing):
                raise Refusal(f"{piece.name} is under cover. Leaving it takes a test: /zone leave-cover.")
        return ZoneMarked(zone, pieces, self.cover)

    def apply(self, ctx: ActionContext, plan: ZoneMarked) -> ZoneMarked:
        zone = plan.zone
        for piece in plan.pieces:
            zone = zones.place(ctx, zone, crew.reveal(ctx, piece), covered=self.cover)
        if zone.by_vehicle:
            for piece in plan.pieces:
                zones.draw_fire(ctx, piece)
        return replace(plan, zone=zone)


class _CrossingCommand(Staked, Command):
    zone: str | None = None
    piece: str | None = None
    pace: Pace | None = None


class Crossing(NamedTuple):
    """A piece about to step into a zone's fire."""

    zone: Zone
    piece: Fighter
    pace: Pace | None  # a vehicle has none
    stake: Stake


class _CrossingAction(Staked, Action[Crossing]):
    zone: str
    piece: PieceId
    pace: Pace | None = None

    def plan(self, table: Table, actor: Actor) -> Crossing:
        zone, piece = _live(table, self.zone), readiness.own_unit(table, actor, self.piece)
        _require_outsider(table, zone, piece)
        stake = self.stake(table, actor, piece, defence(table, piece) or Attempt(0))
        if not isinstance(piece, Character):
            return Crossing(zone, piece, None, stake)
        pace = self.pace or ("walk" if piece.pace == "still" else piece.pace)  # nobody crosses standing still
        paces.require_legs(piece, pace)
        return Crossing(zone, piece, pace, stake)

    def step_out(self, ctx: ActionContext, plan: Crossing) -> None:
        piece = plan.piece
        if isinstance(piece, Character) and plan.pace:
            ctx.put(ctx.latest(piece).but(pace=plan.pace, cover="none", aim=None))
            if self.pace is None and plan.pace != piece.pace and not piece.prone:
                ctx.tell(Assumed(PACE_NAMES[plan.pace]))


class EnterZoneCommand(_CrossingCommand, tag="EnterZone"):
    """/zone enter, as typed."""

    def resolve(self, ctx: ActionContext) -> "EnterZone":
        zone = find_zone(ctx, self.zone)
        piece = finding.own(ctx, self.piece, "piece", lambda p: p.id not in (zone.firer, *zone.attacked))
        return EnterZone(zone=zone.id, piece=piece.id, pace=self.pace, **self.options(Staked))


class EnterZone(_CrossingAction, tag="hg.enter", command="zone enter", by="piece"):
    """Walk into the zone, or across the line of fire."""

    def plan(self, table: Table, actor: Actor) -> Crossing:
        zone, piece, *_ = crossing = super().plan(table, actor)
        if piece.id in zone.attacked:
            raise Refusal(f"Zone {zone.number} has attacked {piece.name} this round, and does so only once. Go ahead.")
        if piece.id in zone.covered:
            raise Refusal(f"{piece.name} is under cover in that zone. Use /zone leave-cover.")
        return crossing

    def apply(self, ctx: ActionContext, plan: Crossing) -> ZoneAttack | DefenceWanted:
        self.step_out(ctx, plan)
        zone = zones.place(ctx, plan.zone, crew.reveal(ctx, plan.piece), covered=False)
        return zones.attack(ctx, zone, plan.piece, stake=plan.stake)


class LeaveCoverCommand(_CrossingCommand, tag="LeaveCover"):
    """/zone leave-cover, as typed."""

    def resolve(self, ctx: ActionContext) -> "LeaveCover":
        table = ctx.table
        piece = finding.own(ctx, self.piece, "piece", lambda p: bool(nerve.sheltering(table, p)))
        return LeaveCover(
            zone=find_zone(ctx, self.zone, nerve.sheltering(table, piece)).id,
            piece=piece.id,
            pace=self.pace,
            **self.options(Staked),
        )


class LeaveCover(_CrossingAction, tag="hg.leave-cover", command="zone leave-cover", by="piece"):
    """Test Willpower to leave cover, and then face the zone."""

    def plan(self, table: Table, actor: Actor) -> Crossing:
        zone, piece, *_ = crossing = super().plan(table, actor)
        if piece.id in zone.exposed or zone.by_vehicle:
            raise Refusal(f"{piece.name} has no cover from zone {zone.number}. Use /zone enter to cross it.")
        nerve.require_unpinned(table, piece)
        return crossing

    def apply(self, ctx: ActionContext, plan: Crossing) -> NerveTested:
        # Asking to leave cover says that the piece was under it.
        zone = zones.place(ctx, plan.zone, crew.reveal(ctx, plan.piece), covered=True)
        tested = nerve.check_willpower(ctx, zone, plan.piece, plan.stake)
        if tested.passed:
            self.step_out(ctx, plan)
            zones.draw_fire(ctx, plan.piece)
        return tested


def is_firing(table: Table, actor: Actor, zone: Zone) -> bool:
    return zone.firer in table.pieces and controls(table, actor.id, table.pieces[zone.firer])


def _require_outsider(table: Table, zone: Zone, piece: Fighter) -> None:
    if zone.hex and table.position(piece):
        raise Refusal(f"Zone {zone.number} lies on {zone.hex}, and the map knows who is there. Use /move to enter it.")
    if piece.id == zone.firer:
        raise Refusal(f"{piece.name} is the one firing. Name another piece.")
