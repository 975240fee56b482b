"""Moving where no map measures it: pace, speed, cover and the actions declared for the round."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import is_public
from rules.engine.turns.faults import TurnFault, enforce, reminders
from rules.heavy_gear.combat import indirect, snap
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.movement.options import MoveOptions
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import readiness


@dataclass(frozen=True)
class Moved(InSight):
    """How each piece now moves, and which were kept in cover by saturation fire."""

    pieces: tuple[Fighter, ...]
    stood: tuple[Fighter, ...]
    pinned: tuple[Fighter, ...]

    def named(self) -> Mentions:
        return *self.pieces, *self.stood, *self.pinned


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
            if self._leaves_cover(table, piece):
                nerve.require_unpinned(table, piece)
        for piece in pieces:
            if self.obscurement is not None or conduct(piece, table).overrules_map(self):
                ground_under(table, piece).require_overruling(actor, f"{piece.name}'s move, when to: would measure it")
        return pieces

    def apply(self, ctx: ActionContext, plan: list[Fighter]) -> Moved:
        daring = (piece for piece in plan if not self._leaves_cover(ctx.table, piece) or nerve.dares(ctx, piece))
        after = {piece.id: self._carry_out(ctx, piece) for piece in daring}
        pieces = [piece for piece in plan if ctx.secret or is_public(ctx.table, piece)]
        for reminder in (each for piece in pieces for each in reminders(ctx.table, self._too_late(piece))):
            ctx.tell(reminder)
        changes = [(piece, after[piece.id]) for piece in pieces if piece.id in after]
        rules = rules_of(ctx.table)
        faster = (new for old, new in changes if new.motion(rules)[0] > old.motion(rules)[0])
        if fired := [piece.name for piece in faster if piece.turn.weapons_fired]:
            ctx.tell(Reminder(f"{listed(fired, most=4)} fired at another speed this round."))
        if self.hexes and not self.mode:
            modes = {
                n.mode for o, n in changes if isinstance(o, Vehicle) and isinstance(n, Vehicle) and n.mode != o.mode
            }
            for mode in sorted(filter(None, modes)):
                ctx.tell(Assumed(f"{mode} mode"))
        for mover in (piece for piece in after.values() if conduct(piece, ctx.table).shifts(self)):
            if mover.vehicle_scale or not ctx.table.position(mover):  # on a map a pace is only declared ahead
                snap.offer(ctx, mover, mover.hexes_moved)
        stood = tuple(old for old, _ in changes if conduct(old, ctx.table).stands_up(self))
        return Moved(tuple(new for _, new in changes), stood, tuple(p for p in pieces if p.id not in after))

    def _require_sense(self, pieces: list[Fighter]) -> None:
        if all(value is None for value in self.options(MoveOptions).values()):
            raise Refusal(
                "Say how it moves: pace for a character, or hexes for a vehicle. On a map, give to or facing."
            )
        on_foot = self.pace not in (None, "still") or self.cover is not None or self.prone is not None
        if on_foot and all(piece.vehicle_scale for piece in pieces):
            raise Refusal("Pace, cover and prone are for characters on foot. Others take hexes and obscurement.")
        if (self.hexes is not None or self.mode) and not any(piece.vehicle_scale for piece in pieces):
            raise Refusal("Hexes and mode are for vehicles. A character takes pace.")

    def _leaves_cover(self, table: Table, piece: Fighter) -> bool:
        return conduct(piece, table).shifts(self) or self.cover == "none"

    def _carry_out(self, ctx: ActionContext, piece: Fighter) -> Fighter:
        """The move is made first, so that a zone's attack is defended at the new pace."""
        mover = conduct(ctx.latest(piece), ctx.table)
        shifts, stands = mover.shifts(self), mover.stands_up(self)
        after: Fighter = mover.declaring(self)
        after = after.this_turn(**self.model_dump(include={"actions", "evasive"}, exclude_none=True))
        after = after.but(**self.model_dump(include={"obscurement"}, exclude_none=True))
        if shifts:
            after = after.this_turn(moved=True, tagged_by=())
            ranges.forget(ctx, piece)
        if shifts or self.obscurement is not None:
            indirect.forget_obscurement(ctx, piece)
        ctx.put(after)
        if stands:
            sequence.count_action(ctx, piece)
        if stands or self._leaves_cover(ctx.table, piece):
            zones.draw_fire(ctx, piece)
        for zone in zones.laid(ctx.table) if shifts else ():
            if zone.by_vehicle and piece.id in zone.exposed:
                zones.leave(ctx, zone, piece)
        return after

    def _require_possible(self, table: Table, piece: Fighter) -> None:
        if self.evasive is False and piece.turn.evaded:
            raise Refusal(f"{piece.name} has had the benefit of that already. It lasts until the round ends.")
        if self.evasive and sequence.has_begun(piece):
            raise Refusal(f"{piece.name} has acted this round, and evading takes every action. Wait for the next.")
        enforce(table, self._too_late(piece))
        if conduct(piece, table).stands_up(self):
            enforce(table, sequence.out_of_actions(table, piece))
        conduct(piece, table).declaring(self)

    def _too_late(self, piece: Fighter) -> TurnFault | None:
        """The fault in declaring this after its first action, if there is one."""
        if not sequence.has_begun(piece):
            return None
        if self.evasive is False and piece.turn.evasive:
            return TurnFault(f"{piece.name} has acted since it began evading. That lasts until the round ends.")
        if self.actions:
            cause = f"{piece.name} has acted, and extra actions are declared before the first."
            return TurnFault(cause, "Buy one instead.")
        return None
