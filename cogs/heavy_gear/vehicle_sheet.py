"""How a Heavy Gear vehicle reads and looks."""

from typing import TypeVar

from bot.replies.markup import bold, small
from cogs.heavy_gear.sheets import FighterSheet, marks, round_so_far, weapon_lines
from cogs.shared.sheets import OTHER_VALUES, Appearance, Box, sheet_of
from cogs.shared.wording import applying, gauge, sentence
from rules.core.text import counted, signed
from rules.engine.view import TableView
from rules.heavy_gear.combat.weapons import carried
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import System
from rules.heavy_gear.models.stock import STOCK
from rules.heavy_gear.models.vehicle import JAMMERS, MODES, STRIDER, SYSTEMS, Vehicle
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.readiness import SYSTEM_NAMES

LOST_AT_FULL_BAR = 6  # points of armor; the rest of the card may be secret, so this is the same for every vehicle
GEAR = 6  # its Size

V = TypeVar("V", bound=Vehicle)


class VehicleSheet(FighterSheet[V]):
    """A vehicle's card, form and token."""

    def condition(self, view: TableView) -> list[str]:
        vehicle = self.piece
        if vehicle.out_of_action:
            return [vehicle.out_of_action]
        pilot = crew.operator(view, vehicle)
        return [
            f"{vehicle.damage.armor} armor lost" if vehicle.damage.armor else "undamaged",
            *applying(
                (pilot.out_of_action, f"pilot {pilot.out_of_action}"),
                (vehicle.damage.immobilised, "immobilised"),
                (vehicle.hexes is not None, self.motion()),
                (vehicle.hull_down, "hull-down"),
                (vehicle.turn.evasive, "evading"),
                (vehicle.active_sensors, "active sensors"),
            ),
            *marks(vehicle),
        ]

    def manner(self) -> list[str]:
        vehicle = self.piece
        return [self.motion(), *applying((vehicle.turn.evasive, "evading"), (vehicle.hull_down, "hull-down"))]

    def motion(self) -> str:
        hexes = self.piece.hexes_moved
        return f"{counted(hexes, 'hex', 'hexes')} in {self.piece.current_mode} mode" if hexes else "stationary"

    def private_lines(self, view: TableView) -> list[str]:
        vehicle = self.piece
        pilot, armor = crew.operator(view, vehicle), vehicle.current_armor
        rules = rules_of(view)
        light, heavy, overkill = rules.vehicle_damage.thresholds(armor)
        crewed = f"Pilot {pilot.name}" if pilot.id != vehicle.id else f"{vehicle.crew} crew"
        size = (
            f", {vehicle.crew_size - vehicle.damage.casualties} of {vehicle.crew_size}" if vehicle.crew_size > 1 else ""
        )
        systems = [_system(vehicle, view, system) for system in SYSTEMS if getattr(vehicle, system) is not None]
        traits = applying(
            (vehicle.stealth, f"Stealth {vehicle.stealth}"),
            (vehicle.large_sensor_profile, f"Large Sensor Profile {vehicle.large_sensor_profile}"),
            (vehicle.smoke, counted(vehicle.smoke, "smoke charge")),
            (vehicle.hover, "hovers"),
            (vehicle.amphibious, "amphibious"),
            (vehicle.carrier, "seats a squad"),
            (vehicle.front_armor, f"front armor +{vehicle.front_armor}"),
            (vehicle.damage.disarmed, "can't fire"),
            (vehicle.damage.shaken_rounds, "crew shaken"),
        )
        approximate = vehicle.profile and vehicle.profile not in STOCK["confirmed"]
        blows = [f"{blow.name} ×{blow.dm}" for blow in carried(vehicle)[len(vehicle.weapons) :]]
        weapons = [line for weapon in vehicle.weapons for line in weapon_lines(vehicle, weapon)]
        return [
            f"{gauge(armor, vehicle.armor)} {bold(f'Armor {armor}')}/{vehicle.armor}",
            small(f"Light {light} · Heavy {heavy} · Overkill {overkill}"),
            *round_so_far(vehicle, view),
            "",
            *(weapons or ["Unarmed"]),
            *applying((blows, small(sentence(" · ".join(blows))))),
            "",
            self.rated_speeds(),
            f"{bold('Maneuver')} {signed(vehicle.current_maneuver)}",
            f"{bold('Fire Control')} {signed(vehicle.current_fire_control(rules))}",
            f"{bold('Systems')} {', '.join(systems + traits) or 'none'}",
            f"{crewed}{size}",
            small(
                f"Size {vehicle.size}" + (f" · threat value {vehicle.threat_value(rules)}" if vehicle.threat else "")
            ),
            *applying((approximate, small("This stock profile is approximate. Correct it from your book."))),
        ]

    def rated_speeds(self) -> str:
        """Its card's line for how fast it can go."""
        speeds = [f"{mode} {speed.combat}/{speed.top}" for mode in MODES if (speed := self.piece.speed(mode)).top]
        return f"{bold('Speed')} {', '.join(speeds) or 'none'}"

    def form(self) -> list[Box]:
        damage = ["damage armor"] if self.piece.id else []
        electronics = [
            "sensors",
            "sensor range",
            "comms",
            "ecm",
            "eccm",
            "designator",
            "stealth",
            "large sensor profile",
        ]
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

    def appearance(self) -> Appearance:
        vehicle = self.piece
        return Appearance(_silhouette(vehicle), min(1, vehicle.damage.armor / LOST_AT_FULL_BAR), vehicle.hull_down)

    def token_words(self, view: TableView) -> str:
        vehicle = self.piece
        armor, *rest = self.condition(view)
        if view.controls(vehicle) and not vehicle.out_of_action:  # others see only what it has lost
            armor = f"armor {vehicle.current_armor}"
        riders = [f"carrying {rider.name}" for rider in crew.passengers(view, vehicle)]
        return ", ".join([*applying((vehicle.hidden, "hidden")), armor, *rest, *riders])


sheet_of.register(Vehicle, VehicleSheet)


def _system(vehicle: Vehicle, view: TableView, system: System) -> str:
    name, rating = SYSTEM_NAMES[system], vehicle.rating(system)
    if rating is None:
        return f"{name} destroyed"
    if system == "sensors":
        return f"{name} {signed(rating)} to {vehicle.sensor_range} km"
    for jammer in JAMMERS:
        if system == jammer:
            value = spectrum.value(view, vehicle, jammer)
            state = f"on at {value}" if value is not None else "on" if vehicle.emission(jammer).on else "off"
            return f"{name} {rating} ({state})"
    return f"{name} {signed(rating)}"


def _silhouette(vehicle: Vehicle) -> str:
    """A card doesn't say what it is, so this goes by its size and whether it walks."""
    if vehicle.legless:
        return "carrier" if vehicle.carrier else "tank" if vehicle.size >= STRIDER else "truck"
    return "strider" if vehicle.size >= STRIDER else "heavy gear" if vehicle.size > GEAR else "gear"
