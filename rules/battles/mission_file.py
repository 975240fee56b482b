"""Reads a scenario's mission: its goals, each side's briefing and support, and when its pieces arrive."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, get_args

from rules.battles import file_values as values
from rules.battles.file_values import Attempt, within
from rules.battles.scenario import MAX_BRIEFING, MAX_OBJECTIVES, Entry
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, comma_separated, fold, fold_name, listed, pick, suggestion
from rules.engine.interfaces.ruleset import ruleset_for
from rules.engine.models.battle import Goal, GoalKind, Support
from rules.engine.models.settings import Game
from rules.engine.models.state import MAX_PIECES, Table
from rules.engine.seats import name_side
from rules.map import toml_file as map_file
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.names import excerpt
from rules.roster.rows import RosterRow

MAX_GOALS = 10
MAX_GOAL_POINTS = 1000
MAX_SUPPORT = 20
_COMMON_KEYS = ("side", "kind", "points")
_GOAL_KEYS: dict[GoalKind, tuple[str, ...]] = {
    "hold": ("hexes", "each round"),
    "exit": ("group", "pieces", "edge"),
    "destroy": ("group", "pieces"),
    "survive": ("group", "pieces"),
    "evacuate": ("group", "pieces", "edge"),
}
_ENTRY_KEYS = ("arrives", "edge", "player")


@dataclass(frozen=True)
class MissionReader:
    """Each fault goes to `attempt`. What depends on a part of the file that had one is left unchecked."""

    attempt: Attempt
    game: Game | None
    rounds: int
    hex_map: HexMap | None
    rows: Sequence[RosterRow]

    @cached_property
    def sides(self) -> list[Side]:
        """Each as the table will spell it."""
        spellings: dict[str, Side] = {}
        for side in filter(None, (row.values.get("side", "").lstrip("@ ") for row in self.rows)):
            spellings.setdefault(fold_name(side), name_side(Table(game=self.game or "rpg"), None, side))
        return list(spellings.values())

    def briefings(self, table: Mapping[str, object]) -> dict[Side, str]:
        found = {}
        for side, key, given in self._by_side(table, "briefings", 'South = "Wait for the trucks."'):
            with self.attempt(), within("briefings"):
                found[side] = values.text(given, key)
                if len(found[side]) > MAX_BRIEFING:
                    raise Refusal(f"{side}'s must be at most {MAX_BRIEFING:,} characters.")
        return found

    def support(self, table: Mapping[str, object]) -> dict[Side, dict[Support, int]]:
        found: dict[Side, dict[Any, int]] = {}
        for side, key, given in self._by_side(table, "support", "South = { artillery = 2 }"):
            with self.attempt(), within("support"):
                if not isinstance(kinds := given[key], dict):
                    raise Refusal(f"{side}'s goes in braces, such as {side} = {{ artillery = 2 }}.")
                for typed in kinds:
                    with self.attempt(), within("support"):
                        kind = pick(excerpt(typed), get_args(Support), "support")
                        self._require_in_game(kind, kind)
                        count = values.whole_number(values.text(kinds, typed), f"{side}'s {kind}", 0, MAX_SUPPORT)
                        found.setdefault(side, {})[kind] = count
        return found

    def entries(self) -> dict[str, Entry]:
        """By the place of each piece that has any of these keys."""
        found = {}
        for row in self.rows:
            arrives, edge, player = (row.values.get(key, "") for key in _ENTRY_KEYS)
            entry = Entry(player=player[:MAX_NAME])
            with self.attempt(), within(""), row.place.blaming("arrives"):
                if fold(arrives) == "call":
                    self._require_in_game("reserves", "way to call reserves")
                    entry = entry.but(arrives="call")
                elif arrives:
                    entry = entry.but(arrives=values.whole_number(arrives, 'Unless it is "call", it', 1, self.rounds))
                if arrives and "hex" in row.values:
                    raise Refusal("A piece that arrives comes in at an edge. Leave out its hex.")
            with self.attempt(), within(""), row.place.blaming("edge"):
                entry = entry.but(edge=values.edge_named(edge, "It") if edge else None)
                if edge and not arrives:
                    raise Refusal("It is for a piece that arrives later. Give arrives too, or use the side's edges.")
            if entry != Entry():
                found[row.place.row] = entry
        return found

    def rosters(self) -> list[RosterRow]:
        """The pieces' rows with only a roster's keys."""
        kept = ({key: text for key, text in row.values.items() if key not in _ENTRY_KEYS} for row in self.rows)
        return [replace(row, values=each) for row, each in zip(self.rows, kept, strict=True)]

    def goals(self, table: Mapping[str, object], objectives: Sequence[Hex]) -> dict[str, list[Goal]]:
        """By their place in the file, one for each side that has it."""
        found: dict[str, list[Goal]] = {}
        with self.attempt():
            tables = table.get("goal", [])
            if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
                raise Refusal("Give each goal a [[goal]] table of its own, with two brackets.")
            if len(tables) > MAX_GOALS:
                raise Refusal(f"The scenario has {len(tables):,} goals, and may have {MAX_GOALS} at most.")
            for number, keys in enumerate(tables, start=1):
                with self.attempt(), within(place := f"goal {number}"):
                    found[place] = self._goal(map_file.folded(keys), place, objectives)
            held = {place for goals in found.values() for goal in goals for place in goal.hexes}
            if len(held | set(objectives)) > MAX_OBJECTIVES:
                raise Refusal(f"A scenario has {MAX_OBJECTIVES} objectives at most, with the hexes of its goals.")
            if found and (others := [place for place in objectives if place not in held]):
                found["objectives"] = [Goal(side=side, kind="hold", hexes=others) for side in self.sides]
        return found

    def _goal(self, keys: Mapping[str, object], place: str, objectives: Sequence[Hex]) -> list[Goal]:
        sides, kind, fields = self.sides, None, dict[str, object]()
        with self.attempt(), within(place):
            if (side := values.text(keys, "side")) and sides:
                sides = [values.side_named(side, sides)]
        with self.attempt(), within(place):
            kind = self._kind(values.text(keys, "kind"))
        allowed = _GOAL_KEYS[kind] if kind else tuple({key: None for own in _GOAL_KEYS.values() for key in own})
        for key in keys:
            with self.attempt(), within(place):
                map_file.require_known([key], (*_COMMON_KEYS, *allowed), f"goal to {kind}" if kind else "goal")
                fields |= self._goal_value(keys, key)
        if kind is None:
            return []
        if kind == "hold" and not fields.setdefault("hexes", objectives) and not keys.get("hexes"):
            raise Refusal('Say what is to be held, such as hexes = ["C4", "K7"].')
        return self._with_its_group([Goal.checked(side=side, kind=kind, **fields) for side in sides])

    def _kind(self, typed: str) -> GoalKind:
        kinds: dict[str, GoalKind] = {kind: kind for kind in _GOAL_KEYS}
        if not typed:
            raise Refusal(f"It needs a kind: {listed(kinds, 'or')}.")
        kind = kinds[pick(excerpt(typed), kinds, "kind of goal")]
        if kind == "evacuate":
            self._require_in_game("casevac", "wounded figures to evacuate")
        return kind

    def _goal_value(self, keys: Mapping[str, object], key: str) -> dict[str, object]:
        if key == "hexes":
            return {key: values.hexes(keys, key, self.hex_map)}
        if key == "pieces":
            names = given if isinstance(given := keys[key], list) else comma_separated(values.text(keys, key))
            if not 0 < len(names) <= MAX_PIECES:
                raise Refusal('List its pieces by name, such as pieces = ["Truck 1", "Truck 2"].')
            return {key: [values.text({key: name}, key) for name in names]}
        typed = values.text(keys, key)
        if key == "each round":
            if not isinstance(keys[key], bool):
                raise Refusal(f"each-round must be true or false, not “{excerpt(typed)}”.")
            return {"each_round": keys[key]}
        if key == "points":
            return {key: values.whole_number(typed, "Its points", 1, MAX_GOAL_POINTS)}
        if key == "edge":
            return {key: values.edge_named(typed, "Its edge")}
        return {key: typed} if key == "group" else {}

    def _with_its_group(self, goals: list[Goal]) -> list[Goal]:
        """A goal for both sides is only for one that has its group, or whose enemy has, if it is to destroy it."""
        if not (goals and goals[0].group):
            return goals
        wanted, destroys = goals[0].group, goals[0].kind == "destroy"
        cells = [(fold_name(row.values.get("side", "")), row.values.get("group", "")) for row in self.rows]
        groups = [[group for side, group in cells if (side != fold_name(it.side)) == destroys] for it in goals]
        if having := [it for it, own in zip(goals, groups, strict=True) if fold_name(wanted) in map(fold_name, own)]:
            return having
        whose = "The scenario" if goals[1:] else f"{goals[0].side}'s enemy" if destroys else goals[0].side
        hint = suggestion(excerpt(wanted), (group for own in groups for group in own if group))
        raise Refusal(f"{whose} has no group called “{excerpt(wanted)}”.{hint}")

    def _by_side(
        self, table: Mapping[str, object], key: str, example: str
    ) -> Iterator[tuple[Side, str, Mapping[str, object]]]:
        """Each side of a table such as `support`, with its key there."""
        given: Mapping[str, object] = {}
        with self.attempt():
            given = values.subtable(table, key, example)
        for typed in given if self.sides else ():
            side = None
            with self.attempt(), within(key):
                side = values.side_named(typed, self.sides)
            if side:
                yield side, typed, given

    def _require_in_game(self, kind: str, noun: str) -> None:
        if self.game and kind not in ruleset_for(self.game).turns.support:
            raise Refusal(f"A {self.game} battle has no {noun}. Leave it out, or change the game.")
