"""Prices follow from a piece's values: stock ones cost their threat values, and nothing that is typed lowers one."""

from itertools import pairwise

import pytest

from rules.core.piece import Piece
from rules.engine.interfaces.ruleset import price
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.pieces import stock
from rules.house_rules.profiles import built
from rules.roster import files, forces, picking


def piece(profile, rules=STOCK_RULES, **values):
    cells = {"profile": profile} | {name.replace("_", " "): value for name, value in values.items()}
    text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in (cells, cells.values()))
    return files.read(text.encode(), "csv", rules)[0].piece


def cost(profile, rules=STOCK_RULES, **values):
    return price(rules, piece(profile, rules, **values))


def rising(prices):
    return all(less < more for less, more in pairwise(prices))


def test_every_stock_vehicle_costs_its_threat_value():
    listed = {name: it for name, it in stock.profiles(STOCK_RULES, Piece).items() if getattr(it, "threat", None)}
    listed = {name: it for name, it in listed.items() if it.kind != "infantry"}
    assert len(listed) >= 13
    assert {name: price(STOCK_RULES, it) for name, it in listed.items()} == {n: it.threat for n, it in listed.items()}


def test_a_squad_costs_what_it_is_worth_and_not_its_printed_74():
    assert 3 * 74 < cost("Infantry squad") < cost("Heavy weapons squad")


def test_a_jaeger_with_armor_60_and_a_great_cannon_is_no_bargain():
    assert cost("Jäger", armor=60, weapons="cannon (dm 40, range 4)") > 4 * 380


@pytest.mark.parametrize("labels", [{"threat": 1}, {"threat": 99999}, {"name": "Truck"}, {"damage_armor": 10}])
def test_what_is_only_typed_changes_nothing(labels):
    assert cost("Grizzly", **labels) == 888
    assert cost("Grizzly", armor=22, **labels) == cost("Grizzly", armor=22)


@pytest.mark.parametrize("profile", ["Hunter", "Naga", "Soldier", "nothing at all", ""])
def test_a_false_profile_changes_nothing(profile):
    for true in (piece("Mammoth"), piece("Jaguar", armor=19), piece("Regular tank")):
        assert price(STOCK_RULES, true.but(profile=profile)) == price(STOCK_RULES, true)


@pytest.mark.parametrize("profile", ["Hunter", "Jaguar", "Naga"])
def test_no_improvement_lowers_a_price(profile):
    assert rising([cost(profile, armor=armor) for armor in (5, 12, 15, 16, 19, 24, 40)])
    assert cost(profile, armor=22) <= cost(profile, armor=23) <= cost(profile, armor=24)  # about the Naga's own
    assert rising([cost(profile, maneuver=rating) for rating in range(-2, 3)])
    assert rising([cost(profile, fire_control=rating) for rating in range(-1, 3)])


@pytest.mark.parametrize("game", ["tactical", "stargrunt"])
def test_taking_a_weapon_off_a_stock_piece_never_raises_its_price(game):
    outfitter = forces.outfitter(game)
    for whole in outfitter.on_offer(STOCK_RULES):
        for name, less in outfitter.without_weapon(whole).items():
            assert price(STOCK_RULES, less) <= price(STOCK_RULES, whole), (whole.name, name)


@pytest.mark.parametrize("edit", [{"size": 30}, {"comms": "none"}, {"large_sensor_profile": 9}, {"sensor_range": 0}])
def test_giving_up_what_hardly_counts_saves_next_to_nothing(edit):
    assert cost("Hunter", **edit) == 380
    assert cost("Naga", **edit) > 0.98 * 1645


def test_a_weapon_is_priced_as_if_it_were_loaded_and_whole():
    assert cost("Hunter", weapons="railgun (ammo 0, destroyed)") == cost("Hunter", weapons="railgun") > 380


def test_a_crew_multiplies_any_stock_price_alike():
    hunters, grizzlies = (
        [cost(name, crew=crew) for crew in ("Rookie", "Qualified", "Veteran", "Elite")]
        for name in ("Hunter", "Grizzly")
    )
    assert rising(hunters)
    assert hunters[0] > 380 / 3  # at the printed quarter, a swarm wins
    assert [each / 888 for each in grizzlies] == pytest.approx([each / 380 for each in hunters], abs=0.01)


