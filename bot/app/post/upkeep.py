"""Keeps the rows that follow a running battle in step with it, in the commit of each change."""

from collections.abc import Iterator

from bot.app.transaction import Transaction
from bot.clock import SideClock
from bot.store import clocks, jottings, people, players
from bot.store.database import Database, Statement
from bot.store.tables import Stored
from rules.battles.flow import called
from rules.core.people import UserId
from rules.core.piece import Side
from rules.engine.battle import Battle
from rules.engine.state import Table
from rules.engine.turns.waiting import awaited


async def keep_up(database: Database, before: Stored, transaction: Transaction) -> None:
    was, now, table_id = before.table.battle, transaction.table.battle, transaction.caller.table_id
    if not (was or now) or transaction.stored.seq == before.seq:
        return
    if was and (now is None or now.id != was.id):
        transaction.statements += [jottings.drop_all(table_id), clocks.drop_all(table_id)]
    transaction.statements += _index(before.table, transaction)
    if now and (now.clock or _people(now).keys() - _people(was)):
        await _keep_time(database, before.table, transaction, now)


def turns_of(table: Table) -> dict[Side, str]:
    """What each side is awaited for. Its clock starts afresh when that changes."""
    begun = table.battle is not None and table.battle.stage != "joining"
    return {decision.side: f"{decision.task} {table.rounds_ended}" for decision in awaited(table) if begun}


def _index(before: Table, transaction: Transaction) -> Iterator[Statement]:
    caller, table = transaction.caller, transaction.table
    was, now = _people(before.battle), _people(table.battle)
    yield from (players.drop(caller.table_id, user) for user in was.keys() - now)
    up_to_date = now.keys() - was
    in_turn = any(decision.side == now.get(caller.actor.id) for decision in called(before))
    if in_turn and _position(before) != _position(table):
        up_to_date.add(caller.actor.id)
    yield from (players.add(caller.table_id, user, transaction.stored.seq) for user in up_to_date)
    if _is_open(before.battle) != _is_open(table.battle):
        yield (players.open_challenge if _is_open(table.battle) else players.close_challenge)(caller.table_id)


async def _keep_time(database: Database, before: Table, transaction: Transaction, battle: Battle) -> None:
    caller, now = transaction.caller, transaction.caller.time.timestamp()
    going_on = before.battle is not None and before.battle.id == battle.id
    stored = await clocks.load(database, caller.table_id, battle) if going_on else {}
    turns, known = turns_of(transaction.table), _people(before.battle)
    running = set() if battle.paused else {decision.side for decision in called(transaction.table)}
    by_undo = before.battle is not None and before.battle.undos != battle.undos
    for side, force in battle.forces.items():
        clock = stored.get(side, SideClock())
        for newcomer in (user for user in force.players if user not in known):
            if (until := (await people.load(database, newcomer)).away_until) and until > now:
                clock = clock.away(until, now)
        if caller.actor.id in force.players:
            clock = clock._replace(missed=0)
        if side in transaction.timed_out:
            clock = clock.at_turn("", battle, now)._replace(missed=clock.missed + 1)
        if battle.clock and clock.turn != turns.get(side, ""):
            clock = clock.at_turn(turns.get(side, ""), battle, now, by_undo=by_undo)
        if side not in running:
            clock = clock.uncalled(now)
        if clock != stored.get(side, SideClock()):
            transaction.statements.append(clocks.save(caller.table_id, battle, side, clock))


def _people(battle: Battle | None) -> dict[UserId, Side]:
    """Those of its players who are on Discord."""
    forces = battle.forces if battle else {}
    return {user: side for side, force in forces.items() for user in force.players if user.isdecimal()}


def _is_open(battle: Battle | None) -> bool:
    return battle is not None and battle.stage == "joining" and battle.invited is None


def _position(table: Table) -> object:
    """What only an order in its turn changes, and not a loose roll or a standing order."""
    return table.pieces, table.map, table.turns.done, table.decisions, table.battle
