"""Firing at what somebody else can see, and aiming by active sensors."""

from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.dice.silhouette import net
from rules.engine.action import CutShort
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.electronics.comms import Transmission
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.fighter import AnyFighter, Fighter, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.sensors import visibility
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, readiness


@dataclass(frozen=True)
class Call:
    """A call for indirect fire, from a spotter or, with none, from a designator's tag."""

    spotter: AnyFighter | None = None
    sighting: Sighting | None = None


@dataclass(frozen=True)
class CallJammed:
    """A spotter's call didn't get through, so no shot was fired."""

    firer: Fighter
    sent: Transmission


def homes(firer: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """Whether the weapon can follow a tag to the target."""
    return weapon.guided and firer.side in target.turn.tagged_by


def sighting(table: Table, spotter: Fighter, target: Fighter) -> Sighting | None:
    pair = spotter.id, target.id
    return next((seen for seen in battlefield(table).sightings if (seen.spotter, seen.target) == pair), None)


def forget_obscurement(scene: Scene, mover: Fighter) -> None:
    """Detections last the round, but what lay between two pieces doesn't outlast a move."""
    sightings = battlefield(scene.table).sightings
    kept = (seen.but(obscurement=None) if mover.id in (seen.spotter, seen.target) else seen for seen in sightings)
    change_battlefield(scene, sightings=tuple(kept))


def best_spotter(table: Table, firer: Fighter, target: Fighter) -> Fighter | None:
    """The friend in plain view that has the best sight of the target."""
    friends = [friend for friend in crew.in_view(table, firer.side) if friend.id != firer.id]
    seen = {friend.id: found.value for friend in friends if (found := sighting(table, friend, target))}
    return max((friend for friend in friends if friend.id in seen), key=lambda friend: seen[friend.id], default=None)


def arrange(table: Table, firer: Fighter, weapon: Weapon, target: Fighter, named: Fighter | None) -> Call:
    """A tag stands in for a spotter, for guided weapons only. A spotter who was `named` comes first."""
    if named and (named.side != firer.side or named.id == firer.id):
        raise Refusal(f"A spotter is another piece on {firer.name}'s side. Name one that has used /detect.")
    if named:
        crew.require_able(table, named)
    if not weapon.indirect:
        raise Refusal(f"{firer.name}'s {weapon.name} can't fire indirectly. Name a rocket pack or a launcher.")
    spotter = named or best_spotter(table, firer, target)
    seen = sighting(table, spotter, target) if spotter else None
    if homes(firer, weapon, target) and not (named and seen):
        return Call()
    if spotter is None or seen is None:
        who = f"{spotter.name} hasn't" if spotter else "No friend in plain view has"
        raise Refusal(f"{who} detected {target.name} this round. Use /detect first and name the spotter, or /tag it.")
    if target.id not in spotter.turn.observed:
        readiness.require_action(spotter)
        for vehicle in (piece for piece in (spotter, firer) if isinstance(piece, Vehicle)):
            readiness.require_system(vehicle, "comms")
        if isinstance(spotter, Vehicle):
            comms.require_try(table, spotter, spotter, "observation")
    return Call(spotter, seen)


def call_in(scene: Scene, call: Call, firer: Fighter, target: Fighter) -> None:
    """The spotter's action and message, which serve every shot at that target this round."""
    spotter = scene.latest(call.spotter) if call.spotter else None
    if spotter is None or target.id in spotter.turn.observed:
        return
    spotter = crew.reveal(scene, spotter)
    sequence.count_action(scene, spotter)
    if isinstance(spotter, Vehicle) and comms.needs_roll(scene.table, spotter, spotter, "observation"):
        sent = comms.contact(scene, spotter, spotter, "observation")
        if not sent.through:
            crew.reveal(scene, firer)
            raise CutShort(CallJammed(firer, sent))
        scene.tell(sent)
    spotter = scene.latest(spotter)
    unused = tuple(purpose for purpose in spotter.turn.comms_passed if purpose != "observation")
    scene.put(spotter.this_turn(observed=(*spotter.turn.observed, target.id), comms_passed=unused))


def obscured(
    table: Table, firer: Fighter, weapon: Weapon, target: Fighter, call: Call | None, given: int | None
) -> tuple[int, str]:
    """What obscurement costs the shot. Active sensors see through some of it, for an indirect weapon."""
    seen = call.sighting if call else sighting(table, firer, target)
    known = (given, seen.obscurement if seen else None, target.obscurement)
    obscurement = next(value for value in known if value is not None)
    if not (weapon.indirect and seen and seen.active):
        return -obscurement, "obscurement"
    concealment = net(visibility.active_cover(target, obscurement))
    return -max(concealment, min(target.obscurement, obscurement)), "obscurement (active sensors)"
