"""The straight lines that a spacecraft can fly, and what lies at the end of each."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from rules.core.memo import memoised
from rules.engine.ground.placing import layout, require_position
from rules.engine.missions.leaving import Exit, exit_at
from rules.engine.models.state import Table
from rules.heavy_gear.space.spacecraft import Spacecraft
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.lines import straight
from rules.map.terrain import Terrain
from rules.map.velocity import Velocity


class Course(NamedTuple):
    """A move toward `aim`, as far as it gets. One that stops short with no rock has left the map."""

    hexes: tuple[Hex, ...]  # the start first
    aim: Hex
    rock: Hex | None = None

    @property
    def end(self) -> Hex:
        return self.hexes[-1]

    @property
    def arrives(self) -> bool:
        return self.end == self.aim

    @property
    def leaves(self) -> bool:
        return not (self.arrives or self.rock)

    @property
    def speed(self) -> int:
        return self.hexes[0].distance(self.aim)

    @property
    def velocity(self) -> Velocity:
        return Velocity.between(self.hexes[0], self.aim)


def plot(hex_map: HexMap, start: Hex, aim: Hex) -> Course:
    """Of two lines along a border it takes the better."""
    if start == aim:
        return Course((start,), aim)
    courses = (_along(hex_map, (start, *between, aim)) for between in straight(start, aim))
    return max(courses, key=lambda course: (not course.leaves, len(course.hexes)))


def _along(hex_map: HexMap, line: tuple[Hex, ...]) -> Course:
    for step, place in enumerate(line[1:], start=1):
        if place not in hex_map:
            return Course(line[:step], line[-1])
        if hex_map.terrain_at(place) is Terrain.IMPASSABLE:
            return Course(line[:step], line[-1], place)
    return Course(line, line[-1])


class Navigator:
    """The courses of one spacecraft on the map, this round and after."""

    def __init__(self, table: Table, craft: Spacecraft) -> None:
        self._table, self._craft, self._map = table, craft, layout(table).terrain
        self.start = require_position(table, craft).hex
        self.drift = plot(self._map, self.start, craft.velocity.after(self.start))
        self.can_stop_after = cache(self._can_stop_after)

    def thrust_for(self, aim: Hex) -> int:
        return self.drift.aim.distance(aim)

    def within_thrust(self) -> Iterator[Course]:
        """All that it could fly this round, the slowest first."""
        return self._around(self.drift, self._craft.thrust_left)

    @cached_property
    def choices(self) -> Mapping[Hex, Course]:
        """The moves to offer, by where they end. A rock is among them only if nothing else is left."""
        moves = [course for course in self.within_thrust() if course.speed or self.drift.speed]
        crashes = (course for course in reversed(moves) if course.rock and course.aim in self._map)
        safe = sorted(filter(self.is_safe, moves), key=lambda course: course.leaves)
        return {course.end: course for course in safe or crashes}

    def exit_by(self, course: Course) -> Exit | None:
        """A battle's exit, if the course leaves the map from a hex of one."""
        return exit_at(self._table, self._craft, course.end) if course.leaves else None

    def is_safe(self, course: Course) -> bool:
        return course.arrives or self.exit_by(course) is not None

    def drift_after(self, course: Course) -> Course:
        """The next round's, for a course that arrives."""
        return plot(self._map, course.end, course.velocity.after(course.end))

    def can_go_on_after(self, course: Course) -> bool:
        """Whether it would have any safe course in the next round."""
        return any(map(self.is_safe, self._around(self.drift_after(course), self._craft.current_thrust)))

    def _can_stop_after(self, course: Course) -> bool:
        """Whether it could slow in every round from there until it was at rest, or out by an exit."""
        thrust = self._craft.current_thrust
        if course.speed <= thrust:
            return True
        return any(
            self.exit_by(onward) or (onward.arrives and onward.speed < course.speed and self.can_stop_after(onward))
            for onward in self._around(self.drift_after(course), thrust)
        )

    def _around(self, drift: Course, thrust: int) -> Iterator[Course]:
        """Only a drift can be aimed off the map."""
        start = drift.hexes[0]
        aims = {drift.aim, *self._map.within(drift.aim, thrust)}
        return (plot(self._map, start, aim) for aim in sorted(aims, key=lambda aim: (start.distance(aim), aim)))


@memoised
def navigator(table: Table, craft: Spacecraft) -> Navigator:
    return Navigator(table, craft)
