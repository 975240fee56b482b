"""The real bot at a simulated server. This is the only module that knows simcord."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import discord
import simcord
from simcord.backend.errors import SetupError
from simcord.builders import ChannelHandle

from bot.app.seeds import DiceSource
from bot.app.tables import TableService
from bot.client import Adjutant
from bot.replies.controls import Json
from bot.store.database import Database
from rules.core.text import fold

OptionType = discord.AppCommandOptionType
_THREADS = {"/": discord.ChannelType.public_thread, "~": discord.ChannelType.private_thread}


class Impossible(Exception):
    """Discord's client wouldn't let a person do that."""


@dataclass(frozen=True)
class Reply:
    """Everything that the bot sent for one interaction."""

    to: str
    messages: list[Any]
    texts: list[str]  # as first sent, whatever edits follow
    files: dict[str, bytes]

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def private(self) -> bool:
        return all(message.ephemeral for message in self.messages)

    @property
    def controls(self) -> dict[str, tuple[Any, Json]]:
        return {label: (message, part) for message in self.messages for label, part in controls(message)}


def controls(message: Any) -> Iterator[tuple[str, Json]]:
    for row in message.components:
        for part in row["components"]:
            yield part.get("label") or part["placeholder"], part


class PracticeTable:
    """People and channels appear when first named.

    "admin" has Manage Channels. "table/x" is a public thread of #table, "table~x" a private one,
    "forum/x" a forum post, and "dm" the person's DM with the bot.
    """

    env: Any
    guild: Any
    bot: Adjutant

    def __init__(self, path: Path, dice_source: DiceSource | None, rate_limit: int) -> None:
        self.path = path
        self.replies: list[Reply] = []
        self._dice_source, self._rate_limit = dice_source, rate_limit
        self._process = AsyncExitStack()
        self._people: dict[str, Any] = {}
        self._channels: dict[str, Any] = {}

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, dice_source: DiceSource | None = None, rate_limit: int = 0) -> AsyncIterator[Self]:
        table = cls(path, dice_source, rate_limit)
        async with table._process:
            # Not simcord.run, which must be left from the task that entered it: a fixture isn't.
            table.env = simcord.Env(await table._boot(), shard_count=1, settle_timeout=60)
            await table.env.start()
            try:
                table.guild = table.env.create_guild("Club")
                yield table
            finally:
                await table.env.shutdown()

    async def restart(self) -> None:
        await self._process.aclose()
        await self.env.restart_bot(await self._boot())

    async def wait(self, seconds: float) -> None:
        await self.env.advance_time(seconds)

    def person(self, name: str) -> Any:
        if name not in self._people:
            rights = discord.Permissions(manage_channels=True)
            roles = [self.guild.create_role("Admin", permissions=rights)] if name == "admin" else []
            user = self.env.create_user(name, global_name=name.title(), bot=name == "robot")
            self._people[name] = self.guild.add_member(user, roles=roles)
        return self._people[name]

    def id(self, name: str) -> str:
        return str(self.person(name).id)

    def name(self, user_id: str) -> str:
        return next(name for name in self._people if self.id(name) == user_id).title()

    def channel(self, name: str) -> Any:
        if name not in self._channels:
            mark = next((mark for mark in _THREADS if mark in name), None)
            if mark is None:
                create = self.guild.create_forum_channel if name == "forum" else self.guild.create_text_channel
                self._channels[name] = create(name)
            else:
                parent = self.channel(name.split(mark)[0])
                thread = self.env.backend.create_thread(parent.id, name, self.guild.owner.id, type=_THREADS[mark].value)
                self._channels[name] = ChannelHandle(self.env, self.guild, thread)
        return self._channels[name]

    def posts(self, where: str) -> list[str]:
        """What everybody in the channel can read now."""
        return [
            post.content for post in self.env.backend.messages[self.channel(where).id].values() if not post.is_ephemeral
        ]

    def options(self, command: str) -> dict[str, Json]:
        """The command's options, as Discord was told of them."""
        root, *path = command.split() or [""]
        node = self.env.backend.find_command(root, None)
        for word in path:
            node = next((part for part in (node or {}).get("options", []) if part["name"] == word), None)
        parts = (node or {}).get("options") or []
        if node is None:
            raise Impossible(f"There is no command /{command}. Try /help.")
        if parts and parts[0]["type"] == OptionType.subcommand.value:
            raise Impossible(f"/{command} needs one of: {', '.join(part['name'] for part in parts)}.")
        return {part["name"]: part for part in parts}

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
            return await self._do(who, person.user.slash(command, **values))
        if "~" in where:
            self.env.backend.add_thread_member(self.channel(where).id, person.id)
        return await self._do(who, person.slash(self.channel(where), command, **values))

    async def press(self, who: str, label: str, choice: str = "", on: Reply | None = None) -> Reply:
        """Use the newest control whose label holds `label`. A menu takes `choice`, or else its first option."""
        for reply in [on] if on else reversed(self.replies):
            exact_first = sorted(reply.controls.items(), key=lambda control: fold(control[0]) != fold(label))
            for caption, (message, part) in exact_first:
                if fold(label) in fold(caption) and (reply.to == who or not message.ephemeral):
                    person = self.person(who)
                    if "options" not in part:
                        return await self._do(who, person.click(message, custom_id=part["custom_id"]))
                    typed = choice.split(",") if part.get("max_values", 1) > 1 else [choice]
                    values = [_chosen(part, each) for each in typed]
                    return await self._do(who, person.select(message, values, custom_id=part["custom_id"]))
        raise Impossible(f"{who} can see no button or menu like “{label}”.")

    async def suggest(self, who: str, command: str, option: str, typed: str = "", /, **given: Any) -> list[str]:
        choices = await self.person(who).autocomplete(self.channel("table"), command, option, typed, **given)
        return [choice["name"] for choice in choices]

    async def _boot(self) -> Adjutant:
        database = await self._process.enter_async_context(Database.open(self.path))
        self.bot = Adjutant(TableService(database, self._dice_source), self._rate_limit)
        return self.bot

    async def _do(self, who: str, doing: Any) -> Reply:
        try:
            result = await doing
        except SetupError as error:
            raise Impossible(str(error)) from None
        messages = [message for message in (result.response, *result.followups) if message]
        if not messages:
            raise RuntimeError("the bot gave no answer")
        files = {file.filename: self.env.backend.cdn.get(file.url) for m in messages for file in m.attachments}
        self.replies.append(Reply(who, messages, [message.content for message in messages], files))
        return self.replies[-1]

    def _value(self, option: Json, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if choices := [choice["value"] for choice in option.get("choices") or []]:
            fitting = [choice for choice in choices if fold(str(choice)).startswith(fold(value))]
            if not fitting:
                raise Impossible(f"{option['name']} must be one of: {', '.join(map(str, choices))}.")
            return min(fitting, key=lambda choice: len(str(choice)))
        try:
            match OptionType(option["type"]):
                case OptionType.integer:
                    return int(value.replace("−", "-"))
                case OptionType.number:
                    return float(value)
                case OptionType.boolean:
                    return ["false", "no", "true", "yes"].index(value.lower()) > 1
                case OptionType.user:
                    return self.person(value.lstrip("@").lower())
                case OptionType.channel:
                    return self.channel(value.lstrip("#"))
                case OptionType.attachment:
                    return Path(value).name, Path(value).read_bytes()
        except (ValueError, OSError):
            kind = {"attachment": "a file's path", "boolean": "true or false"}.get(OptionType(option["type"]).name)
            raise Impossible(f"{option['name']} must be {kind or 'a number'}, not “{value}”.") from None
        return value


def _chosen(menu: Json, typed: str) -> str:
    fitting = [option for option in menu["options"] if fold(typed) in fold(option["label"])]
    if not fitting:
        raise Impossible(f"That menu has: {', '.join(option['label'] for option in menu['options'])}.")
    return str(next((option for option in fitting if fold(option["label"]) == fold(typed)), fitting[0])["value"])
