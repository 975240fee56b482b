"""What one person can do now: the decision before them, the unit in hand, and the orders open to it."""

from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2s

from rules.battles.ending import EndBattle
from rules.core.piece import PieceId
from rules.engine.awaited import own_decisions
from rules.engine.request import Request
from rules.engine.turns.deferring import Deferred, Withdraw
from rules.engine.turns.standing import commanded, other_orders
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=5).hexdigest()


def key(order: Request) -> str:
    """What a control holds in place of the order, which may be too long for it."""
    return digest(order.pack())


class Turn:
    """One viewer's part in the game just now. `wanted` is the unit that they have asked to give orders to."""

    def __init__(self, view: TableView, wanted: PieceId = "") -> None:
        self.view, self._rules = view, turn_rules(view)
        self.due = next(iter(own_decisions(view)), None)
        able = {unit.id: unit for unit in self._rules.units(view)} if self._rules and view.round else {}
        self.ready = self.due.units if self.due else ()
        ready = [view.pieces[unit] for unit in self.ready]
        others = [piece for piece in commanded(view, view.viewer) if piece.id in able and piece.id not in self.ready]
        self.units = [*ready, *others]
        usual = next((unit for unit in ready if unit.id == view.turns.acting), None)
        usual = usual or next(iter(ready if self.due else others), None)
        self.unit = next((unit for unit in self.units if unit.id == wanted), usual)
        # A unit whose turn it isn't can be given only what needn't wait.
        self.decision = self.due if self.unit is None or self.unit.id in self.ready else None

    @cached_property
    def stamp(self) -> str:
        """What changes whenever an order that was offered might no longer be what its player meant."""
        view, unit = self.view, self.unit
        parts = [self.decision, unit, unit and view.position(unit), view.seat(view.viewer), view.orders]
        parts += view.waiting(Deferred).values()
        return digest(
            f"{view.rounds_ended} {view.turns.overwatch} {[part.model_dump_json() for part in parts if part]}"
        )

    def orders(self) -> Iterator[Request]:
        """Every order that may be legal, without planning any."""
        view, unit, rules = self.view, self.unit, self._rules
        if self.decision:
            yield from self.decision.answers_for(view, unit)
        elif unit and rules:
            yield from rules.meanwhile(view, unit)
        if unit and rules and view.round:
            yield from (Withdraw(id=order.id) for order in view.waiting(Deferred).values() if order.piece == unit.id)
        if rules and (subject := unit or next(iter(self.units), None)):
            yield from other_orders(view, subject, rules.standing_orders(view))
        if view.battle and view.battle.stage != "joining" and view.battle.side_of(view.viewer):
            yield EndBattle(how="conceded", battle=view.battle.id)
