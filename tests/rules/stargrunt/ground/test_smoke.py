import pytest

from rules.actions.rounds import NextRound
from rules.actions.smoke import LaySmokeCommand
from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from rules.stargrunt.artillery.landing import LandMission
from rules.stargrunt.artillery.request import CallFireCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.ground.smoke import ThrowSmoke
from rules.stargrunt.tactics.judgement import StargruntTactics
from tests.support.mapped import strip

FIRE = FireAtCommand(shooter="Foe", target="Alpha")


@pytest.fixture
def lane(field):
    game = field(strip("." * 9), scale=20)
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A6")
    return game


def test_smoke_blocks_sight_until_the_end_of_the_next_round(lane):
    lane.do("ann", LaySmokeCommand(hex="A2"))
    assert lane["Alpha"].actions_left == 1
    for _ in range(2):
        with pytest.raises(Refusal, match="the smoke in A2"):
            lane.forecast("bob", FIRE)
        lane.do("ann", NextRound(confirmed=True))
    assert lane.forecast("bob", FIRE)


def test_a_line_may_end_in_smoke_and_it_is_thrown_one_hex(lane):
    before = lane.forecast("bob", FIRE)
    lane.do("ann", LaySmokeCommand())
    assert lane.forecast("bob", FIRE) == before
    with pytest.raises(Refusal, match="1 hex at most"):
        lane.do("ann", LaySmokeCommand(hex="A3"))


def test_mortars_fire_smoke_in_place_of_a_burst(lane):
    lane.edit("Alpha", observer=True, salvo=1)
    call = CallFireCommand(squad="Alpha", hex="A6", shell="smoke")
    with pytest.raises(Refusal, match="Only mortars"):
        lane.do("ann", call.but(guns="large"))
    mission = lane.do("ann", call, chits="1", request="d8 8").mission
    landed = lane.do("ann", LandMission(mission=mission.id), accuracy="d8 8")
    assert (list(map(str, landed.covered)), lane["Foe"].suppression) == (["A5", "A6", "A7"], 0)
    with pytest.raises(Refusal, match="smoke"):
        lane.forecast("bob", FIRE)


def test_the_veteran_screens_a_team_that_is_outshot(lane):
    team = lane.edit("Alpha", figures=2, support="none")
    lane.edit("Foe", quality="Elite")
    assert next(iter(StargruntTactics(view_of(lane.table, "ann")).before_ending(team, lambda stance: 1))) == ThrowSmoke(
        unit=team.id, hex=Hex(0, 1)
    )
