"""Heavy Gear's activations, as the elite searches them: a unit keeps its speed up, and fires on the way or evades."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

from rules.computer import budget
from rules.computer.appraisal import Appraisal
from rules.core.piece import Piece
from rules.dice.silhouette import Modifier
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen, points_of_interest
from rules.engine.interfaces.foresight import NO_VOLLEY, Course, Foresight, Temper, Volley
from rules.engine.interfaces.tactics import Stance, Strike
from rules.engine.orders.deferred import Defer, deferred
from rules.engine.orders.listing import with_plans
from rules.engine.orders.standing import Overwatch
from rules.engine.request import Request
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.aiming import TakeAim
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.command.spending import SpendPoints
from rules.heavy_gear.damage.first_aid import GiveAid
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import destinations
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.travel import DrivePlan
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.landscape import landscape_of
from rules.heavy_gear.tactics import bursts, ploys, spending
from rules.heavy_gear.tactics.gunnery import Posture
from rules.heavy_gear.tactics.judgement import HeavyGearTactics, position
from rules.heavy_gear.tactics.salvos import salvos
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.interrupts import BETWEEN_UNITS
from rules.heavy_gear.turn.opening import BID, Opening
from rules.heavy_gear.units import crew
from rules.map.bearings import facing_nearest
from rules.map.hexes import FACINGS, Hex
from rules.map.layout import Position
from rules.map.paths import HexPath, Step

WORTH_HASTE = 0.15  # a shot that promises less is never better as two
MOST_CUTTING_IN = 2  # units in a round
WORTH_KEEPING_UP = 0.2
FIRING_PLACES = 6  # on the way to one hex
LONGEST_DETOUR = 8  # points, as the search grows fast with them and a few more would add nothing to its defence


class HeavyGearForesight(Foresight[HeavyGearTactics]):
    """For vehicles, squads and characters alike."""

    temper = Temper(caution=1, eagerness=0.12, least=0.05, later=0.5, sequel=0.5, approaches=1)

    def __init__(self, tactics: HeavyGearTactics) -> None:
        super().__init__(tactics)
        self._landscape = landscape_of(self.view)
        self._salvos = cache(partial(salvos, self.view))
        self._twins: dict[Posture, Posture] = {}
        self._sights = cache(lambda unit: tuple(points_of_interest(tactics.view, tactics.view.pieces[unit])))
        self._volleys: dict[Hashable, Volley] = {}

    def courses(self, unit: Piece) -> Iterator[Course]:
        staying = self.tactics.staying(unit)
        yield Course(staying, [staying] if self._fires(staying) else [])
        for stance in budget.moves(self.tactics, unit):
            yield Course(stance, self._on_the_way(stance, self.tactics.path_to(stance)))

    def detours(self, via: Stance) -> Iterator[Course]:
        unit, postures = via.unit, {}
        if not self.tactics.conduct_of(unit).drives:
            return
        order = self.tactics.move_order(via)
        for _, plan in with_plans(self.view, [order.but(waypoints=(), facing=None)]):
            for router, path in destinations.detours(self.view, plan.vehicle, via.at.hex, LONGEST_DETOUR):
                if (leg := router.leg(path)) not in postures:
                    postures[leg] = Posture(self.view, router.charged(router.vehicle, leg))
                end = Stance(unit, position(hex=path.end, facing=path.facing), postures[leg])
                yield Course(end, self._on_the_way(end, path), order.but(waypoints=path.hexes[1:], facing=path.facing))

    def _fires(self, stance: Stance) -> bool:
        return bool(self._salvos(stance.unit.id, stance.motion.piece.turn.evasive))

    def _on_the_way(self, end: Stance, path: HexPath) -> list[Stance]:
        """A vehicle's shot counts the speed of its whole move, wherever it is fired from."""
        if not self._fires(end):
            return []
        if not end.unit.driven:
            return [end]
        start = require_position(self.view, end.unit)
        can_stop = self.tactics.conduct_of(end.unit).drives  # on its way, as a spacecraft can't
        steps = path.steps[1:-1] if can_stop else ()
        spaced = (step for step in steps[:: 1 + len(steps) // FIRING_PLACES] if step.hex != start.hex)
        passed = (_glancing(step, self._sights(end.unit.id)) for step in spaced)
        return [*(Stance(end.unit, at, end.motion) for at in (start, *passed)), end]

    def can_leave(self, course: Course) -> bool:
        return conduct(course.end.motion.piece, self.view).has_a_step()

    def guarded(self, course: Course) -> Course | None:
        """A unit that evades can still take a shot that it buys."""
        unit, at, posture, _ = course.end
        assert isinstance(unit, Fighter)
        if not ploys.may_declare(unit):
            return None
        end = Stance(unit, at, self._evading(posture, True))
        firing = [end._replace(at=it.at) for it in course.firing] if self._fires(end) else []
        return Course(end, firing, course.order)

    def _evading(self, posture: Posture, evades: bool) -> Posture:
        """Each posture has one twin, so that what is known of it is found again."""
        if posture.piece.turn.evasive == evades:
            return posture
        if posture not in self._twins:
            self._twins[posture] = Posture(self.view, posture.piece.this_turn(evasive=evades))
            self._twins[self._twins[posture]] = posture
        return self._twins[posture]

    def facings(self, course: Course) -> Iterator[Course]:
        unit, at, _, _ = course.end
        if not self.tactics.conduct_of(unit).drives or at.hex == require_position(self.view, unit).hex:
            return
        order = self.tactics.move_order(course.end)
        for _, plan in with_plans(self.view, (order.but(facing=facing) for facing in FACINGS if facing != at.facing)):
            if isinstance(plan, DrivePlan) and self.tactics.hazards(unit).isdisjoint(plan.path.hexes[1:]):
                posture = Posture(self.view, plan.router.charged(plan.vehicle, plan.router.leg(plan.path)))
                end = Stance(unit, position(hex=at.hex, facing=plan.path.facing), posture)
                yield Course(end, self._on_the_way(end, plan.path))

    def volley(self, firer: Stance, target: Stance) -> Volley:
        start, end = firer.at, target.at
        shooting = firer.motion.speed, firer.motion.piece.turn.evasive
        key = firer.unit.id, start.hex, start.facing, shooting, end.hex, end.facing, target.motion
        if key not in self._volleys:
            self._volleys[key] = self._volley(firer, target)
        return self._volleys[key]

    def _volley(self, firer: Stance, target: Stance) -> Volley:
        posture = firer.motion
        if not (posture.piece.is_steady and self.tactics.is_near(firer.at.hex, target.at.hex)):
            return NO_VOLLEY
        line = lines.over(self._landscape, firer.at, target.at, target.motion.piece)
        gunnery, best, plain = self.tactics.gunnery(firer.unit.id, target.unit.id), 0.0, 0.0
        if not (lie := gunnery.sighted(line, target.motion)):
            return NO_VOLLEY
        for salvo in self._salvos(firer.unit.id, posture.piece.turn.evasive):
            speed = Modifier(posture.speed.value + salvo.haste, posture.speed.reason) if salvo.haste else posture.speed
            share = shot.share if (shot := gunnery.best(line, speed, lie, target.motion)) else 0
            plain = max(plain, share)
            best = max(best, salvo.share(share, plain))
            if share < WORTH_HASTE:
                break
        return Volley(best, best, best)

    def threatening(self, unit: Piece) -> Iterable[Sequence[Stance]]:
        """With no facing, as it may turn to fire."""
        slowest_first = sorted(budget.moves(self.tactics, unit), key=lambda it: -it.motion.speed.value)
        for stances in filter(None, ([self.tactics.staying(unit)], slowest_first)):
            yield [Stance(unit, position(hex=at.hex), posture) for _, at, posture, _ in stances]

    def standing(self, unit: Piece) -> Stance:
        return Stance(unit, require_position(self.view, unit), self.tactics.posture(unit.id))

    def next_round(self, stance: Stance) -> Stance:
        return stance._replace(motion=self._evading(stance.motion, False))

    def cutting_in(self, decision: Awaited) -> Iterator[tuple[Request, Piece]]:
        """A point is spent only if the enemy goes first."""
        if isinstance(decision, Opening) and len(deferred(self.view, BETWEEN_UNITS)) < MOST_CUTTING_IN:
            for unit in crew.controlled(self.view, self.view.viewer, decision.side):
                yield Defer.of(unit.id, SpendPoints(use="early", piece=unit.id), BETWEEN_UNITS), unit

    def before_cutting_in(self, decision: Awaited) -> Iterator[Request]:
        answers = self.tactics.answers(decision)
        return takewhile(lambda it: not (isinstance(it, Defer) and it.moment in (BETWEEN_UNITS, BID)), answers)

    def in_passing(self, strike: Strike, course: Course) -> Request:
        order, (unit, at, posture, _) = strike.order, course.end
        if not isinstance(order, Attack):
            return order
        if unit.driven and at != self.view.position(unit):
            order = order.but(speed=posture.piece.firing_speed(mapped=True))
        return bursts.shaped(self.view, order)

    def before_planning(self, unit: Piece) -> Iterator[Request]:
        """A unit that has opened fire keeps it up while the shots are good, as its plan meant it to."""
        assert isinstance(unit, Fighter)
        yield from super().before_planning(unit)
        if unit.driven and unit.turn.weapons_fired:
            best = next(iter(Appraisal(self.tactics, unit).strikes()), None)
            if best and best.share > WORTH_KEEPING_UP and isinstance(best.order, Attack):
                yield bursts.shaped(self.view, best.order)

    def before_attacking(self, course: Course) -> Iterator[Request]:
        unit = course.end.unit
        assert isinstance(unit, Fighter)
        if course.end.motion.piece.turn.evasive and not unit.turn.evasive:
            yield Move(movers=(unit.id,), evasive=True)
        if course.firing and not sequence.actions_left(self.view, unit):
            yield from spending.extra_shot(self.tactics, unit)
            yield from self._more_actions(unit)

    def _more_actions(self, unit: Fighter) -> Iterator[Move]:
        """For a unit whose free action is gone already, as to a Leadership roll."""
        free, totals = sequence.free_actions(self.view, unit), {}
        for extra in range(1, ploys.MOST_ACTIONS) if ploys.may_declare(unit) else ():
            hasty = spending.shares_for(self.tactics, unit.this_turn(actions=free + extra))
            totals[free + extra] = extra * max(hasty, default=0)
        if max(totals.values(), default=0) > self.temper.least:
            yield Move(movers=(unit.id,), actions=max(totals, key=totals.__getitem__))

    def instead_of(self, unit: Piece, best: Strike | None) -> Iterator[Request]:
        """A character aims if one such shot beats two others, and gives first aid if there is nobody to fight."""
        if not isinstance(unit, Character):
            return
        if best and isinstance(best.order, Attack) and not unit.aim and spending.to_come(self.view):
            shot = best.order.plan(self.view, self.view.actor)
            aimed = replace(shot, attack=shot.attack.plus((rules_of(self.view).aim.per_round, "aim")))
            if prospects.of_shot(self.view, aimed).share > 2 * best.share:
                yield TakeAim(piece=unit.id, target=best.target.id)
        if not best and not enemies_seen(self.view, unit):
            friends = (it for it in self.view.every(Character) if it.side == unit.side)
            yield from (GiveAid(medic=unit.id, patient=friend.id) for friend in friends)

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterator[Request]:
        """It evades rather than go on overwatch, which spends a burst at the first and poorest chance."""
        assert isinstance(unit, Fighter)
        for order in super().before_ending(unit, exposure):
            if isinstance(order, Overwatch) and unit.driven and not ploys.should_spot(self.view, unit):
                yield from [Move(movers=(unit.id,), evasive=True)] if ploys.may_declare(unit) else []
            else:
                yield order

    def pacing(self, unit: Piece, *, late: bool) -> Iterator[Request]:
        if isinstance(unit, Vehicle) and unit.top_speed != late:
            yield Drive(piece=unit.id, top=late)


def _glancing(step: Step, sights: tuple[Hex, ...]) -> Position:
    """Turned toward the nearest enemy by the one hexside that is free, which doesn't alter the way on."""
    assert step.facing
    facings = (step.facing.turned(sides) for sides in (0, 1, -1))
    return position(hex=step.hex, facing=min(facings, key=facing_nearest(step.hex, sights).turns_to))
