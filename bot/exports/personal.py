"""What is stored about one person, as JSON lines: a header, their shelf, their leagues and results, then each table."""

import json
from collections.abc import AsyncIterator

from bot.app.leagues import books
from bot.app.leagues.records import record_of
from bot.app.tables import TableService
from bot.choices import Choices
from bot.exports import fitted, jsonl
from bot.locks import lock_for
from bot.replies import markup
from bot.replies.card import CardFile
from bot.store import battles, erasure, jottings, leagues, people, results, shelf
from bot.store.tables import UnreadableTable
from rules.core.people import UserId
from rules.engine.models.state import Table

FORMAT, VERSION = "adjutant-person", 1


async def export_person(service: TableService, user: UserId, limit: int) -> list[CardFile]:
    async with lock_for(f"exports {user}"):
        lines = (json.dumps(record, ensure_ascii=False) async for record in _records(service, user))
        return await fitted("my-data", "jsonl", lines, limit)


async def _records(service: TableService, user: UserId) -> AsyncIterator[dict[str, object]]:
    yield {"format": FORMAT, "version": VERSION, "user": user}
    for piece in await shelf.load(service.database, user):
        yield {"shelf": piece.model_dump(mode="json")}
    for force in await shelf.load_forces(service.database, user):
        yield {"force": force.model_dump(mode="json")}
    if (choices := await people.load(service.database, user)) != Choices():
        yield {"notify": choices.notify, "away_until": choices.away_until}
    for table_id, note in await jottings.notes_by(service.database, user):
        yield {"table": table_id, "note": note}
    async for record in _competing(service, user):
        yield record
    for table_id in await erasure.tables_of(service.database, user):
        try:
            standing = _standing(await service.table(table_id), user)
        except UnreadableTable:
            standing = {"damaged": True}
        if standing:
            yield {"table": table_id, **standing}
        for battle in await battles.naming(service.database, table_id, user):
            position = battle.position and markup.plain(battle.position)
            yield {"table": table_id, "battle": battle.name, "final_position": position}
        async for chunk in erasure.rows(service.database, table_id):
            for _, session, readers, entry, excluded in chunk:
                named = user == entry["actor"] or user in markup.people(entry["text"])
                if named and (user not in (excluded or ()) if readers is None else user in readers):
                    yield {"table": table_id, "session": session, **jsonl.public(entry)}


async def _competing(service: TableService, user: UserId) -> AsyncIterator[dict[str, object]]:
    for league_id in await leagues.naming(service.database, user):
        league = await books.load(service, league_id)
        force = await leagues.load_force(service.database, league_id, user)
        yield {
            "league": league.name,
            "channel": league.channel,
            "name": league.names.get(user),
            "organiser": league.organiser == user,
            "games": [{"round": it.round, "outcome": it.outcome_for(user)} for it in league.matches_of(user)],
            "league_force": force and force.model_dump(mode="json"),
        }
    for guild in await results.servers_of(service.database, user):
        record = await record_of(service, guild, user)
        yield {"server": guild, "rating": record.rating and record.rating._asdict()}
        for _, table_id, game in reversed(record.games):
            yield {
                "server": guild,
                "table": table_id,
                "game": game.name,
                "outcome": game.outcome_for(user),
                "rated": game.rated,
            }


def _standing(table: Table, user: UserId) -> dict[str, object]:
    if user not in table.names:
        return {}
    held = [*table.pieces.values(), *(piece for scene in table.off_stage.values() for piece in scene.cast)]
    forces = [force for battle in (table.battle, table.last_battle) if battle for force in battle.forces.values()]
    held += [piece for force in forces for absent in force.gone for piece in (absent.unit, *absent.crew)]
    held = [piece for piece in held if user in (table.keepers(piece.id) or [user])]
    seat = table.session.seats.get(user) if table.session else None
    return {
        "name": table.name(user),
        "seat": seat and seat.model_dump(),
        **({"kept_chips": table.kept_chips[user]} if user in table.kept_chips else {}),
        "auto_defend": user in table.auto_defenders,
        "pieces": [piece.model_dump(mode="json") for piece in held if piece.owner == user],
    }
