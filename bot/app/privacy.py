"""Forgetting a person. The game's history stays whole, with a stand-in where they were."""

import json
import re
import secrets
from contextlib import suppress

from pydantic import ValidationError

from bot.app.tables import TableService
from bot.replies import markup
from bot.store import erasure, tables, vacuum
from bot.store.database import Database
from bot.store.erasure import LogRow
from bot.store.log import Entry
from rules.core.people import Person, UserId
from rules.engine.state import Table

STAND_IN = "Forgotten player"
BLANK = "…"


async def forget(service: TableService, user: UserId) -> int:
    """Erase the person from every table, and say from how many. If it is cut short, asking again finishes it."""
    table_ids = await erasure.tables_of(service.database, user)
    for table_id in table_ids:
        async with service.exclusive(table_id):
            await _Erasure(user).apply(service.database, table_id)
    await service.database.write([erasure.drop_offers(user)])
    await vacuum.after_erasure(service.database)
    return len(table_ids)


class _Erasure:
    """One person, at one table. Each table gets a stand-in of its own, so that none links them to another."""

    def __init__(self, user: UserId) -> None:
        self._user = user
        self._stand_in = Person(id=f"forgotten-{secrets.token_hex(4)}", name=STAND_IN)
        self._words: set[str] = set()  # what they typed, as others' re-rolls, verdicts and recaps repeat it

    async def apply(self, database: Database, table_id: str) -> None:
        async for chunk in erasure.rows(database, table_id):
            if changes := [erasure.rewrite(erased) for row in chunk if (erased := self._row(row)) != row]:
                await database.write(changes)
        if state := await erasure.state(database, table_id):
            await database.write([tables.save(table_id, None, self._state(state)), tables.drop_steps(table_id)])

    def _row(self, row: LogRow) -> LogRow:
        readers = row.readers and [self._renumbered(reader) for reader in row.readers]
        return row._replace(readers=readers, entry=self._entry(row.entry))

    def _entry(self, entry: Entry) -> Entry:
        text, quotes = entry["text"], markup.quotations(entry["text"])
        if entry["actor"] == self._user:
            self._words.update(quotes)
            entry = entry | {"actor_name": STAND_IN}
        if self._user in markup.people(text) or not self._words.isdisjoint(quotes):
            entry = entry | {"text": markup.without(text, self._user, self._stand_in)}
        erased: Entry = json.loads(self._renumbered(json.dumps(entry)))
        return erased

    def _state(self, state: str) -> str:
        """As text, which reaches ids in sides and packed actions, and works on a table that won't load."""
        named = re.sub(rf'("{self._user}":)"(?:\\.|[^"\\])*"', rf'\1"{STAND_IN}"', state)
        state = self._renumbered(named)
        with suppress(ValidationError):
            return self._vacated(Table.model_validate_json(state)).model_dump_json()
        return state

    def _vacated(self, table: Table) -> Table:
        """Without their words, and unseated, or the others would wait for a GM or an agreement that never comes."""
        session, gone = table.session, self._stand_in.id
        if session is None:
            return table
        seats = {
            user: seat.but(gm=False, barred=True) if user == gone else seat for user, seat in session.seats.items()
        }
        stories = {key: story.but(wish=self._blanked(story.wish)) for key, story in session.stories.items()}
        return table.but(session=session.but(title=self._blanked(session.title), seats=seats, stories=stories))

    def _blanked(self, text: str) -> str:
        return BLANK if text in self._words else text

    def _renumbered(self, text: str) -> str:
        return text.replace(self._user, self._stand_in.id)
