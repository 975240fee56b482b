"""Characters between fights: skills, costs, experience, first aid and healing."""

import pytest

from rules.actions.roll import RollDiceCommand
from rules.actions.rounds import EndCombat, StartCombat
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.heavy_gear.characters import costs
from rules.heavy_gear.characters.experience import AwardExperienceCommand, SpendExperienceCommand
from rules.heavy_gear.damage.first_aid import AidCommand
from rules.heavy_gear.damage.resting import RestCommand
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Weapon
from rules.heavy_gear.models.skill import KNOWN_SKILLS
from rules.heavy_gear.models.vehicle_parts import Speed
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.units.adding import AddSkillCommand
from rules.heavy_gear.units.skills import learn_all
from tests.support.game import Game
from tests.support.gear_probes.plays import STOCK


def taught(listing):
    return learn_all(Character(name="Vale"), listing)[0]


@pytest.mark.parametrize("name", KNOWN_SKILLS)
def test_every_skill_is_rolled_unskilled_by_one_who_lacks_it(name):
    game = Game()
    game.put(Character(id="v", name="Vale", owner="ann", **{KNOWN_SKILLS[name].lower(): 1}))
    rolled = game.do("ann", RollDiceCommand(dice=name.lower().replace("-", " ")), roll="5 3")
    assert (rolled.reading, rolled.roll.total) == (name, 4)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("smallArms", "Small Arms"),
        ("FIRST-AID", "First Aid"),
        ("Demolitions", "Demolition"),
        ("life science", "Life Sciences"),
        ("Intimidation", "Intimidate"),
        ("gear pilot", "Heavy Gear Pilot"),
        ("language (French)", "Foreign Language (French)"),
    ],
)
def test_a_skill_is_known_by_any_reasonable_spelling(typed, name):
    assert [skill.name for skill in taught(f"{typed} 2").skills] == [name]


def test_the_best_kind_serves_where_none_is_named():
    vale = taught("Gunnery (air) 1, Gunnery (heavy gear) 3, Strider Pilot 2")
    levels = [
        vale.skill(name).level
        for name in ("Gunnery", "Gunnery (air)", "Gunnery (naval)", "Piloting", "Heavy Gear Pilot")
    ]
    assert levels == [3, 1, 0, 2, 0]


def test_a_list_is_refused_with_all_its_faults():
    with pytest.raises(Refusal, match=r"(?s)Xenology's attribute.*“Dodge”.*Notice.*at most 10"):
        taught("Xenology 2, Dodge, Melee 1, Notice 11")


def test_health_and_strength_are_rolled_as_attributes(firefight):
    firefight.edit("Vale", fit=2, bld=2, wil=1, flesh=1)
    assert firefight.do("ann", RollDiceCommand(dice="health"), roll="4 2").roll.total == 4 + 1 - 1
    assert firefight.do("ann", RollDiceCommand(dice="strength"), roll="4 2").roll.total == 4 + 2 - 1


def test_what_a_character_costs():
    assert [costs.attribute_cost(value) for value in range(-3, 3)] == [-4, -1, 0, 1, 4, 9]
    vale = taught("Small Arms 3 (rifles), Medicine 2, Xenology* 1 KNO").but(agi=2, app=-2)
    assert costs.character_points(STOCK, vale) == (9 - 1 + 8, 30)
    assert costs.skill_points(STOCK, vale) == (9 + 5 + 8 + 2, 40 + 14)


@pytest.mark.parametrize(
    ("trait", "gain", "cost"),
    [
        ("small arms", "Small Arms 3", 9),
        ("Piloting", "Heavy Gear Pilot 3", 18),
        ("stealth", "Stealth 1", 2),
        ("gunnery (air)", "Gunnery (air) 1", 2),
        ("Small Arms (rifles)", "Small Arms (rifles)", 5),
        ("agility", "AGI +1", 50),
    ],
)
def test_experience_is_spent_at_the_rules_costs(firefight, trait, gain, cost):
    firefight.do("ann", AddSkillCommand(piece="Vale", name="Heavy Gear Pilot", level=2))
    firefight.do("gm", AwardExperienceCommand(count=cost - 1))
    with pytest.raises(Refusal, match=f"costs {cost} XP, and Vale has {cost - 1}"):
        firefight.do("ann", SpendExperienceCommand(trait=trait))
    firefight.do("gm", AwardExperienceCommand(count=1))
    assert firefight.do("ann", SpendExperienceCommand(trait=trait)).gain == gain
    assert (firefight["Vale"].experience, firefight["Vale"].experience_spent, firefight["Foe"].experience) == (
        0,
        cost,
        0,
    )


