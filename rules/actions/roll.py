"""/roll: any notation, for one piece or several, against nothing, a threshold, dice or a piece that resists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.actions.throwing import Pooled, Prepared, Thrown, prepare, throw
from rules.core.model import FrozenModel
from rules.core.people import Actor, Person
from rules.core.piece import Piece, PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import MAX_TEXT
from rules.dice import ladder
from rules.dice.expressions import Named, Reading, Threshold
from rules.dice.notation import parse_all, require_few
from rules.dice.silhouette import Attempt, Check
from rules.engine.action import Action, Command
from rules.engine.checks import NO_STAKE, Stake, Staked, check, skills
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, Reminder
from rules.engine.legality import OpenToAll
from rules.engine.models.state import Table
from rules.engine.permissions import controls, own_piece, seen_piece
from rules.engine.pieces import names
from rules.engine.running import admit


class RollScore(FrozenModel):
    """What a roll came to, without its dice."""

    total: int
    target: int | None = None
    fumble: bool = False
    success: ladder.Success | None = None  # of Stargrunt dice

    @property
    def margin(self) -> int | None:
        return None if self.target is None else self.total - self.target


@dataclass(frozen=True)
class Rolled(InSight):
    """The result of one roll."""

    by: Person
    piece: Piece | None
    reading: str
    roll: Thrown
    against: Thrown | Threshold | None
    label: str
    against_reading: str = ""
    resister: Piece | None = None

    def named(self) -> Mentions:
        return self.piece, self.resister

    @property
    def score(self) -> RollScore:
        roll, other = self.roll, self.against
        target = other.value if isinstance(other, Threshold) else other.total if other else None
        success = ladder.success(roll.faces, target) if isinstance(roll, Pooled) and target is not None else None
        return RollScore(
            total=roll.total, target=target, fumble=isinstance(roll, Check) and roll.fumble, success=success
        )


@dataclass(frozen=True)
class RolledSeveral(InSight):
    """Repeats, different rolls or a group's, on one card."""

    rolls: tuple[Rolled, ...]

    def named(self) -> Mentions:
        return (piece for roll in self.rolls for piece in roll.named())


class RollPlan(NamedTuple):
    """A roll, and whatever it is made against, with skills looked up."""

    piece: Piece | None
    own: Prepared
    opposing: Prepared | Threshold | None
    label: str
    resister: Piece | None = None
    stake: Stake = NO_STAKE

    @classmethod
    def of(cls, table: Table, reading: Reading, piece: Piece | None, resister: Piece | None, label: str) -> "RollPlan":
        own, other = prepare(table, reading.roll, piece), reading.against
        label = " ".join(filter(None, [own.label, reading.label, label]))
        if len(label) > MAX_TEXT:
            raise Refusal(f"A label can be {MAX_TEXT} characters long at most, and that is {len(label)} in all.")
        if resister and other is None and isinstance(reading.roll, Named):
            other = Named(own.reading)
        if resister and (other is None or isinstance(other, Threshold)):
            raise Refusal(f"Say what {resister.name} resists with, as in theatrics vs human perception.")
        opposing = other if other is None or isinstance(other, Threshold) else prepare(table, other, resister or piece)
        for who, roll in ((piece, own), (resister, opposing)):
            if who and isinstance(roll, Prepared):
                skills().require_able(table, who, roll.reading)
        return cls(piece, own, opposing, label, resister)

    def staking(self, table: Table, actor: Actor, request: Staked) -> "RollPlan":
        if isinstance(self.own.dice, Attempt):
            return self._replace(stake=request.stake(table, actor, self.piece, self.own.dice))
        if request.chips or request.points:
            raise Refusal("Chips and points add dice to Silhouette rolls only, such as 3+1. You can re-roll any die.")
        return self

    def rolled(self, ctx: ActionContext, suffix: str = "", against: Thrown | None = None) -> Rolled:
        """`suffix` tells its dice from the card's others. `against` is an opposing roll that has been made already."""
        own, opposing = self.own, self.opposing
        if isinstance(own.dice, Attempt):
            roll: Thrown = check(ctx, f"roll{suffix}", self.piece, own.dice, self.stake)
        else:
            roll = throw(ctx, f"roll{suffix}", own.dice, ctx.actor.id)
        roller, resister = (piece and skills().sheet_holder(ctx.table, piece) for piece in (self.piece, self.resister))
        if not isinstance(opposing, Prepared):
            return Rolled(ctx.actor, roller, own.reading, roll, opposing, self.label)
        if against is None and self.resister and isinstance(opposing.dice, Attempt):
            against = check(ctx, f"against{suffix}", self.resister, opposing.dice)
        against = against or throw(ctx, f"against{suffix}", opposing.dice, None)
        return Rolled(ctx.actor, roller, own.reading, roll, against, self.label, opposing.reading, resister)


def roller(ctx: ActionContext, typed: str | None, named: Sequence[Named]) -> Piece:
    """The piece whose skills are rolled. Words that are no skill are more likely a slip than a missing piece."""
    own = any(controls(ctx.table, ctx.actor.id, piece) for piece in ctx.table.every(skills().kind))
    if named and not (typed or own or skills().is_skill(named[0].words)):
        raise Refusal(f"I can't read “{named[0].words}” as dice. Try 3+1, 3+1 vs 5, 2d6+1 or d8 d10 vs d6.")
    return names.acting(ctx, typed, skills().kind)


