"""Finds the next automatic step between players' decisions, and any computer player whose turn it is."""

from rules.actions.rounds import NextRound
from rules.battles.deployment import BeginFighting
from rules.battles.ending import EndBattle
from rules.battles.opposition import level_of
from rules.battles.plans.following import is_planned, player_for
from rules.core.people import ADJUTANT, Actor
from rules.core.piece import Side
from rules.engine.awaited import Awaited
from rules.engine.models.battle import Level, is_computer
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.engine.turns.waiting import awaited, is_decided, turn_rules

MAX_STEPS = 1000  # in a row; far more than a table's pieces can call for


def next_step(table: Table) -> tuple[Actor, TableRequest] | None:
    """The step that needs nobody to be asked, and who takes it. Play it and ask again, until there is none."""
    if not (table.kept and table.session):
        return None
    waiting = awaited(table)
    for decision in waiting:
        if decision.players(table) and (answer := decision.automatic(table)):
            return player_for(table, decision), answer
    if waiting:
        return None
    if table.battle is None:
        # With only the computer left to act, the rounds would never stop.
        units = turn_rules(table).units(table)
        people = any(unit.id in table.turns.done and not is_computer(unit.owner) for unit in units)
        alone = not people and any(is_computer(piece.owner) for piece in table.pieces.values())
        return (ADJUTANT, NextRound(confirmed=True)) if table.turns.done and not alone else None
    if table.battle.stage == "deploying":
        return ADJUTANT, BeginFighting()
    if is_decided(table) or table.is_last_round:
        return ADJUTANT, EndBattle(how="judged")
    return ADJUTANT, NextRound(confirmed=True)


def called(table: Table) -> list[Awaited]:
    """The decisions that wait for people, and not for a plan or the computer."""
    unplanned = (decision for decision in awaited(table) if not is_planned(table, decision))
    return [decision for decision in unplanned if not any(map(is_computer, decision.players(table)))]


def sides_called(table: Table) -> set[Side]:
    return {decision.side for decision in called(table)}


def waits_for_bot(table: Table) -> bool:
    """Whether a plan or the computer has an order to give."""
    return any(is_planned(table, decision) for decision in awaited(table)) or computer_to_play(table) is not None


def computer_to_play(table: Table) -> tuple[Actor, Level] | None:
    """The computer player that the game waits for, if any."""
    for decision in awaited(table):
        force = table.forces.get(decision.side)
        for user in () if force else decision.players(table):
            if level := level_of(user):
                return table.actor_for(user), level
        if force and force.level:
            return table.actor_for(force.players[0]), force.level
    return None