def test_only_the_gm_awards_experience(firefight):
    with pytest.raises(Refusal, match="Only the GM"):
        firefight.do("ann", AwardExperienceCommand(count=5))


@pytest.fixture
def ward(firefight):
    """Bob's Doc has First Aid 2, and Vale has a Deep Wound and a Flesh Wound."""
    firefight.put(taught("First Aid 2").but(id="doc", name="Doc", owner="bob", side="Players"))
    firefight.edit("Vale", deep=1, flesh=1)
    return firefight


def test_first_aid_takes_the_worst_wound_and_tries_each_once_an_hour(ward):
    aid = AidCommand(patient="Vale")
    assert not ward.do("bob", aid, aid="4 2").stabilised  # a draw with 4
    treated = ward.do("bob", aid, aid="3 1")
    assert (treated.severity, treated.stabilised) == ("flesh", True)
    with pytest.raises(Refusal, match="tried this hour"):
        ward.do("bob", aid)
    ward.do("gm", RestCommand(days=0, hours=1, confirmed=True), scoped_health="6 2")  # 6 − 3 draws, which resists
    assert ward.do("bob", aid, aid="5 2").stabilised
    assert (ward["Vale"].wounds.penalty, ward["Vale"].wounds.stable_deep) == (3, 1)


def test_first_aid_takes_an_action_in_combat(ward):
    ward.do("gm", StartCombat())
    ward.do("bob", AidCommand(patient="Vale", chips=1), aid="5 1 1")
    assert (ward["Doc"].turn.actions_taken, ward.table.seat("bob").chips) == (1, 0)


def test_an_open_deep_wound_worsens_by_the_hour_until_shock_kills(ward):
    with pytest.raises(NeedsConfirmation, match="Vale could die"):
        ward.do("gm", RestCommand(days=1))
    ward.do("gm", RestCommand(days=1, confirmed=True), scoped_health="5 2", scoped_health_2="6 2")
    assert (ward["Vale"].wounds.flesh, ward["Vale"].out_of_action) == (3, "dead")


def test_shock_is_survived_with_the_worst_wound_stable(ward):
    ward.edit("Vale", deep=2, **{"stable deep": 2, "stable flesh": 1})
    ward.do("gm", RestCommand(days=7))
    assert (ward["Vale"].wounds.penalty, ward["Vale"].out_of_action) == (4, None)


@pytest.mark.parametrize(
    ("days", "active", "flesh", "deep"),
    [(6, False, 1, 1), (7, False, 0, 1), (14, False, 1, 0), (21, False, 0, 0), (13, True, 1, 1), (28, True, 1, 0)],
)
def test_stable_wounds_heal_together(ward, days, active, flesh, deep):
    ward.edit("Vale", **{"stable deep": 1, "stable flesh": 1})
    for part in (days - 3, 3):
        ward.do("gm", RestCommand(days=part, active=active))
    assert (ward["Vale"].wounds.flesh, ward["Vale"].wounds.deep) == (flesh, deep)


def test_pace_and_cover_end_with_the_combat(firefight):
    firefight.do("gm", StartCombat())
    firefight.do("ann", MoveCommand(pace="run", cover="heavy"))
    firefight.do("gm", EndCombat())
    assert (firefight["Vale"].pace, firefight["Vale"].cover) == ("still", "none")


@pytest.mark.parametrize(
    ("field", "value", "loaded"),
    [("capacity", 10, (10, 10)), ("ammo", 500, (500, 500)), ("capacity", "none", (None, None))],
)
def test_ammunition_and_capacity_stay_consistent(gears, field, value, loaded):
    lac = gears.edit("Hunter", **{f"LAC {field}": value}).weapons[0]
    assert (lac.ammo, lac.capacity) == loaded


def test_values_that_depend_on_each_other_are_consistent_from_the_constructor_too():
    assert Weapon(name="LAC", dm=8, capacity=10, ammo=60).capacity == 60
    assert Speed(combat=5, top=3).top == 5
