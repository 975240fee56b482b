"""Reaction fire: one shot at a unit that moves with both its actions, between the two."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Event, InSight, Mentions, OfUnit
from rules.engine.models.state import Table
from rules.engine.orders.deferred import AT_ONCE, defer
from rules.engine.orders.listing import with_plans
from rules.engine.orders.standing import fire_order
from rules.engine.orders.waiving import Waive
from rules.engine.permissions import controllers
from rules.engine.request import Request, TableRequest
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.shot import Shot
from rules.stargrunt.combat.targets import share, shots
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Unit


@dataclass(frozen=True)
class Dashing(OfUnit[Unit]):
    """A unit's second move waits for the enemy's reaction."""


@dataclass(frozen=True)
class ReactionTaken(InSight):
    """A shot was fired in reaction, for the firer's activation and its side's next go."""

    shooter: Unit

    def named(self) -> Mentions:
        return [self.shooter]


class ReactionFire(Awaited):
    """One of the watchers may fire at the mover. Its move goes on afterwards, if it can."""

    task: ClassVar[str] = "fire in reaction, or hold"
    secret: ClassVar[bool] = True

    kind: Literal["reaction fire"] = "reaction fire"
    watchers: tuple[PieceId, ...]
    mover: PieceId
    asks: bool

    @property
    def about(self) -> tuple[PieceId, ...]:
        return (*self.watchers, self.mover)

    def answers(self, view: TableView) -> Iterator[Request]:
        yield from self.shots(view)
        yield self.default(view)

    def shots(self, view: TableView) -> Iterator["ReactionShot"]:
        watchers, mover = filter(None, (view.get(unit, Unit) for unit in self.watchers)), view.get(self.mover, Unit)
        return (
            ReactionShot(**dict(shot)) for unit in watchers for shot in (shots(view, unit, [mover]) if mover else ())
        )

    def automatic(self, table: Table) -> TableRequest | None:
        view = view_of(table, self.players(table)[0])
        worth = {shot: share(plan.odds, plan.target) for shot, plan in with_plans(view, self.shots(view))}
        if not worth:
            return self.default(table)
        return None if self.asks else max(worth, key=worth.__getitem__)

    def default(self, table: Table) -> Action[Any]:
        return Waive(id=self.id)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        ours = type(action) is FireAt and action.shooter in self.watchers and action.target == self.mover
        return ReactionShot(**dict(action)) if ours else None


class ReactionShot(FireAt, tag="sg.reaction-fire"):
    """Fire out of turn, which spends the unit's activation and its side's next go."""

    def performers(self, table: Table) -> list[Piece]:
        return []

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        if not any(isinstance(it, ReactionFire) and self.shooter in it.watchers for it in awaited(table)):
            raise Refusal("That chance has passed. /turn shows where things stand.")

    def apply(self, ctx: ActionContext, plan: Shot) -> Event:
        ctx.settle(*ctx.table.waiting(ReactionFire).values())
        ctx.tell(ReactionTaken(plan.shooter))
        fired = super().apply(ctx, plan)
        ctx.change_turns(done=(*ctx.table.turns.done, plan.shooter.id))
        ctx.change_state(StargruntState, forfeit=plan.shooter.side)
        return fired


def interrupts(ctx: ActionContext, mover: Unit, move: Action[Any]) -> bool:
    """Put the move off if an enemy may react to it, and say whether one may."""
    table = ctx.table
    if not mover.turn.dashing:
        return False
    unactivated = (
        u for u in table.every(Unit) if u.side != mover.side and u.id not in table.turns.done and not u.turn.actions
    )
    ready = [unit for unit in unactivated if fire_order(table, unit) != "hold" and _has_a_shot(table, unit, mover)]
    if not ready:
        return False
    watchers = [unit for unit in ready if unit.side == ready[0].side]
    # With no map only the players know what is in sight. A hidden watcher's question would give it away.
    asks = any(not u.hidden and (fire_order(table, u) == "ask" or not table.position(u)) for u in watchers)
    defer(ctx, ctx.put(mover.this_turn(dashing=False)), move, AT_ONCE)
    ctx.wait_for(ReactionFire(side=watchers[0].side, watchers=[u.id for u in watchers], mover=mover.id, asks=asks))
    return True


def _has_a_shot(table: Table, watcher: Unit, mover: Unit) -> bool:
    players = controllers(table, [watcher.id])
    if not players or (watcher.hidden and not table.position(watcher)):
        return False
    view = view_of(table, watcher.owner or players[0])
    return any(with_plans(view, shots(view, watcher, [mover])))
