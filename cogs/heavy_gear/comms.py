"""/comms and /tag."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Card, describe
from bot.replies.markup import bold, small
from cogs.heavy_gear.options import AnyFighter, OwnVehicle
from cogs.shared.dice import check_line, modifiers
from cogs.shared.options import Interaction, Spend, play, staked
from rules.engine.view import TableView
from rules.heavy_gear.electronics.comms import CommunicateCommand, Transmission
from rules.heavy_gear.electronics.tag import THRESHOLD, TagCommand, Tagging
from rules.heavy_gear.models.fighter import Purpose

_MESSAGES = {"observation": "observation", "support": "call", "points": "orders"}


class Signals(commands.Cog):
    @app_commands.command()
    @staked
    async def comms(
        self,
        interaction: Interaction,
        unit: OwnVehicle | None = None,
        purpose: Purpose = "support",
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Heavy Gear: get a message through the jamming. It takes no action

        Args:
            unit: Who sends, or for points whom the leader must reach
            purpose: An observation for indirect fire, a call for support, or initiative points
        """
        await play(interaction, CommunicateCommand(unit=unit, purpose=purpose, chips=chips, points=points))

    @app_commands.command()
    @staked
    async def tag(
        self,
        interaction: Interaction,
        target: AnyFighter,
        unit: OwnVehicle | None = None,
        chips: Spend = 0,
        points: Spend = 0,
    ) -> None:
        """Heavy Gear: mark a target in sight with a designator, for guided weapons

        Args:
            target: What to mark
            unit: Which vehicle, if not your usual one
        """
        await play(interaction, TagCommand(target=target, unit=unit, chips=chips, points=points))


@describe.register
def _transmission(sent: Transmission, view: TableView) -> Card:
    sender = sent.sender.name if view.knows(sent.sender) else "The leader"
    message, facts = f"{sender}'s {_MESSAGES[sent.purpose]}", {"through": sent.through}
    if sent.check is None:
        why = "There is no jamming to beat." if sent.ecm is None else f"No roll is needed against ECM {sent.ecm}."
        return Card([f"{bold('Comms are open')} for {message}.", why], facts=facts)
    outcome = "Through the jamming" if sent.through else "Jammed"
    return Card([f"{bold(f'{outcome}:')} {message}", check_line("Comms", sent.check, sent.ecm)], facts=facts)


@describe.register
def _tagging(tagging: Tagging, view: TableView) -> Card:
    lines = [
        f"{bold('Tagged.' if tagging.tagged else 'No lock.')} {tagging.unit.name} → {tagging.target.name}, designator",
        check_line("Information Warfare", tagging.check, tagging.threshold),
        ", ".join([f"Threshold {THRESHOLD}", *modifiers(tagging.difficulty)]),
    ]
    rule = small("Guided weapons get +2 and need no spotter, until it moves or the round ends.")
    return Card(lines + [rule] * tagging.tagged, facts={"tagged": tagging.tagged})
