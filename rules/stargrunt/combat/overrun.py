"""An armored vehicle drives through a squad."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.core.refusals import Refusal
from rules.dice.ladder import Success
from rules.dice.silhouette import Modifier
from rules.engine.action import Forecast, Previewable
from rules.engine.scene import Scene
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import HitDice, Volley, blow_on, strike
from rules.stargrunt.combat.contest import Contest, Contested, oppose, quality_die, size_die
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.trials import Trial, Tried, attempt, check_morale, suppress, trial
from rules.stargrunt.movement import Advance, Inches, advance
from rules.stargrunt.turn import Order, activate, as_seen, assume, enemy, own, report, require_able

MOVES = 1

OverrunOutcome: TypeAlias = Literal["short", Success]


@dataclass(frozen=True)
class OverrunPlan:
    vehicle: Afv
    squad: Squad
    distance: float | None

    @property
    def reaction(self) -> Trial:
        return trial(self.squad, "reaction", Modifier(self.vehicle.size_threat, f"size {self.vehicle.size}"))

    def contest(self, *, held: bool) -> Contest:
        """A squad that hasn't held its nerve has just been suppressed."""
        squad = self.squad
        suppressed = bool(squad.suppression) or not held
        defence = (
            quality_die(squad, "defence")
            .shifted(-1, "suppressed", when=suppressed)
            .shifted(+1, "in position", when=squad.in_position)
            .shifted(+1, "field defences", when=squad.defences)
            .shifted(+1, "hasn't moved", when=not squad.turn.moved and not suppressed)
        )
        return Contest((quality_die(self.vehicle).open_to(defence), size_die(self.vehicle)), defence)

    @property
    def blow(self) -> HitDice:
        return blow_on(self.squad, size_die(self.vehicle, "impact"), "none")


@dataclass(frozen=True)
class Overran:
    plan: OverrunPlan
    advance: Advance
    reaction: Tried | None = None
    contested: Contested | None = None
    volley: Volley | None = None

    @property
    def outcome(self) -> OverrunOutcome:
        return self.contested.success if self.contested else "short"


class Overrun(Order, Previewable, tag="Overrun"):
    vehicle: str
    target: str
    moved: bool | None = None
    defences: bool | None = None
    distance: Inches | None = None

    @property
    def command(self) -> str:
        return "overrun"

    def run(self, scene: Scene) -> Overran:
        plan = self._plan(scene)
        vehicle, squad = plan.vehicle, plan.squad
        charge = advance(scene, activate(scene, vehicle), self.distance, MOVES)
        if not charge.arrived:
            return Overran(plan, charge)
        reaction = attempt(scene, squad, plan.reaction)
        if not reaction.passed:
            suppress(scene, squad)
        contested = oppose(scene, plan.contest(held=reaction.passed), vehicle, squad)
        volley = strike(scene, vehicle, squad, contested, plan.blow) if contested.success == "major" else None
        if contested.success != "none":
            suppress(scene, squad)
            check_morale(scene, squad, "overrun")
        report(scene, squad)
        return Overran(plan, charge, reaction, contested, volley)

    def forecast(self, scene: Scene) -> Forecast:
        plan = self._plan(scene)
        holds = odds.of_passing(plan.reaction)
        contact = odds.mixed(
            (chance, odds.on_infantry(plan.contest(held=held), plan.blow, len(plan.squad.fit)))
            for held, chance in ((True, holds), (False, 1 - holds))
        )
        arrives = odds.of_arriving(plan.vehicle.move_die, self.distance, MOVES)
        return Forecast(plan, odds.provided(arrives, contact, "falls short"))

    def _plan(self, scene: Scene) -> OverrunPlan:
        vehicle = own(scene, self.vehicle, Afv, "vehicle")
        if not vehicle.armor:
            raise Refusal(f"{vehicle.name} has armor class 0, and only an armored vehicle can overrun. It can /fire.")
        require_able(vehicle, "overrun")
        squad = as_seen(scene, enemy(scene, self.target, Squad, vehicle), moved=self.moved, defences=self.defences)
        assume(
            scene,
            {
                "clear ground": True,
                "within reach": self.distance is None,
                "no field defences": self.defences is None and not squad.defences,
                f"{squad.name} hasn't moved": self.moved is None and not (squad.turn.moved or squad.suppression),
            },
        )
        return OverrunPlan(vehicle, squad, self.distance)
