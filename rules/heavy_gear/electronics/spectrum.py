"""What each side's ECM and ECCM come to, and whose messages get through."""

from typing import NamedTuple

from rules.core.piece import Side
from rules.engine.state import Table
from rules.heavy_gear.models.character import INFORMATION_WARFARE
from rules.heavy_gear.models.vehicle import Jammer, Vehicle
from rules.heavy_gear.units import crew

AUTOMATED_COMMS = 3


class Interference(NamedTuple):
    """What stands between one side's radios."""

    ecm: int | None  # the enemy's, which a roll must beat; None if there is nothing to beat
    eccm: int  # what the side adds to such a roll


def automated(table: Table, vehicle: Vehicle, jammer: Jammer) -> int:
    """The rating, and 1 more for an operator whose skill is above it."""
    rating = vehicle.rating(jammer) or 0
    return rating + (crew.skill(table, vehicle, INFORMATION_WARFARE).level > rating)


def value(table: Table, vehicle: Vehicle, jammer: Jammer) -> int | None:
    """What the vehicle's system does to comms now. Under the tactical rules only a roll counts."""
    emission = vehicle.emission(jammer)
    if not _working(table, vehicle, jammer):
        return None
    if table.settings.ecm == "tactical":
        return emission.boost or None  # a fumble jams nothing
    return max(automated(table, vehicle, jammer), emission.boost or 0) if emission.on else None


def passive(table: Table, vehicle: Vehicle, jammer: Jammer) -> int | None:
    """The rating of a system that is left on, under the tactical rules."""
    on = table.settings.ecm == "tactical" and vehicle.emission(jammer).on
    return vehicle.rating(jammer) if on and _working(table, vehicle, jammer) else None


def best(table: Table, side: Side, jammer: Jammer) -> int | None:
    return _highest([value(table, v, jammer) for v in table.every(Vehicle) if v.side == side])


def interference(table: Table, side: Side) -> Interference:
    ecm = _highest([value(table, v, "ecm") for v in table.every(Vehicle) if v.side != side])
    eccm = best(table, side, "eccm")
    if table.settings.ecm == "tactical":
        countered = ecm is not None and eccm is not None and eccm >= ecm
        return Interference(None if countered else ecm, 0)
    return Interference(ecm, 0 if ecm is None else eccm or 0)


def sensor_noise(table: Table, side: Side) -> int:
    """Passive ECM hampers everybody's sensors, less whatever their own passive ECCM cancels."""
    vehicles = table.every(Vehicle)
    ecm = _highest([passive(table, v, "ecm") for v in vehicles]) or 0
    eccm = _highest([passive(table, v, "eccm") for v in vehicles if v.side == side]) or 0
    return max(0, ecm - eccm)


def automated_comms(vehicle: Vehicle) -> int:
    if vehicle.automated_comms is None:
        return AUTOMATED_COMMS + (vehicle.rating("comms") or 0)
    return vehicle.automated_comms - vehicle.damage.comms


def open_comms(table: Table, vehicle: Vehicle, noise: Interference | None = None) -> bool:
    """Whether its messages pass unrolled. Give `noise` when asking about a whole side."""
    ecm, eccm = noise or interference(table, vehicle.side)
    if vehicle.rating("comms") is None:
        return False
    return ecm is None or (table.settings.ecm == "addenda" and automated_comms(vehicle) + eccm > ecm)


def _working(table: Table, vehicle: Vehicle, jammer: Jammer) -> bool:
    return vehicle.rating(jammer) is not None and not crew.disabled(table, vehicle)


def _highest(values: list[int | None]) -> int | None:
    return max((value for value in values if value is not None), default=None)
