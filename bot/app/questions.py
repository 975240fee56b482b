"""Putting a question about a request, and keeping the request until it is answered."""

from collections.abc import Mapping

from bot.app.caller import Caller
from bot.app.controls.long_controls import Resume
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import MAX_OPTIONS, Accent, Card, CardButton, Control, Menu
from bot.replies.markup import player, small, who
from bot.store import maps, offers
from bot.store.offers import Offer
from rules.core.refusals import NeedsChoice, NeedsConfirmation, NoSession, Question
from rules.core.text import listed
from rules.engine.decisions import AnswerConsent, Consent, asking
from rules.engine.permissions import NeedsAgreement
from rules.engine.request import Request
from rules.map.layout import maps_in


async def ask(service: TableService, caller: Caller, request: Request, question: Question) -> Card:
    if isinstance(question, NeedsAgreement):
        return await _ask_another_player(service, caller, request, question)
    offer = Offer(actor=caller.actor, request=request.pack(), awaits="answer")
    if isinstance(question, NeedsChoice):
        resume = await hold(service, caller, offer.but(field=question.field))
        if isinstance(question, NeedsConfirmation):
            return Card([str(question)], _answers(resume, question.options), accent=Accent.WAITING, private=True)
        lines = [str(question)]
        if (unlisted := len(question.options) - MAX_OPTIONS) > 0:
            lines.append(small(f"{unlisted} more don't fit this menu: name yours in the command."))
        return Card(
            lines, [Menu("Choose one", resume, "say", question.options, once=True)], accent=Accent.WAITING, private=True
        )
    answers = {"gm": "Start as GM", "player": "Start as player"}
    if not isinstance(question, NoSession):
        answers = {"same": "Carry on"} | answers
    resume = await hold(service, caller, offer.but(awaits="session"))
    return Card([str(question)], _answers(resume, answers), accent=Accent.WAITING, private=True)


async def hold(service: TableService, caller: Caller, offer: Offer) -> Resume:
    """Save a request for its actor to come back to, in place of whatever this call answers."""
    saving = offers.save(caller.id, caller.table_id, offer, caller.time)
    saving += [maps.save_map(caller.table_id, hex_map, caller.time) for hex_map in maps_in(offer.request)]
    if caller.offer or caller.consent:
        async with service.transaction(caller) as transaction:
            transaction.statements += saving
    else:
        await service.database.write(saving)
    return Resume(id=caller.id)


async def _ask_another_player(
    service: TableService, caller: Caller, request: Request, question: NeedsAgreement
) -> Card:
    exact = question.request
    if exact is None or isinstance(request, Operation) != isinstance(exact, Operation):
        exact = request  # an operation does more than the action inside it that asked
    consent = Consent(id=caller.id, asker=caller.actor, request=exact.pack(), of=question.of)
    async with service.transaction(caller) as transaction:
        transaction.save(asking(transaction.table, consent))
    needed = listed((player(transaction.table, user) for user in consent.of), "or") or "another player"
    buttons = [
        CardButton("Agree", AnswerConsent(id=consent.id, agree=True), primary=True, once=True),
        CardButton("Decline", AnswerConsent(id=consent.id, agree=False), once=True),
    ]
    return Card(
        headline=f"{who(caller.actor)} asks to {question}",
        lines=[f"{needed} must agree." if transaction.table.gms else f"There is no GM, so {needed} must agree."],
        controls=buttons,
        accent=Accent.WAITING,
        pings=consent.of[:1],
    )


def _answers(resume: Resume, labels: Mapping[str, str]) -> list[Control]:
    return [
        CardButton(label, resume.but(say=say), primary=place == 0, once=True)
        for place, (say, label) in enumerate(labels.items())
    ]
