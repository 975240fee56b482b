"""Takes a league's next steps, which follow from what is stored alone, so a kill at any point loses nothing.

A battle begins in the same commit that marks its match as opened. Its thread can't share that commit, so one that a
kill has left empty is found again by its name.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from bot.app.battles.starting import begin, secret_seed
from bot.app.caller import Caller
from bot.app.leagues.books import editing, wake
from bot.app.places import NoThread
from bot.app.post.threads import as_if_in_thread, thread_name
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns import flow
from bot.replies.card import Card
from bot.replies.markup import who
from bot.store import leagues
from bot.store.tables import UnreadableTable
from rules.battles.ending import EndBattle
from rules.battles.scenario import Scenario
from rules.battles.starting import StartBattle
from rules.core.people import Actor, UserId
from rules.core.text import listed
from rules.engine.models.battle import COMPUTER, Fixture
from rules.leagues import season
from rules.leagues.contingent import Contingent
from rules.leagues.fielding import battlefield
from rules.leagues.league import League, Match

RETRY = 5 * 60  # seconds


class Progress(NamedTuple):
    """A league that has gone as far as it can."""

    league: League
    refitting: Sequence[UserId]  # for whom a game waits
    due: float  # the Unix time at which to go on, unless something happens first


async def advance(service: TableService, caller: Caller, league_id: int) -> Progress:
    """Enter results, pair the next round, stop the battles that no longer count, and open those that are due."""
    now = caller.time.timestamp()
    async with editing(service, league_id) as books:
        while season.is_round_over(books.league):
            books.league = await asyncio.to_thread(season.next_round, books.league, now)
            await books.catch_up()
    league, refitting, due, trouble = books.league, list[UserId](), inf, ""
    for match in league.open_matches:
        if match.thread and league.has_settled(match):
            await _stop(service, caller, league_id, match.number)
    for match in league.waiting:
        forces = [await leagues.load_force(service.database, league_id, user) for user in match.players]
        unready = [user for user, it in zip(match.players, forces, strict=True) if it and not it.ready]
        if (people := [user for user in unready if user != COMPUTER]) and now < match.opens_by:
            refitting, due = [*refitting, *people], min(due, match.opens_by)
        elif not trouble:
            try:
                await _open(service, caller, league, match, forces)
            except NoThread as why:
                trouble, due = str(why), min(due, now + RETRY)
    async with editing(service, league_id) as books:
        books.league = books.league.but(trouble=trouble)
    return Progress(books.league, refitting, due)


async def _open(
    service: TableService, caller: Caller, league: League, match: Match, forces: Sequence[Contingent | None]
) -> None:
    """The slow work comes first, with nothing held. Whatever changes meanwhile wakes the league again."""
    terms = league.terms
    refitted = [it if it is None or it.ready else it.refitted(terms.table.rules) for it in forces]
    scenario, marching = await asyncio.to_thread(battlefield, terms, match.round, refitted, secret_seed(service))
    thread = await _thread_for(service, league, match)
    async with editing(service, league.id) as books:
        if match not in books.league.waiting or forces != [await books.force(user) for user in match.players]:
            return
        first = books.league.person(next(user for user in match.players if user != COMPUTER))
        there = as_if_in_thread(caller, thread).but(guild_id=league.guild, actor=Actor(**dict(first), automatic=True))
        async with service.transaction(there) as transaction:
            if transaction.stored.size:  # somebody has just made it a table of their own
                wake(service, league.id)
                return
            await _begin(transaction, books.league, match, scenario)
            books.league = books.league.with_match(match.number, thread=thread)
            for user, force in zip(match.players, marching, strict=True):
                books.keep(user, force)
            transaction.statements += books.statements()
    service.alarm.ring_for(thread)


async def _thread_for(service: TableService, league: League, match: Match) -> str:
    name = thread_name(" v ".join(league.names[user] for user in match.players), league.title(match))
    used = {*service.links, *(each.thread for each in league.matches)}
    for thread in service.places.own_threads(league.channel, name):
        with suppress(UnreadableTable):
            if thread not in used and not (await service.stored(thread)).size:
                return thread
    return await service.places.open_thread(league.channel, name)


async def _begin(transaction: Transaction, league: League, match: Match, scenario: Scenario) -> None:
    terms, first = league.terms, transaction.caller.actor.id
    people = [league.person(user) for user in match.players if user != COMPUTER]
    has_umpire = league.organiser not in match.players and league.organiser.isdecimal()  # and hasn't been forgotten
    start = StartBattle(
        scenario=scenario,
        side=scenario.sides[match.players.index(first)],
        opponent=people[1] if people[1:] else None,
        computer=None if people[1:] else terms.computer,
        pace=terms.pace,
        clock=terms.clock,
        fixture=Fixture(league=league.id, title=league.title(match), campaign=terms.campaign),
        umpire=league.person(league.organiser) if has_umpire else None,
    )
    transaction.save(terms.table)
    called = {user for card in await begin(transaction, start) for user in card.calls}
    if others := [person for person in people if person.id not in called]:  # a mention adds them to the thread
        line = f"This is your game too, {listed(map(who, others))}. I call you when it is your turn."
        flow.posted(transaction, Card([line], pings=[person.id for person in others]))


async def _stop(service: TableService, caller: Caller, league_id: int, number: int) -> None:
    """End a battle as the league has settled it. One whose table is gone or damaged has nothing to report."""
    async with editing(service, league_id) as books:
        match = books.league.matches[number]
        with suppress(UnreadableTable):
            async with service.transaction(as_if_in_thread(caller, match.thread).but(id=caller.id)) as transaction:
                if (battle := transaction.table.battle) and battle.fixture:
                    place = match.result.winner if match.result else None
                    winner = None if place is None else list(battle.forces)[place]
                    how = "awarded" if match.result else "called off"
                    flow.play(transaction, EndBattle(how=how, winner=winner, confirmed=True))
        await books.catch_up()
        if not books.league.matches[number].closed:
            await books.close(match, None)
    service.alarm.ring_for(match.thread)
