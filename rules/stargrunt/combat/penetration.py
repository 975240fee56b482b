"""A hit on armor: whether it goes through, and what it does if it doesn't."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.dice.ladder import Success
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.stargrunt.combat.casualties import Blast, blast
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.ground.standing import Going, objection, passengers
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import Hull, Pierce
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import check_morale
from rules.stargrunt.turn.acting import report

Knock: TypeAlias = Literal["no damage", "suspension holds", "immobilised", "systems out"]


@dataclass(frozen=True)
class Pierced:
    """The impact and armor dice of one hit."""

    pierce: Pierce
    success: Success
    impact_face: int
    armor_face: int

    @property
    def impact(self) -> int:
        return self.pierce.impact_score(self.impact_face, self.success)

    @property
    def armor(self) -> int:
        return self.pierce.armor_score(self.armor_face)


@dataclass(frozen=True)
class Glance:
    """What a hit that didn't go through did instead."""

    face: int
    knock: Knock
    suspension: tuple[int, int] | None = None  # its die and its roll


@dataclass(frozen=True)
class Penetration:
    """All that one hit did to a vehicle."""

    pierced: Pierced
    hull: Hull
    glance: Glance | None
    crew: Blast | None


def try_armor(
    ctx: ActionContext, pierce: Pierce, attacker: Unit | None, afv: Afv | None = None, success: Success = "minor"
) -> Pierced:
    impact = ctx.die("impact", pierce.impact.sides, piece=attacker)
    return Pierced(pierce, success, impact, ctx.die("armor", pierce.armor_die, piece=afv))


def penetrate(ctx: ActionContext, attacker: Unit | None, afv: Afv, pierce: Pierce, success: Success) -> Penetration:
    pierced = try_armor(ctx, pierce, attacker, afv, success)
    hull = pierce.hull_after(success, pierced.impact_face, pierced.armor_face)
    if hull == "intact":
        return Penetration(pierced, hull, _glance(ctx, ctx.latest(afv), pierced.impact), None)
    crew = knock_out(ctx, afv, hull, pierce.weapon_class)
    abandon(ctx, ctx.latest(afv))
    return Penetration(pierced, hull, None, crew)


def knock_out(ctx: ActionContext, afv: Afv, hull: Hull, weapon_class: int) -> Blast:
    """Wreck a vehicle, and roll for its crew."""
    wreck = ctx.put(ctx.latest(afv).but(hull=hull, holed_by_class=weapon_class))
    return blast(ctx, wreck, force_inside(rules_of(ctx.table), wreck))


def abandon(ctx: ActionContext, wreck: Afv) -> None:
    for squad in passengers(ctx.table, wreck):
        ctx.tell(bail_out(ctx, wreck, squad))


@dataclass(frozen=True)
class BailedOut(InSight):
    """A squad has got out of a wreck."""

    wreck: Afv
    passengers: Blast

    def named(self) -> Mentions:
        return self.wreck, self.passengers.unit


def bail_out(ctx: ActionContext, wreck: Afv, squad: Squad) -> BailedOut:
    """On the map the survivors stand by the wreck, or in the nearest free hex if another squad does."""
    survivors = blast(ctx, ctx.put(squad.but(aboard=None)), force_inside(rules_of(ctx.table), wreck))
    table, place = ctx.table, hex_of(ctx.table, squad)
    crowded = squad.aboard and place and objection(table, ctx.latest(squad), place)
    if crowded and (route := next(iter(Router(table, squad).reach(squad.base_move(rules_of(table))).values()), None)):
        Going(ctx, squad).go(route.hexes)
    check_morale(ctx, squad)
    report(ctx, squad)
    return BailedOut(wreck, survivors)


def force_inside(rules: StargruntRules, wreck: Afv) -> int:
    return wreck.holed_by_class * (rules.armor.wreck_multiple if wreck.hull == "destroyed" else 1)


def _glance(ctx: ActionContext, afv: Afv, impact: int) -> Glance:
    rules, face = rules_of(ctx.table), ctx.die("glance", 6, piece=afv)
    if face >= rules.armor.systems_hit:
        ctx.put(afv.but(systems_out=True))
        return Glance(face, "systems out")
    sides = rules.suspension[afv.mobility]
    if face > rules.armor.suspension_hit or sides == "immune":
        return Glance(face, "no damage")
    held = ctx.die("suspension", sides, piece=afv)
    if impact <= held:
        return Glance(face, "suspension holds", (sides, held))
    ctx.put(afv.but(immobilised=True))
    return Glance(face, "immobilised", (sides, held))
