"""The numbers of a campaign, which every game shares."""

from typing import Annotated

from pydantic import Field

from rules.engine.models.house_rules import Section

Share = Annotated[float, Field(ge=0, le=1)]
Award = Annotated[int, Field(ge=0, le=10)]


class CampaignRules(Section):
    """The `[campaign]` table of the rules file."""

    title = "campaign"

    supply: Share
    losers_supply: Share
    repair: Share
    least: Share
    survival: Award
    kill: Award
    solo_games: Annotated[int, Field(ge=1, le=30)]
    rise: dict[str, Annotated[int, Field(ge=1, le=99)]]
