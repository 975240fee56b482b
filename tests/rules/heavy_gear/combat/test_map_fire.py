"""Attacks and detection that take their range, arcs and obscurement from the map."""

import pytest

from rules.actions.rounds import NextRound
from rules.actions.smoke import LaySmokeCommand
from rules.core.refusals import Refusal
from rules.engine.permissions import NeedsAgreement
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.blast import Blasted, Scattered
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.electronics.tag import TagCommand
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.saturation.zones import ZoneAttack, ZoneLifted
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.detect import DetectCommand
from rules.heavy_gear.sensors.switching import SwitchSensorsCommand
from tests.support.mapped import OPEN, MappedGame, strip

MISS = {"attack": "2 2", "defence": "6 6"}


def duel(terrain, hunter, jager, **keys):
    game = MappedGame(terrain, **keys)
    game.deploy("ann", "Hunter", hunter)
    game.deploy("bob", "Jäger", jager)
    return game


def line(game):
    return lines.between(game.table, game["Hunter"], game["Jäger"])


def looks(game, unit, target, **rolls):
    detected = game.do(game[unit].owner, DetectCommand(unit=unit, target=target, sweep=bool(rolls)), **rolls)
    return {look.way: (look.detection, look.concealment, look.detected) for look in detected.looks}


@pytest.mark.parametrize(("levels", "obscurement"), [("0000", 4), ("1000", 2)])
def test_two_woodland_between_and_a_target_in_jungle(levels, obscurement):
    assert line(duel(strip("jwwj"), "A1 S", "A4 N", levels=strip(levels))).obscurement == obscurement


def test_on_levels_2_0_1_0_the_ends_cant_see_each_other():
    game = duel(strip("...."), "A1 S", "A4 N", levels=strip("2010"))
    assert looks(game, "Hunter", "Jäger") == looks(game, "Jäger", "Hunter") == {}
    with pytest.raises(Refusal, match="blocked by A3"):
        game.do("ann", AttackCommand(target="Jäger"))


@pytest.mark.parametrize(("firer", "arc"), [("G5 NW", "front"), ("F6 NW", "rear flank"), ("E7 N", "rear")])
def test_the_arc_struck_follows_from_the_targets_facing(firer, arc):
    attacked = duel(OPEN, firer, "E5 N").do("ann", AttackCommand(target="Jäger", weapon="LAC"), **MISS)
    assert (attacked.shot.arc, attacked.shot.measured.hexes) == (arc, 2)


def test_a_target_behind_a_forward_weapon_is_refused_with_the_turn_that_would_do():
    with pytest.raises(Refusal, match=r"outside the forward arc.*facing:S"):
        duel(strip("..."), "A1 N", "A3 N").do("ann", AttackCommand(target="Jäger", weapon="LAC"))


@pytest.mark.parametrize("typed", [{"range": "1"}, {"arc": "rear"}, {"obscurement": 0}])
def test_typing_what_the_map_knows_is_a_correction(typed):
    with pytest.raises(NeedsAgreement):
        duel(strip("..."), "A1 S", "A3 N").do("ann", AttackCommand(target="Jäger", **typed))


def test_a_piece_off_the_map_plays_as_it_does_without_one():
    game = duel(strip("..."), "A1 S", "A3 N")
    game.add("bob", "Iguana")
    attacked = game.do("ann", AttackCommand(target="Iguana", range="3", arc="rear"), **MISS)
    assert (attacked.shot.measured, attacked.shot.reach.band) == (None, "medium")


def test_direct_fire_and_tags_need_the_firers_own_detection():
    game = duel(strip(".jjj"), "A1 S", "A4 N")
    game.edit("Hunter", designator=2)
    for order in (AttackCommand(target="Jäger"), TagCommand(target="Jäger")):
        with pytest.raises(Refusal, match="hasn't detected Jäger"):
            game.do("ann", order)


