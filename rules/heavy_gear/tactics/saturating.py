"""When the veteran lays saturation fire, and when it keeps a zone up."""

from collections.abc import Iterator, Sequence
from itertools import product

from rules.computer import budget
from rules.engine.ground.placing import layout, require_position, standing
from rules.engine.ground.threats import known_enemies
from rules.engine.interfaces.tactics import Strike
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects, shot
from rules.heavy_gear.combat.defence import cover_of, defence
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.holding import HoldZone
from rules.heavy_gear.saturation.saturate import Saturate, SaturationPlan
from rules.heavy_gear.tactics import spending
from rules.heavy_gear.turn import sequence
from rules.map.hexes import Hex
from rules.map.terrain import WATERS

A_MAGAZINE = 0.15  # the share of an enemy that all of a weapon's ammunition is worth keeping for, early on
IN_THE_WAY = 0.02  # what a zone costs by barring its own side's way
NEAR = 6  # hexes


def on_enemies(view: TableView, unit: Fighter, best: Strike | None) -> Iterator[Saturate]:
    """Fire on an enemy's hex, where the ROF's bonus makes that better than its best attack, ammunition and all."""
    friends, worth = _held_by_friends(view, unit), {}
    magazine = A_MAGAZINE * (1 if sequence.actions_left(view, unit) > 1 else spending.to_come(view))
    for enemy, place in budget.enemies(view, unit):
        wanted = best is None or enemy.id == best.target.id
        if wanted and isinstance(enemy, Fighter) and place not in friends and _would_be_caught(view, unit, enemy):
            for order, plan in with_plans(view, _on(unit, place)):
                spent = plan.barrage.shots / ammo if (ammo := plan.barrage.weapon.ammo) else 0
                worth[order] = _share(view, plan, enemy) - magazine * spent - IN_THE_WAY
    if worth and max(worth.values()) > (best.share if best else 0):
        yield max(worth, key=worth.__getitem__)


def on_bridges(view: TableView, unit: Fighter) -> Iterator[Saturate]:
    """Fire on one that an enemy is about to cross."""
    hex_map, taken = layout(view).terrain, _held_by_friends(view, unit) | zones.under_fire(view)
    for place in hex_map.within(require_position(view, unit).hex, NEAR) if known_enemies(view, unit) else ():
        if _is_bridge(view, place) and place not in taken and _is_approached(view, unit, place):
            yield from _on(unit, place)


def holds(view: TableView, own: Sequence[Fighter]) -> Iterator[HoldZone]:
    """A bridge is worth the action and ammunition again while an enemy is about to reach it."""
    for zone, unit in product(zones.paused(view), own):
        if zone.firer == unit.id and zone.hex and _is_bridge(view, zone.hex) and _is_approached(view, unit, zone.hex):
            yield HoldZone(zone=zone.id, firer=unit.id)


def _on(unit: Fighter, place: Hex) -> Iterator[Saturate]:
    return (Saturate(firer=unit.id, weapon=slot, hex=place) for slot, weapon in enumerate(unit.weapons) if weapon.rof)


def _would_be_caught(view: TableView, unit: Fighter, enemy: Fighter) -> bool:
    """A vehicle's zone attacks at once. A character's waits for somebody in the open to act, and one is enough."""
    if unit.vehicle_scale:
        return True
    return enemy.id not in view.turns.done and cover_of(view, enemy) == "none" and not zones.due(view, enemy)


def _share(view: TableView, plan: SaturationPlan, enemy: Fighter) -> float:
    rules, firer, (weapon, rof, _) = rules_of(view), plan.firer, plan.barrage
    zone = Zone(id="", number=0, firer=firer.id, weapon=weapon, attack=0, rof=rof, by_vehicle=firer.vehicle_scale)
    return prospects.expected(
        prospects.pool(view, firer, plan.attempt(view).plus((zone.rof_bonus(rules), "ROF"))),
        prospects.defending(view, enemy, defence(view, enemy)),
        shot.hit(view, firer, weapon, enemy, 0),
        enemy.harms(rules, "torso", frontal=False),
    ).share


def _held_by_friends(view: TableView, unit: Fighter) -> set[Hex]:
    return {at.hex for piece, at in standing(view) if piece.side == unit.side}


def _is_bridge(view: TableView, place: Hex) -> bool:
    hex_map = layout(view).terrain
    return hex_map.has_road(place) and hex_map.terrain_at(place) in WATERS


def _is_approached(view: TableView, unit: Fighter, place: Hex) -> bool:
    """Whether a known enemy could be there next, and is nearer to it than the unit is."""
    limit = min(NEAR // 2, at.hex.distance(place)) if (at := view.position(unit)) else 0
    return any(place.distance(enemy) <= limit for enemy in known_enemies(view, unit))
