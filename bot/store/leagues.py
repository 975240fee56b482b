"""Leagues, their members' forces, the reports of their battles, and what has been posted of them."""

from typing import NamedTuple

from bot.store.database import Database, Statement
from rules.core.people import UserId
from rules.leagues.contingent import Contingent
from rules.leagues.league import League
from rules.leagues.reports import Report


class Posted(NamedTuple):
    """What a league's channel has been shown."""

    message: str | None  # its standings'
    digest: str | None
    told: str  # the occasion of its latest news


async def load(database: Database, league_id: int) -> League | None:
    rows = await database.read("SELECT state FROM leagues WHERE id = ?", league_id)
    return next((League.model_validate_json(state) for (state,) in rows), None)


async def latest(database: Database, channel: str) -> int:
    """The id of the channel's newest league, or 0."""
    return int((await database.read("SELECT ifnull(max(id), 0) FROM leagues WHERE channel = ?", channel))[0][0])


async def next_id(database: Database) -> int:
    return int((await database.read("SELECT ifnull(max(id), 0) + 1 FROM leagues"))[0][0])


async def unsettled(database: Database) -> list[int]:
    return [league_id for (league_id,) in await database.read("SELECT id FROM leagues WHERE NOT settled")]


async def naming(database: Database, user: UserId) -> list[int]:
    rows = await database.read("SELECT id FROM leagues WHERE instr(state, ?) ORDER BY id", f'"{user}"')
    return [league_id for (league_id,) in rows]


def save(league: League) -> Statement:
    return Statement(
        """INSERT INTO leagues (id, guild, channel, state) VALUES (?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET state = excluded.state, settled = 0""",
        (league.id, league.guild, league.channel, league.model_dump_json()),
    )


def settle(league: League) -> Statement:
    """Unless it has been given a ruling meanwhile."""
    query = "UPDATE leagues SET settled = 1 WHERE id = ? AND json_array_length(state, '$.rulings') = ?"
    return Statement(query, (league.id, len(league.rulings)))


async def load_force(database: Database, league_id: int, user: UserId) -> Contingent | None:
    rows = await database.read("SELECT force FROM league_forces WHERE league = ? AND user = ?", league_id, user)
    return next((Contingent.model_validate_json(force) for (force,) in rows), None)


def save_force(league_id: int, user: UserId, force: Contingent | None) -> Statement:
    if force is None:
        return Statement("DELETE FROM league_forces WHERE league = ? AND user = ?", (league_id, user))
    return Statement("REPLACE INTO league_forces VALUES (?, ?, ?)", (league_id, user, force.model_dump_json()))


async def reports(database: Database, league_id: int) -> dict[str, Report]:
    """By table."""
    rows = await database.read("SELECT table_id, report FROM league_reports WHERE league = ?", league_id)
    return {table_id: Report.model_validate_json(report) for table_id, report in rows}


def save_report(league_id: int, table_id: str, report: Report) -> Statement:
    query = "REPLACE INTO league_reports SELECT id, ?, ? FROM leagues WHERE id = ?"
    return Statement(query, (table_id, report.model_dump_json(), league_id))


def drop_report(league_id: int, table_id: str) -> Statement:
    return Statement("DELETE FROM league_reports WHERE league = ? AND table_id = ?", (league_id, table_id))


async def posted(database: Database, league_id: int) -> Posted:
    return Posted._make((await database.read("SELECT message, digest, told FROM leagues WHERE id = ?", league_id))[0])


def save_board(league_id: int, message: str | None, digest: str | None) -> Statement:
    return Statement("UPDATE leagues SET message = ?, digest = ? WHERE id = ?", (message, digest, league_id))


def save_told(league_id: int, occasion: str) -> Statement:
    return Statement("UPDATE leagues SET told = ? WHERE id = ?", (occasion, league_id))
