"""A scenario: a map, the forces that fight over it, and what they fight for."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core.model import FrozenModel
from rules.core.piece import Side
from rules.core.text import clean
from rules.engine.house_rules import STOCK_RULES, HouseRules
from rules.engine.settings import Game, Settings
from rules.map.edges import Edge
from rules.map.hexes import Hex
from rules.map.layout import StoredMap
from rules.roster.building import RosterPiece

MAX_TITLE = 60
MAX_BRIEFING = 1000
MAX_ROUNDS = 99
MAX_OBJECTIVES = 12
USUAL_ROUNDS = 8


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

    @model_validator(mode="after")
    def _settings_exist(self) -> Self:
        Settings.model_validate(self.settings)
        return self

    @property
    def sides(self) -> list[Side]:
        """In order of first appearance."""
        return list(dict.fromkeys(recruit.side for recruit in self.pieces))
