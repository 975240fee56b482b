"""Saturation fire, by characters and by vehicles."""

from fractions import Fraction

import pytest

from rules.actions.rounds import EndCombat, NextRound
from rules.core.refusals import Refusal
from rules.engine.missions.kills import attacker
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.movement.mount import MountCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import EnterZoneCommand, LeaveCoverCommand, MarkZoneCommand
from rules.heavy_gear.saturation.holding import HoldZoneCommand, LiftZoneCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.turn.acting import CutDown
from rules.heavy_gear.units.adding import AddWeaponCommand
from tests.support.game import actor, person
from tests.support.gear_probes.plays import STOCK

STANDS = {"scoped_knockdown": "6 6", "scoped_knockout": "6 6"}


@pytest.fixture
def under_fire(firefight):
    """Vale's assault rifle holds a zone at threshold 4 + 1 ROF."""
    firefight.do("ann", SaturateCommand(), attack="4 2")
    firefight.table = firefight.table.but(auto_defenders=("ann",))
    return firefight


@pytest.mark.parametrize(("loaded", "rof", "left"), [(100, 2, 90), (10, 2, 0), (7, 2, 0), (6, 2, 0), (5, 1, 0)])
def test_it_uses_the_full_rof_or_empties_the_magazine_rounding_up(firefight, loaded, rof, left):
    firefight.add("ann", "Machine gunner", "Gunner", ammo=loaded)
    done = firefight.do("ann", SaturateCommand(attacker="Gunner"), attack="4 2")
    assert (done.zone.rof, done.threshold, done.ammo) == (rof, 4 + rof, left)


def test_under_5_shots_is_refused(firefight):
    firefight.edit("Vale", ammo=4)
    with pytest.raises(Refusal, match="4 shots left"):
        firefight.do("ann", SaturateCommand())


def test_it_needs_rof_and_medium_range(firefight):
    firefight.do("ann", AddWeaponCommand(piece="Vale", name="heavy pistol"))
    with pytest.raises(Refusal, match="ROF 1 or more"):
        firefight.do("ann", SaturateCommand(weapon="heavy"))
    with pytest.raises(Refusal, match="within medium range"):
        firefight.do("ann", SaturateCommand(range="131"))
    assert firefight.do("ann", SaturateCommand(range="130"), attack="4 2").threshold == 4


@pytest.mark.parametrize(("dice", "threshold"), [("4 2", 3), ("5 2", 3), ("6 2", 4)])
def test_spread_halves_the_threshold_rounding_up(firefight, dice, threshold):
    assert firefight.do("ann", SaturateCommand(spread=True), attack=dice).threshold == threshold


def test_a_fumble_gives_threshold_0_and_spends_the_ammunition(firefight):
    done = firefight.do("ann", SaturateCommand(), attack="1 1")
    assert (done.threshold, done.ammo) == (0, 35)


def test_whoever_enters_takes_the_margin_of_failure_as_any_hit(under_fire):
    hit = under_fire.do("gm", EnterZoneCommand(), scoped_defence="4", **STANDS)
    assert (hit.blow.damage, hit.aftermath.effect, hit.aftermath.knockdown.threshold) == (28, "deep", 2)


def test_a_zones_firer_gets_the_credit_for_what_it_does_though_only_its_victim_rolls(under_fire):
    under_fire.do("gm", EnterZoneCommand(), scoped_defence="4", **STANDS)
    step, vale = under_fire.outcome, under_fire["Vale"].id
    assert vale not in [roll.piece for roll in step.rolls] + [piece.id for piece in step.involved]
    assert attacker({vale}, step.rolls, step.result, step.events, step.involved) == vale


def test_a_draw_with_the_zone_does_no_harm_and_it_attacks_once_a_round(under_fire):
    assert under_fire.do("gm", EnterZoneCommand(), scoped_defence="5").blow is None
    with pytest.raises(Refusal, match="only once"):
        under_fire.do("gm", EnterZoneCommand())
    under_fire.do("gm", AttackCommand(target="Vale"), attack="2 2", defence="6")


def test_an_exposed_piece_is_attacked_before_its_action_and_the_wound_counts(under_fire):
    under_fire.do("gm", MarkZoneCommand(pieces=["Foe"]))
    attack = under_fire.do("gm", AttackCommand(target="Vale"), scoped_defence="5", attack="4 2", defence="6", **STANDS)
    assert attack.attack.total == 4 - 2


def test_a_piece_cut_down_first_does_not_act_or_spend(under_fire):
    under_fire.do("gm", MarkZoneCommand(pieces=["Foe"]))
    assert isinstance(under_fire.do("gm", AttackCommand(target="Vale"), scoped_defence="4"), CutDown)
    assert (under_fire["Foe"].wounds.dead, under_fire["Foe"].weapons[0].ammo) == (True, 40)


def test_a_piece_under_cover_acts_unharmed(under_fire):
    under_fire.do("ann", MarkZoneCommand(pieces=["Foe"], cover=True))
    under_fire.do("gm", AttackCommand(target="Vale"), attack="2 2", defence="6")
    assert not under_fire.events(ZoneAttack)


@pytest.mark.parametrize("dice", ["3 2", "2 2"])
def test_leaving_cover_must_beat_2_and_the_rof_and_has_one_try(under_fire, dice):
    under_fire.do("ann", MarkZoneCommand(pieces=["Foe"], cover=True))
    assert under_fire.do("gm", MoveCommand(piece="Foe", pace="run"), scoped_willpower=dice).pinned
    assert under_fire["Foe"].pace == "still"
    for again in (MoveCommand(piece="Foe", pace="run"), LeaveCoverCommand(piece="Foe")):
        with pytest.raises(Refusal, match="stays in cover"):
            under_fire.do("gm", again)


