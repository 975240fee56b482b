"""Smoke, which blocks sight as a wood does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.actions.smoke import smoke_order
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import Cloud, StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, activate, own_unit, require_able


@dataclass(frozen=True)
class SmokeThrown(InSight):
    """A squad has laid smoke."""

    squad: Squad
    hex: Hex | None
    until: int

    def named(self) -> Mentions:
        return [self.squad]


def last_round_of_smoke(table: Table) -> int:
    """The round at whose end smoke that is laid now clears."""
    return table.round + rules_of(table).smoke.rounds


def fill_with_smoke(ctx: ActionContext, hexes: Iterable[Hex]) -> None:
    clouds = {cloud.hex: cloud for cloud in ctx.table.state(StargruntState).smoke}
    clouds |= {place: Cloud(hex=place, until=last_round_of_smoke(ctx.table)) for place in hexes}
    ctx.change_state(StargruntState, smoke=[clouds[place] for place in sorted(clouds)])


def clear_smoke(ctx: ActionContext) -> None:
    """As a round ends."""
    smoke = ctx.table.state(StargruntState).smoke
    ctx.change_state(StargruntState, smoke=[cloud for cloud in smoke if cloud.until > ctx.table.round])


class ThrowSmoke(Order[Squad], tag="sg.smoke", command="smoke", by="unit"):
    """Spend a squad's action on smoke, in its own hex or one near it."""

    in_battle = LegalOrder("hex")

    unit: PieceId
    hex: Hex | None = None  # without a map, the players mark it

    def plan(self, table: Table, actor: Actor) -> Squad:
        squad = own_unit(table, actor, self.unit, Squad)
        require_able(table, squad, "fire")
        if self.hex:
            start, reach = require_position(table, squad).hex, rules_of(table).smoke.reach
            layout(table).terrain.require(self.hex)
            if start.distance(self.hex) > reach:
                raise Refusal(f"{squad.name} throws smoke {counted(reach, 'hex', 'hexes')} at most. Name a nearer one.")
            if blocker := land_of(table).blocker(start, self.hex):
                raise Refusal(f"{squad.name} can't throw smoke past {blocker}. Name another hex.")
        return squad

    def apply(self, ctx: ActionContext, plan: Squad) -> SmokeThrown:
        squad = activate(ctx, plan)
        fill_with_smoke(ctx, [self.hex] if self.hex else [])
        return SmokeThrown(squad, self.hex, last_round_of_smoke(ctx.table))


@smoke_order.register
def _order(squad: Squad, table: Table, place: Hex | None) -> ThrowSmoke:
    return ThrowSmoke(unit=squad.id, hex=place or hex_of(table, squad))


def smoke_screens(view: TableView, unit: Unit) -> Iterator[ThrowSmoke]:
    near = () if unit.driven else ground_under(view, unit).places_near(unit, rules_of(view).smoke.reach)
    return (ThrowSmoke(unit=unit.id, hex=place) for place in near)
