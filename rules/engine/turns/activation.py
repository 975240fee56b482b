"""Activations with kept turns: sides alternate their combat groups, and each unit says when it is done."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from rules.core.memo import memoised
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.core.text import fold_name
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground import fog
from rules.engine.interfaces.ruleset import ruleset_of, rulesets
from rules.engine.legality import LegalOrder
from rules.engine.missions.leaving import leavings
from rules.engine.models.state import Table
from rules.engine.permissions import controllers, is_public, own_piece
from rules.engine.request import Request, TableRequest
from rules.engine.series import Listing
from rules.engine.turns.waiting import awaited, turn_rules
from rules.engine.view import TableView
from rules.map.layout import EVERYBODY, LastMove

GROUP_SIZE = 5
ACTIVATION = "activation"  # the occasion of a unit's own turn
_controllers = memoised(controllers)  # each step asks several times who may act


@dataclass(frozen=True)
class ActivationEnded(Event):
    """Units are done for the round."""

    side: Side
    units: tuple[Piece, ...]
    group_is_done: bool
    moves: tuple[LastMove, ...] = ()  # what everybody saw of the moves in the turn that this ends

    def told_to(self, audience: Audience) -> Self | None:
        """That a group has finished is public, as the turn passes."""
        return self if audience.view.shares([self.side]) else replace(self, units=()) if self.group_is_done else None


class EndActivation(Action[list[Piece]], tag="turn.done", command="combat next", by="units"):
    """Say that units are done. An action that one hasn't used is still there for a reaction."""

    in_battle = LegalOrder()

    units: tuple[PieceId, ...]

    def pieces(self, table: Table) -> list[Piece]:
        # A group's hidden units finish with it, and a public card leaves them out.
        units = super().pieces(table)
        return units if table.fogged else [unit for unit in units if is_public(table, unit)] or units

    def plan(self, table: Table, actor: Actor) -> list[Piece]:
        if not (table.kept and table.round):
            raise Refusal("No round with kept turns is running. /combat status shows where things stand.")
        return [own_piece(table, actor, unit, Piece) for unit in self.units]

    def apply(self, ctx: ActionContext, plan: list[Piece]) -> ActivationEnded:
        rules, turns = turn_rules(ctx.table), ctx.table.turns
        ctx.settle(*(each for each in ctx.table.waiting(KeptActivation).values() if each.ready == self.units))
        ctx.change_turns(done=tuple(dict.fromkeys([*turns.done, *self.units])), acting=None)
        for unit in plan:
            rules.end_activation(ctx, unit)
        side, cut_in = plan[0].side, set(self.units).isdisjoint(turns.group)
        over = cut_in or not _left(ctx.table, turns.group)
        seen = fog.moves_this_round(ctx.table, EVERYBODY) if over and ctx.table.map else ()
        names = [unit.name for unit in plan]
        moves = tuple(move for move in seen if (move.name in names if cut_in else move.side == side))
        return ActivationEnded(side, tuple(self.pieces(ctx.table)), over, moves)


class KeptActivation(Awaited):
    """The wait for one of some units to act. Ordering one begins its group's activation."""

    task: ClassVar[str] = "act"
    needs_thought: ClassVar[bool] = True

    kind: Literal["kept activation"] = "kept activation"
    ready: tuple[PieceId, ...]
    groups: tuple[tuple[PieceId, ...], ...] = ()  # those that could begin now; none once one has

    @property
    def occasion(self) -> str:
        return ACTIVATION

    @property
    def units(self) -> tuple[PieceId, ...]:
        return self.ready

    def deciders(self, table: Table) -> list[UserId]:
        return list(_controllers(table, self.ready))

    def answers_for(self, view: TableView, unit: Piece | None) -> Listing[Request]:
        assert unit is not None
        yield self.ending(unit)  # first, so that a tap on Done needn't list the moves
        yield from leavings(view, unit)
        yield from ruleset_of(unit).actions(view, unit)
        yield from (
            EndActivation(units=group) for group in self.groups or [self.ready] if unit.id in group and group[1:]
        )

    def ending(self, unit: Piece) -> Action[Any]:
        """The answer that says that the unit is done."""
        return EndActivation(units=(unit.id,))

    def without_secrets(self, known: Container[PieceId]) -> Self:
        ready, *groups = ([unit for unit in units if unit in known] for units in (self.ready, *self.groups))
        return self.but(ready=ready, groups=groups)

    def automatic(self, table: Table) -> TableRequest | None:
        unit = now_acting(table)
        spent = unit and unit.id in self.ready and turn_rules(table).is_spent(table, unit)
        return EndActivation(units=(unit.id,)) if unit and spent else None

    def default(self, table: Table) -> Action[Any]:
        return EndActivation(units=self.groups[0] if self.groups else self.ready)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        units = {unit.id for unit in action.performers(table)}
        return action if units and any(units <= set(group) for group in self.groups or [self.ready]) else None

    def begin(self, ctx: ActionContext, unit: Piece) -> None:
        """Note that the unit is acting."""
        if group := next((group for group in self.groups if unit.id in group), None):
            ctx.change_turns(side=self.side, group=group, passed=False)
            fog.forget_moves(ctx)
        ctx.change_turns(acting=unit.id)


def note_activity(ctx: ActionContext, action: Action[Any]) -> None:
    """If the action is a unit's own in its turn, that unit has begun."""
    for unit in action.performers(ctx.table)[:1]:
        for decision in awaited(ctx.table):
            if isinstance(decision, KeptActivation) and unit.id in decision.ready:
                decision.begin(ctx, unit)


def combat_groups(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The groups that the pieces name. Each side's others form fives, in the order in which they were added."""
    groups: dict[tuple[Side, str | int], list[Piece]] = {}
    ungrouped: Counter[Side] = Counter()
    for piece in pieces:
        groups.setdefault((piece.side, fold_name(piece.group) or ungrouped[piece.side] // GROUP_SIZE), []).append(piece)
        ungrouped[piece.side] += not piece.group
    return list(groups.values())


def alternating(table: Table, groups: Sequence[Sequence[Piece]]) -> KeptActivation | None:
    """The rest of the group that has begun, or else the groups of the next side that has any left."""
    turns, sides = table.turns, list(dict.fromkeys(group[0].side for group in groups))
    if ready := _left(table, turns.group):
        return KeptActivation(side=table.pieces[ready[0]].side, ready=ready)
    first = sides.index(turns.side) + bool(turns.group or turns.passed) if turns.side in sides else 0
    for side in (*sides[first:], *sides[:first]):
        own = (_left(table, [unit.id for unit in group]) for group in groups if group[0].side == side)
        if left := list(filter(None, own)):
            return KeptActivation(side=side, ready=[unit for group in left for unit in group], groups=left)
    return None


def is_done(table: Table, unit: Piece) -> bool:
    """Whether it has had its turn this round. With free turns nobody says so, and any action counts."""
    return unit.id in table.turns.done if table.kept else unit.has_acted


def yet_to_act(table: Table) -> list[Piece]:
    """The units of every game that can act, and aren't done."""
    return [unit for ruleset in rulesets() for unit in ruleset.turns.units(table) if not is_done(table, unit)]


def now_acting(table: Table) -> Piece | None:
    """The unit that has begun its activation, and can still go on."""
    left = _left(table, [table.turns.acting or ""])
    return table.pieces[left[0]] if left else None


def _left(table: Table, units: Sequence[PieceId]) -> tuple[PieceId, ...]:
    able = {unit.id for unit in turn_rules(table).units(table)}
    return tuple(unit for unit in units if unit in able and unit not in table.turns.done)
