"""Personal combat: aiming and grenades anywhere, and pace, cover and zones on a map of 5 m hexes."""

import pytest

from rules.actions.maps import PlaceCommand
from rules.actions.rounds import EndCombat, NextRound, StartCombat
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.running import dry_run
from rules.heavy_gear.combat.aiming import AimCommand
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.blast import Blasted
from rules.heavy_gear.combat.defending import DefenceWanted, Defend
from rules.heavy_gear.damage.first_aid import AidCommand
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.movement.mount import MountCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.units.adding import AddSkillCommand, AddWeaponCommand
from rules.map.layout import Layout
from rules.map.toml_file import read_table
from tests.support.gear_probes.plays import STOCK
from tests.support.mapped import OPEN, MappedGame, strip

MISS = {"attack": "2 2", "defence": "6"}


def on_map(game, terrain=OPEN, *, asking=False, **places):
    """Round 1, with the pieces in their hexes."""
    game.table = game.table.but(
        map=Layout(terrain=read_table({"terrain": terrain})), auto_defenders=() if asking else ("ann",)
    )
    for name, place in places.items():
        game.do("gm", PlaceCommand(piece=name, hex=place))
    game.do("gm", StartCombat())
    return game


def aim_bonus(game, target="Foe"):
    attack = game.do("ann", AttackCommand(target=target), **MISS).attack
    return {reason: value for value, reason in attack.modifiers}.get("aim", 0)


@pytest.mark.parametrize(("rounds", "bonus"), [(1, 1), (2, 2), (4, 3)])
def test_aiming_adds_one_a_round_to_one_shot(firefight, rounds, bonus):
    for _ in range(rounds):
        firefight.do("ann", AimCommand(target="Foe"))
        with pytest.raises(Refusal, match="aiming, which takes every action"):
            firefight.do("ann", AttackCommand(target="Foe"))
        firefight.do("gm", NextRound())
    assert [aim_bonus(firefight), aim_bonus(firefight)] == [bonus, 0]


@pytest.mark.parametrize("how", ["move", "wound", "target"])
def test_aim_is_lost(firefight, how):
    firefight.add("gm", "Soldier", "Other")
    firefight.do("ann", AimCommand(target="Foe"))
    firefight.do("gm", NextRound())
    if how == "move":
        firefight.do("ann", MoveCommand(pace="walk"))
    elif how == "wound":
        firefight.do("gm", DealDamageCommand(piece="Vale", amount=13), knockout="6 6")
    else:
        assert aim_bonus(firefight, "Other") == 0
    assert aim_bonus(firefight) == 0


@pytest.fixture
def bomber(firefight):
    """Vale throws on 2 dice."""
    firefight.do("ann", AddWeaponCommand(piece="Vale", name="frag grenade"))
    firefight.do("ann", AddSkillCommand(piece="Vale", name="Throwing", level=2))
    firefight.add("gm", "Soldier", "Other")
    return firefight


def blasts(game):
    return {event.piece.name: event.blow.damage for event in game.events(Blasted)}


def test_all_in_a_grenades_radius_defend_against_its_total(bomber):
    rolls = {
        "attack": "4 2",
        "scoped_defence": "4",
        "scoped_defence_2": "6",
        "scoped_knockout": "6 6",
        "scoped_knockout_2": "6 6",
    }
    bomber.do("ann", AttackCommand(target="Foe", weapon="grenade", also="Other", range="10"), **rolls)
    assert blasts(bomber) == {"Foe": 26, "Other": 13}  # by 1, and half the multiplier
    assert bomber["Vale"].weapons[1].ammo == 1


def test_strength_lengthens_the_throw(bomber):
    bomber.edit("Vale", bld=2, fit=2)
    assert bomber.forecast("ann", AttackCommand(target="Foe", weapon="grenade", range="96"))
    with pytest.raises(Refusal, match="reaches 96 m at most"):
        bomber.do("ann", AttackCommand(target="Foe", weapon="grenade", range="97"))


def test_a_fumbled_grenade_lands_at_the_throwers_feet(bomber):
    on_map(bomber, Vale="A1", Foe="A5", Other="A2")
    bomber.do(
        "ann",
        AttackCommand(target="Foe", weapon="grenade"),
        attack="1 1",
        scoped_knockout="6 6",
        scoped_knockout_2="6 6",
    )
    assert blasts(bomber) == {"Vale": 13, "Other": 13}


