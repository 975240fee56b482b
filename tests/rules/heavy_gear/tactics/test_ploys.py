"""In this position, the veteran does that."""

import pytest

from rules.actions.chips import SpendChips
from rules.battles.ending import EndBattle
from rules.battles.starting import StartBattle
from rules.computer.players import choose
from rules.engine.viewing import view_of
from rules.heavy_gear.command.spending import GeneratePoints, GivePoints, SpendPoints
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.models.vehicle_parts import Emission
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn.bidding import BidInitiative
from tests.support.battles import scenario
from tests.support.kept import KeptGame, joined, turn_of_north

CHIPS = '{ chips = "on" }'
LONG = "\n".join([".."] * 15)  # from end to end is too far to be worth evading


def battle(*pieces, **keys):
    return joined(scenario(*pieces, **{"rounds": 8} | keys))


def orders(game, most=6):
    """North's next orders, of which the sealed ones are unwrapped."""
    for _ in range(most):
        if any(who == "ann" for who, _ in game.waiting):
            order = choose("veteran", view_of(game.table, "ann"), "")
            yield getattr(order, "action", order)
            game.do("ann", order)


def with_points(game, **points):
    field = battlefield(game.table)
    commands = field.commands | {"North": field.command("North").but(**points)}
    game.table = game.table.but(games=game.table.games | {field.kind: field.but(commands=commands)})


def rooted(game, name, **turn):
    return game.put(game[name].damaged(immobilised=True).this_turn(**turn))


def test_its_leader_rolls_when_the_dice_should_beat_its_level():
    game = battle("North Hunter A1 S", "South Jäger I9 N")
    assert BidInitiative(side="North", roll=True) in orders(game)


def test_a_leader_who_rolled_for_no_points_still_fires():
    game = turn_of_north("North Hunter E1 S", "South Jäger E3 N")
    with_points(game, tcp=0, icp=0)
    rooted(game, "Hunter 1", rolled_initiative=True, actions_taken=1)
    assert any(order.tag in ("hg.attack", "hg.saturate") for order in orders(game))


@pytest.mark.parametrize(("enemy", "asks"), [("E2", True), ("I9", False)])
def test_it_asks_to_act_out_of_sequence_only_for_a_deadly_exchange(enemy, asks):
    game = battle("North Hunter E1 S", f"South Jäger {enemy} N")
    assert (SpendPoints(use="early", piece=game["Hunter 1"].id) in orders(game)) == asks


def test_a_chip_buys_a_good_shot_once_its_points_are_gone():
    game = turn_of_north("North Hunter E1 S", "South Jäger E2 S", settings=CHIPS)
    with_points(game, tcp=0, icp=0)
    rooted(game, "Hunter 1", actions_taken=1)
    given = [order for order in orders(game) if isinstance(order, SpendChips | SpendPoints)]
    assert given == [SpendChips(use="command"), SpendPoints(use="action", piece=game["Hunter 1"].id)]


def test_it_pivots_to_face_an_enemy_at_its_back_when_it_cant_turn():
    game = turn_of_north("North Hunter E2 N", "South Jäger E3 N")
    game.put(game["Hunter 1"].but(driving=game["Hunter 1"].driving.but(held_to="stationary")))
    assert SpendPoints(use="pivot", piece=game["Hunter 1"].id, facing="S") in list(orders(game, 3))
    assert game.where("Hunter 1") == "E2 S"


def test_it_empties_a_magazine_on_a_hex_only_when_the_battle_is_ending():
    def saturates(last):
        game = turn_of_north("North Hunter E1 S", "South Jäger E3 N", last=last)
        with_points(game, tcp=0, icp=0)
        game.put(game["Hunter 1"].but(weapons=game["Hunter 1"].weapons[:1]))
        rooted(game, "Hunter 1", actions=2, actions_taken=1)
        return any(isinstance(order, Saturate) for order in orders(game, 2))

    assert saturates(last=True) and not saturates(last=False)


def test_an_unarmed_jammer_jams_an_enemy_that_has_yet_to_act():
    game = turn_of_north("North Iguana A1 S", "South Jäger A15 N", terrain=LONG, settings='{ fog = "off" }')
    game.put(game["Iguana 1"].damaged(immobilised=True, disarmed=True))
    assert Jam(unit=game["Iguana 1"].id, jammer="ecm", move="boost") in orders(game)


def test_it_counters_jamming_that_cuts_its_points_off():
    game = turn_of_north("North Command_Gear A1 S", "North Hunter B1 S", "South Iguana A15 N", terrain=LONG)
    with_points(game, icp=1)
    game.put(game["Iguana 1"].emitting("ecm", Emission(boost=4, kept_up=True)))
    game.put(game["Command Gear 1"].damaged(immobilised=True, disarmed=True))
    game.table = game.table.but(turns=game.table.turns.but(acting=game["Command Gear 1"].id))
    assert Jam(unit=game["Command Gear 1"].id, jammer="eccm", move="boost") in orders(game)


def test_a_scout_with_no_shot_tags_for_a_guided_mortar():
    game = turn_of_north("North Cheetah E6 S", "North Grizzly E1 S", "South Jäger E8 N")
    game.put(game["Cheetah 1"].damaged(immobilised=True, disarmed=True))
    assert Tag(unit=game["Cheetah 1"].id, target=game["Jäger 1"].id) in orders(game)


def test_a_sergeant_with_no_shot_hands_points_to_a_soldier_who_has_one():
    game = battle("North Sergeant A1", "North Soldier B1", "South Soldier B3", game="rpg")
    for initiative, piece in enumerate(reversed(game.table.pieces.values())):
        game.put(piece.but(initiative=initiative))
    game.put(game["Sergeant 1"].but(weapons=()))
    given = [type(order) for order in orders(game) if isinstance(order, GeneratePoints | GivePoints)]
    assert given == [GeneratePoints, GivePoints, GivePoints]  # its Leadership is 2


def test_each_side_has_a_chip_in_every_battle_and_keeps_none_that_was_lent():
    game = KeptGame()
    game.seed = b"any"
    for spends in (True, False):
        chipped = scenario("North Hunter A1 S", "South Jäger I9 N", settings=CHIPS)
        game.do("ann", StartBattle(scenario=chipped, computer="veteran"))
        assert [game.table.seat(force.players[0]).chips for force in game.table.battle.forces.values()] == [1, 1]
        assert game.table.session.seated == ["ann", "bob"]
        if spends:
            game.do("ann", SpendChips(use="dice"))
        game.do("ann", EndBattle(how="conceded", confirmed=True))
    assert game.table.seat("ann").chips == 0 and not game.table.session.computers
