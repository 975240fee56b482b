"""The tactical round's opening with kept turns: sealed switches, saturation and bids, then who moves first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal

from rules.core.people import Actor, UserId
from rules.core.piece import PieceId, Side
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.models.state import Table
from rules.engine.orders.deferred import Defer, Withdraw, deferred
from rules.engine.permissions import controllers
from rules.engine.request import Request, TableRequest
from rules.engine.series import Listing, Series
from rules.engine.turns.activation import combat_groups
from rules.engine.turns.first_move import FirstMove
from rules.engine.view import TableView
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import holding
from rules.heavy_gear.saturation.holding import HoldZone
from rules.heavy_gear.saturation.saturate import Saturate, saturations
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import bidding, options, sequence
from rules.heavy_gear.turn.bidding import BidInitiative, CountGroups
from rules.heavy_gear.units import crew

# The moments of a sealed order, in the order in which they are shown.
SWITCH, BID, SATURATION = MOMENTS = ("switch", "bid", "saturation")


class _ForLeader(Awaited):
    leader: PieceId

    def deciders(self, table: Table) -> list[UserId]:
        return list(dict.fromkeys([*controllers(table, table.pieces.keys() & {self.leader}), *super().deciders(table)]))


class Opening(_ForLeader):
    """A side gives its sealed orders. Its bid commits them."""

    task: ClassVar[str] = "bid for the first move"
    needs_thought: ClassVar[bool] = True

    kind: Literal["opening"] = "opening"

    def answers(self, view: TableView) -> Listing[Request]:
        given = [order for order in deferred(view, *MOMENTS) if order.side == self.side]
        firing = Counter(order.piece for order in given if order.moment == SATURATION)
        leader = view.get(self.leader, Fighter)
        if leader and sequence.actions_left(view, leader) > firing[leader.id]:
            yield self._bid(roll=True)
        yield self._bid(roll=False)
        for unit in crew.controlled(view, view.viewer, self.side):
            yield _sealed(unit, options.switches(unit), SWITCH)
            if sequence.actions_left(view, unit) > firing[unit.id]:
                yield from (Defer.of(unit.id, hold, SATURATION) for hold in holding.holds(view, unit))
            if unit.id not in firing:
                yield _sealed(unit, saturations(view, unit), SATURATION)
        yield from (Withdraw(id=order.id) for order in given)
        yield from holding.lifts(view)

    def automatic(self, table: Table) -> TableRequest | None:
        order, leader = table.orders.of_side(self.side).initiative, table.get(self.leader, Fighter)
        can_roll = leader is not None and sequence.actions_left(table, leader) > 0
        has_zone = any(choice.side == self.side for choice in holding.due(table))
        return None if order == "ask" or has_zone else self._bid(roll=order == "roll" and can_roll)

    def default(self, table: Table) -> Action[Any]:
        return self._bid(roll=False)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        match action:
            case BidInitiative(side=self.side):
                return Defer.of(self.leader, action, BID)
            case SwitchSensors(unit=unit) | Jam(unit=unit) if not action.performers(table):
                moment = SWITCH
            case Saturate(firer=unit) | HoldZone(firer=unit):
                moment = SATURATION
            case _:
                return None
        ours = unit in table.pieces and table.pieces[unit].side == self.side
        return Defer.of(unit, action, moment) if ours else None

    def _bid(self, *, roll: bool) -> Defer:
        return Defer.of(self.leader, BidInitiative(side=self.side, roll=roll), BID)


def _sealed(unit: Fighter, orders: Iterable[Action[Any]], moment: str) -> Series[Defer]:
    return Series(Defer.of(unit.id, order, moment) for order in orders)


class GroupsDue(_ForLeader):
    """A tied side's combat groups are counted for it."""

    task: ClassVar[str] = "count its groups"

    kind: Literal["groups"] = "groups"

    def automatic(self, table: Table) -> TableRequest:
        groups = combat_groups(crew.units(table, self.side))
        count = sum(any(not piece.out_of_action for piece in group) for group in groups)
        return CountGroups(side=self.side, groups=min(count, 99))


def opening(table: Table) -> Sequence[Awaited]:
    """What must be settled before the round's first activation."""
    field, chiefs = battlefield(table), bidding.contenders(table)
    committed = {order.side for order in deferred(table, BID)}
    if not field.first_choice and (unsealed := [side for side in bidding.yet_to_bid(table) if side not in committed]):
        return [Opening(side=side, leader=chiefs[side].piece.id) for side in unsealed]
    if sealed := deferred(table, *MOMENTS):
        return sealed[:1]
    if tied := bidding.standing(table).counting:
        return [GroupsDue(side=tied[0], leader=chiefs[tied[0]].piece.id)]
    # The winner may have lost its last piece since.
    ranked = sorted(chiefs, key=lambda side: side != field.first_choice)
    return [FirstMove(side=ranked[0], others=ranked[1:])] if ranked else []


def own_opening(draft: TableView, side: Side) -> Awaited | None:
    """One side's part in that: its bid, and who is to begin if it wins."""
    field, chief = battlefield(draft), bidding.contenders(draft).get(side)
    if chief is None or field.first_choice not in (None, side):
        return None
    if field.command(side).bid is None:
        return Opening(side=side, leader=chief.piece.id)
    return FirstMove.of(draft, side)
