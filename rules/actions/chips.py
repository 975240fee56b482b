"""Action Chips: awarded, revoked, pooled and spent. Re-rolls and story requests have modules of their own."""

from dataclasses import dataclass
from typing import Literal

from rules.core.people import Actor, Person, UserId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.dice.silhouette import MAX_POOL
from rules.engine.action import Action, Command
from rules.engine.chip_rules import chip_rules
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import Correction, Legality, LegalOrder, SessionChange
from rules.engine.models.state import Table
from rules.engine.payments import add_chips, require_chips, require_chips_on
from rules.engine.permissions import require_gm, require_gm_or_player
from rules.engine.request import Count
from rules.engine.seats import pass_loan, take_seat


@dataclass(frozen=True)
class ChipsMoved(OfNoPiece):
    """Chips have changed hands, or been spent."""

    how: Literal["award", "revoke", "give", "dice", "command"]
    by: UserId
    player: UserId
    count: int
    reason: str = ""
    bought: int = 0  # dice or points


def _require_player(table: Table, person: Person) -> None:
    if table.seat(person.id).gm:
        raise Refusal(f"{person.name} is the GM, and Action Chips are for players. Name a player.")


def _among_friends(table: Table, actor: Actor, player: Person, *choices: str) -> Legality:
    """In a battle, what a player does with their chips is their own affair only within their side."""
    return LegalOrder(*choices) if table.sides_of(player.id) == table.sides_of(actor.id) else Correction()


class AwardChips(Action[None], tag="AwardChips", command="chip award"):
    """The GM gives a player new chips."""

    in_battle = SessionChange()

    player: Person
    count: Count = 1
    reason: str = ""

    def set_up(self, ctx: ActionContext) -> None:
        take_seat(ctx, self.player)

    def plan(self, table: Table, actor: Actor) -> None:
        require_chips_on(table)
        wish = f"award {self.player.name} {counted(self.count, 'chip')}"
        require_gm_or_player(table, actor, wish)
        _require_player(table, self.player)
        require_gm(table, actor, wish)

    def apply(self, ctx: ActionContext, plan: None) -> ChipsMoved:
        add_chips(ctx, self.player.id, self.count)
        return ChipsMoved("award", ctx.actor.id, self.player.id, self.count, self.reason)


class RevokeChips(Action[None], tag="RevokeChips", command="chip revoke"):
    """The GM takes chips from a player."""

    in_battle = SessionChange()

    player: Person
    count: Count = 1
    reason: str = ""

    def plan(self, table: Table, actor: Actor) -> None:
        require_chips_on(table)
        wish = f"revoke {counted(self.count, 'chip')} from {self.player.name}"
        require_gm_or_player(table, actor, wish)
        held = table.seat(self.player.id).chips
        if held < self.count:
            raise Refusal(
                f"{self.player.name} has {counted(held, 'chip')}, so I can't revoke {self.count}. "
                "/chip list shows who holds what."
            )
        require_gm(table, actor, wish)

    def apply(self, ctx: ActionContext, plan: None) -> ChipsMoved:
        add_chips(ctx, self.player.id, -self.count)
        return ChipsMoved("revoke", ctx.actor.id, self.player.id, self.count, self.reason)


class GiveChips(Action[None], tag="GiveChips", command="chip give"):
    """A player passes chips to another."""

    for_players = True

    player: Person
    count: Count = 1

    def legality(self, table: Table, actor: Actor) -> Legality:
        return _among_friends(table, actor, self.player, "count")

    def set_up(self, ctx: ActionContext) -> None:
        take_seat(ctx, self.player)

    def plan(self, table: Table, actor: Actor) -> None:
        if self.player.id == actor.id:
            raise Refusal("Those chips are yours already. Name another player.")
        require_chips_on(table)
        _require_player(table, self.player)
        require_chips(table, actor, actor.id, self.count)

    def apply(self, ctx: ActionContext, plan: None) -> ChipsMoved:
        add_chips(ctx, ctx.actor.id, -self.count)
        add_chips(ctx, self.player.id, self.count)
        pass_loan(ctx, ctx.actor.id, self.player.id, self.count)
        return ChipsMoved("give", ctx.actor.id, self.player.id, self.count)


class LendChip(Command, tag="LendChip"):
    """The button under a roll: one chip to whoever made it."""

    needs_session = False  # a new one would be no help

    to: UserId
    session: int

    def resolve(self, ctx: ActionContext) -> GiveChips:
        if ctx.table.session is None or ctx.session.number != self.session:
            raise Refusal("That roll's session is over, so it can no longer be re-rolled.")
        take_seat(ctx, ctx.actor)
        if self.to == ctx.actor.id:
            raise Refusal("That is your own roll. Press Re-roll a die, or ask another player to lend you a chip.")
        if self.to not in ctx.session.seats:
            raise Refusal("Whoever rolled that has no seat yet, so their own chip is waiting. /chip give adds yours.")
        return GiveChips(player=Person(id=self.to, name=ctx.table.name(self.to)))


class SpendChips(Action[Person], tag="SpendChips", command="chip spend"):
    """Chips for dice on the next roll, or as command points."""

    for_players = True

    use: Literal["dice", "command"]
    count: Count = 1
    player: Person | None = None
    note: str = ""

    def legality(self, table: Table, actor: Actor) -> Legality:
        return _among_friends(table, actor, self.player or actor, "count", "player", "note")

    def set_up(self, ctx: ActionContext) -> None:
        take_seat(ctx, self.player or ctx.actor)

    def plan(self, table: Table, actor: Actor) -> Person:
        player = self.player or actor
        require_chips(table, actor, actor.id, self.count)
        _require_player(table, player)
        if self.use == "dice" and table.seat(player.id).bought_dice + self._bought(table) >= MAX_POOL:
            raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most. Buy fewer.")
        return player

    def apply(self, ctx: ActionContext, plan: Person) -> ChipsMoved:
        add_chips(ctx, ctx.actor.id, -self.count)
        pass_loan(ctx, ctx.actor.id, plan.id, self.count)
        seat, bought = ctx.table.seat(plan.id), self._bought(ctx.table)
        if self.use == "command":
            ctx.change_seat(plan.id, points=seat.points + bought)
        else:
            ctx.change_seat(plan.id, bought_dice=seat.bought_dice + bought)
        return ChipsMoved(self.use, ctx.actor.id, plan.id, self.count, self.note, bought)

    def _bought(self, table: Table) -> int:
        rules = chip_rules(table)
        return self.count * (rules.dice if self.use == "dice" else rules.command_points)
