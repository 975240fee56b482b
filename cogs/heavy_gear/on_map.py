"""How vehicles, characters, zones, smoke and lines appear on the map."""

from bot.replies.markup import bold
from cogs.heavy_gear.situation import mission_words
from cogs.shared.map_picture import Appearance, End, Overlay, Region, appearance, line_notes, overlay, token_words
from cogs.shared.sheets import condition
from cogs.shared.wording import applying
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Battlefield, FireMission
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.vehicle import STRIDER, Vehicle
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.support import landing
from rules.heavy_gear.units import crew

LOST_AT_FULL_BAR = 6  # points of armor; the rest of the card may be secret, so this is the same for every vehicle
GEAR = 6  # its Size


@appearance.register
def _vehicle(vehicle: Vehicle) -> Appearance:
    return Appearance(_silhouette(vehicle), min(1, vehicle.damage.armor / LOST_AT_FULL_BAR), vehicle.hull_down)


def _silhouette(vehicle: Vehicle) -> str:
    """A card doesn't say what it is, so this goes by its size and whether it walks."""
    if vehicle.legless:
        return "carrier" if vehicle.carrier else "tank" if vehicle.size >= STRIDER else "truck"
    return "strider" if vehicle.size >= STRIDER else "heavy gear" if vehicle.size > GEAR else "gear"


@appearance.register
def _character(character: Character) -> Appearance:
    return Appearance("person", min(1, (character.wounds.flesh + 2 * character.wounds.deep) / 5))


@token_words.register
def _vehicle_words(vehicle: Vehicle, view: TableView) -> str:
    armor, *rest = condition(vehicle, view)
    if view.controls(vehicle) and not vehicle.out_of_action:  # others see only what it has lost
        armor = f"armor {vehicle.current_armor}"
    riders = [f"carrying {rider.name}" for rider in crew.passengers(view, vehicle)]
    return ", ".join([*applying((vehicle.hidden, "hidden")), armor, *rest, *riders])


@overlay.register
def _battlefield(field: Battlefield, view: TableView) -> Overlay:
    laid = ((place, view.pieces.get(zone.firer)) for zone in zones.live(view) for place in zone.under_fire)
    fire = [(place, firer.side if firer else "") for place, firer in laid]
    return Overlay(fire, field.smoke, regions=[region for it in field.missions for region in _incoming(view, it)])


def _incoming(view: TableView, mission: FireMission) -> list[Region]:
    """Where it would fall, as far as the viewer can tell."""
    at = view.position(target) if (target := view.pieces.get(mission.target or "")) else None
    if not (centre := mission.hex or (at and at.hex)):
        return []
    hexes = layout(view).terrain.within(centre, landing.weapon_of(rules_of(view), mission).area or 0)
    return [Region(list(hexes), mission.side, mission_words(view, mission), "incoming")]


@line_notes.register
def _measured(field: Battlefield, view: TableView, start: End, end: End) -> list[str]:
    line = lines.line(view, start.position, end.position, end.piece)
    parts = f"{line.between} on the way, {line.own} at {end.position.hex}"
    return applying(
        (view.game != "stargrunt" and not line.blocker, f"Obscurement {bold(line.obscurement)}: {parts}"),
        (start.position.facing, f"{end.name} is in {start.name}'s {bold(line.looking_arc)} arc."),
        (end.position.facing, f"A shot would strike {end.name}'s {bold(line.struck_arc)}."),
    )
