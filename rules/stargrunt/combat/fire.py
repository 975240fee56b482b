"""Direct fire, at infantry or at a vehicle."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.dice.ladder import LADDER
from rules.engine import names
from rules.engine.action import Assumed, Forecast, PreviewableCommand, Reminder
from rules.engine.request import Request
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.engine.view import TableView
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
from rules.stargrunt.turn import (
    Order,
    OrderCommand,
    activate,
    as_reported,
    assumed,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
)


@dataclass(frozen=True)
class FirePlan:
    """Direct fire, worked out up to the dice."""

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
    """A unit has fired."""

    plan: FirePlan
    contested: Contested
    effect: Volley | Penetration | None = None


class _FireOptions(Request):
    range: Inches
    weapon: str | None = None  # one of `armament`; with none, the first that fits
    cover: Cover | None = None
    facing: Facing | None = None


class FireAtCommand(_FireOptions, OrderCommand, PreviewableCommand, tag="FireAt"):
    """/fire, as typed."""

    shooter: str
    target: str

    def resolve(self, scene: Scene) -> "FireAt":
        shooter = names.acting(scene, self.shooter, Unit, "shooter")
        target = names.target(scene, self.target, Unit, shooter)
        return FireAt(shooter=shooter.id, target=target.id, **self.options(_FireOptions))


class FireAt(_FireOptions, Order[FirePlan], tag="sg.fire", command="fire"):
    """Fire at a squad or a vehicle."""

    shooter: PieceId
    target: PieceId

    def plan(self, table: Table, actor: Actor) -> FirePlan:
        shooter = own_unit(table, actor, self.shooter, Unit)
        require_able(shooter, "fire")
        target = as_reported(enemy_unit(table, actor, self.target, Unit), cover=self.cover)
        assert isinstance(shooter, Squad | Afv) and isinstance(target, Squad | Afv)
        battery = bring_to_bear(shooter, target, self.range, self.weapon)
        contest = Contest((quality_die(shooter), *battery.dice), _range_die(target, self.range, battery.band))
        return FirePlan(shooter, target, battery, self.range, contest, self.facing or "front")

    def asides(self, table: Table, plan: FirePlan) -> list[Assumed | Reminder]:
        target = plan.target
        shelter = "no" if target.shelter == "none" else target.shelter
        assumptions = {
            f"{shelter} cover": self.cover is None,
            "front armor": isinstance(target, Afv) and not self.facing,
        }
        return [*friendly_fire(plan.shooter, target), *assumed(assumptions)]

    def apply(self, scene: Scene, plan: FirePlan) -> UnitFired:
        scene.again = self
        names.remember(scene, plan.shooter)
        shooter, target = activate(scene, plan.shooter), scene.put(plan.target)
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

    def forecast(self, view: TableView, plan: FirePlan) -> Forecast:
        if isinstance(plan.target, Afv):
            return Forecast(plan, odds.on_vehicle(plan.contest, plan.pierce(plan.target)))
        return Forecast(plan, odds.on_infantry(plan.contest, plan.blow(plan.target), len(plan.target.fit)))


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
