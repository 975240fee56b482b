"""The practice table as a Discord-like page on loopback, through simcord's preview."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
import simcord

from bot.practice.menus import MenuEmptier
from bot.practice.script import PAUSE
from bot.practice.table import PracticeTable

PLAYERS = ("gm", "ann", "bob")


@asynccontextmanager
async def page(table: PracticeTable, port: int | None = None) -> AsyncIterator["simcord.Preview"]:
    """Serve #table, with a switch between the usual players and whoever else has played.

    At a table where nothing has been played, each of them starts on the /play card.
    """
    assert table.bot.user
    await table.bot.user.edit(username="Adjutant")
    menus = MenuEmptier()
    table.bot.add_listener(menus.note, "on_interaction")
    table.bot.handler.after_reply.append(menus.empty)
    for player in () if table.replies else PLAYERS:
        await table.slash(player, "play")
    viewers = [table.person(name) for name in dict.fromkeys([*table.people, *PLAYERS]) if name != "robot"]
    async with table.env.preview(table.channel("table"), viewers=viewers, layout="channel", port=port) as preview:
        clock = asyncio.create_task(_let_time_pass(table, preview))
        try:
            yield preview
        finally:
            clock.cancel()


async def _let_time_pass(table: PracticeTable, preview: "simcord.Preview") -> None:
    """simcord's clock stands still, so no board would catch up and a second press would always be a double click."""
    acted = asyncio.Event()

    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            acted.set()

    table.bot.add_listener(on_interaction)
    while await acted.wait():
        await asyncio.sleep(0.05)
        with suppress(simcord.SetupError):  # the page's action isn't over yet
            sent = len(table.env.http_requests)
            await table.wait(PAUSE)
            acted.clear()
            if len(table.env.http_requests) > sent:
                await preview.refresh()
