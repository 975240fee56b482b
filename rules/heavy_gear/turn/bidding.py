"""Tactical initiative: a contest between the sides' leaders."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core.memo import memoised
from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Check
from rules.engine.checks import NO_STAKE, Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, OfNoPiece
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls
from rules.engine.turns.first_move import roll_off
from rules.engine.view import TableView
from rules.heavy_gear.command import leaders
from rules.heavy_gear.command.leaders import Commander
from rules.heavy_gear.models.battlefield import SeenBattlefield
from rules.heavy_gear.state import battlefield, change_battlefield, change_command
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, readiness


@dataclass(frozen=True)
class Bid(Event):
    """A side's initiative result, and the points that it earns."""

    side: Side
    result: int
    check: Check | None
    tactics: int  # the enemy's best
    points: int

    def is_bare(self, view: TableView) -> bool:
        """With kept turns, a bid that neither rolled nor earned anything is only a line beside the other side's."""
        return view.kept and not (self.check or self.points)

    def told_to(self, audience: Audience) -> "Bid | BidHeard":
        view = audience.view
        return self if view.shares([self.side]) and not self.is_bare(view) else BidHeard(self.side, self.result)


@dataclass(frozen=True)
class BidHeard(OfNoPiece):
    """A side's initiative result and no more, under fog."""

    side: Side
    result: int


@dataclass(frozen=True)
class GroupsCounted(OfNoPiece):
    """A tied side has said how many combat groups it has."""

    side: Side
    groups: int


@dataclass(frozen=True)
class Bidding(OfNoPiece):
    """Where tactical initiative stands."""

    waiting: tuple[Side, ...] = ()
    counting: tuple[Side, ...] = ()  # tied, and yet to say how many combat groups they have
    winner: Side | None = None
    how: Literal["result", "groups", "roll-off"] = "result"
    roll_off: tuple[int, ...] = ()


def contenders(table: Table) -> dict[Side, Commander]:
    """A side that is wholly hidden stays out, as its bid would give it away. In the fog that is no secret."""
    shown = {p.side for p in crew.units(table) if not p.hidden or (table.fogged and table.position(p))}
    return {side: chief for side in table.sides if side in shown and (chief := leaders.commander(table, side))}


def sides_led(table: Table, actor: Actor, among: Iterable[Side]) -> list[Side]:
    """Those of the sides that the actor bids for. Having none is refused."""
    mine = [side for side, chief in contenders(table).items() if controls(table, actor.id, chief.piece)]
    if not mine:
        raise Refusal("You lead no side that can bid: that takes a piece in action, and one in plain view.")
    if not (led := [side for side in among if side in mine]):
        raise Refusal("Your side has nothing to settle for initiative now. /combat status shows where it stands.")
    return led


def yet_to_bid(table: Table) -> list[Side]:
    return [side for side in contenders(table) if battlefield(table).command(side).bid is None]


class BidInitiative(Staked, CombatAction[tuple[Commander, Stake]], tag="hg.bid", command="combat initiative"):
    """Roll the leader's Leadership for an action, or take its level for none."""

    in_battle = LegalOrder()

    side: Side
    roll: bool

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        raise Refusal("Your side has no opening to commit now. /turn shows whom the game waits for.")

    def plan(self, table: Table, actor: Actor) -> tuple[Commander, Stake]:
        sides_led(table, actor, {self.side}.intersection(yet_to_bid(table)))
        chief = contenders(table)[self.side]
        if not self.roll:
            if self.chips or self.points:
                raise Refusal("Taking the level rolls no dice, so there are none to buy. Roll, or spend nothing.")
            return chief, NO_STAKE
        readiness.require_action(table, chief.piece)
        return chief, self.stake(table, actor, chief.piece, _leadership(table, chief))

    def apply(self, ctx: ActionContext, plan: tuple[Commander, Stake]) -> Bid:
        (chief, stake), rolled = plan, None
        if self.roll:
            rolled = check(ctx, "leadership", chief.piece, _leadership(ctx.table, chief), stake)
            sequence.count_action(ctx, chief.piece)
            ctx.put(ctx.latest(chief.piece).this_turn(rolled_initiative=True))
        result = rolled.total if rolled else chief.leadership
        tactics = leaders.enemy_tactics(ctx.table, self.side)
        points = min(max(0, result - tactics), chief.leadership)
        change_command(ctx, self.side, bid=result, rolled=self.roll, icp=points)
        ctx.tell(settle(ctx))
        return Bid(self.side, result, rolled, tactics, points)


class CountGroups(CombatAction[None], tag="hg.groups", command="combat initiative"):
    """Say how many combat groups a side has, to break a tie."""

    side: Side
    groups: Annotated[int, Field(ge=1, le=99)]

    def plan(self, table: Table, actor: Actor) -> None:
        sides_led(table, actor, {self.side}.intersection(standing(table).counting))

    def apply(self, ctx: ActionContext, plan: None) -> GroupsCounted:
        change_command(ctx, self.side, groups=self.groups)
        ctx.tell(settle(ctx))
        return GroupsCounted(self.side, self.groups)


def _leadership(table: Table, chief: Commander) -> Attempt:
    return replace(crew.skill(table, chief.piece, "Leadership"), level=chief.leadership)


def _leading(table: Table) -> list[Side]:
    bids = {side: battlefield(table).command(side).bid or 0 for side in contenders(table)}
    return [side for side, bid in bids.items() if bid == max(bids.values())]


def _settled_by_groups(table: Table, tied: list[Side]) -> bool:
    return len(tied) > 1 and not any(battlefield(table).command(side).rolled for side in tied)


@memoised
def standing(table: Table) -> Bidding:
    field = battlefield(table)
    if field.first_choice:
        return Bidding(winner=field.first_choice)
    if isinstance(field, SeenBattlefield):
        return Bidding(waiting=field.bidders, counting=field.tied)
    if waiting := tuple(yet_to_bid(table)):
        return Bidding(waiting=waiting)
    tied = _leading(table)
    by_groups = _settled_by_groups(table, tied)
    return Bidding(counting=tuple(side for side in tied if by_groups and field.command(side).groups is None))


def settle(ctx: ActionContext) -> Bidding:
    """The higher result picks who moves first; between unrolled equals, the fewer groups; else a roll-off."""
    contest, field = standing(ctx.table), battlefield(ctx.table)
    # A rehearsal has no fog, so in it a side that is wholly hidden isn't a contender.
    if contest != Bidding() or not (tied := _leading(ctx.table)):
        return contest
    if _settled_by_groups(ctx.table, tied):
        fewest = min(field.command(side).groups or 0 for side in tied)
        tied, contest = [side for side in tied if field.command(side).groups == fewest], Bidding(how="groups")
    winner, faces = roll_off(ctx, tied)
    change_battlefield(ctx, first_choice=winner)
    return replace(Bidding(how="roll-off", roll_off=faces) if faces else contest, winner=winner)
