"""A vehicle's card, and its values after damage."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias, get_args

from pydantic import Field, ModelWrapValidatorHandler, model_validator

import data
from rules.core.model import FrozenModel
from rules.core.piece import Piece, PieceId
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Amount, Fighter, Level, Location, Natural, Rating, SpeedBand
from rules.map.hexes import Facing

Crew: TypeAlias = Literal["Rookie", "Qualified", "Veteran", "Elite", "Legendary"]
Mode: TypeAlias = Literal["walk", "ground"]
Arc: TypeAlias = Literal["front", "rear flank", "rear"]
Jammer: TypeAlias = Literal["ecm", "eccm"]
Harm: TypeAlias = Literal["none", "light", "heavy", "overkill"]
System: TypeAlias = Literal["sensors", "comms", Jammer, "designator"]

MODES: tuple[Mode, ...] = get_args(Mode)
SYSTEMS: tuple[System, ...] = get_args(System)
JAMMERS: tuple[Jammer, ...] = get_args(Jammer)


class Speed(FrozenModel):
    """Movement points in one mode."""

    combat: Amount = 0
    top: Amount = Field(0, json_schema_extra={"limits": "combat"})

    @model_validator(mode="wrap")
    @classmethod
    def _in_order(cls, values: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        speed = validate(values)
        return validate(vars(speed) | {"top": speed.combat}) if speed.combat > speed.top else speed


class Emission(FrozenModel):
    """What an ECM or ECCM system is doing."""

    on: bool = False
    boost: Natural | None = None
    kept_up: bool = False  # rolled or maintained this round

    @property
    def live(self) -> bool:
        return self.on or self.boost is not None


class Damage(FrozenModel):
    """What a vehicle has lost, counted from its card's values."""

    armor: Natural = 0
    maneuver: Natural = 0
    speed: Natural = 0
    speed_halvings: Annotated[int, Field(ge=0, le=20)] = 0
    casualties: Natural = 0
    shaken_rounds: Natural = 0  # round ends until the crew has its action back
    sensors: Natural = 0
    comms: Natural = 0
    ecm: Natural = 0
    eccm: Natural = 0
    designator: Natural = 0
    lost_systems: tuple[System, ...] = ()
    fire_control_lost: bool = False
    immobilised: bool = False
    disarmed: bool = False
    destroyed: bool = False


class Driving(FrozenModel):
    """A vehicle's movement on a map in this round."""

    spent: Natural = 0  # points, at the map's own scale
    entered: Natural = 0  # hexes
    band: SpeedBand = "stationary"  # that it has reached so far
    held_to: SpeedBand | None = None  # by an attack
    last_band: SpeedBand | None = None  # of the round before
    at_top: bool = False  # it began the round at top speed, and so has those points
    off_road: bool = False
    reversed: bool = False
    changed_mode: bool = False
    crashed: bool = False
    entry_facing: Facing | None = None  # as it entered its hex, if it has turned there since
    paid_to_turn: bool = False  # in that hex


