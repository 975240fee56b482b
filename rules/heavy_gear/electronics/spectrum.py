"""What each side's ECM and ECCM come to, and whose messages get through."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.piece import Side
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import SeenBattlefield, Signals
from rules.heavy_gear.models.fighter import Fighter, Jammer
from rules.heavy_gear.models.skill import INFORMATION_WARFARE
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.units import crew


class Interference(NamedTuple):
    """What stands between one side's radios."""

    ecm: int | None  # the enemy's, which a roll must beat; None if there is nothing to beat
    eccm: int  # what the side adds to such a roll


def automated(table: Table, vehicle: Vehicle, jammer: Jammer) -> int:
    """The rating, and a bonus for an operator whose skill is above it."""
    rating = vehicle.rating(jammer) or 0
    skilled = crew.skill(table, vehicle, INFORMATION_WARFARE).level > rating
    return rating + (rules_of(table).ecm.skill_bonus if skilled else 0)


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


@memoised
def signals(table: Table) -> dict[Side, Signals]:
    """What each side puts out."""
    field = battlefield(table)
    if isinstance(field, SeenBattlefield):
        return field.signals
    fleets: dict[Side, list[Vehicle]] = defaultdict(list)
    for vehicle in table.every(Vehicle):
        if _is_live(vehicle):
            fleets[vehicle.side].append(vehicle)
    return {
        side: Signals(
            ecm=_highest([value(table, vehicle, "ecm") for vehicle in fleet]),
            eccm=_highest([value(table, vehicle, "eccm") for vehicle in fleet]),
            passive_ecm=_highest([passive(table, vehicle, "ecm") for vehicle in fleet]) or 0,
            passive_eccm=_highest([passive(table, vehicle, "eccm") for vehicle in fleet]) or 0,
        )
        for side, fleet in fleets.items()
    }


def heard(table: Table, named: Container[Side]) -> dict[Side, Signals]:
    """Each side's signals, for a view. Sides that aren't `named` are heard together, as a side with no name."""
    known = {side: theirs for side, theirs in signals(table).items() if side in named}
    if others := [theirs for side, theirs in signals(table).items() if side not in named]:
        known[""] = Signals(
            **{name: _highest([getattr(each, name) for each in others]) for name in Signals.model_fields}
        )
    return known


@memoised
def interference(table: Table, side: Side) -> Interference:
    sent = signals(table)
    ecm = _highest([theirs.ecm for other, theirs in sent.items() if other != side])
    eccm = sent[side].eccm if side in sent else None
    if table.settings.ecm == "tactical":
        countered = ecm is not None and eccm is not None and eccm >= ecm
        return Interference(None if countered else ecm, 0)
    return Interference(ecm, 0 if ecm is None else eccm or 0)


def against_designators(table: Table, side: Side) -> int:
    """The enemy's best ECM, whether rolled or passive."""
    passive_ecm = (theirs.passive_ecm for other, theirs in signals(table).items() if other != side)
    return max([interference(table, side).ecm or 0, *passive_ecm])


@memoised
def sensor_noise(table: Table, side: Side) -> int:
    """Passive ECM hampers everybody's sensors, less whatever their own passive ECCM cancels."""
    sent = signals(table)
    ecm = max((each.passive_ecm for each in sent.values()), default=0)
    return max(0, ecm - sent[side].passive_eccm) if side in sent else ecm


def open_comms(table: Table, sender: Fighter) -> bool:
    """Whether its messages pass unrolled."""
    ecm, eccm = interference(table, sender.side)
    if sender.by_radio and sender.rating("comms") is None:
        return False
    return ecm is None or (table.settings.ecm == "addenda" and sender.unaided_comms(rules_of(table)) + eccm > ecm)


@memoised
def _is_live(vehicle: Vehicle) -> bool:
    return vehicle.ecm_state.live or vehicle.eccm_state.live


def _working(table: Table, vehicle: Vehicle, jammer: Jammer) -> bool:
    return vehicle.rating(jammer) is not None and not crew.disabled(table, vehicle)


def _highest(values: list[int | None]) -> int | None:
    return max((value for value in values if value is not None), default=None)
