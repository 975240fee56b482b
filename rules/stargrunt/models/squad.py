"""An infantry squad's card."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.core.memo import memoised
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.dice.ladder import LADDER
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.battery import Battery, bands, impact
from rules.stargrunt.models.dice import Die, HitDice, Impact
from rules.stargrunt.models.hindrances import STANDING_DEEDS, Deed, Hindrance
from rules.stargrunt.models.unit import ACTIONS, MAX_FIGURES, Cover, Facing, Figure, Unit
from rules.stargrunt.models.weapons import (
    AnySmallArm,
    AnySupport,
    SmallArm,
    SupportWeapon,
    name_of,
    small_arm,
    support_weapon,
)

MAX_SUPPORT = 3
_PLACES = ("", "second ", "third ", "fourth ")
BEST_IMPROVISED = 8  # on a card, where it stands for the best that the rules allow

AntiTank: TypeAlias = Literal["none", "improvised", "specialized"]
Tool: TypeAlias = Literal["improvised", "specialized", "explosives"]
CarriedTool: TypeAlias = Literal["none", Tool]
CloseCombat: TypeAlias = Literal["none", "pistol or blade", "shotgun", "flamer"]


class Squad(Unit):
    """Infantry. Its last figures carry the support weapons, and the one before them is the medic if it has one."""

    noun: ClassVar[str] = "squad"
    deeds: ClassVar[tuple[Deed, ...]] = ("move", "fire", "breach", "assault")
    recovery_actions: ClassVar[int] = ACTIONS  # that a try at getting over panic takes
    weapon_columns: ClassVar[tuple[str, ...]] = ("support", "small arms", "missile", "close combat")
    unlisted: ClassVar[tuple[str, ...]] = (*Unit.unlisted, "aboard")

    kind: Literal["squad"] = "squad"
    small_arms: AnySmallArm = "advanced assault rifle"
    other_arms: Annotated[tuple[AnySmallArm, ...], Field(max_length=MAX_FIGURES)] = ()  # of its first figures, one each
    support: Annotated[tuple[AnySupport, ...], Field(max_length=MAX_SUPPORT)] = ("SAW",)
    anti_tank: AntiTank = "improvised"
    improvised_impact: Literal[4, 6, 8] = 8
    breaching_tool: CarriedTool = "explosives"
    medic: bool = False
    leader: Figure = 1
    in_position: bool = False
    defences: bool = False
    fired_on: bool = False  # fire has suppressed it before
    close_combat: CloseCombat = "none"
    terror: bool = False  # the players have agreed that it terrifies
    fast: bool = False  # light troops, or fast power armor
    encumbered: bool = False
    panicked: bool = False
    panic_tested: bool = False
    aboard: PieceId | None = None

    @property
    def power_armored(self) -> bool:
        return self.body_armor in ("light power", "heavy power")

    @property
    def looks_armored(self) -> bool:
        return self.power_armored

    @property
    def terrifies(self) -> bool:
        return self.terror or self.close_combat == "flamer"

    @property
    def gait(self) -> str:
        return "power armor" if self.power_armored else "infantry"

    def base_move(self, rules: StargruntRules) -> int:
        return rules.base_move[f"fast {self.gait}" if self.fast else self.gait]

    def move_die(self, rules: StargruntRules) -> int:
        base = self.base_move(rules)
        return Die("move", "", base, steps=rules.movement.laden).sides if self.encumbered or self.carried else base

    @property
    def riding(self) -> bool:
        return self.aboard is not None

    @property
    def has_smoke(self) -> bool:
        return True

    @property
    def dug_in(self) -> bool:
        return self.in_position

    @property
    def in_panic(self) -> bool:
        return self.panicked

    @property
    def hindrances(self) -> list[Hindrance]:
        found = super().hindrances
        if self.aboard:
            every = (*self.deeds, *STANDING_DEEDS)
            found.insert(0, Hindrance("it is aboard a vehicle", every, "Get out with /squad disembark."))
        if self.suppression:
            markers = counted(self.suppression, "marker")
            found.append(Hindrance("it is suppressed", self.deeds, f"Remove its {markers} with /squad unsuppress."))
        return found

    @property
    def carried(self) -> int:
        """How many casualties it has to carry."""
        own = self.who_is("wounded") + self.who_is("stabilised") if self.wounded or self.stabilised else ()
        return len(own) + len(self.patients)

    @property
    def seats_taken(self) -> int:
        return len(self.fit) + self.carried

    def berths(self, rules: StargruntRules) -> int:
        return max(0, rules.casevac.carry * len(self.fit) - self.carried)

    @property
    def shelter(self) -> Cover:
        return "hard" if self.defences else self.cover

    @property
    def gunners(self) -> dict[int, str]:
        return dict(zip(range(self.figures, 0, -1), self.support, strict=False))

    @property
    def manned(self) -> list[str]:
        fit = self.fit
        return [weapon for figure, weapon in self.gunners.items() if figure in fit]

    def _told_apart(self, support: Iterable[str]) -> list[str]:
        """Their names. Each weapon fires once an activation, so twins are "SAW" and "second SAW"."""
        seen, names = Counter([name_of(self.small_arms)]), []
        for name in map(name_of, support):
            names.append(_PLACES[seen[name]] + name)
            seen[name] += 1
        return names

    @memoised
    def support_weapons(self, rules: StargruntRules) -> Sequence[SupportWeapon]:
        """Those whose gunners are fit."""
        named = zip(self.manned, self._told_apart(self.manned), strict=True)
        return [support_weapon(rules, weapon)._replace(name=name) for weapon, name in named]

    @memoised
    def rifles(self, rules: StargruntRules) -> Sequence[SmallArm]:
        """One for each fit figure who is no gunner."""
        usual, gunners = small_arm(rules, self.small_arms), self.gunners
        others = {figure: small_arm(rules, weapon) for figure, weapon in enumerate(self.other_arms, start=1)}
        return [others.get(figure, usual) for figure in self.fit if figure not in gunners]

    @property
    def guns(self) -> list[str]:
        """All its small arms fire as one, under the name of the usual kind."""
        return [name_of(self.small_arms), *self._told_apart(self.gunners.values())]

    @property
    @memoised
    def fires_together(self) -> bool:
        return 0 < len(self.manned) < len(self.fit)

    def prefers_missile(self, rules: StargruntRules, target: Unit) -> bool:
        return target.proof_against_small_arms and self.missiles_left(rules) != 0

    def gun(self, rules: StargruntRules, name: str | None, target: Unit, inches: float) -> Battery:
        support = self.support_weapons(rules)
        if name and name != name_of(self.small_arms):
            if (weapon := next((weapon for weapon in support if weapon.name == name), None)) is None:
                raise Refusal(f"{self.name}'s {name} gunner is down. Fire another weapon, or try /squad treat.")
            return self._alone(rules, weapon)
        try:
            rifles = self._rifles_that_bear(rules, target, inches)
        except Refusal:
            if name or not support:
                raise
            return self._alone(rules, max(support, key=lambda weapon: weapon.impact))
        return _together(
            name_of(self.small_arms), tuple(rifles), () if name else tuple(support), self.quality_die(rules)
        )

    def _rifles_that_bear(self, rules: StargruntRules, target: Unit, inches: float) -> list[SmallArm]:
        rifles, band = self.rifles(rules), self.quality_die(rules)
        if not rifles:
            raise Refusal(f"Only {self.name}'s gunners are left. Name a support weapon.")
        if target.proof_against_small_arms:
            raise Refusal(f"Small arms can't hurt {target.name}. That takes a support weapon or an /assault.")
        away = bands(inches, band)
        if in_reach := [rifle for rifle in rifles if rifle.bands == "any" or rifle.bands >= away]:
            return in_reach
        best = max(rifles, key=lambda rifle: rifle.bands)
        raise Refusal(f"{self.name}'s {best.name}s reach only {best.bands * band}″. Get closer.")

    def _alone(self, rules: StargruntRules, weapon: SupportWeapon) -> Battery:
        dice, blow = (_support_die(weapon),), impact(weapon.impact)
        return Battery(weapon.name, (weapon.name,), dice, blow, self.quality_die(rules))

    def hit_by(
        self, rules: StargruntRules, impact: Impact, cover: Cover, facing: Facing = "front", *, shelled: bool = False
    ) -> HitDice:
        """Being In Position adds to its armor only against shells."""
        armor = (
            Die("armor", self.body_armor, self.armor_die(rules))
            .shifted(rules.cover[cover], f"{cover} cover")
            .shifted(rules.artillery.in_position, "in position", when=shelled and self.in_position)
        )
        return HitDice(impact.die.open_to(armor), armor, len(self.fit), rules.casualties.kill_multiple)

    @property
    def medic_figure(self) -> int | None:
        return self.figures - len(self.gunners) if self.medic else None

    @property
    def led_by(self) -> int | None:
        """Its leader or, once that figure is down, the next in line."""
        return self.leader if self.leader in self.fit else next(iter(self.fit), None)

    def called(self, figure: int) -> str:
        if figure == self.led_by:
            return f"leader {figure}"
        if figure in self.gunners:
            return f"{name_of(self.gunners[figure])} gunner {figure}"
        return f"{'medic' if figure == self.medic_figure else 'trooper'} {figure}"

    @property
    def can_breach(self) -> bool:
        return self.breaching_tool != "none"

    def impact_of(self, rules: StargruntRules, tool: Tool) -> int:
        poor = tool == "improvised" and self.improvised_impact < BEST_IMPROVISED
        return min(self.improvised_impact, rules.tools[tool]) if poor else rules.tools[tool]

    @property
    def fighting_strength(self) -> int:
        return 0 if self.fled or self.confidence == "Routed" else len(self.fit)

    @property
    @memoised
    def out_of_action(self) -> str | None:
        if self.fit:
            return "in flight" if self.fled else None
        return "captured" if self.captured else "wiped out"

    def after_recovery(self, rules: StargruntRules, face: int, *, passed: bool) -> Self:
        """After a try at getting over panic."""
        return self.but(panicked=not passed).heartened(-1 if face == 1 else 0)

    def out_of_position(self) -> Self:
        return self.but(in_position=False)

    def sheltered(self, cover: Cover | None, defences: bool | None) -> Self:
        kept = self.defences and cover in (None, "hard")
        return self.but(cover=cover or self.cover, defences=kept if defences is None else defences)

    def dislodged(self) -> Self:
        return super().dislodged().but(in_position=False, defences=False)

    def detached(self) -> Self:
        return super().detached().but(aboard=None)

    def restored(self) -> Self:
        return super().restored().but(leader=1, in_position=False, fired_on=False, panicked=False, panic_tested=False)


@lru_cache(256)  # the computer asks at every range
def _together(usual: str, rifles: tuple[SmallArm, ...], support: tuple[SupportWeapon, ...], band: int) -> Battery:
    """Mixed small arms add their firepower, and have the impact of the kind that gives the most of it."""
    kinds, total = Counter(rifles), sum(rifle.firepower for rifle in rifles)
    sides = next((sides for sides in LADDER if sides >= total), LADDER[-1])
    sums = " + ".join(f"{count} × {rifle.firepower}" for rifle, count in kinds.items())
    dice = Die("firepower", f"firepower {sums}", sides), *map(_support_die, support)
    chief = max(kinds, key=lambda rifle: (kinds[rifle] * rifle.firepower, -rifle.impact))
    names = [weapon.name for weapon in support]
    name = " + ".join([*(f"{rifle.name}s" for rifle in kinds), *names])
    return Battery(name, (usual, *names), dice, impact(chief.impact), band)


def _support_die(weapon: SupportWeapon) -> Die:
    return Die("support", weapon.name, weapon.die)
