"""Rolling a shot: the attack, the defence and the damage."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.core.piece import PieceId
from rules.dice.silhouette import Check
from rules.engine.checks import NO_STAKE, Stake, check
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, InSight, Mentions, Reminder
from rules.engine.ground import fog
from rules.engine.request import TableRequest
from rules.heavy_gear.combat import blast, indirect, weapons
from rules.heavy_gear.combat.defence import defend
from rules.heavy_gear.combat.defending import DefencePlan, Hazard
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.turn import acting
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class Attacked(Event):
    """An attack has been rolled."""

    shot: Shot = field(compare=False)  # the rolls and the aftermath say all that came of it
    attack: Check
    defence: Check | None
    blow: Blow | None
    aftermath: Aftermath | None
    ammo: int | None = field(compare=False)

    @property
    def margin(self) -> int:
        return self.attack.total - (self.defence.total if self.defence else 0)

    def told_to(self, audience: Audience) -> "Attacked | ShotFromTheFog | None":
        view = audience.view
        shot = self.shot
        if not view.knows(shot.target):
            return None
        if view.shares([shot.attacker.side]):
            return self
        if view.knows(shot.attacker):
            return replace(self, shot=shot.as_seen(view), ammo=None)
        damage = self.blow.damage if self.blow else 0
        return ShotFromTheFog(shot.weapon.name, shot.target, self.attack.total, self.defence, damage, self.aftermath)


@dataclass(frozen=True)
class ShotFromTheFog(InSight):
    """An attack by somebody unseen: only its weapon and total are known."""

    weapon: str
    target: Fighter
    total: int
    defence: Check | None
    damage: int
    aftermath: Aftermath | None

    def named(self) -> Mentions:
        return [self.target]


def fire(ctx: ActionContext, shot: Shot, again: TableRequest, defenders_stake: Stake = NO_STAKE) -> Attacked:
    """One action and one burst, with a roll against each target."""
    shots = (shot, *shot.walked)
    for each in shots:
        crew.reveal(ctx, each.target)
    if shot.call:
        indirect.call_in(ctx, shot.call, shot.attacker, shot.target.id)
    rules = rules_of(ctx.table)
    begun = ctx.latest(shot.attacker).continues_action(rules, shot.weapon, shot.target)
    with acting.action(ctx, shot.attacker, begun=begun) as attacker:
        struck = any(isinstance(event, ZoneAttack) and event.aftermath for event in ctx.events)
        attacks = [
            check(ctx, "attack", attacker, each.aimed_again(ctx.table) if struck else each.attack, each.stake)
            for each in shots
        ]
        weapon = weapons.fire(ctx, attacker, shot.weapon, shot.burst.shots)
        attacker = ctx.put(ctx.latest(attacker).after_attack(rules, weapon, shot.target))
    first = _land(ctx, shot, attacks[0], weapon, defenders_stake)
    for each, attack in zip(shot.walked, attacks[1:], strict=True):
        if each.target.id in ctx.table.pieces:  # it may have been removed while the attack waited
            ctx.tell(_walk_onto(ctx, each, attack))
    if attacker.yet_to_fire:
        ctx.tell(Reminder(f"{attacker.name} can fire another weapon in the same action."))
    ctx.again = None if attacker.massed or (weapon.ammo == 0 and not ctx.table.fogged) else again
    return first


class BurstDefence(Hazard):
    """A burst has been walked onto a further target."""

    kind: Literal["walked fire"] = "walked fire"
    shot: Shot | None  # a view has neither
    attack: Check | None

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(attempt=None, shot=None, attack=None)

    def land(self, ctx: ActionContext, plan: DefencePlan) -> Attacked:
        assert self.shot and self.attack
        return replace(_land(ctx, self.shot, self.attack, self.shot.weapon, plan.paid(ctx)), ammo=None)


def _walk_onto(ctx: ActionContext, shot: Shot, attack: Check) -> Event:
    """A further target's owner has the same say as the first's."""
    target = ctx.latest(shot.target)
    burst = BurstDefence(
        side=target.side,
        target=target.id,
        source="The burst",
        threshold=attack.total,
        attempt=shot.defence,
        shot=shot,
        attack=attack,
    )
    return burst.meet(ctx, target, may_wait=target.owner != shot.attacker.owner)


def _land(ctx: ActionContext, shot: Shot, attack: Check, weapon: Weapon, stake: Stake) -> Attacked:
    defence = defend(ctx, shot.target, shot.defence, stake)
    margin = attack.total - (defence.total if defence else 0)
    blow = shot.blow(margin)
    onlookers = fog.witnesses(ctx.table, shot.target)
    aftermath = hits.land(ctx, blow, weapon, shot.target, shot.location) if blow else None
    if shot.measured and ctx.table.position(shot.attacker):
        aimed = shot.measured.hex
        fog.record_shot(ctx, shot.attacker, aimed, onlookers, hit=bool(blow))
        landed = blast.scatter(ctx, aimed, -margin) if shot.call and margin < 0 else aimed
        if landed and weapon.area is not None:
            total = attack.total if landed == aimed else None
            blast.blast(ctx, shot.attacker, weapon, landed, total, {shot.target.id: bool(blow)})
    return Attacked(shot, attack, defence, blow, aftermath, weapon.ammo)
