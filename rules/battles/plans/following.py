"""Chooses the next step of a sealed plan, from its side's view. An order that no longer holds is stopped or changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from rules.battles.plans.imagining import imagined
from rules.battles.plans.orders import BestInSight, noted, tactics_for
from rules.battles.plans.steps import ChangePlan, FollowPlan, StopPlan
from rules.battles.sides import running_battle
from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT, listed
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.interfaces.ruleset import passengers, strength
from rules.engine.interfaces.tactics import Stance, Strike
from rules.engine.missions.goals import in_action
from rules.engine.models.plan import Plan, PlannedOrder
from rules.engine.models.state import Table
from rules.engine.orders.listing import with_plans
from rules.engine.request import TableRequest
from rules.engine.running import dry_run
from rules.engine.series import one_by_one
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.planning import Planning, plan_of
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.map.hexes import Hex


def is_planned(table: Table, decision: Awaited) -> bool:
    """Whether a plan answers the decision, so that nobody need be called for it."""
    if isinstance(decision, Planning) or not (table.battle and table.round and decision.players(table)):
        return False
    plan = plan_of(table, decision.side, table.round)
    if plan is None or plan.stopped:
        return table.by_rounds
    return not plan.waits or _number_due(plan, decision) is not None


def player_for(table: Table, decision: Awaited) -> Actor:
    """In whose name the bot answers the decision."""
    return table.actor_for(decision.players(table)[0]).but(automatic=True)


def planned_step(table: Table) -> tuple[Actor, TableRequest] | None:
    """The next step of whichever plan is due, and the player for whom it is taken."""
    planned = (decision for decision in awaited(table) if is_planned(table, decision))
    return next(((player_for(table, decision), next_of_plan(table, decision)) for decision in planned), None)


def next_of_plan(table: Table, decision: Awaited) -> TableRequest:
    return _Follower(table, decision, player_for(table, decision).but(automatic=False)).step()


def _number_due(plan: Plan, decision: Awaited) -> int | None:
    """The index of the first of the plan's orders that is for the decision."""
    for number, planned in enumerate(plan.orders):
        if planned.occasion == decision.occasion and planned.unit in (decision.units or ("",)):
            return number
    return None


