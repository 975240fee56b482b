"""How far apart two pieces are, and what that does to a weapon."""

import re
from math import ceil
from typing import NamedTuple, Self

import data
from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name, matching
from rules.engine.context import ActionContext
from rules.engine.state import Table
from rules.heavy_gear.models.battlefield import Distance
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.state import battlefield, change_battlefield

TABLES = data.load("heavy_gear")
POINT_BLANK = "point blank"
BANDS: list[str] = [POINT_BLANK, *TABLES["ranges"]]
UP_TO_MEDIUM = BANDS[:3]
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
        in_hexes = number[3] or (measurer.range_unit == HEX and not number[2])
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
    return counted(hexes(measure), "hex", "hexes") if measurer.range_unit == HEX else f"{measure:,} m"


def between(table: Table, one: Fighter, other: Fighter) -> Measure | None:
    pair = {one.id, other.id}
    return next((known.measure for known in battlefield(table).distances if set(known.between) == pair), None)


def remember(ctx: ActionContext, one: Fighter, other: Fighter, measure: Measure) -> None:
    others = (known for known in battlefield(ctx.table).distances if set(known.between) != {one.id, other.id})
    change_battlefield(ctx, distances=(*others, Distance(between=(one.id, other.id), measure=measure)))


def forget(ctx: ActionContext, mover: Fighter) -> None:
    distances = battlefield(ctx.table).distances
    change_battlefield(ctx, distances=tuple(known for known in distances if mover.id not in known.between))


class Ranging(NamedTuple):
    """How far a weapon fires, in its firer's own unit."""

    base: int
    least: int
    unit: int  # in metres

    @classmethod
    def of(cls, firer: Fighter, weapon: Weapon) -> Self:
        return cls(weapon.range, weapon.min_range, firer.range_unit)

    def limit(self, band: str) -> int:
        """Where that band ends, in metres."""
        return int(self.base * TABLES["ranges"][band]["reach"] * self.unit)

    def reach(self, measure: Measure | None) -> Reach | None:
        """The band that the target is in, if any. With no measure, the nearest that needs no special luck."""
        if isinstance(measure, int):
            metres = (measure + self.unit // 2) // self.unit * self.unit
            if metres < self.least * self.unit:
                return None
            bands = (band for band in TABLES["ranges"] if metres <= self.limit(band))
            measure = POINT_BLANK if metres <= TABLES["point_blank"]["metres"] else next(bands, None)
            if measure is None:
                return None
        if measure == POINT_BLANK or (measure is None and not self.base):
            return Reach(POINT_BLANK, TABLES["point_blank"]["modifier"] if self.unit == HEX or self.base else 0)
        return Reach(measure or "short", TABLES["ranges"][measure or "short"]["modifier"]) if self.base else None


def within_reach(firer: Fighter, weapon: Weapon, measure: Measure | None) -> Reach | None:
    return Ranging.of(firer, weapon).reach(measure)


def reach(firer: Fighter, weapon: Weapon, measure: Measure | None) -> Reach:
    if found := within_reach(firer, weapon, measure):
        return found
    raise out_of_reach(firer, weapon, measure)


def out_of_reach(firer: Fighter, weapon: Weapon, measure: Measure | None) -> Refusal:
    if isinstance(measure, int) and measure < (least := weapon.min_range * firer.range_unit):
        return Refusal(
            f"{firer.name}'s {weapon.name} can't fire at less than {spoken(least, firer)}. Use another weapon."
        )
    farthest = spoken(Ranging.of(firer, weapon).limit("extreme"), firer) if weapon.range else POINT_BLANK
    return Refusal(f"{firer.name}'s {weapon.name} reaches {farthest} at most. Close in, or name another weapon.")
