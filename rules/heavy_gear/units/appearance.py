"""An enemy as it looks from outside, so that odds can be given without reading its card."""

from rules.engine import stock
from rules.engine.scene import Assumed, Scene
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Damage, Vehicle
from rules.heavy_gear.units import crew

_PLAIN_TO_THE_EYE = ("id", "name", "side", "obscurement")


def as_it_looks(scene: Scene, piece: Fighter) -> Fighter:
    """The piece's stock profile, in the state that anybody can see it is in."""
    model = stock.profile(piece.profile or ("Hunter" if isinstance(piece, Vehicle) else "Soldier"), type(piece))
    assert model is not None
    seen = {name: getattr(piece, name) for name in _PLAIN_TO_THE_EYE}
    if isinstance(piece, Character):
        seen |= {"wounds": piece.wounds, "pace": piece.pace, "cover": piece.cover, "prone": piece.prone}
    elif isinstance(piece, Vehicle):
        damage = Damage(armor=piece.damage.armor, immobilised=piece.damage.immobilised)
        stopped = damage.but(casualties=1) if crew.disabled(scene.table, piece) else damage
        seen |= {"damage": stopped, "mode": piece.mode, "hexes": piece.hexes}
    scene.tell(Assumed(f"{piece.name}'s card is secret: a stock {model.profile}'s values"))
    return model.but(**seen).this_turn(evasive=piece.turn.evasive, tagged_by=piece.turn.tagged_by)