def test_whoever_steps_out_is_attacked_at_their_new_pace_without_their_cover(under_fire):
    under_fire.edit("Foe", cover="heavy")
    under_fire.do("ann", MarkZoneCommand(pieces=["Foe"], cover=True))
    under_fire.do("gm", MoveCommand(piece="Foe", pace="run"), scoped_willpower="4 2", scoped_defence="4")
    assert under_fire.events(ZoneAttack)[0].defence.total == 4 + 2


def test_the_leave_cover_button_tests_and_then_attacks(under_fire):
    assert under_fire.do("gm", LeaveCoverCommand(), scoped_willpower="4 2", scoped_defence="6").passed
    assert under_fire.events(ZoneAttack)


def test_a_characters_zone_ends_with_the_round_or_when_its_firer_lifts_it(under_fire):
    with pytest.raises(Refusal, match="firer's owner"):
        under_fire.do("bob", LiftZoneCommand())
    assert under_fire.do("gm", NextRound()).expired == ("1 zone of fire",)
    assert not zones.live(under_fire.table)


def test_the_preview_gives_each_threshold(firefight):
    ways = {0: 1, 3: 3, 4: 5, 5: 7, 6: 9, 7: 10, 8: 1}  # two dice, and 1 for ROF
    assert firefight.forecast("ann", SaturateCommand()) == {f"threshold {t}": Fraction(n, 36) for t, n in ways.items()}


@pytest.mark.parametrize(("pace", "total"), [(None, 5), ("run", 5 + 2)])
def test_whoever_enters_is_walking_at_least_and_has_left_their_cover(under_fire, pace, total):
    under_fire.edit("Foe", cover="heavy")
    assert under_fire.do("gm", EnterZoneCommand(pace=pace), scoped_defence="5").defence.total == total


def test_mounting_is_no_way_out_of_a_zone(under_fire):
    under_fire.do("ann", MarkZoneCommand(pieces=["Foe"], cover=True))
    with pytest.raises(Refusal, match="leave-cover first"):
        under_fire.do("gm", MountCommand(vehicle="Hunter"))
    under_fire.do("ann", MarkZoneCommand(pieces=["Foe"]))
    vehicle = under_fire.do("gm", MountCommand(vehicle="Hunter"), scoped_defence="6").vehicle
    assert (vehicle.turn.actions_taken, vehicle.id in zones.live(under_fire.table)[0].exposed) == (1, True)


class TestVehicles:
    @pytest.mark.parametrize(
        ("weapon", "loaded", "rof", "left"),
        [("LAC", 60, 2, 0), ("LAC", 31, 2, 0), ("LAC", 30, 1, 0), ("LAC", 10, 1, 0), ("LRP/24", 24, 3, 0),
         ("LRP/24", 30, 3, 6), ("LRP/24", 4, 1, 0)],
    )  # fmt: skip
    def test_cost_and_half_the_rof(self, gears, weapon, loaded, rof, left):
        gears.edit("Hunter", **{f"{weapon} ammo": loaded})
        done = gears.do("ann", SaturateCommand(weapon=weapon), attack="4 2")
        accuracy = -1 if weapon == "LRP/24" else 0
        assert (done.zone.rof, done.threshold, done.ammo) == (rof, 4 + 1 + accuracy + rof // 2, left)

    @pytest.mark.parametrize(("weapon", "loaded"), [("LAC", 9), ("LRP/24", 3)])
    def test_too_little_ammunition(self, gears, weapon, loaded):
        gears.edit("Hunter", **{f"{weapon} ammo": loaded})
        with pytest.raises(Refusal, match="saturation fire takes"):
            gears.do("ann", SaturateCommand(weapon=weapon))

    def test_it_is_rolled_at_once_and_held_across_rounds_until_the_ammunition_runs_out(self, duel):
        duel.edit("Hunter", lac_ammo=150)
        assert duel.do("ann", SaturateCommand(), attack="4 2").threshold == 6
        duel.do("ann", MarkZoneCommand(pieces=["Jäger"]), scoped_defence="6 2")
        assert duel.events(ZoneAttack)[0].blow.damage == (6 - 5) * 8
        duel.do("bob", NextRound())
        duel.do("ann", HoldZoneCommand(), scoped_defence="6 6")
        assert (duel["Hunter"].weapons[0].ammo, duel["Hunter"].turn.actions_taken) == (30, 1)
        duel.do("bob", MoveCommand(hexes=3))
        duel.do("bob", NextRound())
        duel.do("ann", HoldZoneCommand())
        assert [zone.threshold(STOCK) for zone in zones.live(duel.table)] == [5]  # ROF 1 from the last 30 rounds
        duel.do("bob", NextRound())
        assert not zones.laid(duel.table)

    @pytest.mark.parametrize("ending", ["lifted", "destroyed", "combat"])
    def test_it_ends(self, duel, ending):
        duel.do("ann", SaturateCommand(), attack="4 2")
        if ending == "destroyed":
            duel.edit("Hunter", damage_destroyed=True)
        else:
            duel.do(actor("ann", seconded_by=person("bob")), LiftZoneCommand() if ending == "lifted" else EndCombat())
        assert not zones.live(duel.table)
