"""Reads single values of a scenario file, and names the place of any fault."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeAlias

from rules.battles.scenario import MAX_OBJECTIVES
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT, clean, fold, listed, normalized, pick
from rules.engine.models.battle import EDGE_NAMES
from rules.engine.pieces.fields import shown
from rules.map import toml_file as map_file
from rules.map.edges import Edge
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.names import excerpt, parse_waypoints
from rules.map.terrain import Terrain
from rules.roster.rows import BadRoster

Attempt: TypeAlias = Callable[[], AbstractContextManager[None]]  # notes a refusal from inside, and carries on


@contextmanager
def within(place: str) -> Iterator[None]:
    """Give any refusal from inside its place in the file. A piece's faults have theirs."""
    try:
        yield
    except BadRoster as bad:
        raise Refusal(bad.fault) from None
    except Refusal as refusal:
        raise Refusal(f"In {place}: {refusal}" if place else str(refusal)) from None


def text(table: Mapping[str, object], key: str) -> str:
    value = table.get(key, "")
    if isinstance(value, dict | list):
        raise Refusal(f"“{excerpt(key)}” takes one value, not a list or a table.")
    return normalized("NFC", clean(shown(value)))


def subtable(table: Mapping[str, object], key: str, example: str) -> dict[str, object]:
    if not isinstance(value := table.get(key, {}), dict):
        raise Refusal(f"A scenario's {key} go in braces, such as {key} = {{ {example} }}.")
    with within(key):
        return map_file.folded(value)


def whole_number(typed: str, what: str, least: int, most: int) -> int:
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 10 and least <= int(typed) <= most):
        raise Refusal(f"{what} must be a whole number from {least} to {most:,}, not “{excerpt(typed)}”.")
    return int(typed)


def side_named(typed: str, sides: Sequence[Side]) -> Side:
    return pick(typed[:MAX_TEXT], sides, "side")


def edge_named(typed: str, what: str) -> Edge:
    if found := [edge for edge, word in EDGE_NAMES.items() if fold(typed) in (word, word[0])]:
        return found[0]
    raise Refusal(f"{what} must be {listed(EDGE_NAMES, 'or')}, not “{excerpt(typed)}”.")


def hexes(table: Mapping[str, object], key: str, hex_map: HexMap | None) -> tuple[Hex, ...]:
    """Objectives. With no map, as it has a fault of its own, only their names are checked."""
    items = value if isinstance(value := table.get(key, []), list) else [value]
    if not all(isinstance(item, str | int) for item in items):
        raise Refusal(f'List their hexes, such as {key} = ["C4", "K7"].')
    places = tuple({place: None for item in items if item != "" for place in parse_waypoints(str(item))})
    if len(places) > MAX_OBJECTIVES:
        raise Refusal(f"There are {len(places):,}, and a scenario has {MAX_OBJECTIVES} at most.")
    if hex_map:
        hex_map.require(*places)
    return places


def require_passable(hex_map: HexMap, places: Sequence[Hex]) -> None:
    if barred := [str(place) for place in places if hex_map.terrain_at(place) is Terrain.IMPASSABLE]:
        raise Refusal(f"{listed(barred)} {'are' if barred[1:] else 'is'} impassable. Choose a hex that can be entered.")
