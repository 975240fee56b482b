"""Reaction tests before a move, and the limits on where a Broken or Routed unit may go."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.map.edges import Edge, from_edge
from rules.map.hexes import Hex
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.sight import known_enemies
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt, trial
from rules.stargrunt.movement.retreat import baseline
from rules.stargrunt.turn.acting import balk

LEAVING, ADVANCING, PURSUING = "move out of position", "advance", "follow through"


class Qualm(NamedTuple):
    """A reaction test that stands between a unit and its move."""

    risk: str
    trial: Trial


def qualm(rules: StargruntRules, unit: Unit, risk: str, threat: Modifier) -> Qualm:
    return Qualm(risk, trial(rules, unit, "reaction", threat))


def qualms(rules: StargruntRules, unit: Unit, *, advancing: bool) -> tuple[Qualm, ...]:
    """`advancing` is leaving cover, or nearing a known enemy."""
    found = []
    if unit.dug_in:
        found.append(qualm(rules, unit, LEAVING, Modifier(rules.nerve.leave_position, "leaving its position")))
    if advancing and unit.confidence == "Shaken":
        found.append(qualm(rules, unit, ADVANCING, Modifier(rules.nerve.shaken_advance, "Shaken")))
    return tuple(found)


def face(ctx: ActionContext, unit: Unit, tests: Iterable[Qualm]) -> Iterator[Tried]:
    """Take the tests, as far as the first that fails."""
    for risk, test in tests:
        yield (tried := attempt(ctx, unit, test))
        if not tried.passed:
            balk(ctx, unit, risk)
            return


class Nerve:
    """Where on the map a unit dares to go."""

    def __init__(self, table: Table, router: Router) -> None:
        self._table, self._router, self._unit, self._start = table, router, router.unit, router.start
        self._cover = land_of(table).cover
        self._enemies = [place for _, place in known_enemies(table, router.unit)]

    def advancing(self, end: Hex) -> bool:
        return self._leaves_cover(end) or self._gain(end) < 0

    def require(self, end: Hex) -> None:
        if objection := self.objection(end):
            raise Refusal(f"{self._unit.name} is {self._unit.confidence}, and {objection}. Name another hex.")

    def objection(self, end: Hex) -> str | None:
        if self._unit.confidence == "Routed":
            hex_map = land_of(self._table).map
            homeward = from_edge(hex_map, self._baseline, end) < from_edge(hex_map, self._baseline, self._start)
            return None if homeward else f"only makes for the {self._baseline} edge"
        if self._unit.confidence != "Broken":
            return None
        if self._gain(end) < 0:
            return "won't go nearer the enemy"
        if self._cover(self._start) != "none":
            return "leaves cover only to retreat" if self._enemies and not self._gain(end) else None
        return f"makes for cover, such as {self._refuge}" if self._refuge and self._cover(end) == "none" else None

    def _leaves_cover(self, end: Hex) -> bool:
        return self._cover(self._start) != "none" and self._cover(end) == "none"

    def _gain(self, end: Hex) -> int:
        """How many hexes farther from the nearest enemy it would be."""
        now, then = (min((place.distance(at) for at in self._enemies), default=0) for place in (self._start, end))
        return then - now

    @cached_property
    def _baseline(self) -> Edge:
        return baseline(self._table, self._unit)

    @cached_property
    def _refuge(self) -> Hex | None:
        reach = self._router.reach(self._unit.move_die(rules_of(self._table)))
        return next((place for place in reach if self._cover(place) != "none" and self._gain(place) >= 0), None)
