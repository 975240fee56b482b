"""/saturate: filling a zone with fire."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from math import ceil
from typing import NamedTuple, Self

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.dice import chances
from rules.dice.silhouette import Attempt, Check, net, total
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.checks import NO_STAKE, Stake, Staked, check, pool_size
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Audience, Event
from rules.engine.ground import fog
from rules.engine.ground.placing import layout, require_position
from rules.engine.ground.threats import enemies_seen
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter, Rating, Weapon
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Measure, Reach
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.lines import Line
from rules.heavy_gear.state import change_battlefield
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, finding, readiness
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.lines import sight
from rules.map.names import parse_waypoints

MAX_ZONES = 20


class Barrage(NamedTuple):
    """The ROF that a weapon can saturate with, and the ammunition that takes."""

    weapon: Weapon
    rof: int
    shots: int


@dataclass(frozen=True)
class ZoneFire(Event):
    """Fire has been put on a zone. Whoever sees the firer is told, but only its side of its ammunition."""

    firer: Fighter
    zone: Zone = field(compare=False)
    ammo: int | None = field(compare=False)

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        return self if view.shares([self.firer.side]) else replace(self, ammo=None) if view.knows(self.firer) else None


@dataclass(frozen=True)
class Saturated(ZoneFire):
    """A zone has come under fire."""

    threshold: int
    width: int  # in metres, for the players to measure a character's zone where no map does
    check: Check


@dataclass(frozen=True)
class SaturationPlan:
    """Saturation fire, worked out up to the dice."""

    firer: Fighter
    barrage: Barrage
    reach: Reach
    modifier: int
    line: Line | None = None  # on a map
    stake: Stake = NO_STAKE

    def attempt(self, table: Table) -> Attempt:
        firer = table.latest(self.firer)
        # For a character's zone, the hex's own terrain counts as its defenders' cover.
        obscured = (-(self.line.obscurement if firer.driven else self.line.between) if self.line else 0, "obscurement")
        return weapons.aim(table, firer, self.barrage.weapon, self.reach).plus(obscured, (self.modifier, "modifier"))


def barrage(rules: HeavyGearRules, firer: Fighter, weapon: Weapon) -> Barrage:
    """The full ROF and its ammunition. Short of that the magazine empties, for an ROF rounded up."""
    needs = rules.saturation
    if firer.massed:
        raise Refusal(f"{firer.name} is a squad, and lays no saturation fire. /attack fires its weapons.")
    if weapon.rof < needs.least_rof:
        rate = f"ROF {weapon.rof}" if weapon.rof else "no rate of fire"
        raise Refusal(f"{firer.name}'s {weapon.name} has {rate}. Saturation takes ROF {needs.least_rof} or more.")
    cost, least = rules.burst.personal, needs.least_shots
    if firer.vehicle_scale:
        cost, least = (needs.rockets, needs.least_rockets) if weapon.rockets else (needs.rounds, needs.least_rounds)
    if weapon.ammo is not None and weapon.ammo < least:
        raise weapons.short_of(firer, weapon, least, "saturation fire")
    shots = cost * weapon.rof if weapon.ammo is None else min(cost * weapon.rof, weapon.ammo)
    return Barrage(weapon, ceil(shots / cost), shots)


def _replaces(firer: Fighter, weapon: Weapon, zone: Zone) -> bool:
    """A vehicle holds one zone with each weapon, so a new one takes the old one's place."""
    return zone.by_vehicle and zone.firer == firer.id and zone.weapon.name == weapon.name


class _SaturateOptions(Staked):
    spread: bool = False
    modifier: Rating = 0


