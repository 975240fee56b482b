"""A velocity: the step from one hex to another, which can be taken again from anywhere."""

from typing import Annotated, Self, TypeAlias

from pydantic import Field

from rules.core.model import FrozenModel
from rules.map.hexes import FACINGS, MAX_SIZE, Facing, Hex

Hexes: TypeAlias = Annotated[int, Field(ge=-2 * MAX_SIZE, le=2 * MAX_SIZE)]


class Velocity(FrozenModel):
    """So many hexes south-east, and then so many south. Negative numbers go the other way."""

    southeast: Hexes = 0
    south: Hexes = 0

    @classmethod
    def between(cls, start: Hex, end: Hex) -> Self:
        columns = end.column - start.column
        return cls(southeast=columns, south=(end.half_row - start.half_row - columns) // 2)

    @property
    def half_rows(self) -> int:
        return self.southeast + 2 * self.south

    @property
    def speed(self) -> int:
        return sum(self.legs.values())

    @property
    def legs(self) -> dict[Facing, int]:
        """The hexes that it goes in each of two neighbouring directions at most, the longer first."""
        east, south = self.southeast, self.south
        for facing in (*FACINGS[2:], *FACINGS[:2]):
            if east > 0 and south >= 0:
                legs = sorted(((facing, east), (facing.turned(1), south)), key=lambda leg: -leg[1])
                return {way: hexes for way, hexes in legs if hexes}
            east, south = east + south, -east  # the same step, from the next pair of directions
        return {}

    def after(self, place: Hex) -> Hex:
        """Where it leads from that hex, whether or not a map has it."""
        return Hex(place.column + self.southeast, (place.half_row + self.half_rows) // 2)
