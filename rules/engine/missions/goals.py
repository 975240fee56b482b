"""Scores a battle's goals, and says when nothing can change its result. On a view, all is as the viewer knows it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.core.memo import memoised
from rules.core.piece import Piece, PieceId, Side
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.interfaces.ruleset import partners, price, ruleset_for, ruleset_of, unit_of
from rules.engine.models.battle import Battle, Goal, GoalKind
from rules.engine.models.state import Table
from rules.map.hexes import Hex


@dataclass(frozen=True)
class Scored(Public):
    """A side has won points that it can't lose."""

    side: Side
    points: float
    kind: GoalKind


@memoised
def in_action(table: Table) -> Sequence[Piece]:
    """The units on the table that count for something, as one in full flight doesn't."""
    return tuple(unit for unit in ruleset_for(table.game).turns.units(table) if unit.fighting_strength)


def objectives_at(table: Table, place: Hex) -> list[Hex]:
    """The objectives for which a unit in that hex counts: those that it is in or beside."""
    near = place, *place.neighbours()
    return [goal for goal in table.objectives if goal in near]


def holders(table: Table) -> dict[Hex, Side | None]:
    """For each objective, the only side in or beside it."""
    near: dict[Hex, set[Side]] = {goal: set() for goal in table.objectives}
    for unit in in_action(table):
        for goal in objectives_at(table, at.hex) if (at := table.position(unit)) else ():
            near[goal].add(unit.side)
    return {goal: sides.pop() if len(sides) == 1 else None for goal, sides in near.items()}


def worth(table: Table, goal: Goal, unit: Piece) -> float:
    """The points that hang on that unit, in a goal to exit, destroy or survive."""
    if not goal.covers(unit):
        return 0
    return goal.points * _shares(table).get(unit.id, 0) if goal.by_share else goal.points


def unit_prices(table: Table, side: Side) -> dict[PieceId, int]:
    """Of the side's units on and off the map, each with its pilot. One that never fights, as a casevac, has none."""
    parties = [partners(table, unit) for unit in _units(table) if unit.side == side]
    parties += [[*it.crew, it.unit] for it in table.forces[side].off_map]
    return {unit.id: price(table.rules, unit, *crew) for *crew, unit in parties if _fights(unit)}


@memoised
def _fights(unit: Piece) -> bool:
    return bool(unit.restored().fighting_strength)


def wounded_for(table: Table, goal: Goal, unit: Piece) -> int:
    """How many of the wounded figures that are with the unit count for a goal to evacuate."""
    wounded = ruleset_of(unit).turns.wounded_with(table, unit) if unit.side == goal.side else {}
    return sum(count for squad, count in wounded.items() if squad in goal.units or not goal.units)


def points(table: Table, side: Side) -> float:
    """The side's points if the battle ended now, to a tenth. With no goals, each objective is one."""
    battle = _battle(table)
    if not battle.goals:
        return Counter(holders(table).values())[side]
    total = round(battle.forces[side].points + sum(_standing(table, goal) for goal in battle.goals_of(side)), 1)
    return int(total) if total == int(total) else total


def score(ctx: ActionContext, side: Side, kind: GoalKind, won: float) -> None:
    """Give the side points for good."""
    if won:
        ctx.change_force(side, points=ctx.table.forces[side].points + won)
        ctx.tell(Scored(side, won, kind))


def score_round(ctx: ActionContext) -> None:
    """As a round ends, score the objectives that count every round."""
    for side in ctx.table.forces:
        goals = (goal for goal in _battle(ctx.table).goals_of(side) if goal.each_round)
        score(ctx, side, "hold", sum(goal.points * _held(ctx.table, goal) for goal in goals))


def beaten(table: Table) -> list[Side]:
    """The sides that are wiped out: they have nothing in action, on its way or gone out."""
    return [side for side in _absent(table) if not any(it.unit.fighting_strength for it in table.forces[side].gone)]


def has_nothing_left_to_win(table: Table) -> bool:
    """Whether the battle has nothing left to fight for. A side that is alone plays on while it can catch up."""
    battle, absent = _battle(table), _absent(table)
    present = [side for side in battle.forces if side not in absent]
    if not (battle.goals and present):
        return bool(beaten(table)) or not present
    if not absent:
        return not any(_is_open(table, goal) for goal in battle.goals) and len({points(table, s) for s in present}) > 1
    behind = points(table, absent[0]) - points(table, present[0])
    to_win = round(sum(_to_win(table, goal) for goal in battle.goals_of(present[0])), 1)
    return not to_win or not 0 <= behind <= to_win or (behind == 0 and bool(beaten(table)))


def _battle(table: Table) -> Battle:
    assert table.battle is not None
    return table.battle


def _units(table: Table) -> list[Piece]:
    """Those on the table, in action or not."""
    return [piece for piece in table.pieces.values() if unit_of(table, piece).id == piece.id]


@memoised
def _shares(table: Table) -> Mapping[PieceId, float]:
    """Each unit's share of its side's price. One in the fog is taken to cost at least as much as its enemy."""
    forces = table.forces
    prices = {side: force.prices or unit_prices(table, side) for side, force in forces.items()}
    most = max(sum(each.values()) for each in prices.values())
    totals = {side: most if it.withheld and table.fogged else sum(prices[side].values()) for side, it in forces.items()}
    return {unit: cost / totals[side] for side in forces for unit, cost in prices[side].items()}


def _held(table: Table, goal: Goal) -> int:
    return sum(side == goal.side and place in goal.hexes for place, side in holders(table).items())


def _standing(table: Table, goal: Goal) -> float:
    """The points that the goal gives at the end, if things stay as they are."""
    if goal.kind == "hold":
        return 0 if goal.each_round else goal.points * _held(table, goal)
    if goal.kind in ("exit", "evacuate"):
        return 0  # they were scored on leaving
    left = {unit.id for unit in in_action(table)}
    lost = sum(worth(table, goal, unit) for unit in _units(table) if unit.id not in left)
    return lost if goal.kind == "destroy" else goal.points * max(1, len(goal.units)) - lost


def _absent(table: Table) -> list[Side]:
    """The sides that have nothing in action or on its way. Reserves can't come with nobody to call them."""
    forces, fielded = table.forces, {unit.side for unit in in_action(table)}
    return [
        side for side, force in forces.items() if side not in fielded and not any(it.round for it in force.reserves)
    ]


def _in_play(table: Table) -> list[Piece]:
    """The units that are in action, or may yet come."""
    absent, forces = _absent(table), table.forces
    return [*in_action(table), *(it.unit for side in forces if side not in absent for it in forces[side].reserves)]


def _to_win(table: Table, goal: Goal) -> float:
    """The most that the goal can add for a side that has no enemy left."""
    if goal.kind == "hold":
        times = _battle(table).rounds - table.round + 1 if goal.each_round else 1
        return goal.points * len(goal.hexes) * times - _standing(table, goal)
    if goal.kind == "evacuate":
        return goal.points * sum(wounded_for(table, goal, unit) for unit in _units(table))
    return sum(worth(table, goal, unit) for unit in _in_play(table)) if goal.kind == "exit" else 0


def _is_open(table: Table, goal: Goal) -> bool:
    """Whether its points can still change."""
    return goal.kind == "hold" or any(map(goal.covers, _in_play(table))) or _to_win(table, goal) > 0
