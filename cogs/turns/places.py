"""Which hexes are worth going to, and why, as far as a side's view can tell."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from bot.replies.card import MAX_OPTIONS
from cogs.shared.wording import applying
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.ground.placing import layout, standing
from rules.engine.ground.threats import enemies_seen, points_of_interest
from rules.engine.ruleset import ruleset_of
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.terrain import Terrain

COVER = frozenset({Terrain.WOODLAND, Terrain.JUNGLE, Terrain.SWAMP, Terrain.URBAN, Terrain.DENSE_URBAN})
EXTREMES = 2  # of the farthest advance, and of the farthest retreat
CROWDING = 6  # outweighs the best shot, or whoever takes the top choice piles a whole side into one hex
NEAR = 5  # hexes: from farther off, a sight of the enemy is seldom worth a shot


class Place(NamedTuple):
    """A hex, with what is to be said for it."""

    position: Position
    ground: str
    reasons: list[str]


def ranked(view: TableView, unit: Piece, positions: Sequence[Position]) -> Iterator[Place]:
    """Best first. The farthest advance and retreat always come within one menu's length."""
    survey = _Survey(view, unit)
    best = sorted(positions, key=survey.merit, reverse=True)
    advance = sorted(best, key=lambda at: survey.to_go(at.hex))[:EXTREMES]
    retreat = sorted(best, key=lambda at: -_nearest(at.hex, survey.threats))[:EXTREMES] if survey.threats else []
    first = best[: MAX_OPTIONS - 2 * EXTREMES]
    return map(survey.place, dict.fromkeys([*first, *advance, *retreat, *best]))


class _Survey:
    """The ground as it matters to one unit."""

    def __init__(self, view: TableView, unit: Piece) -> None:
        self._view, self._unit, self._map, self._start = view, unit, layout(view).terrain, view.position(unit)
        self._enemies = {enemy.id: (enemy, place) for enemy, place in enemies_seen(view, unit)}
        self._taken = {at.hex for _, at in standing(view)}
        self._objectives = view.battle.objectives if view.battle else ()
        self._lookout = cache(ruleset_of(unit).lookout(view, unit, [enemy for enemy, _ in self._enemies.values()]))
        self.threats = [place for _, place in self._enemies.values()]
        self._goals = self._objectives or self.threats or points_of_interest(view, unit)
        self.to_go = cache(partial(_nearest, others=self._goals))

    def merit(self, at: Position) -> float:
        shot = max((2 + max(0, NEAR - at.hex.distance(place)) / 2 for _, place in self._sees(at)), default=0)
        holds = _nearest(at.hex, self._objectives) <= 1 if self._objectives else False
        covered = self._map.terrain_at(at.hex) in COVER
        to_all = sum(map(at.hex.distance, self._goals)) / len(self._goals)
        gains = shot + 2 * holds + covered * (1.5 if self.threats else 0.5)
        return gains - self.to_go(at.hex) / 2 - to_all / 10 - CROWDING * (at.hex in self._taken)

    def place(self, at: Position) -> Place:
        terrain, goal = self._map.terrain_at(at.hex), min(self._goals, key=at.hex.distance)
        seen = sorted(self._sees(at), key=lambda enemy: at.hex.distance(enemy[1]))
        closer = self._start and self.to_go(at.hex) < self.to_go(self._start.hex)
        away = self._start and self.threats and _nearest(at.hex, self.threats) > _nearest(self._start.hex, self.threats)
        holds = goal in self._objectives and at.hex.distance(goal) <= 1
        reasons = applying(
            (holds, f"holds {goal}"),
            (seen, f"sees {listed((enemy.name for enemy, _ in seen), most=2)}"),
            (closer and not holds, f"toward {goal}"),
            (away and not closer, "falls back"),
        )
        return Place(at, "road" if self._map.has_road(at.hex) and terrain not in COVER else terrain, reasons)

    def _sees(self, at: Position) -> list[tuple[Piece, Hex]]:
        found = self._lookout(at) if self._enemies else ()
        return [enemy for key, enemy in self._enemies.items() if key in found]


def _nearest(place: Hex, others: Iterable[Hex]) -> int:
    return min(map(place.distance, others))
