"""A map's layout: the pieces' positions, and what each side knows of them."""

import re
from collections.abc import Mapping
from typing import Annotated, TypeAlias

from pydantic import PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.piece import PieceId, Side
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex

# Keys of `Layout.knowledge` beside the sides' own. No side has either name.
EVERYBODY, REFEREE = "", " "

Maps: TypeAlias = Mapping[str, HexMap]  # by id

_PREFIX = "map:"


@memoised
def dumped(model: FrozenModel) -> tuple[str, Maps]:
    """The model as JSON, and the maps that it takes to read that back."""
    maps: dict[str, HexMap] = {}
    return model.model_dump_json(context=maps), maps


def ids_in(json: str) -> set[str]:
    """The maps that the JSON refers to, even from a request that is packed inside it."""
    return set(re.findall(rf'"{_PREFIX}([0-9a-f]{{32}})', json))


def _by_id(value: object, info: ValidationInfo) -> HexMap:
    found = value if isinstance(value, HexMap) else (info.context or {}).get(str(value).removeprefix(_PREFIX))
    if found is None:
        raise ValueError("a map that is stored")
    return found


def _as_id(hex_map: HexMap, info: SerializationInfo) -> str:
    if info.context is not None:
        info.context[hex_map.id] = hex_map
    return _PREFIX + hex_map.id


# A map is big and never changes, so JSON holds only its id. Give pydantic the maps as its `context` to read that.
StoredMap: TypeAlias = Annotated[HexMap, PlainValidator(_by_id), PlainSerializer(_as_id)]


class Position(FrozenModel):
    """Where a piece stands. One that has no facing, such as a character, looks all round."""

    hex: Hex
    facing: Facing | None = None

    def __str__(self) -> str:
        return f"{self.hex} {self.facing or ''}".rstrip()


class Contact(FrozenModel):
    """Where an enemy was last known to be. One that only fired has no piece or name."""

    hex: Hex
    round: int
    side: Side
    piece: PieceId | None = None
    name: str = ""


class LastMove(FrozenModel):
    """The hexes of the latest move, as far as they were seen."""

    side: Side
    hexes: tuple[Hex, ...]
    name: str = ""
    round: int = 0


class LastShot(FrozenModel):
    """The line of the latest attack."""

    start: Hex
    end: Hex
    hit: bool


class Knowledge(FrozenModel):
    """What one side knows of the others."""

    seen: dict[PieceId, Hex] = {}
    contacts: tuple[Contact, ...] = ()
    move: LastMove | None = None
    earlier_moves: tuple[LastMove, ...] = ()  # of the same combat group, when turns are kept
    shot: LastShot | None = None

    @property
    def moves(self) -> tuple[LastMove, ...]:
        return (*self.earlier_moves, self.move) if self.move else ()


_NOTHING = Knowledge()


class Layout(FrozenModel):
    """A map in play."""

    terrain: StoredMap
    positions: dict[PieceId, Position] = {}
    unplaced: tuple[PieceId, ...] = ()  # off the map, and yet under its fog
    sides: tuple[Side, ...] = ()  # in order of arrival, which fixes their colours
    knowledge: dict[Side, Knowledge] = {}

    def covers(self, piece: PieceId) -> bool:
        """Whether fog, if it is on, keeps the piece from other sides until they see it."""
        return piece in self.positions or piece in self.unplaced

    def known_by(self, side: Side) -> Knowledge:
        return self.knowledge.get(side, _NOTHING)
