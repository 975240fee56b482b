"""Validates a scenario's forces on an empty table, before anybody plays it."""

from collections import deque
from collections.abc import Mapping, Sequence

from rules.battles.file_values import Attempt, within
from rules.battles.scenario import Entry
from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout, objection, standing, to_deploy
from rules.engine.interfaces.ruleset import partners, passengers, ruleset_for, ruleset_of
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.engine.models.state import MAX_PIECES, Table
from rules.map.edges import OPPOSITE, Edge, zone
from rules.map.hex_map import HexMap
from rules.map.layout import Layout, Position
from rules.roster.building import RosterPiece, apart_from
from rules.roster.enlisting import join, planned
from rules.roster.rows import BadRoster, Fault, RosterRow

_AUTHOR = Actor(id="author", name="the author")
_TRIES = 4  # to find faults of game, of name and of hex, and then to pass


def empty_table(hex_map: HexMap, game: Game, rules: HouseRules) -> ActionContext:
    """A table on which to try a scenario."""
    return ActionContext(Table(game=game, rules=rules, map=Layout(terrain=hex_map)), _AUTHOR, "")


def sound_forces(
    attempt: Attempt,
    hex_map: HexMap,
    game: Game,
    rules: HouseRules,
    recruits: Sequence[RosterPiece],
    rows: Sequence[RosterRow],
) -> tuple[tuple[RosterPiece, ...], Table] | None:
    """The pieces that pass, with one spelling for each side, and a table on which they stand.

    Those with faults are left out, so that the rest of the file can still be tried.
    """
    for _ in range(_TRIES if recruits else 0):
        try:
            return _checked_forces(hex_map, game, rules, recruits)
        except Refusal as refusal:
            # A side may only seem to be missing or beaten, for want of the pieces that are left out.
            if isinstance(refusal, BadRoster) or not faulty_rows(rows, recruits):
                with attempt(), within(""):
                    raise
            if not (isinstance(refusal, BadRoster) and (recruits := apart_from(refusal.faults, recruits))):
                break
    return None


def faulty_rows(rows: Sequence[RosterRow], sound: Sequence[RosterPiece]) -> list[RosterRow]:
    places = {recruit.place for recruit in sound}
    return [row for row in rows if row.place not in places]


def _checked_forces(
    hex_map: HexMap, game: Game, rules: HouseRules, recruits: Sequence[RosterPiece]
) -> tuple[tuple[RosterPiece, ...], Table]:
    faults: list[Fault] = []
    for recruit in recruits:
        if not recruit.side:
            problem = "It must be filled in, as every piece in a scenario fights for a side."
            faults += recruit.place.fault("side", problem).faults
        if ruleset_of(recruit.piece) is not ruleset_for(game):
            problem = f"A {recruit.piece.noun} can't fight in a {game} battle. Change the piece, or the game."
            faults += recruit.place.fault("profile" if recruit.piece.profile else "kind", problem).faults
    if faults:
        raise BadRoster(*faults)
    if (count := sum(recruit.count for recruit in recruits)) > MAX_PIECES:
        raise Refusal(f"The scenario has {count:,} pieces, and a table holds {MAX_PIECES} at most.")
    ctx = empty_table(hex_map, game, rules)
    plan = planned(ctx.table, _AUTHOR, recruits)
    join(ctx, plan)
    if len(sides := ctx.table.sides) != 2:
        found = f"{len(sides)}: {listed(sides, most=6)}" if sides[1:] else f"only {sides[0]}"
        raise Refusal(f"A battle has two sides, and the scenario's pieces have {found}.")
    for side in sides:
        if not any(piece.fighting_strength for piece in ctx.table.pieces.values() if piece.side == side):
            raise Refusal(f"Side {side} has no piece that is in action, so it would lose at once.")
    spelling = {recruit.side: recruit.piece.side for recruit in plan}
    return tuple(recruit.but(side=spelling[recruit.side]) for recruit in recruits), ctx.table


def checked_entries(
    table: Table, recruits: Sequence[RosterPiece], typed: Mapping[str, Entry], given: Mapping[Side, Edge]
) -> tuple[dict[str, Entry], dict[Side, Edge]]:
    """The entries, each with its edge and shared by all aboard, and the sides' edges. `table` holds the recruits."""
    copies = (recruit.place for recruit in recruits for _ in range(recruit.count))
    places, entries = dict(zip(table.pieces, copies, strict=True)), dict(typed)
    for piece in table.pieces.values() if typed else ():
        carrier = entries.get(places[piece.id].row, Entry())
        for rider in (*partners(table, piece)[:-1], *passengers(table, piece)):
            own = entries.get(places[rider.id].row, Entry())
            if own.arrives not in (None, carrier.arrives):
                raise places[rider.id].fault("arrives", "It comes with its vehicle. Say when that arrives.")
            entries[places[rider.id].row] = carrier.but(player=own.player or carrier.player)
    later = {piece: entry for piece in places if (entry := entries.get(places[piece].row)) and entry.arrives}
    at_first = table.but(pieces={key: piece for key, piece in table.pieces.items() if key not in later})
    edges = deployment_edges(at_first, given)
    for side in table.sides:
        own_pieces = (piece for piece in table.pieces.values() if piece.side == side and piece.fighting_strength)
        if all(piece.id in later and later[piece.id].arrives == "call" for piece in own_pieces):
            raise Refusal(f"All of {side}'s pieces are on call, so it has nobody to call them.")
    riders = {rider.id for key in later for rider in passengers(table, table.pieces[key])}
    for key, entry in later.items():
        piece = table.pieces[key]
        edge = entry.edge or edges.get(piece.side) or _facing_edge(at_first, piece.side, edges)
        entries[places[key].row] = entry.but(edge=edge)
        if key not in riders and all(objection(at_first, piece, place) for place in zone(layout(table).terrain, edge)):
            raise places[key].fault("edge", f"No hex along the edge {edge} will take it. Change the edge or the map.")
    return entries, edges


def deployment_edges(table: Table, given: Mapping[Side, Edge]) -> dict[Side, Edge]:
    """The edges given, and one for any other side that needs one. Each has room for the pieces that have no hex."""
    if len(set(given.values())) < len(given):
        raise Refusal("Both sides have the same edge. Give each its own.")
    edges = dict(given)
    for side in table.sides:
        if waiting := to_deploy(table, side):
            edges[side] = edge = edges.get(side) or _facing_edge(table, side, edges)
            hexes = deque(zone(layout(table).terrain, edge))
            for unit in waiting:
                skipped = next((n for n, place in enumerate(hexes) if not objection(table, unit, place)), None)
                if skipped is None:
                    raise Refusal(
                        f"Side {side}'s edge, {edge}, has no room for {unit.name}: "
                        f"{hexes[0]} {objection(table, unit, hexes[0])}, and no other hex there will do. "
                        "Give it a hex, or change the edge or the map."
                    )
                table = table.with_position(unit, Position(hex=hexes[skipped]))
                hexes.rotate(-skipped - 1)
    return edges


def _facing_edge(table: Table, side: Side, edges: Mapping[Side, Edge]) -> Edge:
    """Opposite the enemy's edge, or else the farthest from its pieces, or else at one end of the map's length."""
    if edges:
        return OPPOSITE[next(iter(edges.values()))]
    hex_map = layout(table).terrain
    if enemies := [at.hex for piece, at in standing(table) if piece.side != side]:
        return max(OPPOSITE, key=lambda edge: min(a.distance(b) for a in zone(hex_map, edge) for b in enemies))
    return "W" if hex_map.width >= hex_map.height else "N"
