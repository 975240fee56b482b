"""Direct fire, at infantry or at a vehicle."""

from dataclasses import dataclass
from typing import ClassVar

from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.dice.ladder import LADDER
from rules.engine.action import Forecast, Previewable
from rules.engine.scene import Scene
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import HitDice, Volley, blow_on, strike
from rules.stargrunt.combat.contest import Contest, Contested, Die, oppose, quality_die
from rules.stargrunt.combat.penetration import Penetration, Pierce, penetrate
from rules.stargrunt.combat.weapons import Battery, bands, bring_to_bear
from rules.stargrunt.models.afv import Afv, Facing
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import TABLES, Cover, Unit
from rules.stargrunt.morale.trials import Cause, check_morale, suppress
from rules.stargrunt.movement import Inches
from rules.stargrunt.turn import Order, activate, as_seen, assume, enemy, own, report, require_able


@dataclass(frozen=True)
class FirePlan:
    shooter: Unit
    target: Squad | Afv
    battery: Battery
    inches: float
    contest: Contest
    facing: Facing

    def blow(self, squad: Squad) -> HitDice:
        return blow_on(squad, Die("impact", "", self.battery.impact), squad.shelter)

    def pierce(self, afv: Afv) -> Pierce:
        impact = Die("impact", "", self.battery.impact)
        return Pierce(impact, self.battery.weapon_class, afv.armor_on(self.facing), self.facing)


@dataclass(frozen=True)
class UnitFired:
    plan: FirePlan
    contested: Contested
    effect: Volley | Penetration | None = None


class FireAt(Order, Previewable, tag="FireAt"):
    repeatable: ClassVar[bool] = True

    shooter: str
    target: str
    range: Inches
    weapon: str | None = None
    cover: Cover | None = None
    facing: Facing | None = None

    @property
    def command(self) -> str:
        return "fire"

    def run(self, scene: Scene) -> UnitFired:
        plan = self._plan(scene)
        shooter, target = activate(scene, plan.shooter), plan.target
        contested = oppose(scene, plan.contest, shooter, target)
        if contested.success == "none":
            return UnitFired(plan, contested)
        suppress(scene, target)
        effect: Volley | Penetration | None = None
        if isinstance(target, Afv):
            effect = penetrate(scene, shooter, target, plan.pierce(target), contested.success)
        else:
            if contested.success == "major":
                effect = strike(scene, shooter, target, contested, plan.blow(target))
            causes: list[Cause] = [] if target.fired_on else ["first suppressed"]
            scene.put(scene.latest(target).but(fired_on=True))
            check_morale(scene, target, *causes)
        report(scene, target)
        return UnitFired(plan, contested, effect)

    def forecast(self, scene: Scene) -> Forecast:
        plan = self._plan(scene)
        if isinstance(plan.target, Afv):
            return Forecast(plan, odds.on_vehicle(plan.contest, plan.pierce(plan.target)))
        return Forecast(plan, odds.on_infantry(plan.contest, plan.blow(plan.target), len(plan.target.fit)))

    def _plan(self, scene: Scene) -> FirePlan:
        shooter = own(scene, self.shooter, Unit, "shooter")
        require_able(shooter, "fire")
        target = as_seen(scene, enemy(scene, self.target, Unit, shooter), cover=self.cover)
        assert isinstance(shooter, Squad | Afv) and isinstance(target, Squad | Afv)
        battery = bring_to_bear(shooter, target, self.range, self.weapon)
        contest = Contest((quality_die(shooter), *battery.dice), _range_die(target, self.range, battery.band))
        shelter = "no" if target.shelter == "none" else target.shelter
        assume(
            scene,
            {f"{shelter} cover": self.cover is None, "front armor": isinstance(target, Afv) and not self.facing},
        )
        return FirePlan(shooter, target, battery, self.range, contest, self.facing or "front")


def _range_die(target: Unit, inches: float, band: int) -> Die:
    away = bands(inches, band)
    die = (
        Die("range", "range", LADDER[0])
        .shifted(away - 1, f"for {away} bands of {band}″")
        .shifted(TABLES["cover"][target.shelter], f"{target.shelter} cover")
        .shifted(+1, "in position", when=isinstance(target, Squad) and target.in_position)
    )
    if die.overflow:
        why = listed(f"+{steps} {reason}" for steps, reason in die.shifts)
        reach = (away - die.overflow) * band
        raise Refusal(f"That fire would have no effect: {why} takes the range die past d12. Get within {reach}″.")
    return die
