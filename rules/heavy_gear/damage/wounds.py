"""What damage does to a character."""

from dataclasses import dataclass

from rules.dice.silhouette import Check
from rules.engine.checks import check
from rules.engine.context import ActionContext
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import FAST, Character, Thresholds, body_part
from rules.heavy_gear.models.fighter import Location, worst_harm
from rules.heavy_gear.models.wounds import LIMBS, LimbState, Wound, Wounds
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class Resisted:
    """A test against something that only a failure brings about, so a draw resists it."""

    check: Check
    threshold: int

    @property
    def failed(self) -> bool:
        return self.check.total < self.threshold


@dataclass(frozen=True)
class Injury:
    """What one hit did to a character."""

    victim: Character
    effect: Wound
    location: Location
    thresholds: Thresholds | None  # None when the wound wasn't weighed from damage
    ignored: bool = False  # the limb was useless already
    limb: LimbState | None = None  # if this wound made it useless or severed it
    knockdown: Resisted | None = None
    knockout: Resisted | None = None
    downed: str | None = None  # if this wound put them out of action

    @property
    def piece(self) -> Character:
        return self.victim


def injure(ctx: ActionContext, victim: Character, damage: int, location: Location, push: int | None) -> Injury:
    """`push` is the margin of a ballistic hit, which can knock the victim down."""
    rules = rules_of(ctx.table)
    wound: Wound = worst_harm(victim.wounding(rules, location), damage)
    return suffer(ctx, victim, wound, location, push, victim.thresholds(rules, location))


def suffer(
    ctx: ActionContext,
    victim: Character,
    wound: Wound,
    location: Location = "torso",
    push: int | None = None,
    thresholds: Thresholds | None = None,
) -> Injury:
    rules, before = rules_of(ctx.table), victim
    limb = _limb_after(rules, victim.wounds, wound, location)
    wound = "deep" if limb == "severed" else wound
    wounds = victim.wounds.but(
        flesh=victim.wounds.flesh + (wound == "flesh"),
        deep=victim.wounds.deep + (wound == "deep"),
        dead=victim.wounds.dead or wound == "death",
    )
    aim = victim.aim if wound == "none" else None
    victim = ctx.put(victim.but(wounds=wounds.with_limb(location, limb) if limb else wounds, aim=aim))
    knockdown = knockout = None
    if push is not None and not (victim.out_of_action or victim.prone):
        agility = crew.attribute(ctx.table, victim, "AGI")
        knockdown = Resisted(check(ctx, "knockdown", victim, agility), push + rules.wounds.knockdown)
        victim = ctx.put(ctx.latest(victim).but(prone=knockdown.failed))
    if wound != "none" and not victim.out_of_action:
        health = crew.attribute(ctx.table, victim, "Health")
        knockout = Resisted(check(ctx, "knockout", victim, health), rules.wounds.knockout)
        victim = ctx.put(ctx.latest(victim).but(wounds=victim.wounds.but(unconscious=knockout.failed)))
    if victim.prone or victim.out_of_action:
        victim = ctx.put(victim.but(pace="still"))
    elif victim.wounds.lame and victim.pace in FAST:
        victim = ctx.put(victim.but(pace="walk"))
    return Injury(
        victim,
        wound,
        location,
        thresholds,
        ignored=before.wounds.useless(location),
        limb=None if limb == "hurt" else limb,
        knockdown=knockdown,
        knockout=knockout,
        downed=victim.out_of_action if victim.out_of_action != before.out_of_action else None,
    )


def _limb_after(rules: HeavyGearRules, wounds: Wounds, wound: Wound, location: Location) -> LimbState | None:
    if wound == "none" or location not in LIMBS:
        return None
    if wound == "death":
        return "severed"
    limb = rules.limbs[body_part(location)]
    disabling = limb.flesh if wound == "flesh" else limb.deep
    return "hurt" if disabling > 1 and wounds.limb(location) == "sound" else "useless"
