"""What characters, vehicles and squads share: their weapons, and what the rules ask of each."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, TypeVar

from pydantic import Field, ModelWrapValidatorHandler, NonNegativeInt, SerializeAsAny, model_validator

from rules.core.model import FrozenModel
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import Name
from rules.core.variants import BY_KIND
from rules.dice.silhouette import Attempt
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.turn import Turn

MAX_WEAPONS = 12

Rating: TypeAlias = Annotated[int, Field(ge=-10, le=10)]
Level: TypeAlias = Annotated[int, Field(ge=0, le=10)]
Amount: TypeAlias = Annotated[int, Field(ge=0, le=9999)]
Obscurement: TypeAlias = Annotated[int, Field(ge=0, le=99)]

WeaponArc: TypeAlias = Literal["forward", "rear", "left", "right", "turret", "fixed forward"]
SpeedBand: TypeAlias = Literal["stationary", "half combat speed", "combat speed", "top speed"]
Pace: TypeAlias = Literal["still", "walk", "jog", "run", "sprint"]
Cover: TypeAlias = Literal["none", "light", "heavy"]
Arc: TypeAlias = Literal["front", "rear flank", "rear"]
Jammer: TypeAlias = Literal["ecm", "eccm"]
System: TypeAlias = Literal["sensors", "comms", Jammer, "designator"]
Modifiers: TypeAlias = Sequence[tuple[int, str]]
Limb: TypeAlias = Literal[
    "left arm", "right arm", "left leg", "right leg", "left hand", "right hand", "left foot", "right foot"
]
Location: TypeAlias = Literal["torso", "head", "vitals", Limb]

HarmT = TypeVar("HarmT", bound=str)
Harms: TypeAlias = tuple[tuple[int, str], ...]  # the least damage for each effect, worst first


def worst_harm(harms: Sequence[tuple[int, HarmT]], damage: int) -> HarmT | Literal["none"]:
    return next((harm for least, harm in harms if damage >= least), "none")


class Weapon(FrozenModel):
    """A weapon, with its ammunition and any damage."""

    name: Name
    dm: Amount  # a character's melee weapon adds it to their own damage
    range: Amount = 0  # metres for a character, hexes for a vehicle; 0 is melee or the same hex
    accuracy: Rating = 0
    rof: Level = 0
    capacity: Amount | None = Field(None, json_schema_extra={"limits": "ammo"})  # None never runs out
    ammo: Amount | None = None
    skill: Name = "Small Arms"  # a vehicle's weapons all use Gunnery
    ballistic: bool = True
    rockets: bool = False
    indirect: bool = False
    guided: bool = False
    anti_infantry: bool = False
    arc: WeaponArc = "forward"
    area: Annotated[int, Field(ge=0, le=9)] | None = None  # the radius of its area effect on a map, in hexes
    radius: Amount = 0  # of a grenade's blast, in metres
    min_range: Amount = 0
    troopers: Level = 0  # who carry one, in a squad; with 0 that is one, or all the rest for its first weapon
    penalty: NonNegativeInt = 0
    destroyed: bool = False

    @model_validator(mode="before")
    @classmethod
    def _loaded(cls, values: object) -> object:
        """A weapon comes full unless its ammunition is given."""
        if isinstance(values, dict) and values.get("ammo") is None:
            return values | {"ammo": values.get("capacity")}
        return values

    @model_validator(mode="wrap")
    @classmethod
    def _roomy(cls, values: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """It holds at least what it has."""
        weapon = validate(values)
        overfull = weapon.capacity is not None and (weapon.ammo or 0) > weapon.capacity
        # Not a copy by `but`, which a constructor would ignore.
        return validate(vars(weapon) | {"capacity": weapon.ammo}) if overfull else weapon

    @property
    def is_grenade(self) -> bool:
        """Whether it has a blast and is thrown, where a mortar's or a rocket's is fired."""
        return bool(self.radius) and self.skill != "Heavy Weapons"

    @property
    def sweeps(self) -> bool:
        """Whether its hit strikes every trooper of a squad."""
        return bool(self.radius) or (self.anti_infantry and self.area is not None)

    def reloaded(self) -> Self:
        return self if self.capacity is None else self.but(ammo=self.capacity)

    def repaired(self) -> Self:
        return self.but(penalty=0, destroyed=False)

    def spending(self, shots: int) -> Self:
        return self if self.ammo is None else self.but(ammo=self.ammo - shots)


class Fighter(Piece):
    """A Heavy Gear character, vehicle or squad."""

    noun: ClassVar[str] = "character or vehicle"
    vehicle_scale: ClassVar[bool] = False  # it deals and takes a vehicle's damage, and counts its ranges in hexes
    has_locations: ClassVar[bool] = False  # a shot at it can be called
    sees_unaided: ClassVar[bool] = False  # along any open line, and not by the detection rules
    by_radio: ClassVar[bool] = False  # it talks to its side through comms, and not by shouts and signals
    massed: ClassVar[bool] = False  # it is many people, whose weapons of a kind fire together at one target
    defence_skill: ClassVar[str]
    evading: ClassVar[str]  # its word for giving up its actions to defend
    stand_in: ClassVar[str]  # the stock profile to assume of one that began as none

    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()
    obscurement: Obscurement = 0  # of the place where it stands
    initiative: NonNegativeInt | None = None
    turn: Turn = Turn()

    @property
    def has_acted(self) -> bool:
        return bool(self.turn.actions_taken or self.turn.moved or self.turn.evasive)

    @property
    def is_gone(self) -> bool:
        """Whether nothing is left of it to attack."""
        return self.out_of_action in ("dead", "destroyed", "lost")

    @abstractmethod
    def attempt(self, rules: HeavyGearRules, skill: str, specialties: Iterable[str] = ()) -> Attempt:
        """Its own skill roll, or its crew's. One specialization counts if it names any of `specialties`."""

    def rating(self, system: System) -> int | None:
        """The system's rating after damage, or None if it is missing or destroyed."""
        return None

    def unaided_comms(self, rules: HeavyGearRules) -> int:
        """Its automated comms, which jamming must reach to make it roll."""
        return rules.comms.automated + (self.rating("comms") or 0)

    def stealth_under(self, rules: HeavyGearRules) -> int:
        return 0

    def size_under(self, rules: HeavyGearRules) -> int:
        return rules.ram.character_size

    @property
    def riding_in(self) -> PieceId | None:
        """The carrier that it last boarded. `crew.carrier` says whether it is still there."""
        return None

    # Speed

    @abstractmethod
    def firing_speed(self, *, mapped: bool) -> SpeedBand | Pace:
        """The speed that counts for its attacks."""

    @property
    @abstractmethod
    def hexes_moved(self) -> int:
        """In a vehicle's hexes."""

    @abstractmethod
    def motion(self, rules: HeavyGearRules) -> tuple[int, str]:
        """What its speed does to its defence."""

    @abstractmethod
    def concealment(self, rules: HeavyGearRules) -> int:
        """What its speed does to its concealment from sight."""

    @abstractmethod
    def at_rest(self) -> Self:
        """Once a map shows that it hasn't moved this round."""

    @abstractmethod
    def held(self, named: SpeedBand | None) -> Self:
        """Once it attacks on a map: it keeps to its speed so far, or to a faster one that it names."""

    def at_last_speed(self) -> Self:
        """As it fires on a map before it has had this round's turn."""
        return self

    def at_speed(self, hexes: int) -> Self:
        """As it defends while it moves so many hexes, if it defends by those."""
        return self

    # Attack and defence

    @property
    def is_steady(self) -> bool:
        """Whether it is slow enough to attack."""
        return True

    def arms(self) -> Sequence[Weapon]:
        """All that it can attack with."""
        return self.weapons

    @property
    def is_armed(self) -> bool:
        return bool(self.arms())

    def require_usable(self, weapon: Weapon) -> None:
        if weapon.destroyed:
            raise Refusal(f"{self.name}'s {weapon.name} is out of action. Name another, or repair it with /heal.")

    def readied(self, rules: HeavyGearRules, weapon: Weapon) -> Weapon:
        """One of its `arms`, as it fires now."""
        return weapon

    @property
    def yet_to_fire(self) -> Sequence[Weapon]:
        """The weapons that an action which it has begun can still fire."""
        return ()

    def continues_action(self, rules: HeavyGearRules, weapon: Weapon, target: "Fighter") -> bool:
        """Whether that attack is part of an action that it has spent already."""
        return False

    def after_attack(self, rules: HeavyGearRules, weapon: Weapon, target: "Fighter") -> Self:
        return self

    @abstractmethod
    def shots_for(self, rules: HeavyGearRules, weapon: Weapon, rof: int) -> int:
        """The ammunition that a burst takes."""

    def skill_with(self, weapon: Weapon) -> str:
        return weapon.skill

    def current_fire_control(self, rules: HeavyGearRules) -> int:
        return 0

    def control_of(self, rules: HeavyGearRules, weapon: Weapon) -> tuple[int, str]:
        """The rating that it adds to an attack with the weapon."""
        return self.current_fire_control(rules), "Fire Control"

    def melee_bonus(self, weapon: Weapon) -> int | None:
        """What it adds to a melee weapon's damage. None for any other weapon."""
        return None

    def aim_at(self, target: "Fighter") -> int:
        return 0

    def after_firing(self, weapon: Weapon) -> Self:
        return self.with_weapon(weapon).this_turn(weapons_fired=self.turn.weapons_fired + 1)

    def cover_in(self, rules: HeavyGearRules, terrain: str | None) -> Cover:
        """Its cover on that ground, or where there is no map."""
        return "none"

    @abstractmethod
    def defence_modifiers(
        self, rules: HeavyGearRules, arc: Arc, cover: Cover, combine: Callable[[Modifiers], Modifiers]
    ) -> Modifiers:
        """`combine` is the table's way with a vehicle's speed, Maneuver and evasion."""

    @abstractmethod
    def harms(self, rules: HeavyGearRules, location: Location, *, frontal: bool, sweeps: bool = False) -> Harms:
        """What a hit there does to it, by its damage. `sweeps` is the weapon's."""

    def strength_under(self, rules: HeavyGearRules) -> int:
        """Its fighting strength, with whatever the rules make of its crew."""
        return self.fighting_strength

    def this_turn(self, **changes: object) -> Self:
        return self.but(turn=self.turn.but(**changes))

    def with_weapon(self, weapon: Weapon) -> Self:
        """The same fighter with `weapon` in place of its namesake."""
        return self.but(weapons=tuple(weapon if old.name == weapon.name else old for old in self.weapons))

    def rearmed(self) -> Self:
        return self.but(weapons=tuple(weapon.repaired().reloaded() for weapon in self.weapons))

    def after_round(self) -> Self:
        return self.but(turn=Turn())

    def after_combat(self) -> Self:
        return self.but(turn=Turn(), initiative=None)

    def back_in_combat(self, left: Self) -> Self:
        return self.but(turn=left.turn, initiative=left.initiative)


class OnFoot(Fighter):
    """A fighter that can get into a vehicle."""

    noun: ClassVar[str] = "character or squad"


AnyFighter: TypeAlias = Annotated[SerializeAsAny[Fighter], BY_KIND]
