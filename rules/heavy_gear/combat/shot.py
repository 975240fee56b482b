"""One attack, worked out up to the dice: the same sums serve the roll and its preview."""

from dataclasses import dataclass
from typing import NamedTuple

import data
from rules.core.refusals import Refusal
from rules.dice.silhouette import nonzero
from rules.engine.settings import Settings
from rules.engine.state import Table
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.indirect import Call, homes
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.models.character import Character, Location, body_part
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.vehicle import Arc, Vehicle
from rules.heavy_gear.movement.ranges import Measure, Reach
from rules.heavy_gear.units.crew import Attempt

TABLES = data.load("heavy_gear")
TAG_BONUS = 2
AGAINST_INFANTRY = -2


class Burst(NamedTuple):
    rof: int  # 0 for a single shot
    shots: int


def volley(piece: Fighter, weapon: Weapon, rof: int) -> Burst:
    """As much of the wanted ROF as there is ammunition for."""
    if rof and not weapon.rof:
        raise Refusal(f"{piece.name}'s {weapon.name} can't fire bursts. Leave burst out, or name another weapon.")
    wanted = range(min(rof, weapon.rof), 0, -1) if rof else [0]
    volleys = [Burst(points, _shots(piece, weapon, points)) for points in wanted]
    for possible in volleys:
        if weapon.ammo is None or possible.shots <= weapon.ammo:
            return possible
    raise weapons.short_of(piece, weapon, volleys[-1].shots, "a burst" if rof else "an attack")


def _shots(piece: Fighter, weapon: Weapon, rof: int) -> int:
    if not rof:
        return 1
    if isinstance(piece, Character):
        return int(rof * TABLES["ammunition"]["personal_burst"])
    return int(2**rof if weapon.rockets else rof * TABLES["ammunition"]["vehicle_burst"])


@dataclass(frozen=True)
class Shot:
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    volley: Burst
    measure: Measure | None
    reach: Reach
    obscured: tuple[int, str]
    called: Location | None
    arc: Arc
    modifier: int
    call: Call | None  # set for indirect fire

    @property
    def location(self) -> Location:
        return self.called or "torso"

    @property
    def guided(self) -> bool:
        return homes(self.attacker, self.weapon, self.target)

    def attack(self, table: Table) -> Attempt:
        attacker = table.latest(self.attacker)
        small_target = isinstance(attacker, Vehicle) and isinstance(self.target, Character)
        return weapons.aim(table, attacker, self.weapon, self.reach).plus(
            self.obscured,
            (TABLES["called_shot"][body_part(self.called)] if self.called else 0, "called shot"),
            (AGAINST_INFANTRY if small_target and not self.weapon.anti_infantry else 0, "against infantry"),
            (TAG_BONUS * self.guided, "tagged"),
            (self.modifier, "modifier"),
        )

    def defence(self, table: Table) -> Attempt | None:
        melee = self.weapon.skill if weapons.is_melee(self.attacker, self.weapon) else None
        return defence(table, table.latest(self.target), self.arc, melee)

    def blow(self, settings: Settings, won_by: int) -> Blow | None:
        """None for a miss, which a draw is."""
        if won_by <= 0:
            return None
        by_vehicle, on_vehicle = isinstance(self.attacker, Vehicle), isinstance(self.target, Vehicle)
        _, accuracy = hits.accuracy(settings, self.weapon, by_vehicle=by_vehicle)
        to_margin = not on_vehicle if by_vehicle else settings.burst == "margin"
        return Blow(
            won_by,
            weapons.multiplier(self.attacker, self.weapon),
            by_vehicle,
            on_vehicle,
            nonzero((-TAG_BONUS if self.call and self.guided else 0, "for the tag"), (accuracy, "accuracy")),
            cap=self.call.sighting.value if self.call and self.call.sighting else None,
            burst_margin=self.volley.rof if to_margin else 0,
            burst_multiplier=0 if to_margin else self.volley.rof,
        )
