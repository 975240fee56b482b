"""Weapons as a card names them: a stock name, or any name with its values, as in "HMG (die 10, impact 12)"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from pydantic import AfterValidator

from rules.core.text import MAX_NAME, MAX_TEXT, fold, list_items, listed
from rules.dice.ladder import LADDER
from rules.engine.pieces import synonyms
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.battery import MISSILE

SmallArms: TypeAlias = Literal[
    "hunting rifle", "low-tech assault rifle", "advanced assault rifle", "gauss rifle", "submachine gun"
]
Support: TypeAlias = Literal["SAW", "rotary SAW", "gauss SAW", "grenade launcher", "plasma gun", "rocket"]
Mounted: TypeAlias = Literal["none", "autocannon", "high-velocity cannon", "gauss cannon", "laser", "fusion gun"]

_WRITTEN = re.compile(r"([^()]*)(?:\(([^()]*)\))?")
_VALUE = re.compile(r"([a-z]+)[ :=]*d?([0-9]{1,3})")
_NAME = re.compile(r"[^\W_][\w ./'-]*")
_RANGES = {
    "firepower": range(1, 7),
    "die": LADDER,
    "impact": LADDER,
    "bands": range(1, 6),
    "multiple": range(1, 7),
    "class": range(1, 6),
}


class SmallArm(NamedTuple):
    """One figure's own weapon."""

    name: str
    firepower: int
    impact: int
    bands: int | Literal["any"] = "any"


class SupportWeapon(NamedTuple):
    """A gunner's weapon."""

    name: str
    die: int
    impact: int


class MountedWeapon(NamedTuple):
    """A vehicle's weapon."""

    name: str
    impact: int
    multiple: int  # of its impact against armor, beside its class
    weapon_class: int


class WeaponKind(NamedTuple):
    """The stock weapons of one kind, and the values that one of a player's own takes."""

    stock: tuple[str, ...]
    needed: tuple[str, ...]
    optional: tuple[str, ...]
    example: str

    def checked(self, typed: str) -> str:
        """The weapon in our spelling. What is wrong with it is a ValueError, in words that follow "must be"."""
        return typed if typed in self.stock else _spelt(self, typed)


SMALL_ARMS = WeaponKind(get_args(SmallArms), ("firepower", "impact"), ("bands",), "carbine (firepower 2, impact 8)")
SUPPORT = WeaponKind(get_args(Support), ("die", "impact"), (), "HMG (die 10, impact 12)")
MOUNTED = WeaponKind(get_args(Mounted), ("impact",), ("multiple", "class"), "railgun (impact 12, class 3)")

AnySmallArm: TypeAlias = Annotated[SmallArms | str, AfterValidator(SMALL_ARMS.checked)]
AnySupport: TypeAlias = Annotated[Support | str, AfterValidator(SUPPORT.checked)]
AnyMounted: TypeAlias = Annotated[Mounted | str, AfterValidator(MOUNTED.checked)]


@lru_cache(1024)
def parsed(weapon: str) -> tuple[str, Mapping[str, int]]:
    """Its name, and the values in its brackets. Brackets that name no value are a remark, as in "SAW (D8)"."""
    written = _WRITTEN.fullmatch(weapon[:MAX_TEXT].strip())
    if written is None:
        raise ValueError("a name, with any values in one pair of brackets")
    items = [fold(item) for item in list_items(written[2] or "")]
    if not any(item.startswith(tuple(_RANGES)) for item in items):
        return written[1].strip(), {}
    found = [_VALUE.fullmatch(item) for item in items]
    if not all(found):
        raise ValueError("written with a number after each value's name, as in (die 10, impact 12)")
    return written[1].strip(), {value[1]: int(value[2]) for value in found if value}


def name_of(weapon: str) -> str:
    return parsed(weapon)[0]


def written(name: str, values: Mapping[str, int]) -> str:
    return f"{name} ({', '.join(f'{key} {value}' for key, value in values.items())})" if values else name


@lru_cache(1024)
def _spelt(kind: WeaponKind, typed: str) -> str:
    name, values = parsed(typed)
    takes = (*kind.needed, *kind.optional)
    for key, value in values.items():
        if key not in takes:
            raise ValueError(f"a weapon with only {listed(takes)} for values")
        if value not in _RANGES[key]:
            raise ValueError(f"a weapon whose {key} is {listed(map(str, _RANGES[key]), 'or')}")
    values = {key: values[key] for key in takes if key in values}
    is_new = values.keys() >= set(kind.needed)
    # A loose name with all its values, such as "LMG (die 6, impact 8)", is a weapon of its own.
    if stock := synonyms.meant(name, kind.stock, loosely=not is_new):
        return stock if stock == "none" else written(stock, values)
    if not is_new:
        raise ValueError(f"{listed(kind.stock, 'or')}, or your own with its values, such as {kind.example}")
    if name[MAX_NAME:] or not _NAME.fullmatch(name) or list_items(name) != [name] or fold(name) in (MISSILE, "none"):
        raise ValueError(f"a weapon with a plain name of its own, in at most {MAX_NAME} letters and digits")
    return written(name, values)


def small_arm(rules: StargruntRules, weapon: str) -> SmallArm:
    name, values = parsed(weapon)
    return SmallArm(name, **dict(rules.small_arms.get(name, {})) | dict(values))


def support_weapon(rules: StargruntRules, weapon: str) -> SupportWeapon:
    name, values = parsed(weapon)
    return SupportWeapon(name, **dict(rules.support.get(name, {})) | dict(values))


def mounted_weapon(rules: StargruntRules, weapon: str, weapon_class: int) -> MountedWeapon:
    name, values = parsed(weapon)
    sides = values.get("impact") or rules.mounted.impact[name]
    return MountedWeapon(name, sides, values.get("multiple", 1), values.get("class", weapon_class))
