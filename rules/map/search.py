"""The searches behind `paths`: A* over hexes and headings, and a quick test that any way exists."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from rules.map.hexes import Hex
from rules.map.step_costs import Exits, StepCosts

# A path's weight orders it by cost, then by the hexes entered that it should avoid, then by how much it wanders.
# One integer holds all three, as that is much faster to add and compare than a tuple.
POINT = 1 << 44
_AVOIDED = 1 << 28
_OFF_LINE = 16  # for each half hex from the straight line; enough to outweigh a free turn

# Priority, hex, heading (0 to 5), weight, and the node before. Plain tuples, as a search makes thousands.
Node: TypeAlias = tuple[int, Hex, int, int, "Node | None"]


def search(
    costs: StepCosts,
    starts: Iterable[Node],
    turn_weights: Sequence[Sequence[int]],
    avoid: Collection[Hex],
    budget: int,
    leg: tuple[Hex, Hex] | None = None,
) -> Iterator[Node]:
    """The ways of arriving in each hex, best first. With a `leg`, it heads from that leg's start to its end."""
    limit, widest_turn = (budget + 1) * POINT, max(turn_weights[0])
    lightest: dict[Hex, int] = {}
    # For each hex reached: its exits, and the weight to beat when leaving on each heading.
    known: dict[Hex, tuple[Exits, list[int]]] = {}
    guides: dict[Hex, tuple[int, int]] = {}
    queue = list(starts)
    heapify(queue)
    while queue:
        node = heappop(queue)
        yield node
        _, place, arrival, weight, _ = node
        if weight + POINT >= limit:
            continue
        exits, to_beat = known.get(place) or known.setdefault(place, (costs.exits(place), [limit] * 6))
        turns = turn_weights[arrival]
        for heading, entered, cost in exits:
            total = weight + turns[heading] + cost * POINT
            if total >= to_beat[heading]:
                continue
            to_beat[heading] = total
            total += _AVOIDED if entered in avoid else 1
            priority = total
            if leg:
                straying, to_come = guides.get(entered) or guides.setdefault(entered, _guide(entered, *leg))
                total += straying
                priority = total + to_come
            # An arrival is of no use if a lighter one could turn to the same heading for less.
            best = lightest.get(entered, limit)
            if total < best + widest_turn and priority < limit:
                if total < best:
                    lightest[entered] = total
                heappush(queue, (priority, entered, heading, total, node))


def connected(costs: StepCosts, start: Hex, goal: Hex) -> bool:
    """Whether any path joins the two. It looks from both ends, so it gives up when the smaller region runs out."""
    forward = _flood(costs, start, goal, costs.allows)
    backward = _flood(costs, goal, start, lambda a, b: costs.allows(b, a))
    return any(ahead == goal or behind == start for ahead, behind in zip(forward, backward, strict=False))


def _flood(costs: StepCosts, start: Hex, goal: Hex, allows: Callable[[Hex, Hex], bool]) -> Iterator[Hex]:
    """Every hex that can be reached, those nearest the goal first."""
    queue, seen = [(0, start)], {start}
    while queue:
        _, place = heappop(queue)
        yield place
        for other in place.neighbours():
            if other not in seen and other in costs.map and allows(place, other):
                seen.add(other)
                heappush(queue, (other.distance(goal), other))


def _guide(place: Hex, start: Hex, end: Hex) -> tuple[int, int]:
    """The weight of a hex's distance from the straight line, and a guess at the weight from there to its end."""
    across, down = end.column - start.column, end.half_row - start.half_row
    area = (place.column - start.column) * down - (place.half_row - start.half_row) * across
    # Overestimating the wandering to come saves trying every path of equal cost.
    return _OFF_LINE * abs(area) // start.distance(end), place.distance(end) * (POINT + 2 * _OFF_LINE)
