"""An attack on a piece, by and against any kind of fighter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Annotated, Any

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.dice.silhouette import nonzero
from rules.engine.action import Action, Forecast
from rules.engine.checks import Staked, pool_size
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import seen_piece
from rules.engine.series import Listing, Series
from rules.engine.view import TableView
from rules.heavy_gear.combat import indirect, prospects, shot, waiting, weapons
from rules.heavy_gear.combat.aspect import aspect
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.combat.shot import Burst, Measured, Shot
from rules.heavy_gear.combat.waiting import Declared
from rules.heavy_gear.damage import hits
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.fighter import Arc, Fighter, Location, Obscurement, Rating, SpeedBand, Weapon
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Measure
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines, watching
from rules.heavy_gear.sensors.lines import Line
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import finding, readiness
from rules.heavy_gear.units.appearance import assumed_profile
from rules.map.hexes import Hex

FULL_ROF = 10
CALLED: tuple[Location, ...] = ("head", "vitals", "right arm", "left arm", "right leg", "left leg")


class AttackOptions(Staked):
    """What /attack hands on as it was typed."""

    location: Location | None = None
    arc: Arc | None = None
    obscurement: Obscurement | None = None
    modifier: Rating = 0
    speed: SpeedBand | None = None  # on a map, a faster band than it has reached, so that it can move on


class Attack(AttackOptions, CombatAction[Shot], tag="hg.attack", command="attack", by="attacker"):
    """Attack one target with one weapon."""

    in_battle = LegalOrder("weapon", "rof", "also", "location", "speed", "indirect", "spotter")

    attacker: PieceId
    target: PieceId
    weapon: int = 0  # its place among those that the attacker carries
    rof: Annotated[int, Field(ge=0, le=FULL_ROF)] = 0  # the most to use; 0 is a single shot
    also: tuple[PieceId, ...] = ()  # more targets, to walk a burst onto
    range: Measure | None = None  # with none, as the map has it or as it was last given
    indirect: bool = False
    spotter: PieceId | None = None  # with none, a tag or the best spotter

    def plan(self, table: Table, actor: Actor) -> Shot:
        lined_up = self.line_up(table, actor)
        readiness.require_shot(table, lined_up.attacker, lined_up.weapon, lined_up.target)
        readiness.require_steady(lined_up.attacker)
        stake = self.stake(table, actor, lined_up.attacker, lined_up.attack)
        if waiting.has_a_say(table, actor, lined_up.target):
            waiting.require_room(table)
        if (self.range, self.arc, self.obscurement) != (None, None, None):
            attacker, target = lined_up.attacker, lined_up.target
            ground_under(table, attacker, target).require_overruling(
                actor, f"{attacker.name}'s attack on {target.name}"
            )
        return lined_up if stake == lined_up.stake else replace(lined_up, stake=stake)

    def line_up(self, table: Table, actor: Actor) -> Shot:
        """The shot, if this weapon can make it."""
        rules, attacker = rules_of(table), self.firer(table, actor)
        weapon, burst = shot.loaded(rules, attacker, self.weapon, self.rof)
        targets = [self.aimed_at(table, actor, piece) for piece in dict.fromkeys([self.target, *self.also])]
        if attacker.massed and targets[1:]:
            raise Refusal(f"{attacker.name} fires each weapon at one target. Leave also out, and attack with another.")
        if len(targets) > burst.rof + 1:
            most = counted(burst.rof + 1, "target")
            raise Refusal(f"A burst of ROF {burst.rof} from the {weapon.name} walks onto {most} at most. Name fewer.")
        if self.indirect and targets[1:]:
            raise Refusal("Indirect fire can't be walked. Leave also out.")
        walks = rules.burst.walk_metres
        for last, target in () if attacker.vehicle_scale else pairwise(targets):
            if (gap := lines.between(table, last, target)) and gap.metres > walks:
                raise Refusal(f"{target.name} is {gap.metres} m from {last.name}, and a burst walks {walks} m at most.")
        spotter = seen_piece(table, actor, self.spotter, Fighter) if self.spotter else None
        first, *others = (self._at(table, attacker, weapon, burst, target, spotter, len(targets)) for target in targets)
        return replace(first, walked=tuple(others)) if others else first

    def firer(self, table: Table, actor: Actor) -> Fighter:
        """The attacker, at the speed that counts for the shot."""
        return speeds.held(table, readiness.own_unit(table, actor, self.attacker), self.speed)

    def aimed_at(self, table: Table, actor: Actor, target: PieceId) -> Fighter:
        """The target, at the speed that counts for its defence."""
        return readiness.target(table, actor, target)

    def _at(
        self,
        table: Table,
        attacker: Fighter,
        weapon: Weapon,
        burst: Burst,
        target: Fighter,
        spotter: Fighter | None,
        targets: int,
    ) -> Shot:
        rules = rules_of(table)
        hits.require_location(target, self.location)
        call = indirect.arrange(table, attacker, weapon, target, spotter) if self.indirect else None
        ground = ground_under(table, attacker, target)
        ground.require_arc(attacker, weapon, target)
        if not call and self.obscurement is None:
            ground.require_sight(attacker, target)
        line = ground.line(attacker, target)
        lie = aspect(
            rules, line, target, call.sighting if call else watching.sighting(table, attacker, target), self.obscurement
        )
        measure = line.measure_for(weapon) if self.range is None else self.range
        if (measure, self.arc) != (lie.measure, None):
            lie = lie._replace(measure=measure, arc=self.arc or lie.arc)
        gun = shot.gun(table, attacker, (weapon, burst), target, self.location, call, targets - 1)
        if (aimed := shot.aim(gun, speeds.attacking(table, attacker), lie)) is None:
            raise ranges.out_of_reach(rules, attacker, weapon, lie.measure)
        modifier = self.modifier, "modifier"
        return Shot(
            attacker,
            target,
            weapon,
            burst,
            lie.measure,
            aimed.reach,
            self.location,
            call,
            nonzero(aimed.obscured, *gun.circumstances, modifier),
            attack=aimed.attack.plus(modifier),
            defence=defence(table, target, lie.arc, gun.melee),
            hit=replace(gun.hit, frontal=lie.arc == "front"),
            arc=lie.arc,
            measured=Measured.of(line, -aimed.obscured.value) if isinstance(line, Line) else None,
        )

    def asides(self, table: Table, plan: Shot) -> Iterator[Assumed | Reminder]:
        attacker, target, measure = plan.attacker, plan.target, plan.measure
        if self.range is None and plan.weapon.range and not plan.measured:
            yield Assumed(
                plan.reach.name if measure is None else f"{ranges.spoken(rules_of(table), measure, attacker)} as before"
            )
        yield from ground_under(table, attacker).assumed_speeds(attacker, target)
        if table.settings.night == "on" and not (plan.call or watching.sighting(table, attacker, target)):
            yield Reminder(f"It is night, and {attacker.name} hasn't detected {target.name} this round.")

    def blast_centre(self, table: Table, plan: Shot) -> Hex | None:
        return plan.measured.hex if plan.measured and plan.weapon.area is not None else None

    def apply(self, ctx: ActionContext, plan: Shot) -> Attacked | Declared:
        corrections = {"arc": None, "obscurement": None} if plan.measured else {}
        again = self.but(range=None, chips=0, points=0, **corrections)
        finding.remember(ctx, ctx.put(plan.attacker), ctx.actor.id)  # now held to its speed
        zones.ask_first(ctx, plan.attacker)
        return waiting.open_fire(ctx, plan, again)

    def forecast(self, view: TableView, plan: Shot) -> Forecast:
        target = plan.target

        attack = replace(plan.attack, level=pool_size(view, plan.attacker, plan.attack, plan.stake))
        odds = prospects.effects(view, plan)
        stand_in = assumed_profile(target, view.rules)
        guess = Assumed(f"{target.name}'s card is secret: a stock {stand_in.name}'s values")
        return Forecast(
            replace(plan, attack=attack),
            {words: odds[effect] for effect, words in hits.EFFECTS.items() if effect in odds},
            () if view.reads(target) else (guess,),
            is_estimate(view, plan),
        )


def is_estimate(view: TableView, shot: Shot) -> bool:
    """Whether its odds rest on a stock profile's values, or on its firer's coming unhurt through a zone's fire."""
    return not view.reads(shot.target) or bool(zones.due(view, shot.attacker))


