"""Validates a scenario's goals against its pieces and its ground."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.battles.file_values import Attempt, require_passable, within
from rules.battles.mustering import Muster, muster
from rules.battles.scenario import Scenario
from rules.battles.scenario_checks import empty_table
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import fold_name, listed, suggestion
from rules.engine.ground.placing import layout, objection
from rules.engine.interfaces.ruleset import passengers, ruleset_of
from rules.engine.models.battle import EDGE_NAMES, Goal
from rules.map.edges import OPPOSITE, from_edge, zone
from rules.map.hexes import Hex
from rules.map.names import excerpt
from rules.map.step_costs import StepCosts
from rules.roster.rows import RosterRow


def checked_goals(attempt: Attempt, scenario: Scenario, drafts: Mapping[str, Sequence[Goal]]) -> list[Goal]:
    """The goals, each with its edge and its pieces' own names. `drafts` are by their place in the file."""
    mustered, goals = muster(empty_table(scenario.map, scenario.game, scenario.rules), scenario), []
    for place, pair in drafts.items():
        with attempt(), within(place):
            _require_holdable(mustered, pair)
            for goal in _with_names(mustered, pair):
                with attempt(), within(place):
                    goals.append(_with_edge(scenario, goal))
                    _require_way_out(mustered, mustered.with_units(goals[-1]))
    return goals


def independent_of(rows: Sequence[RosterRow], drafts: Mapping[str, list[Goal]]) -> dict[str, list[Goal]]:
    """The goals that can be checked without the pieces of those rows."""

    def bears_on(row: RosterRow, goal: Goal) -> bool:
        side, group = (fold_name(row.values.get(key, "")) for key in ("side", "group"))
        if goal.pieces or not side:
            return True
        return side == fold_name(goal.side) and (goal.kind != "exit" or fold_name(goal.group) in ("", group))

    return {place: pair for place, pair in drafts.items() if not any(bears_on(row, it) for row in rows for it in pair)}


def _with_names(mustered: Muster, pair: Sequence[Goal]) -> list[Goal]:
    """A goal for both sides is, for each, about those of its pieces that it can be about."""
    if not (pair and pair[0].pieces):
        return list(pair)
    found = [[piece.name for piece in mustered.named_by(goal.but(group=""))] for goal in pair]
    known = {fold_name(name) for names in found for name in names}
    if missing := [excerpt(name) for name in pair[0].pieces if fold_name(name) not in known]:
        others = (it.name for it in mustered.everybody.pieces.values() if any(goal.covers(it) for goal in pair))
        whose = "The scenario" if pair[1:] else pair[0].side + "'s enemy" * (pair[0].kind == "destroy")
        quoted = listed((f"“{name}”" for name in missing), "or", most=4)
        raise Refusal(f"{whose} has no piece called {quoted}.{suggestion(missing[0], others)}")
    return [goal.but(pieces=names) for goal, names in zip(pair, found, strict=True) if names or goal.group]


def _with_edge(scenario: Scenario, goal: Goal) -> Goal:
    """Pieces exit by the far edge, and the wounded go home."""
    if goal.edge or goal.kind not in ("exit", "evacuate"):
        return goal
    if (home := scenario.edges.get(goal.side)) is None:
        raise Refusal(f'Say where {goal.side} leaves the map, such as edge = "E".')
    return goal.but(edge=OPPOSITE[home] if goal.kind == "exit" else home)


def _require_holdable(mustered: Muster, pair: Sequence[Goal]) -> None:
    """A hex that either side could score for needs only one to get there."""
    if not (pair and pair[0].hexes):
        return
    table, sides = mustered.everybody, [goal.side for goal in pair]
    require_passable(layout(table).terrain, pair[0].hexes)
    reached = _reached(mustered, (piece for piece in table.pieces.values() if piece.side in sides))
    if cut_off := [str(place) for place in pair[0].hexes if reached.isdisjoint((place, *place.neighbours()))]:
        raise Refusal(f"No piece of {listed(sides, 'or')} can reach {listed(cut_off, 'or')}.")


def _require_way_out(mustered: Muster, goal: Goal) -> None:
    if goal.edge is None:
        return
    table = mustered.everybody
    movers = [piece for piece in table.pieces.values() if piece.side == goal.side]
    if goal.kind == "exit":
        movers = [piece for piece in movers if any(map(goal.covers, (piece, *passengers(table, piece))))]
    if all(from_edge(layout(table).terrain, goal.edge, place) for place in _reached(mustered, movers)):
        whom = f"{goal.side}'s pieces{' for this goal' * bool(goal.units)}"
        raise Refusal(f"None of {whom} can reach the {EDGE_NAMES[goal.edge]} edge.")


def _reached(mustered: Muster, movers: Iterable[Piece]) -> set[Hex]:
    """The hexes that any of them could ever get to. Walls are left out, as they can be breached."""
    ground = layout(mustered.everybody)
    table = mustered.everybody.but(map=ground.but(terrain=replace(ground.terrain, walls={})))
    starts: defaultdict[StepCosts, set[Hex]] = defaultdict(set)
    for piece in (piece for piece in movers if not piece.out_of_action):
        if piece.spaceborne:
            return set(ground.terrain.hexes())
        force = mustered.forces[piece.side]
        edge = next((it.edge for it in force.reserves if it.unit.id == piece.id), force.edge)
        strip = (place for place in zone(ground.terrain, edge) if not objection(table, piece, place)) if edge else ()
        hexes = [at.hex] if (at := table.position(piece)) else list(strip)
        for costs in ruleset_of(piece).step_costs(table, piece):
            starts[costs].update(hexes)
    for costs, seen in starts.items():
        queue = list(seen)
        while queue:
            fresh = [place for _, place, _ in costs.exits(queue.pop()) if place not in seen]
            seen.update(fresh)
            queue += fresh
    return {place for seen in starts.values() for place in seen}
