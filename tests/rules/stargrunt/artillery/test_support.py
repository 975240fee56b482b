"""Guided missiles and artillery."""

from fractions import Fraction

import pytest

from rules.actions.rounds import NextRound
from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.stargrunt.artillery.landing import LandMission, Offset
from rules.stargrunt.artillery.request import CallFireCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.models.state import StargruntState

LAUNCH = FireAtCommand(shooter="Team", target="Tank")
MISSES = {"quality": "d8 1", "guidance": "d8 1", "ECM": "d4 4"}


def test_a_missile_needs_no_range_and_a_launcher_has_three(game):
    game.add("ann", "Regular missile team", "Team")
    game.put(game["Tank"].but(ecm="enhanced", cover="hard"))
    for _ in range(3):
        assert game.do("ann", LAUNCH, **MISSES | {"ECM": "d10 4"}).plan.contest.against.sides == 10
    with pytest.raises(Refusal, match="all its missiles"):
        game.do("ann", LAUNCH.but(weapon="missile"))


def test_a_heavy_missile_is_a_d12_times_4_and_a_decoy_works_once_a_turn(game):
    game.put(game.add("ann", "Regular missile team", "Team").but(missile="heavy"))
    game.put(game["Tank"].but(decoys=True))
    assert game.do("ann", LAUNCH, decoy="d8 5", lock="d8 4").contested is None
    hit = game.do("ann", LAUNCH, **MISSES | {"quality": "d8 8"}, impact="d12 7", armor="d12 9", occupants="d4 4 4 4")
    assert (hit.effect.pierced.impact, game["Tank"].hull) == (28, "disabled")


@pytest.mark.parametrize(("chits", "granted"), [(0, Fraction(2, 6)), (2, Fraction(6, 10))])
def test_an_lv_2_squad_needs_5_for_company_mortars_on_a_d6_or_with_two_chits_a_d10(game, chits, granted):
    assert game.forecast("ann", CallFireCommand(squad="Alpha", hex="farm", chits=chits))["granted"] == granted


def test_an_accuracy_of_3_misses_and_a_5_on_the_d8_puts_it_15_away(game):
    mission = game.do("ann", CallFireCommand(squad="Alpha", hex="farm"), chits="1", request="5").mission
    landed = game.do(
        "ann",
        LandMission(mission=mission.id),
        accuracy="d8 3",
        deviation="d8 5",
        clock="d12 9",
        spread="2",
        **{"clock 2": "d12 6"},
    )
    assert (landed.miss, landed.spread) == (Offset(15, 9), (Offset(2, 6),))


def test_battalion_guns_land_next_turn(game):
    mission = game.do(
        "ann", CallFireCommand(squad="Alpha", hex="farm", source="battalion", chits=2), chits="6", request="d8 8"
    ).mission
    with pytest.raises(Refusal, match="isn't due"):
        game.do("ann", LandMission(mission=mission.id))
    game.do("ann", NextRound())
    game.do("ann", LandMission(mission=mission.id), accuracy="d8 5", spread="1", clock="d12 1")


def test_a_burst_on_the_map_covers_its_radius_and_hides_which_point_is_meant(field):
    game = field()
    game.unit("ann", "Regular observer team", "OP", "A1", salvo=1)
    game.unit("bob", "Regular squad", "Foe", "F7", figures=2, support=(), in_position=True)
    game.unit("bob", "Regular squad", "Clear", "F8")
    mission = game.do("ann", CallFireCommand(squad="OP", hex="F6", dummies="J6"), chits="1", request="d8 3").mission
    [seen] = view_of(game.table, "bob").state(StargruntState).missions
    assert (seen.aim, list(map(str, seen.marked))) == (None, ["F6", "J6"])
    dice = {"scoped impact": "d8 1 8", "scoped armor": "d8 1 3", "scoped confidence": "d8 8"}
    [shelled] = game.do("ann", LandMission(mission=mission.id), accuracy="d8 3", **dice).shelled
    assert (shelled.blow.armor.sides, game["Foe"].dead, game["Foe"].suppression) == (8, (2,), 1)
    assert len(game.table.state(StargruntState).bursts) == 7
