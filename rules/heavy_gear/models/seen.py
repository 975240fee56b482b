"""Characters and vehicles as they look to others: a stock profile, in the state that anybody can see."""

from typing import Self

from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.vehicle import Vehicle


class SeenCharacter(Character):
    """Somebody else's character, in a view. Its attributes, skills and weapons are only its profile's."""

    down: str | None = None

    @property
    def out_of_action(self) -> str | None:
        return self.down


class SeenVehicle(Vehicle):
    """Somebody else's vehicle, in a view. Its crew, ratings and weapons are only its profile's."""

    down: str | None = None
    seen_hexes: int = 0

    @property
    def hexes_moved(self) -> int:
        return 0 if self.is_stopped else self.seen_hexes

    def at_speed(self, hexes: int) -> Self:
        return self.but(seen_hexes=hexes)

    @property
    def out_of_action(self) -> str | None:
        return self.down
