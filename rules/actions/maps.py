"""/map: giving a table a map, painting it, and putting pieces on it."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

from rules.actions.pieces import HideCommand
from rules.actions.several import for_each
from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import counted, fold_name, listed
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, OfNoPiece, Revealed
from rules.engine.ground import fog
from rules.engine.ground.placing import free_hex, layout, objection, position_for, stand, standing
from rules.engine.interfaces.announcements import MapReplaced
from rules.engine.interfaces.ruleset import announce, unit_ids
from rules.engine.legality import Correction, Legality
from rules.engine.models.state import Table
from rules.engine.permissions import is_public, own_piece, require_gm, require_gm_or_player
from rules.engine.pieces import names
from rules.engine.pieces.fields import shown
from rules.engine.viewing import view_of
from rules.map import painting
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex
from rules.map.layout import Layout, Position, StoredMap
from rules.map.names import excerpt, parse_area, parse_facing, parse_waypoints
from rules.map.terrain import parse_terrain

NO_WALL = "none"


@dataclass(frozen=True)
class MapChanged(OfNoPiece):
    """The table has a new map, a painted one, or none."""

    how: Literal["new", "import", "paint", "clear"]
    notes: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()  # those painted


@dataclass(frozen=True)
class Placed(Event):
    """Pieces have been put on the map."""

    pieces: tuple[Piece, ...]
    positions: tuple[Position, ...]

    def told_to(self, audience: Audience) -> Self | None:
        placed = zip(self.pieces, self.positions, strict=True)
        seen = [(piece, at) for piece, at in placed if audience.view.position(piece)]
        return type(self)(*zip(*seen, strict=True)) if seen else None


class Displaced(Placed):
    """Pieces have been moved off ground that was painted under them."""


class _Move(NamedTuple):
    piece: Piece
    start: Position
    end: Position


class SetMap(Action[None], tag="map.set"):
    """Put a map in place of any that the table had, or with none clear it. Every piece comes off."""

    unsaid = ("how", "map", "notes")

    how: Literal["new", "import", "clear"]
    map: StoredMap | None = None
    notes: tuple[str, ...] = ()  # what the card should say of it

    @property
    def command(self) -> str:
        return f"map {self.how}"

    def plan(self, table: Table, actor: Actor) -> None:
        if self.map is None:
            layout(table)
        if table.battle:
            raise Refusal("A battle is being fought on this map. /map paint changes it, and /battle end calls it off.")
        clearing = "clear the map" + (", which lifts the fog from every piece" if table.fogged else "")
        require_gm(table, actor, clearing if self.map is None else "replace the map" if table.map else "set up a map")

    def apply(self, ctx: ActionContext, plan: None) -> MapChanged:
        table = ctx.table
        unseen = [piece.id for piece in table.pieces.values() if not (piece.hidden or is_public(table, piece))]
        ctx.change(map=Layout(terrain=self.map, unplaced=unseen) if self.map else None)
        was, now = bool(table.map and table.map.terrain.space), bool(self.map and self.map.space)
        if was or now:
            ctx.change(settings=table.settings.but(space="on" if now else "off"))
        announce(ctx, MapReplaced())
        return MapChanged(self.how, self.notes)


class PaintMap(Action[HexMap], tag="map.paint", command="map paint"):
    """Change the terrain or level of some hexes, run a road through them, or put walls between pairs of them."""

    in_battle = Correction()

    hexes: str
    terrain: str | None = None
    level: int | None = None
    road: bool | None = None
    wall: str | None = None
    confirmed: bool = False

    def plan(self, table: Table, actor: Actor) -> HexMap:
        hex_map = layout(table).terrain
        if (self.terrain, self.level, self.road, self.wall) == (None,) * 4:
            raise Refusal("Say what to paint: a terrain, a level, a road or a wall.")
        terrain = parse_terrain(self.terrain) if self.terrain else None
        hex_map = painting.paint(hex_map, parse_area(self.hexes), terrain=terrain, level=self.level)
        if self.road:
            hex_map = painting.add_road(hex_map, parse_waypoints(self.hexes))
        elif self.road is False:
            hex_map = painting.remove_roads(hex_map, parse_area(self.hexes))
        if self.wall:
            structure = None if fold_name(self.wall) == NO_WALL else self.wall
            hex_map = painting.set_walls(hex_map, parse_waypoints(self.hexes), structure)
        require_gm_or_player(table, actor, "paint the map")
        moves = self._moves(view_of(table, actor.id), hex_map)
        if stuck := [piece.name for piece, start, end in moves if start == end]:
            raise Refusal(f"That leaves {stuck[0]} nowhere to stand. Move it first, with /map place.")
        if moves and not self.confirmed:
            going = listed((f"{piece.name} from {start.hex} to {end.hex}" for piece, start, end in moves), most=5)
            raise NeedsConfirmation(f"Not every piece can stand on that. I would move {going}.", "Paint and move")
        require_gm(table, actor, f"paint the map at {excerpt(self.hexes)}: {self._changes}")
        return hex_map

    def apply(self, ctx: ActionContext, plan: HexMap) -> MapChanged:
        moves = [move for move in self._moves(ctx.table, plan) if move.end != move.start]
        ctx.change(map=layout(ctx.table).but(terrain=plan))
        for move in moves:
            stand(ctx, move.piece, move.end)
        if told := [move for move in moves if ctx.table.fogged or not move.piece.hidden]:
            ctx.tell(Displaced(tuple(move.piece for move in told), tuple(move.end for move in told)))
        return MapChanged("paint", hexes=parse_area(self.hexes))

    @property
    def _changes(self) -> str:
        given = self.model_dump(include={"terrain", "level", "road", "wall"}, exclude_none=True)
        return listed(f"{name} {shown(value)}" for name, value in given.items())

    @staticmethod
    def _moves(table: Table, hex_map: HexMap) -> list[_Move]:
        """Each piece that the new ground won't take, with the nearest place that will, or with none its own."""
        painted, moves = table.but(map=layout(table).but(terrain=hex_map)), []
        for piece, at in standing(table):
            if objection(painted, piece, at.hex) and not objection(table, piece, at.hex):
                moves.append(_Move(piece, at, at.but(hex=free_hex(painted, piece, at.hex))))
                painted = painted.with_position(piece, moves[-1].end)
        return moves


