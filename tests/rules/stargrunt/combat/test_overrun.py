import pytest

from rules.core.refusals import Refusal
from rules.stargrunt.combat.overrun import OverrunCommand
from rules.stargrunt.morale.trials import ConfidenceTested


def overrun(game, options=None, **dice):
    """Unless told otherwise Alpha holds, and the tank gets no result against its d10."""
    usual = {"reaction": "d8 8", "quality": "d8 1", "size": "d10 1", "defence": "d10 4"}
    return game.do("bob", OverrunCommand(vehicle="Tank", target="Alpha", **options or {}), **usual | dice)


def threat(game):
    (tested,) = game.events(ConfidenceTested)
    return tested.tried.trial.target - tested.tried.trial.lv


@pytest.mark.parametrize(("size", "die", "least"), [(1, 4, 3), (2, 6, 3), (3, 8, 4), (4, 10, 4), (5, 12, 5)])
def test_size_gives_the_threat_and_the_die_and_failure_suppresses(game, size, die, least):
    game.edit("Tank", size=size)
    overrun(game, reaction=f"d8 {least}", size=f"d{die} 1")
    assert game["Alpha"].suppression == 0
    overrun(game, reaction=f"d8 {least - 1}", size=f"d{die} 1", defence="d6 4")
    assert game["Alpha"].suppression == 1


@pytest.mark.parametrize(
    ("squad", "options", "tank", "dice"),
    [
        ({}, {}, "Regular", (8, 10, 8)),
        ({}, {"moved": True}, "Regular", (8, 8, 8)),
        ({"turn_moved": True}, {}, "Regular", (8, 8, 8)),
        ({"turn_moved": True}, {"moved": False}, "Regular", (8, 10, 8)),
        ({"suppression": 3}, {}, "Regular", (8, 6, 8)),
        ({"in_position": True, "turn_actions": 1}, {"moved": True}, "Regular", (8, 10, 8)),
        ({"in_position": True, "defences": True}, {"moved": True}, "Regular", (8, 8, 8)),
        ({}, {"moved": True, "defences": True}, "Regular", (8, 10, 8)),
        ({"defences": True}, {"defences": False}, "Regular", (8, 10, 8)),
        ({"in_position": True}, {}, "Regular", (8, 12, 8)),
        ({"in_position": True, "defences": True}, {}, "Regular", (8, 12, 6)),
        ({"in_position": True, "defences": True, "quality": "Elite"}, {}, "Elite", (12, 12, 6)),
        ({"in_position": True, "defences": True, "quality": "Elite"}, {}, "Green", (12, 12, 4)),
        ({"suppression": 1, "quality": "Untrained"}, {}, "Regular", (4, 4, 10)),
        ({"suppression": 1, "quality": "Untrained"}, {}, "Elite", (4, 4, 12)),
        ({"suppression": 1, "quality": "Untrained", "in_position": True}, {}, "Regular", (4, 4, 8)),
    ],
)
def test_the_squads_shifts_are_open_and_move_only_the_quality_die(game, squad, options, tank, dice):
    game.edit("Alpha", **squad)
    game.edit("Tank", quality=tank)
    reaction, defence, quality = dice
    overran = overrun(game, options, reaction=f"d{reaction} 4", defence=f"d{defence} 4", quality=f"d{quality} 1")
    assert overran.outcome == "none"


def test_a_tie_is_no_result_and_has_no_effect(game):
    before = game["Alpha"]
    assert overrun(game, quality="d8 4", size="d10 4").outcome == "none"
    assert game["Alpha"] == before
    assert game["Tank"].turn.moved


@pytest.mark.parametrize(("motivation", "expected"), [("low", 3), ("medium", 1), ("high", 0)])
def test_a_minor_suppresses_and_tests_confidence(game, motivation, expected):
    game.edit("Alpha", motivation=motivation)
    assert overrun(game, size="d10 5", confidence="d8 8").outcome == "minor"
    assert (game["Alpha"].suppression, threat(game), len(game["Alpha"].fit)) == (1, expected, 8)


def test_a_major_divides_by_the_shifted_die_and_ignores_cover(game):
    game.edit("Alpha", cover="hard")
    dice = {"remainder": "d10 7", "impact": "d10 6 9", "armor": "5 4", "figure": "d8 3 8", "confidence": "d8 8"}
    assert overrun(game, quality="d8 8", size="d10 9", **dice).outcome == "major"
    squad = game["Alpha"]
    assert (squad.wounded, squad.dead, squad.suppression, threat(game)) == ((3,), (8,), 1, 1)


def test_a_major_can_hit_nobody(game):
    overran = overrun(game, quality="d8 2", size="d10 2", defence="d10 1", remainder="d10 5", confidence="d8 8")
    assert (overran.outcome, overran.volley.hits, game["Alpha"].suppression) == ("major", (), 1)


def test_a_fallen_leader_is_replaced_before_the_one_test_and_markers_stop_at_three(game):
    game.edit("Alpha", motivation="low", suppression=1)
    hit = {"quality": "d8 3", "size": "d10 3", "defence": "2", "impact": "d10 4", "armor": "3", "figure": "d8 1"}
    overrun(game, reaction="d8 1", **hit, leader=2, confidence="d8 4")
    squad = game["Alpha"]
    assert (squad.lv, squad.leader, squad.suppression, squad.confidence) == (3, 2, 3, "Shaken")
    assert threat(game) == 4 + 1


def test_a_combat_move_that_falls_short_ends_it(game):
    before = game["Alpha"]
    overran = game.do("bob", OverrunCommand(vehicle="Tank", target="Alpha", distance=10.5), move="d12 5")
    assert (overran.outcome, game["Alpha"], game["Tank"].turn.moved) == ("short", before, True)
    assert overrun(game, {"distance": 10}, move="d12 5").outcome == "none"


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"armor": 0}, "only an armored vehicle"),
        ({"immobilised": True}, "immobilised"),
        ({"systems_out": True}, "systems are out"),
        ({"hull": "disabled"}, "is disabled"),
        ({"confidence": "Broken"}, "can't overrun while it is Broken. Restore its nerve with /squad rally"),
        ({"confidence": "Broken", "immobilised": True}, "immobilised"),
    ],
)
def test_refusals(game, cells, why):
    game.edit("Tank", **cells)
    with pytest.raises(Refusal, match=why):
        overrun(game)
