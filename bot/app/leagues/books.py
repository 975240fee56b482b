"""Finds, creates and changes leagues: one change at a time to each, and each in one commit."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.locks import lock_for
from bot.store import leagues, results
from bot.store.database import Database, Statement
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.leagues.contingent import Contingent
from rules.leagues.league import League, Match, Terms
from rules.leagues.reports import Report


class NoLeague(Refusal):
    """The channel has no league."""

    def __init__(self) -> None:
        super().__init__("This channel has no league. /league new begins one.")


class Books:
    """A locked league and its forces, with the statements that will store what has changed in them."""

    def __init__(self, database: Database, league: League) -> None:
        self.league = self._stored = league
        self.changed = False  # whether any statement has been handed over
        self._database = database
        self._forces: dict[UserId, Contingent | None] = {}  # those that have changed
        self._statements: list[Statement] = []

    async def force(self, user: UserId) -> Contingent | None:
        if user in self._forces:
            return self._forces[user]
        return await leagues.load_force(self._database, self.league.id, user)

    def keep(self, user: UserId, force: Contingent | None) -> None:
        self._forces[user] = force

    async def catch_up(self) -> None:
        """Enter the battles that have ended, and close the matches that will have none."""
        reports = await leagues.reports(self._database, self.league.id)
        self._statements += [leagues.drop_report(self.league.id, table_id) for table_id in reports]
        for match in self.league.open_matches:
            if match.thread in reports or (self.league.has_settled(match) and not match.thread):
                await self.close(match, reports.get(match.thread))

    async def close(self, match: Match, report: Report | None) -> None:
        """A result that the league has given stands, whatever the battle's. In a campaign the forces come home."""
        terms = self.league.terms
        result = report.result if report and not self.league.has_settled(match) else match.result
        self.league = self.league.with_match(match.number, result=result, proposal=None, closed=True)
        for place, user in enumerate(match.players):
            if terms.campaign and (force := await self.force(user)):
                occasion = f"{self.league.occasion(match).capitalize()}, {report and report.battle}"
                force = force.after_battle(terms.table.rules, occasion, report.fates[place] if report else ())
                self.keep(user, force.supplied(terms, result.outcomes[place] if result else None))

    def statements(self) -> list[Statement]:
        """Hand over what is yet to be stored, which the caller must commit."""
        league, found = self.league, self._statements
        if league != self._stored:
            found.append(leagues.save(league))
        for was, now in zip(self._stored.matches, league.matches, strict=False):
            if now != was and now.result and now.result.how == "awarded":
                found.append(results.overrule(league.id, now.thread, now.result.winner))
        found += [leagues.save_force(league.id, user, force) for user, force in self._forces.items()]
        self._stored, self._forces, self._statements = league, {}, []
        self.changed |= bool(found)
        return found


def home(caller: Caller) -> str:
    """A league belongs to a channel, and is reached from its threads too."""
    return next(channel for channel in reversed((caller.table_id, *caller.channels)) if channel)


async def load(service: TableService, league_id: int) -> League:
    if league := await leagues.load(service.database, league_id):
        return league
    raise NoLeague


async def find(service: TableService, caller: Caller, league_id: int = 0) -> League:
    """The one that a button names, or else the latest of the caller's channel."""
    league = await load(service, league_id or await leagues.latest(service.database, home(caller)))
    if league.channel != home(caller):
        raise NoLeague
    return league


@asynccontextmanager
async def editing(service: TableService, league_id: int) -> AsyncIterator[Books]:
    """Hold the league, with every finished battle entered. It is committed on leaving, unless an exception leaves.

    A table may be held inside it, but never the other way round.
    """
    async with lock_for(f"league {league_id}"):
        books = Books(service.database, await load(service, league_id))
        await books.catch_up()
        yield books
        if statements := books.statements():
            await service.database.write(statements)
    if books.changed:
        wake(service, league_id)


@asynccontextmanager
async def editing_here(service: TableService, caller: Caller, league_id: int = 0) -> AsyncIterator[Books]:
    """As `editing`, for the league that `find` gives."""
    async with editing(service, (await find(service, caller, league_id)).id) as books:
        yield books


async def current(service: TableService, caller: Caller, league_id: int = 0) -> League:
    """As `find`, with any battle entered that has only just ended."""
    async with editing_here(service, caller, league_id) as books:
        return books.league


def wake(service: TableService, league_id: int) -> None:
    """Have the secretary take the league's next steps."""
    service.league_alarm.ring_for(str(league_id))


async def create(service: TableService, caller: Caller, name: str, terms: Terms) -> League:
    database, organiser = service.database, caller.actor
    async with lock_for("new leagues"):
        last = await leagues.load(database, await leagues.latest(database, home(caller)))
        if last and last.stage != "over":
            raise Refusal(
                f"{last.name} is this channel's league until it is over. Use another channel, or /league end."
            )
        league = League(
            id=await leagues.next_id(database),
            guild=caller.guild_id,
            channel=home(caller),
            name=name,
            organiser=organiser.id,
            names={organiser.id: organiser.name},
            terms=terms,
        )
        await database.write([leagues.save(league)])
    return league