class TestTheHouseRulesExamples:
    def test_the_adder_and_the_razorback(self):
        game = MappedGame(strip("j" + "." * 12), {"night": "on"})
        game.deploy("bob", "Black Adder", "A1 S", "Adder")
        game.deploy("ann", "Razorback", "A13 N", crew="Veteran")
        game.move("Adder", facing="S")
        game.move("Razorback", "A11")
        assert looks(game, "Adder", "Razorback") == {"sight": (1, 2, False), "passive": (1, 0, True)}
        assert looks(game, "Razorback", "Adder") == {"sight": (1, 5, False), "passive": (1, 2, False)}
        game.do("ann", SwitchSensorsCommand(on=True))
        assert looks(game, "Razorback", "Adder")["active"] == (2, 2, True)
        assert looks(game, "Adder", "Razorback")["passive"] == (3, 0, True)

    @pytest.mark.parametrize(("night", "active", "cap"), [("off", False, 3), ("on", False, 1), ("on", True, 5)])
    def test_the_jager_spots_the_cheetah(self, night, active, cap):
        game = MappedGame(strip("." * 9), {"night": night})
        game.deploy("ann", "Cheetah", "A1 S", armor=99, active_sensors=active)
        game.deploy("bob", "Jäger", "A9 N")
        game.deploy("bob", "Hunter", "A2 N", "Mortar")
        shot = game.do(
            "bob", AttackCommand(attacker="Mortar", target="Cheetah", spotter="Jäger"), attack="6 6", defence="1 1"
        )
        assert (shot.margin > cap, shot.blow.damage) == (True, cap * 12)

    @pytest.mark.parametrize(("weapon", "penalty"), [("LRP", 1), ("LAC", 3)])
    def test_the_shot_into_the_forest(self, weapon, penalty):
        game = MappedGame(strip(".www.."))
        game.deploy("ann", "Hunter", "A1 S", crew="Elite", active_sensors=True)
        game.deploy("bob", "Jäger", "A6 N")
        game.move("Jäger", "A4")
        game.do("bob", AttackCommand(target="Hunter", weapon="LAC"), attack="1 1", defence="6 6 6 6")
        assert looks(game, "Hunter", "Jäger")["active"] == (3, 0, True)
        shot = game.do("ann", AttackCommand(target="Jäger", weapon=weapon), attack="2 2 2 2", defence="6 6").shot
        assert shot.measured.obscurement == penalty


def test_an_lac_walked_onto_two_targets_is_dm_9_for_20_rounds():
    game = duel(strip("...."), "A1 S", "A3 N")
    game.edit("Jäger", armor=99)
    game.deploy("bob", "Jäger", "A2 N", "Second", armor=99)
    dice = {"attack": "2 2", "defence": "4 4", "attack_2": "2 2", "defence_2": "4 4"}
    first = game.do("ann", AttackCommand(target="Jäger", also="Second", weapon="LAC"), **dice)
    for attacked in (first, *game.events(Attacked)):
        assert (attacked.margin, attacked.blow.damage) == (attacked.attack.total - 3, attacked.margin * 9)
    assert (first.ammo, len(game.events(Attacked))) == (40, 1)


def test_a_burst_walks_onto_at_most_one_more_target_than_its_rof():
    game = duel(strip("...."), "A1 S", "A3 N")
    game.deploy("bob", "Jäger", "A2 N", "Second")
    game.deploy("bob", "Jäger", "A4 N", "Third")
    with pytest.raises(Refusal, match="2 targets at most"):
        game.do("ann", AttackCommand(target="Jäger", also="Second, Third", weapon="LAC", rof=1))


