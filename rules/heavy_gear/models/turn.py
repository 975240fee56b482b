"""What a fighter has declared, done and spent this round."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field, NonNegativeInt

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.piece import PieceId, Side

Purpose: TypeAlias = Literal["observation", "support", "points"]


class Turn(FrozenModel):
    """Everything about a fighter that lasts until the round ends."""

    unlisted: ClassVar[tuple[str, ...]] = ("tagged_by", "observed", "let_pass")

    actions: Annotated[int, Field(ge=1, le=10)] = 1  # declared
    bought_actions: NonNegativeInt = 0
    actions_taken: NonNegativeInt = 0
    rolled_initiative: bool = False  # with one of those, which leaves it free to declare more
    evasive: bool = False  # full defence, for a character
    evaded: bool = False  # that has helped a defence, so it can't be taken back
    aiming: bool = False
    moved: bool = False
    walked: NonNegativeInt = 0  # by a character on a map, in hex-widths
    weapons_fired: NonNegativeInt = 0
    lcp: NonNegativeInt = 0
    lcp_received: NonNegativeInt = 0
    points_spent: NonNegativeInt = 0  # those that count toward the round's cap
    bought_dice: NonNegativeInt = 0
    braced: NonNegativeInt = 0  # points put on the next defence
    comms_failed: tuple[Purpose, ...] = ()
    comms_passed: tuple[Purpose, ...] = ()
    tagged_by: tuple[Side, ...] = ()
    observed: tuple[PieceId, ...] = ()  # targets that it has already called fire on
    let_pass: tuple[PieceId, ...] = ()  # moving enemies that it has chosen not to snap at

    @memoised
    def after_moving(self) -> Self:
        """A move shakes off any tag."""
        return self.but(moved=True, tagged_by=())
