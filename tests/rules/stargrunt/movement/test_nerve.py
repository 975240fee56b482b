import pytest

from rules.core.refusals import NeedsChoice, Refusal
from rules.engine.events import Reminder, Revealed
from rules.stargrunt.morale.orders import CheckConfidenceCommand, CheckReactionCommand, LoseLeaderCommand
from rules.stargrunt.morale.rallying import RallyCommand, TakePositionCommand, UnsuppressCommand
from rules.stargrunt.movement.move import MoveUnitCommand

DICE = {"Untrained": 4, "Green": 6, "Regular": 8, "Veteran": 10, "Elite": 12}

# The new LV on faces 1 to 6, worked out from the house rule's table.
SUCCESSION = {
    1: {"Untrained": "222222", "Green": "222222", "Regular": "222221", "Veteran": "222211", "Elite": "222111"},
    2: {"Untrained": "333322", "Green": "333222", "Regular": "332221", "Veteran": "322211", "Elite": "222111"},
    3: {"Untrained": "333333", "Green": "333332", "Regular": "333322", "Veteran": "333222", "Elite": "332222"},
}


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("quality", DICE)
@pytest.mark.parametrize("fallen", SUCCESSION)
def test_leader_loss(game, fallen, quality, face):
    game.edit("Alpha", lv=fallen, quality=quality)
    game.do("ann", LoseLeaderCommand(squad="Alpha"), leader=face, confidence=f"d{DICE[quality]} 4")
    squad = game["Alpha"]
    assert (squad.lv, squad.suppression, len(squad.fit)) == (int(SUCCESSION[fallen][quality][face - 1]), 1, 8)


@pytest.mark.parametrize(("leader", "confidence"), [(1, "Steady"), (3, "Confident")])
def test_the_test_after_leader_loss_uses_the_new_lv(game, leader, confidence):
    game.do("ann", LoseLeaderCommand(squad="Alpha"), leader=leader, confidence="d8 6")
    assert game["Alpha"].confidence == confidence


def test_the_first_lv_is_remembered_through_two_losses(game):
    game.do("bob", LoseLeaderCommand(squad="Tank"), leader=1, confidence="d8 8")
    game.do("bob", LoseLeaderCommand(squad="Tank"), leader=1, confidence="d8 8")
    assert (game["Tank"].lv, game["Tank"].restored().lv) == (3, 2)


@pytest.mark.parametrize(
    ("face", "confidence"), [(1, "Shaken"), (2, "Shaken"), (3, "Steady"), (4, "Steady"), (5, "Confident")]
)
def test_regular_lv_2_at_threat_2(game, face, confidence):
    game.do("ann", CheckConfidenceCommand(squad="Alpha", threat=2), confidence=f"d8 {face}")
    assert game["Alpha"].confidence == confidence


@pytest.mark.parametrize(("face", "confidence"), [(2, "Shaken"), (3, "Steady")])
def test_half_of_an_odd_target_isnt_rounded_up(game, face, confidence):
    game.do("ann", CheckConfidenceCommand(squad="Alpha", threat=3), confidence=f"d8 {face}")
    assert game["Alpha"].confidence == confidence


def test_confidence_stops_at_routed(game):
    game.edit("Alpha", confidence="Broken")
    game.do("ann", CheckConfidenceCommand(squad="Alpha", threat=2), confidence="d8 1")
    assert game["Alpha"].confidence == "Routed"


@pytest.mark.parametrize(
    ("options", "wounded", "threats"),
    [
        ({"cause": "first suppressed"}, "", (2, 1, None)),
        ({"cause": "casualties"}, "", (2, 1, None)),
        ({"cause": "heavy casualties"}, "", (4, 3, 1)),
        ({"cause": "leader lost"}, "", (4, 3, 2)),
        ({"cause": "leader lost", "threat": 3}, "", (4, 3, 3)),
        ({"threat": 0, "artillery": True}, "", (2, 1, 0)),
        ({"threat": 0, "abandoning": True}, "", (3, 2, 1)),
        ({"threat": 0}, "2, 3", (2, 0, 0)),
        ({"cause": "casualties", "artillery": True, "abandoning": True}, "2", (8, 4, None)),
    ],
)
def test_threats_by_motivation(game, options, wounded, threats):
    for motivation, threat in zip(("low", "medium", "high"), threats, strict=True):
        game.edit("Alpha", motivation=motivation, wounded=wounded, stabilised="4", dead="5")
        dice = {} if threat is None else {"confidence": "d8 8"}
        tested = game.do("ann", CheckConfidenceCommand(squad="Alpha", **options), **dice).tested
        assert (tested and tested.tried.trial.target - 2) == threat


