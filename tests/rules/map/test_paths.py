from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.refusals import Refusal
from rules.map.distances import costs_from
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex
from rules.map.names import parse_hex, parse_waypoints
from rules.map.paths import Mover, find_path, longest_paths, reach
from rules.map.step_costs import AdjustedCosts, StepCosts
from tests.rules.map.maps import GEAR_TURNS, MODES, drawn, maps, step_costs
from tests.rules.map.networks import network, turn_cost

FIELD = step_costs(HexMap.blank(12, 12), "walker")


def gear(start, facing, **options):
    return Mover(parse_hex(start), Facing(facing), GEAR_TURNS, **options)


@st.composite
def moves(draw):
    hex_map = draw(maps(largest=6))
    places, facings = st.sampled_from(list(hex_map.hexes())), st.sampled_from([*Facing, None])
    ground = step_costs(hex_map, draw(st.sampled_from(list(MODES))))
    turns = draw(st.sampled_from([GEAR_TURNS, (1, 2, 3), (0, 0, 0)]))
    mover = Mover(draw(places), draw(facings), turns, draw(st.booleans()), draw(st.sets(places, max_size=3)))
    return ground, mover, draw(st.lists(places, min_size=1, max_size=3)), draw(facings)


def facing_costs(reached, place):
    return {facing: path.cost for facing in Facing if (path := reached.path(place, facing))}


def assert_adds_up(path, ground, mover):
    for before, after in pairwise(path.steps):
        turn = turn_cost(mover, before.facing or Facing.N, after.facing or Facing.N)
        assert after.cost == before.cost + turn + ground.step_cost(before.hex, after.hex)
        if after.facing:
            assert before.hex.neighbour(after.facing.turned(3 if mover.reverse else 0)) == after.hex


@given(moves())
def test_a_path_costs_what_networkx_says(move):
    ground, mover, waypoints, facing = move
    graph, costs = network(ground, mover), {(mover.start, mover.facing or Facing.N): 0}
    for goal in waypoints:
        graph.add_weighted_edges_from((("source", state, cost) for state, cost in costs.items()))
        found = nx.single_source_dijkstra_path_length(graph, "source") if costs else {}
        costs = {(goal, end): found[goal, end] for end in Facing if (goal, end) in found}
        graph.remove_nodes_from(["source"])
    expected = min((cost + turn_cost(mover, end, facing or end) for (_, end), cost in costs.items()), default=None)
    path = find_path(ground, mover, waypoints, facing)
    assert (path and path.cost) == expected
    if path:
        assert_adds_up(path, ground, mover)
        assert find_path(ground, mover, waypoints, facing, budget=expected).cost == expected
        assert not find_path(ground, mover, waypoints, facing, budget=expected - 1)


@settings(max_examples=50)
@given(moves(), st.integers(0, 8))
def test_reach_is_what_networkx_says(move, budget):
    ground, mover, _, _ = move
    found = nx.single_source_dijkstra_path_length(network(ground, mover), (mover.start, mover.facing or Facing.N))
    reached = reach(ground, mover, budget)
    for place in ground.map.hexes():
        ends = {end: found[place, end] for end in Facing if (place, end) in found}
        costs = {f: min((cost + turn_cost(mover, end, f) for end, cost in ends.items()), default=99) for f in Facing}
        affordable = {facing: cost for facing, cost in costs.items() if cost <= budget}
        assert facing_costs(reached, place) == affordable
        assert reached.costs.get(place) == min(affordable.values(), default=None)
        if affordable:
            assert_adds_up(reached.path(place), ground, mover)


@settings(max_examples=50)
@given(moves(), st.integers(0, 4), st.sampled_from(list(Facing)))
def test_the_longest_paths_are_as_long_as_trying_every_walk_finds(move, budget, wanted):
    ground, mover, _, _ = move
    most, walks = {}, [(mover.start, mover.facing or Facing.N, 0, 0)]
    for place, facing, spent, entered in walks:
        if entered and spent + turn_cost(mover, facing, wanted) <= budget:
            most[place] = max(most.get(place, 0), entered)
        for turned in Facing:
            beyond = place.neighbour(turned.turned(3 if mover.reverse else 0))
            step = beyond in ground.map and beyond not in mover.avoid and ground.step_cost(place, beyond)
            if step and (total := spent + turn_cost(mover, facing, turned) + step) <= budget:
                walks.append((beyond, turned, total, entered + 1))
    paths = longest_paths(ground, mover, mover.start, lambda place: wanted, budget)
    assert {place: len(path.steps) - 1 for place, path in paths.items()} == most
    for path in paths.values():
        assert_adds_up(path, ground, mover)


def test_a_long_path_takes_the_cheapest_way_to_the_hex_that_it_must_pass():
    paths = longest_paths(FIELD, gear("F9", "N"), parse_hex("F6"), lambda place: Facing.N, 6)
    assert {path.hexes[:4] for path in paths.values()} == {tuple(parse_waypoints("F9 F8 F7 F6"))}
    assert (
        len(paths[parse_hex("F5")].hexes[4:]) == 2
    )  # aside and back, with a turn that costs 1, where one hex would do


