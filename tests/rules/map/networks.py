"""The same movement as a networkx graph of (hex, facing), to check and time ours against."""

import networkx as nx

from rules.map.hexes import Facing


def network(costs, mover):
    hex_map, graph = costs.map, nx.DiGraph()
    for place in hex_map.hexes():
        graph.add_nodes_from((place, facing) for facing in Facing)
        for new in Facing:
            entered = place.neighbour(new.turned(3) if mover.reverse else new)
            if entered in hex_map and (cost := costs.step_cost(place, entered)) is not None:
                for old in Facing:
                    graph.add_edge((place, old), (entered, new), weight=turn_cost(mover, old, new) + cost)
    return graph


def turn_cost(mover, old, new):
    return (0, *mover.turn_costs)[old.turns_to(new)] if mover.facing else 0
