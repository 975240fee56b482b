"""Lines that say whom the game waits for."""

from bot.replies.markup import code, player, side
from cogs.shared.wording import applying
from rules.core.text import listed
from rules.engine.battle import is_computer
from rules.engine.view import TableView, Wait


def round_of(view: TableView) -> str:
    return f"round {view.round} of {view.battle.rounds}" if view.battle else f"round {view.round}"


def waits_for_computer(view: TableView) -> bool:
    """Whether it waits for the computer and for nobody else."""
    return bool(view.waits) and all(any(map(is_computer, wait.players)) for wait in view.waits)


def waiting_lines(view: TableView) -> list[str]:
    """One line, if the turns are kept."""
    if view.waits:
        return [f"The game waits for {listed(_whom(view, wait) for wait in view.waits)} to {view.waits[0].task}."]
    return applying((view.kept and not view.round, f"No round is running. {code('/combat start')} begins one."))


def _whom(view: TableView, wait: Wait) -> str:
    players, whose = listed((player(view, user) for user in wait.players), "or", most=3), side(view, wait.side)
    return f"{players} ({whose})" if players and players != whose else players or f"somebody ({whose})"
