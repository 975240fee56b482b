"""The roll that a fighter makes against any attack."""

from collections.abc import Callable, Sequence

import data
from rules.dice.silhouette import Attempt, Check, net
from rules.engine.checks import NO_STAKE, Stake, check
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.state import Table
from rules.heavy_gear.models.character import Character, Cover
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Arc, Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex

TABLES = data.load("heavy_gear")
FULL_DEFENCE, EVASIVE, BRACED = 2, 3, 2

Modifiers = Sequence[tuple[int, str]]


def best_and_worst(modifiers: Modifiers) -> Modifiers:
    """Only the largest bonus and the largest penalty."""
    best, worst = max(modifiers), min(modifiers)
    return [modifier for modifier, counts in ((best, best[0] > 0), (worst, worst[0] < 0)) if counts]


COMBINE: dict[str, Callable[[Modifiers], Modifiers]] = {"sum": list, "best-and-worst": best_and_worst}


def cover_at(table: Table, place: Hex) -> Cover:
    cover: Cover = TABLES["terrain_cover"].get(layout(table).terrain.terrain_at(place), "none")
    return cover


def cover_of(table: Table, piece: Fighter, place: Hex | None = None) -> Cover:
    """On a map it is that of a character's hex, or of `place`, unless the GM has given them other cover."""
    if not isinstance(piece, Character):
        return "none"
    place = place or (at.hex if (at := table.position(piece)) else None)
    return cover_at(table, place) if place and piece.cover == "none" else piece.cover


def defence(
    table: Table, piece: Fighter, arc: Arc = "front", melee: str | None = None, cover: Cover | None = None
) -> Attempt | None:
    """None for a piece that can't defend, which counts as 0. `melee` is the skill that it is struck with."""
    if crew.disabled(table, piece):
        return None
    if isinstance(piece, Vehicle):
        evasive = (EVASIVE * piece.turn.evasive, "evasive")
        agility = [speeds.defending(piece), (piece.current_maneuver, "Maneuver"), evasive]
        combined = COMBINE[table.settings.defence](agility)
        return crew.skill(table, piece, "Piloting").plus(*combined, (TABLES["arc"][arc], arc))
    assert isinstance(piece, Character)
    skills = [crew.skill(table, piece, name) for name in filter(None, ["Dodge", melee])]
    cover = cover or cover_of(table, piece)
    return max(skills, key=lambda skill: skill.level + net(skill.modifiers)).plus(
        speeds.defending(piece),
        (TABLES["cover"][cover], f"{cover} cover"),
        (FULL_DEFENCE * piece.turn.evasive, "full defence"),
    )


def braced(piece: Fighter, attempt: Attempt) -> Attempt:
    """The defence with any command point that has been put on it, which can be done up to the last moment."""
    return attempt.plus((BRACED if piece.turn.braced else 0, "command point"))


def defend(ctx: ActionContext, piece: Fighter, attempt: Attempt | None, stake: Stake = NO_STAKE) -> Check | None:
    piece = ctx.latest(piece)
    if attempt is None or crew.disabled(ctx.table, piece):
        return None
    ctx.put(piece.this_turn(braced=max(0, piece.turn.braced - 1), evaded=piece.turn.evasive))
    return check(ctx, "defence", piece, braced(piece, attempt), stake)
