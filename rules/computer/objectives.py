"""Values places by a battle's objectives and goals, which matter more as the rounds run out."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from rules.computer import errands
from rules.computer.errands import Errand
from rules.computer.stakes import Stakes
from rules.core.piece import Piece, PieceId
from rules.engine.ground.placing import layout, require_position
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.interfaces.tactics import Tactics
from rules.engine.missions.goals import in_action, objectives_at
from rules.engine.missions.leaving import LeaveMap, exits, leavings
from rules.map.edges import Edge, from_edge
from rules.map.hexes import Hex

SLACK = 0.75  # the share of the rounds to come that a unit counts on for travel; fighting takes the rest
ERRAND_SLACK = 0.6  # the same on an errand, which the enemy will try to hold up
HASTE = 0.1  # the share of an errand's value that a round of travel puts at risk, when there is none to spare
UNESCORTED = 0.05  # the same for each hex by which a runner outruns its escort
THERE = 0.25  # the share that is as good as won at its end, while there are rounds left
RASHEST = 0.2  # the least of its points that a runner counts as at stake under fire


class Uses(NamedTuple):
    """What a unit does for its side's goals by standing in a hex."""

    holds: list[Hex]
    leaves: list[Edge]
    fetches: list[Hex]  # the wounded there


class Objectives:
    """What a place is worth to one unit, in units of average strength."""

    def __init__(self, tactics: Tactics, unit: Piece) -> None:
        view = self._view = tactics.view
        self._tactics, self._unit, self._stakes = tactics, unit, Stakes(view, unit.side)
        self.rounds_left = view.battle.rounds - view.round if view.battle else 0
        self._edges = [way.edge for way in exits(view, unit)]
        self._wounded = {} if unit.driven else errands.stranded(view, self._stakes, unit)
        self._carried: dict[PieceId, float] = {}

    @cached_property
    def errand(self) -> Errand | None:
        return errands.errand(self._view, self._stakes, self._unit) if self._edges or self._wounded else None

    @cached_property
    def assigned(self) -> Hex | None:
        """Where its errand ends, or the objective that it is to hold, or its place as an escort or in an ambush."""
        if self.errand:
            return self.errand.hex
        return self._to_hold or (errands.station(self._view, self._stakes, self._unit) if self._stakes.goals else None)

    def departures(self) -> Iterable[LeaveMap]:
        """The order to leave the map, if that is its errand and it is on the edge."""
        return leavings(self._view, self._unit) if self.errand and self.errand.edge else ()

    def uses(self, place: Hex) -> Uses:
        leaves = [edge for edge in self._edges if not from_edge(layout(self._view).terrain, edge, place)]
        beside = (at for at in self._wounded if place.distance(at) <= 1)
        fetches = [at for at in beside if not ruleset_of(self._unit).blocker(self._view, place, at)]
        return Uses(objectives_at(self._view, place), leaves, fetches)

    def worth(self, place: Hex, to_go: Callable[[Hex], float]) -> float:
        """`to_go` gives the rounds from a hex to the one that is assigned, if any is."""
        uses, stakes = self.uses(place), self._stakes
        if errand := self.errand:
            if errand.edge in uses.leaves or errand.hex in uses.fetches:
                return errand.value * (THERE if self.rounds_left else 1)
            rounds = to_go(place) + errand.spare
            haste = HASTE * rounds * min(1, rounds / (self.rounds_left + 1))
            return -errand.value * (haste + self.unescorted(place) + self._lateness(rounds, ERRAND_SLACK))
        goal, held = self._to_hold, 0.0
        for each in uses.holds:
            value = stakes.each_round[each] + (0 if self.rounds_left else stakes.at_the_end[each])
            held += value * (0.2 if each in self._secured else 1 if each == goal else 0.7)
        if not (goal and self.rounds_left):
            return held
        rounds = travel(to_go, place, goal)
        return held - stakes.each_round[goal] * rounds - stakes.at_the_end[goal] * self._lateness(rounds, SLACK)

    def unescorted(self, place: Hex) -> float:
        """The share of its errand's value that a runner puts at risk there, by being ahead of its escort."""
        if not (self.errand and self.errand.edge):
            return 0
        return UNESCORTED * max(0, self.errand.screen - from_edge(layout(self._view).terrain, self.errand.edge, place))

    def bounty(self, piece: Piece, place: Hex) -> float:
        """What it is worth, beyond its strength, to knock out that piece if it stands there."""
        stakes, rounds, goals = self._stakes, self.rounds_left, objectives_at(self._view, place)
        ground = (stakes.at_the_end[goal] / (2 + 2 * rounds) + stakes.each_round[goal] for goal in goals)
        return self.carried(piece) + max(ground, default=0)

    def carried(self, piece: Piece) -> float:
        """The same, wherever it stands."""
        if piece.id not in self._carried:
            self._carried[piece.id] = self._stakes.of(piece) * (self._prudence() if piece.id == self._unit.id else 1)
        return self._carried[piece.id]

    def _lateness(self, rounds: float, slack: float) -> float:
        return max(0, rounds - slack * self.rounds_left)

    def _prudence(self) -> float:
        """How much a runner's points still weigh against danger. Once it is late, to hide is to lose them too."""
        if not (self.errand and self.errand.edge):
            return 1
        rounds = self._tactics.rounds_to(self._unit, self.errand.hex)(require_position(self._view, self._unit).hex)
        return max(RASHEST, min(1, ERRAND_SLACK * self.rounds_left - rounds - self.errand.spare))

    @cached_property
    def _secured(self) -> set[Hex]:
        """The objectives that have a friend who is done for this round."""
        view, done = self._view, set(self._view.turns.done)
        settled = (view.position(it) for it in in_action(view) if it.side == self._unit.side and it.id in done)
        return {goal for at in settled if at for goal in objectives_at(view, at.hex)}

    @cached_property
    def _to_hold(self) -> Hex | None:
        """The quickest pairs first. Units that are left over back up the nearest that they can reach in time."""
        view, journeys = self._view, []
        free = [each for each in errands.company(view, self._unit) if not errands.way_out(view, self._stakes, each[0])]
        for (friend, place), goal in product(free, self._stakes.at_the_end):
            rounds = travel(self._tactics.rounds_to(friend, goal), place, goal)
            wanted = self.rounds_left or goal not in self._secured
            if wanted and rounds <= self.rounds_left + (friend.id not in view.turns.done):
                journeys.append((rounds, goal, friend.id))
        assigned: dict[PieceId, Hex] = {}
        for sharing in (False, True):
            for _, goal, unit in sorted(journeys):
                if sharing or goal not in assigned.values():
                    assigned.setdefault(unit, goal)
        return assigned.get(self._unit.id)


def travel(to_go: Callable[[Hex], float], place: Hex, goal: Hex) -> float:
    """The rounds to get beside the goal, which is enough to hold it."""
    distance = place.distance(goal)
    return to_go(place) * (distance - 1) / distance if distance > 1 else 0
