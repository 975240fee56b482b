"""Founding, joining and leaving a league, and being forgotten by every league and record."""

import asyncio
from collections.abc import Callable

from bot.app.battles.starting import secret_seed
from bot.app.caller import Caller
from bot.app.house_rules import next_table
from bot.app.leagues.books import Books, create, editing
from bot.app.post.threads import table_like
from bot.app.tables import TableService
from bot.store import leagues, results
from rules.core.people import Actor, Person, UserId
from rules.engine.models.battle import COMPUTER
from rules.leagues import season
from rules.leagues.fielding import Proposal, enlisted
from rules.leagues.league import League
from rules.roster.forces import SavedForce


async def found(service: TableService, caller: Caller, name: str, proposal: Proposal) -> League:
    table = table_like(await next_table(service, caller))
    return await create(service, caller, name, await asyncio.to_thread(proposal.terms, table, secret_seed(service)))


async def join(service: TableService, league: League, person: Person, force: SavedForce | None) -> League:
    copy = await asyncio.to_thread(enlisted, league.terms, force, secret_seed(service))
    async with editing(service, league.id) as books:
        books.league = season.joined(books.league, person)
        books.keep(person.id, copy)
    return books.league


async def start(service: TableService, league_id: int, actor: Actor) -> League:
    async with editing(service, league_id) as books:
        books.league = season.started(books.league, actor)
        if books.league.is_solo:
            books.keep(COMPUTER, await asyncio.to_thread(enlisted, books.league.terms, None, secret_seed(service)))
    return books.league


def leave(books: Books, user: UserId) -> None:
    books.league = season.without(books.league, user)
    books.keep(user, None)


async def forget_in_leagues(service: TableService, user: UserId, stand_in: Callable[[], Person]) -> None:
    for league_id in await leagues.naming(service.database, user):
        async with editing(service, league_id) as books:
            books.league = season.forgetting(books.league, user, stand_in())
            books.keep(user, None)


async def forget_in_results(service: TableService, user: UserId, stand_in: Callable[[], Person]) -> None:
    """With one stand-in for each server, so that nobody else's rating changes."""
    for guild in await results.servers_of(service.database, user):
        games, other = await results.of_server(service.database, guild), stand_in()
        own = (it for it in games if it.played.side_of(user) is not None)
        await service.database.write([results.rewrite(it.id, it.played.forgetting(user, other)) for it in own])
