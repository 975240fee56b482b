"""How vehicles, characters, zones, smoke and lines appear on the map."""

from bot.replies.markup import bold
from cogs.shared.map_picture import Appearance, End, Overlay, appearance, line_notes, overlay, token_words
from cogs.shared.sheets import condition
from cogs.shared.wording import applying
from rules.engine.view import TableView
from rules.heavy_gear.models.battlefield import Battlefield
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines

LOST_AT_FULL_BAR = 6  # points of armor; the rest of the card may be secret, so this is the same for every vehicle
GEAR, LARGE = 6, 8  # sizes


@appearance.register
def _vehicle(vehicle: Vehicle) -> Appearance:
    return Appearance(_silhouette(vehicle), min(1, vehicle.damage.armor / LOST_AT_FULL_BAR), vehicle.hull_down)


def _silhouette(vehicle: Vehicle) -> str:
    """A card doesn't say what it is, so this goes by its size and whether it walks."""
    if vehicle.legless:
        return "tank" if vehicle.size >= LARGE else "truck"
    return "strider" if vehicle.size >= LARGE else "heavy gear" if vehicle.size > GEAR else "gear"


@appearance.register
def _character(character: Character) -> Appearance:
    return Appearance("person", min(1, (character.wounds.flesh + 2 * character.wounds.deep) / 5))


@token_words.register
def _vehicle_words(vehicle: Vehicle, view: TableView) -> str:
    words = [*applying((vehicle.hidden, "hidden")), *condition(vehicle, view)]
    if view.controls(vehicle) and not vehicle.out_of_action:  # others see only what it has lost
        words[vehicle.hidden] = f"armor {vehicle.current_armor}"
    return ", ".join(words)


@overlay.register
def _battlefield(field: Battlefield, view: TableView) -> Overlay:
    laid = ((place, view.pieces.get(zone.firer)) for zone in zones.live(view) for place in zone.under_fire)
    return Overlay([(place, firer.side if firer else "") for place, firer in laid], field.smoke)


@line_notes.register
def _measured(field: Battlefield, view: TableView, start: End, end: End) -> list[str]:
    line = lines.line(view, start.position, end.position, end.piece)
    parts = f"{line.between} on the way, {line.own} at {end.position.hex}"
    return applying(
        (view.game != "stargrunt" and not line.blocker, f"Obscurement {bold(line.obscurement)}: {parts}"),
        (start.position.facing, f"{end.name} is in {start.name}'s {bold(line.looking_arc)} arc."),
        (end.position.facing, f"A shot would strike {end.name}'s {bold(line.struck_arc)}."),
    )
