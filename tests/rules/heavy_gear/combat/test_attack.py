"""Attacks by and against characters."""

from fractions import Fraction
from itertools import product

import pytest

from rules.actions.rounds import NextRound
from rules.actions.settings import ChangeSetting
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.defending import Defend
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.combat.reload import ReloadCommand
from rules.heavy_gear.combat.waiting import CalledOff, CancelAttack, Declared
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.units.adding import AddSkillCommand, AddWeaponCommand

MISS = {"attack": "5 2", "defence": "6"}
STANDS = {"knockdown": "6 6", "knockout": "6 6"}


def ammo(game, name="Vale"):
    return game[name].weapons[0].ammo


def test_damage_is_the_margin_times_the_multiplier(firefight):
    hit = firefight.do("ann", AttackCommand(target="Foe"), attack="4 2", defence="4", **STANDS)
    assert (hit.margin, hit.blow.damage, hit.aftermath.effect, ammo(firefight)) == (1, 28, "deep", 39)


def test_a_draw_misses(firefight):
    draw = firefight.do("ann", AttackCommand(target="Foe"), attack="4 2", defence="5")
    assert (draw.margin, draw.blow, ammo(firefight)) == (0, None, 39)


@pytest.mark.parametrize(
    ("distance", "modifier"),
    [("3", 1), ("4", 0), ("65", 0), ("66 m", -1), ("130", -1), ("131", -2), ("260", -2), ("261", -3), ("520", -3),
     ("Medium", -1), ("point-blank", 1), ("2 hexes", -1)],
)  # fmt: skip
def test_range_bands(firefight, distance, modifier):
    firefight.edit("Foe", cover="heavy")
    assert firefight.do("ann", AttackCommand(target="Foe", range=distance), **MISS).attack.total == 5 + modifier


def test_beyond_extreme_range_is_impossible(firefight):
    with pytest.raises(Refusal, match="520 m at most"):
        firefight.do("ann", AttackCommand(target="Foe", range="521"))


def test_range_is_remembered_for_the_pair_until_either_moves(firefight):
    firefight.do("ann", AttackCommand(target="Foe", range="200"), **MISS)
    assert firefight.do("ann", AttackCommand(target="Foe"), **MISS).attack.total == 3
    firefight.do("gm", MoveCommand(piece="Foe", pace="walk"))
    assert firefight.do("ann", AttackCommand(target="Foe"), **MISS).attack.total == 5


@pytest.mark.parametrize(
    ("pace", "attack", "defence"), [("still", 0, -1), ("walk", -1, 0), ("jog", -2, 1), ("run", -3, 2)]
)
def test_pace(firefight, pace, attack, defence):
    firefight.do("gm", MoveCommand(piece="Vale, Foe", pace=pace))
    result = firefight.do("ann", AttackCommand(target="Foe"), **MISS)
    assert (result.attack.total, result.defence.total) == (5 + attack, 6 + defence)


def test_a_sprinter_cannot_attack_and_full_defence_takes_every_action(firefight):
    firefight.do("ann", MoveCommand(pace="sprint"))
    with pytest.raises(Refusal, match="sprinting"):
        firefight.do("ann", AttackCommand(target="Foe"))
    firefight.do("ann", MoveCommand(pace="still"))
    firefight.do("gm", MoveCommand(piece="Foe", evasive=True, cover="light"))
    with pytest.raises(Refusal, match="full defence"):
        firefight.do("gm", AttackCommand(target="Vale"))
    assert firefight.do("ann", AttackCommand(target="Foe"), **MISS).defence.total == 6 - 1 + 2 + 1


def test_each_declared_action_after_the_first_is_minus_1_until_the_round_ends(firefight):
    firefight.do("ann", MoveCommand(actions=3))
    assert firefight.do("ann", AttackCommand(target="Foe"), **MISS).attack.total == 3
    firefight.do("gm", NextRound())
    assert firefight.do("ann", AttackCommand(target="Foe"), **MISS).attack.total == 5


@pytest.mark.parametrize(
    ("location", "penalty"),
    [("torso", 1), ("left arm", 2), ("right leg", 2), ("head", 3), ("vitals", 3), ("left hand", 4), ("right foot", 4)],
)
def test_called_shots(firefight, location, penalty):
    assert firefight.do("ann", AttackCommand(target="Foe", location=location), **MISS).attack.total == 5 - penalty


@pytest.mark.parametrize(("loaded", "rof", "left"), [(100, 2, 90), (10, 2, 0), (7, 1, 2), (5, 1, 0)])
def test_a_burst_uses_5_shots_for_each_point_of_rof(firefight, loaded, rof, left):
    firefight.add("ann", "Machine gunner", "Gunner", ammo=loaded)
    result = firefight.do("ann", AttackCommand(attacker="Gunner", target="Foe", burst=True), **MISS)
    assert (result.shot.burst.rof, ammo(firefight, "Gunner")) == (rof, left)


