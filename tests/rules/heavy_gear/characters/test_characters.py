"""Derived traits, and the skills that the addenda change."""

import pytest

from rules.actions.roll import RollDiceCommand
from rules.core.refusals import Refusal
from rules.engine.events import Reminder
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.units.adding import AddCharactersCommand, AddSkillCommand, AddWeaponCommand


@pytest.mark.parametrize(
    ("attributes", "health", "strength", "stamina", "shock"),
    [
        ({}, 0, 0, 25, 5),
        ({"fit": 1, "psy": 1}, 1, 0, 30, 6),  # 2/3 rounds to 1, and 1/2 toward zero
        ({"fit": 1}, 0, 0, 25, 5),
        ({"bld": -1, "fit": -2}, -1, -1, 15, 4),
        ({"bld": -5, "fit": -5, "psy": -5, "wil": -5}, -5, -5, 10, 1),  # both floors
        ({"bld": 2, "fit": 2, "wil": 1}, 1, 2, 40, 6),
    ],
)
def test_derived_traits(attributes, health, strength, stamina, shock):
    character = Character(name="Vale", **attributes)
    assert (character.health, character.strength) == (health, strength)
    assert (character.stamina, character.system_shock) == (stamina, shock)


def test_melee_damage_adds_strength_build_and_skill_and_is_at_least_1(firefight):
    firefight.do("ann", AddCharactersCommand(name="Ox", skills="Melee 2, Hand-to-Hand 1", values={"bld": 2, "fit": 1}))
    assert (firefight["Ox"].melee_damage("Melee"), firefight["Ox"].melee_damage("Hand-to-Hand")) == (8, 7)
    assert Character(name="Wisp", bld=-3).melee_damage("Melee") == 1


@pytest.mark.parametrize(
    "listing",
    ["Electronic Warfare 3, Communications 1", "communications 1, EW 3", "EW 3, Information Warfare 2", "IW 3, EW 2"],
)
def test_information_warfare_replaces_the_removed_skills_at_the_higher_level(firefight, listing):
    firefight.do("ann", AddCharactersCommand(name="Ears", skills=listing))
    [skill] = firefight["Ears"].skills
    assert (skill.name, skill.level, skill.attribute) == ("Information Warfare", 3, "CRE")
    assert "Information Warfare" in firefight.events(Reminder)[0].text


def test_sniper_no_longer_exists(firefight):
    firefight.do("ann", AddCharactersCommand(name="Eye", skills="Sniper 3, Dodge 1"))
    assert [skill.name for skill in firefight["Eye"].skills] == ["Dodge"]
    assert "Sniper" in firefight.events(Reminder)[0].text
    for request in (AddSkillCommand(piece="Eye", name="sniper"), RollDiceCommand(dice="sniper", piece="Eye")):
        with pytest.raises(Refusal, match="remove the Sniper skill"):
            firefight.do("ann", request)


def test_an_unknown_skill_needs_its_attribute(firefight):
    with pytest.raises(Refusal, match="Xenology 2 KNO"):
        firefight.do("ann", AddSkillCommand(piece="Vale", name="Xenology"))
    firefight.do("ann", AddSkillCommand(piece="Vale", name="Xenology", level=2, attribute="KNO"))
    firefight.edit("Vale", kno=1)
    assert firefight.do("ann", RollDiceCommand(dice="xenology"), roll="4 2").roll.total == 5


def test_a_roll_by_name_counts_attribute_wounds_and_one_specialization(firefight):
    firefight.do("ann", AddCharactersCommand(name="Ears", skills="IW 2 (Jamming, ECM)", values={"cre": 2}))
    firefight.edit("Ears", flesh=1)
    assert firefight.do("ann", RollDiceCommand(dice="iw jamming", piece="Ears"), roll="4 2").roll.total == 4 + 2 + 1 - 1
    assert firefight.do("ann", RollDiceCommand(dice="ew-1"), roll="4 2").roll.total == 4 + 2 - 1 - 1
    assert firefight.do("ann", RollDiceCommand(dice="cre"), roll="4 2").roll.total == 4 + 2 - 1


def test_words_after_the_skill_are_its_label(firefight):
    assert firefight.do("ann", RollDiceCommand(dice="small arms Snap Shot"), roll="4 2").label == "Snap Shot"


def test_a_weapon_of_ones_own_needs_its_damage(firefight):
    with pytest.raises(Refusal, match="Did you mean heavy pistol"):
        firefight.do("ann", AddWeaponCommand(piece="Vale", name="hevy pistol"))
    knife = firefight.do("ann", AddWeaponCommand(piece="Vale", name="knife", values={"dm": 3})).weapon
    assert (knife.skill, knife.ballistic, knife.ammo) == ("Melee", False, None)
