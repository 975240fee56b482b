"""A panel's orders about zones of fire."""

from bot.replies.card import Accent, Card
from bot.replies.markup import plain
from cogs.heavy_gear.attacks.holding import MOST_BUTTONS
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, Offer, chance_to, offer, offered, prompt
from rules.core.piece import Piece
from rules.core.text import counted
from rules.engine.view import TableView
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import Crossing, EnterZone, LeaveCover, laid_zone, zone_name
from rules.heavy_gear.saturation.holding import (
    HoldOrLift,
    HoldZone,
    LiftZone,
)
from rules.heavy_gear.saturation.saturate import Barrage
from rules.heavy_gear.tactics import chances

ZONES = "Zones of fire…"


@offer.register
def _hold(order: HoldZone, view: TableView) -> Offer:
    def caption(plan: tuple[Zone, Fighter, Barrage]) -> Caption:
        zone, _, (weapon, _, shots) = plan
        last = "its last " if shots == weapon.ammo else ""
        ammunition = counted(shots, "rocket" if weapon.rockets else "shot")
        return Caption(f"Hold zone {zone.number} · an action and {last}{ammunition}")

    own = [zone for zone in zones.paused(view) if (firer := view.pieces.get(zone.firer)) and view.controls(firer)]
    return Offer(
        MORE if own[MOST_BUTTONS:] else BUTTON, caption, given=f"{view.pieces[order.firer].name} holds its zone"
    )


@offer.register
def _lift(order: LiftZone, view: TableView) -> Offer:
    topic = MAIN_BUTTON if any(isinstance(wait.decision, HoldOrLift) for wait in view.waits) else ZONES
    return Offer(topic, lambda plan: Caption(f"Lift {plain(zone_name(view, laid_zone(view, order.zone)))}"))


def _crossing(order: EnterZone | LeaveCover, plan: Crossing, view: TableView) -> Caption:
    verb = "Enter or cross" if isinstance(order, EnterZone) else "Leave cover in"
    odds = chance_to("get through", chances.of_passing(view, order, plan), estimate=True)
    return Caption(f"{verb} {plain(zone_name(view, plan.zone))}", odds)


offered(EnterZone, ZONES, _crossing)
offered(LeaveCover, ZONES, _crossing)


@prompt.register
def _hold_or_lift(choice: HoldOrLift, view: TableView, unit: Piece | None) -> Card:
    line = f"{zone_name(view, laid_zone(view, choice.zone))} stops unless you hold it for this round."
    return Card([line], headline="Keep firing?", accent=Accent.WAITING)