def test_a_failed_throw_lands_two_metres_a_point_away(bomber):
    on_map(bomber, Vale="A1", Foe="A5", Other="A7")  # medium range, so a 2 fails by 2: 4 m, which is the next hex
    rolls = {"scoped_defence": "6", "scoped_defence_2": "6", "scoped_knockout": "6 6", "scoped_knockout_2": "6 6"}
    thrown = bomber.do("ann", AttackCommand(target="A5", weapon="grenade"), attack="2 2", scatter="4", **rolls)
    assert (thrown.off_by, blasts(bomber)) == (4, {"Foe": 13, "Other": 13})


def test_a_blast_waits_for_a_player_with_a_chip(bomber):
    bomber.do("gm", AddWeaponCommand(piece="Foe", name="concussion grenade"))
    bomber.do("gm", AttackCommand(attacker="Foe", target="Vale", weapon="grenade"), attack="4 5")
    [wanted] = bomber.events(DefenceWanted)
    blasted = bomber.do("ann", Defend(attack=wanted.id, chips=1), scoped_defence="2 6", scoped_knockout="6 6")
    assert (blasted.hit, blasted.blow.damage, bomber.table.seat("ann").chips) == (False, 15, 0)


def test_the_paces_in_metres():
    paces = ("walk", "jog", "run", "sprint")
    assert [Character(name="A").metres_at(STOCK, pace) for pace in paces] == [8, 13, 17, 25]
    assert [Character(name="A", fit=1).metres_at(STOCK, pace) for pace in paces] == [10, 15, 20, 30]


@pytest.mark.parametrize(
    ("ground", "pace"),
    [("..", "walk"), ("...", "jog"), (".~", "jog"), (".u.", "run"), (".....", "sprint"), ("......", "sprint")],
)
def test_the_distance_paid_for_sets_the_pace(firefight, ground, pace):
    on_map(firefight, strip(ground), Vale="A1").do("ann", MoveCommand(to=f"A{len(ground)}"))
    assert firefight["Vale"].pace == pace


def test_a_move_in_parts_adds_up_and_ends_at_a_sprint(firefight):
    on_map(firefight, Vale="A1")
    for place in ("A2", "A3"):
        firefight.do("ann", MoveCommand(to=place))
    assert firefight["Vale"].pace == "jog"
    with pytest.raises(Refusal, match=r"A7 takes 20 m, and Vale has 15\. They can reach A6"):
        firefight.do("ann", MoveCommand(to="A7"))


def test_one_hex_is_always_allowed(firefight):
    firefight.edit("Vale", **{"left leg": "useless"})
    on_map(firefight, strip(".d."), Vale="A1").do("ann", MoveCommand(to="A2"))
    assert firefight["Vale"].pace == "walk"


def test_an_attack_holds_a_character_to_its_pace(firefight):
    on_map(firefight, Vale="A1", Foe="A9").do("ann", AttackCommand(target="Foe"), **MISS)
    with pytest.raises(Refusal, match="having attacked or aimed while still"):
        firefight.do("ann", MoveCommand(to="A2"))
    firefight.do("gm", NextRound())
    firefight.do("ann", MoveCommand(pace="jog"))
    assert firefight.do("ann", AttackCommand(target="Foe"), attack="5 2", defence="6").attack.total == 3
    assert firefight.do("ann", MoveCommand(to="A3")).path[-1].row == 2


def test_outside_combat_a_character_goes_anywhere_and_starts_none(firefight):
    on_map(firefight, Vale="A1").do("gm", EndCombat())
    firefight.do("ann", MoveCommand(to="L12"))
    assert (firefight.table.round, firefight["Vale"].pace) == (0, "still")


@pytest.mark.parametrize(
    ("key", "bonus"), [(".", 0), ("c", 1), ("w", 1), ("m", 1), ("r", 2), ("j", 2), ("u", 2), ("~", 0)]
)
def test_cover_is_the_target_hexs_and_counts_once(firefight, key, bonus):
    on_map(firefight, strip(f"..{key}"), Vale="A1", Foe="A3")
    attacked = firefight.do("ann", AttackCommand(target="Foe"), attack="3 2", defence="5")
    assert (attacked.attack.total, attacked.defence.total) == (3, 4 + bonus)


def test_a_burst_walks_five_metres_at_most(firefight):
    firefight.add("gm", "Soldier", "Other")
    on_map(firefight, Vale="A1", Foe="A5", Other="A7")
    with pytest.raises(Refusal, match="Other is 10 m from Foe"):
        firefight.do("ann", AttackCommand(target="Foe", also="Other"))
    firefight.do("gm", PlaceCommand(piece="Other", hex="A6"))
    firefight.do("ann", AttackCommand(target="Foe", also="Other"), **MISS, attack_2="2 2", defence_2="6")
    assert firefight["Vale"].weapons[0].ammo == 35


def saturated(game, hexes="A6"):
    """The Foe, in A1, lays a zone of threshold 4."""
    return game.do("gm", SaturateCommand(attacker="Foe", hex=hexes), attack="3 2").zone


