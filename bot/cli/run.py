"""`adjutant run`."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
import yarl

from bot.cli import Failure
from bot.client import Adjutant
from bot.service import Service
from bot.settings import Settings, load_settings
from bot.store.database import Database, Unusable

GET_A_TOKEN = (
    "Make an application at https://discord.com/developers/applications, press Reset Token on its Bot page, "
    "and put DISCORD_TOKEN=… in .env."
)


def main() -> None:
    settings = load_settings()
    if not settings.token.get_secret_value().strip():
        raise Failure(f"DISCORD_TOKEN is not set. {GET_A_TOKEN}")
    logging.basicConfig(level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Their debug lines hold what must stay out of a log: SQL values such as seeds, and interaction tokens.
    for chatty in ("aiosqlite", "discord"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.getLogger().level))
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    try:
        asyncio.run(_run(settings))
    except discord.LoginFailure:
        raise Failure(f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}") from None
    except Unusable as error:
        raise Failure(error) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Failure(f"I couldn't connect to Discord: {error}") from None


async def _run(settings: Settings) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with (
        Database.open(settings.db) as database,
        Adjutant(Service(database), settings.rate_limit) as bot,
    ):
        logging.getLogger(__name__).info("Keeping tables in %s", settings.db)
        running = asyncio.create_task(bot.start(settings.token.get_secret_value()))
        await asyncio.wait([running, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
