"""What the end of a round, and of a combat, does on a Heavy Gear battlefield."""

from dataclasses import dataclass, field
from functools import partial

from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.electronics import ecm
from rules.heavy_gear.models.battlefield import Battlefield, Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import lift
from rules.heavy_gear.saturation.saturate import barrage
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class ZoneHeld:
    zone: Zone = field(compare=False)
    firer: Fighter
    ammo: int | None = field(compare=False)


def expiring(table: Table) -> list[str]:
    """What the round's end takes away, as far as everybody may know of it."""
    field = table.battlefield
    shown = [piece for piece in table.every(Fighter) if not piece.hidden]
    commands, ids = field.commands.values(), {piece.id for piece in shown}
    counts = {
        ("waiting attack", ""): len(field.declarations),
        ("zone of fire", "zones of fire"): sum(not zone.by_vehicle for zone in field.zones),
        ("Leadership point", ""): sum(c.lcp or 0 for c in commands) + sum(p.turn.lcp for p in shown),
        ("initiative point", ""): sum(command.icp for command in commands),
        ("detection", ""): sum(seen.spotter in ids for seen in field.sightings),
        ("tag", ""): sum(bool(piece.turn.tagged_by) for piece in shown),
        ("evasion or full defence", "evasions or full defences"): sum(piece.turn.evasive for piece in shown),
        ("declaration of actions", "declarations of actions"): sum(piece.turn.actions > 1 for piece in shown),
        ("unused defence bonus", "unused defence bonuses"): sum(piece.turn.braced for piece in shown),
        ("unused bought die", "unused bought dice"): sum(piece.turn.bought_dice for piece in shown),
    }
    return [counted(count, *noun) for noun, count in counts.items() if count]


def close_round(scene: Scene) -> None:
    ecm.fade(scene)
    field = scene.table.battlefield
    scene.change_battlefield(
        zones=tuple(zone.but(attacked=(), pinned=()) for zone in field.zones if zone.by_vehicle),
        commands={side: command.after_round() for side, command in field.commands.items()},
        sightings=(),
        declarations=(),
        active=None,
        turns_over=False,
        first_choice=None,
    )


def open_round(scene: Scene) -> None:
    """A vehicle keeps its zone under fire for its action and the ammunition again."""
    for zone in scene.table.battlefield.zones:
        firer = scene.table.get(zone.firer, Fighter)
        assert firer is not None
        try:
            crew.require_able(scene.table, firer)
            volley = weapons.first_that_fits(firer, zone.weapon.name, partial(barrage, firer))
        except Refusal as refusal:
            scene.tell(lift(scene, zone, "" if firer.hidden else refusal.cause))
            continue
        weapon = weapons.fire(scene, crew.reveal(scene, firer), volley.weapon, volley.shots)
        sequence.count_action(scene, firer)
        scene.tell(ZoneHeld(zones.put(scene, zone.but(rof=volley.rof)), firer, weapon.ammo))
        for piece in crew.units(scene.table):
            if piece.id in zone.exposed and not crew.disabled(scene.table, piece):
                scene.tell(zones.attack(scene, zone, crew.reveal(scene, piece)))


def close_combat(scene: Scene) -> None:
    field = scene.table.battlefield
    commands = {side: command.after_combat() for side, command in field.commands.items()}
    scene.change(battlefield=Battlefield(commands=commands, distances=field.distances))
