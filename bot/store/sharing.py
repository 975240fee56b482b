"""Lets loaded tables share their pieces' equal parts, such as weapons, as tables that were made from stock do."""

from contextlib import suppress
from functools import lru_cache

from rules.core.model import FrozenModel
from rules.core.piece import Piece
from rules.engine.models.state import Table


def with_shared_parts(table: Table) -> Table:
    """An equal table, in less than half the memory if it is a battle's."""
    return table.but(pieces={key: _sharing(piece) for key, piece in table.pieces.items()})


def _sharing(piece: Piece) -> Piece:
    return piece.but(**{field: _shared(value) for field, value in piece if isinstance(value, FrozenModel | tuple)})


def _shared(value: object) -> object:
    if type(value) is tuple:
        return tuple(map(_shared, value))
    with suppress(TypeError):  # a model that holds a dictionary can't be hashed
        return _first_equal(value) if isinstance(value, FrozenModel) else value
    return value


@lru_cache(maxsize=2048)  # about 2 MB
def _first_equal(part: FrozenModel) -> FrozenModel:
    return part
