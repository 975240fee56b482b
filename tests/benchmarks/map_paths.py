"""A unit's reach beside networkx on a prebuilt graph, and what searches cost as the map grows."""

import time
import timeit

import networkx as nx

from rules.map.generating import generate
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex
from rules.map.lines import sight
from rules.map.paths import Mover, find_path, reach
from rules.map.step_costs import StepCosts
from tests.rules.map.maps import GEAR_TURNS, step_costs
from tests.rules.map.networks import network

GEAR = Mover(Hex(10, 7), Facing.SE, GEAR_TURNS)


def milliseconds(job):
    return 1000 * min(timeit.repeat(job, timer=time.process_time, number=1, repeat=15))


def compare_reach(land, budget):
    costs = step_costs(generate(land, "oak"), "walker")
    graph = network(costs, GEAR)
    ours = milliseconds(lambda: reach(costs, GEAR, budget))
    first = milliseconds(lambda: reach(StepCosts(costs.map, costs.step_cost), GEAR, budget))
    theirs = milliseconds(lambda: nx.single_source_dijkstra(graph, (GEAR.start, GEAR.facing), cutoff=budget))
    print(
        f"reach of {budget} in {land}: {ours:.2f} ms against {theirs:.2f}, ratio {ours / theirs:.2f}",
        f"({first:.2f} ms with no step costs kept)",
    )


def time_searches(width, height):
    hex_map, corner = HexMap.blank(width, height), Hex(width - 1, height - 1)
    walled_in = StepCosts(hex_map, lambda a, b: None if b == corner else 1)
    cut_off = StepCosts(hex_map, lambda a, b: None if b.column == width // 2 else 1)
    jobs = {
        "12-hex sight": lambda: sight(hex_map, GEAR.start, Hex(22, 9)),
        "12-hex path": lambda: find_path(step_costs(hex_map, "walker"), GEAR, [Hex(22, 9)]),
        "far corner": lambda: find_path(step_costs(hex_map, "walker"), GEAR, [corner]),
        "goal walled in": lambda: find_path(walled_in, GEAR, [corner]),
        "map cut in half": lambda: find_path(cut_off, GEAR, [corner]),
    }
    print(f"{width} × {height}:", ", ".join(f"{name} {milliseconds(job):.2f} ms" for name, job in jobs.items()))


def main():
    for land in ("blank", "plains", "forest"):
        for budget in (4, 7, 12):
            compare_reach(land, budget)
    time_searches(32, 30)
    time_searches(100, 100)


if __name__ == "__main__":
    main()
