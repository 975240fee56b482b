"""Finds the decisions that a game with kept turns waits for, and refuses orders that are out of turn."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from rules.core.memo import memoised
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.interfaces.ruleset import ruleset_for, ruleset_of
from rules.engine.interfaces.turn_rules import TurnRules
from rules.engine.missions.goals import has_nothing_left_to_win
from rules.engine.models.state import Decision, Table
from rules.engine.permissions import controls
from rules.engine.turns.last_word import last_words
from rules.engine.turns.planning import require_planned, yet_to_plan
from rules.engine.view import TableView, Wait


class OutOfTurn(Refusal):
    """An order for a piece whose turn it isn't."""

    def __init__(self, table: Table, piece: Piece, actor: Actor) -> None:
        own = any(actor.id in decision.players(table) for decision in awaited(table))
        why = "is done for this round" if piece.id in table.turns.done else "can't do that now"
        way_out = "/turn opens your panel." if own else "/turn shows what you can do meanwhile."
        super().__init__(f"{piece.name} {why}: the game waits for {whom(table)}. {way_out}")


class NoActionLeft(Refusal):
    """An order for a unit that has used its actions."""


def turn_rules(table: Table) -> TurnRules[Any]:
    """Those of the game that the table plays."""
    return ruleset_for(table.game).turns


def is_decided(table: Table) -> bool:
    """Whether the battle's fighting is over, as its result is settled or because its combat has ended or overrun."""
    battle = table.battle
    return bool(
        battle
        and battle.stage == "fighting"
        and (not 0 < table.round <= battle.rounds or has_nothing_left_to_win(table))
    )


@memoised
def awaited(table: Table) -> Sequence[Awaited]:
    """The decisions that the game has stopped for. For a table that may be a view, use `known_awaited`."""
    if not (table.kept and table.session):
        return ()
    pressing = [each for each in table.decisions if isinstance(each, Awaited) and each.is_pressing]
    planning = yet_to_plan(table, busy={each.side for each in pressing})
    if planning and not is_decided(table) and (table.round or not pressing):
        return tuple(planning)
    if pressing:
        newest = pressing[-1]
        at_once = [each for each in pressing if each.kind == newest.kind] if newest.simultaneous else [newest]
        return (*at_once, *([] if table.round else planning))
    due = turn_rules(table).due(table) if table.round and not is_decided(table) else ()
    return tuple(due) or tuple(last_words(table))


def known_awaited(table: Table) -> Sequence[Decision]:
    """The decisions that the game has stopped for or, on a view, those of them that its viewer may answer."""
    return [wait.decision for wait in table.waits if wait.decision] if isinstance(table, TableView) else awaited(table)


def waits(table: Table, viewer: UserId | None, known: Container[PieceId]) -> Iterator[Wait]:
    for decision, deciders, wait in _public_waits(table):
        yield wait.but(decision=decision.without_secrets(known)) if viewer in deciders else wait


@memoised
def _public_waits(table: Table) -> Sequence[tuple[Awaited, list[UserId], Wait]]:
    """Each awaited decision, who may answer it, and what everybody else's view holds of it."""
    return [
        (each, each.deciders(table), Wait(side=each.side, players=each.players(table), task=each.task, decision=None))
        for each in awaited(table)
    ]


def in_turn(table: Table, actor: Actor, action: Action[Any]) -> Action[Any]:
    """The action to carry out for an order at this point of the round. One that is out of turn is refused."""
    if actor.automatic:
        return action
    require_planned(table, actor, action)
    waiting = awaited(table)
    for decision in waiting:
        if actor.id in decision.deciders(table) and (answer := decision.takes(table, actor, action)):
            return answer
    if not waiting:
        return action
    if instead := action.out_of_turn(table, actor):
        return instead
    for piece in action.performers(table):
        if controls(table, actor.id, piece) and _is_held_to_turns(table, actor, piece):
            raise OutOfTurn(table, piece, actor)
    return action


def passing(table: Table, actor: Actor) -> Action[Any]:
    """The answer that lets the game go on, from somebody who may give it."""
    own = [decision for decision in awaited(table) if actor.id in decision.deciders(table)]
    for decision in sorted(own, key=lambda decision: actor.id not in decision.players(table)):
        if answer := decision.default(table):
            return answer
    raise Refusal(f"The game waits for {whom(table)}. /turn shows what you can do.")


def _is_held_to_turns(table: Table, actor: Actor, piece: Piece) -> bool:
    """The GM can act for a player at any time. Pieces of another game that share the table take no turns."""
    stands_in = actor.id in table.gms and piece.owner not in (None, actor.id)
    return not stands_in and ruleset_of(piece).turns is turn_rules(table)


def whom(table: Table) -> str:
    """As in "Ann (North) to act"."""

    def named(decision: Awaited) -> str:
        players, side = listed(map(table.name, decision.players(table)), "or", most=3), table.side_name(decision.side)
        return f"{players} ({side})" if players and players != side else side

    tasks = groupby(awaited(table), attrgetter("task"))
    return listed(f"{listed(map(named, decisions))} to {task}" for task, decisions in tasks) or "nobody"
