"""A scenario as TOML: a few keys of its own, a [map], and a roster's [[piece]] tables."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import TypeAdapter, ValidationError

from rules.battles import file_values as values
from rules.battles.file_values import Attempt, within
from rules.battles.fitting import fitted
from rules.battles.forces_file import read_forces, stand_ins, with_forces
from rules.battles.goal_checks import checked_goals, independent_of
from rules.battles.mission_file import MissionReader
from rules.battles.scenario import MAX_ROUNDS, USUAL_ROUNDS, Brought, Entry, Scenario
from rules.battles.scenario_checks import checked_entries, faulty_rows, sound_forces
from rules.core.piece import Side
from rules.core.refusals import Refusal, all_faults, expectation
from rules.core.text import fold, listed, pick
from rules.engine.models.battle import Goal
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.settings import Game
from rules.house_rules import file as rules_file
from rules.house_rules.layers import layered
from rules.map import toml_file as map_file
from rules.map.edges import Edge, rim
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.names import excerpt
from rules.roster import toml_file as roster_file
from rules.roster.building import BadPieces, RosterPiece, build_pieces
from rules.roster.rows import RosterRow, within_limit

FORMAT = "adjutant-scenario"
MAX_BYTES = 1 << 20
# `menu` places a stock scenario among the others. It is allowed here so that a copy of one can be played.
KEYS = (
    *("name", "game", "briefing", "rounds", "objectives", "settings", "edges", "coached", "menu"),
    *("briefings", "support", "forces", "armies", "rules", "map", "piece", "goal"),
)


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
    """A scenario from the keys that follow its format and version, or a refusal with every fault that shows."""
    game, hex_map, layers, rows, recruits = None, None, None, list[RosterRow](), tuple[RosterPiece, ...]()
    objectives, settings = tuple[Hex, ...](), dict[str, str]()
    forces = dict[Side, Brought]()
    with all_faults() as attempt:
        heading = _heading(attempt, table)
        with attempt():
            game = _game(values.text(table, "game"))
        with attempt():
            hex_map = _map(table.get("map"), heading["name"], seed)
        with attempt(), within("objectives"):
            objectives = values.hexes(table, "objectives", hex_map)
        with attempt():
            typed_rules = values.subtable(table, "rules", "chips.starting = 2")
            with within("[rules]"):
                own_rules = rules_file.read_table(typed_rules, rules)
                layers, settings = layered(layered(rules, own_rules), over), own_rules.settings
        with attempt():
            settings = _settings(values.subtable(table, "settings", 'night = "on"'), settings) | over.settings
        with attempt(), within(""):
            rows = _rows(table.get("piece")) if table.get("piece") or not table.get("forces") else []
        if game and layers:
            forces = read_forces(attempt, table, game, layers, layered(rules, own_rules), seed)
            rows += stand_ins(forces)
        mission = MissionReader(attempt, game, heading["rounds"], hex_map, rows)
        entries, drafts = mission.entries(), mission.goals(table, objectives)
        secrets = {"briefings": mission.briefings(table), "support": mission.support(table)}
        edges = _edges(attempt, table, mission.sides)
        recruits = _recruits(attempt, layers, mission.rosters()) if layers else ()
        if hex_map and map_file.is_left_to_chance(table["map"]):
            starting = [it for it in recruits if not entries.get(it.place.row, Entry()).arrives]
            hex_map = fitted(hex_map, starting, [*objectives, *_places(hex_map, drafts)])
        with attempt(), within("objectives"):
            if hex_map:
                values.require_passable(hex_map, objectives)
        if game and hex_map and layers and (tried := sound_forces(attempt, hex_map, game, layers, recruits, rows)):
            recruits, on_table = tried
            left_out = faulty_rows(rows, recruits)
            drafts = independent_of(left_out, drafts)
            with suppress(Refusal) if left_out else attempt(), within(""):
                entries, edges = checked_entries(on_table, recruits, entries, edges)
                parts = {"map": hex_map, "pieces": recruits, "entries": entries, "edges": edges, **secrets, **heading}
                scenario = Scenario.checked(game=game, objectives=objectives, settings=settings, rules=layers, **parts)
                goals = checked_goals(attempt, scenario, drafts) if drafts else []
    held = dict.fromkeys([*objectives, *(place for goal in goals for place in goal.hexes)])
    scenario = with_forces(scenario, forces)
    return scenario.but(goals=goals, objectives=tuple(held)) if goals else scenario


def _recruits(attempt: Attempt, rules: HouseRules, rows: Sequence[RosterRow]) -> tuple[RosterPiece, ...]:
    """The pieces of those rows that have no fault."""
    sound = tuple[RosterPiece, ...]()
    with attempt(), within(""):
        try:
            sound = build_pieces(rules, rows)
        except BadPieces as bad:
            sound = bad.sound
            raise
    return sound


def _heading(attempt: Attempt, table: Mapping[str, object]) -> dict[str, Any]:
    """The keys that depend on no other. With a fault in its rounds, no piece is held to arrive too late."""
    found = {"name": "Battle", "rounds": MAX_ROUNDS if "rounds" in table else USUAL_ROUNDS}
    for key in table:
        with attempt():
            map_file.require_known([key], KEYS, "scenario")
            try:
                if key in ("briefing", "rounds", "coached") or (key == "name" and values.text(table, key)):
                    found[key] = _field(key).validate_python(values.text(table, key))
            except ValidationError as error:
                raise Refusal(f"A scenario's {key} must be {expectation(error)}.") from None
    return found


@cache
def _field(name: str) -> TypeAdapter[Any]:
    field = Scenario.model_fields[name]
    kind: Any = Annotated[field.annotation, field]
    return TypeAdapter(kind)


def _game(typed: str) -> Game:
    games: dict[str, Game] = {game: game for game in get_args(Game)}
    if not typed:
        raise Refusal(f'The scenario names no game. Above [map], set game = "…" to {listed(games, "or")}.')
    return games[pick(excerpt(typed), games, "game")]


def _map(value: object, name: str, seed: str) -> HexMap:
    if not isinstance(value, dict):
        raise Refusal('A scenario needs one [map] table, with its terrain or a land such as land = "plains".')
    with within("[map]"):
        if stray := next((key for key in map(fold, value) if key in KEYS and key != "name"), None):
            raise Refusal(f"“{stray}” belongs to the scenario. Move it above the [map] line.")
        return map_file.read_or_generate(value, name, seed)


def _rows(value: object) -> list[RosterRow]:
    if not value:
        raise Refusal("The scenario has no pieces. Give each a [[piece]] table, with a profile and a side.")
    return within_limit(roster_file.read_table({"piece": value}))


def _places(hex_map: HexMap, drafts: Mapping[str, Sequence[Goal]]) -> list[Hex]:
    """What generated land must leave within reach: the hexes to hold, and the middle of each edge to leave by."""
    goals = [goal for pair in drafts.values() for goal in pair]
    edges = dict.fromkeys(goal.edge for goal in goals if goal.edge)
    rims = (rim(hex_map, edge) for edge in edges)
    return [*(place for goal in goals for place in goal.hexes), *(hexes[len(hexes) // 2] for hexes in rims)]


def _settings(typed: Mapping[str, object], from_rules: Mapping[str, str]) -> dict[str, str]:
    with within("settings"):
        settings = {**from_rules, **rules_file.read_settings(typed)}
        if settings.get("turns") == "free":
            raise Refusal("A battle always keeps turns. Leave that out.")
    return settings


def _edges(attempt: Attempt, table: Mapping[str, object], sides: Sequence[Side]) -> dict[Side, Edge]:
    edges = {}
    with attempt():
        typed = values.subtable(table, "edges", 'North = "W"')
        for key in typed if sides else ():
            with attempt(), within("edges"):
                side = values.side_named(key, sides)
                edges[side] = values.edge_named(values.text(typed, key), f"{side}'s")
    return edges
