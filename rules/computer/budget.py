"""How much the computer weighs for one order. It is counted in work, so the same view always gets the same answer.

Two forces of the usual sizes on a map of the usual scale are weighed whole. Past that it weighs what is nearest.
"""

from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest
from math import ceil, inf
from statistics import fmean
from typing import TypeVar

from rules.core.piece import Piece
from rules.engine.ground.threats import enemies_seen
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.engine.missions.goals import in_action
from rules.engine.view import TableView
from rules.map.hexes import Hex

T = TypeVar("T")
P = TypeVar("P", bound=Piece)

USUAL_GROUP = 6  # units
USUAL_STRIDE = 8  # hexes in a round
MOST_PIECES, FEWEST_PIECES = 20, 3  # friends, or enemies
MOST_PLACES, FEWEST_PLACES = 300, 30
HORIZON = 16  # hexes of open ground, for one move
CROWD, CROWD_FOR_PLANS = 50, 16  # the pieces in view beyond which every order costs more
IN_A_CROWD = 0.6  # the share that it weighs then
LEAST_FOR_PLANS = 0.35  # a smaller share would leave too few pieces in a plan to be worth its work


def share(view: TableView) -> float:
    """Of the usual work. The units of a large group divide a usual group's between them."""
    return (IN_A_CROWD if len(view.pieces) > CROWD else 1) / max(1, _groups(view))


def share_for_plans(tactics: Tactics) -> float:
    """A plan finds the reach of every piece in it, so it takes in fewer where they go farther."""
    view = tactics.view
    strides = [tactics.stride(unit) for unit in in_action(view) if view.position(unit)]
    area = (max(USUAL_STRIDE, fmean(strides or [0])) / USUAL_STRIDE) ** 2
    return (IN_A_CROWD if len(strides) > CROWD_FOR_PLANS else 1) / max(1, _groups(view) * area)


def affords_plans(tactics: Tactics) -> bool:
    return share_for_plans(tactics) >= LEAST_FOR_PLANS


def _groups(view: TableView) -> float:
    """The size of the one that is having its turn, in usual groups. Until one begins there is one order to pay for."""
    begun = set(view.turns.group) - set(view.turns.done)
    return (len(view.turns.group) if begun else 1) / USUAL_GROUP


def least(view: TableView, things: Iterable[T], measure: Callable[[T], float]) -> list[T]:
    """As many of the things as it weighs, in their own order."""
    every = list(things)
    most = max(FEWEST_PIECES, int(MOST_PIECES * share(view)))
    if len(every) <= most:
        return every
    return [every[number] for number in sorted(nsmallest(most, range(len(every)), lambda it: measure(every[it])))]


def near(view: TableView, unit: Piece, things: Iterable[T], where: Callable[[T], Hex | None]) -> list[T]:
    """Those that are nearest to the unit."""
    at = view.position(unit)
    return least(view, things, lambda it: at.hex.distance(place) if at and (place := where(it)) else inf)


def pieces(view: TableView, unit: Piece, others: Iterable[P]) -> list[P]:
    return near(view, unit, others, lambda it: at.hex if (at := view.position(it)) else None)


def enemies(view: TableView, unit: Piece) -> list[tuple[Piece, Hex]]:
    return near(view, unit, enemies_seen(view, unit), lambda it: it[1])


def moves(tactics: Tactics, unit: Piece) -> Sequence[Stance]:
    return spread(tactics.view, list(tactics.moves(unit, HORIZON)))


def spread(view: TableView, places: Sequence[T]) -> Sequence[T]:
    """As many of the places as it weighs, evenly picked."""
    return places[:: max(1, ceil(len(places) / max(FEWEST_PLACES, MOST_PLACES * share(view))))]
