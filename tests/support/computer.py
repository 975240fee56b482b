"""Control over the computer's turns."""

import pickle

from bot.app import workers
from cogs.turns.choices import MOVE, offer
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.turns.activation import KeptActivation


def in_this_process(monkeypatch, before=None):
    """Run the computer's jobs here, on copies, where a test's patches reach them.

    The list that it returns gains each job's worker and result. `before` is awaited with the worker as a job starts.
    """
    trips = []

    def stand_in(worker):
        async def run(job):
            if before:
                await before(worker)
            trips.append((worker, result := pickle.loads(pickle.dumps(job))()))
            return pickle.loads(pickle.dumps(result))

        return run

    for worker in (workers.COMPUTER, workers.ELITE):
        monkeypatch.setattr(worker, "run", stand_in(worker))
    return trips


def driving(hexes):
    """A `choose` that moves the named units to their hexes, in that order, and does nothing else."""

    def choose(level, view, seed):
        due = Turn(view).due
        if not isinstance(due, KeptActivation):
            return due.default(view)
        for name, place in hexes.items():
            for unit in (view.pieces[unit] for unit in due.ready if view.pieces[unit].name == name):
                if str(view.position(unit).hex) == place:
                    return due.ending(unit)
                offers = ((order, offer(order, view)) for order in Turn(view, unit.id).answers())
                moves = (order for order, how in offers if how.topic == MOVE and how.to and str(how.to.hex) == place)
                return next(with_plans(view, moves))[0]
        return due.default(view)

    return choose
