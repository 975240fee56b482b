"""Keeping the battlefield true as pieces leave it."""

from rules.core.piece import Piece
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.initiative import TurnPassed, pass_turn
from rules.heavy_gear.units import crew


def inseparable(table: Table, piece: Piece) -> list[Piece]:
    """The piece with its pilot or its vehicle, which share an owner and a side, and hide together."""
    if not isinstance(piece, Fighter):
        return [piece]
    return list({p.id: p for p in (crew.operator(table, piece), crew.unit(table, piece))}.values())


def release(scene: Scene, piece: Piece) -> None:
    """End whatever depends on a piece that is being removed."""
    if scene.table.battlefield.active == piece.id:
        scene.tell(TurnPassed(pass_turn(scene, sequence.active(scene.table))))
    if isinstance(piece, Fighter) and (vehicle := crew.mount(scene.table, piece)):
        scene.put(vehicle.but(pilot=None))
    field = scene.table.battlefield
    scene.change_battlefield(
        zones=tuple(zone for zone in field.zones if zone.firer != piece.id),
        distances=tuple(known for known in field.distances if piece.id not in known.between),
        sightings=tuple(seen for seen in field.sightings if piece.id not in (seen.spotter, seen.target)),
        last_attacks={by: attack for by, attack in field.last_attacks.items() if by != piece.id},
        declarations=tuple(d for d in field.declarations if piece.id not in (d.attacker, d.target)),
    )
