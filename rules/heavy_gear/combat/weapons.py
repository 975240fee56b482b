"""Choosing a weapon, and what goes into any roll made with one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name, matching, pick
from rules.dice.silhouette import Attempt, Modifier, nonzero
from rules.engine import synonyms
from rules.engine.context import ActionContext
from rules.engine.state import Table
from rules.heavy_gear.damage import hits
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.stock import STOCK
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.ranges import Reach
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew

MELEE_SKILLS = ("Melee", "Hand-to-Hand")
UNARMED = Weapon(name="unarmed", dm=0, skill="Hand-to-Hand", ballistic=False)


@memoised
def carried(piece: Fighter) -> Sequence[Weapon]:
    """With bare hands last. A character throws a grenade a metre farther for each point of Strength."""
    if not isinstance(piece, Character):
        return piece.weapons
    return [*(w.but(range=max(1, w.range + piece.strength)) if is_grenade(w) else w for w in piece.weapons), UNARMED]


def is_grenade(weapon: Weapon) -> bool:
    """Whether it has a blast and is thrown, where a mortar's or a rocket's is fired."""
    return bool(weapon.radius) and weapon.skill != "Heavy Weapons"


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
    weapon = carried(piece)[slot]
    if weapon.destroyed or (isinstance(piece, Vehicle) and piece.damage.disarmed):
        raise Refusal(f"{piece.name}'s {weapon.name} is out of action. Name another, or repair it with /heal.")
    handless = isinstance(piece, Character) and all(piece.wounds.useless(f"{s} hand") for s in ("left", "right"))
    if handless and weapon is not UNARMED:
        raise Refusal(f"{piece.name} has no usable hand for a weapon. Attack with weapon:unarmed.")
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


def is_melee(piece: Fighter, weapon: Weapon) -> bool:
    return isinstance(piece, Character) and weapon.skill in MELEE_SKILLS


def multiplier(piece: Fighter, weapon: Weapon) -> int:
    own = piece.melee_damage(weapon.skill) if isinstance(piece, Character) and is_melee(piece, weapon) else 0
    return weapon.dm + own


class Handling(NamedTuple):
    """What an attack roll takes from the firer and the weapon."""

    skill: Attempt
    haste: tuple[Modifier, ...]  # for declaring more actions

    def roll(self, reach: Reach, speed: Modifier, *circumstances: Modifier) -> Attempt:
        return self.skill.plus((reach.modifier, reach.name), speed, *self.haste, *circumstances)


@memoised
def handling(table: Table, piece: Fighter, weapon: Weapon) -> Handling:
    vehicle = piece if isinstance(piece, Vehicle) else None
    on_roll, _ = hits.accuracy(table.settings, weapon, by_vehicle=bool(vehicle))
    skill = crew.skill(table, piece, "Gunnery" if vehicle else weapon.skill, [weapon.name]).plus(
        (vehicle.current_fire_control if vehicle else 0, "Fire Control"),
        (on_roll, "accuracy"),
        (-weapon.penalty, "weapon damage"),
    )
    return Handling(skill, nonzero(*multi_action_penalty(table, piece)))


def aim(table: Table, piece: Fighter, weapon: Weapon, reach: Reach) -> Attempt:
    return handling(table, piece, weapon).roll(reach, speeds.attacking(table, piece))


def fire(ctx: ActionContext, piece: Fighter, weapon: Weapon, shots: int) -> Weapon:
    piece = ctx.latest(piece)
    weapon = next((held for held in piece.weapons if held.name == weapon.name), weapon).spending(shots)
    piece = piece.but(aim=None) if isinstance(piece, Character) else piece
    ctx.put(piece.with_weapon(weapon).this_turn(weapons_fired=piece.turn.weapons_fired + 1))
    return weapon
