"""A defender's choice between standing against a charge and falling back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias, get_args

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.progress import WhenCharged
from rules.engine.models.state import Table
from rules.engine.orders.deferred import AT_ONCE, defer
from rules.engine.request import Request, TableRequest
from rules.engine.view import TableView
from rules.stargrunt.ground.markers import show
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.movement.retreat import ways_back
from rules.stargrunt.turn.acting import Order

Answer: TypeAlias = Literal["stand", "fall back"]


@dataclass(frozen=True)
class ChargeDeclared(InSight):
    """A charge waits for the defender to say whether it stands."""

    squad: Squad
    defender: Squad

    def named(self) -> Mentions:
        return self.squad, self.defender


@dataclass(frozen=True)
class ChargeAnswered(InSight):
    """The defender has chosen."""

    squad: Squad
    answer: Answer

    def named(self) -> Mentions:
        return [self.squad]


class Charged(Awaited):
    """A squad is to stand or fall back. The charge goes on afterwards."""

    task: ClassVar[str] = "stand, or fall back"

    kind: Literal["charged"] = "charged"
    squad: PieceId
    charger: PieceId

    @property
    def about(self) -> tuple[PieceId, ...]:
        return self.squad, self.charger

    def answers(self, view: TableView) -> Iterator[Request]:
        return (AnswerCharge(id=self.id, answer=answer) for answer in get_args(Answer))

    def automatic(self, table: Table) -> TableRequest | None:
        """A standing order that is given meanwhile answers it."""
        order = table.orders.of_unit(self.squad).charged
        return None if order == "ask" else AnswerCharge(id=self.id, answer=order)

    def default(self, table: Table) -> Action[Any]:
        return AnswerCharge(id=self.id, answer="stand")


class AnswerCharge(Order[Charged], tag="sg.answer-charge", command="squad close-assault"):
    """Say whether a squad stands. It falls back only if the attackers go in."""

    in_battle = LegalOrder()

    id: str
    answer: Answer

    def plan(self, table: Table, actor: Actor) -> Charged:
        charged = Charged.open_to(table, actor, self.id)
        if charged is None:
            raise Refusal("That charge isn't waiting for you. /turn shows where things stand.")
        return charged

    def apply(self, ctx: ActionContext, plan: Charged) -> ChargeAnswered:
        squad = ctx.table.pieces[plan.squad]
        assert isinstance(squad, Squad)
        ctx.settle(plan)
        ctx.keep_secret()
        return ChargeAnswered(ctx.put(squad.this_turn(when_charged=self.answer)), self.answer)


def choice_of(table: Table, defender: Squad, *, falls_back: bool) -> WhenCharged:
    """What it does about a charge, as far as the table knows. One with no choice, or nowhere to go, stands."""
    choice = "fall back" if falls_back else defender.turn.when_charged or table.orders.of_unit(defender.id).charged
    unasked = choice == "ask" and (table.by_rounds or not table.kept)
    if choice == "stand" or defender.confidence in ("Broken", "Routed") or unasked:
        return "stand"
    cornered = table.position(defender) and not ways_back(table, defender)
    return "stand" if cornered else choice


def ask_defender(ctx: ActionContext, squad: Squad, defender: Squad, charge: Action[Any]) -> ChargeDeclared:
    """Put the charge off until the defender has chosen."""
    defer(ctx, show(ctx, squad), charge, AT_ONCE)
    ctx.wait_for(Charged(side=defender.side, squad=defender.id, charger=squad.id))
    return ChargeDeclared(squad, defender)
