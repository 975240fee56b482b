"""/add spacecraft."""

from rules.heavy_gear.space.spacecraft import Spacecraft
from rules.heavy_gear.units.adding import AddVehiclesCommand


class AddSpacecraftCommand(AddVehiclesCommand, tag="AddSpacecraft"):
    """/add spacecraft, as typed."""

    kind = Spacecraft
