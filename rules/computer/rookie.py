"""The rookie computer player: it heads for its goal or the nearest enemy, and takes the most damaging attack."""

from collections.abc import Iterator

from rules.computer import budget
from rules.computer.objectives import Objectives
from rules.engine.awaited import Awaited
from rules.engine.ground.threats import known_enemies, points_of_interest
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.engine.request import Request
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove


def wishes(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    """It gives the default answer to everything but an activation. In a lesson its pupil has the first move."""
    view = tactics.view
    if isinstance(decision, FirstMove) and view.battle and view.battle.coached and view.round == 1:
        yield from (ChooseFirst(side=side) for side in decision.others)
    if not isinstance(decision, KeptActivation):
        return
    unit = view.pieces[decision.ready[0]]
    at, mission = view.position(unit), Objectives(tactics, unit)
    yield from mission.departures() if at else ()
    yield from tactics.necessities(unit)
    if at and (mission.errand or not (tactics.must_choose(unit) and any(tactics.strikes(unit)))):
        goals = [*known_enemies(view, unit), *(view.battle.objectives if view.battle else ())]
        if (mission.errand or not goals) and mission.assigned:
            goals = [mission.assigned]
        to_go = tactics.rounds_to(unit, min(goals or points_of_interest(view, unit), key=at.hex.distance))

        def cost(stance: Stance) -> tuple[float, float]:
            return tactics.peril(stance), to_go(stance.at.hex)

        staying = cost(tactics.staying(unit))
        nearer = (stance for stance in budget.moves(tactics, unit) if cost(stance) < staying)
        yield from map(tactics.move_order, sorted(nearer, key=cost))
    yield from (strike.order for strike in sorted(tactics.strikes(unit), key=lambda strike: -strike.damage))
    yield decision.ending(unit)
