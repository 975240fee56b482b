"""The background task that takes each league's next steps, posts its news, and keeps its standings current."""

import asyncio
import logging
from collections.abc import Callable
from math import inf

import discord

from bot.app.leagues import fixtures
from bot.app.leagues.books import NoLeague
from bot.app.leagues.fixtures import RETRY, Progress
from bot.app.tables import TableService
from bot.feeds import posts
from bot.feeds.records import Cursor, Feed, Key
from bot.interactions.calls import unprompted
from bot.interactions.courier import Courier
from bot.interactions.handler import cause
from bot.locks import lock_for
from bot.replies.card import Card
from bot.store import leagues
from rules.leagues.league import League
from rules.leagues.standings import champions

logger = logging.getLogger(__name__)

LONGEST_SLEEP = 60 * 60  # seconds


class Secretary:
    """Advances every unfinished league when the bot starts, and then whenever one changes or has something due."""

    def __init__(
        self,
        client: discord.Client,
        service: TableService,
        courier: Courier,
        board: Callable[[League], Card],
        news: Callable[[Progress], Card],
    ) -> None:
        self._client, self._service, self._courier, self._board, self._news = client, service, courier, board, news
        self._database, self._alarm = service.database, service.league_alarm
        self._due: dict[int, float] = {}  # Unix times, by league
        self._busy: set[int] = set()

    async def open(self) -> None:
        self._due = dict.fromkeys(await leagues.unsettled(self._database), 0)
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def adopt_board(self, league: League, message: str) -> None:
        """Keep that message current, which shows the league as it is given, and take down the last."""
        async with lock_for(f"standings {league.id}"):
            old = await self._feed(league)
            digest = posts.board_digest(self._board(league))
            await self._database.write([leagues.save_board(league.id, message, digest)])
        self._alarm.ring_for(str(league.id))
        await posts.take_down(self._client, old)

    async def _run(self) -> None:
        await self._client.wait_until_ready()  # until then it doesn't know which threads it has opened
        async with asyncio.TaskGroup() as tasks:  # one for each league, so that none waits for another
            while True:
                self._due |= dict.fromkeys(map(int, self._alarm.answer()), 0)
                now = discord.utils.utcnow().timestamp()
                for league_id in [it for it, time in self._due.items() if time <= now and it not in self._busy]:
                    del self._due[league_id]
                    self._busy.add(league_id)
                    tasks.create_task(self._attend_to(league_id))
                times = (time for league_id, time in self._due.items() if league_id not in self._busy)
                await self._alarm.sleep(now, min((*times, now + LONGEST_SLEEP)))

    async def _attend_to(self, league_id: int) -> None:
        caller = unprompted("")
        try:
            progress = await fixtures.advance(self._service, caller, league_id)
            league, due = progress.league, progress.due
            await self._announce(progress)
            await self._show_board(league)
            if league.stage == "over" and not league.open_matches:
                await self._database.write([leagues.settle(league)])
        except NoLeague:  # it has gone with its server
            due = inf
        except Exception as error:
            logger.warning("League %s must wait: %s", league_id, cause(error))
            due = caller.time.timestamp() + RETRY
        if due < self._due.get(league_id, inf):
            self._due[league_id] = due
        self._busy.remove(league_id)
        self._alarm.ring_by(0)

    async def _announce(self, progress: Progress) -> None:
        league = progress.league
        occasion = _occasion(league)
        if occasion != (await leagues.posted(self._database, league.id)).told:
            if occasion:
                await self._courier.post(
                    league.channel, league.channel, self._news(progress), f"{league.id} {occasion}"
                )
            await self._database.write([leagues.save_told(league.id, occasion)])

    async def _show_board(self, league: League) -> None:
        """It is first posted with the first games, unless somebody has asked for it sooner."""
        async with lock_for(f"standings {league.id}"):
            old = await self._feed(league)
            if not (old.message or league.matches):
                return
            try:
                new = await posts.show_board(self._client, old, self._board(league))
            except discord.HTTPException as error:
                if posts.diagnose(error) == "failing":
                    raise
                logger.info("I can't show the standings of league %s: %s", league.id, error)
                return
            if new != old:
                await self._database.write([leagues.save_board(league.id, new.message, new.digest)])

    async def _feed(self, league: League) -> Feed:
        message, digest, _ = await leagues.posted(self._database, league.id)
        return Feed(Key(league.channel, "board"), league.channel, Cursor(league.id, 0), message, digest)


def _occasion(league: League) -> str:
    """What there is to tell its channel, if anything. News is posted whenever that changes."""
    if not league.matches:
        return ""
    if league.stage == "over":
        return f"won by {[league.members.index(user) for user in champions(league)]}"
    if league.trouble:
        return f"{league.round}: {league.trouble}"
    return "" if league.is_ladder else str(league.round)
