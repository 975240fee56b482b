"""What the elite would do in a player's place: one unit's next orders, as far as they can be foreseen from a view."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2s
from itertools import count, islice
from typing import Any, NamedTuple

from rules.battles.plans.draft import Draft, DraftedActivation, with_order
from rules.battles.plans.imagining import imagined
from rules.computer.players import choose
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.ground.threats import enemies_seen
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.orders.standing import GiveOrders
from rules.engine.permissions import require_unofficial
from rules.engine.request import TableRequest
from rules.engine.turns.activation import EndActivation, KeptActivation
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView, Wait

MOST_ORDERS = 5
SEED = "hint"  # the same position gets the same hint, which owes nothing to the session's dice


class Hinted(NamedTuple):
    """One order of a hint."""

    turn: Turn  # as it would be by then, with the order's unit in hand
    order: TableRequest
    plan: Any

    @property
    def enemies(self) -> list[Piece]:
        """Those that it is aimed at."""
        named = self.order.pieces(self.turn.view) if isinstance(self.order, Action) else ()
        return [piece for piece in named if self.turn.due and piece.side != self.turn.due.side]

    def order_in(self, turn: Turn) -> TableRequest | None:
        """Its order, if those before it have gone as foreseen, no new enemy is in sight, and it is still legal."""
        hoped, view, unit = self.turn, turn.view, turn.unit
        if unit != hoped.unit or type(turn.decision) is not type(hoped.decision):
            return None
        if unit and view.position(unit) != hoped.view.position(unit):
            return None
        if unit and not all(hoped.view.knows(enemy) for enemy, _ in enemies_seen(view, unit)):
            return None
        return next((order for order, _ in with_plans(view, [self.order])), None)


def offers_hint(turn: Turn) -> bool:
    """Whether the viewer has a decision to make in the fighting, against the computer."""
    view, due = turn.view, turn.due
    return bool(due and view.round and view.battle and due.side == _side_against_computer(view))


def require_hints(view: TableView) -> None:
    require_unofficial(view, "there are no hints")
    if _side_against_computer(view) is None:
        raise Refusal("Hints are for somebody who is playing a battle against the computer.")


def position_of(view: TableView) -> str:
    """A digest of all that a hint depends on."""
    aside = {"session": True, "names": True, "battle": {"hints", "undos"}}
    known = view.model_dump_json(exclude=aside) + view.seat(view.viewer).model_dump_json()  # type: ignore[arg-type]
    return blake2s(known.encode(), digest_size=8).hexdigest()


def suggested(view: TableView) -> list[str]:
    """The hint's orders, packed. This is the slow part."""
    return [step.order.pack() for step in islice(_steps(view, lambda then, _: _choice(then)), MOST_ORDERS)]


def laid_out(view: TableView, orders: Sequence[str]) -> list[Hinted]:
    """The orders that were suggested for that view, each as it would be given."""
    return list(islice(_steps(view, lambda _, number: TableRequest.unpack(orders[number])), len(orders)))


def _side_against_computer(view: TableView) -> str | None:
    battle = view.battle
    return battle.side_of(view.viewer) if battle and any(force.level for force in battle.forces.values()) else None


def _choice(view: TableView) -> TableRequest:
    """The elite's, apart from its standing orders, as a player has their own."""
    while isinstance(order := choose("elite", view, SEED), GiveOrders):
        given = imagined(view, view.pieces[order.units[0]].side, order, order.plan(view, view.actor))
        view = view.but(orders=given.orders)
    if isinstance(due := Turn(view).due, DraftedActivation) and isinstance(order, EndActivation):
        return due.last_order(view.pieces[order.units[0]])
    return order


def _steps(view: TableView, order_for: Callable[[TableView, int], TableRequest]) -> Iterator[Hinted]:
    """It ends with an attack, as what follows depends on the dice, or when the unit has no more to do."""
    unit = None
    for number in count():
        order, plan = next(with_plans(view, [order_for(view, number)]))
        turn = _with_its_unit(view, order)
        if unit and turn.unit and turn.unit.id != unit.id:
            return
        yield (step := Hinted(turn, order, plan))
        unit = turn.unit
        if step.enemies or not (after := _afterwards(step)):
            return
        view = after


def _with_its_unit(view: TableView, order: TableRequest) -> Turn:
    turn = Turn(view)
    named = [*order.performers(view), *order.pieces(view)] if isinstance(order, Action) else []
    return next((Turn(view, unit.id) for unit in named if unit.id in turn.ready), turn)


def _afterwards(step: Hinted) -> TableView | None:
    """The view if the order goes well, as long as its unit is then still to act."""
    view, unit, decision, order = step.turn.view, step.turn.unit, step.turn.decision, step.order
    if not (unit and isinstance(decision, KeptActivation) and isinstance(order, Action)):
        return None
    if unit not in order.pieces(view) or order.blast_centre(view, step.plan):
        return None
    if isinstance(view, Draft):
        draft = with_order(view, unit.id, order)
        return draft if unit.id in Turn(draft).ready else None
    ctx = ActionContext(view, view.actor, SEED)
    if unit in order.performers(view):
        decision.begin(ctx, unit)
    assert isinstance(ctx.table, TableView)
    after = imagined(ctx.table, unit.side, order, step.plan, f"{SEED} {order.pack()}")
    # A turn out of sequence is a stored decision, and imagining leaves none of those.
    due = decision if decision.id and unit.id not in after.turns.done else next(iter(awaited(after)), None)
    if not (isinstance(due, KeptActivation) and unit.id in due.ready) or due.automatic(after):
        return None
    return after.but(waits=[Wait(side=due.side, players=[view.viewer], task=due.task, decision=due)])
