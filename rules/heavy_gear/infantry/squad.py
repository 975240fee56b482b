"""A squad's card: ten troopers who move, fire and defend as one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.crew_quality import Crew
from rules.heavy_gear.models.fighter import (
    Amount,
    Arc,
    Cover,
    Fighter,
    Harms,
    Location,
    Modifiers,
    OnFoot,
    Rating,
    SpeedBand,
    System,
    Weapon,
)
from rules.heavy_gear.models.seen import OPEN, seen
from rules.heavy_gear.models.speed_bands import faster

Flak: TypeAlias = Literal["none", "light flak", "heavy flak"]

TROOPERS = 10
MOST_ROF = 10


class Advance(FrozenModel):
    """A squad's last move, and how an attack has bound it this round."""

    hexes: Amount = 0
    band: SpeedBand = "stationary"
    held_to: SpeedBand | None = None


class Volley(FrozenModel):
    """What a squad's latest action this round has fired, and at whom."""

    weapons: tuple[str, ...] = ()
    targets: tuple[PieceId, ...] = ()


class Infantry(OnFoot):
    """A squad of infantry, on the vehicles' scale."""

    noun: ClassVar[str] = "Heavy Gear squad"
    unlisted: ClassVar[tuple[str, ...]] = (*Fighter.unlisted, "aboard", "advance", "volley")
    vehicle_scale: ClassVar[bool] = True
    by_radio: ClassVar[bool] = True
    massed: ClassVar[bool] = True
    defence_skill: ClassVar[str] = "Dodge"
    evading: ClassVar[str] = "evading"
    stand_in: ClassVar[str] = "Infantry squad"

    kind: Literal["infantry"] = "infantry"
    crew: Crew = "Qualified"
    armor: Flak = "light flak"
    comms: Rating = 0
    threat: Annotated[int, Field(ge=1, le=999_999)] = 74  # at Qualified

    fallen: Annotated[tuple[Annotated[int, Field(ge=1, le=TROOPERS)], ...], Field(max_length=TROOPERS)] = ()
    wounds: Annotated[tuple[Amount, ...], Field(max_length=TROOPERS)] = ()  # the damage on each, from trooper 1 on
    aboard: PieceId | None = None
    advance: Advance = Advance()
    volley: Volley = Volley()

    @property
    def standing(self) -> list[int]:
        """The numbers of the troopers who are left."""
        return [trooper for trooper in range(1, TROOPERS + 1) if trooper not in self.fallen]

    @property
    @memoised
    def hands(self) -> Sequence[Weapon]:
        """Each trooper's weapon, from trooper 1 on. The first kind makes room for the others."""
        others = [weapon for weapon in self.weapons[1:] for _ in range(weapon.troopers or 1)][:TROOPERS]
        room = TROOPERS - len(others)
        return [*(first for first in self.weapons[:1] for _ in range(min(room, first.troopers or room))), *others]

    def bearers(self, weapon: Weapon) -> list[int]:
        """The troopers who are standing, and carry that weapon."""
        numbered = enumerate(self.hands, start=1)
        return [trooper for trooper, held in numbered if held.name == weapon.name and trooper not in self.fallen]

    def stamina(self, rules: HeavyGearRules) -> int:
        """The damage that fells an unhurt trooper."""
        return rules.infantry.stamina[self.crew] + rules.infantry.armor.get(self.armor, 0)

    def wound(self, trooper: int) -> int:
        return self.wounds[trooper - 1] if trooper <= len(self.wounds) else 0

    def endurance(self, rules: HeavyGearRules) -> dict[int, int]:
        """The damage that would fell each trooper who is standing."""
        return {trooper: max(1, self.stamina(rules) - self.wound(trooper)) for trooper in self.standing}

    def harms(self, rules: HeavyGearRules, location: Location, *, frontal: bool, sweeps: bool = False) -> Harms:
        left = self.endurance(rules).values()
        return (max(left, default=1) if sweeps else sum(left), "wiped out"), (1, "losses")

    def attempt(self, rules: HeavyGearRules, skill: str, specialties: Iterable[str] = ()) -> Attempt:
        level = rules.crew[self.crew].level
        hindered = self.armor == "heavy flak" and level < rules.infantry.unhindered_level
        return Attempt(level).plus((rules.infantry.heavy_flak * hindered, "heavy flak"))

    def rating(self, system: System) -> int | None:
        return self.comms if system == "comms" else None

    def stealth_under(self, rules: HeavyGearRules) -> int:
        return rules.infantry.stealth

    def size_under(self, rules: HeavyGearRules) -> int:
        return rules.infantry.size

    @property
    def riding_in(self) -> PieceId | None:
        return self.aboard

    @property
    def dug_in(self) -> bool:
        return bool(self.obscurement)

    # Speed

    def firing_speed(self, *, mapped: bool) -> SpeedBand:
        moved: SpeedBand = self.advance.band if self.turn.moved or not mapped else "stationary"
        return faster(moved, self.advance.held_to)

    @property
    def hexes_moved(self) -> int:
        return 0 if self.out_of_action else self.advance.hexes

    def motion(self, rules: HeavyGearRules) -> tuple[int, str]:
        return 0, "on foot"

    def concealment(self, rules: HeavyGearRules) -> int:
        return rules.motion_after(self.hexes_moved).concealment

    def at_rest(self) -> Self:
        return self.but(advance=Advance(held_to=self.advance.held_to))

    def at_last_speed(self) -> Self:
        return self if self.advance.held_to else self.held(self.advance.band)

    def held(self, named: SpeedBand | None) -> Self:
        if self.advance.held_to:
            return self
        band = faster(self.firing_speed(mapped=True), named)
        return self.but(advance=(Advance() if band == "stationary" else self.advance).but(held_to=band))

    # Attack and defence

    def require_usable(self, weapon: Weapon) -> None:
        super().require_usable(weapon)
        if not self.bearers(weapon):
            raise Refusal(f"{self.name} has nobody left with the {weapon.name}. Name another weapon.")

    def readied(self, rules: HeavyGearRules, weapon: Weapon) -> Weapon:
        return weapon.but(rof=min(MOST_ROF, weapon.rof + rules.infantry.massed.rof(len(self.bearers(weapon)))))

    def shots_for(self, rules: HeavyGearRules, weapon: Weapon, rof: int) -> int:
        return 1

    def skill_with(self, weapon: Weapon) -> str:
        return "Gunnery"

    @property
    def yet_to_fire(self) -> Sequence[Weapon]:
        fired = self.volley.weapons
        return [it for it in self.weapons if fired and it.name not in fired and self.bearers(it) and not it.destroyed]

    def continues_action(self, rules: HeavyGearRules, weapon: Weapon, target: Fighter) -> bool:
        unfired = any(other.name == weapon.name for other in self.yet_to_fire)
        return unfired and len({*self.volley.targets, target.id}) <= rules.infantry.targets

    def after_attack(self, rules: HeavyGearRules, weapon: Weapon, target: Fighter) -> Self:
        so_far = self.volley if self.continues_action(rules, weapon, target) else Volley()
        return self.but(volley=Volley(weapons=(*so_far.weapons, weapon.name), targets=(*so_far.targets, target.id)))

    def defence_modifiers(
        self, rules: HeavyGearRules, arc: Arc, cover: Cover, combine: Callable[[Modifiers], Modifiers]
    ) -> Modifiers:
        return ()

    # As a piece

    @property
    def is_hurt(self) -> bool:
        return bool(self.fallen or any(self.wounds))

    @property
    def out_of_action(self) -> str | None:
        return "destroyed" if len(set(self.fallen)) == TROOPERS else None

    @property
    def fighting_strength(self) -> int:
        return self._share_of(self.threat)

    def strength_under(self, rules: HeavyGearRules) -> int:
        return self._share_of(self.threat * rules.crew[self.crew].threat)

    def _share_of(self, threat: float) -> int:
        return 0 if self.out_of_action else max(1, round(threat * len(self.standing) / TROOPERS))

    def after_round(self) -> Self:
        return super().after_round().but(advance=self.advance.but(held_to=None), volley=Volley())

    def after_combat(self) -> Self:
        return super().after_combat().but(advance=Advance(), volley=Volley())

    def back_in_combat(self, left: Self) -> Self:
        return super().back_in_combat(left).but(advance=left.advance, volley=left.volley)

    def detached(self) -> Self:
        return super().detached().but(aboard=None, obscurement=0)

    def restored(self) -> Self:
        return self.rearmed().but(fallen=(), wounds=())


@seen.register(Infantry)
def _from_outside(squad: Infantry, assumed: dict[str, Any]) -> Infantry:
    """Its quality, armor and weapons are only its profile's."""
    plain = {name: getattr(squad, name) for name in (*OPEN, "fallen", "wounds", "aboard", "advance")}
    return Infantry(**{name: assumed[name] for name in Infantry.model_fields} | plain)
