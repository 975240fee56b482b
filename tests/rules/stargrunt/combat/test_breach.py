import pytest

from rules.core.refusals import Refusal
from rules.stargrunt.combat.breach import MAX_SPOTS, BreachCommand
from rules.stargrunt.models.spot import Spot
from rules.stargrunt.models.state import StargruntState


def breach(game, structure="brick", dice=None, **options):
    dice = {"impact": "d12 3", "armor": "d12 1"} | (dice or {})
    return game.do("ann", BreachCommand(squad="Alpha", structure=structure, **options), **dice)


@pytest.mark.parametrize(
    ("structure", "die", "score"),
    [
        ("timber", 6, 5),
        ("plain door", 6, 5),
        ("brick", 12, 10),
        ("armored door", 12, 10),
        ("concrete", 12, 15),
        ("heavy door", 12, 15),
        ("bunker", 12, 25),
    ],
)
def test_armor_by_structure(game, structure, die, score):
    assert breach(game, structure, {"armor": f"d{die} 5"}).pierced.armor == score


@pytest.mark.parametrize(
    ("setting", "holes"),
    [
        ("at-least-double", {4: "none", 5: "small", 7: "small", 8: "full", 9: "full"}),
        ("more-than-double", {4: "none", 5: "small", 8: "small", 9: "full"}),
    ],
)
def test_beating_the_armor_holes_it_and_double_opens_it(game, setting, holes):
    game.table = game.table.but(settings=game.table.settings.but(breach=setting))
    for impact, hole in holes.items():
        assert breach(game, dice={"impact": f"d12 {impact}", "armor": "d12 2"}, spot=str(impact)).hole == hole


@pytest.mark.parametrize(
    ("options", "die"),
    [({}, 12), ({"tool": "improvised"}, 8), ({"tool": "specialized"}, 12), ({"tool": "improvised", "impact": 10}, 10)],
)
def test_the_tool_gives_the_die_and_it_takes_an_action(game, options, die):
    assert breach(game, dice={"impact": f"d{die} 3"}, **options).hole == "small"
    assert game["Alpha"].turn.actions == 1


def test_small_holes_add_up_to_class_0_at_their_own_spot(game):
    for die, score in [(12, 9), (12, 6), (12, 3), (6, 3), (6, 3)]:
        dice = {"impact": f"d12 {score + 1}", "armor": f"d{die} 3"}
        breached = breach(game, "concrete", dice, spot="Café wall" if die == 12 else "cafe WALL")
        assert (breached.pierced.armor, breached.hole) == (score, "small")
    assert breach(game, "concrete", spot="east").pierced.armor == 3


def test_a_failure_leaves_no_mark(game):
    assert breach(game, dice={"impact": "d12 2"}, spot="east").hole == "none"
    assert game.table.state(StargruntState).spots == {}


def test_a_named_hole_stays_open_but_an_unnamed_wall_is_a_new_one(game):
    breach(game, dice={"impact": "d12 12"}, spot="east")
    with pytest.raises(Refusal, match="already a way through"):
        breach(game, spot="east")
    assert [breach(game).pierced.armor for _ in range(3)] == [2, 1, 2]


@pytest.mark.parametrize("impact", [3, 12])
def test_explosives_make_a_class_1_attack_through_any_hole(game, impact):
    dice = {"impact": f"d12 {impact}", "occupants": "1 2 2 2 2 2 2 1", "fate": "3 4", "leader": 3, "confidence": "d8 5"}
    breach(game, dice=dice, behind="Foe")
    foe = game["Foe"]
    assert (foe.dead, foe.wounded, foe.suppression, foe.confidence) == ((1,), (8,), 1, "Steady")


@pytest.mark.parametrize(
    ("dice", "tool"),
    [({"impact": "d12 2"}, "explosives"), ({}, "specialized"), ({"occupants": "2 " * 8}, "explosives")],
)
def test_those_behind_are_spared_by_no_hole_another_tool_or_their_armor(game, dice, tool):
    before = game["Foe"]
    breach(game, dice=dice, tool=tool, behind="Foe")
    assert game["Foe"] == before


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"breaching_tool": "none"}, "nothing to breach with"),
        ({"suppression": 1}, "can't breach while it is suppressed"),
        ({"confidence": "Routed"}, "is Routed"),
    ],
)
def test_it_takes_a_tool_and_a_squad_that_can_fire(game, cells, why):
    game.edit("Alpha", **cells)
    with pytest.raises(Refusal, match=why):
        breach(game)


def test_the_table_remembers_only_so_many_spots(game):
    spots = [Spot(structure="brick", name=str(number), small_holes=1) for number in range(MAX_SPOTS)]
    game.table = game.table.but(games={"stargrunt": StargruntState(spots={spot.key: spot for spot in spots})})
    assert breach(game, spot="7").hole == "full"
    with pytest.raises(Refusal, match="200 holed spots"):
        breach(game, spot="east")
