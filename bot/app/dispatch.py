"""Carrying out a request, and holding on to it when somebody must answer a question first."""

import asyncio
from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.sessions import OpenSession
from bot.app.tables import TableService
from bot.app.transaction import Idle
from bot.replies.card import MAX_OPTIONS, Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, code, small, who
from bot.store import offers
from bot.store.offers import Offer
from rules.actions.session import CarryOn, Join, StartSession
from rules.core.people import Person
from rules.core.refusals import NeedsAgreement, NeedsChoice, NeedsConfirmation, NoSession, Question, Refusal
from rules.engine.action import Action, Previewable, preview
from rules.engine.request import Request, Stale


async def serve(service: TableService, caller: Caller, request: Request) -> Sequence[Card]:
    try:
        return await _carry_out(service, caller, request)
    except Question as question:
        return [await _ask(service, caller, request, question)]


async def _carry_out(service: TableService, caller: Caller, request: Request) -> Sequence[Card]:
    if isinstance(request, Operation):
        return await request.serve(service, caller)
    if isinstance(request, Previewable) and request.preview:
        return [await _preview(service, caller, request)]
    if not isinstance(request, Action):
        raise Stale
    async with service.transaction(caller) as transaction:
        if transaction.idle:
            raise Idle
        return [transaction.play(request)]


async def hold(service: TableService, caller: Caller, offer: Offer) -> "Resume":
    """Store a request that is too big or too weighty for a button, and return one that stands for it."""
    used = [offers.drop(caller.offer)] if caller.offer else []
    await service.database.write(used + offers.save(caller.id, caller.table_id, offer, caller.time))
    return Resume(id=caller.id)


class Resume(Operation, tag="Resume"):
    """The answer to a stored request."""

    id: str
    say: str = ""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        offer = await offers.load(service.database, self.id)
        request = Request.unpack(offer.request)
        answering = caller._replace(offer=self.id)
        if offer.awaits == "agreement":
            return await self._agree(service, answering, offer, request)
        if caller.actor.id != offer.actor.id:
            raise Refusal(f"That is for {offer.actor.name} to answer.")
        answering = answering._replace(actor=caller.actor.but(seconded_by=offer.actor.seconded_by))
        if offer.awaits == "session":
            return await self._start(service, answering, request)
        return await serve(service, answering, request.but(**{offer.field: self.say}) if offer.field else request)

    async def _agree(self, service: TableService, caller: Caller, offer: Offer, request: Request) -> Sequence[Card]:
        session, own = (await service.table(caller.table_id)).session, caller.actor.id == offer.actor.id
        if not (own or (session and caller.actor.id in session.seated)):
            raise Refusal("Only somebody at this table can answer that. Take a seat with /session join.")
        if self.say == "no":
            async with service.transaction(caller):
                verb = "withdraws the request" if own else f"declines {who(offer.actor)}'s request"
                return [Card([f"{who(caller.actor)} {verb}. Nothing has changed."])]
        if own:
            raise Refusal("Another player must agree to that.")
        asker = offer.actor.but(seconded_by=Person(id=caller.actor.id, name=caller.actor.name))
        agreed = bold(f"{who(caller.actor)} agrees.")
        # This reply goes to whoever agreed, so it must hold nothing that was meant for the asker alone.
        try:
            cards = await _carry_out(service, caller._replace(actor=asker), request)
        except Idle:
            raise
        except Refusal:
            await offers.load(service.database, self.id)  # unless the trouble is that it has been answered
            resume = await hold(service, caller, offer.but(actor=asker, awaits="answer"))
            line = f"{agreed} {who(asker)}, press Continue to finish."
            return [Card([line], _answers(resume, {"": "Continue"}), ping=asker.id)]
        done = Card([f"{agreed} It is done, and {who(asker)} can read it with {code('/log show')}."])
        return [done] if any(card.private for card in cards) else cards

    async def _start(self, service: TableService, caller: Caller, request: Request) -> Sequence[Card]:
        async with service.transaction(caller._replace(offer=None)) as transaction:
            table, wanted = transaction.table, transaction.idle or transaction.table.session is None
        if not wanted:  # somebody else got there first
            return await serve(service, caller, request)
        if self.say == "same" and table.session:
            async with service.transaction(caller) as transaction:
                opening: Sequence[Card] = [transaction.play(CarryOn())]
        else:
            start = StartSession(play=request.game or table.game, role="gm" if self.say == "gm" else "player")
            opening = await OpenSession(start=start).serve(service, caller)
            if isinstance(request, Join):  # whoever starts a session has a seat in it
                return opening
        try:
            return [*opening, *await serve(service, caller._replace(offer=None), request)]
        except Refusal as refusal:
            return [*opening, Card([str(refusal)], private=True)]


async def _ask(service: TableService, caller: Caller, request: Request, question: Question) -> Card:
    offer = Offer(actor=caller.actor, request=request.pack(), awaits="answer")
    if isinstance(question, NeedsAgreement):
        pinned = request.but(**question.pinned).pack()
        resume = await hold(service, caller, offer.but(request=pinned, awaits="agreement"))
        lines = [
            bold(f"{who(caller.actor)} asks to {question}."),
            "There is no GM, so another player must agree.",
        ]
        return Card(lines, _answers(resume, {"yes": "Agree", "no": "Decline"}))
    if isinstance(question, NeedsChoice):
        resume = await hold(service, caller, offer.but(field=question.field))
        if isinstance(question, NeedsConfirmation):
            return Card([str(question)], _answers(resume, dict(question.options)), private=True)
        unlisted = len(question.options) - MAX_OPTIONS
        more = [small(f"{unlisted} more don't fit this menu: name yours in the command.")] * (unlisted > 0)
        menu = Menu("Choose one", resume, "say", question.options, once=True)
        return Card([str(question), *more], [menu], private=True)
    answers = {"gm": "Start as GM", "player": "Start as player"}
    if not isinstance(question, NoSession):
        answers = {"same": "Carry on"} | answers
    resume = await hold(service, caller, offer.but(awaits="session"))
    return Card([str(question)], _answers(resume, answers), private=True)


def _answers(resume: Resume, labels: dict[str, str]) -> list[Control]:
    return [
        CardButton(label, resume.but(say=say), primary=place == 0, once=True)
        for place, (say, label) in enumerate(labels.items())
    ]


async def _preview(service: TableService, caller: Caller, action: Previewable) -> Card:
    table = await service.table(caller.table_id)
    forecast, table = await asyncio.to_thread(preview, action, table, caller.actor)
    offer = Offer(actor=caller.actor, request=action.but(preview=False).pack(), awaits="answer")
    roll_it = CardButton("Roll it", await hold(service, caller, offer), primary=True, once=True)
    return describe(forecast, table).but(controls=[roll_it], private=True)
