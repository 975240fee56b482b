"""Stargrunt's moves, shots and dangers, as the computer weighs them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache

from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import points_of_interest
from rules.engine.orders import with_plans
from rules.engine.request import Request
from rules.engine.tactics import Stance, Strike, Tactics
from rules.engine.view import TableView
from rules.map.bearings import facing_toward
from rules.map.hexes import Facing as HexFacing
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import costs_from
from rules.map.step_costs import StepCosts
from rules.stargrunt.combat import prospects
from rules.stargrunt.combat.fire import line_up
from rules.stargrunt.combat.targets import shots
from rules.stargrunt.combat.weapons import armament, fired
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.sight import facing_struck, hex_width, is_riding, known_enemies
from rules.stargrunt.ground.terrain import Ground, going, ground_of
from rules.stargrunt.models.afv import Afv, Facing
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, Cover, Unit
from rules.stargrunt.morale.panic import Recover
from rules.stargrunt.morale.rallying import Unsuppress
from rules.stargrunt.movement.advance import move_die
from rules.stargrunt.movement.move import March
from rules.stargrunt.movement.nerve import Nerve
from rules.stargrunt.movement.passengers import Disembark
from rules.stargrunt.movement.travel import Travel
from rules.stargrunt.recovery import Repair
from rules.stargrunt.tactics import ploys
from rules.stargrunt.turn.hindrances import hindrances

BREACHING = 6  # what a wall costs a squad that can hole it, in hexes of open ground
CLOSING = 0.7  # how much of its danger an enemy keeps if it must first move to see


class StargruntTactics(Tactics):
    """A stance's motion is its route, or None for staying."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._ground = ground_of(view)
        self._share = cache(self._best_share)

    def staying(self, unit: Piece) -> Stance:
        return Stance(unit, require_position(self.view, unit), None)

    def moves(self, unit: Piece) -> Iterator[Stance]:
        assert isinstance(unit, Unit)
        if not unit.actions_left or any("move" in bars for _, bars, _ in hindrances(unit)):
            return
        router = Router(self.view, unit)
        nerve = Nerve(self.view, router)
        for place, route in router.reach(move_die(unit)).items():
            if not nerve.objection(place):
                yield Stance(unit, Position(hex=place, facing=self._facing(unit, place)), route)

    def move_order(self, stance: Stance) -> March:
        return March(unit=stance.unit.id, waypoints=(stance.at.hex,), facing=stance.at.facing)

    def rounds_to(self, unit: Piece, goal: Hex) -> Callable[[Hex], float]:
        assert isinstance(unit, Unit)
        breaks_in = isinstance(unit, Squad) and unit.breaching_tool != "none"
        steps = _step_costs(
            self._ground, tuple(going(unit).items()), on_foot=isinstance(unit, Squad), breaks_in=breaks_in
        )
        costs, speed = costs_from(steps, goal), ACTIONS * unit.base_move / hex_width(self.view)
        return lambda place: costs.get(place, place.distance(goal) * 3) / speed

    def strikes(self, unit: Piece) -> Iterator[Strike]:
        assert isinstance(unit, Unit)
        foes = [foe for foe, _ in known_enemies(self.view, unit)]
        for shot, plan in with_plans(self.view, shots(self.view, unit, foes) if unit.actions_left else ()):
            prospect = prospects.of_fire(plan)
            worth = plan.target.fighting_strength if isinstance(plan.target, Afv) else 1
            yield Strike(shot, plan.target, prospect.damage * worth, prospect.share)

    def firepower(self, stance: Stance, target: Piece) -> float:
        unit, at, route = stance
        assert isinstance(unit, Unit)
        there = require_position(self.view, target)
        if not isinstance(target, Unit) or is_riding(target) or self._ground.blocker(at.hex, there.hex):
            return 0
        share = self._share(
            unit.id, target.id, at.hex.distance(there.hex), target.shelter, facing_struck(there, at.hex), False
        )
        # A place that it can't fire from until next turn is still worth something.
        can_fire = (
            unit.actions_left > bool(route) and fired(armament(unit)[0]) not in unit.turn.done
            if armament(unit)
            else False
        )
        return share if can_fire else share / 3

    def exposure(self, stance: Stance, enemy: Piece, place: Hex) -> float:
        unit, at, route = stance
        assert isinstance(unit, Unit)
        if not isinstance(enemy, Unit) or is_riding(enemy) or enemy.confidence == "Routed":
            return 0
        cover, blocked = self._ground.cover(at.hex) if route else unit.shelter, self._ground.blocker(place, at.hex)
        hexes = max(1, place.distance(at.hex) - 2)  # it may move first
        share = self._share(enemy.id, unit.id, hexes, cover, facing_struck(at, place), route is not None)
        return share * ((1 - CLOSING) if blocked else 1) / (1 + enemy.suppression)

    def necessities(self, unit: Piece) -> Iterator[Request]:
        yield from (Recover(unit=unit.id), Repair(vehicle=unit.id), Disembark(unit=unit.id))
        if isinstance(unit, Squad):
            yield Unsuppress(unit=unit.id)
        if isinstance(unit, Unit) and unit.travelling:
            yield Travel(unit=unit.id, on=False)
        yield from ploys.breaking_in(self, unit) if isinstance(unit, Squad) else ()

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

    def _facing(self, unit: Unit, place: Hex) -> HexFacing | None:
        return (
            facing_toward(place, min(points_of_interest(self.view, unit), key=place.distance)) if unit.driven else None
        )

    def _best_share(
        self, shooter: PieceId, target: PieceId, hexes: int, cover: Cover, facing: Facing, moved: bool
    ) -> float:
        firer, victim = self.view.pieces[shooter], self.view.pieces[target]
        assert isinstance(firer, Unit) and isinstance(victim, Unit)
        victim, best = (victim.dislodged() if moved else victim).but(cover=cover), 0.0
        for weapon in [None] if isinstance(firer, Squad) else armament(firer):
            with suppress(Refusal):
                best = max(
                    best, prospects.of_fire(line_up(firer, victim, hexes * hex_width(self.view), weapon, facing)).share
                )
        return best


@lru_cache(maxsize=16)
def _step_costs(ground: Ground, going: tuple[tuple[str, int], ...], *, on_foot: bool, breaks_in: bool) -> StepCosts:
    costs = dict(going)

    def step_cost(near: Hex, far: Hex) -> int | None:
        return (
            BREACHING if breaks_in and ground.wall(near, far) else ground.step_cost(costs, near, far, on_foot=on_foot)
        )

    return StepCosts(ground.map, step_cost)
