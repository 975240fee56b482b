"""The draft of a plan: a side's view as it would be after the orders so far, which the usual panel can be made from."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, Literal

from rules.battles.plans.imagining import imagined, in_next_round
from rules.battles.plans.orders import BestInSight, noted
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.fair_play import is_correction
from rules.engine.ground.placing import layout
from rules.engine.missions.goals import in_action
from rules.engine.models.battle import is_computer
from rules.engine.models.plan import Plan, PlannedOrder
from rules.engine.orders.deferred import Deferred
from rules.engine.orders.listing import Turn
from rules.engine.request import Request, TableRequest
from rules.engine.series import Listing
from rules.engine.turns.activation import ACTIVATION, EndActivation, KeptActivation
from rules.engine.turns.planning import Planning, plan_of, round_to_plan
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView, Wait
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY, LastMove

MAX_ORDERS = 12  # for the opening, and for each of the side's pieces


class Draft(TableView):
    """A view that waits for its side's next order, whoever's turn it really is."""

    imagined: ClassVar[bool] = True

    side: Side
    plan: Plan

    @property
    def stops_to_ask(self) -> bool:
        return self.plan.waits and not self.by_rounds

    @property
    def amends(self) -> bool:
        """Whether it is to replace sealed orders, which are played unless it does."""
        sealed = plan_of(self, self.side, self.plan.round)
        return sealed is not None and not sealed.stopped


class DraftedActivation(KeptActivation):
    """Any unit that has no last order yet can be given the next."""

    kind: Literal["drafted activation"] = "drafted activation"  # type: ignore[assignment]

    def answers_for(self, view: TableView, unit: Piece | None) -> Listing[Request]:
        assert unit is not None
        for answer in super().answers_for(view, unit):
            if not (isinstance(answer, EndActivation) and answer.units[1:]):  # those may be of several groups
                yield answer
        if unit.is_armed:
            yield BestInSight(unit=unit.id)

    def last_order(self, unit: Piece) -> TableRequest:
        """For a unit with no target now, as it may have one when its turn comes. A hidden one holds its fire."""
        return BestInSight(unit=unit.id) if unit.is_armed and not unit.hidden else self.ending(unit)


def may_plan(view: TableView) -> bool:
    side = view.battle_side
    return side is not None and round_to_plan(view, side) is not None


def sealed_plan(view: TableView) -> Plan | None:
    """The viewer's, if it is for the round in which their units next act. A draft has none but itself."""
    side = None if isinstance(view, Draft) else view.battle_side
    return plan_of(view, side, round_to_plan(view, side)) if side else None


def has_to_plan(view: TableView) -> bool:
    """Whether the game waits for the viewer's plan."""
    return any(isinstance(wait.decision, Planning) and view.viewer in wait.players for wait in view.waits)


def opens_next_round(view: TableView) -> bool:
    """Whether the viewer now waits for a person, with a round about to open that they have sent no orders for.

    Left to itself, their next sitting might hold nothing but a bid.
    """
    side = view.battle_side
    if side is None or (number := round_to_plan(view, side)) is None or sealed_plan(view):
        return False
    awaited = [user for wait in view.waits for user in wait.players]
    unopened = number > view.round or view.turns.side is None
    return unopened and view.viewer not in awaited and not any(map(is_computer, awaited))


def draft_of(view: TableView, saved: Plan | None = None) -> Draft:
    """The viewer's draft, which goes on from the saved one, or else from their sealed plan."""
    side = view.battle_side
    if side is None or (number := round_to_plan(view, side)) is None:
        raise Refusal("You have nothing to plan just now. /turn shows where things stand.")
    plan = saved if saved and saved.round == number else plan_of(view, side, number) or Plan(round=number)
    done = view.turns.done if number == view.round else ()
    orders = [it for it in plan.orders if not (it.unit in done and it.occasion == ACTIVATION)]
    plan = plan.but(orders=orders, in_action=[unit.id for unit in in_action(view)], stopped="")
    draft = _asking(_opened(Draft(**dict(view), side=side, plan=plan.but(orders=()))))
    for planned in plan.orders:
        with suppress(Refusal):  # an order that no longer holds is dealt with when its turn comes
            draft = _after(draft, planned.unit, TableRequest.unpack(planned.order))
    return draft.but(plan=plan)


