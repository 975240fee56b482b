"""Expands the shorthand of Stargrunt's unit cards, such as "Veteran/1" or "HKP/3, GMS/L", into a roster's columns."""

import re
from collections.abc import Iterator, Sequence

from rules.core.refusals import Refusal, all_faults
from rules.core.text import MAX_TEXT, fold, list_items, listed, quantity
from rules.engine import synonyms
from rules.roster.columns import blaming, columns
from rules.roster.rows import brief
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit

_QUALITY_AND_LV = re.compile(r"(\D+|d[0-9]+(?=\D))[ /-]*(?:lv ?)?(?<![0-9])(?<!\bd)([123])", re.IGNORECASE)
_WITH_CLASS = re.compile(r"(.*?)[ /(-]*(?:class |size )?([0-9])\)?", re.IGNORECASE)
_WITH_LAUNCHER = re.compile(r" \(?(?:w/ ?|with )(?:GL|grenade launcher)s?\b\)?", re.IGNORECASE)
_MOUNTS = ("weapon", "second weapon")


def expand(unit: Unit, values: dict[str, str]) -> list[str]:
    """Replace those of the values that stand for several, or for another column's. Returns any remarks."""
    launchers = [column for column in ("weapons", "small arms") if _WITH_LAUNCHER.search(values.get(column, ""))]
    values.update({column: _WITH_LAUNCHER.sub("", values[column]) for column in launchers})
    if found := _QUALITY_AND_LV.fullmatch(values.get("quality", "")[:MAX_TEXT]):
        values.update({"lv": found[2]} | values, quality=found[1])
    if values.get("leader") in ("1", "2", "3") and not values.keys() & {"lv", "original lv"}:
        values["lv"] = values.pop("leader")
    carried: dict[str, str] = {}
    for column in [column for column in ("weapons", "weapon", "support") if column in values]:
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
    lists: dict[str, list[str]] = {"support": []} if column == "support" else {}
    for home, name, _ in _sorted(squad, text, ("support", "small arms", "missile", "close combat")):
        lists.setdefault(home, []).append(name)
    for home, names in lists.items():
        if home != "support" and len(set(names)) > 1:
            raise Refusal(f"A squad has one kind of {home}, and that is {listed(dict.fromkeys(names))}. Keep one.")
    return {home: ", ".join(names) if home == "support" else names[0] for home, names in lists.items()}


def _vehicle_weapons(vehicle: Afv, text: str, *, whole: bool) -> dict[str, str]:
    """With `whole`, a mount that the list doesn't fill is empty."""
    values = dict.fromkeys(_MOUNTS if whole else _MOUNTS[:1], "none")
    mounts = iter(_MOUNTS)
    for home, name, size in _sorted(vehicle, text, ("weapon", "missile")):
        if not (column := next(mounts, None) if home == "weapon" else home):
            raise Refusal("A vehicle has two weapons at most, and a missile.")
        values |= {column: name} | ({f"{column} class": size} if size else {})
    return values


def _sorted(unit: Unit, text: str, homes: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each weapon's column, our name for it, and any class."""
    known = {str(name): home for home in homes for name in columns(unit)[home].choices if name != "none"}
    if len(text) > MAX_TEXT:
        raise Refusal(f"It must be at most {MAX_TEXT} characters.")
    with all_faults() as attempt:
        for item in (item for item in list_items(text) if fold(item) != "none"):
            number, typed = quantity(item)
            sized = _WITH_CLASS.fullmatch(typed) if isinstance(unit, Afv) else None
            with attempt():
                if not (name := synonyms.meant(sized[1] if sized else typed, known)):
                    choices = listed([*(name for name, home in known.items() if home != "missile"), "GMS/P"], "or")
                    raise Refusal(f"I have no weapon {brief(item)} for a {unit.noun}. It must be one of {choices}.")
                yield from [(known[name], name, sized[2] if sized else "")] * (number or 1)
