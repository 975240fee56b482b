"""Stargrunt's activations, as the elite searches them: a move and a shot in either order, two moves, or a charge."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from rules.computer import budget
from rules.core.piece import Piece
from rules.engine.awaited import Awaited
from rules.engine.ground.threats import points_of_interest
from rules.engine.interfaces.foresight import NO_VOLLEY, Course, Foresight, Temper, Volley
from rules.engine.interfaces.tactics import Stance
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.stargrunt.combat.targets import KNOCK
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.sight import hex_width
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import ACTIONS, Unit
from rules.stargrunt.morale.rallying import TakePosition
from rules.stargrunt.movement.nerve import Nerve
from rules.stargrunt.tactics import closing, ploys
from rules.stargrunt.tactics.closing import PINNED
from rules.stargrunt.tactics.judgement import StargruntTactics
from rules.stargrunt.turn.command import Transfer
from rules.stargrunt.turn.options import facing_at
from rules.stargrunt.turn.passing import Pass

DENT = 0.02  # the share of a vehicle that a hit takes though the armor stops it
SETBACK = 0.6  # the rounds that it takes to shed a suppression marker
HINDERED = 0.5  # the share of its fire that a squad keeps for each


class StargruntForesight(Foresight[StargruntTactics]):
    """A stance's motion is whether it has moved."""

    temper = Temper(caution=0.4, eagerness=0.16, least=0.005)
    fogged = False

    def __init__(self, tactics: StargruntTactics) -> None:
        super().__init__(tactics)
        self._rules, self._land, self._width = rules_of(self.view), land_of(self.view), hex_width(self.view)
        self._menace = cache(partial(closing.menace, self.view))

    def courses(self, unit: Piece) -> Iterator[Course]:
        assert isinstance(unit, Unit)
        staying, fires = self.tactics.staying(unit), unit.actions_left if unit.can("fire") else 0
        near = {stance.at.hex: stance for stance in budget.moves(self.tactics, unit)}
        yield Course(staying, [staying] if fires else [])
        yield from (Course(stance, [staying, stance] if fires == ACTIONS else []) for stance in near.values())
        if near and unit.actions_left == ACTIONS:
            yield from self._dashes(unit, near)
            yield from closing.charges(self.tactics, unit)

    def _dashes(self, unit: Unit, near: dict[Hex, Stance]) -> Iterator[Course]:
        """To the places that take both its actions, each by way of one of those that take one."""
        router, allowance = Router(self.view, unit), min(unit.allowance(self._rules), budget.HORIZON * self._width)
        nerve, sights = Nerve(self.view, router), points_of_interest(self.view, unit)
        for place, route in budget.spread(self.view, list(router.reach(ACTIONS * allowance).items())):
            halfway = route.within(allowance)
            arrives = route.cost - halfway.cost <= allowance or len(route.hexes) == len(halfway.hexes) + 1
            if arrives and place not in near and halfway.end in near and not nerve.objection(place):
                end = self.tactics.arriving(unit, Position(hex=place, facing=facing_at(unit, place, sights)))
                if not end.under_fire:
                    yield Course(end, order=self.tactics.move_order(near[halfway.end]))

    def can_leave(self, course: Course) -> bool:
        unit, _, moved, _ = course.end
        assert isinstance(unit, Unit)
        return not (course.order or course.charge) and unit.actions_left > moved

    def guarded(self, course: Course) -> Course | None:
        """A squad that stays can go In Position, and with both its actions it fires first."""
        unit, at, moved, _ = course.end
        assert isinstance(unit, Unit)
        if moved or unit.dug_in or not (unit.actions_left and unit.can("dig in")) or unit.driven:
            return None
        firing = course.firing if unit.actions_left == ACTIONS else ()
        return Course(Stance(unit.but(in_position=True), at, moved), firing, TakePosition(squad=unit.id))

    def volley(self, firer: Stance, target: Stance) -> Volley:
        shooter, victim = firer.unit, target.unit
        assert isinstance(shooter, Unit) and isinstance(victim, Unit)
        if victim.riding or shooter.riding or self._land.blocker(firer.at.hex, target.at.hex):
            return NO_VOLLEY
        shots = self.tactics.shots(shooter.id, victim.id, self.tactics.line_from(firer.at.hex, target, closer=0))
        if (shot := next((shot for shot, loaded in shots if loaded), None)) is None:
            return NO_VOLLEY
        able = HINDERED ** _setbacks(shooter) if shooter.confidence != "Routed" else 0
        if victim.driven:
            wrecks = able * (shot.share - KNOCK * shot.chance) / (1 - KNOCK)
            return Volley(wrecks + able * DENT * shot.chance, wrecks, wrecks)
        return Volley(able * shot.share, able * max(shot.share, PINNED * shot.chance), able * shot.share**2)

    def threatening(self, unit: Piece) -> list[Sequence[Stance]]:
        return [[self.tactics.staying(unit)], budget.moves(self.tactics, unit)]

    def threat(self, attacker: Stance, target: Stance) -> float:
        fire = self.volley(attacker, target).share
        if attacker.motion:  # a charge takes both actions
            return fire
        inches = attacker.at.hex.distance(target.at.hex) * self._width
        return max(fire, self._menace(attacker.unit.id, target.unit.id, inches))

    def delay(self, unit: Piece) -> float:
        assert isinstance(unit, Unit)
        return SETBACK * (_setbacks(unit) + unit.dug_in / 2)

    def handovers(self, unit: Piece) -> Iterator[tuple[Request, Piece]]:
        assert isinstance(unit, Unit)
        transfers = (Transfer(unit=unit.id, to=friend.id) for friend in ploys.subordinates(self.view, unit))
        for transfer, plan in with_plans(self.view, transfers):
            yield transfer, plan.unit.this_turn(granted=ACTIONS, done=())

    def answers(self, decision: Awaited) -> Iterable[Request]:
        """It never passes, as a squad that waits may be suppressed before it has moved."""
        return (answer for answer in self.tactics.answers(decision) if not isinstance(answer, Pass))

    def before_planning(self, unit: Piece) -> Iterable[Request]:
        assert isinstance(unit, Unit)
        return ploys.duties(self.view, unit, calls=unit.observer)


def _setbacks(unit: Unit) -> int:
    """What it must get over before it is any use, counted in suppression markers. Those don't hold up a vehicle."""
    if unit.driven:
        return 0 if unit.can("fire") else 2
    return unit.suppression + 2 * (unit.in_panic or unit.confidence in ("Broken", "Routed"))
