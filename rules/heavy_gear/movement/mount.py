"""/mount and /dismount."""

from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.engine import names, stock
from rules.engine.action import Action
from rules.engine.permissions import controls, require_control
from rules.engine.scene import Scene
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.units import acting, crew
from rules.heavy_gear.units.crew import F


@dataclass(frozen=True)
class Mounted:
    character: Character
    vehicle: Vehicle
    aboard: bool


class Mount(Action, tag="Mount"):
    vehicle: str
    character: str | None = None

    @property
    def command(self) -> str:
        return "mount"

    def run(self, scene: Scene) -> Mounted:
        table = scene.table
        character = names.acting(scene, self.character, Character, "character", lambda c: not crew.mount(table, c))
        crew.require_able(scene.table, character)
        if current := crew.mount(table, character):
            raise Refusal(f"{character.name} is piloting {current.name}. Use /dismount first.")
        vehicle = names.named(scene, self._wanted(scene, character), Vehicle, "vehicle")
        if vehicle.pilot:
            raise Refusal(f"{vehicle.name} has a pilot already. Name another vehicle.")
        if not _on_offer(scene, vehicle, character):
            require_control(scene, vehicle)
        if vehicle.out_of_action != "empty":
            crew.require_able(scene.table, vehicle)
        if zones.sheltering(table, character):
            raise Refusal(f"{character.name} is under cover from saturation fire. Use /zone leave-cover first.")
        character = _climb(scene, character)
        # Whoever is in plain view gives the other away, but a vehicle from stock is the character's to hide.
        if character.hidden and (vehicle.hidden or vehicle.id not in table.pieces):
            vehicle = vehicle.but(hidden=True)
        else:
            character, vehicle = scene.reveal(character, quietly=True), scene.reveal(vehicle, quietly=True)
        vehicle = vehicle.but(pilot=character.id, empty=False, owner=character.owner, side=character.side)
        character = scene.put(character.but(prone=False, pace="still", cover="none"))
        vehicle = _take_over(scene, vehicle, character)
        names.remember(scene, vehicle)
        return Mounted(character, vehicle, aboard=True)

    def _wanted(self, scene: Scene, character: Character) -> str:
        """A stock name means a new one, unless one of that kind stands empty for the character."""
        profile = stock.profile(self.vehicle, Vehicle)
        if profile is None:
            return self.vehicle
        for vehicle in names.visible(scene.table, scene.actor.id, Vehicle):
            free = not vehicle.pilot and vehicle.out_of_action in (None, "empty")
            fitting = vehicle.name.startswith(profile.name) and vehicle.side == character.side
            if free and fitting and _on_offer(scene, vehicle, character):
                return vehicle.ref
        return f"new {profile.name}"


def _on_offer(scene: Scene, vehicle: Vehicle, character: Character) -> bool:
    """The actor's own, or one that the GM has left on the character's side."""
    spare = vehicle.side == character.side and vehicle.owner in (None, *scene.table.gms)
    return spare or controls(scene.table, scene.actor.id, vehicle)


class Dismount(Action, tag="Dismount"):
    character: str | None = None

    @property
    def command(self) -> str:
        return "dismount"

    def run(self, scene: Scene) -> Mounted:
        table = scene.table
        character = names.acting(scene, self.character, Character, "character", lambda c: bool(crew.mount(table, c)))
        vehicle = crew.mount(table, character)
        if vehicle is None:
            raise Refusal(f"{character.name} is on foot already. /mount boards a vehicle.")
        ranges.forget(scene, character)
        scene.put(scene.involve(vehicle).but(pilot=None, empty=vehicle.crew_size == 1))
        character = _take_over(scene, character, vehicle)
        if not character.out_of_action:  # one who is can still be dragged out
            acting.require_action(character.this_turn(evasive=vehicle.turn.evasive and not vehicle.out_of_action))
            character = _climb(scene, character)
        return Mounted(character, scene.latest(vehicle), aboard=False)


def _climb(scene: Scene, character: Character) -> Character:
    """In combat, getting in or out is an action."""
    if scene.table.round:
        with acting.action(scene, character):
            pass
    return scene.latest(character)


def _take_over(scene: Scene, piece: F, former: Fighter) -> F:
    """The piece goes on from where its pilot or vehicle left off: the same actions, in the same zones."""
    for zone in zones.live(scene.table):
        if former.id in zone.exposed:
            attacked = (*zone.attacked, piece.id) if former.id in zone.attacked else zone.attacked
            zones.place(scene, zones.put(scene, zone.but(attacked=attacked)), piece, covered=False)
    return scene.put(piece.this_turn(**former.turn.model_dump(include={"actions", "bought_actions", "actions_taken"})))
