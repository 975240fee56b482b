"""What one fighter could do to another from anywhere, by the rules' own sums but without planning an order."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier, net
from rules.engine.interfaces.tactics import Prospect
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects, shot, weapons
from rules.heavy_gear.combat.aspect import Aspect, aspect
from rules.heavy_gear.combat.attack import FULL_ROF
from rules.heavy_gear.combat.defence import cover_of, defence
from rules.heavy_gear.combat.prospects import Pool
from rules.heavy_gear.combat.shot import Burst, Gun
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.fighter import Arc, Cover, Fighter, Harms, Weapon, WeaponArc
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.ranges import Measure, Ranging
from rules.heavy_gear.sensors import lines, visibility, watching
from rules.heavy_gear.sensors.landscape import landscape_of
from rules.heavy_gear.sensors.lines import Line
from rules.heavy_gear.sensors.visibility import Signature
from rules.heavy_gear.sensors.watching import Mark
from rules.map.hexes import Hex

_ARCS: dict[Arc, Literal["front", "flank", "rear"]] = {"front": "front", "rear flank": "flank", "rear": "rear"}


class Posture:
    """A fighter as some move would leave it, which many hexes share. It remembers what the rules say of it."""

    def __init__(self, view: TableView, piece: Fighter) -> None:
        self._view, self.piece = view, piece
        self.speed = speeds.attacking(view, piece)
        self._covers: dict[Hex, Cover] = {}
        self._defences: dict[tuple[Arc, str | None, Cover], Pool | None] = {}

    @cached_property
    def signature(self) -> Signature:
        return visibility.signature(self.piece, rules_of(self._view))

    def defence(self, place: Hex, arc: Arc, melee: str | None) -> Pool | None:
        if place not in self._covers:
            self._covers[place] = cover_of(self._view, self.piece, place)
        key = arc, melee, self._covers[place]
        if key not in self._defences:
            self._defences[key] = prospects.defending(self._view, self.piece, defence(self._view, self.piece, *key))
        return self._defences[key]


@dataclass(frozen=True, eq=False)
class _Mount:
    """A fighter's weapons that bear together and meet the same defence, each with its fullest burst."""

    weapon: Weapon  # any of them
    melee: str | None
    loads: Sequence[tuple[Weapon, Burst]]
    rangings: tuple[Ranging, ...]


@memoised
def _mounts(attacker: Fighter, rules: HeavyGearRules, at_squad: bool) -> Sequence[_Mount]:
    alike: dict[tuple[str | None, WeaponArc, bool, bool], list[tuple[Weapon, Burst]]] = defaultdict(list)
    for slot, carried in enumerate(weapons.carried(attacker)):
        with suppress(Refusal):
            weapon, burst = shot.loaded(rules, attacker, slot, FULL_ROF if carried.rof else 0)
            kind = weapons.melee_skill(attacker, weapon), weapon.arc, weapon.sweeps and at_squad, bool(weapon.range)
            alike[kind].append((weapon, burst))
    return [
        _Mount(loads[0][0], melee, loads, tuple(Ranging.of(rules, attacker, weapon) for weapon, _ in loads))
        for (melee, *_), loads in alike.items()
    ]


@dataclass(frozen=True, eq=False)
class _Battery:
    """A mount's guns, made ready against one target. Equal ones are shared, so they compare by identity."""

    guns: tuple[Gun, ...]
    from_the_front: Harms
    from_behind: Harms


_battery = lru_cache(maxsize=512)(_Battery)


class Gunnery:
    """One attacker's direct fire at one target."""

    def __init__(self, view: TableView, attacker: Fighter, target: Fighter) -> None:
        self._view, self._attacker, self._target, self._landscape = view, attacker, target, landscape_of(view)
        self._rules = rules_of(view)
        self._eyes, self._swept = visibility.watcher(view, attacker), watching.noted(view, attacker, target)
        self._mounts = _mounts(attacker, self._rules, target.massed)
        self._batteries: dict[_Mount, _Battery] = {}

    def along(self, line: Line, speed: Modifier, target: Posture) -> Prospect | None:
        """Its best shot along that line, if it has detected the target there."""
        lie = self.sighted(line, target)
        return self.best(line, speed, lie, target) if lie else None

    def sighted(self, line: Line, target: Posture) -> Aspect | None:
        """How the target lies along that line, if it has detected it there."""
        if line.blocker:
            return None
        mark = Mark(line.end.hex, target.signature, line.own)
        seen = watching.detect(self._landscape, self._eyes, line.start, mark, self._swept)
        return aspect(self._rules, line, target.piece, seen) if seen else None

    def best(self, line: Line, speed: Modifier, aspect: Aspect, target: Posture) -> Prospect | None:
        """The shot of whichever of its weapons that bear would take most of the target."""
        best = None
        for mount in self._mounts:
            if _reaches(mount.rangings, aspect.measure) and lines.bears(mount.weapon, line.start, line.end.hex):
                defence = target.defence(line.end.hex, aspect.arc, mount.melee)
                best = _better(best, _best(self._battery(mount), speed, aspect, defence))
        return best

    def _battery(self, mount: _Mount) -> _Battery:
        """Each is made ready only once it has the target in reach, which a punch seldom does."""
        if mount not in self._batteries:
            guns = tuple(shot.gun(self._view, self._attacker, load, self._target) for load in mount.loads)
            self._batteries[mount] = _battery(guns, *self._harms(sweeps=mount.weapon.sweeps))
        return self._batteries[mount]

    def _harms(self, *, sweeps: bool) -> list[Harms]:
        return [self._target.harms(self._rules, "torso", frontal=frontal, sweeps=sweeps) for frontal in (True, False)]


@lru_cache(maxsize=4096)
def _reaches(rangings: tuple[Ranging, ...], measure: Measure | None) -> bool:
    return any(ranging.reach(measure) for ranging in rangings)


@lru_cache(maxsize=16384)  # about 6 MB; one hex after another, and one turn after another, asks the same
def _best(battery: _Battery, speed: Modifier, aspect: Aspect, defence: Pool | None) -> Prospect | None:
    best, harms = None, battery.from_the_front if aspect.arc == "front" else battery.from_behind
    for gun in battery.guns:
        if aimed := shot.aim(gun, speed, aspect):
            attack = aimed.attack.level, net(aimed.attack.modifiers)
            expected = prospects.expected(attack, defence, gun.hit, harms)
            best = _better(best, Prospect(expected.share, expected.hits, _ARCS[aspect.arc]))
    return best


def _better(one: Prospect | None, other: Prospect | None) -> Prospect | None:
    return max(one, other) if one and other else one or other
