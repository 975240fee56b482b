"""Scales MegaMek's levels to ours, so that its slopes can still be climbed and its cliffs still can't.

Its walkers climb two levels and ours one. Halving alone turns half of the three-level cliffs into slopes, and a slope
from −1 to 1 into a cliff, so the ground on one side of each of those is then moved by a level.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from rules.map.hexes import Hex, Hexside, hexside

CLIMB = 2  # of MegaMek's levels, in one step
_MOST_MOVED = 60  # plateaus, for one cliff. It bounds the work on a board that is all cliffs


def terrace(heights: Mapping[Hex, int], ramps: Collection[Hexside]) -> tuple[dict[Hex, int], list[Hexside]]:
    """Our level for each hex, and the cliffs that no levels could keep. `ramps` are passable whatever their heights."""
    sides = sorted({hexside(place, other) for place in heights for other in place.neighbours() if other in heights})
    rises = [(a, b) if heights[a] <= heights[b] else (b, a) for a, b in sides]
    slopes = {
        (low, high) for low, high in rises if heights[high] - heights[low] <= CLIMB or hexside(low, high) in ramps
    }
    halved = {place: (height + (height > 0)) // 2 for place, height in heights.items()}  # away from 0
    levels, cliffs = _ramped(halved, slopes), [rise for rise in rises if rise not in slopes]
    flat = [(a, b) for a, b in rises if (heights[a], levels[a]) == (heights[b], levels[b])]
    for kept_flat in (flat, []):  # flat ground is broken up only for a cliff that needs it
        if not _gentle(cliffs, levels):
            break
        ground = _Plateaus(levels, kept_flat)
        for low, high in sorted(slopes):
            ground.keep(high, low, -1)
            ground.keep(low, high, 0 if heights[high] > heights[low] and levels[high] >= levels[low] else -1)
        for foot, top in sorted(cliffs, key=_gentle(cliffs, levels).__contains__):
            ground.make_sheer(foot, top)
        levels = {place: ground.level(place) for place in heights}
    return levels, [hexside(foot, top) for foot, top in _gentle(cliffs, levels)]


def _gentle(cliffs: Iterable[tuple[Hex, Hex]], levels: Mapping[Hex, int]) -> set[tuple[Hex, Hex]]:
    """Those that could be climbed."""
    return {(foot, top) for foot, top in cliffs if abs(levels[top] - levels[foot]) < 2}


def _ramped(levels: dict[Hex, int], slopes: Iterable[tuple[Hex, Hex]]) -> dict[Hex, int]:
    """The levels, raised until no slope is steeper than one."""
    beside, at_level = defaultdict(list), defaultdict(list)
    for a, b in slopes:
        beside[a].append(b)
        beside[b].append(a)
    for place, level in levels.items():
        at_level[level].append(place)
    for level in range(max(at_level), min(at_level), -1):
        for other in (other for place in at_level[level] for other in beside[place]):
            if levels[other] < level - 1:
                levels[other] = level - 1
                at_level[level - 1].append(other)
    return levels


class _Plateaus:
    """Stretches of flat ground, which rise and fall as one, and how far each must stay above its neighbours."""

    def __init__(self, levels: Mapping[Hex, int], flat: Iterable[tuple[Hex, Hex]]) -> None:
        members = {place: [place] for place in levels}
        for a, b in flat:
            small, large = sorted((members[a], members[b]), key=len)
            if small is not large:
                large += small
                members.update(dict.fromkeys(small, large))
        self._of = {place: plateau[0] for place, plateau in members.items()}  # each is known by one of its hexes
        self._size = {plateau[0]: len(plateau) for plateau in members.values()}
        self._levels = {plateau: levels[plateau] for plateau in self._size}
        # By direction, then plateau: each other that must stay so many levels that way from it.
        self._gaps: dict[int, dict[Hex, dict[Hex, int]]] = {1: defaultdict(dict), -1: defaultdict(dict)}
        self._tried: set[tuple[Hex, Hex]] = set()

    def level(self, place: Hex) -> int:
        return self._levels[self._of[place]]

    def keep(self, low: Hex, high: Hex, gap: int) -> None:
        """From here on `high` stays at least `gap` above `low`."""
        low, high = self._of[low], self._of[high]
        self._gaps[1][low][high] = self._gaps[-1][high][low] = max(gap, self._gaps[1][low].get(high, gap))

    def make_sheer(self, foot: Hex, top: Hex) -> None:
        """Raise the top or lower the foot, whichever can be done and moves fewer hexes."""
        foot, top = self._of[foot], self._of[top]
        if self._levels[top] - self._levels[foot] < 2 and (foot, top) not in self._tried:
            self._tried.add((foot, top))
            if ways := [moved for moved in (self._moved(top, foot, 1), self._moved(foot, top, -1)) if moved]:
                fewest = min(ways, key=self._hexes_in)
                self._levels |= fewest
        if self._levels[top] - self._levels[foot] >= 2:
            self.keep(foot, top, 2)

    def _hexes_in(self, plateaus: Iterable[Hex]) -> int:
        return sum(self._size[plateau] for plateau in plateaus)

    def _moved(self, start: Hex, fixed: Hex, way: int) -> dict[Hex, int]:
        """New levels that put `start` two from `fixed` and keep every gap, or none."""
        moved, pending = {start: self._levels[fixed] + 2 * way}, [start]
        for plateau in pending:
            if plateau == fixed or len(pending) > _MOST_MOVED:
                return {}
            for other, gap in self._gaps[way][plateau].items():
                needed = moved[plateau] + way * gap
                if way * (needed - moved.get(other, self._levels[other])) > 0:
                    moved[other] = needed
                    pending.append(other)
        return moved
