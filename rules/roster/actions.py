"""Bringing a force to the table, and making it whole again."""

from dataclasses import dataclass

from rules.core.people import UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.core.text import Name, listed
from rules.engine import stock
from rules.engine.action import Action
from rules.engine.permissions import require_gm
from rules.engine.scene import Scene
from rules.engine.seats import find_side, known_sides, name_side, side_of
from rules.engine.settings import Game
from rules.roster.building import RosterPiece
from rules.stargrunt.models.unit import Unit


@dataclass(frozen=True)
class Imported:
    by: UserId
    pieces: tuple[Piece, ...]
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class Restored:
    by: UserId
    side: Side | None


class ImportRoster(Action, tag="ImportRoster"):
    recruits: tuple[RosterPiece, ...]

    @property
    def command(self) -> str:
        return "roster import"

    @property
    def game(self) -> Game | None:  # type: ignore[override]
        return "stargrunt" if all(isinstance(recruit.piece, Unit) for recruit in self.recruits) else None

    def run(self, scene: Scene) -> Imported:
        owner = scene.actor.id
        stock.require_room(scene.table, sum(recruit.count for recruit in self.recruits))
        home = side_of(scene.table, owner)
        placed = [(r, _place(scene, r, home)) for r in self.recruits for _ in range(r.count)]
        ids = {piece.name: piece.id for _, piece in placed}
        pieces = [scene.put(piece.but(pilot=ids[r.pilot])) if r.pilot else piece for r, piece in placed]
        remarks = (f"{r.piece.name}: {remark}" for r in self.recruits for remark in r.remarks)
        return Imported(owner, tuple(pieces), tuple(remarks))


def _place(scene: Scene, recruit: RosterPiece, home: Side) -> Piece:
    piece, owner = recruit.piece, scene.actor.id
    with recruit.place.blaming("side"):
        side = name_side(scene.table, owner, recruit.side) if recruit.side else home
    name = stock.numbered(scene.table, piece.name, hidden=piece.hidden) if recruit.numbered else piece.name
    with recruit.place.blaming("name"):
        return stock.place(scene, piece.but(name=name), side, owner)


class ResetRoster(Action, tag="ResetRoster"):
    side: Name | None = None

    @property
    def command(self) -> str:
        return "roster reset"

    def run(self, scene: Scene) -> Restored:
        table, user = scene.table, scene.actor.id
        side = find_side(table, user, self.side) if self.side else None
        if self.side and side is None:
            sides = listed(known_sides(table, user), most=12)
            raise Refusal(f"“{self.side}” isn't one of the sides here, which are {sides}.")
        pieces = [piece for piece in table.every(Piece) if side in (None, piece.side)]
        # The result names no piece and counts none, so only a side that an onlooker wouldn't know is a secret.
        if side and side not in known_sides(table, viewer="").values():
            scene.involve(pieces[0])
        require_gm(scene, f"reset {f'side {table.side_name(side)}' if side else 'every piece'}")
        for piece in pieces:
            scene.put(piece.restored())
        return Restored(user, side)
