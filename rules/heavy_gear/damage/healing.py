"""/damage and /heal: harm and mending by the GM's word."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules.actions.several import for_each
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece
from rules.engine.legality import Correction
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm, seen_piece
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Amount, Fighter, Limb, Location

WoundCount = Annotated[int, Field(ge=0, le=99)]


@dataclass(frozen=True)
class Damaged(OfPiece[Fighter]):
    """The GM has dealt damage to a piece."""

    amount: int
    aftermath: Aftermath


@dataclass(frozen=True)
class Healed(OfPiece[Fighter]):
    """A character has been healed, or a vehicle repaired."""

    fully: bool


class DealDamageCommand(Command, tag="Damage"):
    """/damage, as typed."""

    piece: str
    amount: Amount
    location: Location | None = None

    def resolve(self, ctx: ActionContext) -> "DealDamage":
        return DealDamage(piece=names.named(ctx, self.piece, Fighter).id, amount=self.amount, location=self.location)


class DealDamage(Action[Fighter], tag="hg.damage", command="damage"):
    """Damage a piece, as by a fall or a blast."""

    in_battle = Correction()

    piece: PieceId
    amount: Amount
    location: Location | None = None

    def plan(self, table: Table, actor: Actor) -> Fighter:
        piece = seen_piece(table, actor, self.piece, Fighter)
        hits.require_location(piece, self.location)
        require_gm(table, actor, f"deal {self.amount} damage to {piece.name}")
        return piece

    def apply(self, ctx: ActionContext, plan: Fighter) -> Damaged:
        return Damaged(plan, self.amount, hits.harm(ctx, plan, self.amount, self.location or "torso"))


class _Treatment(Request):
    flesh: WoundCount = 0
    deep: WoundCount = 0
    limb: Limb | None = None
    wake: bool = False


class HealCommand(_Treatment, Command, tag="Heal"):
    """/heal, as typed."""

    piece: str

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        pieces = names.all_placed(ctx, self.piece, Fighter)
        return for_each(Heal(piece=piece.id, **self.options(_Treatment)) for piece in pieces)


class Heal(_Treatment, Action[Healed], tag="hg.heal", command="heal"):
    """Heal what is named or, with nothing named, everything."""

    in_battle = Correction()

    piece: PieceId

    def plan(self, table: Table, actor: Actor) -> Healed:
        piece = seen_piece(table, actor, self.piece, Fighter)
        if not (self.flesh or self.deep or self.limb or self.wake):
            healed = Healed(piece.restored().but(weapons=tuple(w.repaired() for w in piece.weapons)), fully=True)
        elif isinstance(piece, Character):
            healed = Healed(self._tended(piece), fully=False)
        else:
            raise Refusal(
                f"{piece.name} has no wounds to name. /heal alone restores all of it, and /edit any one part."
            )
        require_gm(table, actor, f"heal {piece.name}")
        return healed

    def apply(self, ctx: ActionContext, plan: Healed) -> Healed:
        ctx.put(plan.piece)
        return plan

    def _tended(self, character: Character) -> Character:
        wounds = character.wounds
        if self.flesh > wounds.flesh or self.deep > wounds.deep:
            raise Refusal(
                f"{character.name} has {wounds.flesh} Flesh and {wounds.deep} Deep Wounds. Heal no more than that."
            )
        wounds = wounds.but(flesh=wounds.flesh - self.flesh, deep=wounds.deep - self.deep)
        wounds = wounds.but(unconscious=wounds.unconscious and not self.wake)
        return character.but(wounds=wounds.with_limb(self.limb, "sound") if self.limb else wounds)