def rollers_among(table: Table, pieces: Sequence[Piece]) -> list[Piece]:
    """One for each sheet: a pilot and their vehicle roll once. The fallen, and the hidden among others, don't."""
    holders = {holder.id: holder for holder in (skills().sheet_holder(table, piece) for piece in pieces)}
    able = [piece for piece in holders.values() if not piece.out_of_action]
    if not able:
        raise Refusal("None of them is in action. Name somebody who is.")
    return [piece for piece in able if not piece.hidden] or able


class _RollOptions(Staked):
    dice: str
    vs: str | None = None
    label: str | None = None
    hidden: bool = False


class RollDiceCommand(_RollOptions, Command, tag="RollDice"):
    """/roll, as typed. It needs a session only to spend."""

    needs_session = False

    piece: str | None = None
    against: str | None = None

    def resolve(self, ctx: ActionContext) -> "RollDice":
        if self.chips or self.points:
            admit(ctx)
        readings = parse_all(self.dice, self.vs or "")
        first, *others = self._rollers(ctx, readings) or [None]
        resister = self._resister(ctx, readings, first)
        if first and ctx.table.session:
            admit(ctx)
        # Whoever presses Again rolls their own skill, unless a piece was named.
        again = self.piece if others else first.ref if first and self.piece else None
        ctx.again = self.but(chips=0, points=0, piece=again, against=resister and resister.ref)
        return RollDice(
            **self.options(_RollOptions),
            piece=first and first.id,
            others=[other.id for other in others if other],
            against=resister and resister.id,
        )

    def _rollers(self, ctx: ActionContext, readings: Sequence[Reading]) -> Sequence[Piece | None]:
        kind, named = skills().kind, [reading.roll for reading in readings if isinstance(reading.roll, Named)]
        if self.piece and names.is_group(ctx.table, ctx.actor.id, self.piece, kind):
            return rollers_among(ctx.table, names.side_or_several(ctx, self.piece, kind))
        return [roller(ctx, self.piece, named)] if named or self.piece or self.points else []

    def _resister(self, ctx: ActionContext, readings: Sequence[Reading], piece: Piece | None) -> Piece | None:
        table, kind = ctx.table, skills().kind
        if self.against and piece and names.from_stock(ctx.table, self.against, kind):
            return names.target(ctx, self.against, kind, piece, "opponent")
        if self.against:
            return names.placed(ctx, self.against, kind, "against")
        trait = next((reading.against for reading in readings if isinstance(reading.against, Named)), None)
        if trait is None:
            return None
        holders = (skills().sheet_holder(table, each) for each in names.visible(table, ctx.actor.id, kind))
        rolling = piece and skills().sheet_holder(table, piece)
        others = [each for each in holders if each != rolling and not each.out_of_action]
        others.sort(key=lambda each: each.owner == ctx.actor.id)
        if not (others or skills().is_skill(trait.words)):
            raise Refusal(f"I can't read “{trait.words}” as something to beat. Try 3+1 vs 5, or 3+1 vs 2+1.")
        question = f"Whose {prepare(table, Named(trait.words), others[0]).reading if others else trait.words.upper()}?"
        if others:
            raise NeedsChoice(question, "against", {each.ref: each.name for each in others})
        raise Refusal(f"{question} Name who resists with against, such as against:Soldier, or give a number to beat.")


class RollDice(_RollOptions, Action[list[RollPlan]], tag="roll", command="roll"):
    """Roll any notation, for pieces or for the actor."""

    in_battle = OpenToAll("vs", "label", "hidden", "piece", "others")

    piece: PieceId | None = None
    others: tuple[PieceId, ...] = ()  # the rest of a group
    against: PieceId | None = None

    def plan(self, table: Table, actor: Actor) -> list[RollPlan]:
        readings, kind = parse_all(self.dice, self.vs or ""), skills().kind
        pieces = [own_piece(table, actor, piece, kind) if piece else None for piece in (self.piece, *self.others)]
        resister = seen_piece(table, actor, self.against, kind) if self.against else None
        require_few(len(readings) * len(pieces))
        plans = [RollPlan.of(table, each, piece, resister, self.label or "") for each in readings for piece in pieces]
        if plans[1:] and (self.chips or self.points):
            raise Refusal(
                "Chips and points buy dice for one roll. Make that one by itself, or re-roll a die afterwards."
            )
        return [plan.staking(table, actor, self) for plan in plans]

    def asides(self, table: Table, plan: list[RollPlan]) -> list[Reminder]:
        parts = (part for each in plan for part in (each.own, each.opposing) if isinstance(part, Prepared))
        return [Reminder(remark) for remark in dict.fromkeys(part.remark for part in parts) if remark]

    def apply(self, ctx: ActionContext, plan: list[RollPlan]) -> Rolled | RolledSeveral:
        if self.hidden:
            ctx.keep_secret()
        if not plan[1:]:
            return plan[0].rolled(ctx)
        rolls: list[Rolled] = []
        for place, each in enumerate(plan):
            # A piece resists a whole group with one roll.
            shared = rolls[-1].against if each.resister and place % (len(self.others) + 1) else None
            assert not isinstance(shared, Threshold)
            rolls.append(each.rolled(ctx, f" no. {place + 1}", shared))
        return RolledSeveral(tuple(rolls))
