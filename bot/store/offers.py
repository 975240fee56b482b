"""Requests that are saved for a button or a menu, which holds only their id."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from pydantic import ValidationError

from bot.store.database import Database, Statement
from rules.core.model import FrozenModel
from rules.core.people import Actor
from rules.core.refusals import Refusal

LIFETIME = timedelta(days=7)
Awaits: TypeAlias = Literal["session", "answer", "press", "disclosure"]


class Offer(FrozenModel):
    """A saved request. Its actor answers a question about it once; one for a press is anybody's, and stays."""

    actor: Actor
    request: str  # packed
    awaits: Awaits
    field: str | None = None  # where an answer goes


class Lapsed(Refusal):
    """What a control stood for is no longer waiting."""

    def __init__(self) -> None:
        super().__init__("That has been answered already, or has lapsed. Give the command again if you need it.")


def save(offer_id: str, table_id: str, offer: Offer, now: datetime) -> list[Statement]:
    return [
        drop_lapsed(now),
        Statement(
            "REPLACE INTO offers VALUES (?, ?, ?, ?)",
            (offer_id, table_id, now.timestamp(), offer.model_dump_json()),
        ),
    ]


async def load(database: Database, offer_id: str) -> Offer:
    rows = await database.read("SELECT body FROM offers WHERE id = ?", offer_id)
    try:
        return Offer.model_validate_json(rows[0][0] if rows else "")
    except ValidationError:
        raise Lapsed from None


def drop(offer_id: str) -> Statement:
    return Statement("DELETE FROM offers WHERE id = ?", (offer_id,))


def drop_lapsed(now: datetime) -> Statement:
    return Statement("DELETE FROM offers WHERE made < ?", ((now - LIFETIME).timestamp(),))


def drop_all(table_id: str) -> Statement:
    return Statement("DELETE FROM offers WHERE table_id = ?", (table_id,))
