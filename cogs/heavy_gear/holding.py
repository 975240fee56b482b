"""How holding and lifting a zone are offered, and how they read."""

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code, plain
from cogs.heavy_gear.panel.orders import ZONES
from cogs.heavy_gear.sheets import ammo_left
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, caption, order_words, prompt, topic
from rules.core.piece import Piece
from rules.core.text import counted
from rules.engine.view import TableView
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import EnterZoneCommand, laid_zone, zone_name
from rules.heavy_gear.saturation.holding import (
    HoldOrLift,
    HoldZone,
    HoldZoneCommand,
    LiftZone,
    LiftZoneCommand,
    ZoneHeld,
    ZonePaused,
)
from rules.heavy_gear.saturation.saturate import Barrage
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
    zone = held.zone
    enter = CardButton(f"Enter zone {zone.number}", EnterZoneCommand(zone=zone.ref), free_turns=True)
    return Card(
        headline=f"{held.firer.name} spends an action to hold zone {zone.number}",
        lines=[" · ".join(filter(None, [f"Threshold {zone.threshold}", ammo_left(zone.weapon, held.ammo)]))],
        controls=[_lift_button(zone)] if zone.hex else [enter, _lift_button(zone)],
        facts={"threshold": zone.threshold, "rof": zone.rof, "ammo": held.ammo},
    )


@describe.register
def _lifted(lifted: ZoneLifted, view: TableView) -> Card:
    return Card(headline=f"Fire on zone {lifted.zone.number} is lifted" + (f": {lifted.why}" if lifted.why else ""))


@topic.register
def _hold_topic(order: HoldZone, view: TableView) -> str:
    own = [zone for zone in zones.paused(view) if (firer := view.pieces.get(zone.firer)) and view.controls(firer)]
    return MORE if own[MOST_BUTTONS:] else BUTTON


@caption.register
def _hold(order: HoldZone, plan: tuple[Zone, Fighter, Barrage], view: TableView) -> Caption:
    words = f"Hold zone {plan[0].number}"
    weapon, _, shots = plan[2]
    last = "its last " if shots == weapon.ammo else ""
    return Caption(f"{words} · an action and {last}{counted(shots, 'rocket' if weapon.rockets else 'shot')}")


@order_words.register
def _sealed_hold(order: HoldZone, view: TableView) -> str:
    return f"{view.pieces[order.firer].name} holds its zone"


@topic.register
def _lift_topic(order: LiftZone, view: TableView) -> str:
    asked = any(isinstance(wait.decision, HoldOrLift) for wait in view.waits)
    return MAIN_BUTTON if asked else ZONES


@caption.register
def _lift(order: LiftZone, plan: object, view: TableView) -> Caption:
    return Caption(f"Lift {plain(zone_name(view, laid_zone(view, order.zone)))}")


@prompt.register
def _hold_or_lift(choice: HoldOrLift, view: TableView, unit: Piece | None) -> Card:
    line = f"{zone_name(view, laid_zone(view, choice.zone))} stops unless you hold it for this round."
    return Card([line], headline="Keep firing?", accent=Accent.WAITING)
