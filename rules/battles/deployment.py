"""Sealed deployment along each side's edge, and the start of the fighting."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

from rules.actions.maps import Place, Placed
from rules.actions.rounds import StartCombat
from rules.battles.victory import strength
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece, Public
from rules.engine.ground.access import best_hex, deploying, shortfalls
from rules.engine.ground.placing import free_hex, layout, objection, position_for, stand, to_deploy
from rules.engine.legality import LegalOrder
from rules.engine.missions.goals import unit_prices
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece
from rules.engine.request import Request
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.map.edges import Edge, zone
from rules.map.layout import Position

T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class DeploymentNoted(OfNoPiece):
    """A side's plan has changed, or is final."""

    placed: dict[str, Position]  # by the pieces' names
    final: bool


@dataclass(frozen=True)
class FightingBegan(Public):
    """Both sides are on the map."""


class Deployment(Awaited):
    """Where a side means to put its pieces. None of it reaches the map until both sides are ready."""

    task: ClassVar[str] = "deploy"
    secret: ClassVar[bool] = True
    simultaneous: ClassVar[bool] = True

    kind: Literal["deployment"] = "deployment"
    edge: Edge
    pieces: tuple[PieceId, ...]
    positions: dict[PieceId, Position] = {}
    final: bool = False

    @property
    def is_pressing(self) -> bool:
        return not self.final

    @property
    def units(self) -> tuple[PieceId, ...]:
        return tuple(sorted(self.pieces, key=self.positions.__contains__))

    def answers_for(self, view: TableView, unit: Piece | None) -> Iterator[Request]:
        yield self.default(view)
        if unit:  # a hex that would strand it can still be typed
            short = shortfalls(view, unit, self.edge)
            least = min((short[place] for place in short if not objection(view, unit, place)), default=0)
            strip = zone(layout(view).terrain, self.edge)
            yield from (Deploy(placed=(unit.id,), hexes=(place,)) for place in strip if short[place] <= least)

    def default(self, table: Table) -> Action[Any]:
        return FinishDeployment(side=self.side)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        ours = isinstance(action, Place) and set(action.placed) <= set(self.pieces)
        return Deploy(**dict(action)) if ours else None

    def unplaced(self, table: Table) -> list[Piece]:
        return [table.pieces[unit] for unit in self.pieces if unit in table.pieces and unit not in self.positions]

    def left_to(self, table: Table, user: UserId | None) -> list[Piece]:
        """The user's own unplaced pieces or, once those are placed, their teammates'."""
        unplaced = self.unplaced(table)
        return [piece for piece in unplaced if piece.owner == user] or unplaced

    def drafted(self, table: T) -> T:
        """The table as it will be with this side's pieces on it."""
        ground = layout(table)
        planned = {piece: at for piece, at in self.positions.items() if piece in table.pieces}
        return table.but(map=ground.but(positions=ground.positions | planned))


class Deploy(Place, tag="battle.deploy"):
    """Say where pieces will stand. With one hex for several, they take the nearest free ones of the zone."""

    in_battle = LegalOrder("facing")

    def plan(self, table: Table, actor: Actor) -> Placed:
        pieces = [own_piece(table, actor, piece, Piece) for piece in self.placed]
        deployment = _open(table, actor, pieces[0].side)
        strip = zone(layout(table).terrain, deployment.edge)
        if outside := [place for place in self.hexes if place not in strip]:
            raise Refusal(f"{outside[0]} is outside your deployment zone. Name a hex of {min(strip)}-{max(strip)}.")
        known, positions = deployment.drafted(view_of(table, actor.id)), []
        for number, piece in enumerate(pieces):
            near = sorted(strip, key=self.hexes[0].distance)
            place = self.hexes[number] if number < len(self.hexes) else best_hex(known, piece, deployment.edge, near)
            positions.append(position_for(known, piece, place, self.facing))
            known = known.with_position(piece, positions[-1])
        return Placed(tuple(pieces), tuple(positions))

    def apply(self, ctx: ActionContext, plan: Placed) -> DeploymentNoted:  # type: ignore[override]
        planned = {piece.id: at for piece, at in zip(plan.pieces, plan.positions, strict=True)}
        return _note(ctx, _open(ctx.table, ctx.actor, plan.pieces[0].side), planned, final=False)


class FinishDeployment(Action[dict[PieceId, Position]], tag="battle.deployed", command="map place"):
    """Spread out the pieces left to the actor, toward the middle of the edge. With none unplaced then, it is final."""

    in_battle = LegalOrder()

    side: Side

    def plan(self, table: Table, actor: Actor) -> dict[PieceId, Position]:
        deployment = _open(table, actor, self.side)
        known, planned = deployment.drafted(view_of(table, actor.id)), {}
        for piece in deployment.left_to(known, actor.id):
            if known.position(piece) is None:
                planned[piece.id] = deploying(known, piece, deployment.edge)
                known = known.with_position(piece, planned[piece.id])
        return planned

    def apply(self, ctx: ActionContext, plan: dict[PieceId, Position]) -> DeploymentNoted:
        deployment = _open(ctx.table, ctx.actor, self.side)
        return _note(
            ctx, deployment, plan, final=deployment.left_to(ctx.table, ctx.actor.id) == deployment.unplaced(ctx.table)
        )


class BeginFighting(Action[None], tag="battle.begin", command="combat start"):
    """Put both sides on the map at once, and open round 1."""

    def plan(self, table: Table, actor: Actor) -> None:
        """It is an automatic step, taken once both sides have deployed."""

    def apply(self, ctx: ActionContext, plan: None) -> FightingBegan:
        for deployment in ctx.table.waiting(Deployment).values():
            ctx.settle(deployment)
            for piece in ctx.table.pieces.values():
                if at := deployment.positions.get(piece.id):
                    painted_over = objection(ctx.table, piece, at.hex)
                    stand(ctx, piece, at.but(hex=free_hex(ctx.table, piece, at.hex)) if painted_over else at)
        battle = ctx.table.battle
        assert battle is not None
        for side in battle.forces:
            prices = unit_prices(ctx.table, side) if any(goal.by_share for goal in battle.goals) else {}
            battle = battle.with_force(side, strength=strength(ctx.table, side), prices=prices)
        ctx.change(battle=battle.but(stage="fighting"))
        StartCombat().apply(ctx, None)
        return FightingBegan()


def begin(ctx: ActionContext) -> None:
    """Ask each side that has pieces off the map where they go."""
    table = ctx.table
    for side, force in table.forces.items():
        if force.edge and (unplaced := to_deploy(table, side)):
            ctx.wait_for(Deployment(side=side, edge=force.edge, pieces=[unit.id for unit in unplaced]))
    turn_rules(table).prepare(ctx)


def _open(table: Table, actor: Actor, side: Side) -> Deployment:
    for deployment in table.waiting(Deployment).values():
        if deployment.side == side and not deployment.final and actor.id in deployment.deciders(table):
            return deployment
    raise Refusal("Your side has deployed already. /turn shows whom the game waits for.")


def _note(
    ctx: ActionContext, deployment: Deployment, planned: dict[PieceId, Position], *, final: bool
) -> DeploymentNoted:
    ctx.amend(deployment.but(positions=deployment.positions | planned, final=final))
    ctx.keep_secret()
    return DeploymentNoted({ctx.table.pieces[piece].name: at for piece, at in planned.items()}, final)
