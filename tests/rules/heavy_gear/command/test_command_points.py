"""Command points under the addenda."""

import pytest

from rules.actions.chips import AwardChips, SpendChips
from rules.actions.roll import RollDiceCommand
from rules.actions.rounds import EndCombat, NextRound, StartCombatCommand
from rules.core.refusals import Refusal
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.command.spending import GeneratePointsCommand, GivePointsCommand, SpendPointsCommand
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.movement.mount import MountCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.state import battlefield
from tests.support.game import person


@pytest.fixture
def squad(firefight):
    """Bob's Sarge (Tactics 2 at CRE +1, Leadership 2 at INF +1) leads Ann's Vale (Tactics 1)."""
    firefight.add("bob", "Sergeant", "Sarge", cre=1, inf=1)
    firefight.do("ann", NameLeaderCommand(piece="Sarge"))
    firefight.do("gm", StartCombatCommand())
    return firefight


def command(game):
    return battlefield(game.table).command("Players")


def spend(game, who="ann", points=1, level=1):
    game.do(who, RollDiceCommand(dice="dodge", points=points), roll=" ".join("4" * (level + points)))


def test_the_pool_is_the_leaders_tactics_and_modifiers_and_never_refills(squad):
    assert command(squad).tcp == 3
    spend(squad)
    squad.do("gm", NextRound())
    squad.do("ann", NameLeaderCommand(piece="Vale"))
    assert command(squad).tcp == 2


def test_a_new_combat_has_a_new_pool_which_wounds_lessen_but_not_below_0(squad):
    for flesh, pool in ((1, 2), (4, 0)):
        squad.do("gm", EndCombat())
        squad.edit("Sarge", flesh=flesh)
        squad.do("gm", StartCombatCommand())
        assert command(squad).tcp == pool


def test_a_lone_character_generates_nothing(firefight):
    firefight.do("gm", StartCombatCommand())
    firefight.do("ann", NameLeaderCommand(piece="Vale"))
    assert command(firefight).tcp is None
    with pytest.raises(Refusal, match="too few in action"):
        firefight.do("ann", GeneratePointsCommand())


def test_a_member_spends_at_most_their_own_tactics_level_a_round(squad):
    spend(squad)
    with pytest.raises(Refusal, match="its Tactics level"):
        spend(squad)
    squad.do("gm", NextRound())
    spend(squad)
    assert command(squad).tcp == 1


def test_leadership_points_cost_an_action_once_a_round(squad):
    assert squad.do("bob", GeneratePointsCommand()).points == 3
    assert squad["Sarge"].turn.actions_taken == 1
    with pytest.raises(Refusal, match="already"):
        squad.do("bob", GeneratePointsCommand())


def test_one_character_gets_at_most_the_leadership_level_and_the_leader_none(squad):
    squad.do("bob", GeneratePointsCommand())
    squad.do("bob", GivePointsCommand(piece="Vale", count=2))
    with pytest.raises(Refusal, match="at most the leader's Leadership level"):
        squad.do("bob", GivePointsCommand(piece="Vale"))
    with pytest.raises(Refusal, match="leader can't use"):
        squad.do("bob", GivePointsCommand(piece="Sarge"))
    with pytest.raises(Refusal, match="Only the leader's owner"):
        squad.do("ann", GivePointsCommand(piece="Vale"))


def test_leadership_points_go_first_escape_the_tactics_cap_and_lapse(squad):
    squad.do("bob", GeneratePointsCommand())
    squad.do("bob", GivePointsCommand(piece="Vale", count=2))
    spend(squad)
    assert (squad["Vale"].turn.lcp, command(squad).tcp) == (1, 3)
    assert squad.do("gm", NextRound()).expired == ("2 command points",)
    assert squad["Vale"].turn.lcp == 0


def test_the_leader_uses_tactical_points_and_two_buy_an_action_at_no_penalty(squad):
    squad.do("bob", MoveCommand(actions=2))
    squad.do("bob", SpendPointsCommand(use="action"))
    totals = [squad.do("bob", AttackCommand(target="Foe"), attack="4 2", defence="6").attack.total for _ in range(3)]
    assert (totals, command(squad).tcp) == ([3, 3, 4], 1)


def test_a_point_buys_a_die_for_the_next_roll(squad):
    squad.do("ann", SpendPointsCommand(use="dice"))
    assert squad.do("ann", AttackCommand(target="Foe"), attack="2 2 2", defence="6").attack.bought == 1


def test_chips_are_points_one_for_one_outside_the_cap(squad):
    squad.do("gm", AwardChips(player=person("ann")))
    spend(squad)
    squad.do("ann", SpendChips(use="command", count=2))
    squad.do("ann", SpendPointsCommand(use="action"))
    assert (squad["Vale"].turn.bought_actions, squad.table.seat("ann").points, command(squad).tcp) == (1, 0, 2)


def test_a_pilot_and_their_vehicle_share_the_cap(squad):
    spend(squad)
    squad.do("ann", MountCommand(vehicle="Hunter"))
    with pytest.raises(Refusal, match="its Tactics level"):
        squad.do("ann", SpendPointsCommand(use="dice"))


def test_points_pass_between_vehicles_only_through_the_jamming(squad):
    squad.do("ann", MountCommand(vehicle="Hunter"))
    squad.do("bob", MountCommand(vehicle="Cheetah"))
    squad.add("gm", "Iguana", ecm=3)
    squad.do("gm", JamCommand(jammer="ecm", move="on", unit="Iguana"))
    squad.do("bob", GeneratePointsCommand())
    squad.do("bob", GivePointsCommand(piece="Vale"), comms="2 5")  # unskilled 2, +1 CRE: a draw with ECM 3
    assert (command(squad).lcp, squad["Vale"].turn.lcp) == (3, 0)
    with pytest.raises(Refusal, match="can't try again"):
        squad.do("bob", GivePointsCommand(piece="Vale"))
    squad.do("gm", NextRound())
    squad.do("bob", GeneratePointsCommand())
    squad.do("bob", GivePointsCommand(piece="Vale"), comms="3 5")
    assert (command(squad).lcp, squad["Vale"].turn.lcp) == (2, 1)


def test_whoever_becomes_leader_cannot_use_the_leadership_points_they_hold(squad):
    squad.do("bob", GeneratePointsCommand())
    squad.do("bob", GivePointsCommand(piece="Vale", count=2))
    squad.do("ann", NameLeaderCommand(piece="Vale"))
    with pytest.raises(Refusal, match="can spend 1 point"):
        squad.do("ann", SpendPointsCommand(use="action"))
