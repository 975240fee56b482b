"""Which values of a character or a vehicle go in which input of its form."""

from cogs.shared.sheets import OTHER_VALUES, Box, form_boxes
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import ATTRIBUTES
from rules.heavy_gear.models.vehicle import Vehicle


@form_boxes.register
def _character_form(character: Character) -> list[Box]:
    wounds = ["wounds flesh", "wounds deep"] if character.id else []
    return [
        Box("Attributes", [attribute.lower() for attribute in ATTRIBUTES]),
        Box("Skills", ["skills"], "One a line, as in: Small Arms 2 (rifles)"),
        Box("Armor", ["armor", "coverage", "helmet", *wounds], "A number, or stock armor such as light flak vest"),
        Box("Weapons", ["weapons"], "One a line: assault rifle, or your own as in: flare gun (dm 5, range 10)"),
    ]


@form_boxes.register
def _vehicle_form(vehicle: Vehicle) -> list[Box]:
    damage = ["damage armor"] if vehicle.id else []
    electronics = ["sensors", "sensor range", "comms", "ecm", "eccm", "designator", "stealth", "large sensor profile"]
    return [
        Box(
            "Armor and crew",
            ["armor", *damage, "maneuver", "fire control", "crew", "crew size", "size", "threat"],
            OTHER_VALUES,
        ),
        Box("Speed", ["walk combat", "walk top", "ground combat", "ground top"]),
        Box("Electronics", electronics, "A rating, or none"),
        Box("Weapons", ["weapons"], "One a line: LAC, or your own as in: coil gun (dm 14, range 4, capacity 12)"),
    ]