def attacks(view: TableView, unit: Fighter, foes: Sequence[Fighter]) -> Iterator[Attack]:
    """Each weapon at each foe that the map doesn't rule out. With no map, at each band too."""
    targets = [(foe, ground_under(view, unit, foe), _is_in_sight(view, unit, foe)) for foe in foes]
    for (slot, weapon), (foe, ground, in_sight) in product(enumerate(weapons.carried(unit)), targets):
        if not ((in_sight or weapon.indirect) and ground.may_reach(unit, weapon, foe)):
            continue
        bands = ground.to_offer(ranges.BANDS) if weapon.range else [None]
        rates = (0, FULL_ROF) if weapon.rof and not unit.massed else (0,)
        ways = [called_in for called_in, open_to_it in ((False, in_sight), (True, weapon.indirect)) if open_to_it]
        for called_in, rof, band in product(ways, rates, bands):
            yield Attack(attacker=unit.id, target=foe.id, weapon=slot, rof=rof, indirect=called_in, range=band)


def _is_in_sight(view: TableView, unit: Fighter, foe: Fighter) -> bool:
    try:
        ground_under(view, unit, foe).require_sight(unit, foe)
    except Refusal:
        return False
    return True


def special_attacks(view: TableView, unit: Fighter, plain: Sequence[Attack]) -> Listing[Action[Any]]:
    """Shots that leave it free to move on, called shots and walked fire."""
    at, direct = view.position(unit), [attack for attack in plain if not attack.indirect]
    free = at and not conduct(unit, view).is_stuck()
    if free and unit.firing_speed(mapped=True) == "stationary" != unit.held("combat speed").firing_speed(mapped=True):
        yield Series(attack.but(speed=band) for attack in plain for band in ("half combat speed", "combat speed"))
    at_people = (attack for attack in direct if (foe := view.get(attack.target, Fighter)) and foe.has_locations)
    yield Series(attack.but(location=location) for attack in at_people for location in CALLED)
    yield Series(_walked([attack for attack in direct if attack.rof]))


def _walked(bursts: Sequence[Attack]) -> Iterator[Attack]:
    for burst, other in product(bursts, bursts):
        if other.weapon == burst.weapon and other.target > burst.target:
            yield burst.but(also=(other.target,))
