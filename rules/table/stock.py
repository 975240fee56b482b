"""Putting new pieces on the table, from stock profiles or otherwise."""

from dataclasses import dataclass
from functools import cache
from itertools import count, product
from string import ascii_uppercase

from rules.core.people import UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, fold_name
from rules.heavy_gear.models import stock as heavy_gear
from rules.stargrunt.models import stock as stargrunt
from rules.table.rights import require_gm
from rules.table.scene import Scene
from rules.table.state import MAX_PIECES, P, Table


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
    """The name with the first number that is free.

    Hidden stock pieces get letters, or the number of the next one in plain view would count them.
    """
    taken = {fold_name(piece.name) for piece in table.pieces.values()}
    letters = ("".join(mark) for length in count(1) for mark in product(ascii_uppercase, repeat=length))
    marks = letters if hidden and profile(name, Piece) else map(str, count(1))
    names = (f"{name[: MAX_NAME - len(mark) - 1].rstrip()} {mark}" for mark in marks)
    return next(name for name in names if fold_name(name) not in taken)


def require_free_name(table: Table, name: str) -> None:
    if name.startswith("#") or "," in name or fold_name(name).startswith("new "):
        raise Refusal("A name can't begin with # or “new”, or hold a comma: commands read those specially.")
    if any(fold_name(piece.name) == fold_name(name) for piece in table.pieces.values()):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")


def require_room(table: Table, wanted: int) -> None:
    if len(table.pieces) + wanted > MAX_PIECES:
        raise Refusal(f"A table holds {MAX_PIECES} pieces at most. Make room with /remove.")


def place(scene: Scene, piece: P, side: Side, owner: UserId | None) -> P:
    require_room(scene.table, 1)
    require_free_name(scene.table, piece.name)
    holders = {other.owner for other in scene.table.pieces.values() if other.side == side}
    if piece.hidden and not scene.table.gms and holders - {None} and owner not in holders:
        require_gm(scene, "put a hidden piece on another player's side")  # where it could spend their points unseen
    return scene.involve(scene.put(piece.but(id=scene.new_id(), side=side, owner=owner)))
