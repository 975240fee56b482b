"""Squads in carriers: /mount, /dismount, and what becomes of a passenger in a wreck."""

from dataclasses import dataclass
from typing import Self

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, InSight, Mentions
from rules.engine.ground.placing import layout, stand
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, seen_piece
from rules.heavy_gear.combat import indirect
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.infantry import marching
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.turn.interrupts import ExtraAction
from rules.heavy_gear.units import crew, readiness
from rules.map.layout import Position


@dataclass(frozen=True)
class Rode(InSight):
    """A squad has got into a carrier, or out of it."""

    squad: Infantry
    carrier: Vehicle
    aboard: bool

    def named(self) -> Mentions:
        return self.squad, self.carrier


@dataclass(frozen=True)
class ThrownOut(Event):
    """A squad was in a carrier when that was destroyed."""

    squad: Infantry
    damage: int  # to each trooper
    aftermath: Aftermath

    def told_to(self, audience: Audience) -> Self | None:
        return self if self.squad.id in audience.known else None


class Embark(Action[Rode], tag="hg.embark", command="mount", by="squad"):
    """Spend a squad's move to board a carrier in its hex."""

    in_battle = LegalOrder()

    squad: PieceId
    carrier: PieceId

    def plan(self, table: Table, actor: Actor) -> Rode:
        squad, carrier = own_piece(table, actor, self.squad, Infantry), seen_piece(table, actor, self.carrier, Vehicle)
        readiness.require_outside(table, squad)
        if not carrier.carrier or carrier.side != squad.side:
            raise Refusal(
                f"{carrier.name} is no carrier of {squad.name}'s side. Name one, such as an Infantry carrier."
            )
        crew.require_able(table, carrier)
        if riders := [rider for rider in crew.passengers(table, carrier) if not rider.out_of_action]:
            raise Refusal(f"{carrier.name} seats one squad, and has {riders[0].name}. Name another carrier.")
        here, there = table.position(squad), table.position(carrier)
        if here and not (there and there.hex == here.hex):
            where = f"in {there.hex}" if there else "off the map"
            raise Refusal(f"{carrier.name} is {where}, and {squad.name} boards in the same hex. Bring them together.")
        if nerve.sheltering(table, squad):
            raise Refusal(f"{squad.name} is under cover from saturation fire. Use /zone leave-cover first.")
        _require_move(table, squad)
        return Rode(squad, carrier, aboard=True)

    def apply(self, ctx: ActionContext, plan: Rode) -> Rode:
        squad, carrier = plan.squad, plan.carrier
        if not (squad.hidden and carrier.hidden):  # whichever is in plain view gives the other away
            squad, carrier = ctx.reveal(squad, quietly=True), crew.reveal(ctx, carrier)
        for zone in zones.laid(ctx.table):
            zones.leave(ctx, zone, squad)
        if ground := ctx.table.map:
            positions = {piece: at for piece, at in ground.positions.items() if piece != squad.id}
            ctx.change(map=ground.but(positions=positions))
        return Rode(ctx.put(_moved(ctx, squad).but(aboard=carrier.id)), carrier, aboard=True)


class Disembark(Action[Rode], tag="hg.disembark", command="dismount", by="squad"):
    """Spend a squad's move to get out, in its carrier's hex. It keeps its action."""

    in_battle = LegalOrder()

    squad: PieceId

    def pieces(self, table: Table) -> list[Piece]:
        squad = table.get(self.squad, Infantry)
        return list(filter(None, [squad, squad and crew.carrier(table, squad)]))

    def plan(self, table: Table, actor: Actor) -> Rode:
        squad = own_piece(table, actor, self.squad, Infantry)
        if (carrier := crew.carrier(table, squad)) is None:
            raise Refusal(f"{squad.name} is on foot already. /mount boards a carrier.")
        _require_move(table, squad)
        return Rode(squad, carrier, aboard=False)

    def apply(self, ctx: ActionContext, plan: Rode) -> Rode:
        squad = ctx.put(_moved(ctx, set_down(ctx, plan.squad, plan.carrier)))
        zones.draw_fire(ctx, squad, entering=True)
        return Rode(ctx.latest(squad), plan.carrier, aboard=False)


def hide_passengers(ctx: ActionContext) -> None:
    """Under fog a squad in a carrier on the map is unknown, even one that boarded before there was any fog."""
    table, ground = ctx.table, layout(ctx.table)
    squads = table.every(Infantry) if table.fogged else ()
    aboard = (squad.id for squad in squads if (carrier := crew.carrier(table, squad)) and table.position(carrier))
    if exposed := [squad for squad in aboard if squad not in ground.unplaced]:
        ctx.change(map=ground.but(unplaced=(*ground.unplaced, *exposed)))


def set_down(ctx: ActionContext, squad: Infantry, carrier: Vehicle) -> Infantry:
    """Put the squad on its feet, where the carrier is."""
    squad = ctx.put(squad.but(aboard=None))
    if at := ctx.table.position(carrier):
        stand(ctx, squad, Position(hex=at.hex))
        now = layout(ctx.table)
        ctx.change(map=now.but(unplaced=[piece for piece in now.unplaced if piece != squad.id]))
    return squad


def throw_out(ctx: ActionContext, squad: Infantry, carrier: Vehicle) -> None:
    """Each trooper takes the wreck's Size."""
    squad = ctx.reveal(set_down(ctx, squad, carrier), quietly=True)
    ctx.tell(ThrownOut(squad, carrier.size, hits.harm(ctx, squad, carrier.size, "torso", sweeps=True)))


def _require_move(table: Table, squad: Infantry) -> None:
    crew.require_able(table, squad)
    out_of_turn = any(extra.unit == squad.id for extra in table.waiting(ExtraAction).values())
    if table.round and (out_of_turn or not marching.has_whole_move(table, squad)):
        raise Refusal(
            f"Getting in or out takes {squad.name}'s whole move, which it no longer has. Wait for the next round."
        )


def _moved(ctx: ActionContext, squad: Infantry) -> Infantry:
    ranges.forget(ctx, squad)
    indirect.forget_obscurement(ctx, squad)
    return marching.charged(ctx.table, squad, marching.allowance(ctx.table), 1) if ctx.table.round else squad
