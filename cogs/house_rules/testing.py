"""/house-rules test: the computer plays a scenario under each of a key's values, and one card follows it."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.comparing import MAX_GAMES, Experiment, Progress, Queue, planned
from bot.app.workers import in_thread
from bot.client import Adjutant
from bot.feeds.progress import LAST_EDIT, TOKEN_LIFE, ProgressCard, ProgressCards, outlives_token
from bot.interactions.handler import cause, explain
from bot.pictures.comparison import chart
from bot.replies.card import Accent, Card, Picture
from bot.replies.markup import bold, code
from cogs.house_rules.commands import Key
from cogs.shared import groups
from cogs.shared.options import Interaction, Text, Words
from cogs.shared.wording import applying, sections
from rules.battles.stock import summaries
from rules.computer.comparing.report import Findings, Report
from rules.computer.comparing.wording import highlights, row_label, sentences, shown
from rules.core.text import clean, counted, listed
from rules.house_rules import keys

logger = logging.getLogger(__name__)
BAR = 10  # characters
_AGAIN = f"Give {code('/house-rules test')} again."
_RESTARTED = Card([f"I was restarted before it ended. {_AGAIN}"], headline="The test stopped", accent=Accent.FAILURE)


class HouseRuleTests(commands.GroupCog, group_name="house-rules", group_description=groups.HOUSE_RULES):
    """The /house-rules test command."""

    @app_commands.command()
    async def test(
        self,
        interaction: Interaction,
        key: Key,
        values: Text,
        scenario: Transform[str, Words(summaries())] | None = None,
        games: Range[int, 2, MAX_GAMES] = 100,
    ) -> None:
        """Find out what a rule does: the computer plays the same games under each value

        Args:
            key: Which rule. Type a word of its name or its meaning
            values: Those to compare, such as 2, 1. A single one is compared with the rule as it is here
            scenario: A stock one. The default suits the rule
            games: Under each value. The default is 100, and I stop after 12 minutes
        """
        bot, answered = interaction.client, asyncio.Event()
        runner = bot.get_cog(ExperimentRunner.__name__)

        async def work(caller: Caller) -> Sequence[Card]:
            assert isinstance(runner, ExperimentRunner)
            experiment = await planned(bot.service, caller, clean(key), clean(values), scenario, games)

            async def job() -> None:
                await answered.wait()
                await runner.follow(interaction, caller, experiment, card)

            card = _progress(caller, experiment, Queue.of(bot.service).join(experiment, job))
            return [card.but(private=interaction.response.is_done())]  # as a deferred reply is, until it is taken over

        try:
            await bot.handler.answer(interaction, work)
        finally:
            answered.set()


class ExperimentRunner(commands.Cog):
    """Runs the experiments that have been accepted, and ends their cards when the bot stops. It has no commands."""

    def __init__(self, bot: Adjutant) -> None:
        self._queue, self._cards = Queue.of(bot.service), ProgressCards(bot, bot.service)

    async def cog_load(self) -> None:
        left_over = (card.finish(_RESTARTED) for card in await self._cards.left_over())
        self._tidying = asyncio.gather(*left_over, return_exceptions=True)  # so that Discord can't hold the start up

    async def cog_unload(self) -> None:
        await self._queue.stop()
        await self._tidying

    async def follow(self, interaction: Interaction, caller: Caller, experiment: Experiment, first: Card) -> None:
        try:
            card = await self._cards.open(interaction, caller, first)
            await card.finish(await self._result(card, caller, experiment))
        except Exception as error:
            logger.warning("The test of interaction %s has no card: %s", caller.id, cause(error))

    async def _result(self, card: ProgressCard, caller: Caller, experiment: Experiment) -> Card:
        async def show(progress: Progress) -> None:
            await card.update(_progress(caller, experiment, progress), skippable=bool(progress.done))

        try:
            report = await self._queue.run(experiment, show, None if outlives_token(caller) else TOKEN_LIFE - LAST_EDIT)
            if report:
                return _findings(experiment, report, await in_thread(partial(chart, experiment.title, report)))
            reason = f"There was no time for even one game. {_AGAIN}"
        except asyncio.CancelledError:
            await card.update(_RESTARTED, skippable=False)
            raise
        except Exception as error:
            reason = explain(error)
        return _RESTARTED.but(lines=[reason])


def _subject(experiment: Experiment) -> str:
    labels = (variant.label for variant in experiment.comparison.variants)
    return f"{keys.words(experiment.key)}: {listed(labels, 'or')}, in {experiment.title}."


def _progress(caller: Caller, experiment: Experiment, progress: Progress) -> Card:
    if progress.ahead:
        state = f"Waiting: {counted(progress.ahead, 'test is', 'tests are')} ahead of this one."
    else:
        filled = BAR * progress.done // experiment.games
        state = f"{'▰' * filled:▱<{BAR}} {progress.done:,} of {counted(experiment.games, 'game')}"
    latest = caller.time + timedelta(seconds=TOKEN_LIFE + 60)
    unattended = f"If this shows no result by {latest:%H:%M} UTC, I was restarted. {_AGAIN}"
    return Card(
        [_subject(experiment), state],
        headline="Testing a house rule",
        working=applying((not outlives_token(caller), unattended)),
        accent=Accent.WAITING,
    )


def _findings(experiment: Experiment, report: Report, png: bytes) -> Card:
    first, *others = report.findings

    def told(found: Findings) -> list[str]:
        return [bold(f"{first.variant.label} → {found.variant.label}"), *sentences(report, found)]

    def figures(found: Findings) -> str:
        rows = (f"{row_label(m)} {shown(m, was)} → {shown(m, now)}" for m, was, now, *_ in highlights(report, found))
        return " · ".join([found.variant.label, *rows])

    chart_in_words = [figures(found) for found in others if not found.is_idle]
    short = f"I stopped after {report.games:,} of the {experiment.games:,} games, as they took too long."
    seed = experiment.comparison.trial.seed
    return Card(
        sections([_subject(experiment), *applying((report.games < experiment.games, short))], *map(told, others)),
        headline=f"What the rule does, in {counted(report.games, 'game')}",
        picture=Picture("comparison.png", png, "; ".join(chart_in_words)) if chart_in_words else None,
        working=[*chart_in_words, f"{experiment.key} · between veterans · seed {seed} · 95% intervals in brackets"],
    )
