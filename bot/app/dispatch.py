"""Carrying out a request, or asking what must be answered first."""

import asyncio
from collections.abc import Sequence

from bot.app import questions
from bot.app.caller import Caller
from bot.app.controls.long_controls import Resume, shortened
from bot.app.queries import Operation
from bot.app.sessions import OpenSession
from bot.app.tables import TableService, waiting_consent
from bot.app.transaction import Idle
from bot.app.turns import flow
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code, who
from bot.store import maps, offers
from bot.store.offers import Offer
from rules.actions.session import CarryOn, Join, StartSession
from rules.core.people import Person
from rules.core.refusals import Question, Refusal
from rules.core.text import listed
from rules.engine.action import PreviewableCommand, TableRequest
from rules.engine.decisions import AnswerConsent, Consent
from rules.engine.request import Request, Stale
from rules.engine.running import preview


async def serve(service: TableService, caller: Caller, request: Request) -> Sequence[Card]:
    """The cards that answer a request. Whatever it changed is on disk by then."""
    try:
        cards = await _carry_out(service, caller, request)
    except Question as question:
        cards = [await questions.ask(service, caller, request, question)]
    ready = [shortened(card, caller) for card in cards]
    if saving := [statement for _, statements in ready for statement in statements]:
        await service.database.write(saving)
    return [card for card, _ in ready]


async def _carry_out(service: TableService, caller: Caller, request: Request) -> Sequence[Card]:
    match request:
        case Operation():
            return await request.serve(service, caller)
        case Resume():
            return await _resume(service, caller, request)
        case AnswerConsent():
            return await _answer_consent(service, caller, request)
        case PreviewableCommand(preview=True):
            return [await _preview(service, caller, request)]
        case TableRequest():
            async with service.transaction(caller) as transaction:
                return flow.play(transaction, request)
    raise Stale


async def _preview(service: TableService, caller: Caller, command: PreviewableCommand) -> Card:
    forecast, view = await asyncio.to_thread(preview, command, await service.table(caller.table_id), caller.actor)
    offer = Offer(actor=caller.actor, request=command.but(preview=False).pack(), awaits="answer")
    label = "Roll it" if forecast.chances else "Do it"
    roll_it = CardButton(label, await questions.hold(service, caller, offer), primary=True, once=True)
    return describe(forecast, view).but(controls=[roll_it], private=True)


async def _resume(service: TableService, caller: Caller, resume: Resume) -> Sequence[Card]:
    if resume.say in ("yes", "no") and resume.id in (await service.table(caller.table_id)).waiting(Consent):
        # Version 0.1.0's Agree and Decline.
        return await _answer_consent(service, caller, AnswerConsent(id=resume.id, agree=resume.say == "yes"))
    offer = await offers.load(service.database, resume.id)
    async with maps.reading(service.database, caller.table_id, offer.request):
        request = Request.unpack(offer.request)
    if offer.field:
        request = request.but(**{offer.field: resume.say})
    elif isinstance(resume.say, dict):
        request = request.but(**resume.say)
    if offer.awaits == "press":
        return await serve(service, caller, request)
    if caller.actor.id != offer.actor.id:
        raise Refusal(f"That is for {offer.actor.name} to answer.")
    answering = caller.but(offer=resume.id, actor=caller.actor.but(seconded_by=offer.actor.seconded_by))
    if offer.awaits == "session":
        return await _start(service, answering, request, str(resume.say))
    return await serve(service, answering, request)


async def _answer_consent(service: TableService, caller: Caller, answer: AnswerConsent) -> Sequence[Card]:
    table = await service.table(caller.table_id)
    consent, actor = waiting_consent(table, answer.id), caller.actor
    own, settling = actor.id == consent.asker.id, caller.but(consent=consent.id)
    if not (own or actor.id in table.running.seated):
        raise Refusal("Only somebody at this table can answer that. Take a seat with /session join.")
    if actor.id not in consent.deciders(table) and (answer.agree or not own):
        raise Refusal(f"{listed(map(table.name, consent.of), 'or') or 'Another player'} must agree to that.")
    if not answer.agree:
        async with service.transaction(settling):
            verb = "withdraws the request" if own else f"declines {who(consent.asker)}'s request"
            return [Card(["Nothing has changed."], headline=f"{who(actor)} {verb}", accent=Accent.FAILURE)]
    asker = consent.asker.but(seconded_by=Person(id=actor.id, name=actor.name))
    agreed = Card(headline=f"{who(actor)} agrees", accent=Accent.SUCCESS)
    # This reply goes to whoever agreed, so it must hold nothing that was meant for the asker alone.
    try:
        cards = await _carry_out(service, settling.but(actor=asker), Request.unpack(consent.request))
    except Idle:
        raise
    except Refusal:
        resume = await questions.hold(service, settling, Offer(actor=asker, request=consent.request, awaits="answer"))
        line, button = (
            f"{who(asker)}, press Continue to finish.",
            CardButton("Continue", resume, primary=True, once=True),
        )
        return [agreed.but(lines=[line], controls=[button], accent=Accent.WAITING, pings=[asker.id])]
    done = agreed.but(lines=[f"It is done, and {who(asker)} can read it with {code('/log show')}."])
    return [card for card in cards if not card.private] or [done]


async def _start(service: TableService, caller: Caller, request: Request, answer: str) -> Sequence[Card]:
    """Start a session or carry on an idle one, and then carry out the request that needed it."""
    async with service.transaction(caller.settling_nothing()) as transaction:
        table, wanted = transaction.table, transaction.idle or transaction.table.session is None
    if not wanted:  # somebody else got there first
        return await serve(service, caller, request)
    if answer == "same" and table.session:
        async with service.transaction(caller) as transaction:
            opening: Sequence[Card] = transaction.play(CarryOn())
    else:
        start = StartSession(play=request.game or table.game, role="gm" if answer == "gm" else "player")
        opening = await OpenSession(start=start).serve(service, caller)
        if isinstance(request, Join):  # whoever starts a session has a seat in it
            return opening
    try:
        return [*opening, *await serve(service, caller.settling_nothing(), request)]
    except Refusal as refusal:
        return [*opening, Card([str(refusal)], accent=Accent.FAILURE, private=True)]
