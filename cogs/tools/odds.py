"""/odds."""

import asyncio
from collections.abc import Sequence
from functools import partial

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.app import workers
from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.pictures import charts
from bot.replies.card import Card, Picture, describe
from cogs.shared.options import Interaction, Pieces, Spend, Text, play
from cogs.tools import odds_reports
from cogs.tools.odds_reports import Report
from rules.core.refusals import Refusal
from rules.dice.expressions import Pool, Threshold
from rules.engine import request
from rules.engine.checks import skills
from rules.engine.events import Reminder
from rules.odds.pools import pool_odds
from rules.odds.query import OddsQuery, read_query
from rules.odds.totals import effort, total_odds

QUICK = 20_000  # steps: a few milliseconds


class Odds(commands.Cog):
    """The /odds command."""

    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        dice: Text,
        vs: Text | None = None,
        chips: Spend = 1,
        piece: Transform[str, Pieces(skills().kind, own=True, new=False)] | None = None,
    ) -> None:
        """The exact odds of a roll, and what a chip would add

        Args:
            dice: Such as 3+1, dodge, 3+1 vs 5, 2d6+1 or d8 d10 vs d6
            vs: A threshold to beat, or an opposing roll
            chips: How many Action Chips to weigh up. The default is 1, and none is spent
            piece: Whose skill to use, if not your usual character's
        """
        await play(interaction, ShowOdds(dice=dice, vs=vs, chips=chips, piece=piece))


class ShowOdds(Operation, tag="ShowOdds"):
    """A roll's exact odds, with a chart."""

    dice: str
    vs: str | None = None
    chips: request.Spend = 1
    piece: str | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        query = read_query(view, caller.actor, self.dice, self.vs or "", self.piece)
        card, sections = await _report(query, self.chips)
        chart = await asyncio.to_thread(charts.draw, odds_reports.title(query), sections)
        # A sheet is for its owner and the GM to read.
        picture = Picture("odds.png", chart, f"A bar chart of the odds of {odds_reports.title(query)}")
        card = card.but(picture=picture, private=query.piece is not None)
        return [card.followed_by(describe(Reminder(skill.remark), view) for skill in query.skills if skill.remark)]


async def _report(query: OddsQuery, chips: int) -> Report:
    roll, against = query.roll, query.against
    if isinstance(roll, Pool):
        assert isinstance(against, Pool | Threshold)
        return odds_reports.pool(query, chips, pool_odds(roll, against), pool_odds(roll, against, chips))
    assert not isinstance(against, Pool)
    job = partial(total_odds, roll, against, chips)
    if effort(roll, against, chips) <= QUICK:
        return odds_reports.totals(query, chips, job())
    if workers.CALCULATIONS.is_full:
        raise Refusal(
            f"I'm already working out {workers.CALCULATIONS.room} very big rolls. Ask again in a few seconds."
        )
    return odds_reports.totals(query, chips, await workers.CALCULATIONS.run(job))
