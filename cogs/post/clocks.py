"""/battle pause, /battle resume and /away, and the cards that tell of a clock."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from pydantic import Field

from bot.app.caller import Caller
from bot.app.post.timing import Absence, Deadlines, go_away
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.clock import DAY, MOST_AWAY
from bot.replies.card import Accent, Card, describe
from bot.replies.fitting import clipped
from bot.replies.markup import bold, code, countdown, link, side
from cogs.battle.controls import overdue_controls
from cogs.shared import groups
from cogs.shared.options import Interaction, play, sends
from cogs.shared.wording import applying, side_does
from rules.battles.clock import MISSES_TO_CLAIM, ClockSet, PauseBattle, TimedOut
from rules.battles.sides import running_battle
from rules.core.text import counted, listed
from rules.engine.view import TableView

MOST_DAYS = MOST_AWAY // DAY
LIST_ROOM = 3000  # characters


class Pausing(commands.GroupCog, group_name="battle", group_description=groups.BATTLE):
    """/battle pause and /battle resume."""

    @app_commands.command()
    @sends(PauseBattle, paused=True)
    async def pause(self, interaction: Interaction) -> None:
        """Stop this battle's clock and reminders, if the other side agrees"""

    @app_commands.command()
    @sends(PauseBattle, paused=False)
    async def resume(self, interaction: Interaction) -> None:
        """Start this battle's clock and reminders again"""


class Away(commands.Cog):
    """The /away command."""

    @app_commands.command()
    async def away(self, interaction: Interaction, days: Range[int, 0, MOST_DAYS]) -> None:
        """Stop the clocks and reminders of all your battles, for up to 14 days a battle

        Args:
            days: How long. 0 says that you are back, and returns the days that you haven't used
        """
        await play(interaction, GoAway(days=days))


class GoAway(Operation, tag="away"):
    """/away."""

    days: Annotated[int, Field(ge=0, le=MOST_DAYS)]

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        absences = await go_away(service, caller, self.days)
        if not self.days:
            return [Card(["Your clocks and reminders run again."], headline="Welcome back", private=True)]
        lines = [_absence(each, caller.time.timestamp()) for each in absences] or ["You have no battle just now."]
        return [
            Card(
                clipped(lines, LIST_ROOM, "The rest of your battles wait too."),
                headline=f"You are away for {counted(self.days, 'day')}",
                working=[f"Any battle that you join meanwhile waits too. {code('/away days:0')} ends it early."],
                private=True,
            )
        ]


def _absence(absence: Absence, now: float) -> str:
    waits = (
        f"goes on {countdown(absence.until)}" if absence.until > now else f"has had its {MOST_DAYS} days, and goes on"
    )
    return f"{bold(absence.battle)} {waits} · {link(absence.guild, absence.table_id)}"


@describe.register
def _deadlines(deadlines: Deadlines, view: TableView) -> Card:
    battle = running_battle(view)
    due: dict[str, list[str]] = defaultdict(list)
    for whose, clock in deadlines.clocks.items():
        if time := clock.due(battle):
            due[countdown(time)].append(side(view, whose))
    lines = [f"Time runs out for {listed(sides)} {when}, reserve and all." for when, sides in due.items()]
    return Card(working=[*lines, *applying((battle.paused, "The clock is paused."))])


@describe.register
def _clock_set(clock: ClockSet, view: TableView) -> Card:
    if clock.paused:
        line = f"No clock runs, and nobody is reminded. You can still play, and {code('/battle resume')} ends it."
        return Card([line], headline=f"{running_battle(view).name} is paused")
    return Card(headline=f"{running_battle(view).name} goes on")


@describe.register
def _timed_out(late: TimedOut, view: TableView) -> Card:
    claimable = late.missed >= MISSES_TO_CLAIM
    claim = ", so the other side may claim the win" if claimable else ""
    run = f" That is {late.missed} in a row{claim}." if late.missed > 1 else ""
    vacant = f"Nobody plays that side now, and {code('/battle computer')} gives it to the computer."
    return Card(
        [(vacant if late.vacant else "The rookie plays this turn.") + run],
        overdue_controls(running_battle(view)) if claimable else [],
        headline=side_does(view, late.side, "runs out of time"),
        accent=Accent.HARM,
        facts={"missed": late.missed},
    )
