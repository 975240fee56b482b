"""Area effect and scatter, which need a map."""

from dataclasses import dataclass, replace
from typing import Self

from rules.core.piece import PieceId
from rules.dice.silhouette import Check
from rules.engine.ground.placing import layout
from rules.engine.scene import Scene
from rules.engine.view import TableView
from rules.heavy_gear.combat import shot
from rules.heavy_gear.combat.defence import defence, defend
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Aftermath, Blow
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.units import crew
from rules.map.hexes import FACINGS, Hex


@dataclass(frozen=True)
class Scattered:
    """An indirect shot that missed has come down elsewhere."""

    face: int
    hex: Hex | None  # None if that is off the map

    def fogged(self, view: TableView) -> Self:
        return self


@dataclass(frozen=True)
class Blasted:
    """A piece was inside an area effect. One that wasn't hit takes half the weapon's multiplier."""

    piece: Fighter
    defence: Check | None
    blow: Blow
    hit: bool
    aftermath: Aftermath


def scatter(scene: Scene, aimed: Hex, hexes: int) -> Hex | None:
    """1 on the die is north, and the rest follow clockwise."""
    face = scene.die("scatter", 6)
    for _ in range(hexes):
        aimed = aimed.neighbour(FACINGS[face - 1])
    landed = aimed if aimed in layout(scene.table).terrain else None
    scene.tell(Scattered(face, landed))
    return landed


def blast(
    scene: Scene, attacker: Fighter, weapon: Weapon, centre: Hex, total: int | None, settled: dict[PieceId, bool]
) -> None:
    """Everybody in the area defends against the attack's total, friends too. A shot that scattered has none.

    `settled` are those who have defended already, and whether each was hit.
    """
    for piece in crew.units(scene.table):
        position = scene.table.position(piece)
        inside = position and position.hex.distance(centre) <= (weapon.area or 0)
        if not inside or settled.get(piece.id) or piece.out_of_action in ("dead", "destroyed"):
            continue
        with scene.scope(f"blast.{piece.id}"):
            scene.tell(_caught(scene, attacker, weapon, piece, None if piece.id in settled else total))


def _caught(scene: Scene, attacker: Fighter, weapon: Weapon, piece: Fighter, total: int | None) -> Blasted:
    piece, line = crew.reveal(scene, piece), lines.between(scene.table, attacker, piece)
    arc = line.struck_arc if line else "front"
    defended = None if total is None else defend(scene, piece, defence(scene.table, piece, arc))
    won_by = (total or 0) - (defended.total if defended else 0)
    blow = replace(shot.hit(scene.table.settings, attacker, weapon, piece, 0), won_by=won_by, frontal=arc == "front")
    if won_by > 0:
        return Blasted(piece, defended, blow, True, hits.land(scene, blow, weapon, piece))
    half = replace(blow, won_by=1, multiplier=blow.multiplier // 2, adjustments=())
    return Blasted(piece, defended, half, False, hits.harm(scene, piece, half.damage, "torso", frontal=half.frontal))
