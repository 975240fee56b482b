"""Stargrunt's turn when the bot keeps it: who begins, alternating units, transfers, and missions that are due."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit, Public
from rules.engine.interfaces.turn_rules import TurnRules
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece
from rules.engine.request import Request, TableRequest
from rules.engine.series import Listing
from rules.engine.turns.activation import KeptActivation, alternating
from rules.engine.turns.first_move import FirstMove, roll_off
from rules.engine.view import TableView
from rules.map.edges import Edge
from rules.stargrunt.artillery.landing import LandMission, due_missions
from rules.stargrunt.artillery.request import batteries, draw_chits
from rules.stargrunt.casevac import wounded
from rules.stargrunt.conduct import conduct
from rules.stargrunt.ground import standing
from rules.stargrunt.mines.laying import ask_for_mines
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.movement.retreat import baseline
from rules.stargrunt.tactics.foresight import StargruntForesight
from rules.stargrunt.tactics.judgement import StargruntTactics
from rules.stargrunt.turn import options
from rules.stargrunt.turn.acting import Order, in_play, require_able
from rules.stargrunt.turn.command import LEVELS
from rules.stargrunt.turn.passing import Pass, on_the_table, spend_go


@dataclass(frozen=True)
class TransferEnded(OfUnit[Unit]):
    """A unit has given up what was left of a transferred activation."""


@dataclass(frozen=True)
class ChooserFound(Public):
    """A turn opens with one side's choice of who begins."""

    side: Side
    roll_off: tuple[int, ...]


class SidesGo(KeptActivation):
    """A side activates a unit or, if none has begun, may pass or land a mission instead."""

    kind: Literal["stargrunt go"] = "stargrunt go"  # type: ignore[assignment]

    def answers_for(self, view: TableView, unit: Piece | None) -> Listing[Request]:
        yield from super().answers_for(view, unit)
        if self.groups and isinstance(unit, Unit):
            yield from (Pass(side=self.side), *options.meanwhile(view, unit))
            yield from (LandMission(mission=mission.id) for mission in due_missions(view, self.side))

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        own = [Pass(side=self.side), *(LandMission(mission=mission.id) for mission in due_missions(table, self.side))]
        return action if self.groups and action in own else super().takes(table, actor, action)


class EndTransfer(Order[Unit], tag="sg.end-transfer", command="combat next", by="unit"):
    """Say that a unit is done with a transferred activation. Its own is still to come, if it hasn't had that."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Unit:
        return own_piece(table, actor, self.unit, Unit)

    def apply(self, ctx: ActionContext, plan: Unit) -> TransferEnded:
        return TransferEnded(ctx.put(plan.this_turn(granted=0, done=(), dashing=False)))


class TransferredActivation(KeptActivation):
    """A unit acts in the middle of its commander's activation."""

    kind: Literal["transferred activation"] = "transferred activation"  # type: ignore[assignment]

    @property
    def occasion(self) -> str:
        return self.kind

    def ending(self, unit: Piece) -> Action[Any]:
        return EndTransfer(unit=unit.id)

    def automatic(self, table: Table) -> None:
        """It ends by itself when its actions are used."""

    def default(self, table: Table) -> Action[Any]:
        return EndTransfer(unit=self.ready[0])

    def begin(self, ctx: ActionContext, unit: Piece) -> None:
        """The commander is still the one whose go it is."""


class Inbound(Awaited):
    """Every unit is done, and a mission that is due lands before the end phase."""

    task: ClassVar[str] = "land its fire mission"

    kind: Literal["inbound"] = "inbound"
    mission: str

    def automatic(self, table: Table) -> TableRequest:
        return LandMission(mission=self.mission)


class StargruntTurns(TurnRules[Unit]):
    """The order of a turn."""

    tactics = StargruntTactics
    foresight = StargruntForesight
    support = ("mines", "casevac")

    def units(self, table: Table) -> list[Unit]:
        return [unit for unit in table.every(Unit) if not unit.out_of_action]

    def due(self, table: Table) -> Sequence[Awaited]:
        units, chooser = self.units(table), table.state(StargruntState).chooser
        sides = sorted(dict.fromkeys(unit.side for unit in units), key=lambda side: side != chooser)
        if table.turns.side is None:
            return [FirstMove(side=sides[0], others=sides[1:])] if sides else []
        if transferred := _transferred(units):
            return [transferred]
        if turn := alternating(table, [[unit] for unit in table.every(Unit)]):
            return [SidesGo(side=turn.side, ready=turn.ready, groups=turn.groups)]
        return [Inbound(side=it.side, mission=it.id) for it in due_missions(table) if it.side in sides][:1]

    def before_activation(self, draft: TableView, side: Side) -> Awaited | None:
        if draft.turns.side is None and draft.state(StargruntState).chooser == side:
            return FirstMove.of(draft, side)
        return _transferred(unit for unit in self.units(draft) if unit.side == side)

    def is_spent(self, table: Table, unit: Unit) -> bool:
        return not (unit.actions_left or unit.turn.pursuit)

    def end_activation(self, ctx: ActionContext, unit: Unit) -> None:
        ctx.put(ctx.latest(unit).this_turn(pursuit=0, dashing=False))
        if side := ctx.table.state(StargruntState).forfeit:
            ctx.change_state(StargruntState, forfeit=None)
            spend_go(ctx, side)

    def standing_orders(self, table: Table) -> Sequence[str]:
        return ("fire", "charged", "first")

    def meanwhile(self, view: TableView, unit: Unit) -> Iterable[Action[Any]]:
        return options.meanwhile(view, unit)

    def prepare(self, ctx: ActionContext) -> None:
        ask_for_mines(ctx)

    def passengers(self, table: Table, unit: Unit) -> Sequence[Piece]:
        return standing.passengers(table, unit)

    def wounded_with(self, table: Table, unit: Unit) -> Mapping[PieceId, int]:
        return wounded.wounded_with(unit)

    def home_exit(self, table: Table, unit: Unit) -> Edge | None:
        return baseline(table, unit) if unit.goes_home and table.position(unit) else None

    def require_move_off(self, table: Table, unit: Unit) -> None:
        require_able(table, in_play(unit), "move")
        if unit.dug_in:
            raise Refusal(f"{unit.name} is In Position. Leave that first, with /squad position leave:True.")

    def move_off(self, ctx: ActionContext, unit: Unit) -> None:
        conduct(unit).before_leaving(ctx)


def _transferred(units: Iterable[Unit]) -> TransferredActivation | None:
    """The lowest in the chain of command goes first, as a transfer may have been passed on."""
    granted = (unit for unit in units if unit.turn.granted)
    unit = min(granted, key=lambda unit: LEVELS.index(unit.command), default=None)
    return TransferredActivation(side=unit.side, ready=(unit.id,)) if unit else None


def open_turn(ctx: ActionContext) -> None:
    """The side with fewer units picks who begins, and a tie is rolled off."""
    table = ctx.table
    counts = {unit.side: on_the_table(table, unit.side) for unit in table.every(Unit) if not unit.out_of_action}
    for side in (side for side in counts if batteries(table, side)):
        draw_chits(ctx, side)
    if fewest := [side for side, count in counts.items() if count == min(counts.values())]:
        chooser, faces = roll_off(ctx, fewest)
        ctx.change_state(StargruntState, chooser=chooser)
        ctx.tell(ChooserFound(chooser, faces))