class Vehicle(Fighter):
    """A Gear, strider or other vehicle."""

    noun: ClassVar[str] = "Heavy Gear vehicle"
    driven: ClassVar[bool] = True
    piloted_by: ClassVar[type[Piece]] = Character
    range_unit: ClassVar[int] = data.load("heavy_gear")["hex"]["metres"]

    kind: Literal["vehicle"] = "vehicle"
    crew: Crew = "Qualified"
    crew_size: Annotated[int, Field(ge=1, le=999)] = 1
    pilot: PieceId | None = None
    empty: bool = False  # its only seat was left by its pilot
    armor: Annotated[int, Field(ge=1, le=9999)] = 15
    maneuver: Rating = 0
    fire_control: Rating = 0
    walk: Speed = Speed()
    ground: Speed = Speed()
    sensors: Rating | None = 0
    sensor_range: Amount = 2  # km
    comms: Rating | None = 0
    automated_comms: Amount | None = None  # when the card gives its own
    ecm: Level | None = None
    eccm: Level | None = None
    designator: Level | None = None
    stealth: Level = 0
    large_sensor_profile: Level = 0
    size: Annotated[int, Field(ge=1, le=30)] = 6
    threat: Annotated[int, Field(ge=1, le=999_999)] | None = None  # with a Qualified crew
    front_armor: Level = 0  # added against attacks from the front
    hover: bool = False  # its ground speed is a hover's
    amphibious: bool = False
    smoke: Amount = 0  # charges left in its launchers

    damage: Damage = Damage()
    mode: Mode | None = None  # None until it first declares a move
    hexes: Amount | None = None
    top_speed: bool = False  # declared, on a map
    hull_down: bool = False
    driving: Driving = Driving()
    active_sensors: bool = False
    ecm_state: Emission = Emission()
    eccm_state: Emission = Emission()

    @property
    def crew_level(self) -> int:
        level: int = data.load("heavy_gear")["crew"][self.crew]["level"]
        return level

    @property
    def threat_value(self) -> int | None:
        """What it is worth with its crew."""
        return self.threat and round(self.threat * data.load("heavy_gear")["crew"][self.crew]["threat"])

    @property
    def fighting_strength(self) -> int:
        """Its threat value. One that has none counts as a Hunter."""
        rated = self if self.threat else self.but(threat=data.load("heavy_gear_stock")["vehicles"]["Hunter"]["threat"])
        return 0 if self.out_of_action else rated.threat_value or 0

    @property
    def current_armor(self) -> int:
        return max(0, self.armor - self.damage.armor)

    def armor_against(self, *, frontal: bool) -> int:
        return self.current_armor + (self.front_armor if frontal else 0)

    def harms(self, location: Location, *, frontal: bool) -> tuple[tuple[int, Harm], ...]:
        armor = max(1, self.armor_against(frontal=frontal))
        return (3 * armor, "overkill"), (2 * armor, "heavy"), (armor, "light")

    @property
    def current_maneuver(self) -> int:
        return self.maneuver - self.damage.maneuver

    @property
    def current_fire_control(self) -> int:
        return -5 if self.damage.fire_control_lost else self.fire_control

    @property
    def current_mode(self) -> Mode:
        return self.mode or ("walk" if self.walk.top else "ground")

    def speed(self, mode: Mode) -> Speed:
        if self.damage.immobilised:
            return Speed()
        rated = self.walk if mode == "walk" else self.ground
        lost, halvings = self.damage.speed, self.damage.speed_halvings
        if not (lost or halvings):
            return rated
        return Speed(combat=max(0, rated.combat - lost) >> halvings, top=max(0, rated.top - lost) >> halvings)

    @property
    def is_stopped(self) -> bool:
        return self.damage.immobilised or bool(self.out_of_action)

    @property
    def hexes_moved(self) -> int:
        """Its last move stands, and before the first it is taken to be at combat speed."""
        if self.is_stopped:
            return 0
        return self.speed(self.current_mode).combat if self.hexes is None else self.hexes

    def at_speed(self, hexes: int) -> Self:
        return self.but(hexes=hexes)

    def rating(self, system: System) -> int | None:
        """The system's rating after damage, or None if it is missing or destroyed."""
        rated: int | None = getattr(self, system)
        if rated is None or system in self.damage.lost_systems:
            return None
        left: int = rated - getattr(self.damage, system)
        return max(0, left) if system in JAMMERS else left

    def emission(self, jammer: Jammer) -> Emission:
        return self.ecm_state if jammer == "ecm" else self.eccm_state

    def emitting(self, jammer: Jammer, emission: Emission) -> Self:
        return self.but(**{f"{jammer}_state": emission})

    def damaged(self, **changes: object) -> Self:
        return self.but(damage=self.damage.but(**changes))

    @property
    def out_of_action(self) -> str | None:
        if self.damage.destroyed or self.current_armor == 0:
            return "destroyed"
        if self.damage.casualties >= self.crew_size:
            return "crewless"
        return "empty" if self.empty else None

    def after_round(self) -> Self:
        at_top = self.top_speed and self.driving.band == "top speed"  # one that didn't keep it up drops back
        rested = (
            super().after_round().but(top_speed=at_top, driving=Driving(at_top=at_top, last_band=self.driving.band))
        )
        return rested.damaged(shaken_rounds=max(0, self.damage.shaken_rounds - 1))

    def after_combat(self) -> Self:
        unboosted = {f"{jammer}_state": Emission(on=self.emission(jammer).on) for jammer in JAMMERS}
        return super().after_combat().damaged(shaken_rounds=0).but(top_speed=False, driving=Driving(), **unboosted)

    def detached(self) -> Self:
        return super().detached().but(pilot=None, hull_down=False, obscurement=0)

    def back_in_combat(self, left: Self) -> Self:
        return super().back_in_combat(left).but(top_speed=left.top_speed, driving=left.driving)

    def restored(self) -> Self:
        weapons = tuple(weapon.repaired().reloaded() for weapon in self.weapons)
        return self.but(damage=Damage(), weapons=weapons)