class SaturateCommand(_SaturateOptions, PreviewableCommand, tag="Saturate"):
    """/saturate, as typed."""

    attacker: str | None = None
    weapon: str | None = None
    range: str | None = None
    hex: str | None = None

    def resolve(self, ctx: ActionContext) -> "Saturate":
        firer = finding.own(ctx, self.attacker, "attacker", lambda piece: any(w.rof for w in piece.weapons))
        measure = ranges.read(rules_of(ctx.table), self.range, firer) if self.range else None
        aimed, *wider = parse_waypoints(self.hex) if self.hex else [None]
        if wider[1:]:
            raise Refusal("A zone is one hex, or two when it is spread. Name fewer.")
        saturate = Saturate(
            firer=firer.id,
            range=measure,
            hex=aimed,
            beside=wider[0] if wider else None,
            **self.options(_SaturateOptions) | {"spread": self.spread or bool(wider)},
        )
        if aimed and self.spread and not wider and not firer.driven:
            others = {
                f"{aimed} {place}": str(place) for place in aimed.neighbours() if place in layout(ctx.table).terrain
            }
            raise NeedsChoice(f"Which hex beside {aimed} does the fire spread to?", "hex", others)
        if self.weapon:
            return saturate.but(weapon=weapons.slot_named(firer, self.weapon))
        slot = weapons.first_that_fits(
            firer, lambda slot: saturate.but(weapon=slot).line_up(ctx.table, ctx.actor), lambda w: w.rof > 0
        )
        return saturate.but(weapon=slot)


class Saturate(_SaturateOptions, CombatAction[SaturationPlan], tag="hg.saturate", command="saturate", by="firer"):
    """Fill a zone with fire."""

    in_battle = LegalOrder("weapon", "hex", "beside", "spread")

    firer: PieceId
    weapon: int = 0
    range: Measure | None = None
    hex: Hex | None = None  # on a map
    beside: Hex | None = None  # the second, when spread

    def plan(self, table: Table, actor: Actor) -> SaturationPlan:
        plan = self.line_up(table, actor)
        readiness.require_attack(table, plan.firer)
        stake = self.stake(table, actor, plan.firer, plan.attempt(table))
        if self.range is not None:
            ground_under(table, plan.firer).require_overruling(actor, f"{plan.firer.name}'s saturation fire")
        return replace(plan, stake=stake)

    def line_up(self, table: Table, actor: Actor) -> SaturationPlan:
        """The fire, if this weapon can lay it."""
        firer = speeds.held(table, readiness.own_unit(table, actor, self.firer))
        if self.spread and firer.vehicle_scale:
            raise Refusal("A vehicle saturates one hex, and can't spread its fire. Leave spread out.")
        if len(zones.laid(table)) >= MAX_ZONES:
            raise Refusal(f"{MAX_ZONES} zones are under fire already. End one with /zone lift.")
        rules, weapon = rules_of(table), weapons.usable(firer, self.weapon)
        shots, line = barrage(rules, firer, weapon), self._line(table, firer, weapon)
        reach = ranges.reach(rules, firer, weapon, line.metres if line and self.range is None else self.range)
        if reach.band not in ranges.up_to(farthest := rules.saturation.reach):
            raise Refusal(f"That is {reach.name} for the {weapon.name}. A zone must be within {farthest} range.")
        return SaturationPlan(firer, shots, reach, self.modifier, line)

    def _line(self, table: Table, firer: Fighter, weapon: Weapon) -> Line | None:
        if self.hex is None:
            if table.position(firer):
                raise Refusal(f"{firer.name} is on the map. Say which hex it saturates, with hex.")
            return None
        start = require_position(table, firer)
        layout(table).terrain.require(*filter(None, [self.hex, self.beside]))
        if self.beside and self.beside.distance(self.hex) != 1:
            raise Refusal(f"Fire spreads to a hex beside {self.hex}, and {self.beside} isn't one.")
        if self.beside:
            lines.require_open(firer, lines.line(table, start, Position(hex=self.beside)))
        line = lines.line(table, start, Position(hex=self.hex))
        lines.require_arc(firer, weapon, line)
        lines.require_open(firer, line)
        return line

    def asides(self, table: Table, plan: SaturationPlan) -> Iterator[Assumed]:
        if self.range is None and not plan.line:
            yield Assumed(plan.reach.name)
        yield from ground_under(table, plan.firer).assumed_speeds(plan.firer)

    def blast_centre(self, table: Table, plan: SaturationPlan) -> Hex | None:
        return self.hex

    def apply(self, ctx: ActionContext, plan: SaturationPlan) -> Saturated:
        with acting.action(ctx, ctx.put(plan.firer)) as firer:
            rolled = check(ctx, "attack", firer, plan.attempt(ctx.table), plan.stake)
            weapon = weapons.fire(ctx, firer, plan.barrage.weapon, plan.barrage.shots)
        held = [zone for zone in zones.laid(ctx.table) if not _replaces(firer, weapon, zone)]
        change_battlefield(ctx, zones=tuple(held))
        taken = {zone.number for zone in zones.laid(view_of(ctx.table, ctx.actor.id))}
        number = next(number for number in count(1) if number not in taken)
        zone = self._zone(plan, None if rolled.fumble else rolled.total).but(id=ctx.new_id(), number=number)
        if self.hex:
            zone = zone.but(hex=self.hex, beside=self.beside, known_to=sorted(fog.witnesses(ctx.table, firer)))
            zone = zone if zone.by_vehicle else _over_the_ground(ctx.table, zone, firer)
            fog.record_shot(ctx, firer, self.hex, (), hit=False)
        zones.put(ctx, zone)
        if zone.by_vehicle:
            zones.attack_all_inside(ctx, zone)
        rules = rules_of(ctx.table)
        width = rules.saturation.spread_width if self.spread else rules.saturation.width
        return Saturated(ctx.latest(firer), zone, weapon.ammo, zone.threshold(rules), width, rolled)

    def forecast(self, view: TableView, plan: SaturationPlan) -> Forecast:
        attempt = plan.attempt(view)

        def threshold(natural: int | None) -> int:
            zone = self._zone(plan, None if natural is None else total(natural, net(attempt.modifiers)))
            return zone.threshold(rules_of(view))

        dice = chances.silhouette(pool_size(view, plan.firer, attempt, plan.stake))
        thresholds = sorted(chances.through(threshold, dice).items())
        return Forecast(plan, {f"threshold {value}": chance for value, chance in thresholds})

    def _zone(self, plan: SaturationPlan, attack: int | None) -> Zone:
        return Zone(
            id="",
            number=0,
            firer=plan.firer.id,
            weapon=plan.barrage.weapon,
            attack=attack,
            rof=plan.barrage.rof,
            spread=self.spread,
            by_vehicle=plan.firer.vehicle_scale,
        )


