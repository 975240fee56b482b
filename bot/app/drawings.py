"""Drawing a card's picture, off the event loop and outside any table's lock."""

import asyncio
import logging

from bot.app.caller import Caller
from bot.app.replays import MAX_BYTES, replay
from bot.replies.card import Card, Drawing, Picture, ReplayOf
from bot.store import maps
from bot.store.database import Database
from rules.core.refusals import Refusal

logger = logging.getLogger(__name__)


async def drawn(database: Database, table_id: str, card: Card) -> Card:
    """The card with its picture. What it reports has been done, so it goes without one rather than not at all."""
    if card.drawing is None:
        return card
    try:
        picture = await _picture(database, table_id, card.drawing)
    except Refusal:  # a battle that never reached a map
        return card.but(drawing=None)
    except Exception:
        logger.exception("Couldn't draw the map of table %s", table_id)
        return card.but(drawing=None, working=[*card.working, "I couldn't draw the map."])
    return card.but(drawing=None, picture=picture)


async def _picture(database: Database, table_id: str, drawing: Drawing | ReplayOf) -> Picture:
    if isinstance(drawing, ReplayOf):
        return (await replay(database, table_id, drawing.battle, None, MAX_BYTES)).picture
    draw, background = drawing
    return await asyncio.to_thread(draw, await maps.content(database, table_id, background) if background else None)


async def save_background(database: Database, caller: Caller, picture_id: str, content: bytes) -> None:
    """Before the map that names it. If that never reaches the table, housekeeping deletes it."""
    await database.write([maps.save(caller.table_id, picture_id, content, caller.time)])
