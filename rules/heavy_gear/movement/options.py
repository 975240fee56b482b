"""The options that /move shares with the orders that it resolves to."""

from typing import Annotated

from pydantic import Field

from rules.engine.request import Request
from rules.heavy_gear.models.fighter import Amount, Cover, Obscurement, Pace
from rules.heavy_gear.models.vehicle import Mode


class MoveOptions(Request):
    """What a piece declares with /move."""

    pace: Pace | None = None
    hexes: Amount | None = None
    mode: Mode | None = None
    actions: Annotated[int, Field(ge=1, le=10)] | None = None
    evasive: bool | None = None
    cover: Cover | None = None
    obscurement: Obscurement | None = None
    prone: bool | None = None


class DriveOptions(Request):
    """What /move takes for a vehicle on a map, beside where to."""

    mode: Mode | None = None
    top: bool | None = None  # declare top speed after this move, or drop back from it
    reverse: bool = False
    press_on: bool = False  # don't stop on seeing a new enemy
    hull_down: bool | None = None

    @property
    def are_for_vehicles(self) -> bool:
        return bool(self.mode or self.reverse or (self.top, self.hull_down) != (None, None))
