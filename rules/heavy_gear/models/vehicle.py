"""A vehicle's card, and its values after damage."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeAlias, get_args

from pydantic import Field

import data
from rules.core.memo import memoised
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.dice.silhouette import Attempt
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.crew_quality import Crew, crews_attempt
from rules.heavy_gear.models.fighter import (
    Amount,
    Arc,
    Cover,
    Fighter,
    Jammer,
    Level,
    Location,
    Modifiers,
    Rating,
    SpeedBand,
    System,
    Weapon,
)
from rules.heavy_gear.models.speed_bands import band_of, faster
from rules.heavy_gear.models.vehicle_parts import Damage, Driving, Emission, Speed, blow

Mode: TypeAlias = Literal["walk", "ground"]
Harm: TypeAlias = Literal["none", "light", "heavy", "overkill"]

MODES: tuple[Mode, ...] = get_args(Mode)
SYSTEMS: tuple[System, ...] = get_args(System)
JAMMERS: tuple[Jammer, ...] = get_args(Jammer)
PUNCH, KICK = "punch", "kick"
STRIDER = 8  # the least Size of a walker that is no Gear


class Vehicle(Fighter):
    """A Gear, strider or other vehicle."""

    noun: ClassVar[str] = "Heavy Gear vehicle"
    driven: ClassVar[bool] = True
    piloted_by: ClassVar[type[Piece]] = Character
    vehicle_scale: ClassVar[bool] = True
    by_radio: ClassVar[bool] = True
    defence_skill: ClassVar[str] = "Piloting"
    evading: ClassVar[str] = "evading"
    stand_in: ClassVar[str] = "Hunter"
    unlisted: ClassVar[tuple[str, ...]] = (*Fighter.unlisted, "pilot", "driving")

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
    carrier: bool = False  # it seats one squad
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

    def attempt(self, rules: HeavyGearRules, skill: str, specialties: Iterable[str] = ()) -> Attempt:
        return crews_attempt(rules, self.crew, skill)

    @property
    def has_smoke(self) -> bool:
        return self.smoke > 0

    @property
    def pilot_id(self) -> PieceId | None:
        return self.pilot

    def threat_value(self, rules: HeavyGearRules) -> int:
        """What it is worth with its crew."""
        return max(1, round(self._threat * rules.crew[self.crew].threat))

    @property
    def _threat(self) -> int:
        """One that has no threat value counts as a Hunter."""
        return self.threat or int(data.load("heavy_gear_stock")["vehicles"]["Hunter"]["threat"])

    @property
    def fighting_strength(self) -> int:
        return 0 if self.out_of_action else self._threat

    def strength_under(self, rules: HeavyGearRules) -> int:
        return 0 if self.out_of_action else self.threat_value(rules)

    @property
    def current_armor(self) -> int:
        return max(0, self.armor - self.damage.armor)

    def armor_against(self, *, frontal: bool) -> int:
        return self.current_armor + (self.front_armor if frontal else 0)

    def harms(
        self, rules: HeavyGearRules, location: Location, *, frontal: bool, sweeps: bool = False
    ) -> tuple[tuple[int, Harm], ...]:
        light, heavy, overkill = rules.vehicle_damage.thresholds(max(1, self.armor_against(frontal=frontal)))
        return (overkill, "overkill"), (heavy, "heavy"), (light, "light")

    @property
    def current_maneuver(self) -> int:
        return self.maneuver - self.damage.maneuver

    def current_fire_control(self, rules: HeavyGearRules) -> int:
        return rules.vehicle_damage.no_fire_control if self.damage.fire_control_lost else self.fire_control

    def control_of(self, rules: HeavyGearRules, weapon: Weapon) -> tuple[int, str]:
        return (self.current_maneuver, "Maneuver") if weapon.skill == "Piloting" else super().control_of(rules, weapon)

    def unaided_comms(self, rules: HeavyGearRules) -> int:
        own = self.automated_comms
        return super().unaided_comms(rules) if own is None else own - self.damage.comms

    def stealth_under(self, rules: HeavyGearRules) -> int:
        return self.stealth

    def size_under(self, rules: HeavyGearRules) -> int:
        return self.size

    @property
    def current_mode(self) -> Mode:
        return self.mode or ("walk" if self.walk.top else "ground")

    @property
    def legless(self) -> bool:
        return bool(self.ground.top and not self.walk.top)

    def speed(self, mode: Mode) -> Speed:
        if self.damage.immobilised:
            return Speed()
        rated = self.walk if mode == "walk" else self.ground
        if not (self.damage.speed or self.damage.speed_halvings):
            return rated
        return Speed(combat=self.damage.slowed(rated.combat), top=self.damage.slowed(rated.top))

    @property
    @memoised
    def closing_speed(self) -> int:
        """The most hexes that it could cover in a round, and still attack well."""
        return max(self.speed(mode).combat for mode in MODES)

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

    def firing_speed(self, *, mapped: bool) -> SpeedBand:
        """On a map, by the points spent so far this round. Without one, by its last declared move."""
        if not mapped:
            return band_of(self.hexes_moved, self.speed(self.current_mode).combat)
        driving = self.driving
        return "top speed" if driving.at_top else faster(driving.band, driving.held_to)

    def motion(self, rules: HeavyGearRules) -> tuple[int, str]:
        hexes = self.hexes_moved
        reason = f"for moving {counted(hexes, 'hex', 'hexes')}" if hexes else "stationary"
        return rules.motion_after(hexes).defence, reason

    def concealment(self, rules: HeavyGearRules) -> int:
        return rules.motion_after(self.hexes_moved).concealment

    def at_rest(self) -> Self:
        return self if self.driving.entered else self.but(hexes=0)

    def held(self, named: SpeedBand | None) -> Self:
        if self.driving.held_to:
            return self
        band = faster(self.firing_speed(mapped=True), named)
        return self.but(driving=self.driving.but(held_to=band), hexes=0 if band == "stationary" else self.hexes)

    def at_last_speed(self) -> Self:
        if self.driving.held_to:
            return self
        # One that starts the combat hidden has been lying in wait.
        first = "stationary" if self.hidden else self.firing_speed(mapped=False)
        return self.but(driving=self.driving.but(held_to=self.driving.last_band or first))

    @property
    def has_arms(self) -> bool:
        """A card doesn't say, so this goes by its size and whether it walks."""
        return bool(self.walk.top) and self.size < STRIDER

    def arms(self) -> Sequence[Weapon]:
        """With any punch and kick last."""
        blows = ((PUNCH, "Gunnery", self.has_arms), (KICK, "Piloting", self.walk.top))
        taken = {weapon.name for weapon in self.weapons}
        own = ((name, skill) for name, skill, able in blows if able and name not in taken)
        return [*self.weapons, *(blow(name, self.size, skill) for name, skill in own)]

    def require_usable(self, weapon: Weapon) -> None:
        if weapon.name == KICK and self.damage.immobilised:
            raise Refusal(f"{self.name} is immobilised, and can't kick. Name another weapon.")
        super().require_usable(weapon.but(destroyed=True) if self.damage.disarmed else weapon)

    def shots_for(self, rules: HeavyGearRules, weapon: Weapon, rof: int) -> int:
        return int(rules.burst.rockets**rof) if weapon.rockets else rof * rules.burst.vehicle

    def skill_with(self, weapon: Weapon) -> str:
        return "Piloting" if weapon.skill == "Piloting" else "Gunnery"

    def defence_modifiers(
        self, rules: HeavyGearRules, arc: Arc, cover: Cover, combine: Callable[[Modifiers], Modifiers]
    ) -> Modifiers:
        evasive = rules.defence.evasive * self.turn.evasive
        agility = [self.motion(rules), (self.current_maneuver, "Maneuver"), (evasive, "evasive")]
        return *combine(agility), (rules.arc[arc], arc)

    def rating(self, system: System) -> int | None:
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
    def is_hurt(self) -> bool:
        return bool(self.damage.armor or self.damage.immobilised)

    @property
    @memoised
    def out_of_action(self) -> str | None:
        if self.damage.destroyed or self.current_armor == 0:
            return "destroyed"
        if self.damage.casualties >= self.crew_size:
            return "crewless"
        return "empty" if self.empty else None

    def objection_to_carrying(self, riders: Sequence[Piece]) -> str | None:
        if not self.carrier or self.out_of_action:
            return super().objection_to_carrying(riders)
        if not all(isinstance(rider, Fighter) for rider in riders):
            return "can't carry that"
        return "seats only one squad" if riders[1:] else None

    def after_round(self) -> Self:
        at_top = self.top_speed and self.driving.band == "top speed"  # one that didn't keep it up drops back
        driving = Driving(at_top=at_top, last_band=self.driving.band)
        rested = super().after_round().but(top_speed=at_top, driving=driving)
        return rested.damaged(shaken_rounds=max(0, self.damage.shaken_rounds - 1))

    def after_combat(self) -> Self:
        unboosted = {f"{jammer}_state": Emission(on=self.emission(jammer).on) for jammer in JAMMERS}
        return super().after_combat().damaged(shaken_rounds=0).but(top_speed=False, driving=Driving(), **unboosted)

    def detached(self) -> Self:
        return super().detached().but(pilot=None, hull_down=False, obscurement=0)

    def back_in_combat(self, left: Self) -> Self:
        return super().back_in_combat(left).but(top_speed=left.top_speed, driving=left.driving)

    def restored(self) -> Self:
        return self.rearmed().but(damage=Damage())
