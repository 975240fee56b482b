"""What squads and vehicles share: quality, morale, and figures who can be hurt."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, TypeVar, get_args

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.map.hexes import Hex
from rules.map.names import parse_hex
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.battery import MISSILE, Battery
from rules.stargrunt.models.dice import Hit, Impact
from rules.stargrunt.models.hindrances import LOST_NERVE, STANDING_DEEDS, Deed, Hindrance
from rules.stargrunt.models.traits import Traits

MAX_FIGURES = 20
MAX_SUPPRESSION = 3
MAX_SALVO = 6
MAX_DUMMIES = 4
ACTIONS = 2  # in an activation

Quality: TypeAlias = Literal["Untrained", "Green", "Regular", "Veteran", "Elite"]
Confidence: TypeAlias = Literal["Confident", "Steady", "Shaken", "Broken", "Routed"]
Motivation: TypeAlias = Literal["low", "medium", "high"]
Cover: TypeAlias = Literal["none", "soft", "hard"]
Facing: TypeAlias = Literal["front", "side", "rear"]
BodyArmor: TypeAlias = Literal["battledress", "partial light", "full light", "light power", "heavy power"]
Health: TypeAlias = Literal["fit", "wounded", "stabilised", "dead", "captured", "evacuated"]
Fatigue: TypeAlias = Literal["fresh", "tired", "exhausted"]
CommandLevel: TypeAlias = Literal["squad", "platoon", "company", "battalion", "regiment"]
Guidance: TypeAlias = Literal["basic", "enhanced", "superior"]
System: TypeAlias = Literal["none", Guidance]
Missile: TypeAlias = Literal["none", "portable", "light", "heavy"]
Guns: TypeAlias = Literal["light mortar", "medium", "large", "very large"]
Source: TypeAlias = Literal["company", "battalion", "regiment", "air", "orbital"]
Salvo: TypeAlias = Annotated[int, Field(ge=1, le=MAX_SALVO)]
Lv: TypeAlias = Annotated[int, Field(ge=1, le=3)]
Figure: TypeAlias = Annotated[int, Field(ge=1, le=MAX_FIGURES)]
Figures: TypeAlias = Annotated[tuple[Figure, ...], Field(max_length=MAX_FIGURES)]

CONFIDENCE: tuple[Confidence, ...] = get_args(Confidence)
HURTS: tuple[Health, ...] = ("evacuated", "captured", "dead", "stabilised", "wounded")
BEST_CONFIDENCE: dict[Fatigue, Confidence] = {"fresh": "Confident", "tired": "Steady", "exhausted": "Shaken"}


def _hex_name(typed: str) -> str:
    try:
        return str(parse_hex(typed))
    except Refusal:
        raise ValueError("a hex, such as K7") from None


HexName: TypeAlias = Annotated[str, AfterValidator(_hex_name)]


class UnitTurn(FrozenModel):
    """Everything about a unit that lasts until the turn ends."""

    actions: Annotated[int, Field(ge=0)] = 0
    moved: bool = False
    assaulted: bool = False
    unwitnessed_kill: bool = False  # it destroyed a vehicle, and hasn't yet said who saw that
    granted: Annotated[int, Field(ge=0, le=ACTIONS)] = 0  # what is left of a transferred activation
    transferred: bool = False  # it has had one
    done: tuple[str, ...] = ()  # in this activation, in words that follow "has already"
    failed: tuple[str, ...] = ()  # the reaction tests that it has failed, in words that follow "to"
    pursuit: Annotated[int, Field(ge=0)] = 0  # the threat of the extra move that a close assault has won it
    decoyed: bool = False
    dashing: bool = False  # its first action was a move, so a second would draw reaction fire
    when_charged: Literal["stand", "fall back"] | None = None  # its answer to the charge that is waiting for one


class Patient(FrozenModel):
    """A wounded figure whom another unit has taken."""

    squad: PieceId
    stable: bool


class Unit(Piece, Traits):
    """A squad or vehicle. Its figures are numbered from 1, and are fit unless listed as hurt or dead."""

    noun: ClassVar[str] = "Stargrunt unit"
    deeds: ClassVar[tuple[Deed, ...]]  # its kind's own, beside the standing deeds
    weapon_columns: ClassVar[tuple[str, ...]]  # those that a roster's list of weapons is sorted into
    unlisted: ClassVar[tuple[str, ...]] = (*Piece.unlisted, "patients", "elated", "fired_on_by")
    shared_with_allies: ClassVar[tuple[str, ...]] = ("artillery", "artillery_source", "salvo")

    quality: Quality = "Regular"
    lv: Lv = 2
    original_lv: Lv | None = None  # set when it first loses a leader
    motivation: Motivation = "medium"
    figures: Figure = 8
    body_armor: BodyArmor = "partial light"
    fatigue: Fatigue = "fresh"
    elated: bool = False  # its confidence is better than its fatigue would allow
    confidence: Confidence = Field("Confident", validate_default=True)
    suppression: Annotated[int, Field(ge=0, le=MAX_SUPPRESSION)] = 0
    cover: Cover = "none"
    wounded: Figures = ()
    stabilised: Figures = ()
    dead: Figures = ()
    captured: Figures = ()
    evacuated: Figures = ()  # wounded whom another unit has taken
    patients: tuple[Patient, ...] = ()
    fled: bool = False  # it has left the table
    travelling: bool = False
    command: CommandLevel = "squad"
    sensors: System = "none"
    missile: Missile = "none"
    guidance: Guidance = "basic"
    missiles_used: Annotated[int, Field(ge=0)] = 0
    observer: bool = False  # a specialist in calling fire
    artillery: Literal["none", Guns] = "none"  # what it puts on call for its side
    artillery_source: Source = "company"
    salvo: Salvo = 2
    dummy: HexName | None = None  # the hex of its dummy marker
    more_dummies: Annotated[tuple[HexName, ...], Field(max_length=MAX_DUMMIES - 1)] = ()
    proven: bool = False  # the enemy knows that its marker is no dummy
    fired_on_by: tuple[PieceId, ...] = ()
    turn: UnitTurn = UnitTurn()

    @field_validator(*HURTS)
    @classmethod
    def _only_its_own_figures(cls, figures: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        return tuple(figure for figure in figures if figure <= info.data.get("figures", MAX_FIGURES))

    @field_validator("confidence")
    @classmethod
    def _no_better_than_fatigue_allows(cls, confidence: Confidence, info: ValidationInfo) -> Confidence:
        best = BEST_CONFIDENCE[info.data.get("fatigue", "fresh")]
        return confidence if info.data.get("elated") else max(confidence, best, key=CONFIDENCE.index)

    @property
    @abstractmethod
    def gait(self) -> str:
        """Its row in the table of what ground costs."""

    @abstractmethod
    def base_move(self, rules: StargruntRules) -> int:
        """Inches for one action, unladen."""

    def move_die(self, rules: StargruntRules) -> int:
        """The sides of its combat move's die."""
        return self.base_move(rules)

    def allowance(self, rules: StargruntRules) -> int:
        """The inches of an ordinary move."""
        return self.move_die(rules) * (rules.movement.travel_multiple if self.travelling else 1)

    @property
    @abstractmethod
    def guns(self) -> list[str]:
        """The names of its weapons, apart from any missile."""

    @property
    def armament(self) -> list[str]:
        return self.guns if self.missile == "none" else [*self.guns, MISSILE]

    @property
    def is_armed(self) -> bool:
        return bool(self.armament)

    @abstractmethod
    def gun(self, rules: StargruntRules, name: str | None, target: "Unit", inches: float) -> Battery:
        """That one of its guns as fired at the target, or with no name whatever fits."""

    def figures_to_pick(self, target: "Unit") -> Sequence[int | None]:
        """The target's figures that a menu offers it to aim at."""
        return [None]

    def prefers_missile(self, rules: StargruntRules, target: "Unit") -> bool:
        """Whether it fires a missile when no weapon is named."""
        return not self.guns

    @abstractmethod
    def hit_by(self, rules: StargruntRules, impact: Impact, cover: Cover, facing: Facing) -> Hit:
        """The dice of a hit on it."""

    @property
    def hindrances(self) -> list[Hindrance]:
        """The most lasting comes first, so that nobody spends actions on a cure that won't be enough."""
        found = []
        if self.travelling:
            busy = tuple(deed for deed in (*self.deeds, *STANDING_DEEDS) if deed != "move")
            found.append(Hindrance("it is travelling", busy, "Reorganise with /squad travel."))
        if feared := tuple(deed for deed in LOST_NERVE.get(self.confidence, ()) if deed in self.deeds):
            found.append(Hindrance(f"it is {self.confidence}", feared, "Restore its nerve with /squad rally."))
        return found

    def can(self, deed: Deed) -> bool:
        return deed in (*self.deeds, *STANDING_DEEDS) and not any(deed in it.bars for it in self.hindrances)

    @property
    def can_rally(self) -> bool:
        return CONFIDENCE.index(self.confidence) > CONFIDENCE.index(BEST_CONFIDENCE[self.fatigue])

    @property
    def actions_left(self) -> int:
        """In its present activation, or else in its own."""
        return self.turn.granted or max(0, ACTIONS - self.turn.actions)

    def missiles_left(self, rules: StargruntRules) -> int | None:
        """None if there is no limit."""
        shots = 0 if self.missile == "none" else rules.missiles[self.missile].shots
        return None if shots == "any" else max(0, shots - self.missiles_used)

    def quality_die(self, rules: StargruntRules) -> int:
        return rules.quality[self.quality].die

    def armor_die(self, rules: StargruntRules) -> int:
        return rules.body_armor[self.body_armor]

    @property
    def shelter(self) -> Cover:
        """The cover that counts."""
        return self.cover

    @property
    @memoised
    def fit(self) -> tuple[int, ...]:
        hurt = self.wounded + self.stabilised + self.dead + self.captured + self.evacuated
        return tuple(figure for figure in range(1, self.figures + 1) if figure not in hurt)

    @property
    def has_acted(self) -> bool:
        return bool(self.turn.actions or (self.turn.moved and not self.turn.transferred))

    def health(self, figure: int) -> Health:
        return next((hurt for hurt in HURTS if figure in getattr(self, hurt)), "fit")

    @property
    def is_hurt(self) -> bool:
        shaken = self.suppression or self.confidence != CONFIDENCE[0]
        return bool(self.crippled or shaken or any(map(self.who_is, HURTS)))

    def who_is(self, health: Health) -> tuple[int, ...]:
        return tuple(figure for figure in range(1, self.figures + 1) if self.health(figure) == health)

    def with_health(self, figure: int, health: Health) -> Self:
        lists = {hurt: set(getattr(self, hurt)) - {figure} | ({figure} if hurt == health else set()) for hurt in HURTS}
        return self.but(**{hurt: tuple(sorted(figures)) for hurt, figures in lists.items()})

    @abstractmethod
    def called(self, figure: int) -> str:
        """As in "SAW gunner 8"."""

    def suppressed(self, rules: StargruntRules) -> Self:
        return self.but(suppression=self.suppression + (self.suppression < rules.nerve.most_suppression))

    def heartened(self, levels: int, *, past_fatigue: bool = False) -> Self:
        """With its confidence raised, or for a negative number lowered, as far as the scale goes."""
        now, usual_best = CONFIDENCE.index(self.confidence), CONFIDENCE.index(BEST_CONFIDENCE[self.fatigue])
        level = max(0 if past_fatigue else min(now, usual_best), min(now - levels, len(CONFIDENCE) - 1))
        return self.but(confidence=CONFIDENCE[level], elated=level < usual_best)

    def after_losing_nerve(self, rules: StargruntRules, levels: int) -> Self:
        """After a confidence test that it has failed by so many levels."""
        return self.heartened(-levels)

    @property
    def dummies(self) -> list[Hex]:
        return [Hex.named(name) for name in (self.dummy, *self.more_dummies) if name]

    def with_dummies(self, places: Iterable[Hex]) -> Self:
        names = list(map(str, places))
        return self.but(dummy=next(iter(names), None), more_dummies=names[1:])

    def this_turn(self, **changes: object) -> Self:
        return self.but(turn=self.turn.but(**changes))

    def out_of_position(self) -> Self:
        return self

    def dislodged(self) -> Self:
        """Without what it had from the place where it stood."""
        return self.but(cover="none")

    def sheltered(self, cover: Cover | None, defences: bool | None) -> Self:
        """In the cover and field defences that a player reports, if any."""
        if defences:
            raise Refusal(f"Field defences are for infantry. Give {self.name} cover:hard instead.")
        return self.but(cover=cover) if cover else self

    def having_moved(self) -> Self:
        return self.dislodged().this_turn(moved=True)

    def after_round(self) -> Self:
        return self.but(turn=UnitTurn())

    def after_combat(self) -> Self:
        return self.after_round().but(fired_on_by=(), proven=False, patients=(), elated=False)

    def restored(self) -> Self:
        rested = self.after_combat().but(confidence="Confident", suppression=0, **dict.fromkeys(HURTS, ()))
        rested = rested.but(fled=False, travelling=False, missiles_used=0)
        return rested.but(lv=self.original_lv or self.lv, original_lv=None)


U = TypeVar("U", bound=Unit)
