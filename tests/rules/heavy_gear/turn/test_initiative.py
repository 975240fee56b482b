"""Turn order under the addenda; leaders, initiative and their points under the tactical rules."""

import pytest

from rules.actions.pieces import EditPieceCommand, RemovePieceCommand
from rules.actions.rounds import EndCombat, NextRound, StartCombatCommand
from rules.core.refusals import Refusal
from rules.engine.events import Reminder
from rules.engine.permissions import NeedsAgreement
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.defending import Defend
from rules.heavy_gear.command import leaders
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.bidding import Bidding
from rules.heavy_gear.turn.initiative import InitiativeCommand, NextTurn, TurnPassed
from rules.heavy_gear.units.adding import AddVehiclesCommand
from tests.support.game import actor, person


def test_turns_pass_from_the_highest_and_skip_the_fallen(firefight):
    firefight.add("bob", "Soldier", "Okoro")
    firefight.do("gm", StartCombatCommand(), initiative=2, initiative_2=6, initiative_3=4)
    assert sequence.active(firefight.table).name == "Foe"
    firefight.edit("Okoro", unconscious=True)
    assert firefight.do("ann", NextTurn()).to.name == "Vale"
    assert firefight.do("ann", NextTurn()).to is None
    assert sequence.active(firefight.table) is None
    firefight.do("gm", NextRound())
    assert sequence.active(firefight.table).name == "Foe"


@pytest.fixture
def second_turn(firefight):
    """The order is Foe, Okoro, Vale, and it is Okoro's turn."""
    firefight.add("bob", "Soldier", "Okoro")
    firefight.do("gm", StartCombatCommand(), initiative=2, initiative_2=6, initiative_3=4)
    firefight.do("gm", NextTurn())
    return firefight


def test_a_piece_that_hides_on_its_turn_passes_it_on_down_the_order(second_turn):
    second_turn.do("gm", EditPieceCommand(piece="Okoro", field="hidden", value="yes"))
    assert second_turn.do("gm", NextTurn()).to.name == "Vale"


def test_a_piece_that_is_removed_on_its_turn_passes_it_on_down_the_order(second_turn):
    second_turn.do("gm", RemovePieceCommand(piece="Okoro"))
    assert [passed.to.name for passed in second_turn.events(TurnPassed)] == ["Vale"]
    assert second_turn.do("gm", NextTurn()).to is None


def test_removing_another_piece_leaves_the_turn_where_it_is(second_turn):
    second_turn.do("gm", RemovePieceCommand(piece="Foe"))
    assert sequence.active(second_turn.table).name == "Okoro"


def test_a_latecomer_rolls_on_first_acting_and_the_table_is_reminded_of_the_order_once(firefight):
    firefight.do("gm", StartCombatCommand(sides="opposition"), initiative=6)
    firefight.do("ann", AttackCommand(target="Foe"), initiative=4, attack="2 2", defence="6")
    assert firefight["Vale"].initiative == 4
    assert [reminder.text for reminder in firefight.events(Reminder)] == ["It is Foe's turn."]
    firefight.add("bob", "Soldier", "Okoro")
    firefight.do("bob", AttackCommand(target="Foe"), initiative=4, attack="2 2", defence="6")
    assert firefight.events(Reminder) == []


def test_the_round_and_the_combat_each_expire_their_own(firefight):
    firefight.do("gm", StartCombatCommand())
    firefight.do("ann", MoveCommand(pace="jog", cover="light", evasive=True, actions=2))
    firefight.edit("Vale", prone=True, flesh=1, ammo=7)
    firefight.do("gm", NextRound())
    vale = firefight["Vale"]
    assert (vale.turn.evasive, vale.turn.actions, vale.turn.moved, vale.prone, vale.initiative) == (
        False,
        1,
        False,
        True,
        3,
    )
    assert (vale.pace, vale.cover) == ("jog", "light")
    firefight.do("gm", EndCombat())
    vale = firefight["Vale"]
    assert (vale.prone, vale.initiative, firefight.table.round) == (False, None, 0)
    assert (vale.pace, vale.cover, vale.wounds.flesh, vale.weapons[0].ammo) == ("still", "none", 1, 7)


def test_only_the_gm_advances_the_round_and_a_stale_button_does_not(firefight):
    firefight.do("gm", StartCombatCommand())
    with pytest.raises(Refusal, match="Only the GM"):
        firefight.do("ann", NextRound())
    firefight.do("gm", NextRound(after=0))
    with pytest.raises(Refusal, match="over already"):
        firefight.do("gm", NextRound(after=0))


@pytest.fixture
def battle(duel):
    """Both leaders are Qualified, so have Leadership and Tactics 3."""
    duel.add("ann", "Cheetah", crew="Rookie")
    duel.add("ann", "Black Mamba", "Ace", crew="Veteran")
    duel.do("ann", NameLeaderCommand(piece="Hunter", assistant="Cheetah"))
    duel.do("bob", NameLeaderCommand(piece="Jäger"))
    duel.do("ann", StartCombatCommand())
    return duel


def command(game, who="ann"):
    return battlefield(game.table).command(f"@{who}")


def test_succession_runs_from_leader_to_assistant_to_the_best_crew(battle):
    line = []
    for _ in range(3):
        chief = leaders.commander(battle.table, "@ann")
        line.append((chief.piece.name, chief.leadership, chief.tactics))
        battle.edit(chief.piece.name, damage_destroyed=True)
    assert line == [("Hunter", 3, 3), ("Cheetah", 2, 1), ("Ace", 3, 3)]