def test_a_burst_with_4_shots_left_is_refused_and_reloading_takes_an_action(firefight):
    firefight.edit("Vale", ammo=4)
    with pytest.raises(Refusal, match="4 shots left, and a burst takes 5"):
        firefight.do("ann", AttackCommand(target="Foe", burst=True))
    firefight.do("gm", NextRound())
    firefight.do("ann", ReloadCommand())
    assert (ammo(firefight), firefight["Vale"].turn.actions_taken) == (40, 1)


@pytest.mark.parametrize(("setting", "damage"), [("margin", (1 + 1) * 28), ("multiplier", 1 * (28 + 1))])
def test_a_burst_adds_to_the_margin_or_the_multiplier_but_not_to_knockdown(firefight, setting, damage):
    firefight.do("gm", ChangeSetting(name="burst", value=setting))
    firefight.edit("Foe", armor=15)
    hit = firefight.do("ann", AttackCommand(target="Foe", burst=True), attack="4 2", defence="4", **STANDS)
    assert (hit.blow.damage, hit.aftermath.knockdown.threshold) == (damage, 2)


@pytest.mark.parametrize(("dice", "prone"), [("2 2", True), ("3 1", False), ("4 1", False)])
def test_knockdown_follows_a_hit_that_does_not_wound_and_a_draw_stays_up(firefight, dice, prone):
    firefight.edit("Foe", armor=99)
    hit = firefight.do("ann", AttackCommand(target="Foe"), attack="5 2", defence="4", knockdown=dice)
    assert (hit.aftermath.effect, hit.aftermath.knockdown.threshold, firefight["Foe"].prone) == ("none", 3, prone)


def test_the_new_wound_counts_against_knockdown_and_standing_takes_an_action(firefight):
    firefight.do("gm", MoveCommand(piece="Foe", pace="walk"))
    firefight.do("ann", AttackCommand(target="Foe"), attack="4 2", defence="3", knockdown="3 2", knockout="6 6")
    assert firefight["Foe"].prone
    assert (
        firefight.do("ann", AttackCommand(target="Foe"), attack="2 2", defence="6").defence.total == 6 - 2 - 1
    )  # as still
    firefight.do("gm", MoveCommand(piece="Foe", prone=False))
    assert (firefight["Foe"].prone, firefight["Foe"].turn.actions_taken) == (False, 1)


def test_melee_knocks_nobody_down_and_is_defended_with_the_better_skill(firefight):
    firefight.do("ann", AddWeaponCommand(piece="Vale", name="sword", values={"dm": 10}))
    firefight.do("ann", AddSkillCommand(piece="Vale", name="melee", level=1))
    firefight.do("gm", AddSkillCommand(piece="Foe", name="melee", level=3))
    hit = firefight.do("ann", AttackCommand(target="Foe", weapon="sword"), attack="4", defence="4 2 2", knockout="6 6")
    assert (hit.blow.damage, hit.aftermath.knockdown) == (3 + 1 + 10, None)


def test_a_specialization_in_the_weapon_adds_1(firefight):
    firefight.do("ann", AddSkillCommand(piece="Vale", name="Small Arms", specialization="Rifles"))
    assert firefight.do("ann", AttackCommand(target="Foe"), attack="4 2", defence="6").attack.total == 5


def test_an_empty_weapon_gives_way_to_the_next(firefight):
    firefight.do("ann", AddWeaponCommand(piece="Vale", name="heavy pistol"))
    firefight.edit("Vale", assault_rifle_ammo=0)
    assert firefight.do("ann", AttackCommand(target="Foe"), **MISS).shot.weapon.name == "heavy pistol"


def test_a_chip_buys_a_die_and_again_does_not_spend_another(firefight):
    firefight.do("ann", AttackCommand(target="Foe", chips=1), attack="5 2 2", defence="6")
    firefight.do("ann", firefight.outcome.again, **MISS)
    assert (firefight.table.seat("ann").chips, ammo(firefight)) == (0, 38)


