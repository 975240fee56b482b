"""Founding, joining, leaving, starting and ending a league."""

from collections.abc import Sequence

from bot.app import reach
from bot.app.battles.bringing import chosen, own_forces, which_force
from bot.app.caller import Caller
from bot.app.leagues import books, members
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Accent, Card, CardButton
from bot.replies.markup import code, who
from cogs.house_rules.wording import in_brief
from cogs.leagues.wording import terms_lines
from cogs.shared.wording import applying, sections
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import Name, counted
from rules.leagues import season
from rules.leagues.fielding import Proposal


class NewLeague(Proposal, Operation, tag="league.new"):
    """Found a league in the caller's channel, with the caller as its organiser."""

    name: Name

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if caller.guild_id is None or caller.reach != "full":
            raise Refusal("A league's games need threads, which I can open only in a server that has added Adjutant.")
        warnings = await _warnings(service, caller)
        league = await members.found(service, caller, self.name, self)
        terms = league.terms
        return [
            Card(
                sections(terms_lines(league), in_brief(terms.table.rules, terms.game), warnings),
                [
                    CardButton("Join", JoinLeague(league=league.id), primary=True),
                    CardButton("Start", StartLeague(league=league.id)),
                ],
                headline=f"{who(caller.actor)} opens {league.name}",
                working=["Everybody who wants to play joins, the organiser too. Then the organiser starts it."],
                accent=Accent.WAITING,
            )
        ]


async def _warnings(service: TableService, caller: Caller) -> list[str]:
    hindrance = await service.places.thread_hindrance(caller.channels[0])
    return [*applying((hindrance, f"{hindrance} The games wait for that.")), *reach.warnings(caller)]


class JoinLeague(Operation, tag="league.join"):
    """Join with a force. Somebody who has any of their own and names none is asked."""

    league: int = 0
    force: str | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        league, actor = await books.find(service, caller, self.league), caller.actor
        season.joined(league, actor)  # so that nobody is asked who can't join
        terms, asking = league.terms, self.but(league=league.id)
        if terms.points and not self.force and (own := await own_forces(service, caller, terms.game)):
            return [await which_force(service, caller, asking, own, terms.table.rules, terms.points)]
        force = await chosen(service, caller, self.force) if self.force else None
        joined = await members.join(service, league, actor, force)
        if actor.id in league.members:
            return [Card(headline=f"You are in, with {force.name if force else 'a force that I pick'}", private=True)]
        lines = [f"That makes {counted(len(joined.active), 'player')}."]
        lines += applying((joined.round and joined.rounds, f"Their first game is in round {joined.round + 1}."))
        return [Card([" ".join(lines)], headline=f"{who(actor)} joins {league.name}", accent=Accent.SUCCESS)]


class LeaveLeague(Operation, tag="league.leave"):
    """Leave, which once it has started is confirmed."""

    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with books.editing_here(service, caller) as held:
            members.leave(held, caller.actor.id)
            league, playing = held.league, held.league.stage == "playing"
            if playing and not self.confirmed:
                question = f"You lose your remaining games of {league.name}, and can't come back this season."
                raise NeedsConfirmation(question, "Leave")
        lines = applying((playing, "Their results stand, and they lose the games that remain."))
        return [Card(lines, headline=f"{who(caller.actor)} leaves {league.name}")]


class StartLeague(Operation, tag="league.start"):
    """Start the season or, if its games couldn't open, try them again."""

    league: int = 0

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        league = await books.find(service, caller, self.league)
        warnings = await _warnings(service, caller)
        if league.trouble:
            books.wake(service, league.id)
            return [Card(warnings, headline=f"I am trying the games of {league.name} again", private=True)]
        league = await members.start(service, league.id, caller.actor)
        if league.is_ladder:
            line = f"Challenge each other with {code('/league challenge')}."
        elif league.is_solo:
            games = counted(league.rounds, "game")
            line = f"It is {games} against the computer ({league.terms.computer}), each in a thread of its own."
        else:
            size = f"{counted(len(league.members), 'player')} and {counted(league.rounds, 'round')}"
            line = f"It has {size}. Each game gets a thread, where I call its players."
        return [Card([line, *warnings], headline=f"{who(caller.actor)} starts {league.name}", accent=Accent.SUCCESS)]


class EndLeague(Operation, tag="league.end"):
    """End the season early, which is confirmed."""

    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with books.editing_here(service, caller) as held:
            own = season.game_in_hand(held.league, caller.actor.id)
            held.league = league = season.ended(held.league, caller.actor)
            unfinished = sum(not match.result for match in league.matches)
            if not self.confirmed:
                called_off = f", and calls off {counted(unfinished, 'game')}" if unfinished else ""
                lost = " You lose your own game by it." if own else ""
                question = f"That ends {league.name} as its table stands{called_off}.{lost} It can't be undone."
                raise NeedsConfirmation(question, "End the league")
        return [Card(headline=f"{who(caller.actor)} ends {league.name}")]
