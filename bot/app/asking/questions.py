"""Asks the caller to confirm or choose, and saves the request until they do."""

from collections.abc import Mapping

from bot.app.asking import consent
from bot.app.caller import Caller
from bot.app.controls.long_controls import Resume
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import MAX_OPTIONS, Accent, Card, CardButton, Control, Menu
from bot.replies.markup import italic, small
from bot.store import maps, offers
from bot.store.offers import Awaits, Offer
from rules.core.refusals import NeedsChoice, NeedsConfirmation, NoSession, Question
from rules.core.text import listed
from rules.engine.permissions import NeedsAgreement
from rules.engine.request import Request


async def ask(
    service: TableService, caller: Caller, request: Request, question: Question, *, disclosing: bool = False
) -> Card:
    """`disclosing` says that the caller has chosen to show a secret request to those who must agree to it."""
    if isinstance(question, NeedsAgreement):
        return await _ask_another_player(service, caller, request, question, disclosing=disclosing)
    if isinstance(question, NeedsChoice):
        resume = await hold(service, caller, request, field=question.field)
        if isinstance(question, NeedsConfirmation):
            return Card([str(question)], _answers(resume, question.options), accent=Accent.WAITING, private=True)
        lines = [str(question)]
        if (unlisted := len(question.options) - MAX_OPTIONS) > 0:
            lines.append(small(f"{unlisted} more don't fit this menu: name yours in the command."))
        return Card(
            lines, [Menu("Choose one", resume, "say", question.options, once=True)], accent=Accent.WAITING, private=True
        )
    answers = {"gm": "Start as GM", "player": "Start as player"}
    if request.for_players:
        answers = dict(reversed(answers.items()))
    if not isinstance(question, NoSession):
        answers = {"same": "Carry on"} | answers
    resume = await hold(service, caller, request, "session")
    return Card([str(question)], _answers(resume, answers), accent=Accent.WAITING, private=True)


async def hold(
    service: TableService, caller: Caller, request: Request, awaits: Awaits = "answer", field: str | None = None
) -> Resume:
    """Save a request for the caller to come back to, in place of whatever this call answers."""
    offer = Offer(actor=caller.actor, request=request.pack(), awaits=awaits, field=field)
    saving = offers.save(caller.id, caller.table_id, offer, caller.time)
    saving += maps.save_for(caller.table_id, request, caller.time)
    if caller.offer or caller.consent:
        async with service.transaction(caller) as transaction:
            transaction.statements += saving
    else:
        await service.database.write(saving)
    return Resume(id=caller.id)


async def _ask_another_player(
    service: TableService, caller: Caller, request: Request, question: NeedsAgreement, *, disclosing: bool
) -> Card:
    exact = question.request
    if exact is None or isinstance(request, Operation) != isinstance(exact, Operation):
        exact = request  # an operation does more than the action inside it that asked
    table = await service.table(caller.table_id)
    if disclosing or not consent.would_disclose(table, question):
        return await consent.ask(service, caller, exact, question)
    resume = await hold(service, caller, exact, "disclosure")
    whom = listed(map(table.name, question.of), "or")
    warning = f"{whom} must agree, and so would read this, which may give something away. Ask all the same?"
    lines = [warning, *map(italic, question.terms.splitlines() or [str(question)])]
    return Card(lines, _answers(resume, {"yes": "Ask"}), accent=Accent.WAITING, private=True)


def _answers(resume: Resume, labels: Mapping[str, str]) -> list[Control]:
    return [
        CardButton(label, resume.but(say=say), primary=place == 0, once=True)
        for place, (say, label) in enumerate(labels.items())
    ]