def test_a_confidence_test_asks_for_its_cause(game):
    with pytest.raises(NeedsChoice, match="What happened to Alpha"):
        game.do("ann", CheckConfidenceCommand(squad="Alpha", artillery=True))


@pytest.mark.parametrize(("face", "passed"), [(1, False), (3, False), (4, True)])
def test_a_reaction_test_costs_no_confidence(game, face, passed):
    reacted = game.do("ann", CheckReactionCommand(squad="Alpha", threat=1), reaction=f"d8 {face}")
    assert (reacted.tried.passed, game["Alpha"].confidence) == (passed, "Confident")


@pytest.mark.parametrize(("face", "confidence"), [(3, "Broken"), (4, "Shaken")])
def test_a_rally_must_beat_both_lvs_and_is_the_leaders_action(game, face, confidence):
    game.edit("Foe", confidence="Broken")
    game.edit("Tank", lv=1, quality="Elite")
    game.do("bob", RallyCommand(squad="Foe", leader="Tank", distance=3), rally=f"d8 {face}")
    assert (game["Foe"].confidence, game["Foe"].turn.actions, game["Tank"].turn.actions) == (confidence, 0, 1)


@pytest.mark.parametrize(("face", "markers"), [(2, 2), (3, 1)])
def test_a_roll_above_lv_removes_one_marker(game, face, markers):
    game.edit("Alpha", suppression=2)
    game.do("ann", UnsuppressCommand(squad="Alpha"), unsuppress=f"d8 {face}")
    assert game["Alpha"].suppression == markers


@pytest.mark.parametrize(
    ("options", "least"), [({}, 5), ({"cover": "soft"}, 3), ({"cover": "hard"}, 3), ({"defences": True}, 3)]
)
def test_going_in_position_is_easier_in_cover(game, options, least):
    for face in (least - 1, least):
        game.do("ann", TakePositionCommand(squad="Alpha", **options), reaction=f"d8 {face}")
        assert game["Alpha"].in_position == (face == least)


def test_a_combat_move_is_twice_a_die_and_leaves_the_position(game):
    game.edit("Alpha", in_position=True, defences=True, cover="hard")
    game.do("ann", MoveUnitCommand(squad="Alpha"), reaction="d8 5", move="d6 4")
    squad = game["Alpha"]
    assert (squad.in_position, squad.shelter, squad.turn.moved) == (False, "none", True)
    game.do("bob", MoveUnitCommand(squad="Tank", cover="soft"), move="d12 11")
    assert game["Tank"].cover == "soft"


def test_a_third_action_is_only_remarked_on(game):
    for reminders in (0, 0, 1):
        game.do("ann", MoveUnitCommand(squad="Alpha", combat=False))
        assert len(game.events(Reminder)) == reminders


def test_an_action_reveals_a_unit_but_a_test_doesnt(game):
    game.edit("Alpha", hidden=True)
    game.do("ann", CheckReactionCommand(squad="Alpha"), reaction="d8 5")
    assert game.outcome.secret
    game.do("ann", MoveUnitCommand(squad="Alpha"), move="1")
    assert game.events(Revealed) and not game.outcome.secret


@pytest.mark.parametrize(
    ("name", "cells", "order", "why"),
    [
        ("Foe", {"suppression": 1}, MoveUnitCommand(squad="Foe"), "/squad unsuppress"),
        ("Tank", {"immobilised": True}, MoveUnitCommand(squad="Tank"), "immobilised"),
        ("Tank", {"systems_out": True}, MoveUnitCommand(squad="Tank"), "/squad repair"),
        ("Tank", {}, MoveUnitCommand(squad="Tank", defences=True), "for infantry"),
        ("Foe", {}, RallyCommand(squad="Foe"), "Confident already"),
        ("Foe", {}, UnsuppressCommand(squad="Foe"), "no suppression"),
        ("Foe", {"in_position": True}, TakePositionCommand(squad="Foe"), "already"),
        ("Foe", {"figures": 1, "dead": "1"}, LoseLeaderCommand(squad="Foe"), "wiped out"),
        ("Foe", {}, LoseLeaderCommand(squad="Alpha"), "belongs to Ann"),
    ],
)
def test_refusals(game, name, cells, order, why):
    game.edit(name, **cells)
    with pytest.raises(Refusal, match=why):
        game.do("bob", order)
