"""A battle's clock, as far as the rules know it: its length, pauses, and the note that a side has run out of time."""

import re
from dataclasses import dataclass

from rules.battles.sides import running_battle
from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.legality import LegalOrder
from rules.engine.models.battle import Battle
from rules.engine.models.state import Table
from rules.engine.permissions import require_other_sides
from rules.engine.turns.waiting import awaited

RESERVE = 3  # turns' worth of time that a side has for the whole battle
MISSES_TO_CLAIM = 3  # turns in a row
_UNITS = {"day": 24 * 60 * 60, "hour": 60 * 60, "minute": 60, "second": 1}
_SPELLINGS = {"hr": "hour", "min": "minute", "sec": "second"} | {it: unit for unit in _UNITS for it in (unit, unit[0])}
_PART = re.compile(rf"(\d{{1,7}}(?:[.,]\d+)?)\s*({'|'.join(sorted(_SPELLINGS, key=len, reverse=True))})s?[\s,]*")
SHORTEST, LONGEST = 10, 14 * _UNITS["day"]


def clock_seconds(typed: str) -> int:
    """From such as "30s", "12h", "2 days" or "1h 30m"."""
    text = typed.strip().lower()
    if not text or _PART.sub("", text):
        raise Refusal("A clock is the time for a turn, with its unit: 30s, 10m, 12h or 2d.")
    seconds = round(
        sum(float(count.replace(",", ".")) * _UNITS[_SPELLINGS[unit]] for count, unit in _PART.findall(text))
    )
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(f"A clock gives from {duration(SHORTEST)} to {duration(LONGEST)} for a turn.")
    return seconds


def duration(seconds: int) -> str:
    """As in "1 hour and 30 minutes"."""
    parts = []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        parts += [counted(count, unit)] if count else []
    return listed(parts)


@dataclass(frozen=True)
class ClockSet(Public):
    """A battle has been paused, or goes on."""

    paused: bool


@dataclass(frozen=True)
class TimedOut(Public):
    """A side's time is out, and the rookie plays its turn."""

    side: Side
    missed: int  # turns in a row
    vacant: bool  # it has no player left for the rookie to stand in for


class PauseBattle(Action[Battle], tag="battle.pause"):
    """Stop a battle's clock and reminders, if the other side agrees, or start them again."""

    in_battle = LegalOrder()
    needs_session = False  # a new one would be no help
    unsaid = ("paused",)

    paused: bool

    @property
    def command(self) -> str:
        return "battle pause" if self.paused else "battle resume"

    def plan(self, table: Table, actor: Actor) -> Battle:
        battle = running_battle(table)
        if battle.stage == "joining":
            raise Refusal("The battle is still on offer, and no clock runs until it has both its sides.")
        if battle.paused == self.paused:
            state = "is paused already. /battle resume ends that" if self.paused else "isn't paused"
            raise Refusal(f"{battle.name} {state}.")
        if self.paused and actor.id not in table.gms:
            require_other_sides(table, actor, "pause the clock and the reminders")
        return battle

    def apply(self, ctx: ActionContext, plan: Battle) -> ClockSet:
        ctx.change(battle=plan.but(paused=self.paused))
        return ClockSet(self.paused)


class TimeOut(Action[None], tag="battle.time-out", command="battle computer"):
    """Tell the table that a side's time is out."""

    side: Side
    missed: int

    def plan(self, table: Table, actor: Actor) -> None:
        """It is an automatic step."""

    def apply(self, ctx: ActionContext, plan: None) -> TimedOut:
        battle = running_battle(ctx.table)
        ctx.change(battle=battle.but(timeouts=battle.timeouts + 1))
        vacant = not any(it.players(ctx.table) for it in awaited(ctx.table) if it.side == self.side)
        return TimedOut(self.side, self.missed, vacant)
