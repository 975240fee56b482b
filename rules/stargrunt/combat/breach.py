"""A squad makes a hole in a wall or a door."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from rules.core.refusals import Refusal
from rules.core.text import Name
from rules.dice.chances import die, through
from rules.engine.action import Forecast, Previewable
from rules.engine.scene import Reminder, Scene
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import Blast, blast
from rules.stargrunt.combat.contest import Die
from rules.stargrunt.combat.penetration import Pierce, Pierced, try_armor
from rules.stargrunt.models.spot import Spot, Structure
from rules.stargrunt.models.squad import Squad, Tool
from rules.stargrunt.morale.trials import check_morale
from rules.stargrunt.turn import Order, activate, assume, enemy, own, report, require_able

MAX_SPOTS = 200
COLLATERAL_CLASS = 1

Hole: TypeAlias = Literal["none", "small", "full"]
Impact: TypeAlias = Literal[4, 6, 8, 10, 12]

_HOLES: dict[Hole, str] = {"none": "no hole", "small": "a small hole", "full": "a hole to walk through"}


@dataclass(frozen=True)
class BreachPlan:
    squad: Squad
    spot: Spot
    pierce: Pierce
    double_is_enough: bool
    behind: Squad | None  # whoever explosives would catch

    def hole(self, impact_face: int, armor_face: int) -> Hole:
        impact, armor = self.pierce.impact_score(impact_face), self.pierce.armor_score(armor_face)
        if impact > 2 * armor or (impact == 2 * armor and self.double_is_enough):
            return "full"
        return "small" if impact > armor else "none"


@dataclass(frozen=True)
class Breached:
    plan: BreachPlan
    pierced: Pierced
    hole: Hole
    spot: Spot  # as it is left
    collateral: Blast | None = None


class Breach(Order, Previewable, tag="Breach"):
    repeatable: ClassVar[bool] = True

    squad: str
    structure: Structure
    spot: Name | None = None
    tool: Tool | None = None
    impact: Impact | None = None
    behind: str | None = None

    @property
    def command(self) -> str:
        return "breach"

    def run(self, scene: Scene) -> Breached:
        plan = self._plan(scene)
        pierced = try_armor(scene, plan.pierce, activate(scene, plan.squad))
        hole = plan.hole(pierced.impact_face, pierced.armor_face)
        if hole == "none":
            return Breached(plan, pierced, hole, plan.spot)
        spot = plan.spot.but(open=True) if hole == "full" else plan.spot.but(small_holes=plan.spot.small_holes + 1)
        scene.change(breaches=scene.table.breaches | {spot.key: spot})
        if plan.behind is None:
            return Breached(plan, pierced, hole, spot)
        collateral = blast(scene, plan.behind, COLLATERAL_CLASS)
        check_morale(scene, plan.behind)
        report(scene, plan.behind)
        return Breached(plan, pierced, hole, spot, collateral)

    def forecast(self, scene: Scene) -> Forecast:
        plan = self._plan(scene)
        holes = through(plan.hole, die(plan.pierce.impact.sides), die(plan.pierce.armor_die))
        return Forecast(plan, {words: holes.get(hole, odds.NEVER) for hole, words in _HOLES.items()})

    def _plan(self, scene: Scene) -> BreachPlan:
        squad = own(scene, self.squad, Squad)
        if squad.breaching_tool == "none":
            raise Refusal(f"{squad.name} has nothing to breach with. Equip it with /edit field:breaching tool.")
        require_able(squad, "breach")
        tool, spot = self.tool or squad.breaching_tool, self._spot(scene)
        behind = enemy(scene, self.behind, Squad, squad, "behind") if self.behind else None
        if behind and tool != "explosives":
            scene.tell(Reminder(f"Only explosives would hurt {behind.name} behind it."))
            behind = None
        assume(
            scene,
            {
                tool: self.tool is None,
                "the same spot as before": self.spot is None and spot.small_holes > 0,
                "nobody behind it": tool == "explosives" and not self.behind,
            },
        )
        pierce = Pierce(Die("impact", tool, self.impact or squad.impact_of(tool)), 1, spot.armor, spot.structure)
        return BreachPlan(squad, spot, pierce, scene.table.settings.breach == "at-least-double", behind)

    def _spot(self, scene: Scene) -> Spot:
        fresh = Spot(structure=self.structure, name=self.spot or "")
        known = scene.table.breaches.get(fresh.key)
        if known is None and len(scene.table.breaches) >= MAX_SPOTS:
            raise Refusal(f"I remember {MAX_SPOTS} holed spots at most. Use one of those; /combat end forgets them.")
        if known and known.open and known.name:
            raise Refusal(f"There is already a way through at “{known.name}”. Name another spot.")
        return known if known and not known.open else fresh
