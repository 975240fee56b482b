"""Correcting, removing and reassigning the pieces of any game."""

from dataclasses import dataclass
from typing import Any

from rules.actions.several import for_each
from rules.core.people import Actor, Person
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.core.text import Name, fold_name, pick
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece
from rules.engine.interfaces.ruleset import partners, unit_ids
from rules.engine.legality import Correction, Legality, LegalOrder
from rules.engine.missions.leaving import take_off
from rules.engine.models.battle import Battle
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, people_of, require_control, require_correction, require_gm, seen_piece
from rules.engine.pieces import fields, names, stock
from rules.engine.pieces.stock import require_free_name
from rules.engine.seals import require_unsealed
from rules.engine.seats import name_side, side_of, take_seat


@dataclass(frozen=True)
class Edited(OfPiece[Piece]):
    """One value of a piece has been corrected."""

    field: str
    was: str
    now: str


@dataclass(frozen=True)
class Removed(OfPiece[Piece]):
    """A piece has left the table."""


@dataclass(frozen=True)
class Assigned(OfPiece[Piece]):
    """A piece has a new owner or side."""


class EditPieceCommand(Command, tag="EditPiece"):
    """/edit, as typed."""

    long_fields = ("value",)  # for notes

    piece: str
    field: str
    value: str

    def resolve(self, ctx: ActionContext) -> "EditPiece":
        piece = names.placed(ctx, self.piece, Piece)
        require_control(ctx.table, ctx.actor, piece)  # first, as its fields name its weapons and skills
        return EditPiece(piece=piece.id, field=fields.find_cell(piece, self.field), value=self.value)


class EditPiece(Action[Edited], tag="piece.edit", command="edit"):
    """Correct one value of a piece."""

    long_fields = ("value",)

    piece: PieceId
    field: str
    value: str

    def legality(self, table: Table, actor: Actor) -> Legality:
        old = own_piece(table, actor, self.piece, Piece)
        reveals = old.hidden and not fields.edited(old, {fields.find_cell(old, self.field): self.value}).hidden
        return LegalOrder() if reveals else Correction()

    def plan(self, table: Table, actor: Actor) -> Edited:
        old = own_piece(table, actor, self.piece, Piece)
        field = fields.find_cell(old, self.field)
        new = fields.edited(old, {field: self.value})
        if fold_name(new.name) != fold_name(old.name):
            require_free_name(table, actor, new.name)
        was, now = (fields.cells(piece)[field].text for piece in (old, new))
        if new.hidden or not old.hidden:  # giving up a secret needs nobody's consent
            change = "" if field == "notes" else f" from {was} to {now}"
            require_correction(table, actor, old, f"change {old.name}'s {field}{change}")
        return Edited(new, field, was, now)

    def apply(self, ctx: ActionContext, plan: Edited) -> Edited:
        old, new = ctx.latest(plan.piece), plan.piece
        revealed = old.hidden and not new.hidden
        for partner in partners(ctx.table, old):
            if revealed:
                ctx.reveal(partner, quietly=True)
            else:
                ctx.put(new if partner.id == new.id else partner.but(hidden=new.hidden))
        return Edited(ctx.latest(new), plan.field, plan.was, plan.now)


class HideCommand(Command, tag="piece.hide"):
    """/map hide and /map reveal, as typed."""

    piece: str
    hidden: bool

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        pieces = [piece for piece in names.all_placed(ctx, self.piece, Piece) if piece.hidden != self.hidden]
        if not pieces:
            raise Refusal(f"{self.piece} is {'hidden already' if self.hidden else 'not hidden'}.")
        units = unit_ids(ctx.table, pieces)
        return for_each(EditPiece(piece=unit, field="hidden", value=fields.shown(self.hidden)) for unit in units)


class TakeProfile(Action[Piece], tag="piece.profile", command="edit"):
    """Give a blank piece a stock profile's values."""

    in_battle = Correction()

    piece: PieceId
    profile: str

    def plan(self, table: Table, actor: Actor) -> Piece:
        blank = own_piece(table, actor, self.piece, Piece)
        if not stock.is_blank(blank):
            raise Refusal(f"{blank.name} has values of its own by now. /edit changes them.")
        if table.round:
            require_correction(table, actor, blank, f"make {blank.name} a {self.profile}")
        profiles = stock.profiles(table.rules, type(blank))
        return profiles[pick(self.profile, profiles, "stock profile")].but(**stock.identity(blank))

    def apply(self, ctx: ActionContext, plan: Piece) -> Edited:
        return Edited(ctx.put(plan), "profile", "none", plan.profile)


