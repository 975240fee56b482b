"""What one fighter could do to another from anywhere, by the rules' own sums but without planning an order."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier, net
from rules.engine.tactics import Prospect
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects, shot, weapons
from rules.heavy_gear.combat.aspect import Aspect, aspect
from rules.heavy_gear.combat.attack import FULL_ROF
from rules.heavy_gear.combat.defence import cover_of, defence
from rules.heavy_gear.combat.prospects import Pool
from rules.heavy_gear.combat.shot import Gun
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc, Cover, Fighter, Harms, Weapon, WeaponArc
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.ranges import Measure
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
        self._defences: dict[tuple[Arc, str | None, Cover], Pool | None] = {}

    @cached_property
    def signature(self) -> Signature:
        return visibility.signature(self.piece, rules_of(self._view))

    def defence(self, place: Hex, arc: Arc, melee: str | None) -> Pool | None:
        key = arc, melee, cover_of(self._view, self.piece, place)
        if key not in self._defences:
            self._defences[key] = prospects.defending(self._view, self.piece, defence(self._view, self.piece, *key))
        return self._defences[key]


@dataclass(frozen=True, eq=False)
class _Battery:
    """Guns that bear together and meet the same defence. Equal ones are shared, so they compare by identity."""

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

    def along(self, line: Line, speed: Modifier, target: Posture) -> Prospect | None:
        """Its best shot along that line, if it has detected the target there."""
        mark = Mark(line.end.hex, target.signature, line.own)
        seen = None if line.blocker else watching.detect(self._landscape, self._eyes, line.start, mark, self._swept)
        return self.best(line, speed, aspect(self._rules, line, target.piece, seen), target) if seen else None

    def best(self, line: Line, speed: Modifier, aspect: Aspect, target: Posture) -> Prospect | None:
        """The shot of whichever of its weapons that bear would take most of the target."""
        best = None
        for weapon, battery in self._batteries:
            if _reaches(battery, aspect.measure) and lines.bears(weapon, line.start, line.end.hex):
                defence = target.defence(line.end.hex, aspect.arc, battery.guns[0].melee)
                best = _better(best, _best(battery, speed, aspect, defence))
        return best

    @cached_property
    def _batteries(self) -> list[tuple[Weapon, _Battery]]:
        alike: dict[tuple[WeaponArc, str | None, bool], list[tuple[Weapon, Gun]]] = defaultdict(list)
        for slot, weapon in enumerate(weapons.carried(self._attacker)):
            with suppress(Refusal):
                load = shot.loaded(self._rules, self._attacker, slot, FULL_ROF if weapon.rof else 0)
                gun = shot.gun(self._view, self._attacker, load, self._target)
                alike[weapon.arc, gun.melee, weapon.sweeps and self._target.massed].append((weapon, gun))
        return [
            (armed[0][0], _battery(tuple(gun for _, gun in armed), *self._harms(sweeps=sweeps)))
            for (*_, sweeps), armed in alike.items()
        ]

    def _harms(self, *, sweeps: bool) -> list[Harms]:
        return [self._target.harms(self._rules, "torso", frontal=frontal, sweeps=sweeps) for frontal in (True, False)]


@lru_cache(maxsize=4096)
def _reaches(battery: _Battery, measure: Measure | None) -> bool:
    return any(gun.ranging.reach(measure) for gun in battery.guns)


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
