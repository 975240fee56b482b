"""A person's record in one server, and its replays."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.pictures.replays import Replay, replay
from bot.app.tables import TableService
from bot.store import results
from bot.store.results import Recorded
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.leagues.league import Outcome
from rules.leagues.records import Rating, ratings

__all__ = ["Record", "Recorded", "record_of", "replay_of"]


class Record(NamedTuple):
    """Somebody's finished battles, the latest first, and their rating if any of those was rated."""

    user: UserId
    games: Sequence[Recorded]
    rating: Rating | None

    def tally(self, *, between_people: bool) -> Counter[Outcome]:
        games = (it.played for it in self.games if it.played.is_between_people == between_people)
        return Counter(game.outcome_for(self.user) for game in games)


async def record_of(service: TableService, guild: str, user: UserId) -> Record:
    games = await results.of_server(service.database, guild)
    rated = await asyncio.to_thread(ratings, (it.played for it in games))
    return Record(user, [it for it in reversed(games) if it.played.side_of(user) is not None], rated.get(user))


async def replay_of(service: TableService, caller: Caller, result_id: int) -> Replay:
    game = await results.find(service.database, caller.guild_id, result_id)
    if game is None:
        raise Refusal("That battle is no longer recorded.")
    if not await service.places.can_read_archived(game.table_id):
        raise Refusal("That battle was fought in a channel that you can't read.")
    return await replay(service.database, game.table_id, game.played.battle, None, caller.file_limit)
