"""A scenario as TOML: a few keys of its own, a [map], and a roster's [[piece]] tables."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, get_args

from rules.battles.fitting import fitted
from rules.battles.scenario import MAX_OBJECTIVES, Scenario
from rules.battles.scenario_checks import checked_forces, deployment_edges
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT, clean, fold, listed, normalized, pick
from rules.engine.fields import shown
from rules.engine.house_rules import STOCK_RULES, HouseRules
from rules.engine.settings import Game
from rules.house_rules import file as rules_file
from rules.house_rules.layers import layered
from rules.map import toml_file as map_file
from rules.map.edges import Edge
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.names import excerpt, parse_waypoints
from rules.map.terrain import Terrain
from rules.roster import toml_file as roster_file
from rules.roster.building import RosterPiece, build_pieces
from rules.roster.rows import BadRoster, within_limit

FORMAT = "adjutant-scenario"
MAX_BYTES = 1 << 20
# `menu` places a stock scenario among the others. It is allowed here so that a copy of one can be played.
KEYS = (
    *("name", "game", "briefing", "rounds", "objectives", "settings", "edges", "coached", "menu"),
    *("rules", "map", "piece"),
)
_EDGES: dict[str, Edge] = {"north": "N", "east": "E", "south": "S", "west": "W"}


def admit(size: int) -> None:
    """Refuse a file that isn't worth fetching."""
    if size > MAX_BYTES:
        raise Refusal(f"A scenario file is 1 MB at most, and that one is {size:,} bytes.")


def read(content: bytes, seed: str, rules: HouseRules = STOCK_RULES, over: HouseRules = STOCK_RULES) -> Scenario:
    """A whole file. `seed` is for a generated map that gives none. Its rules beat `rules`, and `over` beats both."""
    admit(len(content))
    return read_table(map_file.opened(content, FORMAT, "scenario"), seed, rules, over)


def read_table(
    table: Mapping[str, Any], seed: str, rules: HouseRules = STOCK_RULES, over: HouseRules = STOCK_RULES
) -> Scenario:
    """A scenario from the keys that follow its format and version."""
    map_file.require_known(table, KEYS, "scenario")
    name, game = _text(table, "name") or "Battle", _game(_text(table, "game"))
    hex_map = _map(table.get("map"), name, seed)
    objectives = _objectives(table.get("objectives", []), hex_map)
    typed_rules = _table(table, "rules", "chips.starting = 2")
    with _within("[rules]"):
        own_rules = rules_file.read_table(typed_rules, rules)
        rules = layered(layered(rules, own_rules), over)
    try:
        recruits = _pieces(rules, table.get("piece"))
        if map_file.is_left_to_chance(table["map"]):
            hex_map = fitted(hex_map, recruits, objectives)
        recruits, on_table = checked_forces(hex_map, game, rules, recruits)
        edges = deployment_edges(on_table, _edges(_table(table, "edges", 'North = "W"'), on_table.sides))
    except BadRoster as bad:
        raise Refusal(bad.fault) from None
    for place in objectives:
        if hex_map.terrain_at(place) is Terrain.IMPASSABLE:
            raise Refusal(f"In objectives: {place} is impassable. Choose a hex that can be entered.")
    return Scenario.checked(
        name=name,
        game=game,
        briefing=_text(table, "briefing"),
        objectives=objectives,
        settings=_settings(_table(table, "settings", 'night = "on"'), own_rules.settings) | over.settings,
        rules=rules,
        edges=edges,
        map=hex_map,
        pieces=recruits,
        **{key: _text(table, key) for key in ("rounds", "coached") if key in table},
    )


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"In {place}: {refusal}") from None


def _text(table: Mapping[str, object], key: str) -> str:
    value = table.get(key, "")
    if isinstance(value, dict | list):
        raise Refusal(f"“{excerpt(key)}” takes one value, not a list or a table.")
    return normalized("NFC", clean(shown(value)))


def _table(table: Mapping[str, object], key: str, example: str) -> dict[str, object]:
    if not isinstance(value := table.get(key, {}), dict):
        raise Refusal(f"A scenario's {key} go in braces, such as {key} = {{ {example} }}.")
    with _within(key):
        return map_file.folded(value)


def _game(typed: str) -> Game:
    games: dict[str, Game] = {game: game for game in get_args(Game)}
    if not typed:
        raise Refusal(f'The scenario names no game. Above [map], set game = "…" to {listed(games, "or")}.')
    return games[pick(excerpt(typed), games, "game")]


def _map(value: object, name: str, seed: str) -> HexMap:
    if not isinstance(value, dict):
        raise Refusal('A scenario needs one [map] table, with its terrain or a land such as land = "plains".')
    with _within("[map]"):
        if stray := next((key for key in map(fold, value) if key in KEYS and key != "name"), None):
            raise Refusal(f"“{stray}” belongs to the scenario. Move it above the [map] line.")
        return map_file.read_or_generate(value, name, seed)


def _pieces(rules: HouseRules, value: object) -> tuple[RosterPiece, ...]:
    if not value:
        raise Refusal("The scenario has no pieces. Give each a [[piece]] table, with a profile and a side.")
    return build_pieces(rules, within_limit(roster_file.read_table({"piece": value})))


def _objectives(value: object, hex_map: HexMap) -> tuple[Hex, ...]:
    items = value if isinstance(value, list) else [value]
    with _within("objectives"):
        if not all(isinstance(item, str | int) for item in items):
            raise Refusal('List their hexes, such as objectives = ["C4", "K7"].')
        places = tuple({place: None for item in items if item != "" for place in parse_waypoints(str(item))})
        if len(places) > MAX_OBJECTIVES:
            raise Refusal(f"There are {len(places):,}, and a scenario has {MAX_OBJECTIVES} at most.")
        hex_map.require(*places)
    return places


def _settings(typed: Mapping[str, object], from_rules: Mapping[str, str]) -> dict[str, str]:
    with _within("settings"):
        settings = {**from_rules, **rules_file.read_settings(typed)}
        if settings.get("turns") == "free":
            raise Refusal("A battle always keeps turns. Leave that out.")
    return settings


def _edges(typed: Mapping[str, object], sides: Sequence[Side]) -> dict[Side, Edge]:
    edges = {}
    with _within("edges"):
        for key in typed:
            side, edge = pick(key[:MAX_TEXT], sides, "side"), _text(typed, key)
            if not (found := [each for word, each in _EDGES.items() if fold(edge) in (word, word[0])]):
                raise Refusal(f"{side}'s must be {listed(_EDGES.values(), 'or')}, not “{excerpt(edge)}”.")
            edges[side] = found[0]
    return edges
