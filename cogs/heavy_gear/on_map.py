"""How Heavy Gear's zones, smoke, fire missions and lines appear on the map."""

from bot.replies.markup import bold
from cogs.heavy_gear.situation import mission_words
from cogs.shared.map_picture import End, Overlay, Region, line_notes, overlay
from cogs.shared.wording import applying
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Battlefield, FireMission
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.support import landing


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
