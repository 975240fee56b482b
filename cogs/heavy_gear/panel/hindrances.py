"""A panel's words for a unit's damage, and for why it has no shot."""

from cogs.shared.wording import applying
from rules.core.text import listed
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.combat.attack import attacks
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, watching
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew


def damage_words(unit: Vehicle) -> list[str]:
    destroyed = listed((weapon.name for weapon in unit.weapons if weapon.destroyed), most=2)
    return applying(
        (unit.damage.armor, f"damaged: armor {unit.current_armor} of {unit.armor}"),
        (unit.damage.immobilised, "immobilised"),
        (unit.damage.disarmed or destroyed, "can't fire" if unit.damage.disarmed else f"{destroyed} destroyed"),
    )


def can_attack(view: TableView, unit: Fighter) -> bool:
    return any(with_plans(view, attacks(view, unit, crew.foes(view, unit))))


def why_no_shot(view: TableView, unit: Fighter) -> list[str]:
    """One line, for a unit on the map that has an action and nothing to attack with it."""
    if not (view.position(unit) and sequence.actions_left(view, unit)) or can_attack(view, unit):
        return []
    if not unit.is_armed:
        return ["It is unarmed."]
    seen = [(foe, line) for foe in crew.foes(view, unit) if (line := lines.between(view, unit, foe))]
    if not seen:
        return ["No shot from here: no enemy is in sight."]
    foe, line = min(seen, key=lambda pair: pair[1].metres)
    if line.blocker:
        why = f"the line to {foe.name} is blocked by {line.blocker}"
    elif not watching.sighting(view, unit, foe):
        why = f"it hasn't detected {foe.name} itself"
    elif not any(ranges.within_reach(rules_of(view), unit, weapon, line.metres) for weapon in weapons.carried(unit)):
        why = f"{foe.name} is out of range"
    elif not any(attacks(view, unit, [foe])):
        why = f"it isn't facing {foe.name}"
    else:
        why = f"no weapon that reaches {foe.name} can fire now"
    return [f"No shot from here: {why}."]
