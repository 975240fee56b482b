"""The elite computer player. It plans afresh for each order, and gives the first order of that plan."""

from collections.abc import Iterator

from rules.computer import veteran
from rules.computer.appraisal import Appraisal
from rules.computer.elite.planning import Intention, Planner
from rules.computer.objectives import ERRAND_SLACK
from rules.computer.stakes import Stakes
from rules.core.piece import PieceId, Side
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen
from rules.engine.interfaces.foresight import Foresight
from rules.engine.interfaces.tactics import Tactics
from rules.engine.missions.goals import in_action
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.view import TableView

# The units that attacks must be expected to stop.
WORTH_GOING_FIRST = 0.5
WORTH_CUTTING_IN = 0.4

SHOTS = 3  # that a planned volley may be made of, so that each need be worth only its part
LOYALTY = 4  # how many times better another attack must be than the one on its planned target


def wishes(foresight: Foresight[Tactics], decision: Awaited) -> Iterator[Request]:
    """What it would like to order, best first, legal or not. The veteran decides all but activations and timing."""
    tactics, view = foresight.tactics, foresight.view
    yield from _timing(foresight, decision)
    if not (isinstance(decision, KeptActivation) and view.position(unit := veteran.next_unit(tactics, decision))):
        yield from veteran.wishes(tactics, decision)
        return
    yield from foresight.answers(decision)
    has_choice = len(decision.ready) > 1 and view.turns.acting not in decision.ready
    planner = Planner(foresight, unit) if has_choice else None
    appraisal = planner.first_of(decision.ready) if planner else Appraisal(tactics, unit)
    unit = appraisal.unit
    yield from appraisal.objectives.departures()
    yield from tactics.necessities(unit)
    yield from foresight.before_planning(unit)
    if planner or foresight.has_choices(unit):
        planner = planner or Planner(foresight, unit)
        intention = planner.intention(unit)
        yield from planner.handovers(unit)
        yield from _carrying_out(foresight, appraisal, intention)
    else:
        yield from tactics.before_striking(unit, None)
    yield from foresight.pacing(unit, late=_is_late(appraisal))
    yield from foresight.before_ending(unit, appraisal.exposure)
    yield decision.ending(unit)


def _timing(foresight: Foresight[Tactics], decision: Awaited) -> Iterator[Request]:
    """It strikes first if it has good shots. With none, it lets the enemy come out, and has the last move."""
    view = foresight.view
    if isinstance(decision, FirstMove) and decision.others:
        worth_waiting = WORTH_GOING_FIRST + _last_word(view, decision.side)
        strikes = sum(_urgencies(foresight, decision.side).values()) > worth_waiting
        yield ChooseFirst(side=decision.side if strikes else decision.others[0])
    if not (units := dict(foresight.cutting_in(decision))):
        return
    yield from foresight.before_cutting_in(decision)
    legal = [order for order, _ in with_plans(view, units) if enemies_seen(view, units[order])]
    urgencies = _urgencies(foresight, decision.side) if legal else {}
    worths = {order: urgencies.get(units[order].id, 0) for order in legal}
    yield from (it for it in sorted(worths, key=worths.__getitem__, reverse=True) if worths[it] > WORTH_CUTTING_IN)


def _last_word(view: TableView, side: Side) -> float:
    """What an objective scores this round, as the side that moves last can take one or spoil it."""
    stakes, is_last = Stakes(view, side), view.is_last_round
    return max((stakes.each_round[goal] + is_last * worth for goal, worth in stakes.at_the_end.items()), default=0)


def _urgencies(foresight: Foresight[Tactics], side: Side) -> dict[PieceId, float]:
    own = [unit for unit in in_action(foresight.view) if unit.side == side and foresight.view.position(unit)]
    return Planner(foresight, own[0]).urgencies if own else {}


def _is_late(appraisal: Appraisal) -> bool:
    objectives, here = appraisal.objectives, require_position(appraisal.tactics.view, appraisal.unit).hex
    return bool(objectives.errand) and appraisal.to_go(here) > ERRAND_SLACK * objectives.rounds_left


def _carrying_out(foresight: Foresight[Tactics], appraisal: Appraisal, intention: Intention) -> Iterator[Request]:
    """A move to where it fires from, its attacks, and then the rest of its course."""
    tactics, unit, (play, target) = foresight.tactics, appraisal.unit, intention
    start, course = require_position(foresight.view, unit).hex, play.course
    stays = course.end.at.hex == start
    onward = [course.order] if course.order else [] if stays else [tactics.move_order(course.end)]
    if play.firing is None:
        yield from foresight.before_attacking(course) if stays else ()
        yield from onward
    elif play.firing.at.hex == course.end.at.hex != start:
        yield from onward
    elif play.firing.at.hex != start:
        yield tactics.move_order(play.firing)
    else:
        yield from foresight.before_attacking(course)
    worth_firing = foresight.temper.least / (SHOTS if play.firing else 1)
    strikes = [strike for strike in appraisal.strikes() if strike.share > worth_firing]
    least = strikes[0].share / LOYALTY if strikes else 0
    strikes.sort(key=lambda strike: not (target and strike.target.id == target.id and strike.share >= least))
    best = next(iter(strikes), None)
    yield from foresight.instead_of(unit, best) if stays else ()
    yield from tactics.before_striking(unit, best)
    yield from (foresight.in_passing(strike, course) for strike in strikes)
    yield from onward
