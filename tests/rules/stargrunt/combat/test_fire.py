import pytest

from rules.core.refusals import Refusal
from rules.engine.turns.faults import TurnFault
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.morale.trials import ConfidenceTested

MISS = {"quality": "d8 1", "firepower": "d12 1", "support": "d8 1", "range": "d4 1"}
ALONE = MISS | {"firepower": None}
MINOR = MISS | {"quality": "d8 2"}
TWO_HITS = MISS | {"quality": "d8 4", "firepower": "d12 3"}
CANNON = {"quality": "d8 2", "fire_control": "d8 1", "range": "d4 1"}


def fire(game, dice, shooter="Alpha", target="Foe", range=8, **options):
    order = FireAtCommand(shooter=shooter, target=target, range=range, **options)
    return game.do(game[shooter].owner, order, **{label: roll for label, roll in dice.items() if roll})


def threats(game):
    return [tested.tried.trial.target - tested.tried.trial.lv for tested in game.events(ConfidenceTested)]


@pytest.mark.parametrize(
    ("arms", "figures", "die"),
    [
        ("hunting rifle", 1, 4),
        ("hunting rifle", 6, 6),
        ("hunting rifle", 7, 8),
        ("low-tech assault rifle", 5, 10),
        ("submachine gun", 3, 10),
        ("gauss rifle", 20, 12),
    ],
)
def test_firepower_rounds_up_to_a_die(game, arms, figures, die):
    game.edit("Alpha", small_arms=arms, figures=figures, support="none")
    assert fire(game, MISS | {"firepower": f"d{die} 1", "support": None}).contested.success == "none"


def test_casualties_and_gunners_add_no_firepower_and_a_fallen_gunner_no_die(game):
    game.edit("Alpha", support="SAW, grenade launcher", dead="2, 8", stabilised="3")
    assert fire(game, MISS | {"firepower": "d8 1", "support": "d12 1"}).effect is None


def test_each_of_two_like_support_weapons_fires_once_in_an_activation(game):
    game.edit("Alpha", support="SAW, SAW")
    fire(game, ALONE, weapon="SAW")
    fire(game, ALONE, weapon="second SAW")
    assert not game.events(TurnFault)
    assert game["Alpha"].turn.done == ("fired its SAW", "fired its second SAW")


@pytest.mark.parametrize("fallen", ["7", "8"])
def test_whichever_of_two_like_weapons_is_still_manned_goes_by_the_plain_name(game, fallen):
    game.edit("Alpha", support="SAW, SAW", dead=fallen)
    with pytest.raises(Refusal, match="second SAW gunner is down"):
        fire(game, {}, weapon="second SAW")
    assert fire(game, ALONE, weapon="SAW").effect is None


@pytest.mark.parametrize(
    ("inches", "target", "options", "die"),
    [
        (0, {}, {}, 4),
        (8, {}, {}, 4),
        (8.5, {}, {}, 6),
        (40, {}, {}, 12),
        (8, {}, {"cover": "soft"}, 6),
        (8, {"cover": "hard"}, {}, 8),
        (8, {"defences": True}, {}, 8),
        (8, {"defences": True}, {"cover": "none"}, 4),
        (16, {"in_position": True}, {"cover": "hard"}, 12),
    ],
)
def test_the_range_die(game, inches, target, options, die):
    game.edit("Foe", **target)
    assert fire(game, MISS | {"range": f"d{die} 1"}, range=inches, **options).effect is None


def test_cover_is_said_once(game):
    fire(game, MISS | {"range": "d6 1"}, cover="soft")
    assert fire(game, MISS | {"range": "d6 1"}).plan.target.cover == "soft"


def test_only_the_first_suppression_tests_confidence(game):
    fire(game, MISS)
    assert game["Foe"].suppression == 0
    fire(game, MINOR | {"confidence": "d8 3"})
    assert (game["Foe"].suppression, game["Foe"].confidence) == (1, "Steady")
    fire(game, MINOR)
    assert (game["Foe"].suppression, threats(game)) == (2, [])


