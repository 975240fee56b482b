"""What squads and vehicles share: quality, morale, and figures who can be hurt."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, TypeVar, get_args

from pydantic import Field

import data
from rules.core.model import FrozenModel
from rules.core.piece import Piece

TABLES = data.load("stargrunt")

MAX_FIGURES = 20
MAX_SUPPRESSION = 3

Quality: TypeAlias = Literal["Untrained", "Green", "Regular", "Veteran", "Elite"]
Confidence: TypeAlias = Literal["Confident", "Steady", "Shaken", "Broken", "Routed"]
Motivation: TypeAlias = Literal["low", "medium", "high"]
Cover: TypeAlias = Literal["none", "soft", "hard"]
BodyArmor: TypeAlias = Literal["battledress", "partial light", "full light", "light power", "heavy power"]
Health: TypeAlias = Literal["fit", "wounded", "stabilised", "dead"]
Lv: TypeAlias = Annotated[int, Field(ge=1, le=3)]
Figure: TypeAlias = Annotated[int, Field(ge=1, le=MAX_FIGURES)]
Figures: TypeAlias = Annotated[tuple[Figure, ...], Field(max_length=MAX_FIGURES)]

CONFIDENCE: tuple[Confidence, ...] = get_args(Confidence)
HURTS: tuple[Health, ...] = ("dead", "stabilised", "wounded")


class UnitTurn(FrozenModel):
    """Everything about a unit that lasts until the turn ends."""

    actions: Annotated[int, Field(ge=0)] = 0
    moved: bool = False
    assaulted: bool = False
    unwitnessed_kill: bool = False  # it destroyed a vehicle, and hasn't yet said who saw that


class Unit(Piece):
    """A squad or vehicle. Its figures are numbered from 1, and are fit unless listed as hurt or dead."""

    noun: ClassVar[str] = "Stargrunt unit"
    move_die: ClassVar[int]

    quality: Quality = "Regular"
    lv: Lv = 2
    original_lv: Lv | None = None  # set when it first loses a leader
    motivation: Motivation = "medium"
    figures: Figure = 8
    body_armor: BodyArmor = "partial light"
    confidence: Confidence = "Confident"
    suppression: Annotated[int, Field(ge=0, le=MAX_SUPPRESSION)] = 0
    cover: Cover = "none"
    wounded: Figures = ()
    stabilised: Figures = ()
    dead: Figures = ()
    turn: UnitTurn = UnitTurn()

    @property
    def quality_die(self) -> int:
        return int(TABLES["quality"][self.quality]["die"])

    @property
    def armor_die(self) -> int:
        return int(TABLES["body_armor"][self.body_armor])

    @property
    def shelter(self) -> Cover:
        """The cover that counts."""
        return self.cover

    @property
    def fit(self) -> tuple[int, ...]:
        return self.who_is("fit")

    @property
    def has_acted(self) -> bool:
        return bool(self.turn.actions or self.turn.moved)

    def health(self, figure: int) -> Health:
        return next((hurt for hurt in HURTS if figure in getattr(self, hurt)), "fit")

    def who_is(self, health: Health) -> tuple[int, ...]:
        return tuple(figure for figure in range(1, self.figures + 1) if self.health(figure) == health)

    def with_health(self, figure: int, health: Health) -> Self:
        lists = {hurt: set(getattr(self, hurt)) - {figure} | ({figure} if hurt == health else set()) for hurt in HURTS}
        return self.but(**{hurt: tuple(sorted(figures)) for hurt, figures in lists.items()})

    @abstractmethod
    def called(self, figure: int) -> str:
        """As in "SAW gunner 8"."""

    def suppressed(self) -> Self:
        return self.but(suppression=min(self.suppression + 1, MAX_SUPPRESSION))

    def heartened(self, levels: int) -> Self:
        """With its confidence raised, or for a negative number lowered, as far as the scale goes."""
        level = CONFIDENCE.index(self.confidence) - levels
        return self.but(confidence=CONFIDENCE[max(0, min(level, len(CONFIDENCE) - 1))])

    def this_turn(self, **changes: object) -> Self:
        return self.but(turn=self.turn.but(**changes))

    def having_moved(self) -> Self:
        return self.this_turn(moved=True).but(cover="none")

    def after_round(self) -> Self:
        return self.but(turn=UnitTurn())

    def after_combat(self) -> Self:
        return self.after_round()

    def restored(self) -> Self:
        rested = self.after_round().but(confidence="Confident", suppression=0, wounded=(), stabilised=(), dead=())
        return rested.but(lv=self.original_lv or self.lv, original_lv=None)


U = TypeVar("U", bound=Unit)
