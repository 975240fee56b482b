"""Which servers the bot belongs to, since when it hasn't, and the house rules that they have published."""

import json
from collections.abc import Iterable
from datetime import datetime

from bot.store.database import Database, Statement
from bot.store.log import stamp
from rules.engine.models.house_rules import STOCK_RULES, HouseRules


def present(server: str) -> Statement:
    return Statement("REPLACE INTO servers VALUES (?, NULL)", (server,))


def departed(server: str, now: datetime) -> Statement:
    return Statement("REPLACE INTO servers VALUES (?, ?)", (server, stamp(now)))


def only(servers: Iterable[str], now: datetime) -> list[Statement]:
    """The bot is in these servers, and has left any others."""
    listed = json.dumps(list(servers))
    return [
        Statement("UPDATE servers SET departed = ? WHERE departed IS NULL", (stamp(now),)),
        Statement("REPLACE INTO servers SELECT value, NULL FROM json_each(?)", (listed,)),
    ]


async def abandoned(database: Database, before: datetime) -> list[str]:
    """Tables of servers left before then. One that was played on afterwards lives by a user's install."""
    rows = await database.read(
        """SELECT tables.id FROM servers JOIN tables ON guild = servers.id
           WHERE departed < ? AND departed >= coalesce((
               SELECT json_extract(body, '$.time') FROM entries WHERE table_id = tables.id
               ORDER BY session DESC, seq DESC LIMIT 1), '')""",
        stamp(before),
    )
    return [table_id for (table_id,) in rows]


def drop_departed(before: datetime) -> list[Statement]:
    departed = "FROM servers WHERE departed < ?"
    tableless = "FROM results WHERE table_id NOT IN (SELECT id FROM tables)"
    return [
        Statement(f"DELETE FROM server_rules WHERE server IN (SELECT id {departed})", (stamp(before),)),
        Statement(f"DELETE FROM leagues WHERE guild IN (SELECT id {departed})", (stamp(before),)),
        Statement(f"DELETE {tableless} AND guild IN (SELECT id {departed})", (stamp(before),)),
        Statement(f"DELETE {departed}", (stamp(before),)),
    ]


async def published_rules(database: Database, server: str | None) -> HouseRules:
    rows = await database.read("SELECT rules FROM server_rules WHERE server = ?", server) if server else []
    return HouseRules.model_validate_json(rows[0][0]) if rows else STOCK_RULES


def publish_rules(server: str, rules: HouseRules) -> Statement:
    if rules == STOCK_RULES:
        return Statement("DELETE FROM server_rules WHERE server = ?", (server,))
    return Statement("REPLACE INTO server_rules VALUES (?, ?)", (server, rules.model_dump_json()))
