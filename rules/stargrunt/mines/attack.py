"""What mines do to a unit that enters them, and the odds of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.chances import die, through
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.map.hexes import Facing, Hex
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import Blast, Casualty, roll_hits, wound
from rules.stargrunt.combat.penetration import abandon, knock_out
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.standing import Going
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import Die, HitDice, Impact, harm
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import MineKind, StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import check_morale

Damage: TypeAlias = Literal["unharmed", "immobilised", "disabled"]


@dataclass(frozen=True)
class FiguresMined(OfUnit[Squad]):
    """A squad has walked into mines."""

    kind: MineKind
    faces: tuple[int, ...]  # each figure's quality die
    blow: HitDice
    hits: tuple[tuple[int, int], ...]  # impact and armor
    casualties: tuple[Casualty, ...]


@dataclass(frozen=True)
class VehicleMined(OfUnit[Afv]):
    """A vehicle has driven into mines."""

    kind: MineKind
    face: int | None  # whether a mixed field hits it
    hit: tuple[int, int] | None = None  # impact, and its running gear's roll
    damage: Damage = "unharmed"
    crew: Blast | None = None


class Crossing(NamedTuple):
    """A move on the map, as far as it went."""

    hexes: Sequence[Hex]
    mined: bool


def cross(
    ctx: ActionContext, unit: Unit, hexes: Sequence[Hex], facing: Facing | None = None, *, dismounting: bool = False
) -> Crossing:
    """Take a unit along some hexes, and have any mines that stop it attack."""
    journey = Going(ctx, unit, dismounting=dismounting)
    if not (fields := journey.go(hexes, facing)):
        return Crossing(journey.hexes, mined=False)
    every = ctx.table.state(StargruntState).minefields
    ctx.change_state(StargruntState, minefields=[it.but(shown=True) if it in fields else it for it in every])
    ctx.note_discovery()
    for field in fields:
        if not ctx.latest(unit).out_of_action:
            before = ctx.latest(unit)
            ctx.tell(attack(ctx, before, field.kind))
            aftermath(ctx, before)
    return Crossing(journey.hexes, mined=True)


def attack(ctx: ActionContext, unit: Unit, kind: MineKind) -> FiguresMined | VehicleMined:
    rules, unit = rules_of(ctx.table), show(ctx, unit)
    if isinstance(unit, Afv):
        face = ctx.die("mines", 6, piece=unit) if kind == "mixed" else None
        missed = face is not None and face < rules.mines.mixed_vehicle
        return VehicleMined(unit, kind, face) if missed else hit_vehicle(ctx, unit, kind, face)
    assert isinstance(unit, Squad)
    faces, blow = ctx.roll("mines", unit.quality_die(rules), len(unit.fit), piece=unit), _blow(rules, unit)
    struck = [figure for figure, face in zip(unit.fit, faces, strict=True) if face <= hit_on(rules, kind)]
    hits = roll_hits(ctx, blow, len(struck), unit)
    harms = (harm(*hit, blow.kill_multiple) for hit in hits)
    return FiguresMined(unit, kind, faces, blow, hits, wound(ctx, unit, zip(struck, harms, strict=True)))


def hit_vehicle(ctx: ActionContext, afv: Afv, kind: MineKind, face: int | None = None) -> VehicleMined:
    rules = rules_of(ctx.table)
    hit = (
        ctx.die("impact", rules.mines.vehicle_impact),
        ctx.die("suspension", rules.mine_resistance[afv.mobility], piece=afv),
    )
    damage = _damage(rules, *hit)
    if damage == "disabled":
        force = rules.mines.occupants if afv.armor else rules.mines.unarmored
        return VehicleMined(afv, kind, face, hit, damage, knock_out(ctx, afv, "disabled", force))
    ctx.put(ctx.latest(afv).but(immobilised=afv.immobilised or damage == "immobilised"))
    return VehicleMined(afv, kind, face, hit, damage)


def aftermath(ctx: ActionContext, before: Unit) -> None:
    """A squad tests its nerve for any casualties, and passengers leave a wreck."""
    if isinstance(before, Squad):
        check_morale(ctx, before)
    elif isinstance(before, Afv) and ctx.latest(before).hull != "intact":
        abandon(ctx, ctx.latest(before))


def hit_on(rules: StargruntRules, kind: MineKind) -> int:
    """The most that a figure's quality die shows if it is hit."""
    return rules.mines.mixed if kind == "mixed" else rules.mines.anti_personnel


def chances(rules: StargruntRules, unit: Unit, kind: MineKind) -> odds.Chances:
    """How entering such a field may end. The first outcome is that it does no harm."""
    if isinstance(unit, Afv):
        hit = Fraction(sum(face >= rules.mines.mixed_vehicle or kind != "mixed" for face in range(1, 7)), 6)
        return odds.provided(hit, chances_if_hit(rules, unit), "unharmed")
    assert isinstance(unit, Squad)
    blow, sides = _blow(rules, unit), unit.quality_die(rules)
    each = Fraction(min(sides, hit_on(rules, kind)), sides) * odds.of_beating(blow.impact, blow.armor)
    return through(odds.toll, odds.of_so_many(len(unit.fit), each))


def chances_if_hit(rules: StargruntRules, afv: Afv) -> odds.Chances:
    dice = die(rules.mines.vehicle_impact), die(rules.mine_resistance[afv.mobility])
    found = through(lambda impact, held: _damage(rules, impact, held), *dice)
    return {"unharmed": odds.NEVER} | {str(damage): chance for damage, chance in found.items()}


def chance_of_harm(rules: StargruntRules, unit: Unit, kinds: Sequence[MineKind]) -> Fraction:
    unharmed = odds.CERTAIN
    for kind in kinds:
        unharmed *= next(iter(chances(rules, unit, kind).values()))
    return 1 - unharmed


def _blow(rules: StargruntRules, squad: Squad) -> HitDice:
    return squad.hit_by(rules, Impact(Die("impact", "mine", rules.mines.impact)), "none")


def _damage(rules: StargruntRules, impact: int, held: int) -> Damage:
    return (
        "disabled" if impact > rules.mines.disable_multiple * held else "immobilised" if impact > held else "unharmed"
    )
