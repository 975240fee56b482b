"""Each table's state, its seeds, and the steps kept for replay."""

import logging
from datetime import datetime
from typing import NamedTuple

from pydantic import ValidationError

import rules.catalog  # noqa: F401  # a stored table or request can name any game's classes
from bot.app.caller import Caller
from bot.store import maps
from bot.store.database import Database, Statement
from bot.store.sharing import with_shared_parts
from rules.core.refusals import Refusal
from rules.engine.history import HORIZON, REACH, THINNED, SavedStep, Step
from rules.engine.models.battle import COMPUTER
from rules.engine.models.state import Table
from rules.map.layout import Maps

logger = logging.getLogger(__name__)

# For the steps of table ?1: `Step.unasked`, and whether one is within reach of entry ?2.
_UNASKED = f"(json_extract(step, '$.actor.automatic') IS 1 OR json_extract(step, '$.actor.id') LIKE '{COMPUTER}%')"
_WITHIN_REACH = f"""seq > ?2 - {HORIZON} AND seq >= ifnull(
    (SELECT seq FROM steps WHERE table_id = ?1 AND NOT {_UNASKED} ORDER BY seq DESC LIMIT 1 OFFSET {REACH - 1}), 0)"""


class UnreadableTable(Refusal):
    """A table's stored state won't load."""

    def __init__(self) -> None:
        super().__init__(
            "This table's saved state is damaged, so I've left it untouched. The bot's host can restore a "
            "backup, or somebody with Manage Channels can start afresh with /privacy purge."
        )


class Seeds(NamedTuple):
    """A session's two seeds: one is shown when it ends, and the one for hidden rolls never is."""

    public: bytes
    secret: bytes

    def __repr__(self) -> str:
        return "Seeds(…)"  # a live seed in a log would give away every roll to come


class Stored(NamedTuple):
    """A table, with what is stored beside it."""

    table: Table = Table()
    size: int = 0  # of its JSON on disk, in characters; 0 if it has no row
    seeds: Seeds | None = None
    seq: int = 0  # of the latest session's last entry
    active: datetime | None = None
    maps: Maps = {}  # those that the table refers to
    presses: tuple[Caller, ...] = ()  # those that have just changed it; kept in memory only


async def load(database: Database, table_id: str) -> Stored:
    rows = await database.read(
        """SELECT state, public, secret, seq, json_extract(body, '$.time')
           FROM tables LEFT JOIN seeds ON table_id = id
           LEFT JOIN (SELECT seq, body FROM entries WHERE table_id = ?1 ORDER BY session DESC, seq DESC LIMIT 1)
           WHERE id = ?1""",
        table_id,
    )
    if not rows:
        return Stored()
    state, public, secret, seq, time = rows[0]
    held = await maps.load(database, table_id, state)
    try:
        table = Table.model_validate_json(state, context=held)
    except ValidationError as error:
        logger.error("Table %s won't load: %s", table_id, error.errors(include_input=False)[0])
        raise UnreadableTable from None
    seeds = Seeds(public, secret) if public else None
    active = datetime.fromisoformat(time) if time else None
    return Stored(with_shared_parts(table), len(state), seeds, seq or 0, active, held)


async def server_of(database: Database, table_id: str) -> str | None:
    rows = await database.read("SELECT guild FROM tables WHERE id = ?", table_id)
    return next((guild for (guild,) in rows), None)


def save(table_id: str, guild: str | None, state: str) -> Statement:
    return Statement(
        "INSERT INTO tables VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state",
        (table_id, guild, state),
    )


def save_seeds(table_id: str, seeds: Seeds) -> Statement:
    return Statement("INSERT INTO seeds VALUES (?, ?, ?)", (table_id, *seeds))


def drop_seeds(table_id: str) -> Statement:
    return Statement("DELETE FROM seeds WHERE table_id = ?", (table_id,))


async def load_steps(database: Database, table_id: str, stored: Stored) -> tuple[tuple[SavedStep, ...], Maps]:
    """The steps within reach, and their maps. They are a cache, so if one won't load there are none."""
    rows = await database.read(
        f"SELECT step, before FROM steps WHERE table_id = ?1 AND {_WITHIN_REACH} ORDER BY seq", table_id, stored.seq
    )
    held = await maps.load(database, table_id, "".join(f"{step}{before}" for step, before in rows), stored.maps)
    try:
        return tuple(SavedStep(Step.model_validate_json(step), before) for step, before in rows), held
    except ValidationError:
        return (), {}


def save_step(table_id: str, kept: SavedStep) -> Statement:
    seq = kept.step.seq
    values = (table_id, seq % HORIZON, seq, kept.step.model_dump_json(exclude_defaults=True), kept.before)
    return Statement(
        """INSERT INTO steps VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (table_id, slot) DO UPDATE SET seq = ?3, step = ?4, before = ?5""",
        values,
    )


def trim_steps(table_id: str, latest: Step) -> list[Statement]:
    """Drop the steps that `latest` puts out of reach. Of the unasked ones, only the last few keep their tables."""
    drop = Statement(f"DELETE FROM steps WHERE table_id = ?1 AND NOT ({_WITHIN_REACH})", (table_id, latest.seq))
    thin = Statement(
        f"UPDATE steps SET before = ?3 WHERE table_id = ?1 AND seq <= ?2 AND {_UNASKED} AND before != ?3",
        (table_id, latest.seq - REACH, THINNED),
    )
    return [drop, thin] if latest.unasked or latest.amends else [drop]


def drop_steps(table_id: str, since: int = 0) -> Statement:
    return Statement("DELETE FROM steps WHERE table_id = ? AND seq >= ?", (table_id, since))
