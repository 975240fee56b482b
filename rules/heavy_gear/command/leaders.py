"""Who commands a side, and how well."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.core.memo import memoised
from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import NeedsChoice, Refusal
from rules.dice.silhouette import net
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, InSight, Mentions
from rules.engine.models.state import Table
from rules.engine.permissions import controls, is_public
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.state import battlefield, change_command
from rules.heavy_gear.units import crew


class Commander(NamedTuple):
    """A side's leader, with the skill levels that count."""

    piece: Fighter
    leadership: int
    tactics: int


@dataclass(frozen=True)
class TacticalPointsDrawn(Event):
    """A side has its pool of points for the combat."""

    side: Side
    leader: Fighter
    points: int

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        return self if view.shares([self.side]) and view.knows(self.leader) else None


@dataclass(frozen=True)
class Succession(InSight):
    """A leader has fallen, and another takes command."""

    heir: Fighter

    def named(self) -> Mentions:
        return [self.heir]


@memoised
def commander(table: Table, side: Side) -> Commander | None:
    """The named leader. Under the tactical rules the assistant succeeds, and then the best crew."""
    command = battlefield(table).command(side)
    leader = _serving(table, side, command.leader)
    if table.settings.command_points == "addenda":
        return _rated(table, leader) if leader else None
    rank = rules_of(table).command
    if leader:
        return _rated(table, leader, rank.leader_leadership, rank.leader_tactics)
    if assistant := _serving(table, side, command.assistant):
        return _rated(table, assistant, rank.assistant_leadership)
    rest = [_rated(table, piece) for piece in crew.units(table, side) if not crew.disabled(table, piece)]
    return max(rest, key=lambda candidate: (candidate.leadership, not candidate.piece.hidden), default=None)


def leads(table: Table, piece: Fighter) -> bool:
    chief = commander(table, piece.side)
    return chief is not None and crew.operator(table, chief.piece).id == crew.operator(table, piece).id


def led_side(table: Table, actor: Actor, sides: Iterable[Side]) -> Side:
    """The one of `sides` whose commander the actor controls, with their own before those that they merely can."""
    chiefs = {side: chief.piece for side in sides if (chief := commander(table, side))}
    mine = [side for side, chief in chiefs.items() if controls(table, actor.id, chief)]
    mine = [side for side in mine if chiefs[side].owner == actor.id] or mine
    if len(mine) > 1:
        raise NeedsChoice("For which side?", "side", {side: table.side_name(side) for side in mine})
    if not mine:
        raise Refusal("That is for a side's leader, and you have none that can. Name one with /cp leader.")
    return mine[0]


def enemy_tactics(table: Table, side: Side) -> int:
    enemies = (commander(table, other) for other in table.sides if other != side)
    return max((enemy.tactics for enemy in enemies if enemy), default=0)


def pool(table: Table, piece: Fighter, skill: str) -> int:
    """A skill's level with its attribute and wounds, as a number of points."""
    attempt = crew.skill(table, piece, skill)
    return max(0, attempt.level + net(attempt.modifiers))


def is_group(table: Table, side: Side) -> bool:
    able = sum(not crew.disabled(table, piece) for piece in crew.units(table, side))
    return able >= rules_of(table).command.group_size


def appoint_by_order(ctx: ActionContext) -> None:
    """A side that names no leader has its first piece, and under the tactical rules its second as assistant."""
    table = ctx.table
    for side in table.sides:
        if battlefield(table).command(side).leader is None and (units := crew.units(table, side)):
            leader, *others = (crew.operator(table, unit).id for unit in units)
            assistant = next(iter(others), None) if table.settings.command_points == "tactical" else None
            change_command(ctx, side, leader=leader, assistant=assistant)


def draw_tactical_points(ctx: ActionContext) -> None:
    """Give each side that has named a leader its pool, once a combat."""
    table = ctx.table
    for side, command in battlefield(table).commands.items():
        chief = commander(table, side) if command.leader and command.tcp is None else None
        if chief is None:
            continue
        if table.settings.command_points == "tactical":
            points = chief.tactics
        elif is_group(table, side):
            points = pool(table, chief.piece, "Tactics")
        else:
            continue
        change_command(ctx, side, tcp=points)
        if table.fogged or is_public(table, chief.piece):
            ctx.tell(TacticalPointsDrawn(side, chief.piece, points))


def _serving(table: Table, side: Side, piece_id: str | None) -> Fighter | None:
    named = table.get(piece_id, Fighter)
    piece = crew.unit(table, named) if named else None
    return piece if piece and piece.side == side and not crew.disabled(table, piece) else None


def _rated(table: Table, piece: Fighter, leadership: int = 0, tactics: int = 0) -> Commander:
    """Rank improves a nameless crew. A character has skills of their own."""
    if isinstance(crew.operator(table, piece), Character):
        leadership = tactics = 0
    return Commander(
        piece,
        crew.skill(table, piece, "Leadership").level + leadership,
        crew.skill(table, piece, "Tactics").level + tactics,
    )
