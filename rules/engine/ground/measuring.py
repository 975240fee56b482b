"""The ground that pieces stand on: the hex map, or whatever people type. Each game adds its own questions to both."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.events import Assumed, assumed
from rules.engine.ground.placing import layout, require_position
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.map.hexes import Hex
from rules.map.names import parse_hex

T = TypeVar("T")


class Ground:
    """What a rule can ask of some pieces' places. These answers are for where only the players can tell."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def require_gm(self, actor: Actor, deed: str) -> None:
        """Refuse a player's word on something that the map knows better."""

    def require_overruling(self, actor: Actor, what: str) -> None:
        self.require_gm(actor, f"overrule the map for {what}")

    def admit(self, actor: Actor, **typed: object) -> None:
        """Refuse typed values that the actor may not give."""
        if given := [f"{option} {value}" for option, value in typed.items() if value is not None]:
            self.require_gm(actor, f"overrule the map with {listed(given)}")

    def assumed(self, assumptions: Mapping[str, bool]) -> list[Assumed]:
        """Those that hold, of the things that had to be guessed."""
        return assumed(assumptions)

    def in_contact(self, piece: Piece, other: Piece) -> bool:
        """Whether they are near enough to touch."""
        return True

    def hex_named(self, typed: str) -> Hex | None:
        """None if it is only the players' name for a place."""
        return None

    def to_offer(self, guesses: Sequence[T]) -> Sequence[T | None]:
        """The ranges for a menu to offer an order at. None is as measured."""
        return guesses

    def places_to_offer(self, hexes: Iterable[Hex]) -> Iterable[Hex | None]:
        """The places for a menu to offer an order for. None is wherever its player says."""
        return [None]

    def places_near(self, piece: Piece, reach: int) -> Iterable[Hex | None]:
        """Those to offer within so many hexes of the piece."""
        return [None]


class MapGround(Ground):
    """The hex map, which has every piece that it is asked about."""

    def hex_of(self, piece: Piece) -> Hex:
        return require_position(self.table, piece).hex

    def require_gm(self, actor: Actor, deed: str) -> None:
        require_gm(self.table, actor, deed)

    def assumed(self, assumptions: Mapping[str, bool]) -> list[Assumed]:
        return []

    def in_contact(self, piece: Piece, other: Piece) -> bool:
        """In one hex, or in two neighbours with no wall between."""
        here, there = self.hex_of(piece), self.hex_of(other)
        return here == there or (here.distance(there) == 1 and not ruleset_of(piece).blocker(self.table, here, there))

    def hex_named(self, typed: str) -> Hex:
        return parse_hex(typed)

    def to_offer(self, guesses: Sequence[T]) -> Sequence[T | None]:
        return [None]

    def places_to_offer(self, hexes: Iterable[Hex]) -> Iterable[Hex]:
        return hexes

    def places_near(self, piece: Piece, reach: int) -> Iterable[Hex]:
        return layout(self.table).terrain.within(self.hex_of(piece), reach)
