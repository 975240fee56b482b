import asyncio
import gc
import json
import logging
import secrets
import shutil
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
import simcord
from discord import ChannelType, app_commands
from hypothesis import HealthCheck, settings

from bot import timekeeper
from bot.app import comparing, workers
from bot.client import Adjutant
from bot.interactions import responder
from bot.practice.inputs import Impossible
from bot.practice.reply import controls, text_of
from bot.practice.script import Script
from bot.practice.table import PracticeTable
from bot.store import database
from rules.engine import running
from tests.support.channels import messages
from tests.support.events import check_events
from tests.support.scripted import ScriptedDiceSource

THREADS = {"/": ChannelType.public_thread, "~": ChannelType.private_thread}

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A test's bot is mostly garbage before the collector first looks at it. What survives is cached, and is left alone.
gc.set_threshold(100_000, 100_000)


@pytest.fixture(scope="session", autouse=True)
def few_workers():
    """A process takes seconds to start, so none stops for want of jobs, and the workers that make cards share one."""
    for worker in vars(workers).values():
        if isinstance(worker, workers.Worker):
            worker.linger = None
    workers.COMPUTER.run = workers.ELITE.run = workers.BIG_TABLES.run = workers.CARDS.run
    workers.CARDS.patience = workers.ELITE.patience


@pytest.fixture(scope="session", autouse=True)
def honest_events():
    """Fog goes by what an event says that it holds, so no action of any test may give one that holds more."""
    make = running.Outcome
    with patch.object(running, "Outcome", lambda *fields: check_events(make(*fields))):
        yield


def pytest_addoption(parser):
    parser.addoption("--laps", type=int, default=1, help="how many seeds to send every command with")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and test again


def pytest_generate_tests(metafunc):
    if "lap" in metafunc.fixturenames:
        metafunc.parametrize("lap", range(metafunc.config.getoption("laps")))


class Club(PracticeTable):
    """The practice table, with what tests need to set dice and look behind the replies.

    "table/x" is a public thread of #table, "table~x" a private one, and "forum/x" a forum post.
    """

    async def _boot(self):
        bot = await super()._boot()
        comparing.Queue.of(bot.service).time_limit = 1  # or tests that give every command wait for whole comparisons
        self._sleep_openly(bot.service.alarm)
        self._sleep_openly(bot.service.league_alarm)
        return bot

    def _sleep_openly(self, alarm):
        """Tell simcord when the alarm's task sleeps, which it would otherwise work out many times for each command.

        It looks at once only when a task ends, so one does each time, which is 24 times for each day waited.
        """
        sleep, bystander = alarm.sleep, None

        async def stand_by():
            await self.env.external_wait(asyncio.Event().wait(), reason="the alarm's next sleep")

        async def declared_sleep(now, until):
            nonlocal bystander
            if bystander:
                bystander.cancel()
            bystander = asyncio.create_task(stand_by())
            await self.env.external_wait(sleep(now, until), reason="an alarm")

        alarm.sleep = declared_sleep

    def channel(self, name):
        if name == "forum" and name not in self.channels:
            self.channels[name] = self.guild.create_forum_channel(name)
        if name not in self.channels and (mark := next((mark for mark in THREADS if mark in name), None)):
            parent = self.channel(name.split(mark)[0])
            self.env.backend.create_thread(parent.id, name, self.guild.owner.id, type=THREADS[mark].value)
            self.channels[name] = parent.threads[-1]
        return super().channel(name)

    async def send(self, who, command, where, given):
        if "~" in where:
            self.env.backend.add_thread_member(self.channel(where).id, self.person(who).id)
        return await super().send(who, command, where, given)

    async def press(self, who, label, choice="", on=None):
        """A button may also be on a post that answered nobody, such as a reminder."""
        try:
            return await super().press(who, label, choice, on)
        except Impossible:
            for post in (simcord.ResponseMessage(self.env, message) for message in reversed(messages(self))):
                if not on and (button := dict(controls(post)).get(label)) and "options" not in button:
                    return await self.record(who, self.person(who).click(post, custom_id=button["custom_id"]))
            raise

    def posts(self, where):
        """What everybody in the channel can read now."""
        return [text_of(message) for message in messages(self, where)]

    async def play(self, lines, **rolls):
        """Play lines as the demo would, and return the last reply. `rolls` dictate the last line's dice."""
        script = Script(self)
        *earlier, last = lines.strip().splitlines()
        for line in earlier:
            await script.play(line)
        dice = self.bot.service.dice_source.script(**rolls) if rolls else None
        reply = await script.play(last)
        # Dice that only a re-roll will reach are left over on purpose.
        if dice and ">" not in "".join(map(str, rolls.values())):
            dice.assert_spent()
        return reply

    @property
    def commands(self):
        """The full name of every command that can be given."""
        return [c.qualified_name for c in self.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]

    async def entries(self, who, where="table", **options):
        """The log as that person may export it."""
        reply = await self.slash(who, "log export", where=where, format="jsonl", **options)
        return [json.loads(line) for content in reply.files.values() for line in content.splitlines()][1:]

    async def state(self, where="table"):
        return await self.bot.service.table(str(self.channel(where).id))

    async def piece(self, name):
        return next(piece for piece in (await self.state()).pieces.values() if piece.name == name)

    async def piece_names(self, where="table"):
        return [piece.name for piece in (await self.state(where)).pieces.values()]

    async def chips(self, who, where="table"):
        return (await self.state(where)).seat(self.id(who)).chips


