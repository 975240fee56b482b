"""Each table's latest turn card, kept so that it can lose its button once the turn has passed."""

from typing import NamedTuple

from bot.store.database import Database, Statement


class TurnCard(NamedTuple):
    """Where it was posted, and how it is to read afterwards."""

    channel: str
    message: str
    card: str  # as JSON


async def load(database: Database, table_id: str) -> TurnCard | None:
    rows = await database.read("SELECT channel, message, card FROM turn_cards WHERE table_id = ?", table_id)
    return next(map(TurnCard._make, rows), None)


def save(table_id: str, card: TurnCard) -> Statement:
    """Unless the table has been deleted meanwhile."""
    return Statement("REPLACE INTO turn_cards SELECT id, ?2, ?3, ?4 FROM tables WHERE id = ?1", (table_id, *card))


def drop(table_id: str) -> Statement:
    return Statement("DELETE FROM turn_cards WHERE table_id = ?", (table_id,))
