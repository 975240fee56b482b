"""The least that a discord.py dice bot can do: /roll through d20, with nothing stored.

With --store it also syncs one row before each reply, which is the least that a bot with a memory can do.
"""

import os
import sys

import d20
import discord
import yarl
from discord import app_commands


class Baseline(discord.Client):
    database = None

    async def setup_hook(self):
        if "--store" in sys.argv:
            import aiosqlite  # here, so that the plain baseline's memory doesn't include them

            from bot.store.database import PRAGMAS

            self.database = await aiosqlite.connect(os.environ["ADJUTANT_DB"], isolation_level=None)
            await self.database.executescript("".join(f"PRAGMA {pragma};" for pragma in PRAGMAS))
            await self.database.execute("CREATE TABLE rolls (text)")


def main():
    discord.http.Route.BASE = os.environ["ADJUTANT_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["ADJUTANT_GATEWAY_URL"])
    bot = Baseline(intents=discord.Intents(guilds=True))

    @app_commands.CommandTree(bot).command()
    async def roll(interaction: discord.Interaction, dice: str):
        text = str(d20.roll(dice))
        if bot.database:
            await bot.database.execute("INSERT INTO rolls VALUES (?)", (text,))
        await interaction.response.send_message(text)

    bot.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
