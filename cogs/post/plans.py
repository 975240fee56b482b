"""A draft's own words and buttons, on the usual panel, and the cards that tell of a plan."""

from collections.abc import Sequence
from typing import Literal

from bot.app.caller import Caller
from bot.app.post import drafts
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Accent, Card, CardButton, Control, describe
from bot.replies.deeds import Replanned
from bot.replies.fitting import clipped
from bot.replies.markup import bold, italic
from cogs.shared.map_picture import drawing
from cogs.shared.wording import applying
from cogs.turns.choices import ATTACK, BUTTON, Caption, framed, offered
from cogs.turns.orders import by_standing_orders
from cogs.turns.panel import OpenPanel, with_panel
from rules.battles.plans.draft import Draft
from rules.battles.plans.orders import BestInSight
from rules.battles.plans.steps import PlanChanged, PlanStopped
from rules.battles.sides import running_battle
from rules.core.piece import PieceId
from rules.core.text import listed
from rules.engine.models.plan import Plan
from rules.engine.models.progress import UnitOrders
from rules.engine.orders.listing import Turn
from rules.engine.turns.planning import OrdersSent, SendOrders
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView

SUMMARY_ROOM = 1500  # characters
SEND, DONT_WAIT = "Send orders", "Don't wait for me"


class EditPlan(Operation, tag="plan.edit"):
    """Send a draft, take orders back from it, or say whether it stops to ask."""

    round: int
    how: Literal["send", "take back", "clear", "wait", "don't wait"]
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if self.how != "send":
            return await with_panel(
                service, caller, Turn(await drafts.revise(service, caller, self.round, self._changed)), []
            )
        # The panel itself says that they are sent.
        _, *cards = await drafts.send(service, caller, self.round, confirmed=self.confirmed)
        return await with_panel(service, caller, Turn(await service.view(caller.table_id, caller.actor.id)), cards)

    def _changed(self, plan: Plan) -> Plan:
        if self.how in ("wait", "don't wait"):
            return plan.but(waits=self.how == "wait")
        return plan.but(orders=plan.orders[:-1] if self.how == "take back" else ())


@framed.register
def _drafting(draft: Draft, panel: Card, turn: Turn) -> Card:
    plan = draft.plan
    until = (
        "The orders that you sent stand until you send these." if draft.amends else "Nothing happens until you send it."
    )
    if turn.due:
        so_far = _orders_of(plan, turn.unit.id if turn.unit else "")
        intro = italic(f"You are planning round {plan.round}. {until}")
        panel = panel.but(lines=[intro, *panel.lines, *applying((so_far, f"So far: {so_far}."))])
    else:
        lines = [*clipped(_summary(draft), SUMMARY_ROOM, "…"), *applying((draft.amends, italic(until)))]
        panel = panel.but(headline=f"Your plan for round {plan.round}", lines=lines, drawing=drawing(draft))
    begins = not (plan.orders or (draft.by_rounds and plan.round > 1))  # a later round's first panel has the news
    terms = _terms(draft) if begins or not turn.due else ()
    return panel.but(controls=[*panel.controls, *_buttons(draft, turn)], working=[*panel.working, *terms])


def _orders_of(plan: Plan, unit: PieceId) -> str:
    return ", ".join(
        f"to {it.way[-1]}" if it.way and not it.attacks else it.words for it in plan.orders if it.unit == unit
    )


def _summary(draft: Draft) -> list[str]:
    names = {key: piece.name for key, piece in draft.pieces.items()} | {"": "Opening"}
    names |= {it.unit.id: it.unit.name for it in running_battle(draft).forces[draft.side].gone}
    units = dict.fromkeys(planned.unit for planned in draft.plan.orders if planned.unit in names)
    return [f"{bold(names[unit])}: {_orders_of(draft.plan, unit)}" for unit in units] or ["It has no orders."]


def _buttons(draft: Draft, turn: Turn) -> list[Control]:
    plan = draft.plan
    edit = EditPlan(round=plan.round, how="send")
    controls: list[Control] = []
    if plan.orders:
        controls += [
            CardButton("Take back", edit.but(how="take back")),
            CardButton("Start again", edit.but(how="clear")),
        ]
    if not draft.by_rounds:
        label, how = (DONT_WAIT, "don't wait") if plan.waits else ("Wait for me", "wait")
        controls.append(CardButton(label, edit.but(how=how)))
    if draft.amends or not draft.by_rounds:
        controls.append(CardButton("Leave the plan", OpenPanel(edits=True)))
    return [*controls, CardButton(SEND, edit, primary=not turn.due)]


def _terms(draft: Draft) -> list[str]:
    """What will be done without asking."""
    if draft.stops_to_ask:
        return ["If your side sees or loses something, or an order can't be played, I stop and ask you."]
    rules = turn_rules(draft)
    units = [unit for unit in rules.units(draft) if unit.side == draft.side]
    names = [name for name in rules.standing_orders(draft) if name in UnitOrders.model_fields]
    standing = by_standing_orders(draft, units, names)

    def whom(same: Sequence[str]) -> str:
        return "every unit" if len(standing) == 1 else listed(same, most=3)

    return [
        "If an order can't be played, I play the nearest sensible one. "
        "A unit with no orders stays put, and fires unless it is hidden.",
        *(f"Out of turn, {whom(same)}: {orders}." for orders, same in standing.items() if draft.by_rounds),
    ]


offered(
    BestInSight,
    ATTACK,
    lambda *_: Caption("Best in sight", "whatever that is by then. It ends the unit's turn", float("inf")),
)
offered(SendOrders, BUTTON, "Go on without its orders")


@describe.register
def _sent(sent: OrdersSent, view: TableView) -> Card:
    return Card(headline=f"Orders for round {sent.plan.round} are sealed", quiet=True)


@describe.register
def _changed(changed: PlanChanged, view: TableView) -> Card:
    return Card([f"{changed.why}."], headline=changed.change, deeds=[Replanned(f"{changed.change}. {changed.why}.")])


@describe.register
def _stopped(stopped: PlanStopped, view: TableView) -> Card:
    return Card(
        [f"{stopped.why}. Give your orders as usual, or open {italic('Your plan')} and send it again."],
        headline="Your plan has stopped",
        deeds=[Replanned(f"Your plan has stopped. {stopped.why}.")],
        accent=Accent.WAITING,
    )
