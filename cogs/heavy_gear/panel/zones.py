"""A panel's orders about zones of fire."""

from bot.replies.card import Accent, Card
from bot.replies.markup import plain
from cogs.heavy_gear.holding import MOST_BUTTONS
from cogs.heavy_gear.panel.orders import ZONES
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, caption, order_words, prompt, topic
from rules.core.piece import Piece
from rules.core.text import counted
from rules.engine.view import TableView
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import laid_zone, zone_name
from rules.heavy_gear.saturation.holding import (
    HoldOrLift,
    HoldZone,
    LiftZone,
)
from rules.heavy_gear.saturation.saturate import Barrage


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
