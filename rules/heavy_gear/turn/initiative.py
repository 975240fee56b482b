"""/combat initiative and next: under the addenda, a roll for each piece and then turns in order."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions.rounds import just_moved_on, note_moving_on
from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import NeedsChoice, NeedsConfirmation, Refusal
from rules.engine.action import Action, Command
from rules.engine.checks import Stake, Staked
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import is_public
from rules.engine.pieces import names
from rules.engine.turns.waiting import passing
from rules.heavy_gear.command import leaders
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.turn import bidding, sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.turn.bidding import BidInitiative, CountGroups
from rules.heavy_gear.turn.sequence import InitiativeRolled
from rules.heavy_gear.units import crew, finding, readiness


@dataclass(frozen=True)
class InitiativeOrder(InSight):
    """Pieces have rolled initiative."""

    rolled: tuple[InitiativeRolled, ...]

    def named(self) -> Mentions:
        return (roll.piece for roll in self.rolled)


@dataclass(frozen=True)
class TurnPassed(InSight):
    """The turn has passed to the next piece in the order."""

    to: Fighter | None  # None when everybody has had a turn

    def named(self) -> Mentions:
        return [self.to]


def _without_initiative(table: Table) -> list[Fighter]:
    """Hidden pieces roll when they first act."""
    return [piece for piece in crew.in_view(table) if sequence.initiative(table, piece) is None]


def roll_for(ctx: ActionContext, pieces: Container[PieceId]) -> tuple[InitiativeRolled, ...]:
    due = [piece for piece in _without_initiative(ctx.table) if piece.id in pieces]
    return tuple(sequence.roll_initiative(ctx, piece) for piece in due)


def pass_turn(ctx: ActionContext, after: Fighter | None) -> Fighter | None:
    order = sequence.ranking(ctx.table)
    ids = [piece.id for piece in order]
    later = order[ids.index(after.id) + 1 :] if after and after.id in ids else order
    following = next((piece for piece in later if not (piece.hidden or crew.disabled(ctx.table, piece))), None)
    active = crew.operator(ctx.table, following).id if following else None
    change_battlefield(ctx, active=active, turns_over=bool(after) and following is None)
    return following


class NextTurn(Action[None], tag="NextTurn", command="combat next"):
    """Pass the turn to the next piece in the order."""

    after: str | None = None  # whose turn the pressed card showed
    confirmed: bool = False

    def pieces(self, table: Table) -> list[Piece]:
        return []

    def out_of_turn(self, table: Table, actor: Actor) -> Action[Any] | None:
        return None if self.after else passing(table, actor)

    def plan(self, table: Table, actor: Actor) -> None:
        if sequence.by_leaders(table):
            raise Refusal("Here the sides take turns by themselves. /combat round ends the round.")
        if not any(is_public(table, piece) for piece in sequence.ranking(table)):
            raise Refusal("Nobody has initiative yet. Roll it with /combat start or /combat initiative.")
        if battlefield(table).turns_over:
            raise Refusal("Everybody has had a turn. /combat round starts the next round.")
        if self.after and self.after != battlefield(table).active:
            raise Refusal("That turn has passed already. /combat status shows whose it is.")
        due, other = sequence.active(table), just_moved_on(table, actor)
        if due and other and not (self.after or self.confirmed or due.has_acted or due.owner == actor.id):
            raise NeedsConfirmation(f"{other} has just passed the turn to {due.name}. Pass it on again?", "Pass it on")

    def apply(self, ctx: ActionContext, plan: None) -> TurnPassed:
        note_moving_on(ctx)
        return TurnPassed(pass_turn(ctx, sequence.active(ctx.table)))


class InitiativeCommand(Staked, Command, tag="Initiative"):
    """/combat initiative, as typed or pressed, under either text."""

    piece: str | None = None
    choice: Literal["roll", "level"] | None = None
    groups: Annotated[int, Field(ge=1, le=99)] | None = None
    side: Side | None = None
    round: int | None = None  # that of the pressed card

    def resolve(self, ctx: ActionContext) -> "RollInitiative | BidInitiative | CountGroups":
        table = ctx.table
        if self.round not in (None, table.round):
            raise Refusal("That round is over. Use the newest round's card, or /combat initiative.")
        if not sequence.by_leaders(table):
            return RollInitiative(rollers=[piece.id for piece in self._rollers(ctx)], **self.options(Staked))
        if self.groups:
            return CountGroups(side=self._side(ctx, bidding.standing(table).counting), groups=self.groups)
        side = self._side(ctx, bidding.yet_to_bid(table))
        if self.choice is None:
            level = f"Take the level, {bidding.contenders(table)[side].leadership}"
            options = {"roll": "Roll Leadership, for the leader's action", "level": level}
            raise NeedsChoice("Does your leader roll?", "choice", options)
        return BidInitiative(side=side, roll=self.choice == "roll", **self.options(Staked))

    def _rollers(self, ctx: ActionContext) -> list[Fighter]:
        table = ctx.table
        lacking = [piece for piece in _without_initiative(table) if piece.owner == ctx.actor.id]
        if lacking and not (self.piece or self.chips or self.points):
            return lacking
        return [finding.own(ctx, self.piece, "piece", lambda piece: sequence.initiative(table, piece) is None)]

    def _side(self, ctx: ActionContext, due: Iterable[Side]) -> Side:
        named = names.placed(ctx, self.piece, Fighter).side if self.piece else self.side
        led = bidding.sides_led(ctx.table, ctx.actor, [side for side in due if named in (None, side)])
        return leaders.led_side(ctx.table, ctx.actor, led)


class RollInitiative(
    Staked, CombatAction[list[tuple[Fighter, Stake]]], tag="hg.initiative", command="combat initiative"
):
    """Roll Combat Sense for pieces that have no initiative yet."""

    in_battle = LegalOrder()

    rollers: tuple[PieceId, ...]

    def plan(self, table: Table, actor: Actor) -> list[tuple[Fighter, Stake]]:
        pieces = [readiness.own_unit(table, actor, roller) for roller in self.rollers]
        for piece in pieces:
            if sequence.initiative(table, piece) is not None:
                raise Refusal(
                    f"{piece.name} has initiative already, for the whole combat. /combat status shows the order."
                )
        return [(piece, self.stake(table, actor, piece, crew.skill(table, piece, "Combat Sense"))) for piece in pieces]

    def apply(self, ctx: ActionContext, plan: list[tuple[Fighter, Stake]]) -> InitiativeOrder:
        return InitiativeOrder(tuple(sequence.roll_initiative(ctx, piece, stake) for piece, stake in plan))
