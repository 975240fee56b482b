"""Cheapest paths with facing. The game says what each step and turn costs."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.map.hexes import FACINGS, Facing, Hex
from rules.map.search import POINT, Node, connected, search
from rules.map.step_costs import StepCosts

MAX_WAYPOINTS, MAX_LENGTH = 40, 200  # far beyond any move; they keep one order from taking seconds
UNLIMITED = 1 << 30
_NO_TURN = [0] * len(FACINGS)


@dataclass(frozen=True)
class Mover:
    """A piece about to move. It may turn before each hex, and once at the end."""

    start: Hex
    facing: Facing | None  # None for a piece that has none, and so turns for free
    turn_costs: tuple[int, int, int] = (0, 0, 0)  # for one, two and three sides
    reverse: bool = False  # it moves into the hex behind
    avoid: Collection[Hex] = frozenset()  # entered only when that is cheaper
    paid_to_turn: bool = False  # its turn in the starting hex is free


class Step(NamedTuple):
    """A hex on a path, with the facing on entering it and all that has been spent by then."""

    hex: Hex
    facing: Facing | None
    cost: int


@dataclass(frozen=True)
class HexPath:
    """A move. Its first step is the start, at no cost; `facing` and `cost` include any turn at the end."""

    steps: tuple[Step, ...]
    facing: Facing | None
    cost: int

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return tuple(step.hex for step in self.steps)

    @property
    def end(self) -> Hex:
        return self.steps[-1].hex

    def stopped_after(self, entered: int) -> "HexPath":
        """The move cut short on entering so many hexes."""
        steps = self.steps[: entered + 1]
        return HexPath(steps, steps[-1].facing, steps[-1].cost)

    def within(self, budget: int) -> "HexPath":
        """As much of the move as the budget pays for."""
        if self.cost <= budget:
            return self
        return self.stopped_after(sum(step.cost <= budget for step in self.steps[1:]))


class Reach:
    """Everywhere that a mover can go within a budget. `costs` has each such hex, cheapest first."""

    def __init__(self, mover: Mover, budget: int, nodes: Iterable[Node]) -> None:
        self._mover, self._budget = mover, budget
        self._arrivals: dict[Hex, list[Node]] = defaultdict(list)
        for node in nodes:
            self._arrivals[node[1]].append(node)
        self.costs = {place: arrivals[0][3] // POINT for place, arrivals in self._arrivals.items()}

    def path(self, place: Hex, facing: Facing | None = None) -> HexPath | None:
        """The cheapest way there, if the budget allows one. Without `facing` it ends as its last step left it."""
        return _cheapest(self._mover, self._arrivals[place], facing, self._budget) if place in self.costs else None


def reach(costs: StepCosts, mover: Mover, budget: int) -> Reach:
    nodes = search(costs, _starts(mover), _turn_weights(mover), mover.avoid, budget)
    return Reach(mover, budget, nodes)


def nearest(costs: StepCosts, mover: Mover, goals: Collection[Hex]) -> HexPath | None:
    """The cheapest path to any of the goals."""
    nodes = search(costs, _starts(mover), _turn_weights(mover), mover.avoid, UNLIMITED)
    return next((_cheapest(mover, [node], None, UNLIMITED) for node in nodes if node[1] in goals), None)


def find_path(
    costs: StepCosts, mover: Mover, waypoints: Sequence[Hex], facing: Facing | None = None, budget: int = UNLIMITED
) -> HexPath | None:
    """The cheapest path through the waypoints in order, or None. Of equals, it keeps closest to straight lines."""
    costs.map.require(*waypoints)
    legs = [(start, goal) for start, goal in pairwise((mover.start, *waypoints)) if start != goal]
    if len(legs) > MAX_WAYPOINTS or sum(start.distance(goal) for start, goal in legs) > MAX_LENGTH:
        raise Refusal(f"A move has at most {MAX_WAYPOINTS} waypoints and {MAX_LENGTH} hexes. Give a shorter one.")
    # A budget bounds the search by itself.
    if budget == UNLIMITED and not all(connected(costs, *leg) for leg in legs):
        return None
    return _cheapest(mover, _arrivals(costs, mover, legs, facing, budget), facing, budget)


def longest_paths(
    costs: StepCosts, mover: Mover, via: Hex, wanted: Callable[[Hex], Facing], budget: int
) -> dict[Hex, HexPath]:
    """To each hex that it can reach by way of another and end as `wanted`, the path that enters most hexes."""
    turn_weights, legs = _turn_weights(mover), [(mover.start, via)] if via != mover.start else []
    by_cost: list[dict[tuple[Hex, int], Node]] = [{} for _ in range(budget + 1)]
    for _, place, heading, weight, before in _arrivals(costs, mover, legs, None, budget):
        by_cost[weight // POINT][place, heading] = 0, place, heading, weight, before
    longest: dict[Hex, Node] = {}
    for node in (node for nodes in by_cost for node in nodes.values()):
        entered, place, arrival, weight, _ = node
        turns = turn_weights[arrival]
        can_turn = (weight + turns[_heading(mover, wanted(place))]) // POINT <= budget
        if can_turn and entered > longest.get(place, (0,))[0]:
            longest[place] = node
        for heading, beyond, cost in costs.exits(place) if weight // POINT < budget else ():
            total = weight + turns[heading] + cost * POINT
            if total // POINT <= budget and beyond not in mover.avoid:
                rivals = by_cost[total // POINT]
                if entered >= rivals.get((beyond, heading), (0,))[0]:
                    rivals[beyond, heading] = entered + 1, beyond, heading, total, node
    return {place: path for place, node in longest.items() if (path := _cheapest(mover, [node], wanted(place), budget))}


def _arrivals(
    costs: StepCosts, mover: Mover, legs: Sequence[tuple[Hex, Hex]], facing: Facing | None, budget: int
) -> list[Node]:
    """The best ways of coming to the end of the last leg."""
    turn_weights = _turn_weights(mover)
    arrivals = _starts(mover)
    for number, leg in enumerate(legs, start=1):
        # A dearer arrival may face a better way for what follows, but can't save more than one turn.
        slack = max(turn_weights[0]) if facing or number < len(legs) else 0
        nodes = search(costs, arrivals, turn_weights, mover.avoid, budget, leg)
        arrivals = []
        for node in nodes:
            if arrivals and node[0] > arrivals[0][0] + slack:
                break
            if node[1] == leg[1]:
                arrivals.append(node)
    return arrivals


def _starts(mover: Mover) -> list[Node]:
    facing = mover.facing or Facing.N
    turns = {other: facing.turns_to(other) for other in FACINGS} if mover.paid_to_turn else {facing: 0}
    return [(sides, mover.start, _heading(mover, other), sides, None) for other, sides in turns.items()]


def _heading(mover: Mover, facing: Facing) -> int:
    """The direction of travel with that facing."""
    return (facing.turned(3) if mover.reverse else facing).number


def _turn_weights(mover: Mover) -> list[list[int]]:
    """By the old heading, then the new."""
    return _weigh_turns(mover.turn_costs if mover.facing else None)


@cache
def _weigh_turns(costs: tuple[int, int, int] | None) -> list[list[int]]:
    # Even a free turn weighs a little, so that a path doesn't weave for nothing.
    by_sides = [cost * POINT + sides for sides, cost in enumerate((0, *costs))] if costs else [0, 0, 0, 0]
    return [[by_sides[old.turns_to(new)] for new in FACINGS] for old in FACINGS]


def _cheapest(mover: Mover, arrivals: Sequence[Node], facing: Facing | None, budget: int) -> HexPath | None:
    """The path to whichever arrival is lightest once it has turned to `facing`."""
    turns = _turn_weights(mover)[_heading(mover, facing)] if facing else _NO_TURN  # which weigh the same both ways
    weights = [weight + turns[heading] for _, _, heading, weight, _ in arrivals]
    if not weights or (cost := min(weights) // POINT) > budget:
        return None
    node: Node | None = arrivals[weights.index(min(weights))]
    steps = []
    while node:
        _, place, heading, weight, node = node
        faced = FACINGS[heading].turned(3) if mover.reverse else FACINGS[heading]
        steps.append(Step(place, faced if mover.facing and node else mover.facing, weight // POINT))
    return HexPath(tuple(reversed(steps)), facing or steps[0].facing, cost)
