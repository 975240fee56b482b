"""The practice table: the real bot, with simcord in Discord's place."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import discord
import simcord
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.app import comparing
from bot.app.seeds import DiceSource
from bot.app.tables import TableService
from bot.client import Adjutant
from bot.practice.inputs import Impossible, form_values, menu_values, option_value
from bot.practice.reply import Json, Reply, standing, text_of
from bot.store.database import Database
from rules.core.text import fold


class _Bot(Adjutant):
    """Isn't told that it has connected until `catch_up`.

    simcord gives a start five seconds, whatever its `settle_timeout`, and counts the work that connecting sets off in
    the background: leftover cards, their replays and the computer's turns.
    """

    _started = False

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if self._started or event != "shard_connect":
            super().dispatch(event, *args, **kwargs)

    async def catch_up(self, env: simcord.Env) -> None:
        self._started = True
        self.dispatch("shard_connect", 0)
        await env.settle()


class PracticeTable:
    """A server at which people give commands, press buttons and fill in forms.

    People and channels appear when first named. "admin" has Manage Channels and Manage Server.
    "dm" is a person's DM with the bot.
    """

    env: simcord.Env
    guild: simcord.GuildHandle
    bot: _Bot

    def __init__(self, path: Path, dice_source: DiceSource | None, rate_limit: int) -> None:
        self.path = path
        self.replies: list[Reply] = []
        self._dice_source, self._rate_limit = dice_source, rate_limit
        self._process = AsyncExitStack()
        self.people: dict[str, simcord.MemberActor] = {}
        self.channels: dict[str, simcord.ChannelHandle] = {}

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, dice_source: DiceSource | None = None, rate_limit: int = 0) -> AsyncIterator[Self]:
        table = cls(path, dice_source, rate_limit)
        async with table._process:
            # Not simcord.run, which must be left from the task that entered it: a fixture isn't.
            table.env = simcord.Env(await table._boot(), shard_count=1, settle_timeout=60)
            await table.env.start()
            try:
                await table.bot.catch_up(table.env)
                table.guild = table.env.create_guild("Club")
                yield table
            finally:
                await table.env.shutdown()

    async def restart(self) -> None:
        await self._process.aclose()
        await self.env.restart_bot(await self._boot())
        await self.bot.catch_up(self.env)

    async def wait(self, seconds: float) -> None:
        await self.env.advance_time(seconds)

    def person(self, name: str) -> simcord.MemberActor:
        if name not in self.people:
            rights = discord.Permissions(manage_channels=True, manage_guild=True)
            roles = [self.guild.create_role("Admin", permissions=rights)] if name == "admin" else []
            user = self.env.create_user(name, global_name=name.title(), bot=name == "robot")
            self.people[name] = self.guild.add_member(user, roles=roles)
        return self.people[name]

    def id(self, name: str) -> str:
        return str(self.person(name).id)

    def name(self, user_id: str) -> str:
        return next(name for name in self.people if self.id(name) == user_id).title()

    def channel(self, name: str) -> simcord.ChannelHandle:
        if name not in self.channels:
            self.channels[name] = self.guild.create_text_channel(name)
        return self.channels[name]

    def options(self, command: str) -> dict[str, Json]:
        """The command's options, as Discord was told of them."""
        root, *path = command.split() or [""]
        found = self.bot.tree.get_command(root)
        for word in path:
            found = found.get_command(word) if isinstance(found, app_commands.Group) else None
        if found is None:
            raise Impossible(f"There is no command /{command}. Try /help.")
        if isinstance(found, app_commands.Group):
            raise Impossible(f"/{command} needs one of: {', '.join(part.name for part in found.commands)}.")
        return {part["name"]: part for part in found.to_dict(self.bot.tree)["options"]}

    async def slash(self, who: str, command: str, /, where: str = "table", **given: Any) -> Reply:
        return await self.send(who, command, where, {name.replace("_", "-"): value for name, value in given.items()})

    async def send(self, who: str, command: str, where: str, given: Json) -> Reply:
        """People and channels go by name, and a file as its path or as (name, bytes)."""
        declared = self.options(command)
        if unknown := [name for name in given if name not in declared]:
            raise Impossible(f"/{command} has no option {unknown[0]}. It has: {', '.join(declared) or 'none'}.")
        values = {name: self._value(declared[name], value) for name, value in given.items()}
        person = self.person(who)
        if where == "dm":
            return await self.record(who, person.user.slash(command, **values))
        return await self.record(who, person.slash(self.channel(where), command, **values))

    async def press(self, who: str, label: str, choice: str = "", on: Reply | None = None) -> Reply:
        """Use the newest control whose label holds `label`. A menu takes `choice`, or else its first option."""
        for reply in [on] if on else reversed(self.replies):
            exact_first = sorted(reply.controls.items(), key=lambda control: fold(control[0]) != fold(label))
            for caption, (message, part) in exact_first:
                if fold(label) in fold(caption) and (reply.to == who or not message.ephemeral):
                    person = self.person(who)
                    if part["type"] == discord.ComponentType.user_select.value:
                        picked = [self.person(choice.lstrip("@").lower() or who)]
                        return await self.record(who, person.select(message, picked, custom_id=part["custom_id"]))
                    if "options" not in part:
                        return await self.record(who, person.click(message, custom_id=part["custom_id"]))
                    values = menu_values(part, choice)
                    return await self.record(who, person.select(message, values, custom_id=part["custom_id"]))
        raise Impossible(f"{who} can see no button or menu like “{label}”.")

    async def submit(self, who: str, answers: Mapping[str, str]) -> Reply:
        """Fill in the form that this person has just opened. Inputs go by the start of their labels."""
        opened = next((reply for reply in reversed(self.replies) if reply.to == who), None)
        if opened is None or not opened.form:
            raise Impossible(f"{who} has no form open.")
        return await self.record(who, self.person(who).submit_modal(opened.result, form_values(opened.form, answers)))

    async def suggest(self, who: str, command: str, option: str, typed: str = "", /, **given: Any) -> list[str]:
        choices = await self.person(who).autocomplete(self.channel("table"), command, option, typed, **given)
        return [choice["name"] for choice in choices]

    async def _boot(self) -> Adjutant:
        database = await self._process.enter_async_context(Database.open(self.path))
        self.bot = _Bot(TableService(database, self._dice_source), self._rate_limit)
        comparing.Queue.of(self.bot.service).time_limit = 40  # simcord gives up on a command after a minute
        self.bot.add_listener(_linger, "on_interaction")
        return self.bot

    async def record(self, who: str, doing: Awaitable[simcord.InteractionResult]) -> Reply:
        """Await something that a person does, and keep the bot's reply to it."""
        try:
            result = await doing
        except simcord.SetupError as error:
            raise Impossible(str(error)) from None
        messages = standing(result)
        if not (messages or result.modal):
            raise RuntimeError("the bot gave no answer")
        files = {file.filename: await file.read() for message in messages for file in message.attachments}
        self.replies.append(Reply(who, result, messages, [text_of(message) for message in messages], files))
        return self.replies[-1]

    def _value(self, option: Json, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if option["type"] == OptionType.user.value:
            return self.person(value.lstrip("@").lower())
        if option["type"] == OptionType.channel.value:
            return self.channel(value.lstrip("#"))
        return option_value(option, value)


async def _linger(interaction: discord.Interaction) -> None:
    """simcord wakes when a task of the bot's ends, and otherwise after 50 ms. A quick reply ends before it looks."""
    await asyncio.sleep(0)
