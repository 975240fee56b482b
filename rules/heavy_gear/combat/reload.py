"""/reload."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Self

from rules.actions.several import for_each
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.legality import Correction, Legality, LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.turn import acting
from rules.heavy_gear.units import crew, finding, readiness


@dataclass(frozen=True)
class Reloaded(Event):
    """A weapon is full again."""

    piece: Fighter
    weapon: Weapon

    def told_to(self, audience: Audience) -> Self | None:
        return self if audience.view.shares([self.piece.side]) else None


class ReloadCommand(Command, tag="Reload"):
    """/reload, as typed. With no weapon, the first that isn't full."""

    piece: str | None = None
    weapon: str | None = None
    slot: int | None = None  # the weapon's place on the card, in place of its name

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        if not (self.piece and names.is_group(ctx.table, ctx.actor.id, self.piece, Fighter)):
            return self._one(finding.own(ctx, self.piece, "piece", _has_fired))
        named = (crew.unit(ctx.table, piece) for piece in names.side_or_several(ctx, self.piece, Fighter))
        if not (units := {unit.id: unit for unit in named if _has_fired(unit) and not crew.disabled(ctx.table, unit)}):
            raise Refusal("None of them has anything to reload.")
        # With no round to count actions in, everything is refilled at once.
        if not (ctx.table.round or self.weapon):
            return for_each(Reload(piece=unit.id, weapon=slot) for unit in units.values() for slot in _used(unit))
        return for_each(map(self._one, units.values()))

    def _one(self, piece: Fighter) -> "Reload":
        if self.weapon:
            return Reload(piece=piece.id, weapon=weapons.slot_named(piece, self.weapon))
        return Reload(piece=piece.id, weapon=next(iter(_used(piece)), 0) if self.slot is None else self.slot)


def _used(piece: Fighter) -> list[int]:
    return [slot for slot, weapon in enumerate(piece.weapons) if weapon != weapon.reloaded()]


def _has_fired(piece: Fighter) -> bool:
    return bool(_used(piece))


class Reload(Action[Fighter], tag="hg.reload", command="reload", by="piece"):
    """Refill a weapon, which in combat takes an action."""

    piece: PieceId
    weapon: int

    def legality(self, table: Table, actor: Actor) -> Legality:
        """A character carries spare clips, but no more grenades."""
        piece = readiness.own_unit(table, actor, self.piece)
        grenade = any(weapon.radius for weapon in piece.weapons[self.weapon : self.weapon + 1])
        return Correction() if piece.driven or grenade else LegalOrder()

    def plan(self, table: Table, actor: Actor) -> Fighter:
        piece = readiness.own_unit(table, actor, self.piece)
        if all(weapon == weapon.reloaded() for weapon in piece.weapons[self.weapon : self.weapon + 1]):
            raise Refusal(f"{piece.name} has nothing there to reload: it is all full.")
        if table.round:
            readiness.require_action(table, piece)
        return piece

    def apply(self, ctx: ActionContext, plan: Fighter) -> Reloaded:
        with acting.action(ctx, plan) if ctx.table.round else nullcontext(ctx.latest(plan)) as piece:
            weapon = piece.weapons[self.weapon].reloaded()
            return Reloaded(ctx.put(piece.with_weapon(weapon)), weapon)
