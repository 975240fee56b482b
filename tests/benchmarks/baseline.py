"""The least that a discord.py dice bot can do: /roll through d20, with nothing stored."""

import os

import d20
import discord
import yarl
from discord import app_commands


def main():
    discord.http.Route.BASE = os.environ["ADJUTANT_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["ADJUTANT_GATEWAY_URL"])
    bot = discord.Client(intents=discord.Intents(guilds=True))

    @app_commands.CommandTree(bot).command()
    async def roll(interaction: discord.Interaction, dice: str):
        await interaction.response.send_message(str(d20.roll(dice)))

    bot.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
