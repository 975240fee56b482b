"""Heavy Gear's round when the bot keeps the turns: by combat groups under the tactical rules, else by initiative."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal

from rules.core.memo import memoised
from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.interfaces.turn_rules import TurnRules
from rules.engine.models.state import Table
from rules.engine.orders.deferred import deferred
from rules.engine.permissions import controllers
from rules.engine.request import TableRequest
from rules.engine.turns.activation import KeptActivation, alternating, combat_groups, now_acting
from rules.engine.view import TableView
from rules.heavy_gear.command import points
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.saturation import holding
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.support import landing
from rules.heavy_gear.tactics.foresight import HeavyGearForesight
from rules.heavy_gear.tactics.judgement import HeavyGearTactics
from rules.heavy_gear.turn import options, sequence
from rules.heavy_gear.turn.initiative import RollInitiative
from rules.heavy_gear.turn.interrupts import BETWEEN_UNITS
from rules.heavy_gear.turn.opening import opening, own_opening
from rules.heavy_gear.units import crew


class InitiativeRolls(Awaited):
    """Pieces that have no place in the order are rolled for."""

    task: ClassVar[str] = "roll initiative"

    kind: Literal["initiative rolls"] = "initiative rolls"
    piece: PieceId

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, [self.piece])

    def automatic(self, table: Table) -> TableRequest:
        return RollInitiative(rollers=(self.piece,))


@memoised
def _able(table: Table) -> Sequence[Fighter]:
    return tuple(unit for unit in crew.units(table) if not crew.disabled(table, unit))


class HeavyGearTurns(TurnRules[Fighter]):
    """The order of a round."""

    tactics = HeavyGearTactics
    foresight = HeavyGearForesight
    support = ("artillery", "air", "reserves")

    def units(self, table: Table) -> list[Fighter]:
        return list(_able(table))

    def due(self, table: Table) -> Sequence[Awaited]:
        tactical = sequence.by_leaders(table)
        if tactical and table.turns.side is None and (decisions := opening(table)):
            return decisions
        if unsettled := holding.due(table):
            return unsettled[:1]
        if now_acting(table) is None and (requests := deferred(table, BETWEEN_UNITS)):
            return requests[:1]
        turn = alternating(table, combat_groups(crew.units(table))) if tactical else self._by_initiative(table)
        return [turn] if turn else landing.awaited(table)[:1]

    def before_activation(self, draft: TableView, side: Side) -> Awaited | None:
        return own_opening(draft, side) if sequence.by_leaders(draft) and draft.turns.side is None else None

    def is_spent(self, table: Table, unit: Fighter) -> bool:
        can_act = sequence.actions_left(table, unit) or any(points.available(table, unit))
        return not can_act and conduct(unit, table).is_stuck()

    def end_activation(self, ctx: ActionContext, unit: Fighter) -> None:
        conduct(unit, ctx.table).finish(ctx, round_over=False)

    def passengers(self, table: Table, unit: Fighter) -> Sequence[Piece]:
        return crew.passengers(table, unit) if isinstance(unit, Vehicle) and unit.carrier else ()

    def require_move_off(self, table: Table, unit: Fighter) -> None:
        crew.require_able(table, unit)
        conduct(unit, table).require_move_off()

    def standing_orders(self, table: Table) -> Sequence[str]:
        return ("fire", "defend", "initiative", "first") if sequence.by_leaders(table) else ("fire", "defend")

    def meanwhile(self, view: TableView, unit: Fighter) -> Iterable[Action[Any]]:
        for action in options.free_of_turn(view, unit):
            yield action.out_of_turn(view, view.actor) or action

    def _by_initiative(self, table: Table) -> Awaited | None:
        waiting = [unit for unit in self.units(table) if unit.id not in table.turns.done]
        for unit in waiting:
            joins = unit.id not in battlefield(table).bystanders and sequence.initiative(table, unit) is None
            if joins and controllers(table, [unit.id]):
                return InitiativeRolls(side=unit.side, piece=unit.id)
        due_next = now_acting(table) or next((unit for unit in sequence.ranking(table) if unit in waiting), None)
        return KeptActivation(side=due_next.side, ready=(due_next.id,), groups=[(due_next.id,)]) if due_next else None
