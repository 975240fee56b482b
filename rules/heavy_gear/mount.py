"""/mount and /dismount."""

from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.heavy_gear import crew, ranges
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.vehicle import Vehicle
from rules.table import lookup, stock
from rules.table.action import Action
from rules.table.rights import controls, require_control
from rules.table.scene import Scene


@dataclass(frozen=True)
class Mounted:
    character: Character
    vehicle: Vehicle
    aboard: bool


class Mount(Action):
    vehicle: str
    character: str | None = None

    @property
    def command(self) -> str:
        return "mount"

    def run(self, scene: Scene) -> Mounted:
        table = scene.table
        character = lookup.acting(scene, self.character, Character, "character", lambda c: not crew.mount(table, c))
        crew.require_able(scene.table, character)
        if current := crew.mount(table, character):
            raise Refusal(f"{character.name} is piloting {current.name}. Use /dismount first.")
        vehicle = lookup.named(scene, self._wanted(scene, character), Vehicle, "vehicle")
        if vehicle.pilot:
            raise Refusal(f"{vehicle.name} has a pilot already. Name another vehicle.")
        if not _on_offer(scene, vehicle, character):
            require_control(scene, vehicle)
        crew.require_able(scene.table, vehicle)
        hidden = vehicle.hidden and character.hidden  # whoever is in plain view gives the other away
        vehicle = scene.put(vehicle.but(pilot=character.id, owner=character.owner, side=character.side, hidden=hidden))
        character = scene.put(character.but(hidden=hidden, prone=False, pace="still", cover="none"))
        lookup.remember(scene, vehicle)
        return Mounted(character, vehicle, aboard=True)

    def _wanted(self, scene: Scene, character: Character) -> str:
        """A stock name means a new one, unless one of that kind stands empty for the character."""
        profile = stock.profile(self.vehicle, Vehicle)
        if profile is None:
            return self.vehicle
        empty = [v for v in lookup.visible(scene.table, scene.actor.id, Vehicle) if not (v.pilot or v.out_of_action)]
        waiting = [v for v in empty if v.name.startswith(profile.name) and v.side == character.side]
        return next((v.ref for v in waiting if _on_offer(scene, v, character)), f"new {profile.name}")


def _on_offer(scene: Scene, vehicle: Vehicle, character: Character) -> bool:
    """The actor's own, or one that the GM has left on the character's side."""
    spare = vehicle.side == character.side and vehicle.owner in (None, *scene.table.gms)
    return spare or controls(scene.table, scene.actor.id, vehicle)


class Dismount(Action):
    character: str | None = None

    @property
    def command(self) -> str:
        return "dismount"

    def run(self, scene: Scene) -> Mounted:
        table = scene.table
        character = lookup.acting(scene, self.character, Character, "character", lambda c: bool(crew.mount(table, c)))
        vehicle = crew.mount(table, character)
        if vehicle is None:
            raise Refusal(f"{character.name} is on foot already. /mount boards a vehicle.")
        ranges.forget(scene, character)
        return Mounted(character, scene.involve(scene.put(vehicle.but(pilot=None))), aboard=False)
