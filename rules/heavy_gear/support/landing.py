"""Artillery and air strikes coming down, at the end of a round."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Check, nonzero
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.heavy_gear.combat import blast
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.battlefield import FireMission
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.sensors.watching import sighting
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex


@dataclass(frozen=True)
class FireLanded(Event):
    """Artillery or an air strike has come down. Whoever it caught is told of in events."""

    side: Side
    kind: Literal["artillery", "air"]
    check: Check
    hex: Hex | None  # that it was aimed at, on a map
    target: Fighter | None  # None for those who don't see it
    threshold: int | None = None  # artillery's
    strays: int = 0  # hexes
    escaped: bool = False  # without a map, its target has moved out from under it

    def told_to(self, audience: Audience) -> Self:
        return self if self.target and audience.view.knows(self.target) else replace(self, target=None)


@dataclass(frozen=True)
class TargetLost(Event):
    """A mission has come to nothing, as its target is gone or out of its side's sight."""

    side: Side
    kind: Literal["artillery", "air"]

    def told_to(self, audience: Audience) -> Self | None:
        return self if audience.view.shares([self.side]) else None


class FireDue(Awaited):
    """With kept turns a mission lands once every unit is done, so that its victims can be asked how they defend."""

    task: ClassVar[str] = "bring down its fire"

    kind: Literal["fire due"] = "fire due"
    mission: str

    def automatic(self, table: Table) -> TableRequest:
        return LandFire(mission=self.mission)


class LandFire(Action[FireMission], tag="hg.land-fire", command="support"):
    """Bring down a mission that is due."""

    mission: str

    def plan(self, table: Table, actor: Actor) -> FireMission:
        if actor.automatic and (found := next((it for it in due(table) if it.id == self.mission), None)):
            return found
        raise Refusal("That fire lands by itself, at the end of its round.")

    def apply(self, ctx: ActionContext, plan: FireMission) -> FireLanded | TargetLost:
        return land(ctx, plan, may_wait=True)


def due(table: Table) -> list[FireMission]:
    return [mission for mission in battlefield(table).missions if mission.round <= table.round]


def awaited(table: Table) -> list[FireDue]:
    """One whose side has nobody left to take the step lands as the round closes."""
    steps = (FireDue(side=mission.side, mission=mission.id) for mission in due(table))
    return [step for step in steps if step.players(table)]


def weapon_of(rules: HeavyGearRules, mission: FireMission) -> Weapon:
    numbers = rules.artillery if mission.kind == "artillery" else rules.air_strike
    return Weapon(name=mission.kind, dm=numbers.damage, area=numbers.area, guided=mission.kind == "air")


def attempt(rules: HeavyGearRules, mission: FireMission, target: Fighter | None) -> Attempt:
    """Artillery is aimed at the ground, and an air strike at its target."""
    if mission.kind == "artillery" or target is None:
        return Attempt(rules.artillery.gunnery)
    return Attempt(rules.air_strike.gunnery).plus(
        (rules.air_strike.bonus, "air strike"),
        (0 if target.driven else rules.attack.against_infantry, "against infantry"),
        (_tag_bonus(rules, mission, target), "tagged"),
    )


def blow(rules: HeavyGearRules, mission: FireMission, victim: Fighter, target: Fighter | None) -> Blow:
    """How a margin will turn into damage. It comes from above, so front armor doesn't count."""
    tag = nonzero((-_tag_bonus(rules, mission, target), "for the tag"))
    dm, scale = weapon_of(rules, mission).dm, rules.vehicle_damage.scale
    return Blow(0, dm, True, victim.vehicle_scale, tag, cap=mission.cap, scale=scale)


def land(ctx: ActionContext, mission: FireMission, *, may_wait: bool) -> FireLanded | TargetLost:
    change_battlefield(ctx, missions=tuple(it for it in battlefield(ctx.table).missions if it != mission))
    table, rules, target = ctx.table, rules_of(ctx.table), ctx.table.get(mission.target, Fighter)
    if not (mission.hex or (target and _is_found(table, mission, target))):
        return TargetLost(mission.side, mission.kind)
    roll, weapon = attempt(rules, mission, target), weapon_of(rules, mission)
    rolled = Check(ctx.roll(mission.kind, 6, roll.level), roll.modifiers)
    at = table.position(target) if target else None
    landed = FireLanded(mission.side, mission.kind, rolled, at.hex if at else mission.hex, target)
    if mission.kind == "artillery":
        threshold = rules.artillery.threshold
        strays = max(0, threshold - rolled.total) * rules.artillery.scatter
        escaped = bool(target and not at and target.turn.moved and target.hexes_moved > rules.artillery.area)
        landed = replace(landed, threshold=threshold, strays=strays, escaped=escaped)
    for victim in _victims(ctx, landed, weapon):
        total = None if landed.strays else rolled.total
        blast.strike(ctx, victim, weapon, blow(rules, mission, victim, target), total, may_wait=may_wait)
    return landed


def _victims(ctx: ActionContext, landed: FireLanded, weapon: Weapon) -> list[Fighter]:
    if landed.hex is None:
        caught = not landed.escaped and landed.strays <= (weapon.area or 0)
        return [landed.target] if landed.target and caught else []
    centre = blast.scatter(ctx, landed.hex, landed.strays) if landed.strays else landed.hex
    return blast.within(ctx.table, weapon, centre) if centre else []


def _is_found(table: Table, mission: FireMission, target: Fighter) -> bool:
    if target.hidden or target.is_gone or crew.carrier(table, target):
        return False
    watchers = (unit for unit in crew.units(table, mission.side) if not crew.disabled(table, unit))
    return not table.position(target) or any(sighting(table, unit, target) for unit in watchers)


def _tag_bonus(rules: HeavyGearRules, mission: FireMission, target: Fighter | None) -> int:
    return rules.tag.bonus if target and mission.kind == "air" and mission.side in target.turn.tagged_by else 0
