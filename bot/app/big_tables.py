"""Tells which tables are big, so that their work is kept off the event loop and out of the others' workers."""

import asyncio
from collections.abc import Callable, Sized
from functools import partial
from typing import TypeVar

from bot.app.transaction import Transaction
from bot.app.turns import flow
from bot.app.workers import BIG_TABLES, CARDS, Worker
from bot.pictures.map.picture import MapPicture
from bot.replies.card import Card, Drawing
from rules.actions.maps import SetMap
from rules.battles.starting import StartBattle
from rules.engine.history import REACH, History, Step
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.map.hex_map import HexMap
from rules.roster.actions import ImportRoster

T = TypeVar("T")
# Up to these, an order or a picture takes about a tenth of a second at most.
MAX_PIECES = 40
MAX_GROUND = 2000  # hexes, and hexsides with a road or a wall
_BULKY = (ImportRoster, SetMap, StartBattle)


class BigDrawing(Drawing):
    """A big table's drawing. Even working out what is in it takes a worker."""


def is_big(subject: Table | MapPicture) -> bool:
    if isinstance(subject, MapPicture):
        return _is_big(subject.tokens, subject.map)
    return _is_big(subject.pieces, subject.map.terrain if subject.map else None)


def _is_big(pieces: Sized, hex_map: HexMap | None) -> bool:
    ground = hex_map.width * hex_map.height + len(hex_map.roads) + len(hex_map.walls) if hex_map else 0
    return len(pieces) > MAX_PIECES or ground > MAX_GROUND


def is_long(history: History, target: Step) -> bool:
    """Whether playing it again from that step could take more than a few tenths of a second."""
    table, first = history.present, history.find(target.amends) if target.amends else target
    steps = sum(step.seq >= first.seq for step in history.steps)
    return bool(table.map and is_big(table)) or len(table.pieces) * steps > MAX_PIECES * REACH


def worker_for(subject: Table | MapPicture, usual: Worker = CARDS) -> Worker:
    return BIG_TABLES if is_big(subject) else usual


async def paced(table: Table, job: Callable[[], T]) -> T:
    """Run a job on a table: in a thread if the table is big, and otherwise at once, which costs less."""
    return await asyncio.to_thread(job) if is_big(table) else job()


async def play(transaction: Transaction, request: TableRequest) -> list[Card]:
    """`flow.play`, in a thread if the table is big or the request can make it so."""
    job = partial(flow.play, transaction, request)
    return await (asyncio.to_thread(job) if isinstance(request, _BULKY) else paced(transaction.table, job))
