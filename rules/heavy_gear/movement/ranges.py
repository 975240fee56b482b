"""How far apart two pieces are, and what that does to a weapon."""

import re
from functools import lru_cache
from math import ceil
from typing import NamedTuple, Self, get_args

from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name, matching
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.house_rules.values import Band
from rules.heavy_gear.models.battlefield import Distance
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.state import battlefield, change_battlefield

POINT_BLANK = "point blank"
BANDS: list[str] = [POINT_BLANK, *get_args(Band)]

Measure = int | str  # metres, or a band's name
_NUMBER = re.compile(r"([0-9]{1,8}(?:[.,][0-9]{1,2})?) ?(?:(m|met(?:re|er)s?)|(h|hex(?:es)?))?")


class Reach(NamedTuple):
    """The range band that a target is in, and what it does to the attack."""

    band: str
    modifier: int

    @property
    def name(self) -> str:
        return self.band if self.band == POINT_BLANK else f"{self.band} range"


def up_to(band: Band) -> list[str]:
    """That band, and those that are nearer."""
    return BANDS[: BANDS.index(band) + 1]


def read(rules: HeavyGearRules, typed: str, measurer: Fighter) -> Measure:
    """A bare number is in the measurer's own unit: metres for a character, hexes for a vehicle."""
    if number := _NUMBER.fullmatch(typed.lower()):
        in_hexes = number[3] or (measurer.vehicle_scale and not number[2])
        amount = ceil(float(number[1].replace(",", ".")))
        return amount * rules.hex.metres if in_hexes else amount
    bands = matching(fold_name(typed).removesuffix(" range"), BANDS)
    if len(bands) != 1:
        raise Refusal(f"I can't read the range “{typed}”. Give metres, hexes, or one of: {', '.join(BANDS)}.")
    return bands[0]


def hexes(rules: HeavyGearRules, metres: int) -> int:
    return (metres + rules.hex.metres // 2) // rules.hex.metres


def spoken(rules: HeavyGearRules, measure: Measure, measurer: Fighter) -> str:
    if isinstance(measure, str):
        return Reach(measure, 0).name
    return counted(hexes(rules, measure), "hex", "hexes") if measurer.vehicle_scale else f"{measure:,} m"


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

    rules: HeavyGearRules
    base: int
    least: int
    unit: int  # in metres

    @classmethod
    def of(cls, rules: HeavyGearRules, firer: Fighter, weapon: Weapon) -> Self:
        return cls(rules, weapon.range, weapon.min_range, rules.hex.metres if firer.vehicle_scale else 1)

    def limit(self, band: str) -> int:
        """Where that band ends, in metres."""
        return self.base * self.rules.ranges[band].reach * self.unit

    @lru_cache(maxsize=2048)  # noqa: B019  (it is a small value, and few differ)
    def reach(self, measure: Measure | None) -> Reach | None:
        """The band that the target is in, if any. With no measure, the nearest that needs no special luck."""
        ranges, point_blank = self.rules.ranges, self.rules.point_blank
        if isinstance(measure, int):
            metres = (measure + self.unit // 2) // self.unit * self.unit
            if metres < self.least * self.unit:
                return None
            bands = (band for band in ranges if metres <= self.limit(band))
            measure = POINT_BLANK if metres <= point_blank.metres else next(bands, None)
            if measure is None:
                return None
        if measure == POINT_BLANK or (measure is None and not self.base):
            return Reach(POINT_BLANK, point_blank.modifier if self.unit > 1 or self.base else 0)
        return Reach(measure or "short", ranges[measure or "short"].modifier) if self.base else None


def within_reach(rules: HeavyGearRules, firer: Fighter, weapon: Weapon, measure: Measure | None) -> Reach | None:
    return Ranging.of(rules, firer, weapon).reach(measure)


def reach(rules: HeavyGearRules, firer: Fighter, weapon: Weapon, measure: Measure | None) -> Reach:
    if found := within_reach(rules, firer, weapon, measure):
        return found
    raise out_of_reach(rules, firer, weapon, measure)


def out_of_reach(rules: HeavyGearRules, firer: Fighter, weapon: Weapon, measure: Measure | None) -> Refusal:
    ranging = Ranging.of(rules, firer, weapon)
    if isinstance(measure, int) and measure < (least := ranging.least * ranging.unit):
        return Refusal(
            f"{firer.name}'s {weapon.name} can't fire at less than {spoken(rules, least, firer)}. Use another weapon."
        )
    farthest = spoken(rules, ranging.limit("extreme"), firer) if weapon.range else POINT_BLANK
    return Refusal(f"{firer.name}'s {weapon.name} reaches {farthest} at most. Close in, or name another weapon.")
