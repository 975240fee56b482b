"""/attack, by and against characters and vehicles."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.dice import chances
from rules.dice.silhouette import Attempt, net, nonzero, total
from rules.engine.action import Assumed, Forecast, PreviewableCommand, Reminder
from rules.engine.checks import Staked, pool_size
from rules.engine.permissions import seen_piece
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat import indirect, shot, waiting, weapons
from rules.heavy_gear.combat.defence import braced, defence
from rules.heavy_gear.combat.firing import Attacked, fire
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.combat.waiting import Declared
from rules.heavy_gear.damage import hits
from rules.heavy_gear.models.character import Location
from rules.heavy_gear.models.fighter import Fighter, Obscurement, Rating
from rules.heavy_gear.models.vehicle import Arc
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Measure
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import finding, readiness
from rules.heavy_gear.units.appearance import assumed_profile

FULL_ROF = 10


class _AttackOptions(Staked):
    location: Location | None = None
    arc: Arc = "front"
    obscurement: Obscurement | None = None
    modifier: Rating = 0


class AttackCommand(_AttackOptions, PreviewableCommand, tag="Attack"):
    """/attack, as typed."""

    target: str
    attacker: str | None = None
    weapon: str | None = None
    range: str | None = None
    burst: bool = False
    rof: Annotated[int, Field(ge=1, le=FULL_ROF)] | None = None
    spotter: str | None = None
    indirect: bool = False

    def resolve(self, scene: Scene) -> "Attack":
        attacker = finding.own(scene, self.attacker, "attacker")
        target = finding.foe(scene, self.target, attacker)
        given = ranges.read(self.range, attacker) if self.range else None
        attack = Attack(
            attacker=attacker.id,
            target=target.id,
            weapon=weapons.slot_named(attacker, self.weapon) if self.weapon else 0,
            range=given,
            rof=self.rof or (FULL_ROF if self.burst else 0),
            indirect=self.indirect or bool(self.spotter),
            spotter=finding.placed(scene, self.spotter, "spotter").id if self.spotter else None,
            **self.options(_AttackOptions),
        )
        if given is not None:
            ranges.remember(scene, attacker, target, given)
        if self.weapon:
            return attack
        at_last_range = attack.but(range=ranges.between(scene.table, attacker, target))
        slot = weapons.first_that_fits(
            attacker,
            lambda slot: at_last_range.but(weapon=slot).line_up(scene.table, scene.actor),
            prefer=lambda weapon: (weapon.indirect or not attack.indirect) + indirect.homes(attacker, weapon, target),
        )
        return attack.but(weapon=slot)


class Attack(_AttackOptions, CombatAction[Shot], tag="hg.attack", command="attack"):
    """Attack one target with one weapon."""

    attacker: PieceId
    target: PieceId
    weapon: int = 0  # its place among those that the attacker carries
    rof: Annotated[int, Field(ge=0, le=FULL_ROF)] = 0  # the most to use; 0 is a single shot
    range: Measure | None = None  # with none, as it was last given
    indirect: bool = False
    spotter: PieceId | None = None  # with none, a tag or the best spotter

    def plan(self, table: Table, actor: Actor) -> Shot:
        lined_up = self.line_up(table, actor)
        readiness.require_action(lined_up.attacker)
        speeds.require_steady(lined_up.attacker)
        stake = self.stake(table, actor, lined_up.attacker, lined_up.attack)
        if waiting.has_a_say(table, actor, lined_up.target):
            waiting.require_room(table)
        return replace(lined_up, stake=stake)

    def line_up(self, table: Table, actor: Actor) -> Shot:
        """The shot, if this weapon can make it."""
        attacker = readiness.own_unit(table, actor, self.attacker)
        target = readiness.target(table, actor, self.target)
        hits.require_location(target, self.location)
        weapon = weapons.usable(attacker, self.weapon)
        spotter = seen_piece(table, actor, self.spotter, Fighter) if self.spotter else None
        call = indirect.arrange(table, attacker, weapon, target, spotter) if self.indirect else None
        burst = shot.burst(attacker, weapon, self.rof)
        # Using a close weapon says that the attacker has closed in since the range was last given.
        measure = ranges.between(table, attacker, target) if self.range is None and weapon.range else self.range
        reach = ranges.reach(attacker, weapon, measure)
        circumstances = nonzero(
            indirect.obscured(table, attacker, weapon, target, call, self.obscurement),
            *shot.circumstances(attacker, weapon, target, self.location),
            (self.modifier, "modifier"),
        )
        return Shot(
            attacker,
            target,
            weapon,
            burst,
            measure,
            reach,
            self.location,
            call,
            circumstances,
            attack=weapons.aim(table, attacker, weapon, reach).plus(*circumstances),
            defence=defence(table, target, self.arc, weapon.skill if weapons.is_melee(attacker, weapon) else None),
            hit=shot.hit(table.settings, attacker, weapon, target, burst.rof, call),
        )

    def asides(self, table: Table, plan: Shot) -> Iterator[Assumed | Reminder]:
        attacker, target, measure = plan.attacker, plan.target, plan.measure
        if self.range is None and plan.weapon.range:
            yield Assumed(plan.reach.name if measure is None else f"{ranges.spoken(measure, attacker)} as before")
        yield from speeds.assumed_speeds(attacker, target)
        if table.settings.night == "on" and not (plan.call or indirect.sighting(table, attacker, target)):
            yield Reminder(f"It is night, and {attacker.name} hasn't detected {target.name} this round.")

    def apply(self, scene: Scene, plan: Shot) -> Attacked | Declared:
        again = self.but(range=None, chips=0, points=0)
        if waiting.has_a_say(scene.table, scene.actor, plan.target):
            return waiting.declare(scene, plan, again)
        return fire(scene, plan, again)

    def forecast(self, view: TableView, plan: Shot) -> Forecast:
        target = plan.target

        def outcome(attacked: int, defended: int) -> str:
            blow = plan.blow(attacked - defended)
            return hits.effect(target, blow.damage, plan.location) if blow else "miss"

        attack = replace(plan.attack, level=pool_size(view, plan.attacker, plan.attack, plan.stake))
        defences = {0: Fraction(1)}
        if plan.defence:
            defences = _totals(replace(braced(target, plan.defence), level=pool_size(view, target, plan.defence)))
        odds = chances.through(outcome, _totals(attack), defences)
        guess = Assumed(f"{target.name}'s card is secret: a stock {assumed_profile(target).name}'s values")
        return Forecast(
            replace(plan, attack=attack),
            {words: odds[effect] for effect, words in hits.EFFECTS.items() if effect in odds},
            () if view.controls(target) else (guess,),
        )


def _totals(attempt: Attempt) -> dict[int, Fraction]:
    return chances.through(lambda natural: total(natural, net(attempt.modifiers)), chances.silhouette(attempt.level))