@pytest.mark.parametrize(("dice", "points"), [("2 2 2", 0), ("3 2 2", 0), ("5 2 2", 2), ("6 6 6", 3), ("1 1 1", 0)])
def test_initiative_points_are_the_margin_over_enemy_tactics_up_to_leadership(battle, dice, points):
    assert battle.do("ann", InitiativeCommand(choice="roll"), leadership=dice).points == points
    assert battle["Hunter"].turn.actions_taken == 1


def test_taking_the_level_costs_no_action_and_the_higher_result_picks(battle):
    battle.edit("Hunter", crew="Elite")
    assert battle.do("ann", InitiativeCommand(choice="level")).points == 5 - 3
    assert battle["Hunter"].turn.actions_taken == 0
    with pytest.raises(Refusal, match="nothing to settle"):
        battle.do("ann", InitiativeCommand(choice="roll"))
    battle.do("bob", InitiativeCommand(choice="roll"), leadership="4 2 2")
    assert battlefield(battle.table).first_choice == "@ann"


def test_an_unrolled_tie_goes_to_fewer_groups_and_only_then_are_they_asked(battle):
    with pytest.raises(Refusal):
        battle.do("ann", InitiativeCommand(groups=2))
    battle.do("ann", InitiativeCommand(choice="level"))
    battle.do("bob", InitiativeCommand(choice="level"))
    assert battle.events(Bidding)[0].counting == ("@ann", "@bob")
    battle.do("ann", InitiativeCommand(groups=3))
    battle.do("bob", InitiativeCommand(groups=2))
    assert battle.events(Bidding) == [Bidding(winner="@bob", how="groups")]


def test_any_other_tie_is_rolled_off_and_the_points_stand(battle):
    battle.do("ann", InitiativeCommand(choice="roll"), leadership="5 2 2")
    battle.do("bob", InitiativeCommand(choice="roll"), leadership="5 2 2", **{"roll-off": "3 3", "roll-off 2": "2 4"})
    assert (battlefield(battle.table).first_choice, command(battle).icp, command(battle, "bob").icp) == ("@bob", 2, 2)


def test_initiative_points_go_first_and_lapse_and_tactical_points_never_refill(battle):
    assert command(battle).tcp == 3
    battle.do("ann", InitiativeCommand(choice="roll"), leadership="5 2 2")
    for use in ("early", "pivot", "action"):
        battle.do("ann", SpendPointsCommand(use=use, piece="Ace"))
    assert (command(battle).icp, command(battle).tcp, battle["Ace"].turn.bought_actions) == (0, 2, 1)
    battle.do("bob", InitiativeCommand(choice="roll"), leadership="6 2 2")
    battle.do("bob", NextRound())
    assert (command(battle, "bob").icp, command(battle).tcp) == (0, 2)


def test_a_vehicle_takes_at_most_its_crew_level_of_both_kinds(battle):
    battle.do("ann", InitiativeCommand(choice="roll"), leadership="4 2 2")
    battle.do("ann", SpendPointsCommand(use="pivot", piece="Cheetah"))
    with pytest.raises(Refusal, match="its crew level"):
        battle.do("ann", SpendPointsCommand(use="pivot", piece="Cheetah"))


def test_a_point_is_2_on_one_defence_and_buys_no_dice(battle):
    with pytest.raises(Refusal, match="buy no dice"):
        battle.do("ann", AttackCommand(attacker="Hunter", target="Jäger", points=1))
    totals = []
    for points in (1, 0):
        declared = battle.do("ann", AttackCommand(attacker="Hunter", target="Jäger"))
        totals.append(
            battle.do("bob", Defend(attack=declared.id, points=points), attack="2 2", defence="5 2").defence.total
        )
    assert (totals, command(battle, "bob").tcp) == ([5 - 1 + 2, 5 - 1], 2)


@pytest.mark.parametrize(("face", "icp"), [(4, 2), (5, 1)])
def test_under_jamming_tactical_points_still_work_and_initiative_points_need_a_roll(battle, face, icp):
    battle.add("bob", "Iguana")
    battle.do("ann", InitiativeCommand(choice="roll"), leadership="5 2 2")
    battle.do("bob", JamCommand(jammer="ecm", move="boost", unit="Iguana"), skill=4, rating="2 2")
    for piece in ("Ace", "Ace", "Cheetah"):
        battle.do("ann", SpendPointsCommand(use="pivot", piece=piece))
    assert (command(battle).tcp, command(battle).icp) == (0, 2)
    battle.do("ann", SpendPointsCommand(use="pivot", piece="Ace"), comms=face)
    assert command(battle).icp == icp


def test_a_hidden_enemys_tactics_still_count(battle):
    battle.edit("Jäger", hidden=True)
    assert battle.do("ann", InitiativeCommand(choice="roll"), leadership="4 2 2").points == 4 - 3


def test_points_do_not_depend_on_who_names_a_leader_first(duel):
    duel.do("ann", InitiativeCommand(choice="roll"), leadership="4 2")
    duel.do("bob", NameLeaderCommand(piece="Jäger"))
    assert command(duel).icp == 4 - 3


def test_succession_is_announced(battle):
    battle.do(actor("bob", seconded_by=person("ann")), DealDamageCommand(piece="Hunter", amount=45))
    assert battle.events(leaders.Succession)[0].heir.name == "Cheetah"


@pytest.mark.parametrize(
    "request_", [EndCombat(), NameLeaderCommand(piece="Ace"), AddVehiclesCommand(name="Mole", side="Bob", hidden=True)]
)
def test_what_would_let_one_player_refill_or_drain_points_needs_agreement(battle, request_):
    with pytest.raises(NeedsAgreement):
        battle.do("ann", request_)
