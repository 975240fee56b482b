"""Ranks the hexes that a unit can go to, and says what each is good for. The rules answer, from its side's view."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import heapify, heappop, heappush
from itertools import chain, islice
from typing import NamedTuple

from bot.replies.card import MAX_OPTIONS
from cogs.shared.wording import applying
from rules.battles.victory import holders, objectives_at
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.ground.placing import layout, standing
from rules.engine.ground.threats import enemies_seen, points_of_interest
from rules.engine.ruleset import ruleset_of
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import Position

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
    merits = [(survey.merit(at), at) for at in positions]
    by_ground = [at for _, at in sorted(merits, key=lambda each: -each[0])]
    advance = sorted(by_ground, key=lambda at: survey.to_go(at.hex))[:EXTREMES]
    retreat = sorted(by_ground, key=lambda at: -_nearest(at.hex, survey.threats))[:EXTREMES] if survey.threats else []
    best = survey.best_first(merits)
    first = dict.fromkeys([*islice(best, MAX_OPTIONS - 2 * EXTREMES), *advance, *retreat])
    return map(survey.place, chain(first, (at for at in best if at not in first)))


class _Survey:
    """The ground as it matters to one unit."""

    def __init__(self, view: TableView, unit: Piece) -> None:
        self._view, self._unit, self._game = view, unit, ruleset_of(unit)
        self._map, self._start = layout(view).terrain, view.position(unit)
        self._enemies = enemies_seen(view, unit)
        self._taken = {at.hex for _, at in standing(view)}
        self.threats = [place for _, place in self._enemies]
        self._goals = (view.battle and view.battle.objectives) or self.threats or points_of_interest(view, unit)
        self.to_go = cache(partial(_nearest, others=self._goals))
        self._seen: dict[Position, list[tuple[Piece, Hex]]] = {}

    def best_first(self, merits: Sequence[tuple[float, Position]]) -> Iterator[Position]:
        """Sight is slow to work out, so each hex counts as seeing every enemy until it comes to the top."""
        queue = [(-merit - _shot(at.hex, self.threats), n, False) for n, (merit, at) in enumerate(merits)]
        heapify(queue)
        while queue:
            _, n, looked = heappop(queue)
            merit, at = merits[n]
            if looked:
                yield at
            else:
                heappush(queue, (-merit - _shot(at.hex, [place for _, place in self._sees(at)]), n, True))

    def merit(self, at: Position) -> float:
        """What the hex is worth, apart from any shot that it gives."""
        covered = self._game.gives_cover(self._view, self._unit, at.hex)
        to_all = sum(map(at.hex.distance, self._goals)) / len(self._goals)
        gains = 2 * bool(objectives_at(self._view, at.hex)) + covered * (1.5 if self.threats else 0.5)
        return gains - self.to_go(at.hex) / 2 - to_all / 10 - CROWDING * (at.hex in self._taken)

    def place(self, at: Position) -> Place:
        seen = sorted(self._sees(at), key=lambda enemy: at.hex.distance(enemy[1]))
        closer = self._start and self.to_go(at.hex) < self.to_go(self._start.hex)
        away = self._start and self.threats and _nearest(at.hex, self.threats) > _nearest(self._start.hex, self.threats)
        holding = self._holding(at)
        reasons = applying(
            (seen, f"sees {listed((enemy.name for enemy, _ in seen), most=2)}"),
            (closer and not holding, f"toward {min(self._goals, key=at.hex.distance)}"),
            (away and not closer, "falls back"),
        )
        open_road = self._map.has_road(at.hex) and not self._game.gives_cover(self._view, self._unit, at.hex)
        return Place(at, "road" if open_road else self._map.terrain_at(at.hex), [*holding, *reasons])

    def _holding(self, at: Position) -> list[str]:
        """To hold is only ever an estimate, as an enemy that nobody has seen may be there too."""
        if not (self._unit.fighting_strength and (goals := objectives_at(self._view, at.hex))):
            return []
        held = holders(self._view.with_position(self._unit, at))
        return [f"~holds {goal}" if held[goal] == self._unit.side else f"contests {goal}" for goal in goals]

    def _sees(self, at: Position) -> list[tuple[Piece, Hex]]:
        if self._enemies and at not in self._seen:
            there = self._view.with_position(self._unit, at)
            found = self._game.in_sight(there, self._unit, [enemy for enemy, _ in self._enemies])
            self._seen[at] = [(enemy, place) for enemy, place in self._enemies if enemy.id in found]
        return self._seen.get(at, [])


def _shot(place: Hex, targets: Sequence[Hex]) -> float:
    """What it is worth to see those hexes from the place."""
    return 2 + max(0, NEAR - _nearest(place, targets)) / 2 if targets else 0


def _nearest(place: Hex, others: Iterable[Hex]) -> int:
    return min(map(place.distance, others))
