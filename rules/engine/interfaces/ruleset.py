"""The interface between a game and the engine. `rules.catalog` lists the games, and nothing here knows them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic

from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.interfaces.announcements import Announcement
from rules.engine.interfaces.outfitting import Outfitter
from rules.engine.interfaces.skills import Skills
from rules.engine.interfaces.turn_rules import TurnRules
from rules.engine.models.house_rules import HouseRules, Section
from rules.engine.models.settings import Game
from rules.engine.models.state import GameState, P, Table
from rules.engine.series import Listing
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.lines import Blocker, sight
from rules.map.step_costs import StepCosts


class Ruleset(ABC, Generic[P]):
    """One game. Pieces of several games can share a table, so each ruleset sees to its own."""

    kinds: ClassVar[tuple[type[Piece], ...]]
    outfitter: ClassVar[Outfitter[Any]]  # what its pieces cost in a force
    section: ClassVar[type[Section]]  # its table of the rules file
    turns: ClassVar[TurnRules[Any]]  # how its round runs when the bot keeps the turns
    game: ClassVar[Game | None] = None  # what to offer to start, for a force of its pieces
    skills: ClassVar[Skills[Any] | None] = None  # if /roll can read its pieces' sheets

    @abstractmethod
    def profiles(self, rules: HouseRules) -> Iterable[P]:
        """Its stock pieces under those rules, each with its own name as its `profile`."""

    @abstractmethod
    def on(self, ctx: ActionContext, event: Announcement) -> None:
        """Do what the game's rules say when that happens to the table."""

    @abstractmethod
    def actions(self, view: TableView, piece: P) -> Listing[Action[Any]]:
        """What the piece might do in its activation. `orders.with_plans` drops what it can't."""

    @abstractmethod
    def seen_state(self, table: Table, known: Mapping[str, Piece], allegiance: Sequence[Side]) -> GameState:
        """The game's own state, for somebody who knows of only those pieces, and what those sides know."""

    def strength(self, rules: HouseRules, piece: P) -> int:
        """What the piece counts for under those rules, when sides are compared."""
        return piece.fighting_strength

    def seen_as(self, table: Table, piece: P) -> P:
        """The piece as it looks to somebody who doesn't control it."""
        return piece

    def detected(self, table: Table, watchers: Sequence[P], targets: Sequence[Piece]) -> set[PieceId]:
        """Those of the targets that any of the watchers sees. All are on the map."""
        places = {target.id: at.hex for target in targets if not target.hidden and (at := table.position(target))}
        seen = {place for watcher in watchers if places for place in self.sees_into(table, watcher, places.values())}
        return {target for target, place in places.items() if place in seen}

    def sees_into(self, table: Table, watcher: P, hexes: Iterable[Hex]) -> set[Hex]:
        """Those of the hexes that the watcher could tell were empty."""
        if table.map is None or (at := table.position(watcher)) is None:
            return set()
        return {place for place in hexes if self.blocker(table, at.hex, place) is None}

    def blocker(self, table: Table, start: Hex, end: Hex) -> Blocker | None:
        """What stops a line of sight on the table's map."""
        return sight(table.map.terrain, start, end).blocker if table.map else None

    @abstractmethod
    def gives_cover(self, table: Table, piece: P, place: Hex) -> bool:
        """Whether the piece would be harder to see or to hit in that hex of the map than in the open."""

    def objection_to(self, table: Table, piece: P, place: Hex) -> str | None:
        """Why the piece can't be put in that hex, in words that follow the hex's name."""
        return None

    def step_costs(self, table: Table, piece: P) -> tuple[StepCosts, ...]:
        """What the map's ground costs the piece in each of its modes, whoever stands on it."""
        return ()

    def expiring(self, view: TableView) -> list[str]:
        """What the end of the round will take away, in words."""
        return []

    def partners(self, table: Table, piece: P) -> list[Piece]:
        """A vehicle with its pilot, the pilot first, or else just the piece."""
        return [piece]

    def read_equipment(self, rules: HouseRules, piece: P, values: dict[str, str]) -> tuple[P, Sequence[str]]:
        """The piece with the roster columns that hold lists, which are taken out of `values`, and any remarks."""
        return piece, ()

    def read_foreign(self, rules: HouseRules, document: object) -> tuple[dict[str, str], list[str]] | None:
        """A roster's row and any remarks, if the JSON is a piece of this game as some other tool saves one."""
        return None

    def write_equipment(self, rules: HouseRules, piece: P, base: P) -> dict[str, Any]:
        """The roster columns from which `read_equipment` would turn `base`'s lists into the piece's."""
        return {}


@cache
def rulesets() -> Sequence[Ruleset[Piece]]:
    """The catalog's games. They are found by name, as they import the engine and not the other way round."""
    games: Sequence[Ruleset[Piece]] = resolve_name("rules.catalog:GAMES")
    return games


def ruleset_of(piece: Piece) -> Ruleset[Piece]:
    return _ruleset_with(type(piece))


@cache
def _ruleset_with(kind: type[Piece]) -> Ruleset[Piece]:
    return next(ruleset for ruleset in rulesets() if issubclass(kind, ruleset.kinds))


@cache
def ruleset_for(game: Game) -> Ruleset[Piece]:
    """A ruleset that names no game plays all those that no other does."""
    games = {ruleset.game: ruleset for ruleset in rulesets()}
    return games.get(game, games[None])


def strength(rules: HouseRules, piece: Piece) -> int:
    return ruleset_of(piece).strength(rules, piece)


def price(rules: HouseRules, piece: Piece, pilot: Piece | None = None) -> int:
    """Its points when new, with its pilot's."""
    return ruleset_of(piece).outfitter.price(rules, piece, pilot)


def partners(table: Table, piece: Piece) -> list[Piece]:
    return ruleset_of(piece).partners(table, piece)


def unit_of(table: Table, piece: Piece) -> Piece:
    """The piece that takes the turn and stands on the map: a pilot's vehicle, or else the piece itself."""
    return partners(table, piece)[-1]


def unit_ids(table: Table, pieces: Iterable[Piece]) -> tuple[PieceId, ...]:
    """Their units, each once and in order."""
    return tuple({unit_of(table, piece).id: None for piece in pieces})


def passengers(table: Table, unit: Piece) -> Sequence[Piece]:
    return ruleset_of(unit).turns.passengers(table, unit)


def announce(ctx: ActionContext, event: Announcement) -> None:
    for ruleset in rulesets():
        ruleset.on(ctx, event)