@pytest.mark.parametrize(("mode", "cost"), [("walker", 5), ("ground", 7)])
def test_woodland_then_a_turn_then_rough_one_level_up(mode, cost):
    hex_map = drawn([".r", "wx"], levels=["01", "00"])
    assert find_path(step_costs(hex_map, mode), gear("A1", "S"), parse_waypoints("A2 B1")).cost == cost


def test_a_turn_on_the_spot():
    costs = facing_costs(reach(FIELD, gear("C3", "N"), 1), parse_hex("C3"))
    assert costs == {"N": 0, "NE": 0, "SE": 1, "S": 1, "SW": 1, "NW": 0}


def test_reversing_keeps_the_facing():
    path = find_path(FIELD, gear("C3", "N", reverse=True), parse_waypoints("C5"))
    assert (path.cost, path.facing) == (2, Facing.N)


def test_a_path_stops_where_the_budget_does():
    hex_map = drawn(list(".sms"))
    path = find_path(step_costs(hex_map, "walker"), gear("A1", "S"), parse_waypoints("A4"), Facing.N)
    assert [step.cost for step in path.steps] == [0, 2, 5, 7]
    assert [str(path.within(budget).end) for budget in (1, 6, 7)] == ["A1", "A3", "A4"]
    assert (path.within(7).facing, path.within(8).facing) == (Facing.S, Facing.N)


def test_of_equal_paths_it_takes_one_that_avoids_zones():
    for zone, other in (parse_waypoints("B1 B2"), parse_waypoints("B2 B1")):
        mover = Mover(parse_hex("A2"), None, avoid={zone})
        assert find_path(FIELD, mover, parse_waypoints("C2")).hexes[1] == other
        assert reach(FIELD, mover, 2).path(parse_hex("C2")).hexes[1] == other


def test_it_pays_nothing_to_avoid_a_zone():
    assert find_path(FIELD, gear("C1", "S", avoid={parse_hex("C2")}), parse_waypoints("C3")).cost == 2


def test_a_path_due_east_keeps_to_its_row():
    path = find_path(FIELD, gear("A6", "SE"), parse_waypoints("K6"))
    assert {place.row for place in path.hexes if place.column % 2 == 0} == {5}


def test_a_bigger_map_takes_no_more_searching():
    def steps_priced(size):
        hex_map, priced, walled_in = HexMap.blank(size, size), [], Hex(12, 12)

        def cost(a, b):
            priced.append(b)
            return None if b == walled_in else 1

        ground, mover = StepCosts(hex_map, cost), gear("I9", "N")
        assert reach(ground, mover, 6).costs
        assert find_path(ground, mover, [Hex(15, 9)])
        assert not find_path(ground, mover, [walled_in])
        return len(priced)

    assert steps_priced(30) == steps_priced(100)


def test_a_waypoint_off_the_map_is_refused():
    with pytest.raises(Refusal, match="Z9 is off the map, which runs from A1 to L12"):
        find_path(FIELD, gear("A1", "S"), parse_waypoints("Z9"))


def test_an_endless_move_is_refused():
    with pytest.raises(Refusal, match="200 hexes"):
        find_path(FIELD, gear("A1", "S"), parse_waypoints("L12 A1 " * 10))


@settings(max_examples=50)
@given(moves())
def test_distances_are_what_networkx_says(move):
    ground, mover, _, _ = move
    graph = network(ground, Mover(mover.start, None))
    found = nx.single_source_dijkstra_path_length(graph, (mover.start, Facing.N))
    cheapest_last = sorted(found.items(), key=lambda each: -each[1])
    assert dict(costs_from(ground, mover.start)) == {place: cost for (place, _), cost in cheapest_last}


def test_distances_are_shared_by_costs_with_one_key_and_by_no_others():
    hex_map, corner = HexMap.blank(4, 3), Hex(3, 2)

    def costs(each, key=None):
        return StepCosts(hex_map, lambda start, end: None if end == corner else each, key)

    found = costs_from(costs(2, "wading"), Hex(0, 0))
    assert dict(found) == {place: 2 * place.distance(Hex(0, 0)) for place in hex_map.hexes() if place != corner}
    assert (len(found), Hex(4, 0) in found, Hex(0, -1) in found) == (11, False, False)
    assert costs_from(costs(2, "wading"), Hex(0, 0)) is found
    others = [costs(3, "swimming"), costs(4), costs(5)]
    assert [costs_from(each, Hex(0, 0))[Hex(0, 1)] for each in others] == [3, 4, 5]


def test_adjusted_costs_change_a_search_and_leave_the_usual_ones_alone():
    start, barred, dear = map(parse_hex, ("C3", "C2", "C4"))
    adjusted = AdjustedCosts(FIELD, lambda near, far, cost: None if far == barred else cost + (far == dear))
    assert (adjusted.step_cost(start, barred), adjusted.step_cost(start, dear)) == (None, 2)
    assert set(reach(adjusted, Mover(start, None), 1).costs) == {start, *start.neighbours()} - {barred, dear}
    assert set(reach(FIELD, Mover(start, None), 1).costs) == {start, *start.neighbours()}
