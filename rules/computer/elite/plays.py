"""The plays that one unit could make, each with what it gains and risks."""

from collections.abc import Callable, Iterable
from functools import cached_property
from heapq import nlargest, nsmallest

from rules.computer import budget
from rules.computer.appraisal import CLOSE, COMPANY, PERIL, WORTHWHILE, Appraisal
from rules.computer.elite.field import Field, Play
from rules.core.piece import Piece
from rules.engine.ground.placing import require_position
from rules.engine.interfaces.foresight import Charge, Course, Foresight
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.map.hexes import Hex

PULL = 0.18  # for each round's travel toward its work, where no objective draws it
SPREAD = 0.1  # how much of every enemy's threat counts, as it may not pick the target that is expected
WORTH_GUARDING = 0.05  # the least threat, as a share of the unit
WORTH_CLAIMING = 0.02
# The budget, which is counted in work so that the same view always gets the same answer.
ROUGHLY, CLOSELY = 4, 80  # courses
TARGETS, OBJECTIVES = 2, 4  # that are weighed for each course


class Plays:
    """One unit's, on a view in which it has its activation to come. One that is `idle` only stands where it is."""

    def __init__(self, field: Field, foresight: Foresight[Tactics], unit: Piece, *, idle: bool = False) -> None:
        self.unit, self.appraisal = unit, Appraisal(foresight.tactics, unit)
        self._field, self._foresight = field, foresight
        self._courses = [Course(foresight.standing(unit))] if idle else list(foresight.courses(unit))
        self._has_errand = bool(self.appraisal.objectives.errand or foresight.tactics.bound_for(unit))
        self._stake = field.value(unit) + self.appraisal.objectives.carried(unit)
        friends = budget.pieces(field.view, unit, (it for it in field.own if it.id != unit.id))
        self._friends = [require_position(field.view, it).hex for it in friends]
        self._targets = {number: foresight.standing(it.piece) for number, it in enumerate(field.enemies) if it.seen}

    def roughly(self) -> list[Play]:
        """Enough to plan with."""
        return [play for course in self._sample(ROUGHLY) for play in self._along(course)]

    def closely(self) -> list[Play]:
        """Enough to choose from, for the unit that is to act."""
        return self._with_guards(self._sample(self._field.afforded(CLOSELY)))

    def turned(self, place: Hex) -> list[Play]:
        """Those that end in that hex with another facing than its course there has."""
        there = (course for course in self._courses if course.end.at.hex == place and not course.charge)
        return self._with_guards(turned for course in there for turned in self._foresight.facings(course))

    def _sample(self, size: int) -> list[Course]:
        """Staying, each charge, a dash for each thing that matters, and about so many other courses."""
        ends = [course.end.at.hex for course in self._courses]
        nearest = nsmallest(OBJECTIVES, self._field.claims.hexes, key=ends[0].distance)
        goals = [goal for goal in self._field.claims.hexes if goal in nearest]
        aims = [*goals, *(stance.at.hex for stance in list(self._targets.values())[:TARGETS])]
        dashes = [ends.index(min(ends, key=measure)) for measure in (self._to_go, *(aim.distance for aim in aims))]
        charges = [number for number, course in enumerate(self._courses) if course.charge]
        spread = range(0, len(ends), max(1, len(ends) // size))
        return [self._courses[number] for number in dict.fromkeys([*spread, *dashes, *charges])]

    def _with_guards(self, courses: Iterable[Course]) -> list[Play]:
        plays = []
        for course in courses:
            plays += (plain := self._along(course))
            threatened = any(threat > WORTH_GUARDING for play in plain[:1] for threat in play.threats)
            if threatened and not course.charge and (guarded := self._foresight.guarded(course)):
                plays += self._along(guarded)
        return plays

    @cached_property
    def _to_go(self) -> Callable[[Hex], float]:
        """Objectives draw units to them by their claims. The rest of the time the force keeps together."""
        field = self._field
        if self._has_errand or not field.claims.hexes:
            return self.appraisal.to_go
        places = [require_position(field.view, it).hex for it in field.own]
        sights = [enemy.hex for enemy in field.enemies if enemy.seen] or field.claims.hexes
        return self._foresight.tactics.rounds_to(self.unit, min(sights, key=lambda it: sum(map(it.distance, places))))

    def _along(self, course: Course) -> list[Play]:
        """The course with each attack that it allows, and each objective that the unit could then make for."""
        field, end = self._field, course.end
        threats = field.reply.threats(end)
        worth = self._place(end) - SPREAD * self._stake * field.exposure(threats)
        worth -= 0 if end.at == self._courses[0].end.at else WORTHWHILE  # a move must beat staying
        plain = Play(course, worth, self._stake, threats)
        attacks = self._charging(plain, course.charge) if course.charge else self._firing(plain)
        claims = [] if self._has_errand else field.claims.of(self.unit, end.at.hex)
        arrives = course.charge.arrives if course.charge else 1
        aims = [(number, arrives * claim) for number, claim in enumerate(claims) if claim > WORTH_CLAIMING]
        aims = sorted(nlargest(OBJECTIVES, aims, key=lambda aim: aim[1] * field.claims.worths[aim[0]]))
        return [play._replace(objective=number, claim=claim) for play in attacks for number, claim in aims] or attacks

    def _place(self, stance: Stance) -> float:
        """What it is worth to end there, apart from the fighting and the objectives."""
        place, objectives = stance.at.hex, self.appraisal.objectives
        errand = objectives.worth(place, self._to_go) if objectives.errand else 0
        eagerness = self._foresight.eagerness if self._field.claims.hexes and not self._has_errand else PULL
        pull = eagerness * self._to_go(place) if self._has_errand or not self._field.is_last_round else 0
        apart = max(0, min(map(place.distance, self._friends), default=0) - CLOSE)
        return errand - pull - COMPANY * apart - PERIL * self._foresight.tactics.peril(stance)

    def _charging(self, play: Play, charge: Charge) -> list[Play]:
        charged = (number for number, stance in self._targets.items() if stance.unit.id == charge.target)
        worth = play.worth - charge.toll * self._stake
        return [play._replace(worth=worth, target=number, volley=charge.volley) for number in charged]

    def _firing(self, play: Play) -> list[Play]:
        """At each of its best targets, from the best place on the way. With none, the play as it is."""
        aimed = []
        for number, target in self._targets.items() if play.course.firing else ():
            volleys = ((self._foresight.volley(firer, target), firer) for firer in play.course.firing)
            volley, firer = max(volleys, key=lambda each: each[0].share)
            if volley.share > WORTHWHILE:
                aimed.append(play._replace(firing=firer, target=number, volley=volley))
        return nlargest(TARGETS, aimed, key=lambda it: it.volley.stops * self._field.prize(it.target)) or [play]
