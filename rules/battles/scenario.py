"""A scenario: a map, the forces that fight over it, and what they fight for."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core.model import FrozenModel
from rules.core.piece import Side
from rules.core.text import clean
from rules.engine.models.battle import Goal, Support
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.settings import Game, Settings
from rules.map.edges import Edge
from rules.map.hexes import Hex
from rules.map.layout import StoredMap
from rules.roster.building import RosterPiece

MAX_TITLE = 60
MAX_BRIEFING = 1000
MAX_ROUNDS = 99
MAX_OBJECTIVES = 12
USUAL_ROUNDS = 8


class Entry(FrozenModel):
    """When and where a piece comes into a battle, and whose it is."""

    arrives: int | Literal["call"] | None = None  # the round; with none, it is there from the start
    edge: Edge | None = None
    player: str = ""  # one of its side's team, by name or in the order of joining


_AT_THE_START = Entry()


class Brought(FrozenModel):
    """The force that a side brings, beside any pieces that the scenario gives it."""

    points: int  # at most
    army: dict[str, int] = {}  # how common each profile is when it is picked, if not as usual
    pieces: tuple[RosterPiece, ...] = ()  # picked for it, or its player's own


class Scenario(FrozenModel):
    """Everything that a battle starts from, apart from who plays it."""

    name: Annotated[str, Field(min_length=1, max_length=MAX_TITLE)]
    game: Game
    briefing: Annotated[str, Field(max_length=MAX_BRIEFING), AfterValidator(clean)] = ""
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = USUAL_ROUNDS
    objectives: tuple[Hex, ...] = ()
    settings: dict[str, str] = {}  # by the fields of `Settings`; only those that it changes
    rules: HouseRules = STOCK_RULES  # its own, over those of the table where it was offered
    edges: dict[Side, Edge] = {}  # where pieces that have no position deploy
    coached: bool = False  # panels explain the game as it goes
    map: StoredMap
    pieces: tuple[RosterPiece, ...]
    forces: dict[Side, Brought] = {}
    entries: dict[str, Entry] = {}  # by the piece's place in the file
    goals: tuple[Goal, ...] = ()
    briefings: dict[Side, str] = {}  # each for that side alone
    support: dict[Side, dict[Support, int]] = {}

    @model_validator(mode="after")
    def _settings_exist(self) -> Self:
        Settings.model_validate(self.settings)
        return self

    @property
    def sides(self) -> list[Side]:
        """Those that bring forces, then the others in order of first appearance, of which reserves are no part."""
        recruits = sorted(self.pieces, key=lambda recruit: bool(self.entry(recruit).arrives))
        return list(dict.fromkeys([*self.forces, *(recruit.side for recruit in recruits)]))

    def entry(self, recruit: RosterPiece) -> Entry:
        return self.entries.get(recruit.place.row, _AT_THE_START)
