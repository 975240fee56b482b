"""The numbers of Action Chips, which every game shares."""

from typing import Annotated

from pydantic import Field

from rules.engine.models.house_rules import Section
from rules.engine.models.state import Table

Rate = Annotated[int, Field(ge=1, le=5)]


class ChipRules(Section):
    """The `[chips]` table of the rules file."""

    title = "chips"

    starting: Annotated[int, Field(ge=0, le=10)]
    kept: bool
    dice: Rate
    command_points: Rate
    reroll_cost: Rate


def chip_rules(table: Table) -> ChipRules:
    return table.rules.section(ChipRules)
