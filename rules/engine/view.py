"""The table as one person knows it. Cards, menus, suggestions and odds are made from nothing else."""

from collections.abc import Iterable
from typing import ClassVar

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.people import Actor, UserId
from rules.core.piece import OPPOSITION, Piece, Side
from rules.engine.models.battle import is_computer
from rules.engine.models.state import Decision, Table
from rules.engine.permissions import controls
from rules.map.layout import EVERYBODY, REFEREE


class Wait(FrozenModel):
    """What a view holds of an awaited decision."""

    side: Side
    players: tuple[UserId, ...]
    task: str
    decision: Decision | None  # only for those who may answer


class TableView(Table):
    """A table without the pieces that its viewer can't see, and with only the outside of those they don't control.

    It has a table's shape, so the same rules read both. It is never stored.
    """

    imagined: ClassVar[bool] = False  # it holds orders that are yet to be played

    viewer: UserId | None = None  # None for the channel at large
    allegiance: tuple[Side, ...] = (EVERYBODY,)  # whose knowledge of the map it has
    waits: tuple[Wait, ...] = ()  # whom the game waits for, when turns are kept

    @property
    @memoised
    def actor(self) -> Actor:
        """The viewer, for planning what they might do."""
        return self.actor_for(self.viewer or "")

    @property
    def battle_side(self) -> Side | None:
        """The side that the viewer plays, if a battle is running."""
        return self.battle.side_of(self.viewer) if self.battle else None

    def knows(self, piece: Piece) -> bool:
        return piece.id in self.pieces

    def shares(self, sides: Iterable[Side]) -> bool:
        """Whether the viewer knows what any of those sides does. `EVERYBODY` can be among them."""
        if not self.fogged or REFEREE in self.allegiance:
            return True
        return not {EVERYBODY, *self.allegiance}.isdisjoint(sides)

    def controls(self, piece: Piece) -> bool:
        return controls(self, self.viewer, piece)

    def reads(self, piece: Piece) -> bool:
        """Whether it holds the piece's whole card."""
        return self.controls(piece) or is_friend(self, self.viewer, piece)


def is_friend(table: Table, viewer: UserId | None, piece: Piece) -> bool:
    """In the RPG, players read the cards of the others on their side. The GM's pieces stay the GM's."""
    if table.game != "rpg" or table.session is None or piece.side == OPPOSITION or piece.owner in (None, *table.gms):
        return False
    if table.keepers(piece.id):
        return False
    return viewer in table.session.seated and not is_computer(piece.owner) and piece.side in table.sides_of(viewer)