class RevealCommand(Command, tag="map.reveal-typed"):
    """/map reveal, as typed."""

    piece: str

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        pieces = names.all_placed(ctx, self.piece, Piece)
        units = unit_ids(ctx.table, (piece for piece in pieces if fog.is_unplaced(ctx.table, piece)))
        hidden = [HideCommand(piece=self.piece, hidden=False)] if any(p.hidden for p in pieces) or not units else []
        return for_each([*(each.resolve(ctx) for each in hidden), *(ShowPiece(piece=unit) for unit in units)])


class ShowPiece(Action[Piece], tag="map.show-piece", command="map reveal"):
    """Take the fog from a piece that is off the map."""

    piece: PieceId

    def plan(self, table: Table, actor: Actor) -> Piece:
        return own_piece(table, actor, self.piece, Piece)

    def apply(self, ctx: ActionContext, plan: Piece) -> Revealed:
        return fog.show_unplaced(ctx, plan)


class PlaceCommand(Command, tag="map.place-typed"):
    """/map place, as typed. `piece` may be a list or a side, and `hex` one for each piece."""

    piece: str
    hex: str
    facing: str | None = None

    def resolve(self, ctx: ActionContext) -> "Place":
        layout(ctx.table)
        units = unit_ids(ctx.table, names.side_or_several(ctx, self.piece, Piece))
        facing = parse_facing(self.facing) if self.facing else None
        return Place(placed=units, hexes=parse_waypoints(self.hex), facing=facing)


class Place(Action[Placed], tag="map.place", command="map place"):
    """Put pieces on the map. With one hex for several, they take the nearest free ones."""

    in_battle: ClassVar[Legality] = Correction()

    placed: tuple[PieceId, ...]
    hexes: tuple[Hex, ...]
    facing: Facing | None = None  # with none, as before, or else toward the middle

    def plan(self, table: Table, actor: Actor) -> Placed:
        pieces = [own_piece(table, actor, piece, Piece) for piece in self.placed]
        layout(table).terrain.require(*self.hexes)
        if len(self.hexes) not in (1, len(pieces)):
            given = f"{counted(len(self.hexes), 'hex', 'hexes')} for {counted(len(pieces), 'piece')}"
            raise Refusal(f"That is {given}. Give one, or one each.")
        known: Table = view_of(table, actor.id)  # a hex may be fuller than the actor knows
        positions = []
        for number, piece in enumerate(pieces):
            place = self.hexes[number] if number < len(self.hexes) else free_hex(known, piece, self.hexes[0])
            was = table.position(piece)
            positions.append(position_for(known, piece, place, self.facing or (was.facing if was else None)))
            known = known.with_position(piece, positions[-1])
        if moved := [piece.name for piece in pieces if table.round and table.position(piece)]:
            require_gm(
                table,
                actor,
                f"correct where {listed(moved, most=4)} {'stand' if moved[1:] else 'stands'} in mid-combat",
            )
        return Placed(tuple(pieces), tuple(positions))

    def apply(self, ctx: ActionContext, plan: Placed) -> Placed:
        for piece, position in zip(plan.pieces, plan.positions, strict=True):
            stand(ctx, piece, position)
        return plan
