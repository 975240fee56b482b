"""A whole battle between two computer players, with no bot and no store."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from rules.actions.session import StartSession
from rules.battles.flow import computer_to_play, next_step
from rules.battles.plans.following import planned_step
from rules.battles.scenario import Scenario
from rules.battles.sides import HandToComputer
from rules.battles.starting import StartBattle
from rules.computer.players import choose
from rules.computer.results import Match, result_of
from rules.core.people import Actor
from rules.dice.source import Dice, SeededDice
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.models.battle import Fixture, Level, Pace
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.engine.running import Outcome, perform
from rules.engine.viewing import view_of

MAX_ORDERS = 100_000  # far more than any battle takes
_HOST = Actor(id="host", name="Host")


class PairedDice(NamedTuple):
    """Dice that depend only on the round, whose action it is, and how many like them that unit has had.

    Two games from one seed then share their luck wherever they do the same thing, even after they have parted.
    """

    seed: str
    turn: str
    thrown: Counter[str]  # by label, earlier in that turn

    def faces(self, label: str, sides: int, rerolls: tuple[int, ...], *, secret: bool) -> tuple[int, ...]:
        key = self.seed.encode()
        return SeededDice(key, key, f"{self.turn} {self.thrown[label]}").faces(label, sides, rerolls, secret=secret)


class Play(NamedTuple):
    """One step of a battle, with all that it takes to play it again."""

    order: TableRequest
    actor: Actor
    origin: str
    dice: Dice
    outcome: Outcome


def plays(
    scenario: Scenario,
    levels: tuple[Level, Level],
    seed: str,
    *,
    paired: bool = False,
    pace: Pace = "turns",
    fixture: Fixture | None = None,
) -> Iterator[Play]:
    """Every step, from the start of the battle to its end. `levels` are for the scenario's sides, in their order."""
    table, origins, key = Table(rules=scenario.rules), count(), seed.encode()
    thrown: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def take(actor: Actor, order: TableRequest) -> Play:
        nonlocal table
        origin, turn = f"{seed} {next(origins)}", _turn(table, actor, order)
        dice = PairedDice(seed, turn, thrown[turn].copy()) if paired else SeededDice(key, key, origin)
        outcome = perform(order, ActionContext(table, actor, origin, dice))
        thrown[turn].update(roll.label for roll in outcome.rolls)
        table = outcome.table
        return Play(order, actor, origin, dice, outcome)

    take(_HOST, StartSession(play=scenario.game, role="player"))
    take(_HOST, StartBattle(scenario=scenario, computer=levels[1], pace=pace, fixture=fixture))
    yield take(_HOST, HandToComputer(side=scenario.sides[0], level=levels[0], confirmed=True))
    for number in range(MAX_ORDERS):
        if step := next_step(table) or planned_step(table):
            yield take(*step)
        elif due := computer_to_play(table):
            actor, level = due
            yield take(actor, choose(level, view_of(table, actor.id), f"{seed} {number}"))
        else:
            return
    raise RuntimeError(f"battle {seed} doesn't end")


def steps(scenario: Scenario, levels: tuple[Level, Level], seed: str) -> Iterator[Outcome]:
    return (play.outcome for play in plays(scenario, levels, seed))


def play_out(scenario: Scenario, levels: tuple[Level, Level], seed: str) -> Match:
    return result_of(steps(scenario, levels, seed))


def _turn(table: Table, actor: Actor, order: TableRequest) -> str:
    """An answer, such as a defence, falls in the turn of the unit that called for it."""
    units = order.performers(table) if isinstance(order, Action) else []
    return f"{table.round} {units[0].id if units else table.turns.acting or actor.id}"
