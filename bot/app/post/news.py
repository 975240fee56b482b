"""Gathers the moves, attacks and losses since a player's last turn, from the log and frames that they may see."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.logs import scope_of
from bot.app.tables import TableService
from bot.exports.hindsight import with_hindsight
from bot.pictures.map.picture import Shot, Trail
from bot.store import battles, log, players
from bot.store.frames import Moment
from rules.engine.view import TableView
from rules.map.layout import EVERYBODY

MOST_ENTRIES = 400  # the latest, of a long absence
MOST_MARKS = 12  # moves, and shots, that one picture can show


class Happening(NamedTuple):
    """One deed of a log entry."""

    kind: str  # "move", "lost", "plan", or the harm of an attack
    subject: str  # the piece's name, or the words of a plan's change
    headline: str  # the entry's


class News(NamedTuple):
    """The deeds, moves and shots since a player's last turn, oldest first."""

    happenings: Sequence[Happening] = ()
    trails: tuple[Trail, ...] = ()
    shots: tuple[Shot, ...] = ()


async def since_last_turn(service: TableService, caller: Caller, view: TableView) -> News:
    battle, user = view.battle, caller.actor.id
    seen = await players.seen(service.database, caller.table_id, user) if battle else None
    if battle is None or seen is None or seen >= (last := (await service.stored(caller.table_id)).seq):
        return News()
    scope = await scope_of(service, caller, view.sessions_played, user)
    first = max(seen + 1, last - MOST_ENTRIES, scope.first)
    happenings = [
        Happening(kind, subject, entry["text"].partition("\n")[0])
        async for entry, fate in with_hindsight(log.entries(service.database, scope, first))
        for kind, subject in (() if fate else entry.get("deeds", ()))
    ]
    if not happenings:
        return News()
    viewpoint = (battle.side_of(user) if view.fogged else None) or EVERYBODY
    since = Moment(caller.table_id, view.sessions_played, first)
    old, *new = await battles.marks_since(service.database, since, battle.id, viewpoint)
    # A move that is made in parts is one trail, which grows.
    trails = {(it.side, it.hexes[0]): it for marks in new for it in marks.trails if it not in old.trails}
    shots = dict.fromkeys(shot for marks in new for shot in marks.shots if shot not in old.shots)
    return News(happenings, tuple(trails.values())[-MOST_MARKS:], tuple(shots)[-MOST_MARKS:])
