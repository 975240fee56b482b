"""/zone hold and lift."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code, plain
from cogs.heavy_gear.options import OwnFighter, ZoneName
from cogs.heavy_gear.panel.captions import ZONES
from cogs.heavy_gear.sheets import ammo_left
from cogs.shared import groups
from cogs.shared.options import Interaction, sends
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, Offer, offer, prompt
from rules.core.piece import Piece
from rules.core.text import counted
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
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


class ZoneHolding(commands.GroupCog, group_name="zone", group_description=groups.ZONE):
    """The /zone commands for the firer."""

    @app_commands.command()
    @sends(HoldZoneCommand)
    async def hold(
        self, interaction: Interaction, piece: OwnFighter | None = None, zone: ZoneName | None = None
    ) -> None:
        """Keep a vehicle's zone under fire in a new round, for an action and the ammunition again

        Args:
            piece: Whose zone
            zone: Which, if there are several
        """

    @app_commands.command()
    @sends(LiftZoneCommand)
    async def lift(
        self, interaction: Interaction, piece: OwnFighter | None = None, zone: ZoneName | None = None
    ) -> None:
        """Stop saturating a zone, by choice or on losing sight of it

        Args:
            piece: Whose zone
            zone: Which, if there are several
        """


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


@prompt.register
def _hold_or_lift(choice: HoldOrLift, view: TableView, unit: Piece | None) -> Card:
    line = f"{zone_name(view, laid_zone(view, choice.zone))} stops unless you hold it for this round."
    return Card([line], headline="Keep firing?", accent=Accent.WAITING)
