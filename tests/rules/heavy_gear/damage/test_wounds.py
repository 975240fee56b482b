"""Thresholds, hit locations, knockout and shock."""

import pytest

from rules.core.refusals import Refusal
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.damage.healing import DealDamageCommand, HealCommand
from rules.heavy_gear.movement.move import MoveCommand
from tests.support.gear_probes.plays import STOCK

AWAKE = {"knockout": "6 6"}


def hurt(game, amount, location=None, **rolls):
    return game.do("gm", DealDamageCommand(piece="Foe", amount=amount, location=location), **rolls).aftermath


@pytest.mark.parametrize(
    ("location", "damage", "effect"),
    [
        *(("torso", 12, "none"), ("torso", 13, "flesh"), ("torso", 24, "flesh"), ("torso", 25, "deep")),
        *(("torso", 49, "deep"), ("torso", 50, "death")),
        *(("head", 6, "none"), ("head", 7, "flesh"), ("head", 12, "flesh"), ("head", 13, "deep")),
        *(("head", 24, "deep"), ("head", 25, "death"), ("vitals", 7, "flesh"), ("vitals", 25, "death")),
    ],
)
def test_damage_on_a_threshold_wounds_and_head_or_vitals_halve_them_rounding_up(firefight, location, damage, effect):
    assert hurt(firefight, damage, location, **AWAKE if effect in ("flesh", "deep") else {}).effect == effect


@pytest.mark.parametrize(
    ("coverage", "location", "thresholds"),
    [
        ("vest", "torso", (28, 40, 65)),
        ("vest", "vitals", (22, 28, 40)),
        ("vest", "left arm", (13, 25, 50)),
        ("suit", "right foot", (28, 40, 65)),
        ("suit", "head", (7, 13, 25)),
        ("helmet", "head", (22, 28, 40)),
        ("helmet", "torso", (13, 25, 50)),
    ],
)
def test_armor_adds_in_full_where_it_covers(firefight, coverage, location, thresholds):
    assert firefight.edit("Foe", armor=15, coverage=coverage).thresholds(STOCK, location) == thresholds


@pytest.mark.parametrize("limb", ["left arm", "right leg"])
def test_two_flesh_wounds_make_an_arm_or_leg_useless(firefight, limb):
    assert hurt(firefight, 13, limb, **AWAKE).limb is None
    assert hurt(firefight, 13, limb, **AWAKE).limb == "useless"
    assert firefight["Foe"].wounds.penalty == 2


@pytest.mark.parametrize(("limb", "damage"), [("left arm", 25), ("left leg", 25), ("left hand", 13), ("left foot", 13)])
def test_one_deep_wound_disables_an_arm_or_leg_and_any_wound_a_hand_or_foot(firefight, limb, damage):
    assert hurt(firefight, damage, limb, **AWAKE).limb == "useless"
    assert not firefight["Foe"].wounds.useless(limb.replace("left", "right"))


def test_left_and_right_are_tracked_apart(firefight):
    hurt(firefight, 13, "left arm", **AWAKE)
    assert hurt(firefight, 13, "right arm", **AWAKE).limb is None


@pytest.mark.parametrize("limb", ["right arm", "left foot"])
def test_instant_death_to_a_limb_is_a_deep_wound_that_severs_it(firefight, limb):
    injury = hurt(firefight, 50, limb, **AWAKE)
    assert (injury.effect, injury.limb) == ("deep", "severed")
    assert (firefight["Foe"].wounds.deep, firefight["Foe"].wounds.dead) == (1, False)


@pytest.mark.parametrize("struck", ["left arm", "left hand"])
def test_damage_to_a_useless_limb_is_ignored_and_an_arm_takes_its_hand(firefight, struck):
    hurt(firefight, 25, "left arm", **AWAKE)
    injury = hurt(firefight, 99, struck)
    assert (injury.ignored, injury.effect, firefight["Foe"].wounds.penalty) == (True, "none", 2)


def test_a_useless_limb_cannot_be_used(firefight):
    firefight.edit("Vale", left_leg="useless", left_arm="useless", right_hand="severed")
    with pytest.raises(Refusal, match="walk at best"):
        firefight.do("ann", MoveCommand(pace="run"))
    with pytest.raises(Refusal, match="no usable hand"):
        firefight.do("ann", AttackCommand(target="Foe"))


@pytest.mark.parametrize(("dice", "out"), [("2 1", True), ("3 1", False), ("1 1", True)])
def test_knockout_is_health_against_1_with_the_new_wound_and_a_draw_stays_awake(firefight, dice, out):
    hurt(firefight, 25, knockout=dice)
    assert firefight["Foe"].wounds.unconscious is out


def test_penalties_that_reach_system_shock_put_a_character_out(firefight):
    firefight.edit("Foe", deep=1, flesh=1)
    assert hurt(firefight, 13, **AWAKE).downed is None
    assert hurt(firefight, 13).downed == "in shock"


def test_healing_in_part_and_in_full(firefight):
    firefight.edit("Foe", deep=1, flesh=2, unconscious=True, left_arm="useless", ammo=3)
    firefight.do("gm", HealCommand(piece="Foe", flesh=1, wake=True))
    wounds = firefight["Foe"].wounds
    assert (wounds.penalty, wounds.unconscious, wounds.left_arm) == (3, False, "useless")
    firefight.do("gm", HealCommand(piece="Foe"))
    assert (firefight["Foe"].wounds.penalty, firefight["Foe"].weapons[0].ammo) == (0, 3)


def test_only_the_gm_damages_or_heals(firefight):
    for request in (DealDamageCommand(piece="Foe", amount=99), HealCommand(piece="Vale")):
        with pytest.raises(Refusal, match="Only the GM"):
            firefight.do("ann", request)


@pytest.mark.parametrize(("location", "knockout", "pace"), [("left leg", "6 6", "walk"), ("torso", "1 1", "still")])
def test_a_wound_slows_a_sprinter(firefight, location, knockout, pace):
    firefight.do("gm", MoveCommand(piece="Foe", pace="sprint"))
    hurt(firefight, 25, location, knockout=knockout)
    assert firefight["Foe"].pace == pace
