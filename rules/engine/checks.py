"""Making a Silhouette roll at the table, with whatever dice have been bought for it."""

from functools import cache
from typing import NamedTuple

from rules.core.people import Actor, UserId
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.dice.silhouette import MAX_POOL, UNSKILLED_DICE, Attempt, Check
from rules.engine.chip_rules import chip_rules
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import rulesets
from rules.engine.interfaces.skills import Skills
from rules.engine.models.state import Table
from rules.engine.payments import pay_chips, require_chips
from rules.engine.request import Request, Spend


class Stake(NamedTuple):
    """Dice bought on the spot."""

    chips: int = 0
    points: int = 0
    payer: UserId = ""  # of the chips

    def dice(self, table: Table) -> int:
        return self.chips * chip_rules(table).dice + self.points


NO_STAKE = Stake()


class Staked(Request):
    """A request whose roll can be given more dice."""

    chips: Spend = 0
    points: Spend = 0

    def stake(self, table: Table, actor: Actor, piece: Piece | None, attempt: Attempt) -> Stake:
        """The dice to buy for that roll, if they can be paid for."""
        return affordable(table, actor, piece, attempt, Stake(self.chips, self.points))


@cache
def skills() -> Skills[Piece]:
    return next(ruleset.skills for ruleset in rulesets() if ruleset.skills)


def affordable(table: Table, actor: Actor, piece: Piece | None, attempt: Attempt, stake: Stake) -> Stake:
    """The stake with its payer, who is the piece's owner if it has one. One that can't be paid is refused."""
    if attempt.level + stake.dice(table) > MAX_POOL:
        raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most. Buy fewer.")
    payer = stake.payer or (piece.owner if piece else None) or actor.id
    if stake.chips:
        require_chips(table, actor, payer, stake.chips)
    if stake.points and piece:
        skills().require_dice_points(table, piece, stake.points)
    return stake._replace(payer=payer)


def dice_waiting(table: Table, piece: Piece | None, owner: UserId | None, room: int) -> tuple[int, int]:
    """Dice bought earlier that the next roll takes up: the piece's own, and its owner's."""
    own = min(room, skills().dice_bought(table, piece)) if piece else 0
    return own, min(room - own, table.seat(owner).bought_dice)


def pool_size(table: Table, piece: Piece, attempt: Attempt, stake: Stake = NO_STAKE) -> int:
    """The level at which the piece would roll now."""
    level = attempt.level + stake.dice(table)
    return level + sum(dice_waiting(table, piece, piece.owner, MAX_POOL - level))


def check(
    ctx: ActionContext,
    purpose: str,
    piece: Piece | None,
    attempt: Attempt,
    stake: Stake = NO_STAKE,
    *,
    incidental: bool = False,
) -> Check:
    """Roll for a piece, or for the actor if there is none. An incidental roll uses up no bought dice."""
    owner = piece.owner if piece else ctx.actor.id
    bought = 0 if incidental else _buy(ctx, piece, owner, stake, MAX_POOL - attempt.level)
    level = attempt.level + bought
    faces = ctx.roll(purpose, 6, level or UNSKILLED_DICE, piece=piece, owner=owner, incidental=incidental)
    rating = ctx.roll("rating", 6, attempt.rating_dice, piece=piece) if attempt.rating_dice else ()
    return Check(faces, attempt.modifiers, unskilled=not level, rating=rating, bought=bought)


def _buy(ctx: ActionContext, piece: Piece | None, owner: UserId | None, stake: Stake, room: int) -> int:
    # An earlier roll of the same action may have used up some of what was planned for this one.
    if chips := min(stake.chips, ctx.table.seat(stake.payer).chips):
        pay_chips(ctx, stake.payer, chips)
    points = skills().pay_points(ctx, piece, stake.points) if stake.points and piece else 0
    paid_for = Stake(chips, points).dice(ctx.table)
    own, owners = dice_waiting(ctx.table, piece, owner, room - paid_for)
    if own and piece:
        skills().use_dice(ctx, piece, own)
    if owners and owner:
        ctx.change_seat(owner, bought_dice=ctx.table.seat(owner).bought_dice - owners)
    return paid_for + own + owners
