"""The elite computer player. It plans afresh for each order, and gives the first order of that plan."""

from collections.abc import Iterator

from rules.computer import veteran
from rules.computer.appraisal import Appraisal
from rules.computer.elite.planning import Intention, Planning
from rules.engine.awaited import Awaited
from rules.engine.foresight import Foresight
from rules.engine.ground.placing import require_position
from rules.engine.request import Request
from rules.engine.tactics import Tactics
from rules.engine.turns.activation import KeptActivation

LOYALTY = 4  # how many times better another attack must be than the one on its planned target


def wishes(foresight: Foresight[Tactics], decision: Awaited) -> Iterator[Request]:
    """What it would like to order, best first, legal or not. It leaves all but activations to the veteran."""
    tactics, view = foresight.tactics, foresight.view
    if not (isinstance(decision, KeptActivation) and view.position(unit := veteran.next_unit(tactics, decision))):
        yield from veteran.wishes(tactics, decision)
        return
    yield from tactics.answers(decision)
    has_choice = len(decision.ready) > 1 and view.turns.acting not in decision.ready
    planning = Planning(foresight, unit) if has_choice else None
    appraisal = planning.first_of(decision.ready) if planning else Appraisal(tactics, unit)
    unit = appraisal.unit
    yield from appraisal.objectives.departures()
    yield from tactics.necessities(unit)
    yield from foresight.before_planning(unit)
    if planning or foresight.has_choices(unit):
        planning = planning or Planning(foresight, unit)
        intention = planning.intention(unit)
        yield from planning.handovers(unit)
        yield from _carrying_out(foresight, appraisal, intention)
    else:
        yield from tactics.before_striking(unit, None)
    errand = appraisal.objectives.errand
    yield from foresight.pacing(unit, appraisal.to_go(require_position(view, unit).hex) if errand else 0)
    yield from tactics.before_ending(unit, appraisal.exposure)
    yield decision.ending(unit)


def _carrying_out(foresight: Foresight[Tactics], appraisal: Appraisal, intention: Intention) -> Iterator[Request]:
    """A move to where it fires from, its attacks, and then the rest of its course."""
    tactics, unit, (play, target) = foresight.tactics, appraisal.unit, intention
    start, course = require_position(foresight.view, unit).hex, play.course
    stays = course.end.at.hex == start
    onward = [course.order] if course.order else [] if stays else [tactics.move_order(course.end)]
    if play.firing is None:
        yield from () if stays else foresight.before_leaving(unit)
        yield from onward
    elif play.firing.at.hex != start:
        yield tactics.move_order(play.firing)
    strikes = appraisal.strikes()
    least = strikes[0].share / LOYALTY if strikes else 0
    strikes.sort(key=lambda strike: not (target and strike.target.id == target.id and strike.share >= least))
    best = next(iter(strikes), None)
    yield from foresight.instead_of(unit, best) if stays else ()
    yield from tactics.before_striking(unit, best)
    yield from (foresight.in_passing(strike, course) for strike in strikes)
    yield from onward
