"""What one fighter could do to another from anywhere, by the same odds as a real shot but without planning one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.dice.silhouette import net
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects, shot, weapons
from rules.heavy_gear.combat.attack import FULL_ROF
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.prospects import Pool
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.models.character import Cover, Pace
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.vehicle import Arc, Mode, Vehicle
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Reach


class Footing(NamedTuple):
    """What a character's defence takes from a move."""

    pace: Pace
    cover: Cover


class Motion(NamedTuple):
    """How a fighter comes to a place."""

    hexes: int | None = None  # by which it defends; None leaves that as it is
    aim: int = 0  # what its speed does to its attacks
    mode: Mode | None = None  # if that changes
    evasive: bool = False
    footing: Footing | None = None  # for a character


class Gunnery:
    """One attacker against one target. It remembers its sums, as many places give the same ones."""

    def __init__(self, view: TableView, attacker: Fighter, target: Fighter) -> None:
        self._view, self._attacker, self._target = view, attacker, target
        self._guns = list(self._loaded_guns())
        self.best = cache(self._best)
        self.defence = cache(self._defence)

    def _best(self, metres: int, modifier: int, defence: Pool | None, frontal: bool) -> float:
        """The share of the target that its best weapon takes. `modifier` is for its own speed, and obscurement."""
        best = 0.0
        for weapon, (dice, aim), share in self._guns:
            if (reach := ranges.within_reach(self._attacker, weapon, metres)) is not None:
                wins = prospects.wins((dice, aim + reach.modifier + modifier), defence)
                best = max(best, sum(chance * share(margin, frontal) for margin, chance in wins))
        return best

    def _defence(
        self, hexes: int | None, arc: Arc, evasive: bool = False, footing: Footing | None = None
    ) -> Pool | None:
        """The target's roll if it has moved so far or come to that footing, or with neither as it stands."""
        target = self._target.this_turn(evasive=True) if evasive else self._target
        moved = target.at_speed(hexes) if isinstance(target, Vehicle) and hexes is not None else target
        attempt = defence(
            self._view, moved.but(pace=footing.pace) if footing else moved, arc, cover=footing and footing.cover
        )
        return (attempt.level, net(attempt.modifiers)) if attempt else None

    def _loaded_guns(self) -> Iterator[tuple[Weapon, Pool, Callable[[int, bool], float]]]:
        view, attacker, target = self._view, self._attacker, self._target
        for slot, weapon in enumerate(weapons.carried(attacker)):
            if weapon.radius:
                continue
            try:
                weapons.usable(attacker, slot)
                burst = shot.burst(attacker, weapon, FULL_ROF if weapon.rof else 0)
            except Refusal:
                continue
            aim = weapons.aim(view, attacker, weapon, Reach("", 0)).plus(
                *shot.circumstances(attacker, weapon, target, None)
            )
            standing = net(aim.modifiers) - speeds.attacking(view, attacker)[0]
            blow = shot.hit(view.settings, attacker, weapon, target, burst.rof)
            yield weapon, (aim.level, standing), cache(partial(self._share, blow))

    def _share(self, blow: Blow, margin: int, frontal: bool) -> float:
        damage = replace(blow, won_by=margin).damage
        return prospects.SHARES.get(hits.effect(self._target, damage, "torso", frontal=frontal), 0)
