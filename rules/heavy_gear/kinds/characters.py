"""How a character on foot moves and takes damage."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args

from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.view import TableView
from rules.heavy_gear.damage.wounds import Injury, injure
from rules.heavy_gear.kinds.conduct import ConductOnFoot, Gait, Impact, conduct
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Cover, Fighter
from rules.heavy_gear.movement import paces, terrain, walking
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.mount import Dismount, Mount
from rules.heavy_gear.movement.options import MoveOptions
from rules.heavy_gear.movement.walking import Walk
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import HexPath


class CharacterConduct(ConductOnFoot[Character]):
    """A character's moves and damage: they have a pace and no facing, and take wounds."""

    def suffer(self, ctx: ActionContext, impact: Impact) -> Injury:
        return injure(ctx, self.piece, impact.damage, impact.location, impact.push)

    def gaits(self) -> list[Gait]:
        costs = terrain.costs_on_foot(self.table)
        return [Gait(costs, paces.hex_widths(self.table, self.piece, "run") or 1)]

    def points_left(self) -> int:
        return paces.left(self.table, self.piece)

    def moves_from(self, view: TableView, at: Position) -> Iterator[Action[Any]]:
        unit, movers = self.piece, (self.piece.id,)
        yield from (self.walk([path.end]) for path in walking.ways(view, unit))
        yield from (Move(movers=movers, pace=pace) for pace in ("walk", "jog", "run") if not unit.turn.moved)
        yield Move(movers=movers, prone=not unit.prone)

    def declarations(self) -> Iterator[Action[Any]]:
        unit, movers = self.piece, (self.piece.id,)
        yield from (Move(movers=movers, pace=pace) for pace in paces.PACES)
        yield from (Move(movers=movers, cover=cover) for cover in get_args(Cover) if cover != unit.cover)
        yield Move(movers=movers, prone=not unit.prone)

    def ways(self, view: TableView, most: int) -> Iterator[tuple[HexPath, Character]]:
        at_pace = cache(lambda pace: walking.under_way(self.piece, pace).this_turn(moved=True))
        paths = walking.ways(view, self.piece, most)
        return ((path, at_pace(paces.after(view, self.piece, path.cost))) for path in paths)

    def walk(self, waypoints: Sequence[Hex], *, press_on: bool = False) -> Walk:
        return Walk(piece=self.piece.id, waypoints=waypoints, press_on=press_on)

    def shifts(self, move: MoveOptions) -> bool:
        return move.pace not in (None, "still")

    def overrules_map(self, move: MoveOptions) -> bool:
        return bool(move.cover)

    def boarding(self, vehicle: Fighter) -> Mount:
        return Mount(character=self.piece.id, vehicle=vehicle.id)

    def alighting(self) -> Dismount:
        return Dismount(character=self.piece.id)

    def stands_up(self, move: MoveOptions) -> bool:
        return self.piece.prone and (move.prone is False or (self.shifts(move) and not move.prone))

    def declaring(self, move: MoveOptions) -> Character:
        character = self.piece
        paces.require_legs(character, move.pace)
        if move.pace and self.table.position(character):
            paces.require_possible(character, move.pace)
        character = character.but(prone=False) if self.stands_up(move) else character
        character = character.but(aim=None) if self.shifts(move) else character
        character = character.but(**move.model_dump(include={"pace", "cover", "prone"}, exclude_none=True))
        return character.but(pace="still") if character.prone else character


conduct.register(Character, CharacterConduct)
