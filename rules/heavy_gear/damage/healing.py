"""/damage, /heal and /reload."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.refusals import Refusal
from rules.engine import names
from rules.engine.action import Action
from rules.engine.permissions import require_gm
from rules.engine.scene import Scene
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Aftermath
from rules.heavy_gear.models.character import Character, Limb, Location
from rules.heavy_gear.models.fighter import Amount, Fighter, Weapon
from rules.heavy_gear.units import acting

WoundCount = Annotated[int, Field(ge=0, le=99)]


@dataclass(frozen=True)
class Damaged:
    piece: Fighter
    amount: int
    aftermath: Aftermath


@dataclass(frozen=True)
class Healed:
    piece: Fighter
    fully: bool


@dataclass(frozen=True)
class Reloaded:
    piece: Fighter
    weapon: Weapon


class Damage(Action, tag="Damage"):
    piece: str
    amount: Amount
    location: Location | None = None

    @property
    def command(self) -> str:
        return "damage"

    def run(self, scene: Scene) -> Damaged:
        piece = names.named(scene, self.piece, Fighter)
        hits.require_location(piece, self.location)
        require_gm(scene, f"deal {self.amount} damage to {piece.name}")
        return Damaged(piece, self.amount, hits.harm(scene, piece, self.amount, self.location or "torso"))


class Heal(Action, tag="Heal"):
    """With nothing named, everything."""

    piece: str
    flesh: WoundCount = 0
    deep: WoundCount = 0
    limb: Limb | None = None
    wake: bool = False

    @property
    def command(self) -> str:
        return "heal"

    def run(self, scene: Scene) -> Healed:
        piece = scene.involve(names.existing(scene.table, scene.actor.id, self.piece, Fighter))
        partly = bool(self.flesh or self.deep or self.limb or self.wake)
        if partly and not isinstance(piece, Character):
            raise Refusal(f"{piece.name} is a vehicle. /heal alone repairs all of it, and /edit any one part.")
        require_gm(scene, f"heal {piece.name}")
        if isinstance(piece, Character) and partly:
            return Healed(scene.put(self._tend(piece)), fully=False)
        return Healed(scene.put(piece.restored().but(weapons=tuple(w.repaired() for w in piece.weapons))), fully=True)

    def _tend(self, character: Character) -> Character:
        wounds = character.wounds
        if self.flesh > wounds.flesh or self.deep > wounds.deep:
            raise Refusal(
                f"{character.name} has {wounds.flesh} Flesh and {wounds.deep} Deep Wounds. Heal no more than that."
            )
        wounds = wounds.but(flesh=wounds.flesh - self.flesh, deep=wounds.deep - self.deep)
        wounds = wounds.but(unconscious=wounds.unconscious and not self.wake)
        return character.but(wounds=wounds.with_limb(self.limb, "sound") if self.limb else wounds)


class Reload(Action, tag="Reload"):
    piece: str | None = None
    weapon: str | None = None
    slot: int | None = None  # the weapon's place on the card, as a button has no room for its name

    @property
    def command(self) -> str:
        return "reload"

    def run(self, scene: Scene) -> Reloaded:
        piece = acting.fighter(scene, self.piece, "piece", lambda p: any(w != w.reloaded() for w in p.weapons))
        weapon = next((weapon for weapon in self._meant(piece) if weapon != weapon.reloaded()), None)
        if weapon is None:
            raise Refusal(f"{piece.name} has nothing there to reload: it is all full.")
        if not scene.table.round:
            return Reloaded(scene.put(piece.with_weapon(weapon.reloaded())), weapon.reloaded())
        with acting.action(scene, piece) as piece:
            weapon = weapons.named(piece, weapon.name).reloaded()  # a zone's attack may have damaged it
            return Reloaded(scene.put(piece.with_weapon(weapon)), weapon)

    def _meant(self, piece: Fighter) -> tuple[Weapon, ...]:
        if self.weapon:
            return (weapons.named(piece, self.weapon),)
        return piece.weapons if self.slot is None else piece.weapons[self.slot : self.slot + 1]
