"""The plays that one unit could make, each with what it gains and risks."""

from collections.abc import Callable, Iterable, Iterator, Set
from functools import cached_property
from heapq import nlargest, nsmallest
from itertools import chain
from math import inf
from operator import itemgetter

from rules.computer import budget
from rules.computer.appraisal import CLOSE, COMPANY, PERIL, WORTHWHILE, Appraisal
from rules.computer.elite.field import Field, Play
from rules.computer.elite.run import Run
from rules.core.piece import Piece
from rules.engine.ground.placing import require_position
from rules.engine.interfaces.foresight import Charge, Course, Foresight
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.map.hexes import Hex

PULL = 0.18  # for each round's travel toward its work, where no objective draws it
SPREAD = 0.1  # how much of every enemy's threat counts, as it may not pick the target that is expected
WORTH_GUARDING = 0.05  # the least threat, as a share of the unit
WORTH_PASSING = 0.15  # the least volley that a detour is laid through
WORTH_CLAIMING = 0.02
# The budget, which is counted in work so that the same view always gets the same answer.
ROUGHLY, CLOSELY = 4, 80  # courses
TARGETS, OBJECTIVES = 2, 4  # that are weighed for each course
VIAS, DETOURS = 3, 30  # firing places, and the ways on from each of them or from its start