def test_a_zone_has_a_lane_which_attacks_once_whoever_crosses_it(firefight):
    zone = saturated(on_map(firefight, Foe="A1", Vale="B3"))
    assert [str(place) for place in zone.lane] == ["A2", "A3", "A4", "A5"]
    firefight.do("ann", MoveCommand(to="A3 A4"), scoped_defence="3")
    assert [(attack.threshold, attack.defence.total) for attack in firefight.events(ZoneAttack)] == [(4, 4)]


def test_a_spread_zone_takes_a_neighbour_at_half_the_threshold(firefight):
    on_map(firefight, Foe="A1", Vale="B6")
    with pytest.raises(Refusal, match="C6 isn't one"):
        saturated(firefight, "A6 C6")
    zone = saturated(firefight, "A6 B6")
    assert (zone.threshold(STOCK), zone.exposed) == (2, (firefight["Vale"].id,))


@pytest.mark.parametrize(("dice", "end"), [("3 2", "A6"), ("4 2", "A7")])
def test_leaving_cover_in_a_zone_takes_willpower(firefight, dice, end):
    saturated(on_map(firefight, strip(".....r."), Foe="A1", Vale="A6"))
    firefight.do("ann", MoveCommand(to="A7"), scoped_willpower=dice, **({"scoped_defence": "6"} if end == "A7" else {}))
    assert str(firefight.table.position(firefight["Vale"])) == end


def test_one_who_is_under_cover_can_fire_back_unharmed(firefight):
    saturated(on_map(firefight, strip(".....r."), Foe="A1", Vale="A6"))
    firefight.do("ann", AttackCommand(target="Foe"), **MISS)
    assert not firefight.events(ZoneAttack)


def test_an_action_under_fire_waits_for_the_defence_and_then_goes_ahead(firefight):
    saturated(on_map(firefight, asking=True, Foe="A1", Vale="A6"))
    firefight.do("ann", AttackCommand(target="Foe"))
    [wanted] = firefight.events(DefenceWanted)
    assert firefight["Vale"].weapons[0].ammo == 40
    attacked = firefight.do("ann", Defend(attack=wanted.id, chips=1), scoped_defence="2 5", **MISS)
    assert (attacked.ammo, firefight.table.seat("ann").chips, firefight.table.decisions) == (39, 0, ())


@pytest.mark.parametrize(("rolls", "end"), [({"scoped_defence": "6"}, "B5"), ({"scoped_defence": "1"}, "A4")])
def test_a_move_stops_in_the_lane_for_the_defence_and_goes_on_if_it_can(firefight, rolls, end):
    saturated(on_map(firefight, asking=True, Foe="A1", Vale="B3"))
    assert firefight.do("ann", MoveCommand(to="A4 B4 B5")).halt == "asked"
    firefight.do("ann", Defend(attack=firefight.events(DefenceWanted)[0].id), **rolls)
    assert str(firefight.table.position(firefight["Vale"])) == end


def test_one_who_steps_out_of_cover_defends_without_it(firefight):
    saturated(on_map(firefight, strip(".....r."), Foe="A1", Vale="A6"))
    firefight.do("ann", MoveCommand(to="A7"), scoped_willpower="6 6", scoped_defence="6")
    [attack] = firefight.events(ZoneAttack)
    assert not [reason for _, reason in attack.defence.modifiers if "cover" in reason]


def test_cover_that_the_gm_gives_counts_against_a_zone(firefight):
    saturated(on_map(firefight, Foe="A1", Vale="A6"))
    firefight.do("gm", MoveCommand(piece="Vale", cover="heavy"))
    firefight.do("ann", AttackCommand(target="Foe"), scoped_defence="6", **MISS)
    [attack] = firefight.events(ZoneAttack)
    assert (2, "heavy cover") in attack.defence.modifiers


@pytest.mark.parametrize(
    "order", [MountCommand(vehicle="Gear", character="Kit"), AidCommand(patient="Pat", piece="Kit")]
)
def test_nobody_mounts_or_gives_aid_through_a_wall(order):
    game = MappedGame(strip("...."), walls={"brick": ["A3-A4"]})
    game.deploy("ann", "Hunter", "A3 S", "Gear")
    game.deploy("ann", "Soldier", "A3", "Pat")
    game.deploy("ann", "Soldier", "A4", "Kit")
    game.put(game["Pat"].but(wounds=game["Pat"].wounds.but(flesh=1)))
    with pytest.raises(Refusal, match="no wall between"):
        dry_run(order, game.table, Actor(id="ann", name="Ann"))
    game.place("Kit", "A2")
    dry_run(order, game.table, Actor(id="ann", name="Ann"))
