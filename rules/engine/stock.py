"""Putting new pieces on the table, from stock profiles or otherwise."""

from dataclasses import dataclass
from functools import cache
from itertools import count, product
from string import ascii_uppercase

from rules.core.people import UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.core.text import fold_name
from rules.engine.permissions import require_gm, sees
from rules.engine.scene import Scene
from rules.engine.state import MAX_PIECES, P, Table
from rules.heavy_gear.models import stock as heavy_gear
from rules.stargrunt.models import stock as stargrunt


@dataclass(frozen=True)
class Added:
    piece: Piece


@cache
def _stock() -> tuple[Piece, ...]:
    return tuple(piece.but(profile=piece.name) for piece in (*heavy_gear.profiles(), *stargrunt.profiles()))


def profiles(kind: type[P]) -> dict[str, P]:
    return {piece.name: piece for piece in _stock() if isinstance(piece, kind)}


def profile(typed: str, kind: type[P]) -> P | None:
    return next((p for name, p in profiles(kind).items() if fold_name(name) == fold_name(typed)), None)


def numbered(table: Table, name: str, *, hidden: bool = False) -> str:
    """Hidden stock pieces get letters, or the number of the next one in plain view would count them."""
    letters = ("".join(mark) for length in count(1) for mark in product(ascii_uppercase, repeat=length))
    return table.free_name(name, letters if hidden and profile(name, Piece) else None)


def require_free_name(scene: Scene, name: str) -> None:
    """Only among pieces that the actor sees, or a refusal would give a hidden one away."""
    if name.startswith("#") or "," in name or fold_name(name).startswith("new "):
        raise Refusal("A name can't begin with # or “new”, or hold a comma: commands read those specially.")
    namesakes = (piece for piece in scene.table.pieces.values() if fold_name(piece.name) == fold_name(name))
    if any(sees(scene.table, scene.actor.id, piece) for piece in namesakes):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")


def require_room(table: Table, wanted: int) -> None:
    if len(table.pieces) + wanted > MAX_PIECES:
        raise Refusal(f"A table holds {MAX_PIECES} pieces at most. Make room with /remove.")


def place(scene: Scene, piece: P, side: Side, owner: UserId | None) -> P:
    require_room(scene.table, 1)
    require_free_name(scene, piece.name)
    holders = {other.owner for other in scene.table.pieces.values() if other.side == side}
    if piece.hidden and not scene.table.gms and holders - {None} and owner not in holders:
        require_gm(scene, "put a hidden piece on another player's side")  # where it could spend their points unseen
    return scene.involve(scene.put(piece.but(id=scene.new_id(), side=side, owner=owner)))