def test_a_pilot_takes_the_place_of_the_crew():
    ace, novice = (
        piece("Soldier", per=1, agi=n, skills=f"Gunnery {dice}, Piloting {dice}") for dice, n in ((5, 1), (1, 0))
    )
    rookie = piece("Hunter", crew="Rookie")
    assert price(STOCK_RULES, rookie, ace) == price(STOCK_RULES, piece("Hunter"), ace) > cost("Hunter", crew="Veteran")
    assert price(STOCK_RULES, piece("Hunter", crew="Elite"), novice) < 380
    leader = piece("Soldier", per=1, agi=1, skills="Gunnery 5, Piloting 5, Leadership 8")
    assert price(STOCK_RULES, rookie, leader) > price(STOCK_RULES, rookie, ace)


def test_a_squad_pays_for_each_weapon_and_for_those_who_carry_it():
    arms = ("assault rifle", "assault rifle, rocket", "assault rifle, 8x rocket", "rocket, 5x anti-Gear rifle")
    rifles, one, eight, mixed = (cost("Infantry squad", weapons=it) for it in arms)
    assert rifles < one < eight
    assert mixed > cost("Infantry squad", weapons="5x rocket")


def test_house_rules_and_house_profiles_are_paid_for():
    assert cost("Hunter", HouseRules(changes={"heavy_gear.weapons.LAC.damage": 20})) > 380
    keen = HouseRules(changes={"heavy_gear.crew.Rookie.gunnery": 4, "heavy_gear.crew.Rookie.piloting": 4})
    assert cost("Hunter", keen, crew="Rookie") > 380
    own = HouseRules(profiles=built(STOCK_RULES, [{"name": "Ox", "profile": "Hunter", "armor": "30", "threat": "5"}]))
    assert cost("Ox", own) == cost("Hunter", armor=30) > 380


def test_stargrunt_prices_rise_with_what_a_unit_can_do():
    assert cost("Regular squad") == 400
    assert rising([cost(f"{quality} squad") for quality in ("Untrained", "Green", "Regular", "Veteran", "Elite")])
    assert rising([cost("Regular squad", figures=figures) for figures in range(1, 13)])
    assert rising([cost("Regular tank", armor=armor) for armor in range(1, 6)])
    assert rising([cost("Regular squad", support=it) for it in ("none", "SAW", "HMG (die 12, impact 12)")])
    assert cost("Regular squad", artillery="large") > 400
    assert cost("Regular squad", confidence="Broken", breaching_tool="none", fatigue="exhausted") == 400


@pytest.mark.parametrize("game", ["tactical", "stargrunt"])
@pytest.mark.parametrize("points", [750, 1234, 2500, 10_000])
def test_a_filled_force_is_legal_and_spends_nearly_all(game, points):
    pieces = picking.filled(STOCK_RULES, game, points, (), "seed")
    assert forces.faults(STOCK_RULES, game, points, pieces) == []
    assert forces.total(STOCK_RULES, pieces) >= 0.95 * points
    assert len({recruit.piece.group for recruit in pieces}) >= min(2, len(pieces))


def test_a_saved_force_takes_the_rules_of_its_table_and_outlives_a_house_profile():
    home = HouseRules(profiles=built(STOCK_RULES, [{"name": "Ox", "profile": "Grizzly", "armor": "30"}]))
    saved = forces.imported(home, "Oxen", files.read(b"profile\nOx\nHunter", "csv", home))
    ox, hunter = (it.piece for it in saved.pieces(HouseRules(changes={"heavy_gear.weapons.LAC.damage": 20})))
    assert (ox.name, ox.armor, ox.maneuver, ox.weapons) == ("Ox 1", 30, -1, piece("Grizzly").weapons)
    assert hunter.weapons[0].dm == 20


def test_a_rookie_saves_less_in_a_hull_that_any_hit_destroys():
    stripped = {"armor": 1, "weapons": "MAC"}
    assert cost("Hunter", crew="Rookie", **stripped) / cost("Hunter", **stripped) > cost("Hunter", crew="Rookie") / 380
