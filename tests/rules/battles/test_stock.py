from collections import Counter

import pytest

import data
from data import FOLDER
from rules.battles import scenario_file
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.ground import fog
from rules.engine.interfaces.ruleset import strength
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.heavy_gear.electronics.spectrum import open_comms
from rules.heavy_gear.movement.terrain import step_costs
from rules.map.draft import Draft
from rules.map.edges import zone
from rules.map.layout import Layout
from rules.map.paths import Mover, reach
from rules.roster.enlisting import enlist
from rules.roster.forces import total
from rules.roster.picking import picks
from tests.support.game import actor
from tests.support.mapped import MappedGame

GEARS = ["duel", "patrol", "night-ambush", "skirmish"]


def strengths(scenario):
    return [
        sum(r.count * strength(STOCK_RULES, r.piece) for r in scenario.pieces if r.side == s) for s in scenario.sides
    ]


def everybody(scenario):
    """Its pieces, and those that are picked for its sides."""
    brought = (recruit.but(side=side) for side, force in scenario.forces.items() for recruit in force.pieces)
    return [*scenario.pieces, *brought]


def require_fair_ground(scenario):
    """Half a turn changes nothing, and a Gear can walk from its edge to every objective."""
    land, objectives = scenario.map, set(scenario.objectives)
    draft = Draft(land.width, land.height, "")
    ground = {place: (land.terrain_at(place), land.level_at(place), land.has_road(place)) for place in draft.hexes}
    assert {draft.twin(place): kind for place, kind in ground.items()} == ground
    assert set(map(draft.twin, objectives)) == objectives
    costs = step_costs(
        Table(map=Layout(terrain=land)), everybody(scenario)[0].piece, "walk", frozenset(), roads_only=False
    )
    start = next(place for place in zone(land, "W") if land.has_road(place))
    assert objectives <= set(reach(costs, Mover(start, None), 99).costs)


def test_the_menu_lists_every_file_from_the_simplest():
    assert list(summaries())[:4] == GEARS
    assert set(summaries()) == {path.stem for path in (FOLDER / "scenarios").iterdir()}


@pytest.mark.parametrize("name", summaries())
def test_each_has_a_briefing_and_a_line_that_fits_a_menu(name):
    assert len(stock_scenario(name, "seed").briefing) > 100
    assert 0 < len(summaries()[name]) <= 100


@pytest.mark.parametrize("name", GEARS)
def test_north_comes_first_and_shares_no_gear_with_south(name):
    scenario = stock_scenario(name, "seed")
    assert (scenario.game, scenario.sides) == ("tactical", ["North", "South"])
    north, south = ({r.piece.profile for r in everybody(scenario) if r.side == side} for side in scenario.sides)
    assert not north & south


@pytest.mark.parametrize(("name", "each"), [("duel", 1), ("patrol", 5), ("night-ambush", 5)])
def test_a_fixed_one_is_a_scenario_file_whose_briefing_names_its_objectives(name, each):
    scenario = scenario_file.read((FOLDER / "scenarios" / f"{name}.toml").read_bytes(), "another")
    assert scenario == stock_scenario(name, "seed")
    assert Counter(r.side for r in scenario.pieces for _ in range(r.count)) == {"North": each, "South": each}
    assert all(str(place) in scenario.briefing for place in scenario.objectives)
    assert f"round {scenario.rounds}" in scenario.briefing


@pytest.mark.parametrize("name", ["duel", "patrol"])
def test_a_meeting_is_fair(name):
    scenario = stock_scenario(name, "seed")
    require_fair_ground(scenario)
    assert min(strengths(scenario)) > 0.99 * max(strengths(scenario))


def test_the_ambush_begins_unseen_and_jamming():
    scenario = stock_scenario("night-ambush", "seed")
    table = MappedGame(scenario.map, scenario.settings | {"fog": "on"}).table
    ctx = ActionContext(table, actor("ann"), "start")
    enlist(ctx, scenario.pieces, {"North": "ann", "South": "bob"})
    fog.update(ctx, table)
    south = [piece for piece in ctx.table.pieces.values() if piece.side == "South"]
    assert [piece.hidden for piece in south] == [True] * 5
    assert [piece.name for piece in south if piece.ecm_state.on] == ["Iguana D"]


@pytest.mark.parametrize("typed", ["Night Ambush", "night_ambush", "nightambush", "NIGHT", "ambush", "causeway"])
def test_names_are_forgiving(typed):
    assert stock_scenario(typed, "seed") == stock_scenario("night-ambush", "seed")


@pytest.mark.parametrize(
    ("typed", "points", "says"),
    [
        ("dual", None, "no stock scenario called “dual”. Did you mean duel?"),
        ("", None, "could be duel, patrol"),
        ("patrol", 2000, "The forces of patrol are fixed. Leave out points, or play skirmish."),
        ("skirmish", 749, "750 to 10,000 points a side, not 749"),
        ("skirmish", 0, "not 0"),
        ("skirmish", 10_001, "not 10,001"),
    ],
)
def test_refusals(typed, points, says):
    with pytest.raises(Refusal) as refused:
        stock_scenario(typed, "seed", points)
    assert says in str(refused.value)


@pytest.mark.parametrize("points", [750, 830, 1000, 1234, 1800, None, 4000, 6000, 10_000])
def test_a_skirmish_is_even_and_of_the_size_asked(points):
    scenario, asked = stock_scenario("skirmish", f"seed {points}", points), points or 2500
    north, south = (total(STOCK_RULES, force.pieces) for force in scenario.forces.values())
    assert 0.95 * asked <= min(north, south) <= max(north, south) <= asked
    require_fair_ground(scenario)


@pytest.mark.parametrize("side", ["North", "South"])
def test_even_the_smallest_skirmish_spends_nearly_all_its_points(side):
    """There may be no sum of stock prices within the usual 2%."""
    army = data.load("scenarios/skirmish")["armies"][side]
    for points in range(750, 1500, 10):
        spent = sum(pick.price for pick in picks(STOCK_RULES, "tactical", points, f"seed {points}", army))
        assert 0.95 * points <= spent <= points


def test_the_convoys_screen_jams_the_call_for_reserves():
    table = next(
        it.table for it in steps(stock_scenario("convoy", "seed"), ("veteran", "veteran"), "seed") if it.table.round
    )
    assert not any(open_comms(table, it) for it in table.pieces.values() if it.side == "South")


def test_a_skirmish_follows_from_its_seed_and_doesnt_show_it():
    first, again, other = (stock_scenario("skirmish", seed) for seed in ("heron", "heron", "egret"))
    assert first == again
    assert first.map != other.map
    assert first.forces != other.forces
    assert "heron" not in first.map.name


def test_in_the_duel_a_first_move_reaches_only_extreme_range():
    north, south = (recruit.position.hex for recruit in stock_scenario("duel", "seed").pieces)
    assert north.distance(south) - 6 > 4 * 2  # a Hunter rolls 6 hexes, and its autocannon's long range is 8
