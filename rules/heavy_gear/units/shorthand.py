"""Expands the shorthand of Heavy Gear's record sheets, such as armor "15/30/45", into a roster's columns."""

import re

from rules.core.text import MAX_TEXT, fold, list_items
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.vehicle import MODES
from rules.heavy_gear.units.adding import armor_values
from rules.roster.columns import BadValue, blaming
from rules.roster.rows import brief

_THRESHOLDS = re.compile(r"([0-9]{1,5}) ?/ ?([0-9]{1,5}) ?/ ?([0-9]{1,5})")
_SPEEDS = re.compile(r"([0-9]{1,4}) ?/ ?([0-9]{1,4})(?: ?mp)?", re.IGNORECASE)
_BY_MODE = re.compile(r"\b([wg])[a-z]*[ :]*([0-9]+ ?/ ?[0-9]+)", re.IGNORECASE)  # "W 4/7, G 6/12"
_WITH_RANGE = re.compile(r"([-+−–]?[0-9]{1,2}) ?[/(] ?([0-9]{1,4}) ?(?:km)?\)?", re.IGNORECASE)


def expand_armor(rules: HeavyGearRules, values: dict[str, str]) -> None:
    """Replace a character's stock armor, such as "light flak vest + helmet", with its values."""
    for column in ("armor", "helmet"):
        typed = values.get(column, "")
        typed = "helmet" if column == "helmet" and fold(typed) in ("yes", "y", "true", "x") else typed
        if fold(typed) in ("none", "no", "n", "false"):
            values[column] = "0"
        elif worn := [item for item in list_items(typed[:MAX_TEXT]) if item[0].isalpha()]:
            rest = ", ".join(item for item in list_items(typed[:MAX_TEXT]) if item not in worn)
            with blaming(column):
                stocked = {key: str(value) for key, value in armor_values(rules, ", ".join(worn)).items()}
            del values[column]
            values.update(stocked | values | ({column: rest} if rest else {}))


def expand_vehicle(values: dict[str, str]) -> None:
    """Split armor "15/30/45", walk "4/7" and sensors "+1/4 km". A crew that is a number is its size."""
    if thresholds := _THRESHOLDS.fullmatch(values.get("armor", "")):
        light, heavy, overkill = map(int, thresholds.groups())
        if (heavy, overkill) != (2 * light, 3 * light):
            raise BadValue("armor", f"Armor {light} gives {light}/{2 * light}/{3 * light}, not {brief(thresholds[0])}.")
        values["armor"] = str(light)
    if "walk combat" in values and values.get("top speed", "").isdecimal():  # otherwise it is the yes or no
        values.setdefault("walk top", values.pop("top speed"))
    for column in ("movement", "speed"):
        if found := _BY_MODE.findall(values.get(column, "")[:MAX_TEXT]):
            del values[column]
            values.update({"walk" if letter in "wW" else "ground": speeds for letter, speeds in found} | values)
    for mode in MODES:
        if mode in values:
            typed = values.pop(mode)
            if not (speeds := _SPEEDS.fullmatch("0/0" if fold(typed) in ("none", "0") else typed)):
                raise BadValue(mode, f"It must be combat and top speed, such as 4/7, not {brief(typed)}.")
            values.update({f"{mode} top": speeds[2], f"{mode} combat": speeds[1]} | values)
    if sensors := _WITH_RANGE.fullmatch(values.get("sensors", "")):
        values.update({"sensor range": sensors[2]} | values, sensors=sensors[1])
    if comms := _WITH_RANGE.fullmatch(values.get("comms", "")):
        values["comms"] = comms[1]  # no rule uses its range
    if values.get("crew", "").isdecimal():
        values.setdefault("crew size", values.pop("crew"))
