"""The last few actions, kept so that any of them can be run again: the basis of re-rolls and undo."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import NamedTuple

from pydantic import ValidationError

from rules.core.model import FrozenModel
from rules.core.people import Actor, UserId
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.dice.source import Dice
from rules.engine.context import ActionContext, DieRef
from rules.engine.events import Assumed, Reminder
from rules.engine.models.battle import is_computer
from rules.engine.models.state import Decision, Table
from rules.engine.request import Stale, TableRequest
from rules.engine.running import Outcome, perform
from rules.engine.seats import Seated
from rules.map.layout import Maps

REACH = 20  # steps that people asked for
HORIZON = 1000  # log entries, however many of them were the computer's or automatic
THINNED = ""  # in place of the table before an unasked step, once that step is too old to go back to


class Step(FrozenModel):
    """One request as it was made, with what is needed to run it again."""

    seq: int  # of its log entry
    origin: str  # unique to this step, and what its dice are made from
    actor: Actor
    action: str  # packed
    command: str
    rolled: bool = False
    discovered: bool = False  # it showed a side something new
    rollers: tuple[UserId, ...] = ()
    secret: bool = False
    confidants: tuple[UserId, ...] = ()
    amends: str | None = None  # for a re-roll's payment: the origin of the step re-rolled
    rerolled: tuple[DieRef, ...] = ()

    @property
    def unasked(self) -> bool:
        """Whether it was automatic or the computer's."""
        return self.actor.automatic or is_computer(self.actor.id)

    def known_to(self, user: UserId, table: Table) -> bool:
        return not self.secret or user in (self.actor.id, *self.confidants, *table.gms)


def rerolled_dice(steps: Sequence[Step], origin: str) -> Counter[DieRef]:
    """How often the steps have re-rolled each die of that action."""
    return Counter(die for step in steps if step.amends == origin for die in step.rerolled)


class SavedStep(NamedTuple):
    """A step, and the table that it ran on."""

    step: Step
    before: str | None  # the table as JSON, unless the step left it as it was or it is `THINNED`


class OutOfReach(Refusal):
    """A step is no longer kept."""

    def __init__(self) -> None:
        super().__init__(f"That was undone, or is too far back: I can only reach a session's last {REACH} entries.")


@dataclass(frozen=True)
class History:
    """The steps that are still within reach, and the table that they led to."""

    kept: tuple[SavedStep, ...]
    present: Table
    dice: Callable[[str], Dice]
    maps: Maps  # those that the steps refer to

    @property
    def steps(self) -> list[Step]:
        return [kept.step for kept in self.kept]

    def find(self, origin: str) -> Step:
        for step in reversed(self.steps):
            if step.origin == origin:
                return step
        raise OutOfReach

    def context(self, actor: Actor, origin: str) -> ActionContext:
        return ActionContext(self.present, actor, origin, self.dice(origin))

    def table_before(self, first: Step) -> Table:
        later = (kept.before for kept in self.kept if kept.step.seq >= first.seq and kept.before is not None)
        if (before := next(later, None)) == THINNED:
            raise OutOfReach
        try:
            table = Table.model_validate_json(before, context=self.maps) if before else self.present
        except (ValidationError, Refusal):
            raise Stale from None
        return table.settled(*_outside_history(table))

    def since(self, first: Step) -> "Timeline":
        """What happened from that step on."""
        start, steps = self.table_before(first), [step for step in self.steps if step.seq >= first.seq]
        try:
            timeline = Timeline.play(start, steps, self.dice, self.maps)
        except (ValidationError, Refusal):
            raise Stale from None
        if _position(self.after(timeline)) != _position(self.present):  # the rules have changed since
            raise Stale
        return timeline

    def after(self, timeline: "Timeline") -> Table:
        """The table once that timeline has taken the place of what happened."""
        end, battle = timeline.end, self.present.battle
        if battle and end.battle and end.battle.id == battle.id:  # no step counts these, so no replay knows of them
            end = end.but(battle=end.battle.but(undos=battle.undos, hints=battle.hints))
        return end.but(decisions=(*end.decisions, *_outside_history(self.present)))

    def counting_an_undo(self) -> "History":
        battle = self.present.battle
        return replace(self, present=self.present.but(battle=battle.but(undos=battle.undos + 1))) if battle else self


