"""Moving vehicles on a map."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.actions.maps import PlaceCommand
from rules.actions.rounds import NextRound
from rules.core.refusals import Refusal
from rules.engine.permissions import NeedsAgreement
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.movement import destinations
from rules.heavy_gear.movement.travel import Skidded
from rules.map.generating import generate
from rules.map.hexes import FACINGS
from tests.support.mapped import MappedGame, strip

FAST = {"walk_top": 30, "walk_combat": 20, "ground_top": 30, "ground_combat": 20}


def hunter_on(terrain, where="A1 S", cells=None, **keys):
    game = MappedGame(terrain, **keys)
    game.deploy("ann", "Hunter", where, **cells or {})
    return game


@pytest.mark.parametrize(
    ("key", "walker", "ground", "hover"),
    [(".", 1, 1, 1), ("c", 1, 1, 1), ("r", 1, 2, 1), ("s", 2, 2, 1), ("w", 1, 2, 2), ("m", 3, 4, 1),
     ("u", 2, 1, 2), ("d", 3, 2, 3)],
)  # fmt: skip
def test_each_terrain_costs_what_the_table_says(key, walker, ground, hover):
    def cost(mode, **cells):
        return hunter_on(strip(f".{key}"), cells=cells).move("Hunter", "A2", mode=mode).cost

    assert (cost("walk"), cost("ground"), cost("ground", hover=True)) == (walker, ground, hover)


@pytest.mark.parametrize(("mode", "cost"), [("walk", 5), ("ground", 7)])
def test_woodland_then_a_turn_of_120_degrees_then_rough_one_level_up(mode, cost):
    game = hunter_on(". r\nw x", cells=FAST, levels="0 1\n0 0")
    drove = game.move("Hunter", "A2 B1", mode=mode)
    assert (drove.cost, game.where("Hunter")) == (cost, "B1 NE")


@pytest.mark.parametrize(("mode", "cost"), [("walk", 2), ("ground", 1)])
def test_going_down_a_level_costs_only_a_walker(mode, cost):
    assert hunter_on(strip(".."), levels=strip("10")).move("Hunter", "A2", mode=mode).cost == cost


@pytest.mark.parametrize(
    ("terrain", "keys", "why"),
    [
        (".~", {}, "flood"),
        (".x", {}, "impassable"),
        ("..", {"levels": strip("02")}, "no way"),
        ("..", {"walls": {"brick": ["A1-A2"]}}, "no way"),
    ],
)
def test_water_cliffs_and_walls_bar_the_way(terrain, keys, why):
    with pytest.raises(Refusal, match=why):
        hunter_on(strip(terrain), **keys).move("Hunter", "A2")


def test_a_road_bridges_water_and_gives_ground_mode_half_as_much_again():
    game = hunter_on(strip(".~w" + "." * 9), roads=[" ".join(f"A{row}" for row in range(1, 13))])
    with pytest.raises(Refusal, match=r"A11 costs 10 and Hunter has 9\. It can reach A10\."):
        game.move("Hunter", "A11", mode="ground")
    assert game.move("Hunter", "A10", mode="ground").cost == 9


def test_a_move_comes_in_parts_until_its_points_are_spent_and_the_round_renews_them():
    game = hunter_on(strip("." * 10))
    assert [game.move("Hunter", to).left for to in ("A2", "A5")] == [3, 0]
    with pytest.raises(Refusal, match="A6 costs 1 and Hunter has 0"):
        game.move("Hunter", "A6")
    game.do("ann", NextRound())
    assert game.move("Hunter", "A6").left == 3


@pytest.mark.parametrize(("facing", "cost"), [("SE", 0), ("NE", 1), ("N", 1)])
def test_one_hexside_of_turn_is_free(facing, cost):
    assert hunter_on(strip("..")).move("Hunter", facing=facing).cost == cost


def test_free_turns_dont_add_up_to_a_free_about_face():
    game = hunter_on(strip(".."))
    assert [game.move("Hunter", facing=facing).cost for facing in ("SE", "NE", "N")] == [0, 1, 0]


def test_a_turn_that_has_been_paid_for_makes_its_way_the_cheaper():
    game = hunter_on("...\n.s.\n...", "A2 S", FAST)
    game.move("Hunter", facing="N")
    assert game.move("Hunter", "C2", mode="walk").cost == 2  # by B1, which is clear; B2's sand would make it 3


@given(st.integers(0, 99), st.sampled_from([None, *FACINGS]), st.sampled_from(["Hunter", "Cheetah", "Mammoth"]))
@settings(max_examples=20)
def test_every_listed_move_costs_what_its_own_plan_does(seed, turn, profile):
    game = MappedGame(generate("plains", str(seed), 14, 12))
    game.deploy("ann", profile, "G6 N")
    if turn and turn != "N":
        game.move(profile, facing=turn)
    view = view_of(game.table, "ann")
    listed = destinations.drives(view, view.pieces[game[profile].id]).values()
    assert listed
    assert [it.plan(view).cost for it in listed] == [it.order.plan(view, view.actor).cost for it in listed]


def test_reverse_has_half_the_points_and_keeps_the_facing():
    game = hunter_on(strip("....."), "A5 S")
    with pytest.raises(Refusal, match="has 2 in reverse"):
        game.move("Hunter", "A2", reverse=True)
    game.move("Hunter", "A3", reverse=True)
    assert game.where("Hunter") == "A3 S"


def test_changing_mode_leaves_the_lower_combat_speed_less_what_is_spent():
    game = hunter_on(strip("." * 10))
    game.move("Hunter", "A4", mode="ground")
    assert game.move("Hunter", mode="walk").left == 4 - 3
    with pytest.raises(Refusal, match="changed mode this round"):
        game.move("Hunter", mode="ground")


def test_a_hex_holds_30_size():
    game = hunter_on(strip(".."))
    for number in range(5):
        game.deploy("bob", "Jäger", "A2 N", f"Jäger {number}")
    with pytest.raises(Refusal, match="A2 is full"):
        game.move("Hunter", "A2")


class TestTopSpeed:
    @pytest.fixture
    def game(self):
        game = hunter_on(strip("." * 30))
        game.move("Hunter", "A5", top=True)
        game.do("ann", NextRound())
        return game

    def test_it_is_declared_only_with_all_combat_points_spent(self):
        with pytest.raises(Refusal, match="would have 1 left"):
            hunter_on(strip("." * 9)).move("Hunter", "A4", top=True)

    def test_its_points_come_next_round(self, game):
        assert game.move("Hunter", "A12").left == 0

    def test_a_vehicle_that_spends_no_more_than_combat_speed_drops_back(self, game):
        game.move("Hunter", "A9")
        game.do("ann", NextRound())
        with pytest.raises(Refusal, match="costs 5 and Hunter has 4"):
            game.move("Hunter", "A14")

    @pytest.mark.parametrize(("dice", "held", "end"), [("4 2", True, "A4 N"), ("3 2", False, "A6 N")])
    def test_turning_right_round_needs_3_and_the_hexs_cost_or_it_slides(self, game, dice, held, end):
        game.move("Hunter", "A4", rolls={"turn": dice})
        assert ([skid.held for skid in game.events(Skidded)], game.where("Hunter")) == ([held], end)


class TestAttackingOnTheMove:
    @pytest.fixture
    def game(self):
        game = hunter_on(strip("." * 10))
        game.deploy("bob", "Jäger", "A7 N")
        return game

    def fire(self, game, **options):
        return game.do("ann", AttackCommand(target="Jäger", weapon="LAC", **options), attack="2 2", defence="6 6")

    @pytest.mark.parametrize(("to", "bonus"), [(None, 2), ("A3", 1), ("A4", 0)])
    def test_an_attack_counts_the_points_spent_so_far(self, game, to, bonus):
        if to:
            game.move("Hunter", to)
        modifiers = dict(map(reversed, self.fire(game).attack.modifiers))
        assert modifiers.get("stationary", 0) + modifiers.get("half combat speed", 0) == bonus

    def test_it_then_holds_the_vehicle_to_that_band(self, game):
        self.fire(game)
        with pytest.raises(Refusal, match="attacked while stationary"):
            game.move("Hunter", "A2")

    def test_unless_it_named_a_faster_one(self, game):
        self.fire(game, speed="combat speed")
        assert game.move("Hunter", "A5").cost == 4

    def test_defence_counts_hexes_not_points(self):
        game = hunter_on(strip(".ss..."))
        game.deploy("bob", "Jäger", "A5 N")
        game.move("Hunter", "A3")
        attacked = game.do("bob", AttackCommand(target="Hunter"), attack="2 2", defence="6 5")
        assert attacked.defence.total == 6 - 2


def test_hull_down_costs_a_point_each_way_and_needs_cover():
    game = hunter_on(strip(".r.."))
    with pytest.raises(Refusal, match="open ground"):
        game.move("Hunter", hull_down=True)
    assert (game.move("Hunter", "A2", hull_down=True).cost, game["Hunter"].hull_down) == (2, True)
    assert (game.move("Hunter", "A3").cost, game["Hunter"].hull_down) == (2, False)


def test_placing_is_free_before_combat_and_a_correction_after():
    game = hunter_on(strip("...."))
    game.do("ann", PlaceCommand(piece="Hunter", hex="a2"))
    game.move("Hunter", "A3")
    with pytest.raises(NeedsAgreement):
        game.do("ann", PlaceCommand(piece="Hunter", hex="A1"))


def test_a_command_point_pivots_a_vehicle_that_has_no_points_left():
    game = hunter_on(strip("....."))
    game.do("ann", NameLeaderCommand(piece="Hunter"))
    game.move("Hunter", "A5")
    game.do("ann", SpendPointsCommand(use="pivot"))
    assert (game.move("Hunter", facing="N").cost, game.where("Hunter")) == (0, "A5 N")
