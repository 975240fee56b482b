"""Which house rules a table plays by."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.model import FrozenModel
from rules.engine.models.house_rules import STOCK_RULES, HouseRules

Game: TypeAlias = Literal["rpg", "tactical", "stargrunt"]
Switch: TypeAlias = Literal["on", "off"]

INCH = 10  # metres, in Stargrunt
SCALES: dict[Game, int] = {"rpg": 5, "tactical": 50, "stargrunt": 20}  # metres a hex, unless the map says
MAX_REMIND = 168


class Settings(FrozenModel):
    """What /settings changes. The defaults are those of `rpg`."""

    chips: Switch = "on"
    command_points: Literal["addenda", "tactical"] = "addenda"
    ecm: Literal["addenda", "tactical"] = "addenda"
    defence: Literal["sum", "best-and-worst"] = "sum"
    accuracy: Literal["on-roll", "after-hit"] = "on-roll"
    burst: Literal["margin", "multiplier"] = "margin"
    night: Switch = "off"
    space: Switch = "off"
    fog: Switch = "off"
    edits: Literal["free", "approved"] = "free"
    turns: Literal["free", "kept"] = "free"
    remind: Literal["off"] | Annotated[int, Field(ge=1, le=MAX_REMIND)] = 24  # hours
    breach: Literal["at-least-double", "more-than-double"] = "at-least-double"


# Those that choose between the sources' rules. The others are the conditions of one game, or how it is run.
RULE_SWITCHES = ("chips", "command_points", "ecm", "defence", "accuracy", "burst", "breach")
_WARGAME = Settings(
    chips="off", command_points="tactical", ecm="tactical", defence="best-and-worst", accuracy="after-hit"
)


def defaults(game: Game, rules: HouseRules = STOCK_RULES) -> Settings:
    return (Settings() if game == "rpg" else _WARGAME).but(**rules.settings)
