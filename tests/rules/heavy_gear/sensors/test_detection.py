"""Detection, hidden pieces and indirect fire, beyond the source's worked examples."""

import pytest

from rules.actions.rounds import NextRound
from rules.actions.session import EndSession, Join, StartSession
from rules.core.refusals import Refusal
from rules.engine.permissions import sees
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.indirect import CallJammed
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.sensors.detect import DetectCommand, SweptInVain, Uncovered
from rules.heavy_gear.sensors.visibility import range_penalty
from tests.support.gear_probes.plays import STOCK


def looks(game, **options):
    detected = game.do("ann", DetectCommand(unit="Hunter", target="Jäger", **options))
    return {look.way: (look.detection, look.concealment) for look in detected.looks}


def test_the_range_penalty_grows_with_each_doubling():
    penalties = [range_penalty(STOCK, hexes) for hexes in (0, 5, 6, 10, 11, 20, 21, 40, 41, 81)]
    assert penalties == [0, 0, -1, -1, -2, -2, -3, -3, -4, -5]


def test_arc_and_range_hamper_sight_and_passive_sensors_but_not_active(duel):
    duel.edit("Hunter", crew="Elite", active_sensors=True)
    duel.edit("Jäger", hexes=1, stealth=2, weapons_fired=1, obscurement=1)
    assert looks(duel, range=6, arc="rear flank") == {"sight": (2, 3), "passive": (1, 3), "active": (3, 1)}


@pytest.mark.parametrize(
    ("hexes", "ways"), [(20, {"sight", "passive"}), (21, {"passive"}), (40, {"passive"}), (41, set())]
)
def test_sight_reaches_20_hexes_and_sensors_20_for_each_km(duel, hexes, ways):
    assert set(looks(duel, range=hexes)) == ways


def test_in_space_there_is_one_passive_check(duel):
    duel.table = duel.table.but(settings=duel.table.settings.but(space="on"))
    duel.edit("Jäger", hexes=2, stealth=1)
    assert looks(duel, range=3, obscurement=1) == {"passive": (4, 1 + 1 + 2)}
    duel.edit("Jäger", large_sensor_profile=5)
    assert looks(duel, range=3, obscurement=1) == {"passive": (1 + 5, 4)}


class TestHidden:
    @pytest.fixture
    def ambush(self, duel):
        duel.edit("Jäger", hidden=True, hexes=0, obscurement=2)
        duel.edit("Jäger", name="Viper")
        return duel

    @pytest.mark.parametrize("options", [{"range": 10}, {}, {"range": 999, "sweep": True}])
    def test_a_failed_look_is_the_same_as_no_such_piece(self, ambush, options):
        def refusal(name):
            with pytest.raises(Refusal) as refused:
                ambush.do("ann", DetectCommand(target=name, **options))
            return str(refused.value).replace(name, "")

        assert refusal("Viper") == refusal("Asp")

    def test_detection_reveals(self, ambush):
        assert ambush.do("ann", DetectCommand(target="Viper", range=2, obscurement=0)).found
        assert not (ambush["Viper"].hidden or ambush.outcome.secret)

    def test_a_sweep_that_fails_tells_nothing_of_the_piece(self, ambush):
        assert isinstance(ambush.do("ann", DetectCommand(target="Viper", range=10, sweep=True), sweep=2), SweptInVain)
        assert ambush["Viper"].hidden

    def test_its_owner_can_ask_in_secret_whether_it_is_seen(self, ambush):
        assert not ambush.do("bob", DetectCommand(unit="Hunter", target="Viper", range=10)).found
        assert ambush.outcome.secret

    def test_an_enemys_unit_can_be_made_to_look_only_for_a_hidden_piece(self, ambush):
        ambush.edit("Viper", hidden=False)
        with pytest.raises(Refusal, match="belongs to Ann"):
            ambush.do("bob", DetectCommand(unit="Hunter", target="Viper", range=900))

    def test_when_one_hidden_piece_finds_another_the_table_hears_of_it(self, ambush):
        ambush.edit("Hunter", hidden=True)
        assert ambush.do("ann", DetectCommand(target="Viper", range=2, obscurement=0)) == Uncovered()
        assert (ambush.outcome.secret, ambush["Viper"].hidden, ambush["Hunter"].hidden) == (False, False, True)

    def test_it_moves_with_its_side_unannounced(self, ambush):
        ambush.add("bob", "Iguana")
        assert [piece.name for piece in ambush.do("bob", MoveCommand(piece="Bob", hexes=3)).pieces] == ["Iguana"]
        assert (ambush["Viper"].hexes, ambush.outcome.secret) == (3, False)

    def test_starting_a_new_session_as_gm_opens_no_secret_until_its_owner_joins(self, ambush):
        ambush.do("ann", EndSession())
        ambush.do("ann", StartSession(play="tactical", role="gm"))
        assert not sees(ambush.table, "ann", ambush["Viper"])
        ambush.do("bob", Join())
        assert sees(ambush.table, "ann", ambush["Viper"])

    def test_acting_reveals(self, ambush):
        ambush.do("bob", AttackCommand(target="Hunter"), attack="2 2", defence="6 6")
        assert not (ambush["Viper"].hidden or ambush.outcome.secret)


class TestIndirectFire:
    CALL = AttackCommand(attacker="Hunter", target="Jäger", spotter="Cheetah")

    @pytest.fixture
    def spotted(self, duel):
        duel.add("ann", "Cheetah")
        duel.do("ann", DetectCommand(unit="Cheetah", target="Jäger", range=2, obscurement=1))
        return duel

    def test_the_firer_takes_the_spotters_obscurement_and_a_miss_scatters(self, spotted):
        miss = spotted.do("ann", self.CALL, attack="3 2", defence="6 2")
        assert (miss.shot.weapon.name, miss.attack.total, miss.margin) == ("LRP/24", 3 + 1 - 1, -2)

    def test_a_worse_look_does_not_erase_a_better_and_a_move_outdates_the_obscurement(self, spotted):
        assert not spotted.do("ann", DetectCommand(unit="Cheetah", target="Jäger", obscurement=9)).found
        spotted.do("bob", MoveCommand(hexes=4, obscurement=2))
        assert spotted.do("ann", self.CALL, attack="3 2", defence="6 2").attack.total == 3 + 1 - 2

    def test_one_action_serves_every_shot_that_round(self, spotted):
        for _ in range(2):
            spotted.do("ann", self.CALL, attack="3 2", defence="6 2")
        assert spotted["Cheetah"].turn.actions_taken == 1
        spotted.do("ann", NextRound())
        with pytest.raises(Refusal, match="hasn't detected"):
            spotted.do("ann", self.CALL)

    def test_a_jammed_call_costs_no_ammunition_and_has_one_try(self, spotted):
        spotted.add("bob", "Iguana")
        spotted.do("bob", JamCommand(jammer="ecm", move="boost", unit="Iguana"), skill=4, rating="2 2")
        assert isinstance(spotted.do("ann", self.CALL, comms=4), CallJammed)
        assert spotted["Hunter"].weapons[1].ammo == 24
        with pytest.raises(Refusal, match="had its try"):
            spotted.do("ann", self.CALL)

    def test_a_direct_weapon_cannot_be_called(self, spotted):
        with pytest.raises(Refusal, match="can't fire indirectly"):
            spotted.do("ann", self.CALL.but(weapon="LAC"))
