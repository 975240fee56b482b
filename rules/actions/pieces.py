"""Correcting, removing and reassigning pieces of either game."""

from dataclasses import dataclass

from rules.core.people import Person
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import Name, fold_name
from rules.engine import fields, names
from rules.engine.action import Action
from rules.engine.permissions import require_control, require_correction, require_gm
from rules.engine.scene import Scene
from rules.engine.seats import name_side, side_of, take_seat
from rules.engine.stock import require_free_name
from rules.heavy_gear.units import removal


@dataclass(frozen=True)
class Edited:
    piece: Piece
    field: str
    was: str
    now: str


@dataclass(frozen=True)
class Removed:
    piece: Piece


@dataclass(frozen=True)
class Assigned:
    piece: Piece


def _find(scene: Scene, typed: str) -> Piece:
    return scene.involve(names.existing(scene.table, scene.actor.id, typed, Piece))


class EditPiece(Action, tag="EditPiece"):
    piece: str
    field: str
    value: str

    @property
    def command(self) -> str:
        return "edit"

    def run(self, scene: Scene) -> Edited:
        old = _find(scene, self.piece)
        require_control(scene, old)
        field = fields.find_cell(old, self.field)
        new = fields.edited(old, {field: self.value})
        if fold_name(new.name) != fold_name(old.name):
            require_free_name(scene, new.name)
        was, now = (fields.cells(piece)[field].text for piece in (old, new))
        pair = removal.inseparable(scene.table, old)
        if old.hidden and not new.hidden:  # giving up a secret needs nobody's consent
            for member in pair:
                scene.reveal(member, quietly=True)
            return Edited(scene.latest(old), field, was, now)
        require_correction(scene, old, f"change {old.name}'s {field} from {was} to {now}", piece=old.ref)
        for member in pair:
            scene.put(member.but(hidden=new.hidden))
        return Edited(scene.put(new), field, was, now)


class RemovePiece(Action, tag="RemovePiece"):
    piece: str

    @property
    def command(self) -> str:
        return "remove"

    def run(self, scene: Scene) -> Removed:
        piece = _find(scene, self.piece)
        require_control(scene, piece)
        if scene.table.round:  # before a fight, taking a piece away corrects nothing
            require_correction(scene, piece, f"remove {piece.name}", piece=piece.ref)
        removal.release(scene, piece)
        scene.change(pieces={other.id: other for other in scene.table.every(Piece) if other.id != piece.id})
        return Removed(piece)


class AssignPiece(Action, tag="AssignPiece"):
    piece: str
    player: Person | None = None
    side: Name | None = None

    @property
    def command(self) -> str:
        return "assign"

    def run(self, scene: Scene) -> Assigned:
        piece = _find(scene, self.piece)
        if not (self.player or self.side):
            raise Refusal(f"Say where {piece.name} goes: give a player, a side or both.")
        to = " and ".join(filter(None, [self.player.name if self.player else None, self.side]))
        require_gm(scene, f"assign {piece.name} to {to}", piece=piece.ref)
        owner, side = piece.owner, piece.side
        if self.player:
            take_seat(scene, self.player)
            owner, side = self.player.id, side_of(scene.table, self.player.id)
        if self.side:
            side = name_side(scene.table, scene.actor.id, self.side)
        for member in removal.inseparable(scene.table, piece):
            scene.put(member.but(owner=owner, side=side))
        return Assigned(scene.latest(piece))
