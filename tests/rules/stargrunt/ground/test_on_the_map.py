"""Sight, cover and markers, on hexes of 2 inches."""

import pytest

from rules.core.refusals import Refusal
from rules.engine.accounts import accounts
from rules.engine.viewing import view_of
from rules.map.names import parse_hex
from rules.stargrunt.combat.breach import BreachCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.spotting import SpotCommand
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.morale.panic import PanicCommand
from rules.stargrunt.tactics.judgement import StargruntTactics
from tests.support.mapped import strip

MISSES = {"quality": "d8 1", "firepower": "d12 1", "support": "d8 1", "range": "d4 4"}


def test_the_computer_counts_on_a_squads_rifles_after_its_saw_has_fired(field):
    game = field(strip("." * 5))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A4")

    def firepower(*fired):
        alpha = game["Alpha"].but(turn=game["Alpha"].turn.but(done=[f"fired its {weapon}" for weapon in fired]))
        tactics = StargruntTactics(view_of(game.table.but(pieces=game.table.pieces | {alpha.id: alpha}), "ann"))
        return tactics.firepower(tactics.staying(alpha), game["Foe"])

    assert firepower("SAW") == firepower() > firepower("SAW", "advanced assault rifle")


def test_the_map_gives_the_range_band_and_the_cover(field):
    game = field(strip(".....w"))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A6")
    fired = game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"), **MISSES | {"range": "d8 4"})
    assert (fired.plan.line.inches, fired.plan.contest.against.sides) == (10, 8)  # a second band, and soft cover


def test_a_line_may_end_in_a_wood_but_not_pass_through_one(field):
    game = field(strip("..ww"))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A4")
    with pytest.raises(Refusal, match="blocked by the woods"):
        game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"))


def test_spotting_at_26_inches_in_soft_cover_is_against_a_d10(field):
    game = field(strip("." * 13 + "cc"))
    game.unit("bob", "Regular squad", "Foe", "A14", hidden=True, dummy="A15")
    game.unit("ann", "Regular squad", "Alpha", "A1")
    assert [str(marker.hex) for marker in markers(view_of(game.table, "ann"))] == ["A14", "A15"]
    minor = game.do(
        "ann", SpotCommand(squad="Alpha", target="A14"), quality="d8 8", sensors="d4 1", concealment="d10 3"
    )
    assert (minor.plan.contest.against.sides, minor.finding, game["Foe"].hidden) == (10, "a unit", True)
    game.do("ann", SpotCommand(squad="Alpha", target="A14"), quality="d8 8", sensors="d4 4", concealment="d10 3")
    assert not game["Foe"].hidden


def test_fire_at_a_marker_suppresses_but_hurts_nobody(field):
    game = field(strip("...c"))
    game.unit("bob", "Regular squad", "Foe", "A4", hidden=True)
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.do(
        "ann",
        FireAtCommand(shooter="Alpha", target="A4"),
        quality="d8 8",
        firepower="d12 12",
        support="d8 8",
        range="d6 1",
    )
    assert (game["Foe"].suppression, game["Foe"].proven, len(game["Foe"].fit)) == (1, True, 8)


def test_green_troops_test_for_panic_once_and_a_1_on_recovering_costs_confidence(field):
    game = field(strip("....."))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Green squad", "Foe", "A5")
    game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"), **MISSES, panic="2")
    game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"), **MISSES)
    with pytest.raises(Refusal, match="panicked"):
        game.march("Foe", "A4")
    game.do("bob", PanicCommand(squad="Foe"), panic="1")
    assert (game["Foe"].panicked, game["Foe"].confidence) == (True, "Steady")


def test_a_full_hole_opens_a_wall_to_sight_and_to_infantry_only(field):
    game = field(strip("....."), walls={"brick": ["A2-A3"]})
    game.unit("ann", "Regular APC", "APC", "A1 S")
    game.unit("ann", "Regular squad", "Alpha", "A2")
    game.unit("bob", "Regular squad", "Foe", "A5")
    with pytest.raises(Refusal, match="no way"):
        game.march("Alpha", "A3")
    assert game.do("ann", BreachCommand(squad="Alpha"), impact="d12 4", armor="d12 1").hole == "full"
    game.march("Alpha", "A3")
    game.do("ann", FireAtCommand(shooter="APC", target="Foe"), quality="d8 1", range="d4 4", **{"fire control": "d8 1"})
    with pytest.raises(Refusal, match="no way"):
        game.march("APC", "A4")


def test_a_breach_that_fails_is_told_alike_whether_or_not_a_hidden_squad_is_behind_the_wall(field):
    game = field(strip("..c.c"), walls={"brick": ["A2-A3"]})
    game.table = game.table.but(settings=game.table.settings.but(fog="on"))
    game.unit("bob", "Regular squad", "Foe", "A3", hidden=True, dummy="A5")
    game.unit("ann", "Regular squad", "Alpha", "A2")
    breached = game.do("ann", BreachCommand(squad="Alpha", tool="explosives"), impact="d12 1", armor="d12 12")
    [own] = [account for account in accounts(game.outcome, "ann") if account.readers == ("ann",)]
    assert (breached.hole, own.view.knows(game["Foe"]), own.outcome.result) == ("none", False, breached)


@pytest.mark.parametrize("ends", [("A1", "A5"), ("A5", "A1")])
def test_the_crest_that_blocks_a_line_is_the_edge_above_its_lower_end(field, ends):
    game = field(strip("....."), levels=strip("11100"))
    assert str(land_of(game.table).blocker(*map(parse_hex, ends))) == "the crest in A3"
