"""A scenario's forces and armies."""

import pytest

from rules.battles import scenario_file
from rules.computer.comparing.trials import Comparison, Trial, varied
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES
from rules.roster.forces import total
from tests.support.battles import scenario, scenario_text


def test_a_side_brings_its_points_beside_its_pieces():
    found = scenario("South Hunter E5", forces="{ North = 2500, south = 800 }", armies="{ North = { jager = 1 } }")
    assert found.sides == ["North", "South"]
    assert [recruit.piece.profile for recruit in found.pieces] == ["Hunter"]
    assert {recruit.piece.profile for recruit in found.forces["North"].pieces} == {"Jäger"}
    assert 700 < total(STOCK_RULES, found.forces["South"].pieces) <= 800
    assert set(found.edges) == {"North", "South"}


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"forces": "2500"}, ["forces go in braces"]),
        ({"forces": '{ North = "lots", South = 10001 }'}, ["North's must be a whole", "not “10001”"]),
        ({"forces": "{ North = 900 }"}, ["two sides"]),
        ({"forces": "{ A = 900, B = 900, C = 900 }"}, ["two sides"]),
        ({"forces": "{ A = 900, B = 900 }", "armies": "{ A = { Huntr = 1 }, C = 1 }"}, ["mean Hunter", "“c”"]),
        ({"forces": "{ A = 400, B = 900 }", "armies": "{ A = { Naga = 1 } }"}, ["costs 400 points or less"]),
    ],
)
def test_faults(keys, says):
    with pytest.raises(Refusal) as refused:
        scenario_file.read(scenario_text(**keys), "seed")
    assert [phrase for phrase in says if phrase not in str(refused.value)] == []


@pytest.mark.parametrize("game", ["tactical", "stargrunt"])
def test_the_computer_plays_one_with_forces_that_it_has_picked(game):
    text = scenario_text(forces="{ North = 800, South = 800 }", game=game, rounds=1)
    assert {fate.side for fate in Trial(text, "seed").play(0).fates} == {"North", "South"}


def test_rules_that_are_compared_get_the_same_pieces():
    trial = Trial(scenario_text(forces="{ North = 1500, South = 1500 }", rounds=1), "seed", ("rookie", "rookie"))
    weak, strong = Comparison(trial, varied("heavy_gear.weapons.LAC.damage", "2, 30")).play(0)
    assert [fate.name for fate in weak.match.fates] == [fate.name for fate in strong.match.fates]


def test_a_scenario_leaves_room_for_the_largest_force():
    text = scenario_text("South Soldier", forces="{ North = 400 }", terrain="\n".join(["." * 20] * 40))
    with pytest.raises(Refusal, match="181 pieces, and its forces leave room for 180"):
        scenario_file.read(text + b"\ncount = 181", "seed")