def _over_the_ground(table: Table, zone: Zone, firer: Fighter) -> Zone:
    """A character's zone, with its lane, and whoever it finds in it. They can't miss that they are under fire."""
    hex_map, start = layout(table).terrain, require_position(table, firer).hex
    crossed = (place for end in zone.beaten for way in sight(hex_map, start, end)[0] for place in way)
    inside = [p for p in crew.units(table) if (at := table.position(p)) and at.hex in zone.beaten and p.id != firer.id]
    covered = [piece.id for piece in inside if cover_of(table, piece) != "none"]
    return zone.but(
        lane=tuple(place for place in dict.fromkeys(crossed) if place not in zone.beaten),
        covered=covered,
        exposed=[piece.id for piece in inside if piece.id not in covered],
        known_to=sorted({*zone.known_to, *(piece.side for piece in inside)}),
    )


def saturations(view: TableView, unit: Fighter) -> Iterator[Saturate]:
    reach = rules_of(view).saturation.reach
    for slot, weapon in enumerate(unit.weapons):
        if unit.massed or not weapon.rof:
            continue
        hexes = ground_under(view, unit).aim_points(unit, weapon, reach)
        yield from (Saturate(firer=unit.id, weapon=slot, hex=place) for place in hexes)
        if not unit.driven:
            enemies = dict.fromkeys(place for _, place in enemies_seen(view, unit) if place in hexes)
            pairs = ((place, other) for place in enemies for other in place.neighbours())
            yield from (Saturate(firer=unit.id, weapon=slot, hex=a, beside=b, spread=True) for a, b in pairs)
