"""What every /add does, whatever the kind of piece."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.piece import Piece
from rules.core.text import Name, pick
from rules.engine import stock
from rules.engine.action import Action
from rules.engine.fields import edited
from rules.engine.scene import Scene
from rules.engine.seats import name_side, side_of
from rules.engine.state import MAX_PIECES


@dataclass(frozen=True)
class PiecesAdded:
    pieces: tuple[Piece, ...]


class AddPieces(Action):
    kind: ClassVar[type[Piece]]

    name: Name
    profile: str | None = None
    side: Name | None = None
    count: Annotated[int, Field(ge=1, le=MAX_PIECES)] = 1
    hidden: bool = False
    values: dict[str, int | str | bool | None] = {}  # by the names that /edit uses; None leaves one as it is

    @abstractmethod
    def outfit(self, scene: Scene, piece: Piece) -> Piece:
        """Apply the options that are more than one value, such as a list of weapons."""

    def run(self, scene: Scene) -> PiecesAdded:
        stock.require_room(scene.table, self.count)
        # A stock name alone means that profile, and is numbered as stock pieces always are.
        namesake = stock.profile(self.name, self.kind)
        profiles = stock.profiles(self.kind)
        base = profiles[pick(self.profile, profiles, "stock profile")] if self.profile else namesake
        given = {field: value for field, value in self.values.items() if value is not None}
        model = edited(self.outfit(scene, base or self.kind(name=self.name)), given)
        owner = scene.actor.id
        side = name_side(scene.table, owner, self.side) if self.side else side_of(scene.table, owner)
        stem = namesake.name if namesake else self.name
        added = []
        for _ in range(self.count):
            name = stock.numbered(scene.table, stem, hidden=self.hidden) if namesake or self.count > 1 else stem
            added.append(stock.place(scene, model.but(name=name, hidden=self.hidden), side, owner))
        return PiecesAdded(tuple(added))
