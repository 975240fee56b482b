"""Plays for the keys of characters, crews and command."""

from rules.engine.interfaces.ruleset import strength
from rules.heavy_gear.characters import costs
from rules.heavy_gear.characters.experience import SpendExperienceCommand
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.command.spending import GeneratePointsCommand, SpendPointsCommand
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.skills import learn_all
from tests.support.gear_probes.plays import attacked, gears, mapped, probe, soldiers


@probe("characters.attribute_dice", "characters.specialization_bonus")
def _rolls(rules):
    play = soldiers(rules)
    vale = play.put(learn_all(play["Vale"], "Small Arms 2 (rifles)")[0])
    return crew.attribute(play.table, vale, "AGI"), attacked(play).attack.total


@probe(*(f"characters.{key}" for key in ("points", "skill_points", "complex_multiplier", "specialization_cost")))
def _building(rules):
    vale, _ = learn_all(Character(name="Vale"), "Medicine 2 (surgery)")
    return costs.skill_points(rules.section(HeavyGearRules), vale)


@probe("characters.attribute_xp")
def _improving(rules):
    play = soldiers(rules, experience=200)
    return play.do("gm", SpendExperienceCommand(trait="AGI", piece="Foe")).character.experience


@probe("crew.*.*")
def _crews(rules, quality, key):
    play = gears(rules, crew=quality)
    rolls = [crew.skill(play.table, play["Gear"], name) for name in ("Piloting", "Gunnery", "Information Warfare")]
    return rolls, points.cap(play.table, play["Gear"]), strength(rules, play["Gear"])


@probe("command.group_size")
def _group(rules):
    play = soldiers(rules)
    play.add("ann", "Sergeant")
    play.do("ann", NameLeaderCommand(piece="Sergeant"))
    return play.allows("ann", GeneratePointsCommand())


@probe("command.leader_leadership", "command.leader_tactics", "command.assistant_leadership")
def _rank(rules):
    play = gears(rules)
    second = play.add("ann", "Hunter", "Second")
    play.do("ann", NameLeaderCommand(piece="Gear", assistant="Second"))
    leader = leaders.commander(play.table, second.side)
    play.put(play["Gear"].damaged(destroyed=True))
    return leader[1:], leaders.commander(play.table, second.side)[1:]


def led(play):
    play.add("ann", "Hunter", "Second")
    play.do("ann", NameLeaderCommand(piece="Gear"))
    return play


@probe("command.addenda.*")
def _addenda_prices(rules, use):
    play = led(gears(rules, game="rpg", crew="Elite"))
    spending = SpendPointsCommand(use=use, piece="Gear")
    play.do("ann", AttackCommand(attacker="Gear", target="Foe", points=1) if use == "die" else spending)
    return play["Gear"].turn.points_spent


@probe("command.tactical.*")
def _tactical_prices(rules, use):
    play = led(gears(rules, crew="Elite"))
    play.do("ann", SpendPointsCommand(use=use, piece="Gear"))
    return play["Gear"].turn.points_spent


@probe("command.defence_bonus")
def _bracing(rules):
    play = led(gears(rules))
    play.do("ann", SpendPointsCommand(use="defence", piece="Gear"))
    return play.do("bob", AttackCommand(target="Gear")).defence.total


@probe("command.pivot_degrees")
def _pivot(rules):
    return led(mapped(rules)).allows("ann", SpendPointsCommand(use="pivot", piece="Gear", facing="N"))
