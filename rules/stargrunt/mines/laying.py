"""/mines lay: sealed, and in a battle while the sides deploy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, get_args
from zlib import crc32

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.ground.placing import layout, standing
from rules.engine.legality import LegalOrder
from rules.engine.missions.reserves import require_support, spend_support, support_left
from rules.engine.models.state import Table
from rules.engine.permissions import controls, require_gm
from rules.engine.request import Request, TableRequest
from rules.engine.seats import side_of
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.map.edges import from_edge, zone
from rules.map.hexes import Hex
from rules.map.names import parse_hex
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.fields import known_to
from rules.stargrunt.models.state import Minefield, MineKind, StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, OrderCommand

MAX_FIELDS = 50  # of one side
OFFERED = 8  # sites, each with every kind of mine
SCATTER = 4  # hexes by which a site that is picked for a player may be worse than the best


@dataclass(frozen=True)
class MinesLaid(OfNoPiece):
    """A side has new minefields."""

    fields: tuple[Minefield, ...]
    left: int | None  # in a battle


class MineLaying(Awaited):
    """A side is to lay the minefields that the scenario gives it."""

    task: ClassVar[str] = "lay its mines"
    secret: ClassVar[bool] = True
    simultaneous: ClassVar[bool] = True

    kind: Literal["mine laying"] = "mine laying"

    def deciders(self, table: Table) -> list[str]:
        """A side may have no piece here yet."""
        return list(dict.fromkeys([*super().deciders(table), *table.force(self.side).players]))

    def answers(self, view: TableView) -> Iterator[Request]:
        yield self.default(view)
        for place in self.sites(view, OFFERED):
            yield from (LayMines(side=self.side, hex=place, kind=kind) for kind in get_args(MineKind))

    def default(self, table: Table) -> Action[Any]:
        return FinishMines(id=self.id)

    def automatic(self, table: Table) -> TableRequest | None:
        return None if support_left(table, self.side, "mines") else self.default(table)

    def sites(self, view: TableView, count: int) -> list[Hex]:
        """Where the enemy is likely to pass: short of its goals, best on a road, and clear of the side's own."""
        hex_map, radius = layout(view).terrain, rules_of(view).mines.radius
        own = [at.hex for piece, at in standing(view) if piece.side == self.side]
        prizes, edges = view.objectives or own or [hex_map.middle], view.enemy_edges(self.side)

        def rank(place: Hex) -> int:
            prize = min(prizes, key=place.distance)
            behind = any(from_edge(hex_map, edge, place) >= from_edge(hex_map, edge, prize) for edge in edges)
            luck = crc32(f"{self.id}{place}".encode()) % SCATTER  # the enemy never learns this id
            return abs(place.distance(prize) - radius - 1) + SCATTER * behind - hex_map.has_road(place) + luck

        taken, barred, found = [it.hex for it in known_to(view, [self.side])], _barred(view, self.side), list[Hex]()
        for place in sorted((at for at in hex_map.hexes() if at not in barred and not hex_map.is_wet(at)), key=rank):
            if len(found) == count:
                break
            apart = all(place.distance(other) > 2 * radius for other in (*taken, *found))
            found += [place] if apart and all(place.distance(at) > radius for at in own) else []
        return found


def _barred(table: Table, side: Side) -> set[Hex]:
    """The centres from which a field would reach into the strip where the enemy deploys."""
    hex_map, radius = layout(table).terrain, rules_of(table).mines.radius
    strips = (place for edge in table.enemy_edges(side) for place in zone(hex_map, edge))
    return {near for place in strips for near in hex_map.within(place, radius)}


def ask_for_mines(ctx: ActionContext) -> None:
    for side in ctx.table.forces:
        if support_left(ctx.table, side, "mines"):
            ctx.wait_for(MineLaying(side=side))


def _lay(ctx: ActionContext, side: Side, fields: tuple[Minefield, ...]) -> MinesLaid:
    ctx.keep_secret()
    ctx.change_state(StargruntState, minefields=(*ctx.table.state(StargruntState).minefields, *fields))
    for _ in fields:
        spend_support(ctx, side, "mines")
    return MinesLaid(fields, support_left(ctx.table, side, "mines"))


class LayMinesCommand(OrderCommand, tag="sg.mines-lay-typed"):
    """/mines lay, as typed."""

    hex: str
    kind: MineKind = "mixed"

    def resolve(self, ctx: ActionContext) -> "LayMines":
        table, user = ctx.table, ctx.actor.id
        asked = (it.side for it in table.waiting(MineLaying).values() if user in it.deciders(table))
        return LayMines(side=next(asked, None) or side_of(table, user), hex=parse_hex(self.hex), kind=self.kind)


class LayMines(Order[Minefield], tag="sg.mines-lay", command="mines lay"):
    """Lay a minefield before the fighting begins."""

    in_battle = LegalOrder()

    side: Side
    hex: Hex
    kind: MineKind

    def plan(self, table: Table, actor: Actor) -> Minefield:
        if table.map is None:
            raise Refusal("Without a map, note your minefields yourself. /mines enter rolls for a unit that finds one.")
        table.map.terrain.require(self.hex)
        if table.battle:
            if not any(
                it.side == self.side and actor.id in it.deciders(table) for it in table.waiting(MineLaying).values()
            ):
                raise Refusal("Your side has no mines to lay. A scenario gives them, and they are laid as you deploy.")
            require_support(table, self.side, "mines")
        elif not any(unit.side == self.side and controls(table, actor.id, unit) for unit in table.every(Unit)):
            raise Refusal("Mines belong to a side. Field a unit first, with /add squad.")
        if self.hex in _barred(table, self.side):
            raise Refusal(f"A field at {self.hex} would reach the strip where the enemy deploys. Lay it farther in.")
        own = [field.hex for field in table.state(StargruntState).minefields if field.side == self.side]
        if self.hex in own:
            raise Refusal(f"Your side has a minefield at {self.hex} already. Name another hex.")
        if len(own) >= MAX_FIELDS:
            raise Refusal(f"A side has {MAX_FIELDS} minefields at most. /combat end takes them all away.")
        if table.round:
            require_gm(table, actor, "lay mines after the fighting has begun")
        return Minefield(hex=self.hex, side=self.side, kind=self.kind)

    def apply(self, ctx: ActionContext, plan: Minefield) -> MinesLaid:
        return _lay(ctx, self.side, (plan,))


class FinishMines(Order[tuple[Minefield, ...]], tag="sg.mines-laid", command="mines lay"):
    """Have mixed fields laid for whatever the side has left."""

    in_battle = LegalOrder()

    id: str

    def plan(self, table: Table, actor: Actor) -> tuple[Minefield, ...]:
        laying = MineLaying.open_to(table, actor, self.id)
        if laying is None:
            raise Refusal("Your side's mines are laid already. /turn shows whom the game waits for.")
        sites = laying.sites(view_of(table, actor.id), support_left(table, laying.side, "mines") or 0)
        return tuple(Minefield(hex=place, side=laying.side, kind="mixed") for place in sites)

    def apply(self, ctx: ActionContext, plan: tuple[Minefield, ...]) -> MinesLaid:
        laying = ctx.table.waiting(MineLaying)[self.id]
        ctx.settle(laying)
        return _lay(ctx, laying.side, plan)
