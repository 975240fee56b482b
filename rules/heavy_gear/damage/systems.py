"""What damage does to a vehicle: its armor, and the system damage tables."""

from dataclasses import dataclass
from typing import TypeVar

from rules.engine.context import ActionContext
from rules.heavy_gear.damage import wounds
from rules.heavy_gear.damage.wounds import Injury
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import worst_harm
from rules.heavy_gear.models.vehicle import SYSTEMS, Harm, Vehicle

T = TypeVar("T")

ROLL_TWICE = 6


@dataclass(frozen=True)
class SystemHit:
    """One result from the system damage tables."""

    faces: tuple[int, ...]  # the table rolls that led to it
    what: str


@dataclass(frozen=True)
class Wreckage:
    """What one hit did to a vehicle."""

    vehicle: Vehicle
    effect: Harm
    armor: int  # before the hit, on the side that was struck
    thresholds: tuple[int, int, int]  # which that armor gave
    hits: tuple[SystemHit, ...] = ()
    pilot: tuple[Injury, ...] = ()
    downed: str | None = None
    reinforcement: int = 0  # how much of that armor only the front has

    @property
    def piece(self) -> Vehicle:
        return self.vehicle


def wreck(ctx: ActionContext, vehicle: Vehicle, damage: int, *, frontal: bool = False) -> Wreckage:
    rules = rules_of(ctx.table)
    harm: Harm = worst_harm(vehicle.harms(rules, "torso", frontal=frontal), damage)
    lost = {"light": rules.vehicle_damage.light_armor_lost, "heavy": rules.vehicle_damage.heavy_armor_lost}
    hit = _Hit(ctx, vehicle.damaged(armor=vehicle.damage.armor + lost.get(harm, 0)), heavy=harm == "heavy")
    if harm == "overkill":
        hit.explode()
    elif harm != "none" and hit.vehicle.current_armor:
        hit.roll_system((), nested=False)
    after = ctx.put(hit.vehicle)
    downed = after.out_of_action if after.out_of_action != vehicle.out_of_action else None
    armor = vehicle.armor_against(frontal=frontal)
    thresholds, reinforcement = rules.vehicle_damage.thresholds(armor), armor - vehicle.current_armor
    return Wreckage(after, harm, armor, thresholds, tuple(hit.hits), tuple(hit.pilot), downed, reinforcement)


