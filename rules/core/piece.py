"""The base class of characters, vehicles and squads."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Self, TypeAlias

from pydantic import Field, PlainSerializer, SerializeAsAny

from rules.core.people import UserId
from rules.core.text import MAX_NAME, Name, fold_name
from rules.core.variants import BY_KIND, Variant

PieceId: TypeAlias = str
Side: TypeAlias = str

PLAYERS: Side = "Players"
OPPOSITION: Side = "Opposition"
MAX_NOTES = 1000


def own_side(user: UserId) -> Side:
    """The side of a player who hasn't named one. It holds no name, so that renaming can't split it."""
    return f"@{user}"


def side_player(side: Side) -> UserId | None:
    return side[1:] if side.startswith("@") else None


class Piece(Variant):
    """Anything that stands on the table and belongs to a side."""

    noun: ClassVar[str] = "piece"
    piloted_by: ClassVar[type["Piece"] | None] = None  # the kind of piece that its `pilot` field can hold

    driven: ClassVar[bool] = False  # on a map it has a facing, and its game's rules move it
    spaceborne: ClassVar[bool] = False  # it goes on maps in space, and on no others
    unlisted: ClassVar[tuple[str, ...]] = ("id", "kind", "owner", "side", "profile")
    shared_with_allies: ClassVar[tuple[str, ...]] = ()  # secret fields that its side's other players need for orders

    id: PieceId = ""
    name: Name
    side: Side = ""
    owner: UserId | None = None
    hidden: bool = False
    group: Annotated[str, Field(max_length=MAX_NAME)] = ""  # its combat group; with none, it joins one of five
    profile: str = ""  # the stock profile that it began as
    notes: Annotated[str, Field(max_length=MAX_NOTES)] = ""

    @property
    def ref(self) -> str:
        """What a button holds in place of the name, which can change."""
        return f"#{self.id}"

    @property
    @abstractmethod
    def is_hurt(self) -> bool:
        """Whether anybody can see that the fighting has told on it."""

    @property
    @abstractmethod
    def out_of_action(self) -> str | None:
        """Why it can do nothing more, in a word that follows "is"."""

    @property
    def fighting_strength(self) -> int:
        """What it counts for when sides are compared, which is nothing once it is out of action."""
        return 0 if self.out_of_action else 1

    @property
    def is_armed(self) -> bool:
        """Whether it has anything to attack with, in working order or not."""
        return True

    @property
    def has_smoke(self) -> bool:
        return False

    @property
    def pilot_id(self) -> PieceId | None:
        """The piece at its controls, if that is one of the table's."""
        return None

    @property
    def dug_in(self) -> bool:
        """Whether it is on foot in a prepared position, which a move would give up."""
        return False

    @property
    @abstractmethod
    def has_acted(self) -> bool:
        """Whether it has done anything this round."""

    @abstractmethod
    def after_round(self) -> Self: ...

    @abstractmethod
    def after_combat(self) -> Self: ...

    def objection_to_carrying(self, riders: Sequence["Piece"]) -> str | None:
        """Why those can't all start aboard it, in words that follow its name. A rider has an `aboard` field."""
        return "takes no passengers"

    def as_listed(self) -> Self:
        """With only what a roster can hold."""
        return self.after_combat()

    def detached(self) -> Self:
        """A copy with no tie to its table."""
        return self.after_combat().but(id="", side="", owner=None, hidden=False, group="")

    def back_in_combat(self, left: Self) -> Self:
        """On returning to a combat that it left as `left`."""
        return self

    @abstractmethod
    def restored(self) -> Self:
        """Healed, repaired and reloaded."""


AnyPiece: TypeAlias = Annotated[SerializeAsAny[Piece], BY_KIND]
# A request is packed without its defaults, and a piece's kind is one.
NewPiece: TypeAlias = Annotated[
    Piece,
    BY_KIND,
    PlainSerializer(lambda piece: piece.model_dump(mode="json", exclude_defaults=True) | {"kind": piece.kind}),
]


def is_taken(name: str, pieces: Iterable[Piece]) -> bool:
    """Whether one of the pieces has that name, however it is spelt."""
    return any(fold_name(piece.name) == fold_name(name) for piece in pieces)