class _Follower:
    """One decision, and the plan that must answer it."""

    def __init__(self, table: Table, decision: Awaited, player: Actor) -> None:
        self._table, self._decision, self._player = table, decision, player
        self._view = view_of(table, player.id)
        self._plan = plan_of(table, decision.side, table.round) or Plan(round=table.round, waits=False)
        self._tactics = tactics_for(self._view)
        # Only at that pace could the player give an order themselves.
        self._by_turns = table.but(battle=running_battle(table).but(pace="turns"))

    def step(self) -> TableRequest:
        side, plan = self._decision.side, self._plan
        if (number := _number_due(plan, self._decision)) is None:
            return self._without_orders()
        planned = plan.orders[number]
        unit, order = self._view.pieces.get(planned.unit), TableRequest.unpack(planned.order)
        if unit and plan.waits and (news := self._news()):
            return StopPlan(side=side, why=news[:MAX_TEXT])
        if not isinstance(order, Action):
            assert isinstance(order, BestInSight) and unit is not None
            return self._holding(unit, fires=True)
        if (objection := self._objection(planned, unit, order)) is None:
            return FollowPlan(side=side, number=number)
        if plan.waits:
            return StopPlan(side=side, why=objection[:MAX_TEXT])
        instead, change = self._instead(planned, unit, order) if unit else ([], _left_out(planned))
        return ChangePlan(side=side, number=number, instead=instead, change=change, why=objection[:MAX_TEXT])

    def _news(self) -> str:
        """What the side has seen or lost since it made the plan."""
        view, side, known = self._view, self._decision.side, self._plan.in_action
        able = {unit.id: unit for unit in in_action(view)}
        seen = listed((it.name for it in able.values() if it.side != side and it.id not in known), most=3)
        gone = (view.pieces[key] for key in known if key in view.pieces and key not in able)
        lost = listed((unit.name for unit in gone if unit.side == side), most=3)
        news = listed(filter(None, [seen and f"seen {seen}", lost and f"lost {lost}"]))
        return news and f"Your side has {news}"

    def _objection(self, planned: PlannedOrder, unit: Piece | None, order: Action[Any]) -> str | None:
        """Why the order can't stand: a tap on it would be refused, or it runs a risk that its planner couldn't see."""
        try:
            dry_run(order, self._by_turns, self._player)
            now = self._noted(unit, order)
        except Refusal as refusal:
            return refusal.cause
        if not set(now.hazards) <= set(planned.hazards):
            return "Its way now leads through fire or mines"
        friends = (self._view.pieces[key].name for key in now.endangered if key not in planned.endangered)
        return next((f"{name} is now too near where its fire would fall" for name in friends), None)

    def _instead(self, planned: PlannedOrder, unit: Piece, order: Action[Any]) -> tuple[list[PlannedOrder], str]:
        """The nearest sensible orders, and the change in words."""
        if first := self._to_allow(unit, lambda view: any(with_plans(view, [order]))):
            return [self._noted(unit, first), planned], f"{unit.name} must get ready first"
        if planned.attacks and (strike := self._best_shot(unit)):
            return [self._noted(unit, strike.order)], f"{unit.name} fires at {strike.target.name} instead"
        if planned.way and not planned.attacks:
            for stance in self._places(unit, planned.way):
                if self._is_sound(unit, move := self._tactics.move_order(stance)):
                    goes = "goes another way to" if stance.at.hex == planned.way[-1] else "goes only to"
                    return [self._noted(unit, move)], f"{unit.name} {goes} {stance.at.hex}"
            return [], f"{unit.name} stays where it is"
        return [], f"{unit.name} holds its fire" if planned.attacks else _left_out(planned)

    def _without_orders(self) -> TableRequest:
        decision, view = self._decision, self._view
        if isinstance(decision, KeptActivation):
            unit = view.pieces[view.turns.acting if view.turns.acting in decision.ready else decision.ready[0]]
            return self._holding(unit, fires=not unit.hidden)
        answers = chain(filter(None, [decision.default(self._table)]), one_by_one(decision.answers(view)))
        answer, _ = next(with_plans(view, answers))
        assert isinstance(answer, TableRequest)
        return answer

    def _holding(self, unit: Piece, *, fires: bool) -> TableRequest:
        """The next order of a unit that holds its ground, as far as it can without coming to grief."""
        assert isinstance(self._decision, KeptActivation)
        at = self._view.position(unit)
        for stance in self._places(unit, [at.hex]) if at and self._tactics.peril(self._tactics.staying(unit)) else ():
            if self._is_sound(unit, move := self._tactics.move_order(stance)):
                return move
        if fires and (strike := self._best_shot(unit)):
            return strike.order
        first = fires and self._to_allow(unit, lambda view: any(tactics_for(view).weapons_fire(view.latest(unit))))
        return first or self._decision.ending(unit)

    def _best_shot(self, unit: Piece) -> Strike | None:
        worth = [(it.share * strength(self._view.rules, it.target), it) for it in self._tactics.weapons_fire(unit)]
        ranked = (strike for gain, strike in sorted(worth, key=lambda each: -each[0]) if gain > 0)
        return next((strike for strike in ranked if self._is_sound(unit, strike.order)), None)

    def _places(self, unit: Piece, way: Sequence[Hex]) -> Iterator[Stance]:
        """The safe places that beat staying: those of the way, the farthest first, and then the nearest to its end."""
        if self._view.position(unit) is None:
            return iter(())
        tactics = self._tactics
        to_go = tactics.rounds_to(unit, way[-1])

        def rank(stance: Stance) -> tuple[float, int, float]:
            place = stance.at.hex
            return tactics.peril(stance), -way.index(place) if place in way else 0, to_go(place)

        staying = rank(tactics.staying(unit))
        return iter(sorted((it for it in tactics.moves(unit) if not it.under_fire and rank(it) < staying), key=rank))

    def _to_allow(self, unit: Piece, is_possible: Callable[[TableView], bool]) -> Action[Any] | None:
        """What the unit must do first, such as shed its suppression or reload, for something to become possible."""
        view = self._view
        rides = any(rider.id == unit.id for other in view.pieces.values() for rider in passengers(view, other))
        if rides or is_possible(_rested(view, unit)):  # where to get out is for its player to say
            return None
        for order, plan in with_plans(view, self._tactics.necessities(unit)):
            if isinstance(order, Action) and not order.way(plan) and self._is_sound(unit, order):
                with suppress(Refusal):
                    if is_possible(_rested(imagined(view, unit.side, order, plan), unit)):
                        return order
        return None

    def _is_sound(self, unit: Piece, order: Action[Any]) -> bool:
        return self._objection(PlannedOrder(occasion="", order=""), unit, order) is None

    def _noted(self, unit: Piece | None, order: Action[Any]) -> PlannedOrder:
        return noted(self._view, self._decision.occasion, unit, order, order.plan(self._view, self._player))


def _left_out(planned: PlannedOrder) -> str:
    return f"Left out: {planned.words or 'an order'}"


def _rested(view: TableView, unit: Piece) -> TableView:
    """With the unit's actions to spend again."""
    return view.with_piece(view.latest(unit).after_round())
