"""/detect with no target: one sweep against everything in line on the map."""

from dataclasses import dataclass, replace
from typing import Self

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.dice.silhouette import Check
from rules.engine.checks import Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground import fog
from rules.engine.ground.placing import require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, visibility, watching
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, readiness


@dataclass(frozen=True)
class Swept(Event):
    """A sweep, and the enemies that it holds for the round."""

    unit: Vehicle
    check: Check
    found: tuple[Fighter, ...] | None  # None for those who aren't told

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        if view.shares([self.unit.side]):
            return self
        return replace(self, found=None) if view.knows(self.unit) else None


class Sweep(Staked, CombatAction[tuple[Vehicle, Stake]], tag="hg.sweep", command="detect", by="unit"):
    """Spend an action on one roll, which every enemy with an open line to the unit must stay hidden from."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> tuple[Vehicle, Stake]:
        unit = readiness.require_system(readiness.own_unit(table, actor, self.unit), "sensors")
        require_position(table, unit)
        readiness.require_action(table, unit)
        return unit, self.stake(table, actor, unit, visibility.sweep_attempt(table, unit))

    def apply(self, ctx: ActionContext, plan: tuple[Vehicle, Stake]) -> Swept:
        with acting.action(ctx, plan[0]) as unit:
            rolled = check(ctx, "sweep", unit, visibility.sweep_attempt(ctx.table, unit), plan[1])
        table, found = ctx.table, []
        reach = visibility.watcher(table, unit).reach
        for enemy in (piece for piece in crew.units(table) if piece.side != unit.side):
            line = lines.between(table, unit, enemy)
            if line is None or line.blocker or ranges.hexes(rules_of(table), line.metres) > reach:
                continue
            if (look := visibility.swept(table, unit, enemy, line.obscurement, rolled)).detected:
                watching.note(ctx, unit, enemy, [look], None)
                found.append(enemy)
        fog.look_round(ctx, unit)
        return Swept(unit, rolled, tuple(found))