class TestDefending:
    @pytest.fixture
    def declared(self, firefight):
        declared = firefight.do("gm", AttackCommand(target="Vale"))
        assert isinstance(declared, Declared)
        assert ammo(firefight, "Foe") == 40
        return declared.id

    def test_the_defender_can_add_a_chip(self, firefight, declared):
        firefight.do("ann", Defend(attack=declared, chips=1), attack="5 2", defence="6 2")
        assert (firefight.table.seat("ann").chips, ammo(firefight, "Foe")) == (0, 39)
        with pytest.raises(Refusal, match="settled already"):
            firefight.do("ann", Defend(attack=declared))

    def test_only_the_owner_or_the_gm_answers_and_only_the_attacker_cancels(self, firefight, declared):
        with pytest.raises(Refusal, match="for Ann or the GM"):
            firefight.do("bob", Defend(attack=declared))
        with pytest.raises(Refusal, match="can cancel"):
            firefight.do("ann", CancelAttack(attack=declared))
        assert isinstance(firefight.do("gm", Defend(attack=declared), **MISS), Attacked)

    @pytest.mark.parametrize("harm", [{"deep": 1}, {"dead": True}, {"assault_rifle_destroyed": True}])
    def test_damage_to_the_attacker_meanwhile_changes_nothing(self, firefight, declared, harm):
        firefight.edit("Foe", **harm)
        assert firefight.do("ann", Defend(attack=declared), **MISS).attack.total == 5

    def test_a_defender_who_has_been_knocked_out_meanwhile_defends_with_0(self, firefight, declared):
        firefight.edit("Vale", unconscious=True)
        assert firefight.do("ann", Defend(attack=declared), attack="1 1").defence is None

    def test_an_attack_whose_ammunition_has_gone_is_called_off(self, firefight, declared):
        firefight.edit("Foe", assault_rifle_ammo=0)
        assert isinstance(firefight.do("ann", Defend(attack=declared, chips=1)), CalledOff)
        assert firefight.table.seat("ann").chips == 1

    def test_the_round_change_asks_first(self, firefight, declared):
        with pytest.raises(NeedsConfirmation):
            firefight.do("gm", NextRound())
        assert firefight.do("gm", NextRound(confirmed=True)).expired == ("1 waiting attack",)

    def test_auto_defend_skips_the_question(self, firefight):
        firefight.do("ann", ChangeSetting(name="auto-defend", value="on"))
        assert isinstance(firefight.do("gm", AttackCommand(target="Vale"), **MISS), Attacked)


def test_the_preview_equals_every_throw_of_the_real_attack(firefight):
    firefight.edit("Foe", armor=20, prone=True)
    firefight.do("ann", AttackCommand(target="Foe"), **MISS)
    attack, start = AttackCommand(attacker="Vale", target="Foe", burst=True, range="100"), firefight.table
    names = {None: "Miss", "flesh": "Flesh Wound", "deep": "Deep Wound", "death": "Instant Death"}
    counted = {}
    for first, second, dodge in product(range(1, 7), repeat=3):
        shown = 0 if max(first, second) == 1 else max(first, second) + (first == second == 6) - 1
        margin = shown - (0 if dodge == 1 else dodge - 1)
        wounding = {"knockout": "6 6"} if margin == 1 else {}  # 56 is a Deep Wound, and 84 kills
        firefight.table = start
        hit = firefight.do("ann", attack, attack=f"{first} {second}", defence=dodge, **wounding).aftermath
        name = names[hit and hit.effect]
        counted[name] = counted.get(name, 0) + Fraction(1, 216)
    firefight.table = start
    assert firefight.forecast("gm", attack) == counted


def test_a_preview_does_not_read_an_enemys_card(firefight):
    plain = firefight.forecast("ann", AttackCommand(target="Foe"))
    firefight.edit("Foe", armor=50, agi=3, dodge=4)
    assert firefight.forecast("ann", AttackCommand(target="Foe")) == plain
    assert firefight.forecast("gm", AttackCommand(attacker="Vale", target="Foe")) != plain


def test_a_waiting_attack_keeps_its_range_when_the_target_moves(firefight):
    firefight.do("ann", AttackCommand(target="Foe", range="200"), **MISS)
    declared = firefight.do("gm", AttackCommand(target="Vale"))
    firefight.do("ann", MoveCommand(pace="walk"))
    assert firefight.do("ann", Defend(attack=declared.id), **MISS).attack.total == 5 - 2
    assert not battlefield(firefight.table).distances


def test_a_waiting_shot_is_fixed_when_it_is_declared(duel):
    duel.do("bob", NameLeaderCommand(piece="Jäger"))
    duel.do("bob", MoveCommand(piece="Jäger", hexes=0))
    declared = duel.do("ann", AttackCommand(target="Jäger", range="2"))
    duel.do("bob", MoveCommand(piece="Jäger", hexes=6, evasive=True))
    defence = duel.do("bob", Defend(attack=declared.id), attack="1 1", defence="5 2").defence
    assert defence.modifiers == ((-3, "stationary"),)


def test_a_point_put_on_the_defence_while_it_waits_still_counts(duel):
    duel.do("bob", NameLeaderCommand(piece="Jäger"))
    declared = duel.do("ann", AttackCommand(target="Jäger", range="2"))
    duel.do("bob", SpendPointsCommand(use="defence"))
    assert duel.do("bob", Defend(attack=declared.id), attack="1 1", defence="5 2").defence.total == 5 - 1 + 2


def test_full_defence_can_be_taken_back_only_until_it_has_helped(firefight):
    for evasive in (True, False, True):
        firefight.do("gm", MoveCommand(piece="Foe", evasive=evasive))
    firefight.do("ann", AttackCommand(target="Foe"), **MISS)
    with pytest.raises(Refusal, match="had the benefit"):
        firefight.do("gm", MoveCommand(piece="Foe", evasive=False))


def test_adding_a_weapon_again_in_combat_is_no_reload(firefight):
    firefight.do("ann", AttackCommand(target="Foe"), **MISS)
    firefight.do("ann", AddWeaponCommand(piece="Vale", name="assault rifle"))
    assert ammo(firefight) == 39
