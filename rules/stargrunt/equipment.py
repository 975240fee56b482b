"""Expands the shorthand of Stargrunt's unit cards, such as "Veteran/1" or "HKP/3, GMS/L", into a roster's columns."""

import re
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from rules.core.refusals import Refusal, all_faults
from rules.core.text import MAX_TEXT, fold, list_items, listed, quantity
from rules.engine.pieces import synonyms
from rules.roster.columns import blaming, columns
from rules.roster.rows import brief
from rules.stargrunt.models.afv import MAX_WEAPONS, Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.models.weapons import MOUNTED, SMALL_ARMS, SUPPORT, parsed, written

_QUALITY_AND_LV = re.compile(r"(\D+|d[0-9]+(?=\D))[ /-]*(?:lv ?)?(?<![0-9])(?<!\bd)([123])", re.IGNORECASE)
_WITH_CLASS = re.compile(r"(.*?)[ /(-]*(?:class |size )?([0-9])\)?", re.IGNORECASE)
_WITH_LAUNCHER = re.compile(r" \(?(?:w/ ?|with )(?:GL|grenade launcher)s?\b\)?", re.IGNORECASE)
_CALIBRE = re.compile(r"[0-9.]+ ?mm\b", re.IGNORECASE)
_MOUNTS = ("weapon", "second weapon")
_OPEN = {"support": SUPPORT, "small arms": SMALL_ARMS, "weapon": MOUNTED}  # the columns that take a weapon of one's own


class _Entry(NamedTuple):
    """One item of a list of weapons."""

    column: str
    weapon: str
    number: int | None


def expand(unit: Unit, values: dict[str, str]) -> list[str]:
    """Replace those of the values that stand for several, or for another column's. Returns any remarks."""
    launchers = [column for column in ("weapons", "small arms") if _WITH_LAUNCHER.search(values.get(column, ""))]
    values.update({column: _WITH_LAUNCHER.sub("", values[column]) for column in launchers})
    if found := _QUALITY_AND_LV.fullmatch(values.get("quality", "")[:MAX_TEXT]):
        values.update({"lv": found[2]} | values, quality=found[1])
    if values.get("leader") in ("1", "2", "3") and not values.keys() & {"lv", "original lv"}:
        values["lv"] = values.pop("leader")
    carried: dict[str, str] = {}
    mixed = ["small arms"] if isinstance(unit, Squad) and list_items(values.get("small arms", ""))[1:] else []
    for column in [column for column in ("weapons", "weapon", "support", *mixed) if column in values]:
        with blaming(column):
            if isinstance(unit, Afv) and column != "support":
                carried |= _vehicle_weapons(unit, values.pop(column), whole=column == "weapons")
            elif isinstance(unit, Squad) and column != "weapon":
                found_here = squad_weapons(unit, values.pop(column), column)
                if carried.get("support") and "support" in found_here:
                    found_here["support"] = f"{carried['support']}, {found_here['support']}"
                carried |= found_here
    values.update(carried | values)
    return ["Its rifles' grenade launchers were left out, as no rule here uses them."] if launchers else []


def squad_weapons(squad: Squad, text: str, column: str) -> dict[str, str]:
    """A list of weapons, sorted into their columns. One that is for `support` replaces that, even with nothing."""
    lists: dict[str, list[_Entry]] = {"support": []} if column == "support" else {}
    for entry in _entries(squad, text):
        lists.setdefault(entry.column, []).append(entry)
    values = {}
    for home, entries in lists.items():
        if home == "support":
            values[home] = ", ".join(_each(entries))
        elif home == "small arms":
            # One with no number is what the rest of the squad carries.
            usual = max(entries, key=lambda entry: entry.number or inf).weapon
            values |= {home: usual, "other arms": ", ".join(it for it in _each(entries) if it != usual)}
        elif len(kinds := dict.fromkeys(_each(entries))) > 1:
            raise Refusal(f"A {squad.noun} has one kind of {home}, and that is {listed(kinds)}. Keep one.")
        else:
            values[home] = entries[0].weapon
    return values


def _vehicle_weapons(vehicle: Afv, text: str, *, whole: bool) -> dict[str, str]:
    """With `whole`, a mount that the list doesn't fill is empty."""
    values = dict.fromkeys((*_MOUNTS, "more weapons") if whole else _MOUNTS[:1], "none")
    entries = _entries(vehicle, text)
    guns = _each(entry for entry in entries if entry.column == "weapon")
    if guns[MAX_WEAPONS:]:
        raise Refusal(f"A vehicle has {MAX_WEAPONS} weapons at most, and a missile.")
    for column, (name, given) in zip(_MOUNTS, map(parsed, guns), strict=False):
        values[column] = written(name, {key: value for key, value in given.items() if key != "class"})
        values |= {f"{column} class": str(given["class"])} if "class" in given else {}
    values |= {"more weapons": ", ".join(guns[len(_MOUNTS) :])} if guns[len(_MOUNTS) :] else {}
    return values | {entry.column: entry.weapon for entry in entries if entry.column != "weapon"}


def _each(entries: Iterable[_Entry]) -> list[str]:
    return [entry.weapon for entry in entries for _ in range(entry.number or 1)]


def _entries(unit: Unit, text: str) -> list[_Entry]:
    if len(text) > MAX_TEXT:
        raise Refusal(f"It must be at most {MAX_TEXT} characters.")
    entries = []
    with all_faults() as attempt:
        for item in (item for item in list_items(text) if fold(item) != "none"):
            with attempt():
                try:
                    entries.append(_entry(unit, item))
                except ValueError as error:
                    raise Refusal(f"I have no weapon {brief(item)} for a {unit.noun}. It must be {error}.") from None
    return entries


def _entry(unit: Unit, item: str) -> _Entry:
    homes = unit.weapon_columns
    stock = {str(name): home for home in homes for name in columns(unit)[home].choices if name != "none"}
    number, typed = (None, item) if _CALIBRE.match(item) else quantity(item)
    name, values = parsed(typed)
    sized = _WITH_CLASS.fullmatch(name if values else typed) if "weapon" in homes else None
    if sized and (synonyms.meant(sized[1], stock) or "/" in name):  # or an M2 would be an M of class 2
        name, values = sized[1], {"class": int(sized[2]), **values}
    kinds = {home: _OPEN[home] for home in homes if home in _OPEN}
    own = next((home for home, kind in kinds.items() if kind.needed[0] in values), None)
    known = synonyms.meant(name, stock)
    if home := own or (known and stock[known]):
        return _Entry(home, kinds[home].checked(written(name, values)) if home in kinds else known or name, number)
    names = [*(name for name, home in stock.items() if home != "missile"), *(["GMS/P"] if "missile" in homes else [])]
    examples = listed((kind.example for kind in kinds.values()), "or")
    raise ValueError(f"one of {listed(names, 'or')}" + (f", or have its values, as in {examples}" if examples else ""))
