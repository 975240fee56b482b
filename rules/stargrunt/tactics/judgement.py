"""Stargrunt's moves, shots and dangers, as the computer weighs them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Literal

from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import points_of_interest
from rules.engine.interfaces.tactics import Prospect, Stance, Strike, Tactics
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.distances import costs_from
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import UNLIMITED
from rules.map.step_costs import StepCosts
from rules.stargrunt.combat.shot import Line, shot
from rules.stargrunt.combat.targets import share, shots
from rules.stargrunt.conduct import conduct
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.sight import facing_struck, hex_of, hex_width, known_enemies
from rules.stargrunt.ground.terrain import land_of, step_costs
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.fields import known_danger
from rules.stargrunt.models.unit import ACTIONS, Facing, Unit
from rules.stargrunt.morale.panic import Recover
from rules.stargrunt.morale.rallying import Unsuppress
from rules.stargrunt.movement.move import March
from rules.stargrunt.movement.nerve import Nerve
from rules.stargrunt.movement.passengers import Disembark
from rules.stargrunt.movement.travel import Travel
from rules.stargrunt.recovery import Repair
from rules.stargrunt.tactics import charges, ploys
from rules.stargrunt.turn.acting import repeated, require_will_to_fire
from rules.stargrunt.turn.options import facing_at

BREACHING = 6  # what a wall costs a squad that can hole it, in hexes of open ground
MINED = 4  # what a hex of a known minefield costs beyond its ground
CLOSING = 0.7  # how much of its danger an enemy keeps if it must first move to see
FOUND_OUT = 0.5  # the share of itself that a sniper gives up with its hiding place
_ARCS: dict[Facing, Literal["front", "flank", "rear"]] = {"front": "front", "side": "flank", "rear": "rear"}


class StargruntTactics(Tactics):
    """A stance's motion is whether it has moved."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._rules, self._land, self._width = rules_of(view), land_of(view), hex_width(view)
        self.shots = cache(partial(_shots, view))
        self._mined = cache(partial(_mined, view))
        self._strikes: dict[PieceId, list[Strike]] = {}

    def staying(self, unit: Piece) -> Stance:
        return Stance(unit, require_position(self.view, unit), motion=False)

    def moves(self, unit: Piece, most: int = UNLIMITED) -> Iterator[Stance]:
        assert isinstance(unit, Unit)
        if not unit.actions_left or not unit.can("move"):
            return
        router = Router(self.view, unit)
        nerve, sights = Nerve(self.view, router), points_of_interest(self.view, unit)
        for place in router.reach(min(unit.move_die(self._rules), most * self._width)):
            if not nerve.objection(place):
                yield self.arriving(unit, Position(hex=place, facing=facing_at(unit, place, sights)))

    def arriving(self, unit: Piece, at: Position) -> Stance:
        assert isinstance(unit, Unit)
        return Stance(unit, at, motion=True, under_fire=at.hex in self._mined(unit.id))

    def hazards(self, unit: Piece) -> frozenset[Hex]:
        return self._mined(unit.id)

    def move_order(self, stance: Stance) -> March:
        return March(unit=stance.unit.id, waypoints=(stance.at.hex,), facing=stance.at.facing)

    def rounds_to(self, unit: Piece, goal: Hex) -> Callable[[Hex], float]:
        assert isinstance(unit, Unit)
        steps = step_costs(self._land, unit, BREACHING if unit.can_breach else None)
        if mined := self._mined(unit.id):
            steps = _round_mines(steps, mined)
        costs, speed = costs_from(steps, goal), self.stride(unit)
        return lambda place: costs.get(place, place.distance(goal) * 3) / speed

    def stride(self, unit: Piece) -> float:
        assert isinstance(unit, Unit)
        return ACTIONS * unit.base_move(self._rules) / self._width

    def strikes(self, unit: Piece) -> list[Strike]:
        assert isinstance(unit, Unit)
        if unit.id not in self._strikes:
            self._strikes[unit.id] = list(self._fire_at(unit, charges.near_foes(self.view, unit)))
        return self._strikes[unit.id]

    def weapons_fire(self, unit: Piece) -> Iterator[Strike]:
        assert isinstance(unit, Unit)
        return self._fire_at(unit, [foe for foe, _ in known_enemies(self.view, unit)])

    def _fire_at(self, unit: Unit, foes: Sequence[Unit]) -> Iterator[Strike]:
        for order, plan in with_plans(self.view, shots(self.view, unit, foes) if unit.actions_left else ()):
            odds, target = plan.odds, plan.target
            worth = target.fighting_strength if target.driven else 1
            yield Strike(order, target, odds.damage * worth, share(odds, target))

    def firepower(self, stance: Stance, target: Piece) -> float:
        unit, line = stance.unit, self._line_to(stance, target)
        assert isinstance(unit, Unit)
        if line is None or not (shots := self.shots(unit.id, target.id, line)):
            return 0
        best, loaded = shots[0]
        # A place that it can't fire from until next turn is still worth something.
        return best.share if loaded and unit.actions_left > stance.motion else best.share / 3

    def shot(self, stance: Stance, target: Piece) -> Prospect | None:
        unit, line = stance.unit, self._line_to(stance, target)
        assert isinstance(unit, Unit)
        if line is None or unit.actions_left <= stance.motion or not self._would_fire(unit, target):
            return None
        return next((shot for shot, loaded in self.shots(unit.id, target.id, line) if loaded), None)

    def return_fire(self, stance: Stance, enemy: Piece) -> Prospect | None:
        place = require_position(self.view, enemy).hex
        if not isinstance(enemy, Unit) or enemy.riding or self._land.blocker(place, stance.at.hex):
            return None
        shots = self.shots(enemy.id, stance.unit.id, self.line_from(place, stance, closer=0))
        return shots[0][0] if shots else None

    def exposure(self, stance: Stance, enemy: Piece, place: Hex) -> float:
        if not isinstance(enemy, Unit) or enemy.riding or enemy.confidence == "Routed":
            return 0
        shots = self.shots(enemy.id, stance.unit.id, self.line_from(place, stance, closer=2))  # it may move first
        worth = shots[0][0].share if shots else 0
        return worth * ((1 - CLOSING) if self._land.blocker(place, stance.at.hex) else 1) / (1 + enemy.suppression)

    def peril(self, stance: Stance) -> float:
        """A unit that fires from hiding loses that by moving, which matters until the last round."""
        unit = stance.unit
        assert isinstance(unit, Unit)
        shows_itself = stance.motion and unit.hidden and unit.stealthy
        return FOUND_OUT if shows_itself and not self.view.is_last_round else 0

    def bound_for(self, unit: Piece) -> Hex | None:
        assert isinstance(unit, Unit)
        start = require_position(self.view, unit).hex
        return min(conduct(unit).destinations(self.view), key=start.distance, default=None)

    def necessities(self, unit: Piece) -> Iterator[Request]:
        assert isinstance(unit, Unit)
        yield from (Recover(unit=unit.id), Repair(vehicle=unit.id), Disembark(unit=unit.id))
        if not unit.driven:
            yield Unsuppress(unit=unit.id)
        if unit.travelling:
            yield Travel(unit=unit.id, on=False)
        yield from conduct(unit).habits(self)
        yield from ploys.rescuing(self, unit)
        yield from ploys.breaking_in(self, unit)

    def must_choose(self, unit: Piece) -> bool:
        return isinstance(unit, Unit) and unit.actions_left == 1

    def answers(self, decision: Awaited) -> Iterable[Request]:
        return ploys.answers(self, decision)

    def before_moving(self, unit: Piece) -> Iterable[Request]:
        assert isinstance(unit, Unit)
        return ploys.before_moving(self, unit)

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterable[Request]:
        assert isinstance(unit, Unit)
        return ploys.before_ending(self, unit, exposure(self.staying(unit)))

    def _line_to(self, stance: Stance, target: Piece) -> Line | None:
        start, there = stance.at.hex, require_position(self.view, target)
        if not isinstance(target, Unit) or target.riding or self._land.blocker(start, there.hex):
            return None
        return Line(
            start.distance(there.hex) * self._width,
            target.shelter,
            target.dug_in,
            facing_struck(self._rules, there, start),
        )

    def line_from(self, place: Hex, stance: Stance, *, closer: int) -> Line:
        unit, at, moved, _ = stance
        assert isinstance(unit, Unit)
        cover, dug_in = (self._land.cover(at.hex), False) if moved else (unit.shelter, unit.dug_in)
        return Line(
            max(1, place.distance(at.hex) - closer) * self._width, cover, dug_in, facing_struck(self._rules, at, place)
        )

    def _would_fire(self, unit: Unit, target: Piece) -> bool:
        assert isinstance(target, Unit)
        try:
            require_will_to_fire(self.view, unit, target)
        except Refusal:
            return False
        return unit.can("fire")


