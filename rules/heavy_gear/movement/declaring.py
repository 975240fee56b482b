"""Moving where no map measures it: pace, speed, cover and the actions declared for the round."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.permissions import (
    is_public,
    require_gm,
)
from rules.engine.request import Request
from rules.engine.state import Table
from rules.heavy_gear.combat import indirect, snap
from rules.heavy_gear.models.character import Character, Cover, Pace
from rules.heavy_gear.models.fighter import Amount, Fighter, Obscurement
from rules.heavy_gear.models.vehicle import Mode, Vehicle
from rules.heavy_gear.movement import paces, ranges, speeds
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import readiness


@dataclass(frozen=True)
class Moved(InSight):
    """How each piece now moves, and which were kept in cover by saturation fire."""

    pieces: tuple[Fighter, ...]
    stood: tuple[Fighter, ...]
    pinned: tuple[Fighter, ...]


def _reconsidered(old: Fighter, new: Fighter) -> bool:
    return old.turn.weapons_fired > 0 and speeds.defending(new)[0] > speeds.defending(old)[0]


class MoveOptions(Request):
    """What a piece declares with /move."""

    pace: Pace | None = None
    hexes: Amount | None = None
    mode: Mode | None = None
    actions: Annotated[int, Field(ge=1, le=10)] | None = None
    evasive: bool | None = None
    cover: Cover | None = None
    obscurement: Obscurement | None = None
    prone: bool | None = None


class Move(MoveOptions, Action[list[Fighter]], tag="hg.move", command="move", by="movers"):
    """Say how pieces move, and what they declare for the round."""

    in_battle = LegalOrder("pace", "actions", "evasive", "prone")

    movers: tuple[PieceId, ...]

    def pieces(self, table: Table) -> list[Piece]:
        # A side's hidden pieces move with it, and a public card leaves them out.
        movers = super().pieces(table)
        return [piece for piece in movers if is_public(table, piece)] or movers

    def performers(self, table: Table) -> list[Piece]:
        """Actions and evasion can be declared at any time before the first action."""
        moves = self.model_dump(exclude={"movers", "actions", "evasive"}, exclude_none=True)
        return super().performers(table) if moves else []

    def plan(self, table: Table, actor: Actor) -> list[Fighter]:
        pieces = [readiness.own_unit(table, actor, mover) for mover in self.movers]
        self._require_sense(pieces)
        for piece in pieces:
            self._require_possible(table, piece)
            if self._leaves_cover(piece):
                zones.require_unpinned(table, piece)
        for piece in pieces:
            if table.position(piece) and self._overrules_map(piece):
                require_gm(table, actor, f"overrule the map for {piece.name}'s move, when to: would measure it")
        return pieces

    def apply(self, ctx: ActionContext, plan: list[Fighter]) -> Moved:
        daring = (piece for piece in plan if not self._leaves_cover(piece) or zones.dares(ctx, piece))
        after = {piece.id: self._carry_out(ctx, piece) for piece in daring}
        pieces = [piece for piece in plan if ctx.secret or is_public(ctx.table, piece)]
        going = [piece for piece in pieces if piece.id in after]
        moved = tuple(after[piece.id] for piece in going)
        if fired := [new.name for old, new in zip(going, moved, strict=True) if _reconsidered(old, new)]:
            ctx.tell(Reminder(f"{listed(fired, most=4)} fired at another speed this round."))
        if self.hexes and not self.mode:
            modes = {self._driven(v).mode for v in going if isinstance(v, Vehicle) and self._driven(v).mode != v.mode}
            for mode in sorted(filter(None, modes)):
                ctx.tell(Assumed(f"{mode} mode"))
        for vehicle in (piece for piece in after.values() if isinstance(piece, Vehicle) and self.hexes):
            snap.offer(ctx, vehicle, vehicle.hexes_moved)
        stood = tuple(piece for piece in going if self._stands(piece))
        return Moved(moved, stood, tuple(piece for piece in pieces if piece not in going))

    def _require_sense(self, pieces: list[Fighter]) -> None:
        if all(value is None for value in self.options(MoveOptions).values()):
            raise Refusal(
                "Say how it moves: pace for a character, or hexes for a vehicle. On a map, give to or facing."
            )
        on_foot = self.pace not in (None, "still") or self.cover is not None or self.prone is not None
        if on_foot and not any(isinstance(piece, Character) for piece in pieces):
            raise Refusal("Pace, cover and prone are for characters on foot. A vehicle takes hexes and obscurement.")
        if (self.hexes is not None or self.mode) and not any(isinstance(piece, Vehicle) for piece in pieces):
            raise Refusal("Hexes and mode are for vehicles. A character takes pace.")

    def _overrules_map(self, piece: Fighter) -> bool:
        if not isinstance(piece, Vehicle):
            return bool(self.cover) or self.obscurement is not None
        stops = self.hexes == 0 or self.pace == "still"
        return bool(self.hexes or self.mode or self.obscurement is not None or (stops and piece.driving.entered))

    def _shifts(self, piece: Fighter) -> bool:
        """Whether it leaves the spot where it is."""
        if isinstance(piece, Vehicle):
            return bool(self.hexes)
        return self.pace not in (None, "still")

    def _stands(self, piece: Fighter) -> bool:
        prone = isinstance(piece, Character) and piece.prone
        return prone and (self.prone is False or (self._shifts(piece) and not self.prone))

    def _leaves_cover(self, piece: Fighter) -> bool:
        return self._shifts(piece) or self.cover == "none"

    def _carry_out(self, ctx: ActionContext, piece: Fighter) -> Fighter:
        """The move is made first, so that a zone's attack is defended at the new pace."""
        after = self._after(ctx.latest(piece))
        if self._shifts(piece):
            after = after.this_turn(moved=True, tagged_by=())
            after = after.but(aim=None) if isinstance(after, Character) else after
            ranges.forget(ctx, piece)
        if self._shifts(piece) or self.obscurement is not None:
            indirect.forget_obscurement(ctx, piece)
        ctx.put(after)
        if self._stands(piece):
            sequence.count_action(ctx, piece)
        if self._leaves_cover(piece) or self._stands(piece):
            zones.draw_fire(ctx, piece)
        if self._shifts(piece):
            for zone in zones.laid(ctx.table):
                if zone.by_vehicle and piece.id in zone.exposed:
                    zones.leave(ctx, zone, piece)
        return after

    def _require_possible(self, table: Table, piece: Fighter) -> None:
        if self.evasive is False and piece.turn.evaded:
            raise Refusal(f"{piece.name} has had the benefit of that already. It lasts until the round ends.")
        if self.evasive and sequence.has_begun(piece):
            raise Refusal(f"{piece.name} has acted this round, and evading takes every action. Wait for the next.")
        if table.kept and self.evasive is False and piece.turn.evasive and sequence.has_begun(piece):
            raise Refusal(f"{piece.name} has acted since it began evading. That lasts until the round ends.")
        if table.kept and self.actions and sequence.has_begun(piece):
            raise Refusal(f"{piece.name} has acted, and extra actions are declared before the first. Buy one instead.")
        if table.kept and self._stands(piece):
            readiness.require_action(table, piece)
        if isinstance(piece, Character):
            speeds.require_legs(piece, self.pace)
            if self.pace and table.position(piece):
                paces.require_possible(table, piece, self.pace)
        elif isinstance(piece, Vehicle):
            self._driven(piece)

    def _after(self, piece: Fighter) -> Fighter:
        piece = piece.this_turn(**self.model_dump(include={"actions", "evasive"}, exclude_none=True))
        piece = piece.but(**self.model_dump(include={"obscurement"}, exclude_none=True))
        if isinstance(piece, Vehicle):
            return self._driven(piece)
        assert isinstance(piece, Character)
        piece = piece.but(prone=False) if self._stands(piece) else piece
        piece = piece.but(**self.model_dump(include={"pace", "cover", "prone"}, exclude_none=True))
        return piece.but(pace="still") if piece.prone else piece

    def _driven(self, vehicle: Vehicle) -> Vehicle:
        hexes = 0 if self.hexes is None and self.pace == "still" else self.hexes
        if hexes is None and not self.mode:
            return vehicle
        modes: list[Mode] = [self.mode] if self.mode else [vehicle.current_mode, "walk", "ground"]
        if hexes is None:  # a change of mode alone keeps what it can of the last speed
            return vehicle.but(mode=self.mode, hexes=min(vehicle.hexes_moved, vehicle.speed(modes[0]).top))
        for mode in modes:
            if hexes <= vehicle.speed(mode).top:
                return vehicle.but(mode=mode, hexes=hexes)
        top = max(vehicle.speed(mode).top for mode in modes)
        raise Refusal(
            f"{vehicle.name}'s top speed is {top}{f' in {self.mode} mode' if self.mode else ''}. Give fewer hexes."
        )
