"""/reload."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Self

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.permissions import require_gm
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.turn import acting
from rules.heavy_gear.units import finding, readiness


@dataclass(frozen=True)
class Reloaded:
    """A weapon is full again."""

    piece: Fighter
    weapon: Weapon

    def fogged(self, view: TableView) -> Self | None:
        return self if view.shares([self.piece.side]) else None


class ReloadCommand(Command, tag="Reload"):
    """/reload, as typed. With no weapon, the first that isn't full."""

    piece: str | None = None
    weapon: str | None = None
    slot: int | None = None  # the weapon's place on the card, in place of its name

    def resolve(self, scene: Scene) -> "Reload":
        piece = finding.own(scene, self.piece, "piece", lambda p: any(w != w.reloaded() for w in p.weapons))
        if self.weapon:
            return Reload(piece=piece.id, weapon=weapons.slot_named(piece, self.weapon))
        used = (slot for slot, weapon in enumerate(piece.weapons) if weapon != weapon.reloaded())
        return Reload(piece=piece.id, weapon=next(used, 0) if self.slot is None else self.slot)


class Reload(Action[Fighter], tag="hg.reload", command="reload", by="piece"):
    """Refill a weapon, which in combat takes an action."""

    piece: PieceId
    weapon: int

    def plan(self, table: Table, actor: Actor) -> Fighter:
        piece = readiness.own_unit(table, actor, self.piece)
        if all(weapon == weapon.reloaded() for weapon in piece.weapons[self.weapon : self.weapon + 1]):
            raise Refusal(f"{piece.name} has nothing there to reload: it is all full.")
        if table.round:
            readiness.require_action(table, piece)
        if table.battle:
            require_gm(table, actor, "reload a weapon in mid-battle")
        return piece

    def apply(self, scene: Scene, plan: Fighter) -> Reloaded:
        with acting.action(scene, plan) if scene.table.round else nullcontext(plan) as piece:
            weapon = piece.weapons[self.weapon].reloaded()
            return Reloaded(scene.put(piece.with_weapon(weapon)), weapon)
