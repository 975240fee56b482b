"""Which tip a teaching battle gives a newcomer, in a vehicle's activation."""

from cogs.heavy_gear.panel.hindrances import can_attack
from rules.engine.view import TableView
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn import sequence


def lesson(view: TableView, unit: Vehicle, *, staying: bool) -> str:
    if not sequence.actions_left(view, unit):
        return "spent"
    can_fire = can_attack(view, unit)
    if unit.turn.moved or staying:
        return "fire" if can_fire else "no shot"
    if view.is_last_round:
        return "last round"
    return "move or fire" if can_fire else "move"
