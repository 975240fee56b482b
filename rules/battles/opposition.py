"""Hands a side to the computer or takes it back, with or without a battle."""

from hashlib import blake2s
from typing import Any, get_args

from rules.battles.sides import HandToComputer, SideTaken, TakeSide
from rules.core.people import Actor, Person, UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.core.text import pick
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import Reminder
from rules.engine.models.battle import COMPUTER, Level, is_computer
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.engine.seals import require_unsealed
from rules.engine.seats import known_sides, note_name


def level_of(user: UserId) -> Level | None:
    """How well a computer player at an open table plays, which its id says."""
    return next((level for level in get_args(Level) if user.startswith(f"{COMPUTER}-{level}-")), None)


class ChangeHandsCommand(Command, tag="side.hands"):
    """/battle computer, or with no level /battle take, as typed."""

    needs_session = False  # a new one would be no help

    side: str
    level: Level | None = None
    confirmed: bool = False

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        table = ctx.table
        if table.battle or table.session is None:
            if self.level:
                return HandToComputer(side=self.side, level=self.level, confirmed=self.confirmed)
            return TakeSide(side=self.side, confirmed=self.confirmed)
        sides = known_sides(table, ctx.actor.id)
        return ChangeHands(side=sides[pick(self.side, sides, "side")], level=self.level)


class ChangeHands(Action[list[Piece]], tag="side.open-table"):
    """At an open table, have the computer play the pieces of a side that no player holds, or take them back."""

    side: Side
    level: Level | None = None

    @property
    def command(self) -> str:
        return "battle computer" if self.level else "battle take"

    def plan(self, table: Table, actor: Actor) -> list[Piece]:
        name, force = table.side_name(self.side), [piece for piece in table.pieces.values() if piece.side == self.side]
        require_gm(table, actor, f"hand {name} to the computer" if self.level else f"take {name} from the computer")
        for piece in force:
            require_unsealed(table, piece.id, name)
        if self.level is None:
            if not (pieces := [piece for piece in force if is_computer(piece.owner)]):
                raise Refusal(
                    f"No battle is running here, and the computer doesn't play {name}. /battle start begins one."
                )
            return pieces
        pieces = [piece for piece in force if piece.owner in (None, actor.id, *table.gms) or is_computer(piece.owner)]
        if not any(table.position(piece) for piece in pieces):
            raise Refusal(
                f"The computer needs a map with your {name} pieces on it. /map new and /map place see to that."
            )
        return pieces

    def apply(self, ctx: ActionContext, plan: list[Piece]) -> SideTaken:
        player = ctx.actor.id
        if self.level:
            player = f"{COMPUTER}-{self.level}-{blake2s(self.side.encode(), digest_size=4).hexdigest()}"
            note_name(ctx, Person(id=player, name=f"Computer ({self.level})"))
            if not ctx.table.kept:
                ctx.change(settings=ctx.table.settings.but(turns="kept"))
                ctx.tell(Reminder("I keep the turns from now on, so that it knows when to play."))
        for piece in plan:
            ctx.put(piece.but(owner=player))
        return SideTaken(self.side, player)
