"""What a zone of saturation fire does to those who are in it."""

from dataclasses import dataclass, field, replace
from typing import Self

from rules.core.refusals import Refusal
from rules.dice.silhouette import Check, nonzero
from rules.engine.checks import check
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat.defence import defence, defend
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Aftermath, Blow
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.units import crew
from rules.map.layout import Position

NERVE = 2  # the Willpower test to leave cover is against this and the ROF


@dataclass(frozen=True)
class ZoneAttack:
    """A zone has attacked a piece."""

    zone: Zone = field(compare=False)
    threshold: int
    piece: Fighter
    defence: Check | None
    blow: Blow | None
    aftermath: Aftermath | None
    forestalls: bool = False  # it came before the action that drew it


@dataclass(frozen=True)
class NerveTested:
    """A piece has tried to leave cover under saturation fire."""

    zone: Zone = field(compare=False)
    piece: Fighter
    check: Check
    threshold: int

    @property
    def passed(self) -> bool:
        return self.check.total > self.threshold


@dataclass(frozen=True)
class ZoneLifted:
    """A zone is no longer under fire."""

    zone: Zone = field(compare=False)
    why: str = ""

    def fogged(self, view: TableView) -> Self | None:
        firer = view.pieces.get(self.zone.firer)
        if firer and view.shares([firer.side]):
            return self
        return replace(self, why="") if not self.zone.hex or view.shares(self.zone.known_to) else None


def live(table: Table) -> list[Zone]:
    """A vehicle's zone ends with its firer. A character's burst is already in the air."""
    firers = ((zone, table.get(zone.firer, Fighter)) for zone in battlefield(table).zones)
    return [zone for zone, firer in firers if not (firer and zone.by_vehicle and crew.disabled(table, firer))]


def put(scene: Scene, zone: Zone) -> Zone:
    zones = {known.id: known for known in battlefield(scene.table).zones} | {zone.id: zone}
    change_battlefield(scene, zones=tuple(zones.values()))
    return zone


def latest(scene: Scene, zone: Zone) -> Zone:
    return next(known for known in battlefield(scene.table).zones if known.id == zone.id)


def lift(scene: Scene, zone: Zone, why: str = "") -> ZoneLifted:
    change_battlefield(scene, zones=tuple(other for other in battlefield(scene.table).zones if other.id != zone.id))
    return ZoneLifted(zone, why)


def leave(scene: Scene, zone: Zone, piece: Fighter) -> Zone:
    zone = latest(scene, zone)
    exposed = tuple(other for other in zone.exposed if other != piece.id)
    covered = tuple(other for other in zone.covered if other != piece.id)
    return put(scene, zone.but(exposed=exposed, covered=covered))


def place(scene: Scene, zone: Zone, piece: Fighter, *, covered: bool) -> Zone:
    """Put the piece under cover in the zone, or exposed in it."""
    zone = leave(scene, zone, piece)
    if covered:
        return put(scene, zone.but(covered=(*zone.covered, piece.id)))
    return put(scene, zone.but(exposed=(*zone.exposed, piece.id)))


def attack(scene: Scene, zone: Zone, piece: Fighter) -> ZoneAttack:
    zone, piece = latest(scene, zone), scene.latest(piece)
    noticed = (*zone.known_to, piece.side) if zone.hex and piece.side not in zone.known_to else zone.known_to
    put(scene, zone.but(attacked=(*zone.attacked, piece.id), known_to=noticed))
    piece = crew.reveal(scene, piece) if zone.hex else piece
    with scene.scope(f"{zone.number}.{piece.id}"):
        defended = defend(scene, piece, defence(scene.table, piece))
        failed_by = zone.threshold - (defended.total if defended else 0)
        if failed_by <= 0:
            return ZoneAttack(zone, zone.threshold, piece, defended, None, None)
        _, after_hit = hits.accuracy(scene.table.settings, zone.weapon, by_vehicle=zone.by_vehicle)
        adjustments = nonzero((after_hit, "accuracy"))
        blow = Blow(failed_by, zone.weapon.dm, zone.by_vehicle, isinstance(piece, Vehicle), adjustments)
        return ZoneAttack(zone, zone.threshold, piece, defended, blow, hits.land(scene, blow, zone.weapon, piece))


def is_inside(table: Table, zone: Zone, piece: Fighter) -> bool:
    """Whether the piece is exposed in the zone. A map knows, and without one the players say."""
    position = table.position(piece) if zone.hex else None
    return position.hex == zone.hex and piece.id != zone.firer if position else piece.id in zone.exposed


def attack_all_inside(scene: Scene, zone: Zone) -> None:
    for piece in crew.units(scene.table):
        if is_inside(scene.table, zone, piece) and not crew.disabled(scene.table, piece):
            scene.tell(attack(scene, zone, crew.reveal(scene, piece)))


def lift_blocked(scene: Scene) -> None:
    """A vehicle's zone ends when its firer loses the line to it."""
    for zone in live(scene.table):
        start = scene.table.position(scene.table.pieces[zone.firer])
        if zone.hex and start and lines.line(scene.table, start, Position(hex=zone.hex)).blocker:
            scene.tell(lift(scene, zone, "its firer has lost the line of sight"))


def resolve_zone_attacks(scene: Scene, piece: Fighter, *, forestalls: bool = False) -> bool:
    """Each zone that the piece is exposed in attacks it, once a round. Says whether any hit."""
    hit = False
    for zone in live(scene.table):
        due = is_inside(scene.table, zone, piece) and piece.id not in zone.attacked
        if due and not crew.disabled(scene.table, scene.latest(piece)):
            attacked = attack(scene, zone, piece)
            scene.tell(replace(attacked, forestalls=forestalls))
            hit = hit or attacked.aftermath is not None
    return hit


def sheltering(table: Table, piece: Fighter) -> list[Zone]:
    return [zone for zone in live(table) if piece.id in zone.covered]


def require_unpinned(table: Table, piece: Fighter) -> None:
    if any(piece.id in zone.pinned for zone in sheltering(table, piece)):
        raise Refusal(f"{piece.name} has failed this round's Willpower test, and stays in cover until it ends.")


def check_willpower(scene: Scene, zone: Zone, piece: Fighter) -> NerveTested:
    """Try to leave cover. Whoever passes is then exposed in the zone."""
    with scene.scope(f"{zone.number}.{piece.id}"):
        willpower = check(scene, "willpower", piece, crew.attribute(scene.table, piece, "WIL"))
    tested = NerveTested(zone, piece, willpower, NERVE + zone.rof)
    if tested.passed:
        place(scene, zone, piece, covered=False)
        if isinstance(piece, Character):
            scene.put(scene.latest(piece).but(cover="none"))
    else:
        put(scene, latest(scene, zone).but(pinned=(*latest(scene, zone).pinned, piece.id)))
    return tested
