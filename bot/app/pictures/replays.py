"""A battle's replay, as one person may know it. Its captions are the headlines of the log that they may read."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.logs import require_replayable
from bot.app.tables import TableService
from bot.app.workers import REPLAYS
from bot.entries import LogScope
from bot.exports.hindsight import LOOK_AHEAD, with_hindsight
from bot.locks import lock_for
from bot.pictures.jobs import gif
from bot.pictures.map.picture import Still
from bot.pictures.sampling import thinned
from bot.replies import markup
from bot.replies.card import Picture
from bot.store import battles, log
from bot.store.battles import Frame, Recorded
from bot.store.database import Database
from bot.store.frames import Moment
from rules.core.people import UserId
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.view import TableView
from rules.map.layout import EVERYBODY, REFEREE

MAX_FRAMES = 200  # four minutes
MAX_BYTES = 8 << 20  # under the least that Discord allows anybody


class Replay(NamedTuple):
    """A battle so far, as a moving picture and in words."""

    name: str
    position: Sequence[str] | None  # how it ended, if it has
    picture: Picture
    captions: Sequence[str]
    shown: int  # of its steps
    steps: int


class HistoryStep(NamedTuple):
    """One still of a replay."""

    battle: Recorded
    still: Still
    number: int
    steps: int


async def replay_for(service: TableService, caller: Caller, battle_id: str, view: TableView) -> Replay:
    """The replay that somebody has asked for, if their channel may read that battle's log."""
    await require_replayable(service, caller, battle_id)
    return await replay(service.database, caller.table_id, battle_id, view, caller.file_limit)


async def step_for(
    service: TableService, caller: Caller, battle_id: str, view: TableView, number: int | None
) -> HistoryStep:
    """One step of the replay, counted from 1, or else the latest."""
    database = service.database
    battle = await _recorded(database, caller.table_id, battle_id)
    await require_replayable(service, caller, battle.id)
    viewpoint, reader = _viewpoint(battle, view)
    moments = await battles.moments(database, battle, viewpoint)
    number = min(number or len(moments), len(moments))
    if not (frames := await battles.frames(database, battle, viewpoint, moments[number - 1 : number])):
        raise Refusal(f"{battle.name} has nothing on a map to show. /log show has its story.")
    [caption] = await _captions(database, frames, viewpoint, reader)
    return HistoryStep(battle, Still(frames[0].picture, caption), number, len(moments))


async def replay(
    database: Database, table_id: str, battle_id: str, view: TableView | None, limit: int, since: int = 0
) -> Replay:
    """That battle or, with no id, the latest. One that is still being fought is shown as the view knows it."""
    battle = await _recorded(database, table_id, battle_id)
    viewpoint, reader = _viewpoint(battle, view)
    async with lock_for(f"replays {table_id}"):  # so that one table never holds more than one process
        moments = await battles.moments(database, battle, viewpoint)
        moments = moments[max(0, sum(at.seq < since for at in moments) - 1) :]  # from how things stood before
        frames = await battles.frames(database, battle, viewpoint, thinned(moments, MAX_FRAMES))
        if not frames:
            raise Refusal(f"{battle.name} has nothing on a map to replay. /log show has its story.")
        captions = await _captions(database, frames, viewpoint, reader)
        stills = [Still(frame.picture, caption) for frame, caption in zip(frames, captions, strict=True)]
        content, shown = await REPLAYS.run(partial(gif, stills, min(limit, MAX_BYTES)))
    position = None if battle.position is None else battle.position.splitlines()
    alt_text = f"A replay of {battle.name} on its map, in {counted(shown, 'frame')}. The last: {captions[-1]}"
    alt_text += markup.plain(f". {'; '.join(position)}") if position else ""
    return Replay(battle.name, position, Picture("replay.gif", content, alt_text), captions, shown, len(moments))


async def _recorded(database: Database, table_id: str, battle_id: str) -> Recorded:
    if (battle := await battles.find(database, table_id, battle_id)) is None:
        raise Refusal("That battle is no longer recorded." if battle_id else "No battle has been fought here yet.")
    return battle


async def _captions(database: Database, frames: Sequence[Frame], viewpoint: Side, reader: UserId | None) -> list[str]:
    gm = viewpoint == REFEREE and reader is not None
    told = await _headlines(database, [frame.at for frame in frames], reader, gm=gm)
    return [_caption(frame.round, told.get(frame.at, "")) for frame in frames]


def _viewpoint(battle: Recorded, view: TableView | None) -> tuple[Side, UserId | None]:
    """Whose frames to show, and whose log to read."""
    if battle.position is not None:
        return REFEREE, None
    if not (view and view.fogged and view.battle and view.battle.id == battle.id):
        return EVERYBODY, None
    return next((side for side in view.allegiance if side in (REFEREE, *view.battle.forces)), EVERYBODY), view.viewer


async def _headlines(
    database: Database, moments: Sequence[Moment], reader: UserId | None, *, gm: bool
) -> dict[Moment, str]:
    """How each step reads, after any re-roll. A reader who was told nothing of one has no headline for it."""
    told = {}
    for (table_id, session), within in groupby(moments, lambda at: at[:2]):
        seqs = {at.seq for at in within}
        entries = log.entries(database, LogScope(table_id, session, reader, gm), min(seqs), max(seqs) + LOOK_AHEAD)
        async for entry, fate in with_hindsight(entries):
            if not fate and (seq := entry.get("replaces", entry["seq"])) in seqs:
                told[Moment(table_id, session, seq)] = markup.plain(entry["text"].partition("\n")[0]).rstrip(".")
    return told


def _caption(round_number: int, headline: str) -> str:
    when = f"Round {round_number}" if round_number else "Setting up"
    return headline if headline.startswith(when) else " · ".join(filter(None, [when, headline]))
