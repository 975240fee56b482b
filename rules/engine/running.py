"""Runs a request: resolve it, plan it, then apply it or give its odds."""

from dataclasses import replace
from typing import Any, NamedTuple

from rules.core.people import Actor, UserId
from rules.core.piece import PLAYERS, Piece
from rules.core.refusals import NoSession, Refusal
from rules.dice.source import Dice, Roll
from rules.engine import fair_play
from rules.engine.action import Action, Command, CutShort, Forecast, PlanT
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Event, Reminder
from rules.engine.ground import fog
from rules.engine.missions.kills import note_kills
from rules.engine.models.battle import is_computer
from rules.engine.models.state import Table
from rules.engine.permissions import NeedsAgreement, require_gm
from rules.engine.request import TableRequest
from rules.engine.seats import take_seat
from rules.engine.terms import spelt_out
from rules.engine.turns.activation import note_activity
from rules.engine.turns.faults import TurnFault, enforce
from rules.engine.turns.last_word import note_rollers
from rules.engine.turns.waiting import NoActionLeft, in_turn, whom
from rules.engine.view import TableView
from rules.engine.viewing import view_of


class Outcome(NamedTuple):
    """All that came of one action."""

    command: str
    before: Table
    table: Table
    result: Event
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...]
    involved: tuple[Piece, ...]
    secret: bool
    confidants: tuple[UserId, ...]  # who shares the secret, beside the actor and the GM
    again: TableRequest | None  # what repeats it
    kept_secret: bool  # whatever pieces it names
    discovered: bool  # it showed a side something new

    def view(self) -> TableView:
        """The table afterwards, as the readers of its card may all know it."""
        return view_of(self.table, also=self.involved if self.secret else ())


def perform(request: TableRequest, ctx: ActionContext) -> Outcome:
    before = ctx.table
    action, plan = _planned(request, ctx)
    corrected = fair_play.is_correction(ctx.table, ctx.actor, action)
    result = _carry_out(ctx, action, plan, before)
    fair_play.keep_record(ctx, before, action, corrected=corrected)
    if not corrected:
        note_kills(ctx, before, result)
    _require_consent_to_join_a_side(before, ctx)
    return Outcome(
        action.command,
        before,
        ctx.table,
        result,
        tuple(ctx.events),
        tuple(ctx.rolls),
        tuple(ctx.involved),
        ctx.secret,
        ctx.confidants,
        ctx.again,
        ctx.kept_secret,
        ctx.discovered,
    )


def step(table: Table, order: TableRequest, actor: Actor, dice: Dice, origin: str) -> Table:
    """The table after one legal order, for a search. Fog is lifted from it, so give it what one side knows.

    `origin` names whatever the order makes, and must differ from those of the steps before.
    """
    if table.fogged:
        table = table.without_fog()
    ctx = ActionContext(table, actor, origin, dice)
    action = _resolved(order, ctx)
    _carry_out(ctx, action, action.plan(ctx.table, actor), table)
    return ctx.table


def preview(request: TableRequest, table: Table, actor: Actor) -> tuple[Forecast, TableView]:
    """The odds as the actor can know them, and the view that they came from. It refuses as `perform` would."""
    actor = actor.but(agreed_before=tuple(table.names))  # odds change nothing, so they need nobody's agreement
    ctx = ActionContext(table, actor, "preview")
    action, _ = _planned(request, ctx)
    view = view_of(ctx.table, actor.id)
    plan = action.plan(view, actor)
    forecast = action.forecast(view, plan)
    told = (event for event in ctx.events if isinstance(event, Assumed | Reminder))
    return replace(forecast, asides=(*told, *action.asides(view, plan), *forecast.asides)), view


def dry_run(request: TableRequest, table: Table, actor: Actor) -> None:
    """Refuse or ask as `perform` would, and do nothing."""
    _planned(request, ActionContext(table, actor, "rehearsal"))


def admit(ctx: ActionContext, *, seat: bool = True) -> None:
    """Require a session, and give the actor a seat in it."""
    if ctx.table.session is None:
        raise NoSession
    if seat and not (ctx.actor.automatic or is_computer(ctx.actor.id)):
        take_seat(ctx, ctx.actor)


def _carry_out(ctx: ActionContext, action: Action[PlanT], plan: PlanT, before: Table) -> Event:
    """Apply a plan, and bring the turns and the map up to date."""
    ctx.action = action
    in_play = not fair_play.is_table_talk(ctx.table, ctx.actor, action)
    note_activity(ctx, action)
    for aside in action.asides(ctx.table, plan):
        ctx.tell(aside)
    try:
        with ctx.rolling():
            result = action.apply(ctx, plan)
    except CutShort as cut:
        result = cut.result
    except Refusal as refusal:
        raise RuntimeError(f"{action.tag} refused after its plan was accepted") from refusal
    if ctx.rolls and in_play and ctx.table.kept and ctx.table.round:
        note_rollers(ctx)
    if ctx.table is not before:
        fog.update(ctx, before)
    return result


def _require_consent_to_join_a_side(before: Table, ctx: ActionContext) -> None:
    """Under fog one piece gives all that its side knows, so joining other people's side takes consent."""
    if before.fogged and not (before.battle or ctx.table.battle):  # which has its own rules for that
        theirs = {piece.side for piece in before.pieces.values()} - before.sides_of(ctx.actor.id) - {PLAYERS}
        if joined := theirs & ctx.table.sides_of(ctx.actor.id):
            require_gm(before, ctx.actor, f"join side {before.side_name(min(joined))}, and see what it sees")


def _resolved(request: TableRequest, ctx: ActionContext) -> Action[Any]:
    """The action that the request comes to just now, with the table set up for it."""
    ctx.stock_confirmed = isinstance(request, Command) and request.from_stock
    action = request.resolve(ctx) if isinstance(request, Command) else request
    assert isinstance(action, Action)
    action = in_turn(ctx.table, ctx.actor, action)
    action.set_up(ctx)
    return action


def _planned(request: TableRequest, ctx: ActionContext) -> tuple[Action[Any], Any]:
    present, in_combat = ctx.table.pieces.keys(), bool(ctx.table.round)
    if request.needs_session:
        admit(ctx, seat=request.seats_actor)
    action = _resolved(request, ctx)
    if ctx.table.round and not in_combat:
        start = "The battle is yet to begin: /turn shows" if ctx.table.battle else "/combat start begins it, and shows"
        enforce(ctx.table, TurnFault("I keep the turns here, and no round is running.", f"{start} whose turn it is."))
    named = [ctx.involve(piece) for piece in action.pieces(ctx.table)]
    try:
        return action, fair_play.checked_plan(ctx.table, ctx.actor, action)
    except NoActionLeft as refusal:
        raise Refusal(f"{refusal} The game waits for {whom(ctx.table)}: /turn shows what is left.") from None
    except NeedsAgreement as question:
        # What is agreed is what gets done, whatever is renamed meanwhile. A piece from stock has no id to keep yet.
        exact = action if all(piece.id in present for piece in named) else None
        terms = spelt_out(ctx.table, request, action.command)
        raise question.pinned(exact, secret=ctx.secret, terms=terms) from None
