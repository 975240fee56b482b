"""What each key of the rules file takes: reading a value, and checking it against the key's range."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.core.refusals import Refusal, all_faults
from rules.core.text import fold, listed
from rules.engine.models.house_rules import HouseRules, Section, Value
from rules.house_rules import keys
from rules.map.names import excerpt

_NUMBER = re.compile(r"d?([-+]?[0-9]{1,9})(?!,[0-9]{3})(?:[.,]([0-9]{1,6}))?")  # "1,000" could be either of two
_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")


class Allowed(NamedTuple):
    """The values that a key takes."""

    choices: tuple[Value, ...] = ()
    bounds: tuple[float, float] | None = None
    whole: bool = True

    def __str__(self) -> str:
        noun = "a whole number" if self.whole else "a number"
        numbers = [f"{noun} from {shown(self.bounds[0])} to {shown(self.bounds[1])}"] if self.bounds else []
        return listed([*numbers, *map(shown, self.choices)], "or")


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:g}".replace("-", "−")


def allowed(key: str) -> Allowed:
    """Read from the schema of the key's section, where its type and range are written."""
    title, *path = key.split(".")
    schema = node = _schema(keys.sections()[title])
    for name in path:
        [table] = _alternatives(schema, node)
        node = table.get("properties", {}).get(name) or table["additionalProperties"]
    found = Allowed()
    for option in _alternatives(schema, node):
        if "maximum" in option:
            found = found._replace(bounds=(option["minimum"], option["maximum"]), whole=option["type"] == "integer")
        else:
            choices = [True, False] if option.get("type") == "boolean" else option.get("enum") or [option["const"]]
            found = found._replace(choices=(*found.choices, *choices))
    return found


@cache
def _schema(section: type[Section]) -> Mapping[str, Any]:
    return section.model_json_schema()


def _alternatives(schema: Mapping[str, Any], node: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    if "$ref" in node:
        yield from _alternatives(schema, schema["$defs"][node["$ref"].rpartition("/")[2]])
    elif "anyOf" in node:
        for option in node["anyOf"]:
            yield from _alternatives(schema, option)
    else:
        yield node


def read(key: str, typed: str) -> Value:
    """The value as people write it: "−3", "1,5", "d8", "Yes"."""
    takes, text = allowed(key), typed.strip().strip('"').lower().replace("−", "-").replace("–", "-")
    if found := _NUMBER.fullmatch(text):
        number = float(f"{found[1]}.{found[2] or 0}")
        value = int(number) if number.is_integer() else number
        in_range = takes.bounds and takes.bounds[0] <= value <= takes.bounds[1]
        if in_range and (number.is_integer() or not takes.whole):
            return value
        text = shown(value)
    for choice in takes.choices:
        spellings = (_YES if choice else _NO) if isinstance(choice, bool) else (shown(choice),)
        if fold(text) in map(fold, spellings):
            return choice
    raise Refusal(f"{key} must be {takes}, not “{excerpt(typed)}”.")


def require_consistent(rules: HouseRules) -> None:
    """Refuse values that are each in range but don't go together, such as range bands that don't rise."""
    with all_faults() as attempt:
        for title, section in keys.sections().items():
            with attempt():
                try:
                    rules.section(section)
                except ValidationError as error:
                    fault = error.errors()[0]
                    place = ".".join(map(str, (title, *fault["loc"])))
                    raise Refusal(f"In {place}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}.") from None
