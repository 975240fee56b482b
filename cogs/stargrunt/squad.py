"""/squad: what a unit does beside attacking."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.shared import groups
from cogs.shared.options import Interaction, play
from cogs.stargrunt.options import Inches, OwnAfv, OwnSquad, OwnUnit
from rules.stargrunt.models.unit import Cover
from rules.stargrunt.morale.orders import MAX_THREAT, CheckConfidenceCommand, CheckReactionCommand, LoseLeaderCommand
from rules.stargrunt.morale.panic import PanicCommand
from rules.stargrunt.morale.rallying import RallyCommand, TakePositionCommand, UnsuppressCommand
from rules.stargrunt.morale.trials import Cause
from rules.stargrunt.recovery import BailOutCommand, RepairCommand, TreatCommand
from rules.stargrunt.turn.command import TransferCommand
from rules.stargrunt.turn.passing import PassCommand

Threat = Range[int, 0, MAX_THREAT]


class Squads(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands."""

    @app_commands.command(name="leader-loss")
    async def leader_loss(self, interaction: Interaction, squad: OwnUnit) -> None:
        """Replace a leader who fell away from the bot. It removes no figure

        Args:
            squad: The squad or vehicle
        """
        await play(interaction, LoseLeaderCommand(squad=squad))

    @app_commands.command()
    async def confidence(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        threat: Threat | None = None,
        cause: Cause | None = None,
        artillery: bool = False,
        abandoning: bool = False,
    ) -> None:
        """Take a confidence test for something that happened away from the bot

        Args:
            squad: The squad or vehicle
            threat: The threat level, if you know it
            cause: What happened, for me to look the threat up
            artillery: Whether it is under artillery or air attack
            abandoning: Whether it is abandoning its wounded
        """
        test = CheckConfidenceCommand(
            squad=squad, threat=threat, cause=cause, artillery=artillery, abandoning=abandoning
        )
        await play(interaction, test)

    @app_commands.command()
    async def reaction(self, interaction: Interaction, squad: OwnUnit, threat: Threat | None = None) -> None:
        """Take a reaction test. Failure costs no confidence

        Args:
            squad: The squad or vehicle
            threat: The threat level
        """
        await play(interaction, CheckReactionCommand(squad=squad, threat=threat))

    @app_commands.command()
    async def rally(
        self, interaction: Interaction, squad: OwnUnit, leader: OwnUnit | None = None, distance: Inches | None = None
    ) -> None:
        """Try to raise a unit's confidence by one level

        Args:
            squad: The squad or vehicle
            leader: The unit whose leader rallies it, and spends the action
            distance: Inches between them. Out of earshot, the leader must get through
        """
        await play(interaction, RallyCommand(squad=squad, leader=leader, distance=distance))

    @app_commands.command()
    async def unsuppress(self, interaction: Interaction, squad: OwnUnit) -> None:
        """Try to remove one suppression marker

        Args:
            squad: The squad or vehicle
        """
        await play(interaction, UnsuppressCommand(squad=squad))

    @app_commands.command()
    async def position(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        cover: Cover | None = None,
        defences: bool | None = None,
        leave: bool = False,
    ) -> None:
        """Try to go In Position, which lasts until the squad moves

        Args:
            squad: The squad
            cover: The cover that it is in
            defences: Whether it is in field defences, which are hard cover
            leave: Spend the action on leaving it instead, which spares its next move a test
        """
        await play(interaction, TakePositionCommand(squad=squad, cover=cover, defences=defences, leave=leave))

    @app_commands.command()
    async def panic(self, interaction: Interaction, squad: OwnSquad) -> None:
        """Take a squad's one panic test or, if it is panicked, spend both actions on recovering

        Args:
            squad: The squad
        """
        await play(interaction, PanicCommand(squad=squad))

    @app_commands.command()
    async def transfer(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        to: OwnUnit,
        distance: Inches | None = None,
        preview: bool = False,
    ) -> None:
        """Spend a commander's action to give a subordinate a whole activation now

        Args:
            squad: The command unit
            to: Its subordinate
            distance: Inches between them. Within earshot no roll is needed
            preview: See the odds first, privately
        """
        await play(interaction, TransferCommand(squad=squad, to=to, distance=distance, preview=preview))

    @app_commands.command(name="pass")
    async def pass_(self, interaction: Interaction) -> None:
        """Let the other side activate next, while you have fewer units left"""
        await play(interaction, PassCommand())

    @app_commands.command()
    async def treat(
        self, interaction: Interaction, squad: OwnUnit, medic: bool | None = None, by: OwnSquad | None = None
    ) -> None:
        """Treat all of a unit's wounded

        Args:
            squad: The squad, or a vehicle for its crew
            medic: Whether a medic helps. Normally its own does, if it has one who is fit
            by: Another squad that treats them, and spends the action
        """
        await play(interaction, TreatCommand(squad=squad, medic=medic, by=by))

    @app_commands.command()
    async def repair(self, interaction: Interaction, vehicle: OwnAfv) -> None:
        """Try to bring a vehicle's systems back

        Args:
            vehicle: The vehicle
        """
        await play(interaction, RepairCommand(vehicle=vehicle))

    @app_commands.command(name="bail-out")
    async def bail_out(self, interaction: Interaction, squad: OwnSquad, vehicle: OwnAfv) -> None:
        """Roll for a squad that was aboard a vehicle when it was disabled or destroyed

        Args:
            squad: The passengers
            vehicle: The wreck
        """
        await play(interaction, BailOutCommand(squad=squad, vehicle=vehicle))