def test_18_against_a_d8_with_cover_shifting_armor_openly(game):
    game.edit("Foe", body_armor="heavy power", motivation="high")
    dice = {"quality": "d8 6", "firepower": "d12 11", "support": "d8 1", "range": "d8 5", "remainder": "d8 2"}
    fire(game, dice | {"impact": "d6 3 6 5", "armor": "d12 5 5 2", "figure": "d8 4 6"}, cover="hard")
    assert (game["Foe"].wounded, game["Foe"].dead, game["Foe"].suppression) == ((4,), (6,), 1)


def test_two_wounds_on_one_figure_kill_and_only_the_fit_are_picked(game):
    game.edit("Foe", dead="2", wounded="3")
    fire(game, TWO_HITS | {"impact": "d10 6 6", "armor": "5 5", "figure": "d6 2 2", "confidence": "d8 8"})
    assert (game["Foe"].dead, game["Foe"].wounded, threats(game)) == ((2, 4), (3,), [1])


@pytest.mark.parametrize(("figures", "threat"), [(4, 1), (3, 3)])
def test_more_casualties_than_survivors(game, figures, threat):
    game.edit("Foe", figures=figures)
    fire(game, TWO_HITS | {"impact": "d10 6 6", "armor": "5 5", "figure": f"d{figures} 2 3", "confidence": "d8 8"})
    assert threats(game) == [threat]


def test_the_new_leader_can_fall_in_turn(game):
    for leader, fit in [(2, 8), (3, 7)]:
        dice = {"impact": "d10 9 1", "armor": "4 4", "figure": f"d{fit} 1", "leader": 4, "confidence": "d8 8"}
        fire(game, TWO_HITS | dice)
        assert (game["Foe"].leader, threats(game)) == (leader, [3])


def test_with_nobody_left_there_is_no_new_leader_and_no_test(game):
    game.edit("Foe", figures=1)
    fire(game, TWO_HITS | {"impact": "d10 6 1", "armor": "5 5"})
    assert game["Foe"].out_of_action == "wiped out"


def test_a_support_weapon_alone_has_its_own_impact(game):
    game.edit("Alpha", support="plasma gun")
    dice = {"quality": "d8 2", "support": "d6 2", "range": "d4 1", "impact": "d12 1", "armor": 1, "confidence": "d8 8"}
    assert fire(game, dice, weapon="plasma").contested.success == "major"


def test_beyond_a_submachine_guns_band_only_support_fires(game):
    game.edit("Alpha", small_arms="submachine gun")
    assert fire(game, MISS | {"firepower": None, "range": "d6 1"}, range=9).plan.battery.name == "SAW"


def test_a_mounted_weapon_has_impact_d8_against_infantry(game):
    dice = CANNON | {"fire_control": "d8 4", "range": "d6 1", "impact": "d8 1", "armor": 1, "confidence": "d8 8"}
    assert len(fire(game, dice, "Tank", "Alpha", range=24).effect.hits) == 1


@pytest.fixture
def gun(game):
    game.add("ann", "Regular tank", "Gun", second_weapon="gauss cannon", second_weapon_class=2)
    return lambda dice, target="Tank", **options: fire(game, CANNON | dice, "Gun", target, **options)


@pytest.mark.parametrize(("target", "inches", "die"), [("Tank", 48, 4), ("Tank", 49, 6), ("Carrier", 49, 8)])
def test_a_mounted_weapons_band_is_12_inches_a_size_class(game, gun, target, inches, die):
    assert gun({"range": f"d{die} 2"}, target, range=inches).effect is None
    assert game[target].suppression == 0


