"""Choosing a weapon, and what goes into any roll made with one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name, matching, pick
from rules.dice.silhouette import Attempt, Modifier, nonzero
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.pieces import synonyms
from rules.heavy_gear.damage import hits
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.stock import STOCK
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.ranges import Reach
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew


@memoised
def carried(piece: Fighter) -> Sequence[Weapon]:
    return piece.arms()


def slot_named(piece: Fighter, typed: str) -> int:
    """The place among `carried` of the weapon that a name means."""
    held = [weapon.name for weapon in carried(piece)]
    short = STOCK["weapon_names"].get(fold_name(typed), "").partition("/")[0]
    short = short or ("" if matching(typed, held) else synonyms.meant(typed, held) or "")
    own = any(fold_name(name) == fold_name(typed) for name in held)
    ending = [name for name in held if fold_name(name).endswith(f" {fold_name(typed).removeprefix('frag ')}")]
    if len(ending) == 1 and not (short or matching(typed, held)):  # "grenade", or "pistol"
        return held.index(ending[0])
    return held.index(pick(typed if own or not short else short, dict.fromkeys(held), f"weapon on {piece.name}"))


def usable(piece: Fighter, slot: int) -> Weapon:
    """The weapon in that place, if the piece can use it."""
    if not 0 <= slot < len(carried(piece)):
        raise Refusal(f"{piece.name} has no weapon. Give it one with /add weapon.")
    piece.require_usable(weapon := carried(piece)[slot])
    return weapon


def first_that_fits(piece: Fighter, trial: Callable[[int], object], prefer: Callable[[Weapon], int]) -> int:
    """The place of the first weapon for which `trial` doesn't refuse.

    Those to `prefer` are tried first, so if none fits, the refusal is about one of them.
    """
    refusals = []
    for slot in sorted(range(len(piece.weapons)), key=lambda slot: -prefer(piece.weapons[slot])) or [0]:
        try:
            trial(slot)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return slot
    raise refusals[0]


def short_of(piece: Fighter, weapon: Weapon, needed: int, purpose: str) -> Refusal:
    left = counted(weapon.ammo or 0, "rocket" if weapon.rockets else "shot")
    return Refusal(f"{piece.name}'s {weapon.name} has {left} left, and {purpose} takes {needed}. Use /reload.")


def multiplier(piece: Fighter, weapon: Weapon) -> int:
    return weapon.dm + (piece.melee_bonus(weapon) or 0)


def melee_skill(piece: Fighter, weapon: Weapon) -> str | None:
    """The skill with which a blow from it can be parried. None if it is no melee weapon."""
    return None if piece.melee_bonus(weapon) is None else weapon.skill


class Handling(NamedTuple):
    """What an attack roll takes from the firer and the weapon."""

    skill: Attempt
    haste: tuple[Modifier, ...]  # for declaring more actions

    def roll(self, reach: Reach, speed: Modifier, *circumstances: Modifier) -> Attempt:
        return self.skill.plus((reach.modifier, reach.name), speed, *self.haste, *circumstances)


@memoised
def handling(table: Table, piece: Fighter, weapon: Weapon) -> Handling:
    on_roll, _ = hits.accuracy(table.settings, weapon, by_vehicle=piece.vehicle_scale)
    skill = crew.skill(table, piece, piece.skill_with(weapon), [weapon.name]).plus(
        piece.control_of(rules_of(table), weapon),
        (on_roll, "accuracy"),
        (-weapon.penalty, "weapon damage"),
    )
    return Handling(skill, nonzero(*multi_action_penalty(table, piece)))


def aim(table: Table, piece: Fighter, weapon: Weapon, reach: Reach) -> Attempt:
    return handling(table, piece, weapon).roll(reach, speeds.attacking(table, piece))


def fire(ctx: ActionContext, piece: Fighter, weapon: Weapon, shots: int) -> Weapon:
    piece = ctx.latest(piece)
    weapon = next((held for held in piece.weapons if held.name == weapon.name), weapon).spending(shots)
    ctx.put(piece.after_firing(weapon))
    return weapon
