"""ECM, comms and designators under both texts."""

import pytest

from rules.actions.rounds import EndCombat, NextRound
from rules.core.refusals import Refusal
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.electronics.comms import CommunicateCommand
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.electronics.tag import TagCommand
from rules.heavy_gear.models.battlefield import Signals
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.sensors.detect import DetectCommand


def jam(game, move, unit="Iguana", jammer="ecm", **rolls):
    return game.do(game[unit].owner, JamCommand(jammer=jammer, move=move, unit=unit), **rolls).value


def ecm(game):
    return spectrum.signals(game.table).get(game["Iguana"].side, Signals()).ecm


def is_open(game, name="Hunter"):
    return spectrum.open_comms(game.table, game[name])


@pytest.fixture
def ew(gears):
    gears.add("gm", "Iguana")
    gears.add("ann", "Command Gear", "Anvil")
    return gears


@pytest.mark.parametrize(("crew", "value"), [("Qualified", 2), ("Veteran", 2), ("Elite", 3)])
def test_it_starts_off_and_switches_on_free_at_its_rating_plus_1_for_a_higher_skill(ew, crew, value):
    ew.edit("Iguana", crew=crew)
    assert ecm(ew) is None
    assert (jam(ew, "on"), ew["Iguana"].turn.actions_taken) == (value, 0)


def test_no_skill_makes_up_for_a_missing_system(ew):
    ew.edit("Hunter", crew="Legendary")
    with pytest.raises(Refusal, match="has no ECM"):
        jam(ew, "on", "Hunter")


def test_a_boost_is_an_action_and_the_rounds_highest_counts(ew):
    assert [jam(ew, "boost", skill=face) for face in (4, 2, 5)] == [6, 6, 7]
    assert ew["Iguana"].turn.actions_taken == 3
    ew.do("gm", NextRound())
    assert jam(ew, "boost", skill=2) == 4


def test_a_boost_drops_by_1_a_round_unless_maintained_down_to_the_automated_value(ew):
    jam(ew, "boost", skill=3)
    values = []
    for maintained in (False, False, True, False, False, False):
        if maintained:
            jam(ew, "maintain")
        ew.do("gm", NextRound())
        values.append(ecm(ew))
    assert values == [5, 4, 4, 3, 2, 2]


def test_a_fumbled_boost_leaves_the_automated_value(ew):
    assert jam(ew, "boost", skill=1) == 2


@pytest.mark.parametrize("ending", ["off", "combat"])
def test_switching_off_or_the_combats_end_clears_the_boost(ew, ending):
    jam(ew, "boost", skill=6)
    jam(ew, "off") if ending == "off" else ew.do("gm", EndCombat())
    assert jam(ew, "on") == 2


def test_a_side_counts_only_its_best_and_never_jams_itself(ew):
    ew.add("gm", "Iguana", "Louder", ecm=4)
    jam(ew, "on")
    jam(ew, "on", "Louder")
    assert (ecm(ew), is_open(ew), is_open(ew, "Jäger")) == (4, False, True)


@pytest.mark.parametrize(
    ("rating", "eccm", "expected"), [(2, False, True), (3, False, False), (4, True, True), (5, True, False)]
)
def test_comms_are_open_unless_ecm_equals_automated_comms_and_eccm(ew, rating, eccm, expected):
    ew.edit("Iguana", ecm=rating)
    jam(ew, "on")
    jam(ew, "on" if eccm else "off", "Anvil", "eccm")
    assert is_open(ew) is expected


@pytest.mark.parametrize(("face", "through"), [(3, False), (4, True)])
def test_the_sender_must_beat_the_ecm_for_no_action_with_one_try(ew, face, through):
    ew.edit("Iguana", ecm=6)
    ew.edit("Hunter", comms=1)
    jam(ew, "on")
    jam(ew, "on", "Anvil", "eccm")
    assert ew.do("ann", CommunicateCommand(unit="Hunter"), comms=face).through is through
    assert ew["Hunter"].turn.actions_taken == 0
    if not through:
        with pytest.raises(Refusal, match="had its try"):
            ew.do("ann", CommunicateCommand(unit="Hunter"))


