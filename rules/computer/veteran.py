"""The veteran computer player. It plays one activation at a time, by its `Appraisal`."""

from collections.abc import Iterator

from rules.computer import budget
from rules.computer.appraisal import Appraisal
from rules.core.piece import Piece
from rules.engine.awaited import Awaited
from rules.engine.ground.threats import points_of_interest
from rules.engine.interfaces.tactics import Tactics
from rules.engine.request import Request
from rules.engine.turns.activation import KeptActivation


def wishes(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    """What it would like to order, best first, legal or not."""
    view = tactics.view
    yield from tactics.answers(decision)
    if not isinstance(decision, KeptActivation):
        for firer in decision.units if view.round else ():  # a chance to fire out of turn
            strikes = Appraisal(tactics, view.pieces[firer]).strikes()
            yield from filter(None, (decision.takes(view, view.actor, strike.order) for strike in strikes))
        return
    unit = next_unit(tactics, decision)
    if view.position(unit):
        yield from _activation(Appraisal(tactics, unit))
    yield decision.ending(unit)


def next_unit(tactics: Tactics, decision: KeptActivation) -> Piece:
    """Those nearest the enemy go first, as they find the targets for the rest."""
    view = tactics.view
    if view.turns.acting in decision.ready:
        return view.pieces[view.turns.acting]
    units = [view.pieces[unit] for unit in decision.ready]
    sights = points_of_interest(view, units[0])
    return min(units, key=lambda unit: min(map(at.hex.distance, sights)) if (at := view.position(unit)) else 0)


def _activation(appraisal: Appraisal) -> Iterator[Request]:
    tactics, unit = appraisal.tactics, appraisal.unit
    yield from appraisal.objectives.departures()
    yield from tactics.necessities(unit)
    yield from tactics.before_moving(unit)
    if not tactics.is_settled(unit) and (stances := budget.moves(tactics, unit)):
        staying = tactics.staying(unit)
        if (best := appraisal.best(appraisal.by_promise(stances), staying)) and best is not staying:
            yield tactics.move_order(best)
    strikes = appraisal.strikes()
    yield from tactics.before_striking(unit, next(iter(strikes), None))
    yield from (strike.order for strike in strikes)
    yield from tactics.before_ending(unit, appraisal.exposure)
