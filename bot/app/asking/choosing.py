"""Keeps a choice to the things that fit, by trying the request with each of them."""

from collections.abc import Callable
from functools import partial

from bot.app import big_tables
from bot.app.queries import Query
from rules.actions.session import StartSession
from rules.core.people import Actor
from rules.core.refusals import NeedsChoice, Question, Refusal
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.request import Request, TableRequest
from rules.engine.running import dry_run, perform
from rules.engine.viewing import view_of

MOST_REASONS = 5  # that a refusal gives, when nothing fits


async def objection(table: Table, actor: Actor, request: Request) -> Refusal | None:
    """The refusal that the request would get. A further question is none, as its answer may yet make it fit."""
    trial: Callable[[], object]
    if isinstance(request, TableRequest):
        trial = partial(dry_run, request, _in_session(table, actor) if request.needs_session else table, actor)
    elif isinstance(request, Query):
        trial = partial(request.render, view_of(table, actor.id))
    else:
        return None
    try:
        await big_tables.paced(table, trial)
    except Refusal as refusal:
        return None if isinstance(refusal, Question) else refusal
    return None


async def only_fit(table: Table, actor: Actor, request: Request, choice: NeedsChoice) -> Request:
    """The request with the one answer that fits. With several it asks among those, and with none it says why."""
    answered = {value: request.but(**{choice.field: value}) for value in choice.options}
    refusals = {value: await objection(table, actor, each) for value, each in answered.items()}
    fitting = {value: label for value, label in choice.options.items() if refusals[value] is None}
    if not fitting:
        raise _together(list(filter(None, refusals.values())))
    if len(fitting) > 1:
        raise NeedsChoice(str(choice), choice.field, fitting)
    return answered[next(iter(fitting))]


def _in_session(table: Table, actor: Actor) -> Table:
    """The table once the session that would be offered has begun."""
    return table if table.session else perform(StartSession(role="player"), ActionContext(table, actor, "")).table


def _together(refusals: list[Refusal]) -> Refusal:
    """Each cause once, and the last one's way out."""
    *others, last = list({refusal.cause: refusal for refusal in refusals}.values())[:MOST_REASONS]
    return Refusal("\n".join([*(f"{refusal.cause}." for refusal in others), str(last)]))
