"""Each server's finished battles."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple

from bot.store import leagues
from bot.store.database import Database, Statement
from rules.battles.ending import BattleEnded
from rules.core.people import UserId
from rules.leagues.records import Played
from rules.leagues.reports import Report


class Recorded(NamedTuple):
    """A finished battle, and where it was fought."""

    id: int
    table_id: str
    played: Played


def of_ending(table_id: str, ended: BattleEnded) -> Iterator[Statement]:
    """For the commit that ends a battle: its result, and the report for its league."""
    fixture = ended.battle.fixture
    if fixture:
        yield leagues.save_report(fixture.league, table_id, Report.of(ended))
    if played := Played.of(ended):
        yield Statement(
            """INSERT INTO results (guild, table_id, league, played)
               SELECT guild, id, (SELECT id FROM leagues WHERE id = ?), ?
               FROM tables WHERE id = ? AND guild IS NOT NULL""",
            (fixture and fixture.league, played.model_dump_json(), table_id),
        )


async def of_server(database: Database, guild: str) -> list[Recorded]:
    """Oldest first."""
    rows = await database.read("SELECT id, table_id, played FROM results WHERE guild = ? ORDER BY id", guild)
    games = await asyncio.to_thread(lambda: [Played.model_validate_json(played) for _, _, played in rows])
    return [Recorded(key, table_id, played) for (key, table_id, _), played in zip(rows, games, strict=True)]


async def find(database: Database, guild: str | None, result_id: int) -> Recorded | None:
    rows = await database.read("SELECT table_id, played FROM results WHERE id = ? AND guild = ?", result_id, guild)
    return next((Recorded(result_id, table_id, Played.model_validate_json(it)) for table_id, it in rows), None)


async def servers_of(database: Database, user: UserId) -> list[str]:
    rows = await database.read("SELECT DISTINCT guild FROM results WHERE instr(played, ?)", f'"{user}"')
    return [guild for (guild,) in rows]


def rewrite(result_id: int, played: Played) -> Statement:
    return Statement("UPDATE results SET played = ? WHERE id = ?", (played.model_dump_json(), result_id))


def overrule(league_id: int, table_id: str, winner: int | None) -> Statement:
    """A league's game goes to that side by a ruling, and so counts for no rating."""
    return Statement(
        """UPDATE results SET played = json_set(played, '$.winner', ?, '$.rated', json('false'))
           WHERE table_id = ? AND league = ?""",
        (winner, table_id, league_id),
    )


async def friendlies(database: Database, table_id: str) -> list[Recorded]:
    rows = await database.read("SELECT id, played FROM results WHERE table_id = ? AND league IS NULL", table_id)
    return [Recorded(key, table_id, Played.model_validate_json(played)) for key, played in rows]


def drop(result_id: int) -> Statement:
    return Statement("DELETE FROM results WHERE id = ?", (result_id,))
