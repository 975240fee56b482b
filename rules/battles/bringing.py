"""Brings a force into a battle. A side has one picked for it, until its player gives their own."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from rules.battles.scenario import Brought, Scenario
from rules.battles.scenario_checks import deployment_edges, empty_table
from rules.battles.sides import SideTaken, TakeSide, assign_players, running_battle
from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, fold_name
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.legality import OpenToAll
from rules.engine.models.battle import Force
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.engine.models.state import Table
from rules.map.edges import Edge
from rules.map.hex_map import HexMap
from rules.roster import forces, picking
from rules.roster.enlisting import enlist
from rules.roster.forces import Pieces, SavedForce


def picked(rules: HouseRules, priced_by: HouseRules, game: Game, terms: Brought, seed: str) -> Brought:
    """With pieces picked for it. Rules that are being compared share `priced_by`, and so the same pieces."""
    if not (picks := picking.picks(priced_by, game, terms.points, seed, terms.army)):
        raise Refusal(f"No piece that I could pick costs {terms.points:,} points or less. Allow more.")
    return terms.but(pieces=picking.with_picks(rules, game, (), picks))


def picked_again(scenario: Scenario, seed: str) -> Scenario:
    """With new forces picked for its sides: for a rematch, as everybody has seen the last, or for other limits."""
    rules, game = scenario.rules, scenario.game
    return scenario.but(
        forces={side: picked(rules, rules, game, it, f"{side}:{seed}") for side, it in scenario.forces.items()}
    )


def with_own(scenario: Scenario, side: Side, force: SavedForce) -> Scenario:
    """The scenario with a copy of the force on that side, or a refusal with all of its faults."""
    if side not in scenario.forces:
        raise Refusal(f"{side}'s pieces are fixed in {scenario.name}. Leave out force, or play skirmish.")
    return with_pieces(scenario, side, force.name, force.pieces(scenario.rules))


def with_pieces(scenario: Scenario, side: Side, name: str, pieces: Pieces) -> Scenario:
    """The scenario with those pieces on that side, with any damage that they have. Refusals call them `name`."""
    terms = scenario.forces[side]
    pieces = _checked(name, pieces, scenario.rules, scenario.game, terms.points, scenario.map, scenario.edges[side])
    return scenario.but(forces=scenario.forces | {side: terms.but(pieces=pieces)})


class BringForce(TakeSide, tag="battle.bring", command="battle take"):
    """Take a free side with a copy of one's own force, in place of the one that was picked for it."""

    in_battle = OpenToAll("battle", "confirmed")

    checked_already = ("force",)
    unsaid = ("force",)

    force: SavedForce

    def plan(self, table: Table, actor: Actor) -> Side:
        side = super().plan(table, actor)
        if not may_bring(table, side):
            raise Refusal(f"{table.side_name(side)} has its force already. /battle status shows who plays it.")
        self._pieces(table, side)
        return side

    def apply(self, ctx: ActionContext, plan: Side) -> SideTaken:
        force = ctx.table.forces[plan]
        ctx.change(pieces={key: piece for key, piece in ctx.table.pieces.items() if key not in force.brought})
        brought = field(ctx, plan, force, self._pieces(ctx.table, plan), list(ctx.table.forces))
        ctx.change_force(plan, brought=brought)
        assign_players(ctx, plan, (ctx.actor.id,))
        ctx.note_discovery()
        return SideTaken(plan, ctx.actor.id)

    def _pieces(self, table: Table, side: Side) -> Pieces:
        terms = running_battle(table).forces[side]
        assert terms.edge is not None
        name, pieces = self.force.name, self.force.pieces(table.rules)
        return _checked(name, pieces, table.rules, table.game, terms.limit, layout(table).terrain, terms.edge)


def may_bring(table: Table, side: Side) -> bool:
    """Whether whoever takes that side of the battle now chooses its force."""
    battle = running_battle(table)
    return battle.stage == "joining" and side in battle.free_sides and bool(battle.forces[side].limit)


def field(ctx: ActionContext, side: Side, force: Force, pieces: Pieces, sides: Sequence[Side]) -> tuple[PieceId, ...]:
    """Put the pieces on the table, off its map. No name or id, theirs or another's, depends on an enemy's force."""
    own = [piece for piece in ctx.table.pieces.values() if piece.side == side]
    own += [piece for absent in force.reserves for piece in (absent.unit, *absent.crew)]
    table = Table(game=ctx.table.game, rules=ctx.table.rules, pieces={piece.id: piece for piece in own})
    named = forces.renamed(pieces, _marked(pieces, own, lettered=side != sides[0]))
    apart = ActionContext(table, ctx.actor, f"{ctx.origin} {side}'s force")
    return tuple(ctx.put(piece).id for piece in enlist(apart, [recruit.but(side=side) for recruit in named], {}))


def _marked(pieces: Pieces, own: Sequence[Piece], *, lettered: bool) -> Mapping[str, str]:
    """New names for those that have a stock name. The second side's get letters, so no two Hunters are called alike."""
    taken = {fold_name(piece.name) for piece in own}
    names = {}
    for piece in (recruit.piece for recruit in pieces):
        number = forces.stock_number(piece) or 0
        if lettered and 0 < number <= len(ascii_uppercase):
            names[piece.name] = f"{piece.profile} {ascii_uppercase[number - 1]}"
        if number and fold_name(names.get(piece.name, piece.name)) in taken:
            names[piece.name] = f"{piece.profile[: MAX_NAME - 4]} {100 + number}"
    return names


def _checked(
    name: str, pieces: Pieces, rules: HouseRules, game: Game, limit: int, hex_map: HexMap, edge: Edge
) -> Pieces:
    faults = forces.faults(rules, game, limit, pieces)
    trial = empty_table(hex_map, game, rules)
    enlist(
        trial, [it.but(side="Yours") for it in pieces if ruleset_of(it.piece).outfitter is forces.outfitter(game)], {}
    )
    try:
        deployment_edges(trial.table, {"Yours": edge})
    except Refusal:
        faults.append("Its edge of the map has no room for all of it, as some ground there is barred to its vehicles.")
    if faults:
        way_out = "Bring another, or change it with /force edit."
        raise Refusal("\n".join([f"“{name}” can't take the field.", *faults, way_out]))
    return tuple(it.but(piece=ruleset_of(it.piece).outfitter.fielded(rules, it.piece)) for it in pieces)
