"""Characters and vehicles as they look to others: a stock profile, in the state that anybody can see."""

from functools import singledispatch
from typing import Any, Self

from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.models.vehicle_parts import Damage

# Plain to the eye, or announced to the table as it happens.
OPEN = ("id", "name", "side", "owner", "hidden", "profile", "obscurement", "initiative", "turn")
_MOTION = ("mode", "hexes", "top_speed", "hull_down", "size", "hover", "amphibious", "carrier")
_SIGNATURE = ("sensor_range", "stealth", "large_sensor_profile", "ecm_state", "eccm_state")


class SeenCharacter(Character):
    """Somebody else's character, in a view. Its attributes, skills and weapons are only its profile's."""

    down: str | None = None

    @property
    def out_of_action(self) -> str | None:
        return self.down

    def restored(self) -> Self:
        return super().restored().but(down=None)


class SeenVehicle(Vehicle):
    """Somebody else's vehicle, in a view. Its crew, ratings and weapons are only its profile's."""

    down: str | None = None
    seen_hexes: int = 0
    seen_legless: bool = False

    @property
    def legless(self) -> bool:
        return self.seen_legless

    @property
    def hexes_moved(self) -> int:
        return 0 if self.is_stopped else self.seen_hexes

    def at_speed(self, hexes: int) -> Self:
        return self.but(seen_hexes=hexes)

    @property
    def out_of_action(self) -> str | None:
        return self.down

    def restored(self) -> Self:
        return super().restored().but(down=None, seen_legless=False)


@singledispatch
def seen(piece: Fighter, assumed: dict[str, Any]) -> Fighter:
    """The piece with the `assumed` values in place of its secret ones. Each kind registers its own."""
    raise TypeError(f"nothing says what can be seen of {type(piece).__name__}")


@seen.register(Character)
def _on_foot(piece: Character, assumed: dict[str, Any]) -> SeenCharacter:
    return SeenCharacter(
        **assumed | {name: getattr(piece, name) for name in (*OPEN, "wounds", "pace", "cover", "prone")}
    )


@seen.register(Vehicle)
def _driven(piece: Vehicle, assumed: dict[str, Any]) -> SeenVehicle:
    values = assumed | {name: getattr(piece, name) for name in (*OPEN, *_MOTION, *_SIGNATURE, "pilot")}
    values["damage"] = Damage(armor=piece.damage.armor, immobilised=piece.damage.immobilised)
    values["active_sensors"] = piece.active_sensors and piece.rating("sensors") is not None  # or they are silent
    return SeenVehicle(**values, seen_hexes=piece.hexes_moved, seen_legless=piece.legless)
