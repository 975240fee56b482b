"""Casualties, from hits on a squad or from a blast inside a vehicle or behind a wall."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.context import ActionContext
from rules.stargrunt.combat.contest import Contested
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.dice import HitDice, HitEffect, harm
from rules.stargrunt.models.unit import Health, Unit


class Casualty(NamedTuple):
    """A figure, and the state that it is left in."""

    who: str
    health: Health


def count_hits(total: int, sides: int, remainder_roll: int | None) -> int:
    hits, remainder = divmod(total, sides)
    return hits + (remainder_roll is not None and remainder_roll <= remainder)


@dataclass(frozen=True)
class Volley:
    """The hits of a major success on a squad, and who fell."""

    total: int
    sides: int
    remainder_roll: int | None
    blow: HitDice
    hits: tuple[tuple[int, int], ...]  # impact and armor
    picks: tuple[int, ...]
    casualties: tuple[Casualty, ...]


def strike(ctx: ActionContext, attacker: Unit, squad: Unit, major: Contested, blow: HitDice) -> Volley | None:
    """Turn a major success into hits, and hits into casualties. A lesser result hurts nobody."""
    if major.success != "major":
        return None
    total, sides = sum(major.faces), major.contest.against.sides
    remainder_roll = ctx.die("remainder", sides, piece=attacker) if total % sides else None
    hits = roll_hits(ctx, blow, count_hits(total, sides, remainder_roll), squad, attacker)
    harms = [done for hit in hits if (done := harm(*hit, blow.kill_multiple)) != "none"]
    fit = squad.fit
    picks = _roll(ctx, "figure", len(fit), len(harms), squad) if len(fit) > 1 else (1,) * len(harms)
    struck = zip((fit[pick - 1] for pick in picks), harms, strict=True)
    return Volley(total, sides, remainder_roll, blow, hits, picks, wound(ctx, squad, struck))


def roll_hits(
    ctx: ActionContext, blow: HitDice, count: int, squad: Unit, attacker: Unit | None = None
) -> tuple[tuple[int, int], ...]:
    """The impact and armor dice of that many hits."""
    impacts = _roll(ctx, "impact", blow.impact.sides, count, attacker)
    return tuple(zip(impacts, _roll(ctx, "armor", blow.armor.sides, count, squad), strict=True))


def wound(ctx: ActionContext, squad: Unit, struck: Iterable[tuple[int, HitEffect]]) -> tuple[Casualty, ...]:
    """Do each harm to its figure. One who is wounded twice dies."""
    fates: dict[int, Health] = {}
    for figure, done in struck:
        if done != "none":
            fates[figure] = "dead" if done == "kill" or figure in fates else "wounded"
    return set_health(ctx, squad, fates)


@dataclass(frozen=True)
class Blast:
    """The occupant rolls of a unit that was caught inside."""

    unit: Unit
    force: int  # what each figure's armor die must exceed
    sides: int
    saves: tuple[int, ...]
    deadly: int  # one who is caught dies on this or less
    fates: tuple[int, ...]
    casualties: tuple[Casualty, ...]


def blast(ctx: ActionContext, unit: Unit, force: int) -> Blast:
    """The occupant roll."""
    rules = rules_of(ctx.table)
    sides, deadly = unit.armor_die(rules), rules.casualties.blast_dead
    saves = _roll(ctx, "occupants", sides, len(unit.fit), unit)
    caught = [figure for figure, save in zip(unit.fit, saves, strict=True) if save <= force]
    faces = _roll(ctx, "fate", 6, len(caught), unit)
    fates: dict[int, Health] = {
        figure: "dead" if face <= deadly else "wounded" for figure, face in zip(caught, faces, strict=True)
    }
    return Blast(unit, force, sides, saves, deadly, faces, set_health(ctx, unit, fates))


def set_health(ctx: ActionContext, unit: Unit, fates: dict[int, Health]) -> tuple[Casualty, ...]:
    for figure, health in fates.items():
        ctx.put(ctx.latest(unit).with_health(figure, health))
    return tuple(Casualty(unit.called(figure), health) for figure, health in fates.items())


def _roll(ctx: ActionContext, purpose: str, sides: int, count: int, unit: Unit | None) -> tuple[int, ...]:
    return ctx.roll(purpose, sides, count, piece=unit) if count else ()
