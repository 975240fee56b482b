"""How far a character goes on a map at each pace, and the pace that a distance takes."""

from typing import get_args

from rules.core.refusals import Refusal
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import FAST, PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Pace

PACES: tuple[Pace, ...] = get_args(Pace)


def hex_widths(table: Table, character: Character, pace: Pace) -> int:
    """What that pace pays for in a round, which outside the RPG is several of a character's."""
    rules = rules_of(table)
    rounds = 1 if table.game == "rpg" else rules.driving.character_rounds
    return int(character.metres_at(rules, pace) * rounds / table.scale)


def fastest(character: Character) -> Pace:
    """An attack holds them to the pace that they made it at, and aiming to none."""
    if character.turn.aiming or character.turn.weapons_fired:
        return character.pace if character.turn.moved else "still"
    return "walk" if character.wounds.lame else "sprint"


def left(table: Table, character: Character) -> int:
    """The hex-widths that they may still pay this round, which is at least 1 while they may take a first step."""
    return max(int(may_step(character)), hex_widths(table, character, fastest(character)) - character.turn.walked)


def may_step(character: Character) -> bool:
    """One hex is always allowed, whatever it costs."""
    return not character.turn.walked and fastest(character) != "still"


def after(table: Table, character: Character, cost: int) -> Pace:
    """Their pace once they have paid that much more: the slowest that covers it, or a faster one that they declared."""
    paid, declared = character.turn.walked + cost, character.pace if character.turn.moved else "still"
    needed: Pace = next((pace for pace in PACES if paid <= hex_widths(table, character, pace)), "sprint")
    return min(max(needed, declared, key=PACES.index), fastest(character), key=PACES.index)


def require_possible(character: Character, declared: Pace) -> None:
    """On a map a pace can be declared ahead of the move, to fire first, but not against what has been done."""
    if PACES.index(declared) > PACES.index(fastest(character)):
        raise Refusal(
            f"{character.name} has attacked or aimed while {PACE_NAMES[fastest(character)]}, and keeps to that."
        )
    if character.turn.walked and PACES.index(declared) < PACES.index(character.pace):
        raise Refusal(
            f"{character.name} has been {PACE_NAMES[character.pace]} this round, and can't slow until the next."
        )


def require_legs(character: Character, pace: Pace | None) -> None:
    if pace in FAST and character.wounds.lame:
        raise Refusal(f"{character.name} can't use a leg, and can walk at best. Give pace:walk.")
