"""Deleting a table, and forgetting a person: the game's history stays whole, with a stand-in where they were."""

import json
import re
import secrets
from collections.abc import Container
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from bot.app.caller import Caller
from bot.app.leagues.members import forget_in_leagues, forget_in_results
from bot.app.tables import TableService
from bot.entries import Entry
from bot.replies import markup
from bot.store import (
    battles,
    erasure,
    jottings,
    maps,
    outbox,
    people,
    players,
    results,
    shelf,
    tables,
    turn_cards,
    vacuum,
)
from bot.store.battles import Recorded
from bot.store.database import Database, Statement
from bot.store.erasure import LogRow
from bot.store.tables import UnreadableTable
from rules.actions.calls import RollCall
from rules.actions.stories import Story
from rules.battles.ending import EndBattle, left_with_the_win
from rules.core.people import Actor, Person, UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.engine.consent import Consent
from rules.engine.models.battle import Battle
from rules.engine.models.state import Scene, Table
from rules.engine.view import TableView
from rules.leagues.records import Played
from rules.map.layout import Maps

STAND_IN = "Forgotten player"
BLANK = "…"
H = TypeVar("H", Table, Scene)


class Forfeit(NamedTuple):
    """The side that wins a battle because its opponent deletes the table."""

    side: Side
    battle: str  # its name
    view: TableView


async def forget(service: TableService, user: UserId) -> int:
    """Erase the person from every table, and say from how many. If it is cut short, asking again finishes it."""
    await forget_in_leagues(service, user, _stand_in)  # first, so that no game of theirs opens meanwhile
    table_ids = await erasure.tables_of(service.database, user)
    for table_id in table_ids:
        async with service.exclusive(table_id):
            await _Erasure(user).apply(service.database, table_id)
    await forget_in_results(service, user, _stand_in)  # and last, as one may have ended meanwhile
    by_person = (erasure.drop_offers, shelf.drop_all, players.drop_everywhere, jottings.drop_notes_by, people.drop)
    await service.database.write([drop(user) for drop in by_person])
    await vacuum.after_erasure(service.database)
    return len(table_ids)


async def purge(service: TableService, caller: Caller) -> None:
    """Delete the caller's table and all its logs."""
    await require_right_to_purge(service, caller)
    await _end_battle(service, caller)
    async with service.exclusive(caller.table_id):
        await require_right_to_purge(service, caller)
        games = await results.friendlies(service.database, caller.table_id)
        await service.database.write([results.drop(it.id) for it in games if _may_strike(caller.actor, it.played)])
        await erasure.delete_table(service.database, caller.table_id)


def _may_strike(actor: Actor, game: Played) -> bool:
    """Whether their purge takes the game off people's records. Anybody can become GM, and so be rid of a loss."""
    return not game.is_between_people or (actor.manager and game.side_of(actor.id) is None)


async def _end_battle(service: TableService, caller: Caller) -> None:
    """A game that counts can't vanish: one of its players loses it, and anybody else calls a league's off."""
    with suppress(UnreadableTable):
        async with service.transaction(caller.settling_nothing().but(press=None)) as transaction:
            battle = transaction.table.battle
            if battle and (battle.fixture or left_with_the_win(transaction.table, caller.actor)):
                how = "abandoned" if battle.side_had(caller.actor.id) else "called off"
                transaction.play(EndBattle(how=how, confirmed=True))


async def forfeited(service: TableService, caller: Caller) -> Forfeit | None:
    with suppress(Refusal):  # a damaged table can be deleted too
        view = await service.view(caller.table_id)
        if view.battle and (winner := left_with_the_win(view, caller.actor)):
            return Forfeit(winner, view.battle.name, view)
    return None


async def require_right_to_purge(service: TableService, caller: Caller) -> None:
    """A manager needs nothing from the table's state, which may be damaged."""
    if await erasure.state(service.database, caller.table_id) is None:
        raise Refusal("Nothing is stored for this table, so there is nothing to delete.")
    if caller.actor.manager:
        return
    table = (await tables.load(service.database, caller.table_id)).table
    if caller.actor.id not in table.gms:
        raise Refusal("Only the GM or somebody with Manage Channels can delete a table. /privacy forget erases you.")
    # Anybody can start a session as its GM, which must not give them other people's campaigns.
    if await erasure.sessions_missed(service.database, caller.table_id, caller.actor.id):
        raise Refusal("This table holds sessions that you had no part in. Ask somebody with Manage Channels.")


def _stand_in() -> Person:
    return Person(id=f"forgotten-{secrets.token_hex(4)}", name=STAND_IN)