def with_order(draft: Draft, unit: PieceId, request: TableRequest, words: str = "") -> Draft:
    """The draft with one more order, given while that unit was in hand. One that isn't legal is refused."""
    if is_full(draft):
        raise Refusal("That is as many orders as a plan holds. Send it, or take some back.")
    turn = Turn(draft, unit)
    if turn.decision is None:
        raise Refusal("That unit has had its last order. Take that back, or choose another unit.")
    if isinstance(request, Command):
        request = request.resolve(ActionContext(draft, draft.actor, "draft"))
    planned = PlannedOrder(
        occasion=turn.decision.occasion, unit=turn.unit.id if turn.unit else "", order=request.pack()
    )
    if isinstance(request, Action):
        if is_correction(draft, draft.actor, request):
            raise Refusal("A plan holds only legal orders, and that would be a correction.")
        planned = noted(draft, planned.occasion, turn.unit, request, request.plan(draft, draft.actor))
    after = _after(draft, planned.unit, request)
    return after.but(plan=draft.plan.but(orders=(*draft.plan.orders, planned.but(words=words))))


def is_full(draft: Draft) -> bool:
    return len(draft.plan.orders) >= MAX_ORDERS * (1 + sum(it.side == draft.side for it in draft.pieces.values()))


def _opened(draft: Draft) -> Draft:
    """At the start of the plan's round, with the side's sealed orders carried out."""
    sealed = [order.action for order in draft.waiting(Deferred).values()]
    if draft.plan.round > draft.round:
        draft, sealed = in_next_round(draft, draft.side), []
    ground = layout(draft)
    present = {key: it for key, it in draft.pieces.items() if it.side == draft.side or key in ground.positions}
    unmarked = ground.but(knowledge={EVERYBODY: ground.known_by(EVERYBODY).but(move=None, earlier_moves=(), shot=None)})
    draft = draft.but(pieces=present, map=unmarked, decisions=(), turns=draft.turns.but(acting=None))
    for order in sealed:
        with suppress(Refusal):
            draft = _hoped(draft, order)
    return draft


def _after(draft: Draft, unit: PieceId, order: TableRequest) -> Draft:
    turn = Turn(draft, unit)
    if turn.decision is None or (unit and unit not in turn.ready):
        raise Refusal("That unit has no more to do.")
    if turn.unit and isinstance(turn.decision, KeptActivation):
        order = turn.decision.ending(turn.unit) if isinstance(order, BestInSight) else order
        draft = draft.but(turns=draft.turns.but(acting=turn.unit.id))
    assert isinstance(order, Action)
    return _asking(_hoped(draft, order))


def _hoped(draft: Draft, order: Action[Any]) -> Draft:
    """An order for later is imagined at once, so that what it uses up can't be planned twice."""
    for part in order.parts():
        origin = f"draft {len(draft.turns.done)} {part.pack()}"
        plan = part.plan(draft, draft.actor)
        draft = _with_trail(imagined(draft, draft.side, part, plan, origin), part.way(plan))
    return draft


def _with_trail(draft: Draft, way: Sequence[Hex]) -> Draft:
    if not way[1:]:
        return draft
    ground = layout(draft)
    known = ground.known_by(EVERYBODY)
    known = known.but(earlier_moves=known.moves, move=LastMove(side=draft.side, hexes=way))
    return draft.but(map=ground.but(knowledge={EVERYBODY: known}))


def _asking(draft: Draft) -> Draft:
    """The draft with its next question, once any that its standing orders would answer are out of the way."""
    while decision := _next_decision(draft):
        wait = Wait(side=draft.side, players=[draft.viewer], task=decision.task, decision=decision)
        draft = draft.but(waits=[wait])
        if not isinstance(answer := decision.automatic(draft), Action):
            return draft
        draft = _hoped(draft, answer)
    return draft.but(waits=())


def _next_decision(draft: Draft) -> Awaited | None:
    rules = turn_rules(draft)
    ready = [unit.id for unit in rules.units(draft) if unit.side == draft.side and unit.id not in draft.turns.done]
    activation = DraftedActivation(side=draft.side, ready=ready) if ready else None
    return rules.before_activation(draft, draft.side) or activation
