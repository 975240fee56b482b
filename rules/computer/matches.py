"""A whole battle between two computer players, with no bot and no store."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from rules.actions.session import StartSession
from rules.battles.ending import BattleEnded
from rules.battles.flow import computer_to_play, next_step
from rules.battles.scenario import Scenario
from rules.battles.sides import HandToComputer
from rules.battles.starting import StartBattle
from rules.computer.players import choose
from rules.core.people import Actor
from rules.core.piece import Side
from rules.dice.source import SeededDice
from rules.engine.battle import Level
from rules.engine.context import ActionContext
from rules.engine.request import TableRequest
from rules.engine.running import Outcome, perform
from rules.engine.state import Table
from rules.engine.viewing import view_of

MAX_ORDERS = 100_000  # far more than any battle takes
_HOST = Actor(id="host", name="Host")


class Match(NamedTuple):
    """How a battle came out."""

    winner: Side | None
    survived: dict[str, bool]  # by the names that the pieces began with


def steps(scenario: Scenario, levels: tuple[Level, Level], seed: str) -> Iterator[Outcome]:
    """Every step, from the start of the battle to its end. `levels` are for the scenario's sides, in their order."""
    table, origins = Table(), count()

    def take(actor: Actor, request: TableRequest) -> Outcome:
        nonlocal table
        origin = f"{seed} {next(origins)}"
        outcome = perform(
            request, ActionContext(table, actor, origin, SeededDice(seed.encode(), seed.encode(), origin))
        )
        table = outcome.table
        return outcome

    take(_HOST, StartSession(play=scenario.game, role="player"))
    take(_HOST, StartBattle(scenario=scenario, computer=levels[1]))
    yield take(_HOST, HandToComputer(side=scenario.sides[0], level=levels[0], confirmed=True))
    for number in range(MAX_ORDERS):
        if step := next_step(table):
            yield take(*step)
        elif due := computer_to_play(table):
            actor, level = due
            yield take(actor, choose(level, view_of(table, actor.id), f"{seed} {number}"))
        else:
            return
    raise RuntimeError(f"battle {seed} doesn't end")


def play_out(scenario: Scenario, levels: tuple[Level, Level], seed: str) -> Match:
    played = steps(scenario, levels, seed)
    pieces = next(played).table.pieces.values()
    [last] = deque(played, maxlen=1)
    ended = last.result
    assert isinstance(ended, BattleEnded)
    names = Counter(piece.name for piece in pieces)
    left = {piece.id for piece in ended.final.pieces.values() if not piece.out_of_action}
    return Match(ended.winner, {f"{p.name} ({p.side})" if names[p.name] > 1 else p.name: p.id in left for p in pieces})
