from typing import get_args

import pytest

from rules.map.terrain import ON_THE_GROUND, Terrain
from rules.stargrunt.models import stock
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.spot import Structure
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import BodyArmor, Cover, Quality
from rules.stargrunt.models.weapons import Mounted, SmallArms, Support
from rules.stargrunt.morale.trials import Cause, Strain
from tests.rules.stargrunt.conftest import RULES

STOCK = {unit.name: unit for unit in stock.profiles((Squad, Afv))}


@pytest.mark.parametrize(
    ("names", "table"),
    [
        (Quality, RULES.quality),
        (SmallArms, RULES.small_arms),
        (Support, RULES.support),
        (Mounted, ["none", *RULES.mounted.impact]),
        (BodyArmor, RULES.body_armor),
        (Structure, RULES.structures),
        (Cover, RULES.cover),
        (Cause, RULES.threats),
        (Strain, RULES.added_threats),
    ],
)
def test_every_choice_has_its_row(names, table):
    assert set(get_args(names)) == set(table)


def test_every_terrain_has_its_rows():
    terrains = set(ON_THE_GROUND) - {Terrain.IMPASSABLE}
    assert set(RULES.terrain) == terrains
    assert all(set(costs) == {*terrains, "slope"} for costs in RULES.going.values())


def test_stock_comes_in_every_quality():
    assert len(STOCK) == 5 * 8
    assert [STOCK[f"{quality} tank"].quality_die(RULES) for quality in get_args(Quality)] == [4, 6, 8, 10, 12]


@pytest.mark.parametrize(("kind", "name"), [(Squad, "Regular squad"), (Afv, "Regular APC")])
def test_a_bare_name_makes_the_plainest_stock(kind, name):
    assert kind(name=name) == STOCK[name]


@pytest.mark.parametrize(("front", "side"), [(0, 0), (1, 1), (2, 1), (5, 4)])
def test_sides_and_rear_are_a_class_lower_but_class_1_stays(front, side):
    afv = Afv(name="Tank", armor=front)
    assert [afv.armor_on(RULES, facing) for facing in ("front", "side", "rear")] == [front, side, side]


def test_an_edit_that_lists_a_figure_twice_or_beyond_the_squad_still_counts_right(game):
    squad = game.edit("Alpha", wounded="1, 2, 19", dead="2")
    assert (squad.who_is("wounded"), squad.who_is("dead"), len(squad.fit), squad.led_by) == ((1,), (2,), 6, 3)


def test_restoring_brings_back_the_first_leader_and_the_hull(game):
    squad, tank = game["Alpha"], game["Tank"]
    hurt = {"lv": 3, "original_lv": 2, "confidence": "Routed", "suppression": 2, "dead": (1,), "wounded": (2,)}
    assert squad.but(**hurt, leader=3, fired_on=True).this_turn(assaulted=True).restored() == squad
    assert tank.but(**hurt, hull="destroyed", holed_by_class=3, immobilised=True, systems_out=True).restored() == tank


def test_a_new_turn_forgets_moves_and_actions_but_no_marker(game):
    squad = game.edit("Alpha", suppression=2, in_position=True)
    assert squad.this_turn(moved=True, actions=2, assaulted=True).after_round() == squad