class TestDesignator:
    @pytest.fixture
    def painter(self, ew):
        ew.add("ann", "Cheetah", hexes=0, comms=1)
        return ew

    @pytest.mark.parametrize(("face", "tagged"), [(2, False), (3, True)])
    def test_the_roll_and_its_threshold(self, painter, face, tagged):
        painter.edit("Jäger", hexes=10)
        jam(painter, "on", "Anvil", "eccm")  # adds nothing while there is no ECM
        tag = painter.do("ann", TagCommand(unit="Cheetah", target="Jäger"), skill=face)
        assert (tag.check.total, tag.threshold, tag.tagged) == (face + 1 + 2 + 2, 5 + 2, tagged)

    def test_passive_ecm_adds_to_the_threshold_under_the_tactical_rules(self, painter):
        painter.table = painter.table.but(settings=painter.table.settings.but(ecm="tactical"))
        jam(painter, "on")
        assert painter.do("ann", TagCommand(unit="Cheetah", target="Jäger"), skill=2).threshold == 5 - 1 + 2

    def test_ecm_adds_to_the_threshold_and_eccm_to_the_roll(self, painter):
        jam(painter, "on")
        jam(painter, "on", "Anvil", "eccm")
        tag = painter.do("ann", TagCommand(unit="Cheetah", target="Jäger"), skill=2)
        assert (tag.check.total, tag.threshold) == (2 + 1 + 2 + 2 + 2, 5 - 1 + 2)

    @pytest.mark.parametrize("ending", [MoveCommand(piece="Jäger", hexes=1), NextRound()])
    def test_a_tag_lasts_until_the_target_moves_or_the_round_ends(self, painter, ending):
        painter.do("ann", TagCommand(unit="Cheetah", target="Jäger"), skill=6)
        painter.do("gm", MoveCommand(piece="Jäger", hexes=0))
        assert painter["Jäger"].turn.tagged_by == ("Players",)
        painter.do("gm", ending)
        assert not painter["Jäger"].turn.tagged_by

    @pytest.mark.parametrize(("indirect", "margin"), [(False, 3), (True, 1)])
    def test_guided_weapons_get_2_which_in_indirect_fire_does_no_damage(self, painter, indirect, margin):
        painter.edit("Jäger", armor=99)
        painter.do("ann", TagCommand(unit="Cheetah", target="Jäger"), skill=6)
        attack = AttackCommand(attacker="Anvil", target="Jäger", weapon="guided", indirect=indirect)
        result = painter.do("ann", attack, attack="3 2", defence="5 2")
        assert (result.attack.total, result.blow.damage) == (3 + 1 + 1 + 2, margin * 15)

    def test_a_tag_is_no_use_to_an_unguided_weapon(self, painter):
        painter.do("ann", TagCommand(unit="Cheetah", target="Jäger"), skill=6)
        with pytest.raises(Refusal, match="Use /detect first"):
            painter.do("ann", AttackCommand(attacker="Hunter", target="Jäger", indirect=True))
        assert (
            painter.do(
                "ann", AttackCommand(attacker="Hunter", target="Jäger"), attack="3 2", defence="6 6"
            ).attack.total
            == 4
        )


class TestTactical:
    @pytest.fixture
    def ew(self, duel):
        duel.add("bob", "Iguana")
        duel.add("ann", "Command Gear", "Anvil")
        return duel

    @pytest.mark.parametrize(
        ("crew", "skill", "rating", "value"),
        [
            ("Qualified", "3", "5 2", 5),
            ("Qualified", "6", "6 6", 8),
            ("Qualified", "1", "6 6", 0),  # only the skill dice can fumble
            ("Qualified", "2", "1 1", 2),
            ("Rookie", "3 5", "5 5", 3),  # unskilled: only sixes help
            ("Rookie", "3 5", "6 6", 5),
            ("Rookie", "1 5", "6 6", 0),
        ],
    )
    def test_the_rating_adds_dice(self, ew, crew, skill, rating, value):
        ew.edit("Iguana", crew=crew)
        assert jam(ew, "boost", skill=skill, rating=rating) == value

    def test_active_ecm_takes_an_action_each_round(self, ew):
        jam(ew, "boost", skill=2, rating="2 2")
        assert (ew["Iguana"].turn.actions_taken, is_open(ew)) == (1, False)
        with pytest.raises(Refusal, match="anew each round"):
            jam(ew, "maintain")
        ew.do("ann", NextRound())
        assert is_open(ew)

    @pytest.mark.parametrize(("face", "countered"), [(4, False), (5, True)])
    def test_an_eccm_roll_at_least_as_high_clears_it(self, ew, face, countered):
        jam(ew, "boost", skill=5, rating="2 2")
        jam(ew, "boost", "Anvil", "eccm", skill=face, rating="2 2")
        assert is_open(ew) is countered

    @pytest.mark.parametrize(("face", "found"), [(4, False), (5, True)])
    def test_a_sweep_must_beat_active_ecm(self, ew, face, found):
        jam(ew, "boost", skill=4, rating="2 2")
        assert (
            ew.do("ann", DetectCommand(unit="Hunter", target="Jäger", sweep=True), sweep=face).looks[-1].detected
            is found
        )

    def test_passive_ecm_is_free_hampers_both_sides_sensors_and_is_cancelled_by_eccm(self, ew):
        jam(ew, "on")
        noise = [spectrum.sensor_noise(ew.table, ew[name].side) for name in ("Hunter", "Iguana")]
        assert (noise, is_open(ew), ew["Iguana"].turn.actions_taken) == ([2, 2], True, 0)
        ew.edit("Anvil", eccm=1)
        jam(ew, "on", "Anvil", "eccm")
        assert [spectrum.sensor_noise(ew.table, ew[name].side) for name in ("Hunter", "Iguana")] == [1, 2]

    def test_a_fumble_jams_nothing(self, ew):
        jam(ew, "boost", skill=1, rating="6 6")
        assert is_open(ew)
