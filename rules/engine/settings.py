"""Which house rules a table plays by."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.model import FrozenModel

Game: TypeAlias = Literal["rpg", "tactical", "stargrunt"]
Switch: TypeAlias = Literal["on", "off"]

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


def defaults(game: Game) -> Settings:
    if game == "rpg":
        return Settings()
    return Settings(
        chips="off", command_points="tactical", ecm="tactical", defence="best-and-worst", accuracy="after-hit"
    )
