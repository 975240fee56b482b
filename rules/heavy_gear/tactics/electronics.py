"""When the veteran switches its sensors, jams, counters jamming, and tags."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.computer import budget
from rules.engine.action import Action
from rules.engine.ground.threats import enemies_seen
from rules.engine.view import TableView
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Jammer, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew


def switches(view: TableView, unit: Fighter) -> Iterator[Action[Any]]:
    """Active sensors show a unit to everybody, so only one that can't hide lights up, and only at night."""
    if not isinstance(unit, Vehicle):
        return
    lit = view.settings.night == "on" and not (unit.hidden or unit.stealth)
    if lit != unit.active_sensors:
        yield SwitchSensors(unit=unit.id, on=lit)
    if unit.rating("eccm") and not unit.eccm_state.on:
        yield Jam(unit=unit.id, jammer="eccm", move="on")
    if (rating := unit.rating("ecm")) and (jams := _pays_to_jam(view, unit, rating)) != unit.ecm_state.on:
        yield Jam(unit=unit.id, jammer="ecm", move="on" if jams else "off")


def boosts(view: TableView, unit: Vehicle) -> Iterator[Jam]:
    """For an action that has no target: counter jamming that holds up its side's messages, or jam the enemy's."""
    waiting = friends_weapons(view, unit)
    messages = battlefield(view).command(unit.side).icp or any(weapon.indirect for _, weapon in waiting)
    if waiting and messages and spectrum.interference(view, unit.side).ecm is not None:
        yield _raised(unit, "eccm")
    enemies = [enemy for enemy, _ in enemies_seen(view, unit) if isinstance(enemy, Fighter)]
    to_come = [enemy for enemy in enemies if enemy.id not in view.turns.done]
    # Under the tactical rules any of them may need points from its leader.
    calls = (weapon.indirect and weapon.guided for enemy in to_come for weapon in enemy.weapons)
    if (to_come and sequence.by_leaders(view)) or any(calls):
        yield _raised(unit, "ecm")


def tags(view: TableView, unit: Fighter) -> Iterator[Tag]:
    """On enemies that a friend's guided weapon has yet to fire at, and can reach."""
    if not unit.rating("designator"):
        return
    guided = [(friend, weapon) for friend, weapon in friends_weapons(view, unit) if weapon.guided]
    for enemy, _ in budget.enemies(view, unit):
        if isinstance(enemy, Fighter) and not enemy.turn.tagged_by and _is_in_reach(view, guided, enemy):
            yield Tag(unit=unit.id, target=enemy.id)


def friends_weapons(view: TableView, unit: Fighter) -> list[tuple[Fighter, Weapon]]:
    """The loaded weapons of those who have yet to act."""
    friends = (f for f in crew.units(view, unit.side) if f.id not in (unit.id, *view.turns.done))
    return [(f, weapon) for f in friends if not f.out_of_action for weapon in f.weapons if weapon.ammo != 0]


def _is_in_reach(view: TableView, guns: Sequence[tuple[Fighter, Weapon]], enemy: Fighter) -> bool:
    aimed = ((friend, gun, lines.between(view, friend, enemy)) for friend, gun in guns)
    return any(line and ranges.within_reach(rules_of(view), friend, gun, line.metres) for friend, gun, line in aimed)


def _pays_to_jam(view: TableView, unit: Vehicle, rating: int) -> bool:
    """Passive ECM blinds both sides, so it is for a side whose own ECCM sees through it, or that is lying in wait."""
    own = crew.units(view, unit.side)
    countered = max(friend.rating("eccm") or 0 for friend in own) >= rating
    return view.settings.ecm == "addenda" or countered or all(friend.hidden for friend in own)


def _raised(unit: Vehicle, jammer: Jammer) -> Jam:
    return Jam(unit=unit.id, jammer=jammer, move="boost" if unit.emission(jammer).boost is None else "maintain")
