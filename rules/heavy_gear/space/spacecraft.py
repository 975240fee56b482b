"""A spacecraft's card, and what others can see of it."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from rules.heavy_gear.models.fighter import Amount, SpeedBand
from rules.heavy_gear.models.seen import SeenVehicle, seen
from rules.heavy_gear.models.speed_bands import band_of, points_within
from rules.heavy_gear.models.vehicle import Vehicle
from rules.map.hexes import Hex
from rules.map.velocity import Velocity

SHIP = 10  # the least Size of one that is no exo-armor

_FOR_THE_GROUND = ("walk", "ground", "hover", "amphibious", "mode", "top_speed", "hull_down", "carrier")


class Spacecraft(Vehicle):
    """An exo-armor or a ship. Its `driving` counts the thrust that it has spent this round."""

    noun: ClassVar[str] = "spacecraft"
    spaceborne: ClassVar[bool] = True
    stand_in: ClassVar[str] = "Light exo-armor"
    unlisted = (*Vehicle.unlisted, *_FOR_THE_GROUND, "origin")

    kind: Literal["spacecraft"] = "spacecraft"  # type: ignore[assignment]
    thrust: Annotated[int, Field(ge=0, le=10)] = 3
    velocity: Velocity = Velocity()
    hexes: Amount | None = 0
    origin: Hex | None = None  # of a move that is under way
    lost: bool = False  # it has left the map

    @property
    def current_thrust(self) -> int:
        return self.damage.slowed(self.thrust)

    @property
    def thrust_left(self) -> int:
        """An attack holds it to the thrust of the speed that it was made at."""
        return max(0, points_within(self.driving.held_to, self.current_thrust) - self.driving.spent)

    def burning(self, thrust: int) -> Self:
        """Once it has spent that much more."""
        spent = self.driving.spent + thrust
        return self.but(driving=self.driving.but(spent=spent, band=band_of(spent, self.current_thrust)))

    @property
    def closing_speed(self) -> int:
        return self.current_thrust + self.velocity.speed // 2  # it may be drifting any way

    @property
    def has_arms(self) -> bool:
        return self.size < SHIP

    @property
    def is_stopped(self) -> bool:
        """One that has lost its engines drifts on."""
        return bool(self.out_of_action)

    def firing_speed(self, *, mapped: bool) -> SpeedBand:
        """By the thrust spent, with a map or without."""
        return super().firing_speed(mapped=True)

    def held(self, named: SpeedBand | None) -> Self:
        return super().held(named).but(hexes=self.hexes)

    @property
    def out_of_action(self) -> str | None:
        return "lost" if self.lost else super().out_of_action

    def after_round(self) -> Self:
        return super().after_round().but(origin=None)

    def after_combat(self) -> Self:
        return super().after_combat().but(velocity=Velocity(), origin=None, hexes=0)

    def back_in_combat(self, left: Self) -> Self:
        return super().back_in_combat(left).but(velocity=left.velocity, hexes=left.hexes)

    def restored(self) -> Self:
        return super().restored().but(lost=False)


class SeenSpacecraft(SeenVehicle, Spacecraft):
    """Somebody else's spacecraft, in a view. Its velocity is plain to see, but its thrust is only its profile's."""

    kind: Literal["spacecraft"] = "spacecraft"  # type: ignore[assignment]


@seen.register(Spacecraft)
def _flying(piece: Spacecraft, assumed: dict[str, Any]) -> SeenSpacecraft:
    of_a_vehicle = {name: value for name, value in assumed.items() if name in SeenVehicle.model_fields}
    vehicle = seen.dispatch(Vehicle)(piece, of_a_vehicle | {"kind": Vehicle.kind_name()})
    return SeenSpacecraft(**assumed | vars(vehicle) | {"kind": piece.kind, "velocity": piece.velocity})
