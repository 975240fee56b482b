"""Challenges on a ladder, and results that are given by hand."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.leagues import books
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Accent, Card, CardButton, Control
from bot.replies.markup import who
from cogs.leagues.wording import named, ruling_words
from rules.core.people import Person
from rules.core.refusals import Refusal
from rules.leagues import rulings, season
from rules.leagues.league import League, Outcome, Ruling


class Challenge(Operation, tag="league.challenge"):
    """Challenge another player of a ladder."""

    league: int = 0
    player: Person | None = None  # from a menu

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if self.player is None:
            raise Refusal("Name the player whom you challenge.")
        async with books.editing_here(service, caller, self.league) as held:
            held.league = league = season.challenged(held.league, caller.actor.id, self.player)
        answer = AnswerChallenge(league=league.id, pair=map(league.members.index, (caller.actor.id, self.player.id)))
        return [
            Card(
                [f"It is a game of {league.name}, and gets a thread once it is accepted."],
                _answers("Accept", answer),
                headline=f"{who(caller.actor)} challenges {who(self.player)}",
                accent=Accent.WAITING,
                pings=[self.player.id],
            )
        ]


class AnswerChallenge(Operation, tag="league.accept"):
    """Accept, decline or withdraw a challenge."""

    league: int
    pair: tuple[int, int]  # the places of the challenger and their rival among its members
    yes: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        actor, now = caller.actor, caller.time.timestamp()
        async with books.editing_here(service, caller, self.league) as held:
            challenger, rival = (held.league.members[place] for place in self.pair)
            held.league = season.answered(held.league, challenger, rival, actor, now, accept=self.yes)
        if not self.yes:
            return [Card(headline=f"{who(actor)} {'declines' if actor.id == rival else 'withdraws'} the challenge")]
        wait = ", once you have both refitted" if held.league.terms.campaign else ""
        return [Card([f"I call you in its thread{wait}."], headline=f"{who(actor)} accepts", accent=Accent.SUCCESS)]


class GiveResult(Operation, tag="league.result"):
    """Correct or award a game. For one's own, the opponent is asked."""

    player: Person
    outcome: Outcome
    round: int | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with books.editing_here(service, caller) as held:
            ruling = rulings.ruling(held.league, caller.actor, self.player, self.outcome, self.round)
            held.league = league = rulings.submitted(held.league, caller.actor, ruling)
        if (opponent := rulings.must_agree(league, ruling)) is None:
            return [_given(league, ruling)]
        return [
            Card(
                [f"{ruling_words(league, ruling)}.", f"It is their own game, so {named(league, opponent)} must agree."],
                _answers("Agree", AnswerResult(league=league.id, match=ruling.match, to=ruling.outcome)),
                headline=f"{who(caller.actor)} asks to give a result",
                accent=Accent.WAITING,
                pings=[opponent],
            )
        ]


class AnswerResult(Operation, tag="league.agree"):
    """Agree to a result, decline it or withdraw it."""

    league: int
    match: int
    to: Outcome
    yes: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with books.editing_here(service, caller, self.league) as held:
            ruling = rulings.proposal(held.league, self.match, self.to)
            held.league = rulings.answered(held.league, caller.actor, ruling, agree=self.yes)
        if self.yes:
            return [_given(held.league, ruling).but(working=[f"{who(caller.actor)} agrees."])]
        verb = "withdraws" if caller.actor.id == ruling.by else "declines"
        return [Card(["Nothing has changed."], headline=f"{who(caller.actor)} {verb} that result")]


def _given(league: League, ruling: Ruling) -> Card:
    line = f"That is a ruling of {named(league, ruling.by)}'s, and {league.name} lists it with its games."
    return Card([line], headline=ruling_words(league, ruling), accent=Accent.SUCCESS)


def _answers(yes: str, answer: AnswerChallenge | AnswerResult) -> list[Control]:
    return [CardButton(yes, answer.but(yes=True), primary=True, once=True), CardButton("Decline", answer, once=True)]
