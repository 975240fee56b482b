"""The bot as a host runs it: a process with an environment, a database file and a log."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from tests.loopback.discord import TOKEN, Discord
from tests.loopback.exchange import PATIENCE, until

ROOT = Path(__file__).parents[2]
GUARD = Path(__file__).with_name("guard")
ADJUTANT = (sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())")


class Process:
    def __init__(self, child):
        self.child = child
        self.output = ""
        self._reading = asyncio.create_task(self._read())

    async def finished(self):
        """Its exit status."""
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        return await self.child.wait()

    async def stop(self, number=signal.SIGTERM):
        if self.child.returncode is None:
            self.child.send_signal(number)
        return await self.finished()

    async def _read(self):
        async for line in self.child.stdout:
            self.output += line.decode(errors="replace")


class Host:
    bot: Process

    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self.db = folder / "adjutant.db"
        self.processes = []

    @classmethod
    @asynccontextmanager
    async def open(cls, folder):
        async with Discord.open() as discord:
            self = cls(discord, folder)
            try:
                yield self
            finally:
                for process in self.processes:
                    await process.stop(signal.SIGKILL)

    async def launch(self, *command, **settings):
        environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": os.pathsep.join([str(GUARD), str(ROOT)]),
            "DISCORD_TOKEN": TOKEN,
            "ADJUTANT_DB": str(self.db),
            "ADJUTANT_API_URL": self.discord.api_url,
            "ADJUTANT_GATEWAY_URL": self.discord.gateway_url,
            "ADJUTANT_RATE_LIMIT": "0",
        }
        child = await asyncio.create_subprocess_exec(
            *command,
            env=environment | settings,
            cwd=self.folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            # Tests that a shell runs in the background ignore Ctrl+C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.processes.append(Process(child))
        return self.processes[-1]

    async def start(self, *command, **settings):
        """Run the bot, and wait until it is on the gateway."""
        logins = self.discord.logins
        self.bot = await self.launch(*command or (*ADJUTANT, "run"), **settings)
        await until(lambda: self.discord.logins > logins or self.bot.child.returncode is not None)
        assert self.bot.child.returncode is None, self.bot.output

    async def run(self, *arguments, under=(), **settings):
        """A command that should end by itself: its exit status and its lines."""
        process = await self.launch(*under, *ADJUTANT, *arguments, **settings)
        return await process.finished(), process.output.splitlines()

    @contextmanager
    def database(self):
        """Another program's connection to the bot's file, committed on leaving."""
        with closing(sqlite3.connect(self.db)) as database, database:
            yield database

    def sql(self, statement, *values):
        with self.database() as database:
            return database.execute(statement, values).fetchall()

    async def kill(self):
        await self.bot.stop(signal.SIGKILL)