class TestAreaEffect:
    @pytest.fixture
    def game(self):
        game = duel(strip("......"), "A1 S", "A3 N")
        game.edit("Hunter", APGL_area=1, APGL_dm=9)
        game.deploy("ann", "Hunter", "A2 S", "Friend", armor=99)
        game.deploy("bob", "Jäger", "A5 N", "Clear")
        return game

    def test_all_inside_defend_friends_too_and_those_not_hit_take_half(self, game):
        dice = {"attack": "2 2", "scoped_defence": "6 6", "scoped_defence_2": "3 3"}
        shelled = game.do("ann", AttackCommand(attacker="Hunter", target="A3", weapon="APGL"), **dice)
        caught = {blasted.piece.name: (blasted.hit, blasted.blow.damage) for blasted in game.events(Blasted)}
        # 2, +1 crew, −1 medium range, +2 stationary, against 7 and 3, each −1 for an assumed 4 hexes.
        # The friend is also struck from the rear, −2, and accuracy takes 1 off the margin.
        assert (shelled.attack.total, caught) == (4, {"Jäger": (False, 4), "Friend": (True, (4 - 1) * 9)})

    def test_an_indirect_miss_scatters_by_its_margin_with_4_to_the_south(self, game):
        order = AttackCommand(attacker="Hunter", target="Jäger", weapon="APGL", spotter="Friend")
        missed = game.do("ann", order, attack="2 2", defence="6 6", scatter="4")
        assert (missed.margin, [str(s.hex) for s in game.events(Scattered)]) == (-2, ["A5"])
        assert [(blasted.piece.name, blasted.blow.damage) for blasted in game.events(Blasted)] == [("Clear", 4)]

    @pytest.mark.parametrize("target", ["Jäger", "A3"])
    def test_a_firer_that_has_lost_its_comms_hears_no_call(self, game, target):
        game.put(game["Hunter"].damaged(lost_systems=("comms",)))
        with pytest.raises(Refusal, match="Hunter has lost its comm"):
            game.do("ann", AttackCommand(attacker="Hunter", target=target, weapon="APGL", spotter="Friend"))

    def test_only_an_area_weapon_can_be_aimed_at_a_hex(self, game):
        with pytest.raises(Refusal, match="Only an area weapon"):
            game.do("ann", AttackCommand(attacker="Hunter", target="A3", weapon="LAC"))


def test_hull_down_adds_1_and_smoke_2_a_hex_until_the_round_ends():
    game = duel(strip("....r"), "A1 S", "A5 N")
    game.edit("Jäger", smoke=1)
    game.move("Jäger", hull_down=True)
    assert line(game).obscurement == 1
    game.do("bob", LaySmokeCommand())
    assert (line(game).obscurement, game["Jäger"].smoke) == (1 + 2 + 2, 0)
    game.do("ann", NextRound())
    assert line(game).obscurement == 1


@pytest.mark.parametrize(("arc", "effect"), [("N", "none"), ("S", "light")])
def test_a_grizzly_has_2_more_armor_in_front(arc, effect):
    game = MappedGame(strip(".."))
    game.deploy("ann", "Hunter", "A1 S", LAC_dm=19)
    game.deploy("bob", "Grizzly", f"A2 {arc}", hexes=4)
    dice = {"attack": "2 2", "defence": "6 6"}
    order = AttackCommand(target="Grizzly", weapon="LAC", modifier=2 if arc == "N" else 0)
    attacked = game.do(
        "ann", order, **dice, **({} if arc == "N" else {"system": "1", "fire_control": "1", "weapon": "1"})
    )
    assert (attacked.blow.damage, attacked.aftermath.effect) == (19, effect)


class TestZones:
    @pytest.fixture
    def game(self):
        game = duel(". . .\n. . .\n. . .\n. . .\n. . .", "A1 S", "A5 N", levels="0 0 0\n0 0 0\n0 1 0\n0 0 0\n0 0 0")
        game.do("ann", SaturateCommand(weapon="LAC", hex="A4"), attack="2 2")
        return game

    def test_a_zone_attacks_whoever_passes_through_by_the_hexes_that_they_ordered(self, game):
        game.move("Jäger", "A4 A2", rolls={"scoped_defence": "6 6"})
        (attack,) = game.events(ZoneAttack)
        assert (attack.defence.total, attack.blow, game.where("Jäger")) == (7 - 1, None, "A2 N")

    def test_of_equal_paths_the_one_that_avoids_a_zone_is_taken(self):
        game = duel(OPEN, "E1 S", "E5 N")
        game.do("ann", SaturateCommand(weapon="LAC", hex="E4"), attack="2 2")
        assert [str(place) for place in game.move("Jäger", "F3").path] == ["E5", "F4", "F3"]

    def test_a_zone_ends_when_its_firer_loses_the_line(self, game):
        game.edit("Hunter", LAC_ammo=60)
        game.do("ann", NextRound())
        game.move("Hunter", "C2")
        assert (len(game.events(ZoneLifted)), zones.live(game.table)) == (1, [])
