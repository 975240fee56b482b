"""The stored state of a round's turns, and of standing orders."""

from collections.abc import Container, Mapping
from typing import Literal, TypeAlias

from rules.core.model import FrozenModel
from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side

Readiness: TypeAlias = Literal["hold", "ask", "free"]
Initiative: TypeAlias = Literal["ask", "roll", "level"]
WhenCharged: TypeAlias = Literal["stand", "ask", "fall back"]
FirstMover: TypeAlias = Literal["ask", "me", "them"]


class Roller(FrozenModel):
    """Somebody who has just rolled, and the piece that it was for."""

    player: UserId
    piece: PieceId | None = None


class Turns(FrozenModel):
    """How far the round has got. Whose turn it is follows from this and from who is still in action."""

    side: Side | None = None  # whose group began last or, before any has, which is to begin
    group: tuple[PieceId, ...] = ()
    passed: bool = False  # that side's go went to no group
    acting: PieceId | None = None  # the unit that has begun and isn't done
    done: tuple[PieceId, ...] = ()
    overwatch: tuple[PieceId, ...] = ()
    moved_on_by: UserId | None = None  # with no GM: who began the round, or last passed the turn
    rollers: tuple[Roller, ...] = ()  # of the latest dice, until they let them stand

    def known(self, seen: Container[PieceId], own: Container[PieceId]) -> "Turns":
        return Turns(
            side=self.side,
            passed=self.passed,
            group=[unit for unit in self.group if unit in own],
            acting=self.acting if self.acting in own else None,
            done=[unit for unit in self.done if unit in seen],
            overwatch=[unit for unit in self.overwatch if unit in own],
        )


class UnitOrders(FrozenModel):
    """One piece's standing orders."""

    fire: Readiness = "hold"
    defend: Readiness | None = None  # with none, `hold` in a battle and otherwise as auto-defend has it
    charged: WhenCharged = "stand"


class SideOrders(FrozenModel):
    """One side's standing orders."""

    initiative: Initiative = "ask"
    first: FirstMover = "ask"


_USUAL_FOR_UNIT, _USUAL_FOR_SIDE = UnitOrders(), SideOrders()


class StandingOrders(FrozenModel):
    """Secret answers to questions that would otherwise stop the game."""

    units: dict[PieceId, UnitOrders] = {}
    sides: dict[Side, SideOrders] = {}

    def of_unit(self, unit: PieceId) -> UnitOrders:
        return self.units.get(unit, _USUAL_FOR_UNIT)

    def of_side(self, side: Side) -> SideOrders:
        return self.sides.get(side, _USUAL_FOR_SIDE)

    def known(self, own: Mapping[PieceId, Piece]) -> "StandingOrders":
        sides = {piece.side for piece in own.values()}
        return StandingOrders(
            units={unit: orders for unit, orders in self.units.items() if unit in own},
            sides={side: orders for side, orders in self.sides.items() if side in sides},
        )
