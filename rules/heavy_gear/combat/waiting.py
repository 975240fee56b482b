"""An attack that waits while its target's owner decides how to defend."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.core.people import Actor, UserId
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt
from rules.engine.action import Command
from rules.engine.checks import Stake, affordable
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls
from rules.engine.request import TableRequest
from rules.heavy_gear.combat import prospects, weapons
from rules.heavy_gear.combat.defending import (
    MAX_WAITING,
    AboutAnAttack,
    DefencePlan,
    Incoming,
    is_asked,
    means_of_defence,
    spend_unasked,
    with_gm,
)
from rules.heavy_gear.combat.firing import Attacked, fire
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.units import crew, finding, readiness


class PendingDefence(Incoming):
    """A declared attack. It holds the whole shot, so that nothing done meanwhile changes its numbers."""

    kind: Literal["defence"] = "defence"
    by: UserId
    attacker: PieceId
    spotter: PieceId | None = None
    attack: str  # the packed request that would repeat it
    shot: Shot | None = None  # a view has none, and nor has an attack that version 0.1.0 declared

    @property
    def about(self) -> tuple[PieceId, ...]:
        return tuple(filter(None, [self.target, self.attacker, self.spotter]))

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(attack="", shot=None, spotter=None, attacker=self.attacker if self.attacker in known else "")

    @property
    def defence(self) -> Attempt | None:
        return self.shot.defence if self.shot else None

    def land(self, ctx: ActionContext, plan: DefencePlan) -> "Attacked | CalledOff":
        attacker, target = _parties(ctx.table, self)
        if (shot := self.shot or _worked_out(ctx.table, self)) is None:
            return CalledOff(attacker, target, "The attack can no longer be made")
        if why := _obstacle(ctx.table, shot):
            return CalledOff(attacker, target, why)
        finding.remember(ctx, attacker, self.by)
        again = TableRequest.unpack(self.attack).but(range=None, chips=0, points=0)
        return fire(ctx, replace(shot, attacker=attacker, target=target), again, plan.paid(ctx))


@dataclass(frozen=True)
class Declared(Event):
    """An attack has begun to wait."""

    shot: Shot = field(compare=False)
    id: str
    means: Stake = field(compare=False)  # what its defender could spend

    def told_to(self, audience: Audience) -> "Declared | IncomingFromTheFog | None":
        view = audience.view
        if not view.knows(self.shot.target):
            return None
        if view.knows(self.shot.attacker):
            return replace(self, shot=self.shot.as_seen(view))
        return IncomingFromTheFog(self.shot.weapon.name, self.shot.target, self.id, self.means)


@dataclass(frozen=True)
class IncomingFromTheFog(InSight):
    """An attack by somebody unseen has begun to wait."""

    weapon: str
    target: Fighter
    id: str
    means: Stake

    def named(self) -> Mentions:
        return [self.target]


@dataclass(frozen=True)
class CalledOff(Event):
    """A waiting attack has been dropped, at no cost."""

    attacker: Fighter | None  # None for those who don't see it
    target: Fighter
    why: str = ""

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        if not view.knows(self.target):
            return None
        if self.attacker and view.shares([self.attacker.side]):
            return self
        return replace(self, attacker=self.attacker if self.attacker and view.knows(self.attacker) else None, why="")


def has_a_say(table: Table, actor: Actor, target: Fighter) -> bool:
    """Whether an attack on the target must wait for its owner."""
    return target.owner != actor.id and is_asked(table, target)


def require_room(table: Table) -> None:
    if len(table.waiting(Incoming)) >= MAX_WAITING:
        raise Refusal(f"{MAX_WAITING} attacks are waiting for a defence. /combat status lets you settle them.")


def open_fire(ctx: ActionContext, shot: Shot, again: TableRequest) -> Attacked | Declared:
    """Roll the shot, with any point that a standing order puts on the defence, or wait for its target's owner."""
    table, target = ctx.table, ctx.table.latest(shot.target)
    if has_a_say(table, ctx.actor, target):
        return _declare(ctx, shot, again)
    return fire(ctx, shot, again, spend_unasked(ctx, target, lambda: prospects.hit_chance(table, shot)))


def _declare(ctx: ActionContext, shot: Shot, again: TableRequest) -> Declared:
    spotter = shot.call.spotter if shot.call else None
    for piece in filter(None, [shot.attacker, shot.target, spotter]):
        crew.reveal(ctx, piece)
    pending = PendingDefence(
        side=shot.target.side,
        by=ctx.actor.id,
        attacker=shot.attacker.id,
        target=shot.target.id,
        spotter=spotter.id if spotter else None,
        attack=again.pack(),
        shot=shot,
    )
    return Declared(shot, ctx.wait_for(pending).id, means_of_defence(ctx.table, shot.target))


class CancelAttack(AboutAnAttack[PendingDefence], tag="CancelAttack"):
    """Call off a waiting attack."""

    in_battle = LegalOrder()

    def plan(self, table: Table, actor: Actor) -> PendingDefence:
        pending = self.pending(table)
        if not isinstance(pending, PendingDefence):
            raise Refusal("That fire is in the air, and can't be called off.")
        if actor.id != pending.by and not controls(table, actor.id, table.pieces[pending.attacker]):
            raise Refusal(f"Only {with_gm(table, pending.by)} can cancel that attack.")
        return pending

    def apply(self, ctx: ActionContext, plan: PendingDefence) -> CalledOff:
        ctx.settle(plan)
        return CalledOff(*_parties(ctx.table, plan))


def _parties(table: Table, pending: PendingDefence) -> tuple[Fighter, Fighter]:
    attacker, target = table.get(pending.attacker, Fighter), table.get(pending.target, Fighter)
    assert attacker and target
    return attacker, target


def _obstacle(table: Table, shot: Shot) -> str:
    """Why the shot can't go ahead: its target is gone, or what it costs has been spent on something else."""
    attacker = table.latest(shot.attacker)
    weapon = next((held for held in attacker.weapons if held.name == shot.weapon.name), shot.weapon)
    try:
        readiness.require_standing(table.latest(shot.target))
        readiness.require_shot(table, attacker, weapon, shot.target)
        affordable(table, Actor(id="", name=""), attacker, shot.attack, shot.stake)
    except Refusal as refusal:
        return refusal.cause
    short = weapon.ammo is not None and weapon.ammo < shot.burst.shots
    return weapons.short_of(attacker, weapon, shot.burst.shots, "the attack").cause if short else ""


def _worked_out(table: Table, pending: PendingDefence) -> Shot | None:
    """Version 0.1.0 stored only the command, and a migration can't work out a shot."""
    command, declarer = Command.unpack(pending.attack), table.actor_for(pending.by)
    ctx = ActionContext(table, declarer, pending.id)
    try:
        shot: Shot = command.resolve(ctx).plan(ctx.table, declarer)
    except Refusal:
        return None
    return shot
