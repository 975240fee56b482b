"""Who commands a side, and how well."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.piece import Side
from rules.dice.silhouette import net
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.units import crew


class Commander(NamedTuple):
    piece: Fighter
    leadership: int
    tactics: int


@dataclass(frozen=True)
class TacticalPointsDrawn:
    side: Side
    leader: Fighter
    points: int


@dataclass(frozen=True)
class Succession:
    heir: Fighter


def commander(table: Table, side: Side) -> Commander | None:
    """The named leader. Under the tactical rules the assistant succeeds, and then the best crew."""
    command = table.battlefield.command(side)
    leader = _serving(table, side, command.leader)
    if table.settings.command_points == "addenda":
        return _rated(table, leader) if leader else None
    if leader:
        return _rated(table, leader, leadership=1, tactics=1)
    if assistant := _serving(table, side, command.assistant):
        return _rated(table, assistant, leadership=1)
    rest = [_rated(table, piece) for piece in crew.units(table, side) if not crew.disabled(table, piece)]
    return max(rest, key=lambda candidate: (candidate.leadership, not candidate.piece.hidden), default=None)


def leads(table: Table, piece: Fighter) -> bool:
    chief = commander(table, piece.side)
    return chief is not None and crew.operator(table, chief.piece).id == crew.operator(table, piece).id


def enemy_tactics(table: Table, side: Side) -> int:
    enemies = (commander(table, other) for other in table.sides if other != side)
    return max((enemy.tactics for enemy in enemies if enemy), default=0)


def pool(table: Table, piece: Fighter, skill: str) -> int:
    """A skill's level with its attribute and wounds, as a number of points."""
    attempt = crew.skill(table, piece, skill)
    return max(0, attempt.level + net(attempt.modifiers))


def is_group(table: Table, side: Side) -> bool:
    return sum(not crew.disabled(table, piece) for piece in crew.units(table, side)) > 1


def draw_tactical_points(scene: Scene) -> None:
    """Give each side that has named a leader its pool, once a combat."""
    table = scene.table
    for side, command in table.battlefield.commands.items():
        chief = commander(table, side) if command.leader and command.tcp is None else None
        if chief is None:
            continue
        if table.settings.command_points == "tactical":
            points = chief.tactics
        elif is_group(table, side):
            points = pool(table, chief.piece, "Tactics")
        else:
            continue
        scene.change_command(side, tcp=points)
        scene.tell(TacticalPointsDrawn(side, chief.piece, points))


def _serving(table: Table, side: Side, piece_id: str | None) -> Fighter | None:
    named = table.get(piece_id, Fighter)
    piece = crew.unit(table, named) if named else None
    return piece if piece and piece.side == side and not crew.disabled(table, piece) else None


def _rated(table: Table, piece: Fighter, leadership: int = 0, tactics: int = 0) -> Commander:
    """Rank improves a nameless crew. A character has skills of their own."""
    if not isinstance(crew.operator(table, piece), Vehicle):
        leadership = tactics = 0
    return Commander(
        piece,
        crew.skill(table, piece, "Leadership").level + leadership,
        crew.skill(table, piece, "Tactics").level + tactics,
    )
