"""How characters and vehicles read on a card."""

from functools import singledispatch
from typing import get_args

from bot.replies.markup import bold, number, small, struck
from cogs.shared.sheets import condition, full_sheet
from cogs.shared.wording import applying, gauge, sentence
from rules.core.text import counted, signed
from rules.engine.view import TableView
from rules.heavy_gear.characters import costs
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.combat.weapons import carried, multiplier
from rules.heavy_gear.command import points
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Fighter, Pace, System, Weapon
from rules.heavy_gear.models.skill import ATTRIBUTES, Skill
from rules.heavy_gear.models.stock import STOCK
from rules.heavy_gear.models.vehicle import JAMMERS, MODES, SYSTEMS, Vehicle
from rules.heavy_gear.models.wounds import LIMBS
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.readiness import SYSTEM_NAMES

SKILLS_A_LINE = 8  # a card is paged between lines, and the longest eight just fit a page
_COVERAGE = {"vest": "torso and vitals", "suit": "all but the head", "helmet": "head", "full": "everywhere"}


@condition.register
def _character_condition(character: Character, view: TableView) -> list[str]:
    wounds, vehicle = character.wounds, crew.mount(view, character)
    cover = "none" if vehicle else cover_of(view, character)
    if wounds.dead:
        return ["dead"]
    limbs = [f"{limb} {wounds.limb(limb)}" for limb in LIMBS if wounds.limb(limb) in ("useless", "severed")]
    stance = applying(
        (vehicle, f"piloting {vehicle.name if vehicle else ''}"),
        (character.prone, "prone"),
        (character.pace != "still" and not character.prone, PACE_NAMES[character.pace]),
        (cover != "none", f"{cover} cover"),
        (character.aim, f"aiming +{character.aim.rounds if character.aim else 0}"),
        (character.turn.evasive, "full defence"),
    )
    return [*wound_words(character), *limbs, *stance, *marks(character)]


def wound_words(character: Character) -> list[str]:
    wounds = character.wounds

    def count(number: int, stable: int, kind: str) -> str:
        return counted(number, kind) + (
            "" if not stable else " (stable)" if stable == number else f" ({stable} stable)"
        )

    hurt = applying(
        (character.out_of_action, character.out_of_action or ""),
        (wounds.flesh, count(wounds.flesh, wounds.stable_flesh, "Flesh Wound")),
        (wounds.deep, count(wounds.deep, wounds.stable_deep, "Deep Wound")),
    )
    return hurt or ["unhurt"]


def point_lines(rules: HeavyGearRules, character: Character) -> list[str]:
    spent = {
        "character points": costs.character_points(rules, character),
        "skill points": costs.skill_points(rules, character),
    }
    return [
        f"{used} of {budget} {kind}" + (f", {used - budget} over" if used > budget else "")
        for kind, (used, budget) in spent.items()
    ]


@condition.register
def _vehicle_condition(vehicle: Vehicle, view: TableView) -> list[str]:
    if vehicle.out_of_action:
        return [vehicle.out_of_action]
    pilot = crew.operator(view, vehicle)
    return [
        f"{vehicle.damage.armor} armor lost" if vehicle.damage.armor else "undamaged",
        *applying(
            (pilot.out_of_action, f"pilot {pilot.out_of_action}"),
            (vehicle.damage.immobilised, "immobilised"),
            (vehicle.hexes is not None, motion(vehicle)),
            (vehicle.hull_down, "hull-down"),
            (vehicle.turn.evasive, "evading"),
            (vehicle.active_sensors, "active sensors"),
        ),
        *marks(vehicle),
    ]


@singledispatch
def rated_speeds(vehicle: Vehicle) -> str:
    """Its card's line for how fast it can go."""
    speeds = [f"{mode} {speed.combat}/{speed.top}" for mode in MODES if (speed := vehicle.speed(mode)).top]
    return f"{bold('Speed')} {', '.join(speeds) or 'none'}"


@singledispatch
def motion(vehicle: Vehicle) -> str:
    hexes = vehicle.hexes_moved
    return f"{counted(hexes, 'hex', 'hexes')} in {vehicle.current_mode} mode" if hexes else "stationary"


def marks(piece: Fighter) -> list[str]:
    return applying((piece.obscurement, f"obscurement {piece.obscurement}"), (piece.turn.tagged_by, "tagged"))


