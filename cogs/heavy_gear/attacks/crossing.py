"""/zone enter, leave-cover and mark, and what a zone does to those in it."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.deeds import Strike
from bot.replies.markup import bold, plain
from cogs.heavy_gear.attacks.combat import defence_line
from cogs.heavy_gear.attacks.hits import hit_card, sums
from cogs.heavy_gear.options import AnyFighter, OwnFighter, ZoneName
from cogs.heavy_gear.panel.captions import ZONES
from cogs.heavy_gear.situation import FEW
from cogs.shared import groups
from cogs.shared.dice import check_line
from cogs.shared.options import Interaction, Spend, play, sends, staked
from cogs.shared.wording import applying
from cogs.turns.choices import Caption, chance_to, offered
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.models.fighter import Pace
from rules.heavy_gear.saturation.crossing import (
    Crossing,
    EnterZone,
    EnterZoneCommand,
    LeaveCover,
    LeaveCoverCommand,
    MarkZoneCommand,
    ZoneMarked,
    zone_name,
)
from rules.heavy_gear.saturation.nerve import NerveTested
from rules.heavy_gear.saturation.zones import FireStopped, Forestalled, ZoneAttack
from rules.heavy_gear.tactics import chances


class ZoneCrossing(commands.GroupCog, group_name="zone", group_description=groups.ZONE):
    """The /zone commands for those under fire."""

    @app_commands.command()
    @staked
    @sends(EnterZoneCommand)
    async def enter(
        self,
        interaction: Interaction,
        piece: OwnFighter | None = None,
        zone: ZoneName | None = None,
        pace: Pace | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Enter a zone or cross its line of fire, and defend against it

        Args:
            piece: Who, if not your usual piece
            zone: Which, if there are several
            pace: How fast a character goes. The default is their present pace, and a walk at least
        """

    @app_commands.command(name="leave-cover")
    @staked
    @sends(LeaveCoverCommand)
    async def leave_cover(
        self,
        interaction: Interaction,
        piece: OwnFighter | None = None,
        zone: ZoneName | None = None,
        pace: Pace | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Test Willpower to leave cover in a zone, then defend against it

        Args:
            piece: Who, if not your usual piece
            zone: Which, if there are several
            pace: How fast a character goes. The default is their present pace, and a walk at least
        """

    @app_commands.command()
    async def mark(
        self, interaction: Interaction, piece: AnyFighter, cover: bool = False, zone: ZoneName | None = None
    ) -> None:
        """Say who is already in a zone, as the menus on its card do

        Args:
            piece: Who. Separate several with commas
            cover: They are under cover, not exposed
            zone: Which, if there are several
        """
        await play(interaction, MarkZoneCommand(pieces=(piece,), cover=cover, zone=zone))


@describe.register
def _zone_attack(attack: ZoneAttack, view: TableView) -> Card:
    blow, aftermath = attack.blow, attack.aftermath
    fire, name = f"Zone {attack.zone.number}", attack.piece.name + (" before acting" if attack.forestalls else "")
    if blow and aftermath:
        card = hit_card(f"{fire} hits {name}", aftermath, blow.damage, sums(blow))
    else:
        card = Card(headline=f"{fire} misses {name}", deeds=[Strike.on(attack.piece)], accent=Accent.SUCCESS)
    return card.but(
        working=[f"Zone threshold {bold(attack.threshold)}", defence_line(attack.piece, attack.defence), *card.working]
    )


@describe.register
def _nerve(tested: NerveTested, view: TableView) -> Card:
    outcome = "leaves cover" if tested.passed else "stays pinned in cover"
    roll = check_line(f"{tested.piece.name}: WIL", tested.check, tested.threshold)
    return Card(headline=f"{tested.piece.name} {outcome}", working=[roll], accent=Accent.of(tested.passed))


@describe.register
def _marked(marked: ZoneMarked, view: TableView) -> Card:
    state = "Under cover" if marked.covered else "Exposed"
    names = listed((piece.name for piece in marked.pieces), most=FEW)
    headline = f"{state} in zone {marked.zone.number}: {names}"
    rule = "Moving takes a Willpower test." if marked.covered else "The zone attacks them if they move or act."
    return Card(headline=headline, working=applying((not marked.zone.by_vehicle, rule)))


@describe.register
def _forestalled(forestalled: Forestalled, view: TableView) -> Card:
    return Card(["The order goes ahead after the defence."], headline=f"{forestalled.piece.name} acts under fire")


@describe.register
def _stopped(stopped: FireStopped, view: TableView) -> Card:
    return Card(["Nothing is spent."], headline=f"The fire on {stopped.piece.name} has stopped")


def _crossing(order: EnterZone | LeaveCover, plan: Crossing, view: TableView) -> Caption:
    verb = "Enter or cross" if isinstance(order, EnterZone) else "Leave cover in"
    odds = chance_to("get through", chances.of_passing(view, order, plan), estimate=True)
    return Caption(f"{verb} {plain(zone_name(view, plan.zone))}", odds)


offered(EnterZone, ZONES, _crossing)
offered(LeaveCover, ZONES, _crossing)
