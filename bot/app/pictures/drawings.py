"""Drawing a card's picture, or making the whole card, in a worker and outside any table's lock."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.app.big_tables import BigDrawing, worker_for
from bot.app.caller import Caller
from bot.app.pictures.replays import MAX_BYTES, replay
from bot.app.tables import TableService
from bot.app.workers import BIG_TABLES, CARDS, WorkerFailed, in_thread
from bot.pictures.jobs import jpeg
from bot.pictures.map.picture import MapPicture
from bot.replies.card import Card, Drawing, Picture, ReplayOf
from bot.replies.fitting import clipped
from bot.replies.markup import plain
from bot.store import maps
from bot.store.database import Database
from rules.core.refusals import Refusal
from rules.engine.view import TableView
from rules.map.hex_map import HexMap

logger = logging.getLogger(__name__)
ROOM = 1500  # for the map in words
_FILE = "map.jpg"


async def drawn(database: Database, table_id: str, card: Card) -> Card:
    """The card with its picture. What it reports has been done, so it goes without one rather than not at all."""
    if card.drawing is None:
        return card
    try:
        picture = await _picture(database, table_id, card.drawing)
    except WorkerFailed:
        return _in_words(card)
    except Refusal:  # a battle that never reached a map
        return card.but(drawing=None)
    except Exception:
        logger.exception("Couldn't draw the map of table %s", table_id)
        return _in_words(card)
    return card.but(drawing=None, picture=picture)


async def _picture(database: Database, table_id: str, drawing: Drawing | ReplayOf) -> Picture:
    if isinstance(drawing, ReplayOf):
        return (await replay(database, table_id, drawing.battle, None, MAX_BYTES, drawing.since)).picture
    worker = BIG_TABLES if isinstance(drawing, BigDrawing) else CARDS
    if worker.is_full:
        raise WorkerFailed
    picture = await (in_thread(drawing.picture) if worker is CARDS else worker.run(drawing.picture))
    picture = replace(picture, background=await _background(database, table_id, picture.map))
    return Picture(_FILE, await worker.run(partial(jpeg, picture)), _alt_text(picture, drawing))


async def made_in_worker(view: TableView, make: Callable[[], Card]) -> Card:
    """A card that takes thought, such as a panel. The game can't go on without it, so failing that it is made here."""
    worker = worker_for(view)
    try:
        return await worker.run(make if worker.is_full else partial(_with_picture, make))
    except Exception as error:
        logger.warning("The worker couldn't make a card, after %s", type(error).__name__)
        return await in_thread(make)


def _with_picture(make: Callable[[], Card]) -> Card:
    card = make()
    if not isinstance(card.drawing, Drawing) or (picture := card.drawing.picture()).map.background:
        return card  # left to `drawn`, which can read a background from the database
    return card.but(drawing=None, picture=Picture(_FILE, jpeg(picture), _alt_text(picture, card.drawing)))


def _alt_text(picture: MapPicture, drawing: Drawing) -> str:
    return plain(f"{picture.map.name}. {'; '.join(drawing.in_words())}")


def _in_words(card: Card) -> Card:
    words = card.drawing.in_words() if isinstance(card.drawing, Drawing) else ()
    unsaid = [line for line in words if line not in (*card.lines, *card.working)]
    return card.but(drawing=None, working=[*card.working, "I couldn't draw the map.", *clipped(unsaid, ROOM, "…")])


async def background_of(service: TableService, table_id: str, hex_map: HexMap) -> bytes | None:
    return await _background(service.database, table_id, hex_map)


async def _background(database: Database, table_id: str, hex_map: HexMap) -> bytes | None:
    return await maps.content(database, table_id, hex_map.background) if hex_map.background else None


async def save_background(service: TableService, caller: Caller, picture_id: str, content: bytes) -> None:
    """Before the map that names it. If that never reaches the table, housekeeping deletes it."""
    await service.database.write([maps.save(caller.table_id, picture_id, content, caller.time)])
