"""/squad treat, repair and bail-out."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.shared import groups
from cogs.shared.options import Interaction, sends
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import named, toll
from cogs.stargrunt.options import OwnAfv, OwnSquad, OwnUnit
from cogs.stargrunt.panel import offered_as_test
from cogs.turns.choices import MAIN_BUTTON, MORE
from rules.engine.view import TableView
from rules.stargrunt.combat.penetration import BailedOut
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.recovery import BailOutCommand, Repair, RepairCommand, Repaired, Treat, TreatCommand, Treated


class Recovering(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands for after a hit."""

    @app_commands.command()
    @sends(TreatCommand)
    async def treat(
        self, interaction: Interaction, squad: OwnUnit, medic: bool | None = None, by: OwnSquad | None = None
    ) -> None:
        """Treat all of a unit's wounded

        Args:
            squad: The squad, or a vehicle for its crew
            medic: Whether a medic helps. Normally its own does, if it has one who is fit
            by: Another squad that treats them, and spends the action
        """

    @app_commands.command()
    @sends(RepairCommand)
    async def repair(self, interaction: Interaction, vehicle: OwnAfv) -> None:
        """Try to bring a vehicle's systems back

        Args:
            vehicle: The vehicle
        """

    @app_commands.command(name="bail-out")
    @sends(BailOutCommand)
    async def bail_out(self, interaction: Interaction, squad: OwnSquad, vehicle: OwnAfv) -> None:
        """Roll for a squad that was aboard a vehicle when it was disabled or destroyed

        Args:
            squad: The passengers
            vehicle: The wreck
        """


@describe.register
def _treated(treated: Treated, view: TableView) -> Card:
    whose = "its" if treated.carers.id == treated.unit.id else f"{treated.unit.name}'s"
    medic = f", each +{treated.medic} for the medic" if treated.medic else ""
    return Card(
        headline=f"{treated.carers.name} treats {whose} wounded: {toll(treated.patients)}",
        lines=named(treated.patients),
        working=[f"The wounded roll {working.rolls(treated.faces)} on d6{medic}."],
        accent=Accent.LOSS if any(patient.health == "dead" for patient in treated.patients) else Accent.SUCCESS,
    )


@describe.register
def _repaired(repaired: Repaired, view: TableView) -> Card:
    return Card(
        headline=f"{repaired.vehicle.name}'s systems {'are back' if repaired.working else 'stay out'}",
        working=[f"The repair needs {rules_of(view).armor.repair} or more on d6, and rolls {bold(repaired.face)}."],
        accent=Accent.of(repaired.working),
        facts={"passed": repaired.working},
    )


@describe.register
def _bailed_out(bailed: BailedOut, view: TableView) -> Card:
    riders = bailed.passengers
    return Card(
        headline=f"{riders.unit.name} bails out of {bailed.wreck.name}: {toll(riders.casualties)}",
        lines=named(riders.casualties),
        working=working.blast_lines(riders, "Passengers"),
        accent=Accent.LOSS if riders.casualties else Accent.SUCCESS,
    )


offered_as_test(Repair, MAIN_BUTTON, "Repair", "get its systems back")
offered_as_test(Treat, MORE, lambda order, view: f"Treat {view.pieces[order.unit].name}'s wounded", "save each figure")