class _Hit:
    """One hit working its way through the tables. Each table's method returns what happened, in words."""

    def __init__(self, ctx: ActionContext, vehicle: Vehicle, *, heavy: bool) -> None:
        self.ctx, self.vehicle, self.heavy = ctx, vehicle, heavy
        self.rules = rules_of(ctx.table).vehicle_damage
        self.hits: list[SystemHit] = []
        self.pilot: list[Injury] = []

    def roll_system(self, path: tuple[int, ...], *, nested: bool) -> None:
        face = self._roll("system", 0, nested=nested)
        path = (*path, face)
        match face:
            case 1:
                self._roll_fire_control(path, nested=nested)
            case 2:
                face = self._roll("structure", self.heavy, nested=False)
                self.hits.append(SystemHit((*path, face), self._structure(face + self.heavy)))
            case 3:
                what = self._casualties(self.rules.crew_hit_percent) if self.heavy else self._shake()
                self.hits.append(SystemHit(path, what))
            case 4:
                lost = self.rules.maneuver_lost
                what = f"{self._halve_speed()}, {self._maneuver(lost)}" if self.heavy else self._slow()
                self.hits.append(SystemHit(path, what))
            case 5:
                self.hits.append(SystemHit(path, self._auxiliary()))
            case _:
                self.roll_system(path, nested=True)
                self.roll_system(path, nested=True)

    def _roll_fire_control(self, path: tuple[int, ...], *, nested: bool) -> None:
        face = self._roll("fire control", self.heavy, nested=nested)
        if face + self.heavy == ROLL_TWICE:
            self._roll_fire_control((*path, face), nested=True)
            self._roll_fire_control((*path, face), nested=True)
        else:
            self.hits.append(SystemHit((*path, face), self._fire_control(face + self.heavy)))

    def _roll(self, table: str, bonus: int, *, nested: bool) -> int:
        """A "roll twice" inside another is rolled again."""
        while (face := self.ctx.die(table, 6)) + bonus == ROLL_TWICE and nested:
            pass
        return face

    def _fire_control(self, result: int) -> str:
        weapons = [weapon for weapon in self.vehicle.weapons if not weapon.destroyed]
        match result:
            case 1 | 2 | 4 if not weapons:
                return "no weapon left to hit"
            case 1 | 2 | 4:
                weapon = self._pick("weapon", weapons)
                hit = weapon.but(destroyed=True) if result == 4 else weapon.but(penalty=weapon.penalty + result)
                self.vehicle = self.vehicle.with_weapon(hit)
                return f"{weapon.name} {'destroyed' if result == 4 else f'−{result}'}"
            case 3:
                for weapon in weapons:
                    self.vehicle = self.vehicle.with_weapon(weapon.but(penalty=weapon.penalty + 1))
                return "all weapons −1"
            case 5:
                return self._mark("fire control destroyed", fire_control_lost=True)
        if self.ctx.die("ammunition", 6) <= 3:
            return self._mark("can't move or fire", immobilised=True, disarmed=True)
        return self.explode()

    def _structure(self, result: int) -> str:
        match result:
            case 1:
                return self._slow()
            case 2:
                return self._halve_speed()
            case 3 | 4:
                return self._maneuver(result - 2)
            case 5:
                return self._mark("immobilised", immobilised=True)
            case 6:
                return self._casualties(self.rules.structure_hit_percent)
        return self._mark("destroyed, but the crew lives", destroyed=True)

    def _auxiliary(self) -> str:
        working = [system for system in SYSTEMS if self.vehicle.rating(system) is not None]
        if not working:
            return "no system left to hit"
        count = self.ctx.die("auxiliary", 6)
        struck = working if count >= len(working) else self._pick_several("which system", working, count)
        names = ", ".join(system.upper() if system.startswith("ec") else system for system in struck)
        damage = self.vehicle.damage
        if self.heavy:
            return self._mark(f"{names} destroyed", lost_systems=(*damage.lost_systems, *struck))
        return self._mark(f"{names} −1", **{system: getattr(damage, system) + 1 for system in struck})

    def explode(self) -> str:
        self._casualties(100)
        return self._mark("explodes", destroyed=True)

    def _casualties(self, percent: int) -> str:
        vehicle = self.vehicle
        lost = max(1, vehicle.crew_size * percent // 100)
        pilot = self.ctx.table.get(vehicle.pilot, Character)
        if pilot and not pilot.wounds.dead:  # a character takes a Deep Wound instead of becoming a casualty
            self.pilot.append(wounds.suffer(self.ctx, pilot, "deep"))
        casualties = min(vehicle.damage.casualties + lost - bool(pilot), vehicle.crew_size - bool(pilot))
        return self._mark("crew hit" if pilot or lost == 1 else f"{lost} crew lost", casualties=casualties)

    def _shake(self) -> str:
        """A crew that has acted already loses next round's action instead."""
        return self._mark("crew loses an action", shaken_rounds=2 if self.vehicle.turn.actions_taken else 1)

    def _slow(self) -> str:
        # Losses are taken off before halvings, so one that comes after them must weigh more.
        damage = self.vehicle.damage
        return self._mark("speed −1", speed=damage.speed + 2**damage.speed_halvings)

    def _halve_speed(self) -> str:
        return self._mark("speed halved", speed_halvings=min(20, self.vehicle.damage.speed_halvings + 1))

    def _maneuver(self, lost: int) -> str:
        return self._mark(f"Maneuver −{lost}", maneuver=self.vehicle.damage.maneuver + lost)

    def _mark(self, what: str, **damage: object) -> str:
        self.vehicle = self.vehicle.damaged(**damage)
        return what

    def _pick(self, purpose: str, among: list[T]) -> T:
        return among[self.ctx.die(purpose, len(among)) - 1] if len(among) > 1 else among[0]

    def _pick_several(self, purpose: str, among: list[T], count: int) -> list[T]:
        picked: list[T] = []
        for _ in range(count):
            picked.append(self._pick(purpose, [item for item in among if item not in picked]))
        return picked
