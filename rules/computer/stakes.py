"""Turns a battle's points into the computer's own measure, the strength of an average unit."""

from rules.core.piece import Piece, Side
from rules.engine.missions.goals import in_action, worth, wounded_for
from rules.engine.models.battle import Goal
from rules.engine.view import TableView
from rules.map.hexes import Hex

HOLDING = 1.5  # what an objective is worth in a battle with no goals
MISSION = 1.5  # what all the points on offer are worth, in whole forces
LEAST_FORCE = 3  # units, or a side that has lost many would stop caring


class Stakes:
    """What one side stands to gain or lose by each unit and hex. Denying the enemy a point is as good as scoring it."""

    def __init__(self, view: TableView, side: Side) -> None:
        self._view, self.goals = view, view.battle.goals if view.battle else ()
        self.at_the_end = dict.fromkeys(view.battle.objectives if view.battle else (), 0 if self.goals else HOLDING)
        self.each_round: dict[Hex, float] = dict.fromkeys(self.at_the_end, 0)
        on_offer = max(
            (sum(self._most(it) for it in self.goals if it.side == goal.side) for goal in self.goals), default=1
        )
        self.per_point = MISSION * max(LEAST_FORCE, sum(unit.side == side for unit in in_action(view))) / on_offer
        for goal in self.goals:
            values = self.each_round if goal.each_round else self.at_the_end
            values |= {place: max(values[place], goal.points * self.per_point) for place in goal.hexes}

    def of(self, unit: Piece) -> float:
        """What hangs on that unit's staying in action, be it friend or enemy."""
        view = self._view
        carried = (goal.points * wounded_for(view, goal, unit) for goal in self.goals if goal.kind == "evacuate")
        own = (worth(view, goal, unit) for goal in self.goals if goal.kind not in ("hold", "evacuate"))
        return (sum(carried) + sum(own)) * self.per_point

    def _most(self, goal: Goal) -> int:
        view = self._view
        if goal.kind == "hold":
            return goal.points * len(goal.hexes) * (view.battle.rounds if view.battle and goal.each_round else 1)
        if goal.kind == "evacuate":
            return goal.points * max(1, sum(wounded_for(view, goal, unit) for unit in view.pieces.values()))
        return goal.points * max(1, len(goal.units))