class _Erasure:
    """One person, at one table. Each table gets a stand-in of its own, so that none links them to another."""

    def __init__(self, user: UserId) -> None:
        self._user = user
        self._stand_in = _stand_in()
        self._words: set[str] = set()  # what they typed, as others' re-rolls, verdicts and recaps repeat it

    async def apply(self, database: Database, table_id: str) -> None:
        async for chunk in erasure.rows(database, table_id):
            if changes := [erasure.rewrite(erased) for row in chunk if (erased := self._row(row)) != row]:
                await database.write(changes)
        if state := await erasure.state(database, table_id):
            # In one commit, as a running battle finds a side's frames by the id that the table has for it.
            fought = await battles.naming(database, table_id, self._user)
            changes = [change for battle in fought for change in self._battle(battle)]
            rewritten = self._state(state, await maps.load(database, table_id, state))
            changes += [tables.save(table_id, None, rewritten), tables.drop_steps(table_id)]
            changes += [outbox.drop_all(table_id), turn_cards.drop(table_id)]
            await database.write(changes)

    def _battle(self, battle: Recorded) -> list[Statement]:
        position = battle.position and markup.without(battle.position, self._user, self._stand_in)
        return erasure.rewrite_battle(battle._replace(position=position), self._user, self._stand_in.id)

    def _row(self, row: LogRow) -> LogRow:
        readers = row.readers and [self._renumbered(reader) for reader in row.readers]
        excluded = row.excluded and [self._renumbered(reader) for reader in row.excluded]
        return row._replace(readers=readers, excluded=excluded, entry=self._entry(row.entry))

    def _entry(self, entry: Entry) -> Entry:
        text, quotes = entry["text"], markup.quotations(entry["text"])
        if entry["actor"] == self._user:
            self._words.update(quotes)
            entry = entry | {"actor_name": STAND_IN}
        if self._user in markup.people(text) or not self._words.isdisjoint(quotes):
            names = {person.name for person in markup.persons(text) if person.id == self._user}
            result = _renamed(entry["result"], names)
            entry = entry | {"text": markup.without(text, self._user, self._stand_in), "result": result}
        erased: Entry = json.loads(self._renumbered(json.dumps(entry)))
        return erased

    def _state(self, state: str, held: Maps) -> str:
        """As text, which reaches ids in sides and packed actions, and works on a table that won't load."""
        named = re.sub(rf'("{self._user}":)"(?:\\.|[^"\\])*"', rf'\1"{STAND_IN}"', state)
        state = self._renumbered(named)
        with suppress(ValidationError):
            return self._vacated(Table.model_validate_json(state, context=held)).model_dump_json()
        return state

    def _vacated(self, table: Table) -> Table:
        """Without their words, and unseated, or the others would wait for a GM or an agreement that never comes."""
        table, session, gone = self._without_notes(table), table.session, self._stand_in.id
        if session is None:
            return table
        seats = {
            user: seat.but(gm=False, barred=True) if user == gone else seat for user, seat in session.seats.items()
        }
        if table.seat(gone).welcomed:
            session = session.but(forgotten=(*session.forgotten, session.mark(self._user)))
        if (battle := table.battle) and (battle.side_had(gone) or gone in battle.referees):
            table = table.but(battle=battle.but(forgotten=(*battle.forgotten, session.mark(self._user))))
        decisions = tuple(
            decision.but(wish=self._blanked(decision.wish)) if isinstance(decision, Story) else decision
            for decision in table.decisions
            if not (isinstance(decision, Consent | RollCall) and gone in decision.model_dump_json())
        )
        return table.but(session=session.but(title=self._blanked(session.title), seats=seats), decisions=decisions)

    def _without_notes(self, holder: H) -> H:
        """In the table, in each of its scenes, off a battle's map, and in whatever a battle has set aside."""
        holder = holder.but(pieces={key: self._unnoted(piece) for key, piece in holder.pieces.items()})
        if not isinstance(holder, Table):
            return holder
        scenes = {name: self._without_notes(scene) for name, scene in holder.off_stage.items()}
        return holder.but(
            off_stage=scenes,
            set_aside=holder.set_aside and self._without_notes(holder.set_aside),
            battle=holder.battle and self._gone_unnoted(holder.battle),
            last_battle=holder.last_battle and self._gone_unnoted(holder.last_battle),
        )

    def _gone_unnoted(self, battle: Battle) -> Battle:
        for side, force in battle.forces.items():
            gone = [it.but(unit=self._unnoted(it.unit), crew=[*map(self._unnoted, it.crew)]) for it in force.gone]
            battle = battle.with_force(side, gone=gone)
        return battle.but(rematch="") if battle.author == self._stand_in.id else battle  # which holds their file

    def _unnoted(self, piece: Piece) -> Piece:
        return piece.but(notes="") if piece.owner == self._stand_in.id else piece

    def _blanked(self, text: str) -> str:
        return BLANK if text in self._words else text

    def _renumbered(self, text: str) -> str:
        return text.replace(self._user, self._stand_in.id)


def _renamed(facts: Any, names: Container[str]) -> Any:
    """With the stand-in wherever one of the names is a value or a key, as a side's is in a score."""
    if isinstance(facts, dict):
        return {_renamed(key, names): _renamed(value, names) for key, value in facts.items()}
    if isinstance(facts, list):
        return [_renamed(item, names) for item in facts]
    return STAND_IN if isinstance(facts, str) and facts in names else facts
