"""Keeps the rows that follow a running battle in step with it, in the commit of each change."""

from collections.abc import Iterator

from bot.app.transaction import Transaction
from bot.clock import SideClock
from bot.store import clocks, jottings, people, players
from bot.store.database import Database, Statement
from bot.store.tables import Stored
from rules.battles.flow import sides_called
from rules.core.people import UserId
from rules.core.piece import Side
from rules.engine.models.battle import Battle
from rules.engine.models.state import Table
from rules.engine.turns.waiting import awaited


async def update_battle_rows(database: Database, before: Stored, transaction: Transaction) -> None:
    was, now, table_id = before.table.battle, transaction.table.battle, transaction.caller.table_id
    if not (was or now) or transaction.stored.seq == before.seq:
        return
    if was and (now is None or now.id != was.id):
        transaction.statements += [jottings.drop_all(table_id), clocks.drop_all(table_id)]
    elif was and now:
        transaction.statements += _outdated_drafts(table_id, was, now)
    transaction.statements += _index(before.table, transaction)
    if now and (now.clock or _people(now).keys() - _people(was)):
        await _keep_time(database, before.table, transaction, now)


def turns_of(table: Table) -> dict[Side, str]:
    """The turn of each side that is awaited."""
    begun = table.battle is not None and table.battle.stage != "joining"
    return {decision.side: turn_name(table) for decision in awaited(table) if begun}


def turn_name(table: Table) -> str:
    """All that a side is asked at a stretch, within one round, is one turn, or an undo could begin a new one."""
    return f"after {table.rounds_ended} rounds"


def _outdated_drafts(table_id: str, was: Battle, now: Battle) -> Iterator[Statement]:
    """A draft outlasts its sending, which can be undone, until the sealed plan goes on without it."""
    for place, (before, after) in enumerate(zip(was.forces.values(), now.forces.values(), strict=True)):
        if before.plan and after.plan and before.plan.round == after.plan.round and before.plan != after.plan:
            yield jottings.drop_draft(table_id, place, after.plan.round)


def _index(before: Table, transaction: Transaction) -> Iterator[Statement]:
    caller, table = transaction.caller, transaction.table
    was, now = _listed(before.battle), _listed(table.battle)
    yield from (players.drop(caller.table_id, user) for user in was.keys() - now)
    up_to_date = now.keys() - was
    if caller.actor.id in now and _has_played(before, table, now[caller.actor.id]):
        up_to_date.add(caller.actor.id)
    yield from (players.add(caller.table_id, user, transaction.stored.seq) for user in up_to_date)
    if _is_open(before.battle) != _is_open(table.battle):
        yield (players.open_challenge if _is_open(table.battle) else players.close_challenge)(caller.table_id)


async def _keep_time(database: Database, before: Table, transaction: Transaction, battle: Battle) -> None:
    caller, now = transaction.caller, transaction.caller.time.timestamp()
    going_on = before.battle is not None and before.battle.id == battle.id
    stored = await clocks.load(database, caller.table_id, battle) if going_on else {}
    turns, known = turns_of(transaction.table), _people(before.battle)
    running = set() if battle.paused else sides_called(transaction.table)
    agreed = caller.actor.seconded_by or caller.actor.id in transaction.table.gms
    by_undo = before.battle is not None and before.battle.undos != battle.undos and not agreed
    for side, force in battle.forces.items():
        clock = stored.get(side, SideClock())
        for newcomer in (user for user in force.players if user not in known):
            if (until := (await people.load(database, newcomer)).away_until) and until > now:
                clock = clock.away(until, now)
        if caller.actor.id in force.players and _has_played(before, transaction.table, side):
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


def _listed(battle: Battle | None) -> dict[UserId, Side]:
    """Its people, and whoever is challenged to it."""
    invited = {battle.invited: battle.free_sides[0]} if battle and battle.invited else {}
    return invited | _people(battle)


def _is_open(battle: Battle | None) -> bool:
    return battle is not None and battle.stage == "joining" and battle.invited is None


def _has_played(before: Table, after: Table, side: Side) -> bool:
    """Whether a change by one of the side's players was an order in its turn, and no loose roll or standing order."""
    return side in sides_called(before) and _position(before) != _position(after)


def _position(table: Table) -> object:
    return table.pieces, table.map, table.turns.done, table.turns.side, table.decisions, table.battle
