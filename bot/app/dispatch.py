"""Carrying out a request, or asking what must be answered first."""

import asyncio
from collections.abc import Sequence

from bot.app import big_tables
from bot.app.asking import advice, choosing, consent, questions
from bot.app.caller import Caller
from bot.app.controls.long_controls import Resume, shortened
from bot.app.queries import Operation
from bot.app.sessions import OpenSession
from bot.app.tables import TableService, waiting_consent
from bot.app.transaction import Idle
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code, who
from bot.store import maps, offers
from rules.actions.session import CarryOn, Join, Role, StartSession, game_for
from rules.core.refusals import NeedsChoice, Question, Refusal
from rules.engine.action import PreviewableCommand
from rules.engine.consent import AnswerConsent, ReadConsent
from rules.engine.permissions import NeedsAgreement
from rules.engine.request import Request, Stale, TableRequest
from rules.engine.running import preview


async def serve(service: TableService, caller: Caller, request: Request, *, disclosing: bool = False) -> Sequence[Card]:
    """The cards that answer a request. Whatever it changed is on disk by then."""
    try:
        try:
            cards = await _carry_out(service, caller, request)
        except NeedsChoice as choice:
            if len(choice.options) < 2:  # it asks whether, not which, and so needs no table that may be damaged
                raise
            chosen = await choosing.only_fit(await service.table(caller.table_id), caller.actor, request, choice)
            return await serve(service, caller, chosen)
    except Question as question:
        cards = [await questions.ask(service, caller, request, question, disclosing=disclosing)]
    except Refusal as refusal:
        if caller.inputs is None or isinstance(request, Resume):  # which leaves it to the request that it resumes
            raise
        raise Refusal(advice.for_taps(str(refusal), caller.inputs)) from None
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
        case ReadConsent():
            return [await consent.read(service, caller, request)]
        case PreviewableCommand(preview=True):
            return [await _preview(service, caller, request)]
        case TableRequest():
            async with service.transaction(caller) as transaction:
                return await big_tables.play(transaction, request)
    raise Stale


async def _preview(service: TableService, caller: Caller, command: PreviewableCommand) -> Card:
    forecast, view = await asyncio.to_thread(preview, command, await service.table(caller.table_id), caller.actor)
    label = "Roll it" if any(0 < chance < 1 for chance in forecast.chances.values()) else "Do it"
    roll_it = CardButton(
        label, await questions.hold(service, caller, command.but(preview=False)), primary=True, once=True
    )
    return describe(forecast, view).but(controls=[roll_it], private=True)


async def _resume(service: TableService, caller: Caller, resume: Resume) -> Sequence[Card]:
    offer = await offers.load(service.database, resume.id)
    request = await maps.unpack(service.database, caller.table_id, offer.request, Request)
    if offer.field:
        request = request.but(**{offer.field: resume.say})
    elif isinstance(resume.say, dict):
        request = request.but(**resume.say)
    if offer.awaits == "press":
        return await serve(service, caller, request)
    if caller.actor.id != offer.actor.id:
        raise Refusal(f"That is for {offer.actor.name} to answer.")
    actor = offer.actor.but(name=caller.actor.name, manager=caller.actor.manager)
    answering = caller.but(offer=resume.id, actor=actor, inputs=None)  # the command can be typed again
    if offer.awaits == "session":
        return await _start(service, answering, request, str(resume.say))
    return await serve(service, answering, request, disclosing=offer.awaits == "disclosure")


async def _answer_consent(service: TableService, caller: Caller, answer: AnswerConsent) -> Sequence[Card]:
    table = await service.table(caller.table_id)
    asked, actor = waiting_consent(table, answer.id), caller.actor
    own, settling = actor.id == asked.asker.id, caller.but(consent=asked.id)
    if answer.agree or not own:
        consent.require_decider(table, asked, actor)
    if not answer.agree:
        async with service.transaction(settling):
            verb = "withdraws the request" if own else f"declines {who(asked.asker)}'s request"
            return [Card(["Nothing has changed."], headline=f"{who(actor)} {verb}", accent=Accent.FAILURE)]
    asker = asked.asker.seconded(actor)
    request = await maps.unpack(service.database, caller.table_id, asked.request, Request)
    agreed = Card(headline=f"{who(actor)} agrees", accent=Accent.SUCCESS)
    # This reply goes to whoever agreed, so it must hold nothing that was meant for the asker alone.
    try:
        cards = await _carry_out(service, settling.but(actor=asker), request)
    except Idle:
        raise
    except NeedsAgreement as question:  # of a battle's other side
        return [agreed, await consent.ask(service, settling.but(actor=asker), request, question)]
    except Refusal as refusal:
        # An agreement to what can't be done now isn't one to keep for later, so only the reason waits.
        rest = request if isinstance(refusal, Question) else consent.Explain(reason=str(refusal))
        resume = await questions.hold(service, settling.but(actor=asker), rest)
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
        role: Role = "gm" if answer == "gm" else "player"
        if isinstance(request, OpenSession):
            return await request.but(start=request.start.but(role=role)).serve(service, caller)
        start = StartSession(play=game_for(table, request.game), role=role)
        opening = await OpenSession(start=start).serve(service, caller)
        if isinstance(request, Join):  # whoever starts a session has a seat in it
            return opening
    try:
        return [*opening, *await serve(service, caller.settling_nothing(), request)]
    except Refusal as refusal:
        return [*opening, Card([str(refusal)], accent=Accent.FAILURE, private=True)]
