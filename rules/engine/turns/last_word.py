"""The pause before a round or a battle ends, in which the last dice can still be re-rolled."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules.core.people import Actor, UserId
from rules.core.piece import Side, own_side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.checks import skills
from rules.engine.chip_rules import chip_rules
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import LegalOrder
from rules.engine.models.battle import is_computer
from rules.engine.models.progress import Roller
from rules.engine.models.state import Table
from rules.engine.payments import chips_in_hand


@dataclass(frozen=True)
class LeftStanding(OfNoPiece):
    """A player won't re-roll."""

    player: UserId


class LetStand(Action[None], tag="turn.stand", command="combat next"):
    """Give up the chance to re-roll the latest dice."""

    in_battle = LegalOrder()

    player: UserId

    def plan(self, table: Table, actor: Actor) -> None:
        if actor.id not in (self.player, *table.gms):
            raise Refusal(f"That is for {table.name(self.player)} to say.")

    def apply(self, ctx: ActionContext, plan: None) -> LeftStanding:
        ctx.change_turns(rollers=[roller for roller in ctx.table.turns.rollers if roller.player != self.player])
        return LeftStanding(self.player)


class LastWord(Awaited):
    """Somebody who rolled last could pay for a re-roll, which the round's end would put out of reach."""

    task: ClassVar[str] = "re-roll, or let the dice stand"

    kind: Literal["last word"] = "last word"
    player: UserId

    def deciders(self, table: Table) -> list[UserId]:
        return list(dict.fromkeys([self.player, *table.gms]))

    def default(self, table: Table) -> LetStand:
        return LetStand(player=self.player)


def note_rollers(ctx: ActionContext) -> None:
    rollers = (Roller(player=roll.owner, piece=roll.piece) for roll in ctx.rolls if roll.owner)
    ctx.change_turns(rollers=tuple(dict.fromkeys(rollers)))


def last_words(table: Table) -> Iterable[LastWord]:
    """One for each person who has something to pay with. The computer never re-rolls."""
    able = (roller for roller in table.turns.rollers if not is_computer(roller.player) and _can_pay(table, roller))
    return {roller.player: LastWord(player=roller.player, side=_side(table, roller)) for roller in able}.values()


def _can_pay(table: Table, roller: Roller) -> bool:
    piece = table.get(roller.piece, skills().kind)
    in_chips = chips_in_hand(table, roller.player) >= chip_rules(table).reroll_cost
    return in_chips or bool(piece and skills().dice_points(table, piece))


def _side(table: Table, roller: Roller) -> Side:
    piece = table.pieces.get(roller.piece or "")
    return piece.side if piece else own_side(roller.player)
