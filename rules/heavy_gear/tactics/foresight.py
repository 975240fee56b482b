"""Heavy Gear's activations, as the elite searches them: a unit fires from any hex of its move, or evades."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from rules.computer import budget
from rules.core.piece import Piece, PieceId
from rules.dice.silhouette import Modifier
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen
from rules.engine.interfaces.foresight import NO_VOLLEY, Course, Foresight, Volley
from rules.engine.interfaces.tactics import Stance, Strike
from rules.engine.orders.deferred import Defer, deferred
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.aiming import TakeAim
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.command.spending import SpendPoints
from rules.heavy_gear.damage.first_aid import GiveAid
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.travel import DrivePlan
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.landscape import landscape_of
from rules.heavy_gear.tactics import ploys, spending
from rules.heavy_gear.tactics.gunnery import Posture
from rules.heavy_gear.tactics.judgement import HeavyGearTactics, position
from rules.heavy_gear.tactics.saturating import A_MAGAZINE
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.interrupts import BETWEEN_UNITS
from rules.heavy_gear.turn.opening import BID, Opening
from rules.heavy_gear.units import crew
from rules.map.hexes import FACINGS

WORTH_HASTE = 0.15  # a shot that promises less is never better as two
MOST_CUTTING_IN = 2  # units in a round
FIRING_PLACES = 6  # on the way to one hex


class Salvo(NamedTuple):
    """A number of shots in one activation, and the modifier for declaring so many."""

    shots: int
    haste: int


class HeavyGearForesight(Foresight[HeavyGearTactics]):
    """For vehicles, squads and characters alike."""

    caution = 0.65
    eagerness = 0.05

    def __init__(self, tactics: HeavyGearTactics) -> None:
        super().__init__(tactics)
        self._landscape = landscape_of(self.view)
        self._salvos = cache(partial(_salvos, self.view))
        self._evading = cache(partial(_evading, self.view))
        self._volleys: dict[Hashable, Volley] = {}

    def courses(self, unit: Piece) -> Iterator[Course]:
        staying = self.tactics.staying(unit)
        fires = bool(self._salvos(unit.id, staying.motion.piece.turn.evasive))
        yield Course(staying, [staying] if fires else [])
        for stance in budget.moves(self.tactics, unit):
            yield Course(stance, self._on_the_way(staying, stance) if fires else [])

    def _on_the_way(self, start: Stance, end: Stance) -> list[Stance]:
        """A vehicle's shot counts the speed of its whole move, wherever it is fired from."""
        if not start.unit.driven:
            return [end]
        steps = self.tactics.path_to(end).steps[1:-1]
        passed = (position(hex=step.hex, facing=step.facing) for step in steps[:: 1 + len(steps) // FIRING_PLACES])
        return [*(Stance(end.unit, at, end.motion) for at in (start.at, *passed)), end]

    def guarded(self, course: Course) -> Course | None:
        """A unit that evades can still take a shot that it buys."""
        unit, at, posture, _ = course.end
        assert isinstance(unit, Fighter)
        if not ploys.may_declare(unit):
            return None
        evading = self._evading(posture, True)
        firing = [Stance(unit, it.at, evading) for it in course.firing] if self._salvos(unit.id, True) else []
        return Course(Stance(unit, at, evading), firing)

    def facings(self, course: Course) -> Iterator[Course]:
        unit, at, posture, _ = course.end
        if at.facing is None or at.hex == require_position(self.view, unit).hex:
            return
        for facing in FACINGS:
            end = Stance(unit, position(hex=at.hex, facing=facing), posture)
            for _, plan in with_plans(self.view, [self.tactics.move_order(end)] if facing != at.facing else []):
                if isinstance(plan, DrivePlan) and plan.path.hexes == self.tactics.path_to(end).hexes:
                    yield Course(end, [*course.firing[:-1], end] if course.firing else [])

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
        gunnery, best = self.tactics.gunnery(firer.unit.id, target.unit.id), 0.0
        for shots, haste in self._salvos(firer.unit.id, posture.piece.turn.evasive):
            speed = Modifier(posture.speed.value + haste, posture.speed.reason) if haste else posture.speed
            share = shot.share if (shot := gunnery.along(line, speed, target.motion)) else 0
            best = max(best, 1 - (1 - share) ** shots)
            if share < WORTH_HASTE:
                break
        return Volley(best, best, best)

    def threatening(self, unit: Piece) -> Iterable[Sequence[Stance]]:
        by_speed = defaultdict(list)
        for _, at, posture, _ in (self.tactics.staying(unit), *budget.moves(self.tactics, unit)):
            by_speed[posture.speed].append(Stance(unit, position(hex=at.hex), posture))  # it may turn to fire
        return by_speed.values()

    def standing(self, unit: Piece) -> Stance:
        return Stance(unit, require_position(self.view, unit), self.tactics.posture(unit.id))

    def next_round(self, stance: Stance) -> Stance:
        return stance._replace(motion=self._evading(stance.motion, False))

    def cutting_in(self, decision: Awaited) -> Iterator[tuple[Request, Piece]]:
        """Each costs a plan, so they wait until all else is sealed. A point is spent only if the enemy goes first."""
        if not isinstance(decision, Opening) or len(deferred(self.view, BETWEEN_UNITS)) >= MOST_CUTTING_IN:
            return
        following, _ = next(with_plans(self.view, self.tactics.answers(decision)), (None, None))
        if following is None or (isinstance(following, Defer) and following.moment in (BETWEEN_UNITS, BID)):
            for unit in crew.controlled(self.view, self.view.viewer, decision.side):
                yield Defer.of(unit.id, SpendPoints(use="early", piece=unit.id), BETWEEN_UNITS), unit

    def in_passing(self, strike: Strike, course: Course) -> Request:
        order, (unit, at, posture, _) = strike.order, course.end
        if not isinstance(order, Attack):
            return order
        if unit.driven and at != self.view.position(unit):
            order = order.but(speed=posture.piece.firing_speed(mapped=True))
        return self._sparing(order) if order.rof else order

    def _sparing(self, burst: Attack) -> Attack:
        """A single shot, unless the burst gains more than its ammunition is worth keeping for."""
        shots = dict(with_plans(self.view, [burst, single := burst.but(rof=0)]))
        if len(shots) < 2 or not (ammo := shots[burst].weapon.ammo):
            return burst
        gain = prospects.of_shot(self.view, shots[burst]).share - prospects.of_shot(self.view, shots[single]).share
        return burst if gain >= A_MAGAZINE * spending.to_come(self.view) * shots[burst].burst.shots / ammo else single

    def before_attacking(self, course: Course) -> Iterator[Request]:
        unit = course.end.unit
        assert isinstance(unit, Fighter)
        if course.end.motion.piece.turn.evasive and not unit.turn.evasive:
            yield Move(movers=(unit.id,), evasive=True)
        if course.firing and not sequence.actions_left(self.view, unit):
            yield from spending.extra_shot(self.tactics, unit)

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

    def pacing(self, unit: Piece, *, late: bool) -> Iterator[Request]:
        if isinstance(unit, Vehicle) and unit.top_speed != late:
            yield Drive(piece=unit.id, top=late)


def _salvos(view: TableView, piece: PieceId, evades: bool) -> list[Salvo]:
    unit = view.pieces[piece]
    assert isinstance(unit, Fighter)
    unit = unit.this_turn(evasive=True) if evades else unit
    left, free = sequence.actions_left(view, unit), sequence.free_actions(view, unit)
    bought = int(any(with_plans(view, [SpendPoints(use="action", piece=piece)])))
    extras = range(ploys.MOST_ACTIONS if ploys.may_declare(unit) else 1)
    return [
        Salvo(left + bought + extra, sequence.haste(view, unit, free + extra))
        for extra in extras
        if left + bought + extra
    ]


def _evading(view: TableView, posture: Posture, evades: bool) -> Posture:
    piece = posture.piece
    return posture if piece.turn.evasive == evades else Posture(view, piece.this_turn(evasive=evades))
