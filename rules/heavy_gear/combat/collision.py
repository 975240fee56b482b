"""A ram, from its speed to the damage that both parties take."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias

from rules.core.piece import PieceId
from rules.dice.silhouette import Attempt, Check
from rules.engine.checks import Stake
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.models.state import Table
from rules.heavy_gear.combat.defence import defence, defend
from rules.heavy_gear.combat.defending import DefencePlan, Hazard
from rules.heavy_gear.combat.firing import ShotFromTheFog
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.fighter import AnyFighter, Arc, Fighter, Harms
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew

Direction: TypeAlias = Literal["head-on", "side", "behind"]


@dataclass(frozen=True)
class Collision:
    """A ram with every number fixed."""

    rammer: AnyFighter
    target: AnyFighter
    direction: Direction
    speed: int  # of the impact, in hexes
    attack: Attempt
    defence: Attempt | None
    dealt: Blow  # to the target, before it has a margin
    taken: Blow  # by the rammer

    def harms(self, rules: HeavyGearRules) -> tuple[Harms, Harms]:
        """The target's, and the rammer's."""
        target = self.target.harms(rules, "torso", frontal=self.dealt.frontal)
        return target, self.rammer.harms(rules, "torso", frontal=True)


@dataclass(frozen=True)
class Rammed(Event):
    """A ram has been rolled. A miss has no blows."""

    collision: Collision = field(compare=False)
    attack: Check
    defence: Check | None
    dealt: tuple[Blow, Aftermath] | None = None
    taken: tuple[Blow, Aftermath] | None = None

    def told_to(self, audience: Audience) -> "Rammed | ShotFromTheFog | None":
        target = self.collision.target
        if not audience.view.knows(target):
            return None
        if audience.view.knows(self.collision.rammer):
            return self
        damage, aftermath = (self.dealt[0].damage, self.dealt[1]) if self.dealt else (0, None)
        return ShotFromTheFog("ram", target, self.attack.total, self.defence, damage, aftermath)


class RamDefence(Hazard):
    """A ram has been rolled, and its target's owner has a say."""

    kind: Literal["ram"] = "ram"
    rammer: PieceId
    collision: Collision | None  # a view has neither
    attack: Check | None

    @property
    def about(self) -> tuple[PieceId, ...]:
        return tuple(filter(None, [self.target, self.rammer]))

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(attempt=None, collision=None, attack=None, rammer=self.rammer if self.rammer in known else "")

    def land(self, ctx: ActionContext, plan: DefencePlan) -> Rammed:
        assert self.collision and self.attack
        return collide(ctx, self.collision, self.attack, plan.paid(ctx))


def impact_speed(rules: HeavyGearRules, direction: Direction, rammer: int, target: int) -> int:
    """From the speeds of both, in hexes."""
    speeds = {"head-on": rammer + target, "side": rammer, "behind": rammer - target}
    return max(rules.ram.least_speed, speeds[direction])


def collision(table: Table, rammer: Vehicle, target: Fighter, direction: Direction, arc: Arc) -> Collision:
    """`rammer` is as it arrives, and `arc` the side of the target that it strikes."""
    rules = rules_of(table)
    speed, scale = impact_speed(rules, direction, rammer.hexes_moved, target.hexes_moved), rules.vehicle_damage.scale
    own, other = (rules.ram_figure(piece.size_under(rules), speed) for piece in (rammer, target))
    piloting = crew.skill(table, rammer, "Piloting").plus((rammer.current_maneuver, "Maneuver"))
    return Collision(
        rammer,
        target,
        direction,
        speed,
        piloting.plus(*multi_action_penalty(table, rammer)),
        defence(table, target, arc),
        dealt=Blow(0, own, True, target.vehicle_scale, frontal=arc == "front", scale=scale),
        taken=Blow(0, other, True, True, frontal=True),
    )


def collide(ctx: ActionContext, crash: Collision, attack: Check, stake: Stake) -> Rammed:
    """Roll the defence, with any dice that were bought for it, and deal the damage."""
    defended = defend(ctx, crash.target, crash.defence, stake)
    if (margin := attack.total - (defended.total if defended else 0)) <= 0:
        return Rammed(crash, attack, defended)

    def struck(piece: Fighter, hit: Blow) -> tuple[Blow, Aftermath]:
        blow = replace(hit, won_by=margin)
        return blow, hits.harm(ctx, piece, blow.damage, "torso", frontal=blow.frontal)

    dealt = struck(crash.target, crash.dealt)
    with ctx.scope("rammer"):
        return Rammed(crash, attack, defended, dealt, struck(crash.rammer, crash.taken))
