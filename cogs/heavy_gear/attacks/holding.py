"""How holding and lifting a zone are offered, and how they read."""

from bot.replies.card import Card, CardButton, describe
from bot.replies.markup import code
from cogs.heavy_gear.sheets import ammo_left
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import EnterZoneCommand
from rules.heavy_gear.saturation.holding import (
    HoldZoneCommand,
    LiftZoneCommand,
    ZoneHeld,
    ZonePaused,
)
from rules.heavy_gear.saturation.zones import ZoneLifted

MOST_BUTTONS = 3  # with more zones than that, their choices go in a menu


def _lift_button(zone: Zone) -> CardButton:
    return CardButton(f"Lift zone {zone.number}", LiftZoneCommand(zone=zone.ref))


@describe.register
def _paused(paused: ZonePaused, view: TableView) -> Card:
    zone = paused.zone
    line = f"{paused.firer.name} has stopped firing on zone {zone.number}. Holding it takes an action and ammunition."
    hold = CardButton(f"Hold zone {zone.number}", HoldZoneCommand(zone=zone.ref), primary=True)
    if zones.paused(view)[MOST_BUTTONS:]:
        return Card([f"{line} That is {code('/zone hold')}."])
    return Card([line], [hold, _lift_button(zone)])


@describe.register
def _held(held: ZoneHeld, view: TableView) -> Card:
    zone, threshold = held.zone, held.zone.threshold(rules_of(view))
    enter = CardButton(f"Enter zone {zone.number}", EnterZoneCommand(zone=zone.ref), free_turns=True)
    return Card(
        headline=f"{held.firer.name} spends an action to hold zone {zone.number}",
        lines=[" · ".join(filter(None, [f"Threshold {threshold}", ammo_left(zone.weapon, held.ammo)]))],
        controls=[_lift_button(zone)] if zone.hex else [enter, _lift_button(zone)],
        facts={"threshold": threshold, "rof": zone.rof, "ammo": held.ammo},
    )


@describe.register
def _lifted(lifted: ZoneLifted, view: TableView) -> Card:
    return Card(headline=f"Fire on zone {lifted.zone.number} is lifted" + (f": {lifted.why}" if lifted.why else ""))
