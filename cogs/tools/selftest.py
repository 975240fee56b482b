"""/selftest: a new host's check that Discord takes all that the bot sends."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.pictures.drawings import drawn
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.client import Adjutant
from bot.interactions.places import answering
from bot.interactions.probes import Probe, Prober
from bot.interactions.refusals import SEND_ERRORS
from bot.pictures.map.picture import MapPicture
from bot.replies.card import Accent, Card, Drawing, Form, FormField
from bot.replies.markup import bold
from bot.replies.message import compose
from cogs.shared.options import Interaction, play
from cogs.shared.wording import applying
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.map.generating import generate

_DM = FormField("Try a DM to you too?", "dm", "yes", required=True, options={"yes": "Yes", "no": "No"})


class SelfTesting(commands.Cog):
    """The /selftest command. Its form's answer gets a card, and the other requests follow that."""

    def __init__(self, bot: Adjutant) -> None:
        self._service = bot.service
        bot.handler.after_reply.append(self._probe)

    @app_commands.command()
    async def selftest(self, interaction: Interaction) -> None:
        """Manage Server: try each kind of message that I send, and say what to grant"""
        await play(interaction, SelfTest())

    async def _probe(self, interaction: discord.Interaction[Any]) -> None:
        if (test := interaction.extras.get(SelfTest.tag)) is None:
            return
        land = Drawing(lambda: MapPicture(generate("river", "self-test", 9, 5)), lambda: ["A small map"])
        picture = (await drawn(self._service.database, "", Card(drawing=land))).picture
        probes = [probe async for probe in Prober(interaction, self._service.places, picture).run(dm=test.dm == "yes")]
        report = _report(probes)
        with suppress(*SEND_ERRORS):
            await interaction.edit_original_response(**compose(report, "").as_edit)
            return
        await interaction.followup.send(**compose(report, "").as_new, ephemeral=True)


class SelfTest(Operation, tag="selftest"):
    """/selftest, which opens its form, and the form's answer."""

    dm: Literal["yes", "no"] | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        interaction = answering.get()
        if not (interaction and interaction.guild_id and interaction.permissions.manage_guild):
            raise Refusal("The self-test posts in a server's channel, so it takes Manage Server there.")
        if self.dm is None:
            return [Card(form=Form("Self-test", self, [_DM]))]
        interaction.extras[self.tag] = self
        return [Card(["It takes a few seconds."], headline="Testing…", private=True)]


def _report(probes: Sequence[Probe]) -> Card:
    failed = sum(bool(probe.fault) for probe in probes)
    threaded = Probe("A thread") in probes
    return Card(
        [f"✗ {bold(probe.what)}. {probe.fault}" if probe.fault else f"✓ {probe.what}" for probe in probes],
        headline=f"{counted(failed, 'check')} failed" if failed else "Everything works here",
        working=[
            "Permissions can differ from one channel to the next.",
            *applying((threaded, "My test's thread is archived. I can't delete it, but you can.")),
        ],
        accent=Accent.of(not failed),
    )
