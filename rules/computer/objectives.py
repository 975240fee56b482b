"""Values places by the objectives. Only who holds them at the end counts, so they matter more as rounds run out."""

from collections.abc import Callable
from functools import cached_property
from itertools import product

from rules.battles.victory import in_action, objectives_at
from rules.core.piece import Piece, PieceId
from rules.engine.tactics import Tactics
from rules.map.hexes import Hex

HOLDING = 1.5  # what an objective is worth in the last round, in units of average strength
SLACK = 0.75  # the share of the rounds to come that a unit counts on for travel; fighting takes the rest


class Objectives:
    """What a place is worth to one unit, in units of average strength."""

    def __init__(self, tactics: Tactics, unit: Piece) -> None:
        view = self._view = tactics.view
        self._tactics, self._unit = tactics, unit
        self._goals = view.battle.objectives if view.battle else ()
        self.rounds_left = view.battle.rounds - view.round if view.battle else 0
        self._friends = [(p, at.hex) for p in in_action(view) if p.side == unit.side and (at := view.position(p))]
        settled = [place for friend, place in self._friends if not self.rounds_left and friend.id in view.turns.done]
        self._secured = {goal for place in settled for goal in objectives_at(view, place)}

    @cached_property
    def assigned(self) -> Hex | None:
        """The objective that the unit is to hold at the end."""
        return self._assignments().get(self._unit.id)

    def worth(self, place: Hex, to_go: Callable[[Hex], float]) -> float:
        """`to_go` gives the rounds from a hex to the assigned objective, if it has one."""
        if self.rounds_left:
            late = _travel(to_go, place, self.assigned) - SLACK * self.rounds_left if self.assigned else 0
            return -HOLDING * max(0, late)
        held = objectives_at(self._view, place)
        return HOLDING * sum(0.2 if goal in self._secured else 1 if goal == self.assigned else 0.7 for goal in held)

    def bounty(self, place: Hex) -> float:
        """What it is worth, beyond its strength, to knock out an enemy who stands there."""
        return HOLDING / (2 + 2 * self.rounds_left) if objectives_at(self._view, place) else 0

    def _assignments(self) -> dict[PieceId, Hex]:
        """The quickest pairs first. Units that are left over back up the nearest that they can reach in time."""
        journeys = []
        for (friend, place), goal in product(self._friends, self._goals):
            rounds = _travel(self._tactics.rounds_to(friend, goal), place, goal)
            if goal not in self._secured and rounds <= self.rounds_left + (friend.id not in self._view.turns.done):
                journeys.append((rounds, goal, friend.id))
        assigned: dict[PieceId, Hex] = {}
        for sharing in (False, True):
            for _, goal, unit in sorted(journeys):
                if sharing or goal not in assigned.values():
                    assigned.setdefault(unit, goal)
        return assigned


def _travel(to_go: Callable[[Hex], float], place: Hex, goal: Hex) -> float:
    """The rounds to get beside the goal, which is enough to hold it."""
    distance = place.distance(goal)
    return to_go(place) * (distance - 1) / distance if distance > 1 else 0