class Plays:
    """One unit's, on a view in which it has its activation to come. One that is `idle` only stands where it is."""

    def __init__(self, field: Field, foresight: Foresight[Tactics], unit: Piece, *, idle: bool = False) -> None:
        self.unit, self.appraisal = unit, Appraisal(foresight.tactics, unit)
        self._field, self._foresight = field, foresight
        self._targets = {number: foresight.standing(it.piece) for number, it in enumerate(field.enemies) if it.seen}
        self._numbers = {stance.unit.id: number for number, stance in self._targets.items()}
        courses = [Course(foresight.standing(unit))] if idle else foresight.courses(unit)
        self._courses = [it for it in courses if not it.charge or it.charge.target in self._numbers]
        self._start, errand = self._courses[0].end, self.appraisal.objectives.errand
        self._has_errand = bool(errand or foresight.tactics.bound_for(unit))
        self._run = Run(self.appraisal, errand) if errand and errand.edge else None
        self._stake = field.value(unit) + field.stakes.of(unit)
        if self._run:  # points that it would be too late for aren't at stake
            late = 1 - self._run.chance(self._start.at.hex, yet_to_move=not idle)
            self._stake -= late * min(self._run.value, field.stakes.of(unit))
        friends = budget.pieces(field.view, unit, (it for it in field.own if it.id != unit.id))
        self._friends = [require_position(field.view, it).hex for it in friends]

    def roughly(self) -> list[Play]:
        """Enough to plan with."""
        return [play for course in self._sample(ROUGHLY) for play in self._under_threat(self._along(course))]

    def foregone(self) -> list[Play]:
        """Its plays if they all end in one place with one attack, so that no plan for its friends can matter."""
        plays = self._with_guard(self._along(self._courses[0])) if len(self._courses) == 1 else []
        return plays if len({(play.target, play.volley) for play in plays}) == 1 else []

    def closely(self, worth: Callable[[Play], float]) -> list[Play]:
        """Those that could be the best by that measure, for the unit that is to act."""
        courses = self._sample(self._field.afforded(CLOSELY))
        ends = (course.end.at.hex for course in self._courses)
        if self._run and (way_off := next(filter(self._run.ends_at, ends), None)):
            courses += self._facings(way_off)  # a turn toward the enemy may take the point that it needs to leave with
        hopes = [self._along(course) for course in courses]
        plays = self._contenders(hopes, worth, -inf)
        threatened = {play.course.end.at.hex for play in plays if _is_threatened(play)}
        detours = self._detours(chain.from_iterable(hopes), threatened)
        return plays + self._contenders(map(self._along, detours), worth, max(map(worth, plays)))

    def turned(self, place: Hex) -> list[Play]:
        """Those that end in that hex with another facing than its course there has."""
        return [play for course in self._facings(place) for play in self._with_guard(self._along(course))]

    def _contenders(self, hopes: Iterable[list[Play]], worth: Callable[[Play], float], best: float) -> list[Play]:
        """Threats only subtract and are most of the work, so a course that can't win even without them is dropped."""
        contenders = []
        for hope, plays in sorted(((max(map(worth, it)), it) for it in hopes), key=itemgetter(0), reverse=True):
            if hope <= best:
                break
            contenders += (weighed := self._with_guard(plays))
            best = max(best, *map(worth, weighed))
        return contenders

    def _facings(self, place: Hex) -> list[Course]:
        there = (course for course in self._courses if course.end.at.hex == place and not course.charge)
        return [turned for course in there for turned in self._foresight.facings(course)]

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

    def _detours(self, plays: Iterable[Play], threatened: Set[Hex]) -> Iterator[Course]:
        """Long ways to the places that are under threat, and ways on from its best places to fire."""
        attacks = (play for play in plays if play.volley.share > WORTH_PASSING)
        start = self._dash._replace(at=self._start.at)  # in whichever mode is faster
        vias = {start.at.hex: start}
        for play in sorted(attacks, key=lambda it: -it.volley.share * self._field.prize(it.target)):
            if play.firing and len(vias) <= self._field.afforded(VIAS):
                vias.setdefault(play.firing.at.hex, play.firing)
        for via in (it for it in vias.values() if threatened or it is not start):
            found = [it for it in self._foresight.detours(via) if via is not start or it.end.at.hex in threatened]
            yield from found[:: 1 + len(found) // self._field.afforded(DETOURS)]

    def _with_guard(self, plays: list[Play]) -> list[Play]:
        """One course's plays under threat, and then those of its guarded form if the threat calls for one."""
        plain, course = self._under_threat(plays), plays[0].course
        if _is_threatened(plain[0]) and not course.charge and (guarded := self._foresight.guarded(course)):
            return plain + self._under_threat(self._along(guarded))
        return plain

    def _under_threat(self, plays: list[Play]) -> list[Play]:
        """One course's plays, with what each enemy could do to the unit at its end."""
        if not plays[0].stake:  # it will have left the map
            return plays
        threats = self._field.reply.threats(plays[0].course.end)
        risk = SPREAD * self._stake * self._field.exposure(threats)
        return [play._replace(worth=play.worth - risk, threats=threats) for play in plays]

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
        """The course with each attack that it allows, and each objective that the unit could then make for.

        They are as yet under no threat.
        """
        field, end, safe = self._field, course.end, (0,) * len(self._field.enemies)
        if self._run and self._run.ends_at(end.at.hex) and self._foresight.can_leave(course):
            return [Play(course._replace(firing=()), self._run.value, 0, safe)]
        worth = self._place(end) - (0 if end.at == self._start.at else WORTHWHILE)  # a move must beat staying
        plain = self._lying_in_wait(Play(course, worth, self._stake, safe))
        attacks = [self._charging(plain, course.charge)] if course.charge else self._firing(plain)
        claims = [] if self._has_errand else field.claims.of(self.unit, end.at.hex)
        arrives = course.charge.arrives if course.charge else 1
        aims = [(number, arrives * claim) for number, claim in enumerate(claims) if claim > WORTH_CLAIMING]
        aims = sorted(nlargest(OBJECTIVES, aims, key=lambda aim: aim[1] * field.claims.worths[aim[0]]))
        return [play._replace(objective=number, claim=claim) for play in attacks for number, claim in aims] or attacks

    def _place(self, stance: Stance) -> float:
        """What it is worth to end there, apart from the fighting and the objectives."""
        place, objectives = stance.at.hex, self.appraisal.objectives
        if self._run:
            errand = self._run.worth(place)
        else:
            errand = objectives.worth(place, self._to_go) if objectives.errand else 0
        eagerness = self._foresight.temper.eagerness if self._field.claims.hexes and not self._has_errand else PULL
        pull = eagerness * self._to_go(place) if self._has_errand or not self._field.view.is_last_round else 0
        apart = max(0, min(map(place.distance, self._friends), default=0) - CLOSE)
        return errand - pull - COMPANY * apart - PERIL * self._foresight.tactics.peril(stance)

    @cached_property
    def _dash(self) -> Stance:
        return max((course.end for course in self._courses), key=lambda it: it.at.hex.distance(self._start.at.hex))

    def _lying_in_wait(self, play: Play) -> Play:
        """With the enemy that it could best attack from there in the next round."""
        field, place = self._field, play.course.end.at.hex
        if field.view.is_last_round or self._run or not (self._targets and self._foresight.temper.sequel):
            return play
        promises = {number: field.sequel.promise(self._dash, place, it) for number, it in self._targets.items()}
        quarry = max(promises, key=lambda it: promises[it] * field.prize(it))
        return play._replace(quarry=quarry, promise=promises[quarry])

    def _charging(self, play: Play, charge: Charge) -> Play:
        worth = play.worth - charge.toll * self._stake
        return play._replace(worth=worth, target=self._numbers[charge.target], volley=charge.volley)

    def _firing(self, play: Play) -> list[Play]:
        """At each of its best targets, from the best place on the way. With none, the play as it is."""
        aimed = []
        for number, target in self._targets.items() if play.course.firing else ():
            volleys = ((self._foresight.volley(firer, target), firer) for firer in play.course.firing)
            volley, firer = max(volleys, key=lambda each: each[0].share)
            if volley.share > self._foresight.temper.least:
                aimed.append(play._replace(firing=firer, target=number, volley=volley))
        return nlargest(TARGETS, aimed, key=lambda it: it.volley.stops * self._field.prize(it.target)) or [play]


def _is_threatened(play: Play) -> bool:
    return any(threat > WORTH_GUARDING for threat in play.threats)