@pytest.mark.parametrize(
    ("dice", "options", "scores"),
    [
        ({"impact": "d10 2"}, {}, (6, 36)),
        ({"impact": "d10 2", "fire_control": "d8 2"}, {"facing": "side"}, (12, 24)),
        ({"impact": "d12 2"}, {"weapon": "gauss"}, (4, 36)),
    ],
)
def test_impact_and_armor_multiply_by_class(game, gun, dice, options, scores):
    pierced = gun(dice | {"armor": "d12 12", "glance": 5}, **options).effect.pierced
    assert (pierced.impact, pierced.armor, game["Tank"].suppression) == (*scores, 1)


@pytest.mark.parametrize(
    ("impact", "crew", "expected"),
    [
        (4, {"occupants": "d8 3 4 7", "fate": "3"}, ("disabled", (1,), ())),
        (5, {"occupants": "d8 3 6 7", "fate": "3 4"}, ("destroyed", (1,), (2,))),
    ],
)
def test_occupants_must_beat_the_class_doubled_if_destroyed(game, gun, impact, crew, expected):
    game.edit("Tank", body_armor="full light")
    gun({"impact": f"d10 {impact}", "armor": "d12 2"} | crew)
    assert (game["Tank"].hull, game["Tank"].dead, game["Tank"].wounded) == expected


@pytest.mark.parametrize(
    ("mobility", "dice", "expected"),
    [
        ("tracked", {"glance": 1, "suspension": "d10 5"}, (True, False)),
        ("wheeled", {"glance": 2, "suspension": "d10 6"}, (False, False)),
        ("hover", {"glance": 2, "suspension": "d8 5"}, (True, False)),
        ("grav", {"glance": 1}, (False, False)),
        ("walker", {"glance": 2}, (False, False)),
        ("tracked", {"glance": 3}, (False, False)),
        ("tracked", {"glance": 6}, (False, True)),
    ],
)
def test_a_hit_that_doesnt_penetrate(game, gun, mobility, dice, expected):
    game.edit("Tank", mobility=mobility)
    gun({"impact": "d10 2", "armor": "d12 2"} | dice)
    assert (game["Tank"].immobilised, game["Tank"].systems_out) == expected


def test_a_squad_fires_its_heaviest_support_weapon_at_armor(game):
    game.edit("Alpha", support="SAW, rocket")
    dice = {"quality": "d8 2", "support": "d10 1", "range": "d4 1", "impact": "d12 9", "armor": "d12 9", "glance": 4}
    assert fire(game, dice, target="Carrier").effect.pierced.impact == 9


def test_small_arms_can_hurt_class_0_which_rolls_a_d6(game):
    game.edit("Carrier", armor=0)
    fire(game, MINOR | {"impact": "d10 7", "armor": "d6 6", "occupants": "d4 2 2"}, target="Carrier")
    assert game["Carrier"].hull == "disabled"


@pytest.mark.parametrize(
    ("cells", "options", "why"),
    [
        ({}, {"range": 40.5}, "past d12. Get within 40″"),
        ({}, {"range": 25, "cover": "hard"}, "past d12. Get within 24″"),
        ({"suppression": 1}, {}, "is suppressed"),
        ({"confidence": "Routed"}, {}, "is Routed"),
        ({"dead": "8"}, {"weapon": "saw"}, "gunner is down"),
        ({"figures": 1, "support": "SAW, rocket"}, {"weapon": "rocket"}, "no weapon of Alpha's"),
        ({"dead": "8"}, {"target": "Tank"}, "Small arms can't hurt"),
        ({"figures": 1}, {"weapon": "advanced"}, "gunners are left"),
        ({"small_arms": "submachine gun", "support": "none"}, {"range": 9}, "reach only 8″"),
        ({}, {"weapon": "laser"}, "advanced assault rifle or SAW"),
        ({}, {"target": "Alpha"}, "its own target"),
    ],
)
def test_refusals(game, cells, options, why):
    game.edit("Alpha", **cells)
    with pytest.raises(Refusal, match=why):
        fire(game, {}, **options)
