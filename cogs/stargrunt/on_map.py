"""How squads and fighting vehicles appear on the map."""

from cogs.shared.map_picture import Appearance, appearance
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit

TANK = 3  # the least size of one; a smaller vehicle is drawn as a truck


@appearance.register
def _squad(squad: Squad) -> Appearance:
    return Appearance("squad" if squad.figures > 1 else "person", _lost(squad))


@appearance.register
def _afv(afv: Afv) -> Appearance:
    silhouette = "strider" if afv.mobility == "walker" else "tank" if afv.size >= TANK else "truck"
    return Appearance(silhouette, max(_lost(afv), 0.5 * afv.crippled))


def _lost(unit: Unit) -> float:
    return 1 - len(unit.fit) / unit.figures