class RemovePieceCommand(Command, tag="RemovePiece"):
    """/remove, as typed."""

    piece: str

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        return for_each(RemovePiece(piece=piece.id) for piece in names.all_placed(ctx, self.piece, Piece))


class RemovePiece(Action[Piece], tag="piece.remove", command="remove"):
    """Take a piece off the table."""

    in_battle = Correction()

    piece: PieceId

    def plan(self, table: Table, actor: Actor) -> Piece:
        piece = own_piece(table, actor, self.piece, Piece)
        if table.round:  # before a fight, taking a piece away corrects nothing
            require_correction(table, actor, piece, f"remove {piece.name}")
        return piece

    def apply(self, ctx: ActionContext, plan: Piece) -> Removed:
        take_off(ctx, plan)
        return Removed(plan)


class AssignPieceCommand(Command, tag="AssignPiece"):
    """/assign, as typed."""

    piece: str
    player: Person | None = None
    side: Name | None = None

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        pieces = names.all_placed(ctx, self.piece, Piece)
        side = name_side(ctx.table, ctx.actor.id, self.side) if self.side else None
        return for_each(AssignPiece(piece=piece.id, player=self.player, side=side) for piece in pieces)


class AssignPiece(Action[Piece], tag="piece.assign", command="assign"):
    """Give a piece to a player, or move it to another side.

    With only a player, it joins their side. In a battle, a player who has no side joins the piece's instead.
    """

    piece: PieceId
    player: Person | None = None
    side: Side | None = None

    def legality(self, table: Table, actor: Actor) -> Legality:
        return LegalOrder("player") if self._within_team(table, actor) else Correction()

    def _within_team(self, table: Table, actor: Actor) -> bool:
        """Teammates share their side's pieces out as they like."""
        piece = table.pieces.get(self.piece)
        team = people_of(table, piece.side) if piece and not self.side else []
        return bool(team[1:] and self.player and {actor.id, self.player.id} <= set(team))

    def set_up(self, ctx: ActionContext) -> None:
        if self.player:
            take_seat(ctx, self.player)

    def plan(self, table: Table, actor: Actor) -> Piece:
        piece = seen_piece(table, actor, self.piece, Piece)
        to = " and ".join(filter(None, [self.player.name if self.player else None, table.side_name(self.side or "")]))
        if not to:
            raise Refusal(f"Say where {piece.name} goes: give a player, a side or both.")
        require_unsealed(table, piece.id, piece.name)
        if table.battle:
            return self._in_battle(table, table.battle, actor, piece)
        require_gm(table, actor, f"assign {piece.name} to {to}")
        if self.player:
            return piece.but(owner=self.player.id, side=self.side or side_of(table, self.player.id))
        return piece.but(side=self.side)

    def _in_battle(self, table: Table, battle: Battle, actor: Actor, piece: Piece) -> Piece:
        side = self.side or battle.side_of(self.player.id if self.player else None) or piece.side
        stock.require_battle_side(table, side)
        force, name = battle.forces[side], table.side_name(side)
        owner = self.player.id if self.player else force.players[0]
        joins = owner not in force.players
        if joins and (force.level or battle.knows_enemy_of(owner, side) or table.was_forgotten(owner)):
            why = "the computer plays it" if force.level else "they have seen the other side's secrets"
            raise Refusal(f"{table.name(owner)} can't join {name}, as {why}.")
        whom = f"{table.name(owner)}, who {'joins' if joins else 'plays'} {name}"
        if not self._within_team(table, actor):
            require_gm(table, actor, f"assign {piece.name} to {whom}")
        return piece.but(owner=owner, side=side)

    def apply(self, ctx: ActionContext, plan: Piece) -> Assigned:
        if (battle := ctx.table.battle) and battle.side_of(plan.owner) is None:
            ctx.change_force(plan.side, players=(*battle.forces[plan.side].players, plan.owner))
        for partner in partners(ctx.table, ctx.latest(plan)):
            ctx.put(partner.but(owner=plan.owner, side=plan.side))
        return Assigned(ctx.latest(plan))