def _shots(view: TableView, shooter: PieceId, target: PieceId, line: Line) -> list[tuple[Prospect, bool]]:
    """Best first, each with whether any of its weapons is yet to fire in this activation."""
    firer, victim = view.pieces[shooter], view.pieces[target]
    assert isinstance(firer, Unit) and isinstance(victim, Unit)
    found = []
    for weapon in [None] if firer.fires_together else firer.armament:
        with suppress(Refusal):
            fire = shot(rules_of(view), firer, victim, line, weapon)
            odds, loaded = fire.odds, len(repeated(firer, fire.effort)) < len(fire.effort.once)
            prospect = Prospect(share(odds, victim), odds.success, _ARCS[line.facing])
            found.append((prospect if victim.driven else prospect._replace(effect="suppress"), loaded))
    return sorted(found, key=lambda each: (-each[0].share, not each[1]))


@lru_cache(8)  # so that the costs from each goal are remembered too
def _round_mines(steps: StepCosts, mined: frozenset[Hex]) -> StepCosts:
    def step_cost(near: Hex, far: Hex) -> int | None:
        cost = steps.step_cost(near, far)
        return cost and cost + MINED * (far in mined)

    return StepCosts(steps.map, step_cost)


def _mined(view: TableView, piece: PieceId) -> frozenset[Hex]:
    unit = view.get(piece, Unit)
    start = unit and hex_of(view, unit)
    return known_danger(view, unit, start) if unit and start else frozenset()