@full_sheet.register
def _character_card(character: Character, view: TableView) -> list[str]:
    attributes = [f"{name} {signed(character.attribute(name))}" for name in ATTRIBUTES if character.attribute(name)]
    armor = f", with armor {character.armor} ({_COVERAGE[character.coverage]})" if character.armor else ""
    skills = list(map(skill_text, character.skills))
    rules = rules_of(view)
    flesh, deep, death = character.thresholds(rules)
    penalty = character.wounds.penalty
    earned = f"{bold('Experience')} {character.experience} to spend, {character.experience_spent} spent"
    return [
        *applying((penalty, f"{bold(number(-penalty))} to every roll, for wounds")),
        f"{bold('Wounded at')} {flesh} / {deep} / {death}",
        small(f"Flesh, Deep, Instant Death{armor}" + (f" · helmet {character.helmet}" if character.helmet else "")),
        *round_so_far(character, view),
        "",
        *(line for weapon in carried(character)[:-1] for line in weapon_lines(character, weapon)),
        small(f"Unarmed ×{character.melee_damage('Hand-to-Hand')} · armed ×{character.melee_damage('Melee')}"),
        "",
        *(
            f"{bold('Skills')} {', '.join(skills[at : at + SKILLS_A_LINE])}"
            for at in range(0, len(skills), SKILLS_A_LINE)
        ),
        f"{bold('Attributes')} {', '.join(attributes) or 'all 0'}",
        small(f"Health {number(character.health)} · Strength {number(character.strength)}"),
        small(f"Stamina {character.stamina} · System Shock {character.system_shock}"),
        small(" · ".join(f"{pace.title()} {character.metres_at(rules, pace)}" for pace in get_args(Pace)[1:]) + " m"),
        *applying((character.experience or character.experience_spent, earned)),
        *map(small, point_lines(rules, character) if not (character.profile or character.experience_spent) else ()),
    ]


@full_sheet.register
def _vehicle_card(vehicle: Vehicle, view: TableView) -> list[str]:
    pilot, armor = crew.operator(view, vehicle), vehicle.current_armor
    rules = rules_of(view)
    light, heavy, overkill = rules.vehicle_damage.thresholds(armor)
    crewed = f"Pilot {pilot.name}" if pilot.id != vehicle.id else f"{vehicle.crew} crew"
    size = f", {vehicle.crew_size - vehicle.damage.casualties} of {vehicle.crew_size}" if vehicle.crew_size > 1 else ""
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
        rated_speeds(vehicle),
        f"{bold('Maneuver')} {signed(vehicle.current_maneuver)}",
        f"{bold('Fire Control')} {signed(vehicle.current_fire_control(rules))}",
        f"{bold('Systems')} {', '.join(systems + traits) or 'none'}",
        f"{crewed}{size}",
        small(f"Size {vehicle.size}" + (f" · threat value {vehicle.threat_value(rules)}" if vehicle.threat else "")),
        *applying((approximate, small("This stock profile is approximate. Correct it from your book."))),
    ]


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


def skill_text(skill: Skill) -> str:
    special = f" ({', '.join(skill.specializations)})" if skill.specializations else ""
    return f"{skill.name} {skill.level}{special}"


def ammo_left(weapon: Weapon, ammo: int | None) -> str:
    return "" if ammo is None else f"{counted(ammo, 'rocket' if weapon.rockets else 'shot')} left"


def weapon_lines(piece: Fighter, weapon: Weapon) -> list[str]:
    """Its name and ammunition, then its values in small print."""
    if weapon.destroyed:
        return [f"{struck(weapon.name)} destroyed"]
    unit = "m" if not piece.vehicle_scale else "hex" if weapon.range == 1 else "hexes"
    values = applying(
        (True, f"×{multiplier(piece, weapon)}"),
        (True, f"{weapon.range} {unit}" if weapon.range else "close"),
        (weapon.accuracy, f"accuracy {signed(weapon.accuracy)}"),
        (weapon.rof, f"ROF {weapon.rof}"),
        (weapon.area is not None, f"area effect {weapon.area}"),
        (weapon.radius, f"radius {weapon.radius} m"),
        (weapon.min_range, f"from {weapon.min_range} hexes"),
        (weapon.arc != "forward", f"{weapon.arc} arc"),
        (weapon.guided, "guided"),
        (weapon.indirect, "indirect"),
        (weapon.anti_infantry, "anti-infantry"),
        (weapon.penalty, f"damaged −{weapon.penalty}"),
    )
    name = bold(weapon.name)
    if weapon.capacity is not None:
        name = f"{gauge(weapon.ammo or 0, weapon.capacity)} {name} {weapon.ammo}/{weapon.capacity}"
    return [name, small(" · ".join(values))]


def round_so_far(piece: Fighter, view: TableView) -> list[str]:
    held, turn = crew.operator(view, piece), piece.turn
    spendable = sum(points.available(view, piece))
    facts = applying(
        (held.initiative is not None, f"initiative {held.initiative}"),
        (
            turn.actions_taken or turn.actions > 1,
            f"{turn.actions_taken} of {turn.actions + turn.bought_actions} actions used",
        ),
        (spendable, f"{counted(spendable, 'command point')} to spend"),
        (held.turn.bought_dice, f"{counted(held.turn.bought_dice, 'die', 'dice')} on the next roll"),
        (turn.braced, f"+{rules_of(view).command.defence_bonus} on the next defence"),
    )
    return [f"{bold('This round')} {', '.join(facts)}"] if facts else []