def _outside_history(table: Table) -> list[Decision]:
    return [decision for decision in table.decisions if not decision.replayed]


def _position(table: Table) -> Table:
    """What a replay must reproduce."""
    return table.settled(*_outside_history(table))


class Diverged(Refusal):
    """A later step would come out differently."""

    def __init__(self, step: Step) -> None:
        which = "a later entry" if step.secret else f"entry {step.seq} (/{step.command})"
        super().__init__(f"That would change {which}, which came after it. /undo back to it first.")
        self.step = step


@dataclass(frozen=True)
class Timeline:
    """Steps played in order from a starting table."""

    start: Table
    steps: Sequence[Step]
    outcomes: Sequence[Outcome]
    dice: Callable[[str], Dice]
    maps: Maps

    @classmethod
    def play(cls, start: Table, steps: Sequence[Step], dice: Callable[[str], Dice], maps: Maps) -> "Timeline":
        table, outcomes = start, []
        for step in steps:
            rerolls = rerolled_dice(steps, step.origin)
            ctx = ActionContext(table, step.actor, step.origin, dice(step.origin), rerolls)
            try:
                outcomes.append(perform(TableRequest.unpack(step.action, maps), ctx))
            except Refusal:
                raise Diverged(step) from None
            table = ctx.table
        return cls(start, steps, outcomes, dice, maps)

    @property
    def end(self) -> Table:
        return self.outcomes[-1].table if self.outcomes else self.start

    def outcome(self, step: Step) -> Outcome:
        return self.outcomes[bisect_left(self.steps, step.seq, key=lambda each: each.seq)]

    def rewritten(self, steps: Sequence[Step], free: Step) -> "Timeline":
        """The timeline with other steps. Of those that it had, only `free` may come out differently."""
        new = self.play(self.start, steps, self.dice, self.maps)
        fixed = {step.seq for step in self.steps} - {free.seq}
        for step, outcome in zip(steps, new.outcomes, strict=True):
            orphaned = step.amends == free.origin and free not in steps
            if orphaned or (step.seq in fixed and _told(outcome) != _told(self.outcome(step))):
                raise Diverged(step)
        return new

    def kept(self) -> list[SavedStep]:
        befores = [self.start, *(outcome.table for outcome in self.outcomes)]
        return [
            SavedStep(step, None if outcome.table == before else before.model_dump_json())
            for step, before, outcome in zip(self.steps, befores, self.outcomes, strict=False)
        ]


def record(seq: int, origin: str, actor: Actor, request: TableRequest, outcome: Outcome) -> Step:
    return Step(
        seq=seq,
        origin=origin,
        actor=actor,
        action=request.pack(),
        command=outcome.command,
        rolled=bool(outcome.rolls),
        discovered=outcome.discovered,
        rollers=tuple({roll.owner: None for roll in outcome.rolls if roll.owner}),
        secret=outcome.secret,
        confidants=outcome.confidants,
    )


def _told(outcome: Outcome) -> object:
    """What the table was told, apart from asides and from how things stood afterwards."""
    events = [event for event in outcome.events if not isinstance(event, Assumed | Reminder | Seated)]
    return _comparable([outcome.result, events, [replace(roll, owner=None) for roll in outcome.rolls]])


def _comparable(value: object) -> object:
    if isinstance(value, Piece):
        return value.id, value.name
    if isinstance(value, list | tuple):
        return [_comparable(item) for item in value]
    if isinstance(value, dict):
        return {key: _comparable(item) for key, item in value.items()}
    if is_dataclass(value):
        return type(value), [_comparable(getattr(value, f.name)) for f in fields(value) if f.compare]
    return value
