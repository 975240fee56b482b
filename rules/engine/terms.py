"""A request spelt out in full, for whoever is asked to agree to it."""

from collections.abc import Iterator

from rules.core.model import FrozenModel
from rules.core.people import Person
from rules.core.piece import Piece
from rules.engine.action import Action
from rules.engine.models.state import Table
from rules.engine.pieces import fields, stock
from rules.engine.request import Request, TableRequest
from rules.map.hexes import Hex

# How a request was confirmed, or where it stood in a file, changes nothing in the game.
_UNSAID = ("confirmed", "from_stock", "battle", "numbered", "place", "remarks", "unused")


def spelt_out(table: Table, request: TableRequest, command: str) -> str:
    """As in "/attack target:Jäger 1 modifier:10". It reads every field, so a new option can't be left unsaid."""
    parts = request.parts() if isinstance(request, Action) else [request]
    return "\n".join(" ".join([f"/{command}", *_options(table, part)]) for part in parts)


def _options(table: Table, model: FrozenModel) -> Iterator[str]:
    unsaid = (*_UNSAID, *(model.unsaid if isinstance(model, Request) else ()))
    for name, field in type(model).model_fields.items():
        value = getattr(model, name)
        if name not in unsaid and value != field.default:
            given = value if isinstance(value, dict) else {name.replace("_", "-"): value}
            yield from (f"{key}:{_text(table, each)}" for key, each in given.items() if each is not None)


def _text(table: Table, value: object) -> str:
    match value:
        case Person():
            return value.name
        case Piece():
            return _new_piece(table, value)
        case FrozenModel():
            return f"({' '.join(_options(table, value))})"
        case Hex():
            return str(value)
        case tuple():
            return ", ".join(_text(table, item) for item in value)
        case str():
            piece = table.pieces.get(value.removeprefix("#"))
            return piece.name if piece else table.side_name(value)
    return fields.shown(value)


def _new_piece(table: Table, piece: Piece) -> str:
    """Its name and profile, with every value that isn't that profile's."""
    base = stock.profile(table.rules, piece.profile, type(piece)) or type(piece).checked(name=piece.name)
    usual = {name: cell.value for name, cell in fields.cells(base.but(name=piece.name)).items()}
    changed = (
        f"{name} {cell.text}"
        for name, cell in fields.cells(piece).items()
        if (cell.value != usual[name] if name in usual else cell.value)
    )
    return f"{piece.name} ({', '.join([piece.profile or piece.noun, *changed])})"
