"""Snap fire: spending an action on an enemy as it moves, when turns are kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground import fog
from rules.engine.models.state import Table
from rules.engine.orders.listing import with_plans
from rules.engine.orders.standing import fire_order
from rules.engine.orders.waiving import Waive, Waived
from rules.engine.permissions import controllers
from rules.engine.request import Request, TableRequest
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.heavy_gear.combat import prospects, waiting
from rules.heavy_gear.combat.attack import Attack, attacks
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.combat.waiting import Declared
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, readiness


@dataclass(frozen=True)
class Snapped(InSight):
    """An attack was made on a moving enemy, out of turn."""

    target: Fighter

    def named(self) -> Mentions:
        return [self.target]


class SnapFire(Awaited):
    """A watcher may fire at an enemy that is passing. The move goes on afterwards."""

    task: ClassVar[str] = "snap fire, or hold"
    secret: ClassVar[bool] = True

    kind: Literal["snap fire"] = "snap fire"
    watcher: PieceId
    mover: PieceId
    hexes: int  # of the whole move that was ordered, by which it defends
    asks: bool

    @property
    def about(self) -> tuple[PieceId, ...]:
        return self.watcher, self.mover

    @property
    def units(self) -> tuple[PieceId, ...]:
        return (self.watcher,)

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, [self.watcher])

    def answers(self, view: TableView) -> Iterator[Request]:
        yield from self.shots(view)
        yield self.default(view)
        if view.map and self.mover in view.map.positions:
            yield Waive(id=self.id)

    def shots(self, view: TableView) -> Iterator["SnapShot"]:
        watcher, mover = view.get(self.watcher, Fighter), view.get(self.mover, Fighter)
        for attack in attacks(view, watcher, [mover.at_speed(self.hexes)]) if watcher and mover else ():
            if not attack.indirect:
                yield SnapShot(**dict(attack), hexes=self.hexes)

    def automatic(self, table: Table) -> TableRequest | None:
        view = view_of(table, self.players(table)[0])
        worth = {shot: prospects.of_shot(view, plan).share for shot, plan in with_plans(view, self.shots(view))}
        if not worth:
            return Waive(id=self.id)
        return None if self.asks else max(worth, key=worth.__getitem__)

    def default(self, table: Table) -> Action[Any]:
        return HoldFire(id=self.id)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        if type(action) is Attack and (action.attacker, action.target) == self.about and not action.also:
            return SnapShot(**dict(action), hexes=self.hexes)
        return None


class SnapShot(Attack, tag="hg.snap"):
    """An attack at the firer's last speed, which holds it to none, on a target that defends by its whole move."""

    hexes: int

    def performers(self, table: Table) -> list[Piece]:
        return []

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        if not any(chance in awaited(table) for chance in self._chances(table)):
            raise Refusal("That chance has passed. /turn shows where things stand.")

    def firer(self, table: Table, actor: Actor) -> Fighter:
        watcher = readiness.own_unit(table, actor, self.attacker)
        return ground_under(table, watcher).at_last_speed(watcher)

    def aimed_at(self, table: Table, actor: Actor, target: PieceId) -> Fighter:
        return super().aimed_at(table, actor, target).at_speed(self.hexes)

    def apply(self, ctx: ActionContext, plan: Shot) -> Attacked | Declared:
        ctx.settle(*self._chances(ctx.table))
        ctx.tell(Snapped(plan.target))
        return waiting.open_fire(ctx, plan, self)

    def _chances(self, table: Table) -> list[SnapFire]:
        return [chance for chance in table.waiting(SnapFire).values() if chance.about == (self.attacker, self.target)]


class HoldFire(Waive, tag="hg.hold-fire"):
    """Let that enemy pass for the rest of the round."""

    def apply(self, ctx: ActionContext, plan: Awaited) -> Waived:
        watcher = ctx.table.get(plan.about[0], Fighter)
        assert watcher is not None
        ctx.put(watcher.this_turn(let_pass=(*watcher.turn.let_pass, plan.about[1])))
        return super().apply(ctx, plan)


def chances(table: Table, mover: Fighter, hexes: int) -> list[SnapFire]:
    """One for each enemy that has orders to fire, an action to do it with, and a shot within snap fire's reach."""
    found = []
    for watcher in crew.units(table) if table.round else ():
        order = fire_order(table, watcher) if watcher.side != mover.side else "hold"
        if order == "hold" or mover.id in watcher.turn.let_pass or not sequence.actions_left(table, watcher):
            continue
        # With no map only the players know what is in range. An unseen watcher's question would give it away.
        mapped = table.position(watcher) and table.position(mover)
        noticed = not watcher.hidden and (not table.fogged or mover.side in fog.witnesses(table, watcher))
        asks = noticed and (order == "ask" or not mapped)
        chance = SnapFire(side=watcher.side, watcher=watcher.id, mover=mover.id, hexes=hexes, asks=asks)
        if (asks or mapped) and _has_a_shot(table, chance):
            found.append(chance)
    return found


def offer(ctx: ActionContext, mover: Fighter, hexes: int) -> None:
    for chance in reversed(chances(ctx.table, mover, hexes)):  # the newest is asked first
        ctx.wait_for(chance)


def _has_a_shot(table: Table, chance: SnapFire) -> bool:
    watcher, mover = (table.get(piece, Fighter) for piece in chance.about)
    players = chance.players(table)
    if not (watcher and mover and players):
        return False
    # Most watchers are too far away, which is quick to tell.
    rules, line = rules_of(table), lines.between(table, watcher, mover)
    near = ranges.up_to(rules.attack.snap_reach)
    reaches = (ranges.within_reach(rules, watcher, gun, line.metres if line else None) for gun in watcher.weapons)
    if (line and line.blocker) or not any(reach and reach.band in near for reach in reaches):
        return False
    view = view_of(table, players[0])
    return any(plan.reach.band in near for _, plan in with_plans(view, chance.shots(view)))
