"""/zone: who is in a zone of saturation fire, and getting into or out of it."""

from dataclasses import dataclass, field

from rules.core.refusals import NeedsChoice, Refusal
from rules.engine import names
from rules.engine.action import Action
from rules.engine.permissions import controls, require_control
from rules.engine.scene import Assumed, Scene
from rules.engine.state import Table
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.character import Character, Pace
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.zones import NerveTested, ZoneAttack
from rules.heavy_gear.units import acting, crew


@dataclass(frozen=True)
class ZoneMarked:
    zone: Zone = field(compare=False)
    pieces: tuple[Fighter, ...]
    covered: bool


@dataclass(frozen=True)
class ZoneLifted:
    zone: Zone = field(compare=False)
    why: str = ""


def zone_name(table: Table, zone: Zone) -> str:
    firer = table.pieces[zone.firer]
    return f"Zone {zone.number}" + ("" if firer.hidden else f": {firer.name}'s {zone.weapon.name}")


def _find(table: Table, typed: str | None, likeliest: list[Zone] | None = None) -> Zone:
    live = zones.live(table)
    if not live:
        raise Refusal("No zone is under fire now. A character's zone ends with the round; /saturate lays another.")
    found = likeliest or live
    if typed:
        number = typed.lower().removeprefix("zone").partition(":")[0].strip()
        found = [zone for zone in live if typed == zone.ref or number == str(zone.number)]
    if not found:
        raise Refusal("That zone is not under fire now. /combat status lists those that are.")
    if len(found) > 1:
        raise NeedsChoice("Which zone?", "zone", {zone.ref: zone_name(table, zone) for zone in found})
    return found[0]


class MarkZone(Action, tag="MarkZone"):
    """Say who was already in the zone."""

    zone: str | None = None
    cover: bool = False
    pieces: tuple[str, ...] = ()

    @property
    def command(self) -> str:
        return "zone mark"

    def run(self, scene: Scene) -> ZoneMarked:
        zone = _find(scene.table, self.zone)
        firing = controls(scene.table, scene.actor.id, scene.table.pieces[zone.firer])
        named = [piece for typed in self.pieces for piece in names.several(scene, typed, Fighter)]
        pieces = list({unit.id: unit for unit in (crew.unit(scene.table, piece) for piece in named)}.values())
        if not pieces:
            raise Refusal("Name who is in the zone.")
        if self.cover and zone.by_vehicle:
            raise Refusal("A vehicle's zone attacks everything in its hex, under cover or not. Mark them as exposed.")
        for piece in pieces:
            _require_outsider(zone, piece)
            if not firing:
                require_control(scene, piece)
            if piece.id in zone.covered and not (self.cover or firing):
                raise Refusal(f"{piece.name} is under cover. Leaving it takes a test: /zone leave-cover.")
        for piece in pieces:
            zone = zones.place(scene, zone, crew.reveal(scene, piece), covered=self.cover)
        if zone.by_vehicle:
            for piece in pieces:
                zones.resolve_zone_attacks(scene, piece)
        return ZoneMarked(zone, tuple(pieces), self.cover)


class EnterZone(Action, tag="EnterZone"):
    """Walk into the zone, or across the line of fire."""

    zone: str | None = None
    piece: str | None = None
    pace: Pace | None = None

    @property
    def command(self) -> str:
        return "zone enter"

    def run(self, scene: Scene) -> ZoneAttack:
        zone = _find(scene.table, self.zone)
        piece = acting.fighter(scene, self.piece, "piece", lambda p: p.id not in (zone.firer, *zone.attacked))
        _require_outsider(zone, piece)
        if piece.id in zone.attacked:
            raise Refusal(f"Zone {zone.number} has attacked {piece.name} this round, and does so only once. Go ahead.")
        if piece.id in zone.covered:
            raise Refusal(f"{piece.name} is under cover in that zone. Use /zone leave-cover.")
        _step_out(scene, piece, _pace(piece, self.pace), assumed=self.pace is None)
        return zones.attack(scene, zones.place(scene, zone, crew.reveal(scene, piece), covered=False), piece)


class LeaveCover(Action, tag="LeaveCover"):
    zone: str | None = None
    piece: str | None = None
    pace: Pace | None = None

    @property
    def command(self) -> str:
        return "zone leave-cover"

    def run(self, scene: Scene) -> NerveTested:
        table = scene.table
        piece = acting.fighter(scene, self.piece, "piece", lambda p: bool(zones.sheltering(table, p)))
        zone = _find(scene.table, self.zone, zones.sheltering(table, piece))
        _require_outsider(zone, piece)
        if piece.id in zone.exposed or zone.by_vehicle:
            raise Refusal(f"{piece.name} has no cover from zone {zone.number}. Use /zone enter to cross it.")
        zones.require_unpinned(table, piece)
        pace = _pace(piece, self.pace)
        # Asking to leave cover says that the piece was under it.
        tested = zones.check_willpower(scene, zones.place(scene, zone, crew.reveal(scene, piece), covered=True), piece)
        if tested.passed:
            _step_out(scene, piece, pace, assumed=self.pace is None)
            zones.resolve_zone_attacks(scene, piece)
        return tested


class LiftZone(Action, tag="LiftZone"):
    zone: str | None = None
    piece: str | None = None

    @property
    def command(self) -> str:
        return "zone lift"

    def run(self, scene: Scene) -> ZoneLifted:
        table, user = scene.table, scene.actor.id
        own = [zone for zone in zones.live(table) if controls(table, user, table.pieces[zone.firer])]
        if self.piece:
            firer = crew.unit(table, names.existing(table, user, self.piece, Fighter))
            if not (own := [zone for zone in zones.live(table) if zone.firer == firer.id]):
                raise Refusal(f"{firer.name} is saturating no zone. /combat status lists those under fire.")
        zone = _find(table, self.zone, own)
        if not controls(table, user, table.pieces[zone.firer]):
            raise Refusal("That is for the firer's owner to lift.")
        return lift(scene, zone)


def lift(scene: Scene, zone: Zone, why: str = "") -> ZoneLifted:
    scene.change_battlefield(zones=tuple(other for other in scene.table.battlefield.zones if other.id != zone.id))
    return ZoneLifted(zone, why)


def _pace(piece: Fighter, given: Pace | None) -> Pace | None:
    """Nobody crosses a zone standing still. A vehicle keeps the speed that it has."""
    if not isinstance(piece, Character):
        return None
    pace = given or ("walk" if piece.pace == "still" else piece.pace)
    speeds.require_legs(piece, pace)
    return pace


def _step_out(scene: Scene, piece: Fighter, pace: Pace | None, *, assumed: bool) -> None:
    if isinstance(piece, Character) and pace:
        scene.put(scene.latest(piece).but(pace=pace, cover="none"))
        if assumed and pace != piece.pace and not piece.prone:
            scene.tell(Assumed(speeds.PACE_NAMES[pace]))


def _require_outsider(zone: Zone, piece: Fighter) -> None:
    if piece.id == zone.firer:
        raise Refusal(f"{piece.name} is the one firing. Name another piece.")