@pytest.fixture
def expected_errors():
    """Add a phrase for each error that the bot should log. Any other fails the test."""
    return []


@pytest.fixture
def repeatable(monkeypatch):
    """Makes a bot's dice the same in every run, however slow the machine.

    Dice and the computer's choices follow from a command's id, which follows from simcord's clock, and that moves
    whenever one of the bot's timers runs out. So none does, unless a test shortens it again.
    """
    monkeypatch.setattr(responder, "PATIENCE", 30)
    monkeypatch.setattr(timekeeper, "PATIENCE", 30)
    stream = cache(Random)  # one for each length, so that an extra post's key changes no seed
    monkeypatch.setattr(secrets, "token_bytes", lambda length: stream(length).randbytes(length))


@pytest.fixture
def no_waiting(monkeypatch):
    """Spares a bot the waits for the disk."""
    monkeypatch.setattr(database, "PRAGMAS", (*database.PRAGMAS, "synchronous=OFF"))


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """What the bot's first start leaves behind: a migrated database, and the commands that Discord was told of."""
    path = tmp_path_factory.mktemp("first-start") / "adjutant.db"

    async def start():
        async with Club.open(path) as table:
            await table.bot.service.database.empty_journal()  # so that the file alone holds everything
            return table.env.backend.commands[None]

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:  # which leaves the tests' own loop alone
        return path, runner.run(start())


async def synced_already(bot, application):
    """Finding that no command has changed is nearly half of a start."""


def number_threads_apart(backend):
    """A thread's id seeds the battle in it, and a league opens one while other posts are racing it for ids."""
    create_thread, ids = backend.create_thread, count(backend.application_id + 1_000_000)

    def create_numbered_thread(*arguments, **options):
        with patch.object(backend, "snowflake", lambda: next(ids)):
            return create_thread(*arguments, **options)

    backend.create_thread = create_numbered_thread


@pytest.fixture
async def club(first_start, repeatable, no_waiting, tmp_path, caplog, monkeypatch, expected_errors):
    """The real cogs and a real SQLite file, with no session started."""
    migrated, commands = first_start
    path = shutil.copy(migrated, tmp_path / "adjutant.db")
    gc.collect(0)  # the last bot goes now. Collected in mid-test, this one would be kept, and walked again later
    sync_commands = Adjutant.sync_commands
    monkeypatch.setattr(Adjutant, "sync_commands", synced_already)
    async with Club.open(path, ScriptedDiceSource()) as table:
        monkeypatch.setattr(Adjutant, "sync_commands", sync_commands)
        table.env.backend.commands[None] = dict(commands)
        for _ in commands:
            table.env.backend.snowflake()  # so that nobody is given a command's id
        number_threads_apart(table.env.backend)
        yield table
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [e.exc_text or e.message for e in errors if not any(text in e.message for text in expected_errors)]


@pytest.fixture
async def rpg(club):
    """A session with gm, ann and bob."""
    await club.play("gm: /session start\nann: /session join\nbob: /session join")
    return club
