"""The numbers of Action Chips, which every game shares."""

from typing import Annotated

from pydantic import Field

from rules.engine.house_rules import Section


class ChipRules(Section):
    """The `[chips]` table of the rules file."""

    title = "chips"

    starting: Annotated[int, Field(ge=0, le=10)]
