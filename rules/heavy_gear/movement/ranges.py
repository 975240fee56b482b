"""How far apart two pieces are, and what that does to a weapon."""

import re
from math import ceil
from typing import NamedTuple

import data
from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name, matching
from rules.engine.context import ActionContext
from rules.engine.state import Table
from rules.heavy_gear.models.battlefield import Distance
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield, change_battlefield

TABLES = data.load("heavy_gear")
POINT_BLANK = "point blank"
BANDS: list[str] = [POINT_BLANK, *TABLES["ranges"]]
HEX: int = TABLES["hex"]["metres"]

Measure = int | str  # metres, or a band's name
_NUMBER = re.compile(r"([0-9]{1,8}(?:[.,][0-9]{1,2})?) ?(?:(m|met(?:re|er)s?)|(h|hex(?:es)?))?")


class Reach(NamedTuple):
    """The range band that a target is in, and what it does to the attack."""

    band: str
    modifier: int

    @property
    def name(self) -> str:
        return self.band if self.band == POINT_BLANK else f"{self.band} range"


def read(typed: str, measurer: Fighter) -> Measure:
    """A bare number is in the measurer's own unit: metres for a character, hexes for a vehicle."""
    if number := _NUMBER.fullmatch(typed.lower()):
        in_hexes = number[3] or (isinstance(measurer, Vehicle) and not number[2])
        amount = ceil(float(number[1].replace(",", ".")))
        return amount * HEX if in_hexes else amount
    bands = matching(fold_name(typed).removesuffix(" range"), BANDS)
    if len(bands) != 1:
        raise Refusal(f"I can't read the range “{typed}”. Give metres, hexes, or one of: {', '.join(BANDS)}.")
    return bands[0]


def hexes(metres: int) -> int:
    return (metres + HEX // 2) // HEX


def spoken(measure: Measure, measurer: Fighter) -> str:
    if isinstance(measure, str):
        return Reach(measure, 0).name
    return counted(hexes(measure), "hex", "hexes") if isinstance(measurer, Vehicle) else f"{measure:,} m"


def between(table: Table, one: Fighter, other: Fighter) -> Measure | None:
    pair = {one.id, other.id}
    return next((known.measure for known in battlefield(table).distances if set(known.between) == pair), None)


def remember(ctx: ActionContext, one: Fighter, other: Fighter, measure: Measure) -> None:
    others = (known for known in battlefield(ctx.table).distances if set(known.between) != {one.id, other.id})
    change_battlefield(ctx, distances=(*others, Distance(between=(one.id, other.id), measure=measure)))


def forget(ctx: ActionContext, mover: Fighter) -> None:
    distances = battlefield(ctx.table).distances
    change_battlefield(ctx, distances=tuple(known for known in distances if mover.id not in known.between))


def reach(firer: Fighter, weapon: Weapon, measure: Measure | None) -> Reach:
    """The band that the target is in. With no measure, the nearest that needs no special luck."""
    vehicle = isinstance(firer, Vehicle)
    close = Reach(POINT_BLANK, TABLES["point_blank"]["modifier"] if vehicle or weapon.range else 0)
    if isinstance(measure, int):
        distance = hexes(measure) if vehicle else measure
        if distance < weapon.min_range:
            least = spoken(weapon.min_range * (HEX if vehicle else 1), firer)
            raise Refusal(f"{firer.name}'s {weapon.name} can't fire at less than {least}. Use another weapon.")
        if distance <= (0 if vehicle else TABLES["point_blank"]["metres"]):
            return close
        within = (name for name, band in TABLES["ranges"].items() if distance <= weapon.range * band["reach"])
        band = next(within, None)
    elif measure == POINT_BLANK or (measure is None and not weapon.range):
        return close
    else:
        band = (measure or "short") if weapon.range else None
    if band is None:
        farthest = weapon.range * TABLES["ranges"]["extreme"]["reach"] * (HEX if vehicle else 1)
        limit = spoken(farthest, firer) if farthest else POINT_BLANK
        raise Refusal(f"{firer.name}'s {weapon.name} reaches {limit} at most. Close in, or name another weapon.")
    return Reach(band, TABLES["ranges"][band]["modifier"])


def within_reach(firer: Fighter, weapon: Weapon, metres: int) -> Reach | None:
    try:
        return reach(firer, weapon, metres)
    except Refusal:
        return None
