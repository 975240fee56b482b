"""Lines that say whom the game waits for."""

from itertools import groupby
from operator import attrgetter

from bot.replies.markup import code, player, side
from cogs.shared.wording import applying
from rules.battles.plans.following import is_planned
from rules.core.text import listed
from rules.engine.awaited import Awaited
from rules.engine.models.battle import is_computer
from rules.engine.turns.planning import Planning
from rules.engine.view import TableView, Wait


def round_of(view: TableView) -> str:
    return f"round {view.round} of {view.battle.rounds}" if view.battle else f"round {view.round}"


def waits_for_computer(view: TableView) -> bool:
    """Whether it waits for the computer and for nobody else."""
    return bool(view.waits) and all(any(map(is_computer, wait.players)) for wait in view.waits)


def waits_for_plans(view: TableView) -> bool:
    """Whether it waits only for orders that are sealed already, as far as the viewer can tell."""
    if view.by_rounds and view.round:
        return bool(view.waits) and all(wait.players and wait.task != Planning.task for wait in view.waits)
    own = [wait.decision for wait in view.waits if view.viewer in wait.players]
    return any(isinstance(decision, Awaited) and is_planned(view, decision) for decision in own)


def waiting_lines(view: TableView) -> list[str]:
    """One line, if the turns are kept."""
    if view.waits:
        tasks = groupby(view.waits, attrgetter("task"))
        whom = listed(f"{listed(_whom(view, wait) for wait in waits)} to {task}" for task, waits in tasks)
        return [f"The game waits for {whom}."]
    return applying((view.kept and not view.round, f"No round is running. {code('/combat start')} begins one."))


def _whom(view: TableView, wait: Wait) -> str:
    players, whose = listed((player(view, user) for user in wait.players), "or", most=3), side(view, wait.side)
    return f"{players} ({whose})" if players and players != whose else players or f"somebody ({whose})"
