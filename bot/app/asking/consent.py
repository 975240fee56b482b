"""Asking other people to agree to a request, and telling them all that they would be agreeing to."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService, waiting_consent
from bot.app.turns import flow
from bot.replies.card import Accent, Card, CardButton, Control
from bot.replies.markup import italic, player, who
from bot.store import maps
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.consent import AnswerConsent, Consent, ReadConsent, asking
from rules.engine.models.state import Table
from rules.engine.permissions import NeedsAgreement
from rules.engine.request import Request


class Explain(Operation, tag="consent.refused"):
    """Tell the asker, in private, why their request was refused once it had been agreed to."""

    long_fields = ("reason",)

    reason: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        raise Refusal(self.reason)


async def ask(service: TableService, caller: Caller, request: Request, question: NeedsAgreement) -> Card:
    """Store the request, and return the public card that asks about it."""
    async with service.transaction(caller) as transaction:
        table = transaction.table
        # At an open table, players may take a secret on trust. In a battle nobody is asked to, and a GM needn't.
        readable = question.secret and (table.battle or table.gms)
        terms = f"{question}\n{question.terms}" if readable else ""
        consent = Consent(id=caller.id, asker=caller.actor, request=request.pack(), of=question.of, secret_terms=terms)
        transaction.save(asking(table, consent))
        transaction.statements += maps.save_for(caller.table_id, request, caller.time)
        return flow.posted(transaction, _card(table, consent, question))


def would_disclose(table: Table, question: NeedsAgreement) -> bool:
    """Whether asking would show the asker's secret to an enemy."""
    return question.secret and table.battle is not None and not table.gms


def _card(table: Table, consent: Consent, question: NeedsAgreement) -> Card:
    needed = listed((player(table, user) for user in consent.of), "or") or "another player"
    must = f"{needed} must agree." if table.gms or table.battle else f"There is no GM, so {needed} must agree."
    wish, terms = ("make a correction in secret", "") if question.secret else (str(question), question.terms)
    controls = _answers(consent)
    if consent.secret_terms:
        read = CardButton("Read it", ReadConsent(id=consent.id), primary=True)
        controls = [read, *(controls if table.gms else controls[1:])]
    return Card(
        headline=f"{who(consent.asker)} asks to {wish}",
        lines=[*map(italic, terms.splitlines()), must],
        controls=controls,
        accent=Accent.WAITING,
        pings=consent.of[:1],
    )


async def read(service: TableService, caller: Caller, request: ReadConsent) -> Card:
    """A secret request, for somebody who can agree to it."""
    table = await service.table(caller.table_id)
    consent = waiting_consent(table, request.id)
    require_decider(table, consent, caller.actor)
    wish, *terms = consent.secret_terms.splitlines()
    headline = f"{who(consent.asker)} asks to {wish}"
    return Card(list(map(italic, terms)), _answers(consent), headline=headline, accent=Accent.WAITING, private=True)


def require_decider(table: Table, consent: Consent, actor: Actor) -> None:
    if actor.id not in (consent.asker.id, *table.running.seated):
        raise Refusal("Only somebody at this table can answer that. Take a seat with /session join.")
    if actor.id not in consent.deciders(table):
        raise Refusal(f"{listed(map(table.name, consent.of), 'or') or 'Another player'} must agree to that.")


def _answers(consent: Consent) -> list[Control]:
    return [
        CardButton("Agree", AnswerConsent(id=consent.id, agree=True), primary=True, once=True),
        CardButton("Decline", AnswerConsent(id=consent.id, agree=False), once=True),
    ]
