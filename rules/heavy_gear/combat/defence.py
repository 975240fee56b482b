"""The roll that a fighter makes against any attack."""

from collections.abc import Callable

from rules.core.memo import memoised
from rules.dice.silhouette import Attempt, Check, net
from rules.engine.checks import NO_STAKE, Stake, check
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.models.state import Table
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc, Cover, Fighter, Modifiers
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex


def best_and_worst(modifiers: Modifiers) -> Modifiers:
    """Only the largest bonus and the largest penalty."""
    best, worst = max(modifiers), min(modifiers)
    return [modifier for modifier, counts in ((best, best[0] > 0), (worst, worst[0] < 0)) if counts]


COMBINE: dict[str, Callable[[Modifiers], Modifiers]] = {"sum": list, "best-and-worst": best_and_worst}


def cover_of(table: Table, piece: Fighter, place: Hex | None = None) -> Cover:
    """Its cover where it is, or in `place`."""
    terrain = layout(table).terrain.terrain_at(place) if place else ground_under(table, piece).terrain_under(piece)
    return piece.cover_in(rules_of(table), terrain)


@memoised
def defence(
    table: Table, piece: Fighter, arc: Arc = "front", melee: str | None = None, cover: Cover | None = None
) -> Attempt | None:
    """None for a piece that can't defend, which counts as 0. `melee` is the skill that it is struck with."""
    if crew.disabled(table, piece):
        return None
    skills = [
        crew.skill(table, piece, name)
        for name in filter(None, [piece.defence_skill, None if piece.vehicle_scale else melee])
    ]
    modifiers = piece.defence_modifiers(
        rules_of(table), arc, cover or cover_of(table, piece), COMBINE[table.settings.defence]
    )
    return max(skills, key=lambda skill: skill.level + net(skill.modifiers)).plus(*modifiers)


def braced(table: Table, piece: Fighter, attempt: Attempt) -> Attempt:
    """The defence with any command point that has been put on it, which can be done up to the last moment."""
    return attempt.plus((rules_of(table).command.defence_bonus if piece.turn.braced else 0, "command point"))


def defend(ctx: ActionContext, piece: Fighter, attempt: Attempt | None, stake: Stake = NO_STAKE) -> Check | None:
    piece = ctx.latest(piece)
    if attempt is None or crew.disabled(ctx.table, piece):
        return None
    ctx.put(piece.this_turn(braced=max(0, piece.turn.braced - 1), evaded=piece.turn.evasive))
    return check(ctx, "defence", piece, braced(ctx.table, piece, attempt), stake)
