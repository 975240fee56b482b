"""`adjutant run`: connect to Discord and referee until stopped."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord
import yarl

from bot.app.tables import TableService
from bot.app.workers import tune_collector
from bot.cli import Failure
from bot.client import Adjutant
from bot.retention import Retention
from bot.settings import HostSettings, load_settings
from bot.store.database import Database, Unusable

GET_A_TOKEN = (
    "Make an application at https://discord.com/developers/applications, press Reset Token on its Bot page, "
    "and put DISCORD_TOKEN=… in .env."
)
REJECTED = f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}"
AUTHENTICATION_FAILED = 4004  # how the gateway closes when the token is reset


def main() -> None:
    settings = load_settings()
    token = settings.token.get_secret_value().strip()
    if not token:
        raise Failure(f"DISCORD_TOKEN is not set. {GET_A_TOKEN}")
    if not (token.isascii() and token.isprintable()):
        raise Failure(f"DISCORD_TOKEN holds characters that no token has. {GET_A_TOKEN}")
    _start_logging(settings.log_level)
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    try:
        asyncio.run(_run(settings, token))
    except discord.LoginFailure:
        raise Failure(REJECTED) from None
    except discord.ConnectionClosed as error:
        raise Failure(REJECTED if error.code == AUTHENTICATION_FAILED else f"Discord hung up: {error}") from None
    except Unusable as error:
        raise Failure(error) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Failure(f"I couldn't connect to Discord: {error}") from None


def _start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Their debug lines hold what must stay out of a log: SQL values such as seeds, and interaction tokens.
    for chatty in ("aiosqlite", "discord"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.getLogger().level))
    # It announces each login before trying it, which would bury the one line about a bad token.
    logging.getLogger("discord.client").addFilter(lambda record: record.levelno > logging.INFO)


async def _run(settings: HostSettings, token: str) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    gateway = yarl.URL(settings.gateway_url) if settings.gateway_url else None
    if gateway:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    async with (
        Database.open(settings.db) as database,
        Adjutant(TableService(database), settings.rate_limit, gateway, settings.application) as bot,
    ):
        running = asyncio.create_task(_serve(bot, token, settings))
        await asyncio.wait([running, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        running.cancel()  # no more reconnecting; what has been accepted is finished on leaving


async def _serve(bot: Adjutant, token: str, settings: HostSettings) -> None:
    await bot.login(token)
    logging.getLogger(__name__).info("Keeping tables in %s", settings.db)
    await bot.add_cog(Retention(bot))
    tune_collector()
    sys.setswitchinterval(0.0005)  # a commit or a worker's job changes threads many times, and each waits this long
    await bot.connect()
