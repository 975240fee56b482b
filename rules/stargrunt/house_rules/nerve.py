"""The house-rule keys of quality, leaders, nerve and command."""

from typing import Annotated

from pydantic import Field

from rules.core.model import FrozenModel
from rules.stargrunt.house_rules.values import Distance, Shift, Sides, Threat, Total


class QualityRow(FrozenModel):
    """A troop quality."""

    die: Sides
    succession: Annotated[int, Field(ge=-6, le=6)]


class SuccessionRow(FrozenModel):
    """The totals that change a fallen leader's LV. The best LV has no `better`, and the worst no `worse`."""

    worse: Total = -99  # which no roll makes
    better: Total = 99


class NerveRules(FrozenModel):
    """Confidence, reaction tests and suppression."""

    collapse: Annotated[int, Field(ge=1, le=4)]
    leave_position: Threat
    shaken_advance: Threat
    panic: Threat
    most_suppression: Annotated[int, Field(ge=1, le=3)]  # a unit's card holds no more


class CommandRules(FrozenModel):
    """The chain of command."""

    earshot: Distance
    skipped: Shift
