"""Heavy Gear's sheets and command points, as the shared rolls use them."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rules.core.refusals import Refusal
from rules.core.text import suggestion
from rules.engine.context import ActionContext
from rules.engine.interfaces.skills import NamedRoll, Skills
from rules.engine.models.state import Table
from rules.heavy_gear.command import points
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.skill import INFORMATION_WARFARE, MAX_SKILL_NAME, PER_KIND, skill_key
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew, skills

DERIVED = ("Health", "Strength")
_TRAITS = {skill_key(name): attribute for name, attribute in skills.ATTRIBUTE_NAMES.items()}
_EVERYBODYS: Mapping[str, str] = {**skills.SPELLINGS, **_TRAITS, **{skill_key(name): name for name in DERIVED}}


class FighterSkills(Skills[Fighter]):
    """Lets /roll, /odds and re-rolls read a character's or vehicle's sheet and spend its points."""

    kind = Fighter

    def is_skill(self, words: str) -> bool:
        typed = skill_key(words)
        return _leading(words.split(), _EVERYBODYS)[0] is not None or any(key.startswith(typed) for key in _EVERYBODYS)

    def sheet_holder(self, table: Table, piece: Fighter) -> Fighter:
        return crew.operator(table, piece)

    def roll_named(self, table: Table, piece: Fighter, words: str) -> NamedRoll:
        found = by_name(table, piece, words)
        return replace(found, attempt=found.attempt.plus(*multi_action_penalty(table, piece)))

    def require_able(self, table: Table, piece: Fighter, roll: str) -> None:
        """The body of somebody who is down but alive can still be tested."""
        who = crew.operator(table, piece)
        alive = isinstance(who, Character) and not who.wounds.dead
        if not (alive and roll in (*DERIVED, *_TRAITS.values())):
            crew.require_able(table, who)

    def has_dice_points(self, table: Table, piece: Fighter) -> bool:
        return points.buys_dice(table) and piece.side in battlefield(table).commands

    def dice_points(self, table: Table, piece: Fighter) -> int:
        return sum(points.available(table, piece)) // points.die_price(table) if points.buys_dice(table) else 0

    def require_dice_points(self, table: Table, piece: Fighter, count: int) -> None:
        points.require_dice_points(table, piece, count)

    def pay_points(self, ctx: ActionContext, piece: Fighter, count: int) -> int:
        price = points.die_price(ctx.table)
        return points.pay_points(ctx, piece, count * price) // price

    def dice_bought(self, table: Table, piece: Fighter) -> int:
        return crew.operator(table, piece).turn.bought_dice

    def use_dice(self, ctx: ActionContext, piece: Fighter, count: int) -> None:
        holder = crew.operator(ctx.table, piece)
        ctx.put(holder.this_turn(bought_dice=holder.turn.bought_dice - count))


def by_name(table: Table, piece: Fighter, words: str) -> NamedRoll:
    """Read "small arms", "agi", "gunnery (air)" or "iw jamming" against the piece's sheet."""
    who = crew.operator(table, piece)
    own = {skill_key(skill.name): skill.name for skill in who.skills} if isinstance(who, Character) else {}
    key, rest = _leading(re.findall(r"\([^()]*\)|[^\s(]+", words), own, _TRAITS, _EVERYBODYS)
    if key is None:
        if any(skill_key(words).startswith(removed) for removed in skills.REMOVED):
            raise Refusal(f"{skills.SNIPER}. Roll the weapon's own skill, such as small arms.")
        hint = suggestion(words, [*own.values(), *_EVERYBODYS.values()]) or " Try dice such as 3+1, or /add skill."
        raise Refusal(f"{who.name} has no skill or attribute called “{words}”.{hint}")
    name = _TRAITS.get(key) or own.get(key) or _EVERYBODYS[key]
    if key in _TRAITS or (name in DERIVED and key not in own):
        return NamedRoll(name, crew.attribute(table, piece, name), " ".join(rest))
    remark = f"That skill is now part of {INFORMATION_WARFARE}." if key in skills.REPLACED else ""
    learned = who.skill(name).specializations if isinstance(who, Character) else ()
    specialties = {skill_key(spelling): each for each in learned for spelling in (each, f"({each})")}
    special, rest = _leading(rest, specialties)
    if name in PER_KIND and isinstance(who, Character) and rest and rest[0].startswith("("):
        name, rest = f"{name} {rest[0]}"[:MAX_SKILL_NAME], rest[1:]
    return NamedRoll(
        name, crew.skill(table, piece, name, [specialties[special]] if special else []), " ".join(rest), remark
    )


def _leading(words: list[str], *choices: Mapping[str, str]) -> tuple[str | None, list[str]]:
    """The key that the most leading words stand for, and the words left over."""
    whole = skill_key(" ".join(words))
    for length in range(len(words), 0, -1):
        key = skill_key(" ".join(words[:length]))
        if any(key in names for names in choices):
            return key, words[length:]
        # A beginning will do only for the whole text, and only if it is long enough to be meant.
        for names in choices if key == whole and len(" ".join(words)) > 3 else ():
            if len(begun := {name: other for other, name in names.items() if other.startswith(key)}) == 1:
                return begun.popitem()[1], []
    return None, words
