"""/attack on a hex, with an area weapon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, Self

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Check
from rules.engine.checks import Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground import fog
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat import blast, indirect, shot, weapons
from rules.heavy_gear.combat.indirect import Call
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Rating, SpeedBand, Weapon
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.lines import Line
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, readiness
from rules.map.hexes import Hex
from rules.map.layout import Position


@dataclass(frozen=True)
class HexAttacked(Event):
    """An area weapon has been fired at a hex. Whoever it caught is told of in events."""

    attacker: Fighter | None  # None for those who don't see it
    weapon: str
    hex: Hex
    attack: Check
    hexes: int
    obscurement: int

    def told_to(self, audience: Audience) -> Self:
        return self if self.attacker and audience.view.knows(self.attacker) else replace(self, attacker=None)


class Shelling(NamedTuple):
    """An attack on a hex, worked out up to the dice."""

    attacker: Fighter
    weapon: Weapon
    line: Line  # the firer's own
    call: Call | None
    obscurement: int
    attack: Attempt
    stake: Stake


class AttackHex(Staked, CombatAction[Shelling], tag="hg.shell", command="attack", by="attacker"):
    """Fire an area weapon at a hex that the firer, or a spotter, has a line to. Only a fumble misses it."""

    in_battle = LegalOrder("weapon", "speed", "indirect", "spotter")

    attacker: PieceId
    hex: Hex
    weapon: int = 0
    indirect: bool = False
    spotter: PieceId | None = None
    modifier: Rating = 0
    speed: SpeedBand | None = None

    def plan(self, table: Table, actor: Actor) -> Shelling:
        attacker = speeds.held(table, readiness.own_unit(table, actor, self.attacker), self.speed)
        weapon = weapons.usable(attacker, self.weapon)
        if weapon.area is None:
            raise Refusal(f"Only an area weapon can be aimed at a hex, and the {weapon.name} isn't one. Name a piece.")
        layout(table).terrain.require(self.hex)
        line = lines.line(table, require_position(table, attacker), Position(hex=self.hex))
        lines.require_arc(attacker, weapon, line)
        shot.burst(rules_of(table), attacker, weapon, 0)
        reach = ranges.reach(rules_of(table), attacker, weapon, line.metres)
        looker, sight = self._spotter(table, attacker, weapon) if self.indirect else (attacker, line)
        lines.require_open(looker, sight)
        readiness.require_attack(table, attacker)
        attack = weapons.aim(table, attacker, weapon, reach)
        attack = attack.plus((-sight.obscurement, "obscurement"), (self.modifier, "modifier"))
        call = Call(looker) if self.indirect else None
        return Shelling(
            attacker, weapon, line, call, sight.obscurement, attack, self.stake(table, actor, attacker, attack)
        )

    def blast_centre(self, table: Table, plan: Shelling) -> Hex | None:
        return self.hex

    def apply(self, ctx: ActionContext, plan: Shelling) -> HexAttacked:
        ctx.put(plan.attacker)
        if plan.call:
            indirect.call_in(ctx, plan.call, plan.attacker, str(self.hex))
        with acting.action(ctx, plan.attacker) as attacker:
            attack = check(ctx, "attack", attacker, plan.attack, plan.stake)
            weapon = weapons.fire(ctx, attacker, plan.weapon, 1)
        fog.record_shot(ctx, attacker, self.hex, (), hit=not attack.fumble)
        strays = rules_of(ctx.table).blast.fumble_hexes
        if landed := blast.scatter(ctx, self.hex, strays) if attack.fumble else self.hex:
            blast.blast(ctx, attacker, weapon, landed, None if attack.fumble else attack.total, {})
        ctx.again = self.but(chips=0, points=0)
        return HexAttacked(
            attacker, weapon.name, self.hex, attack, plan.line.start.hex.distance(self.hex), plan.obscurement
        )

    def _spotter(self, table: Table, attacker: Fighter, weapon: Weapon) -> tuple[Fighter, Line]:
        """The one named, or else the friend with the clearest line."""
        if not weapon.indirect:
            raise Refusal(f"{attacker.name}'s {weapon.name} can't fire indirectly. Leave indirect out.")
        friends = [f for f in crew.units(table, attacker.side) if f.id != attacker.id and not crew.disabled(table, f)]
        posts = [
            (f, at)
            for f in friends
            if (at := table.position(f)) and (f.id == self.spotter or not (self.spotter or f.hidden))
        ]
        if not posts:
            raise Refusal(f"A spotter is another piece of {attacker.name}'s side on the map, and in action. Name one.")
        sights = ((friend, lines.line(table, at, Position(hex=self.hex))) for friend, at in posts)
        spotter, sight = min(sights, key=lambda post: (bool(post[1].blocker), post[1].obscurement))
        indirect.require_link(table, spotter, attacker, str(self.hex))
        return spotter, sight


def shellings(view: TableView, unit: Fighter) -> Iterator[AttackHex]:
    for slot, weapon in enumerate(unit.weapons):
        places = ground_under(view, unit).aim_points(unit, weapon, "medium") if weapon.area is not None else ()
        for place, called_in in product(filter(None, places), (False, True) if weapon.indirect else (False,)):
            yield AttackHex(attacker=unit.id, hex=place, weapon=slot, indirect=called_in)
