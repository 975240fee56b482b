"""Opens threads, and says which channels a person can read."""

from contextvars import ContextVar
from typing import Any, Final

import discord

from bot.app.places import NoThread
from bot.interactions.refusals import SEND_ERRORS
from rules.core.text import listed

WEEK: Final = 10080  # minutes without a message, after which a thread is archived; a new one opens it again
answering: ContextVar[discord.Interaction[Any] | None] = ContextVar("answering", default=None)


class DiscordPlaces:
    """`Places`, from the client's cache and from the interaction that is being answered."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def open_thread(self, channel: str, name: str) -> str:
        try:
            parent = await self._parent(int(channel))
            if lacking := _lacking(self._rights(parent)):
                raise NoThread(f"I can't open a thread here until I am given {listed(lacking)}.")
            kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
            return str((await parent.create_thread(name=name, type=kind, auto_archive_duration=WEEK)).id)
        except discord.Forbidden:
            lacking = _lacking(discord.Permissions.none())
            raise NoThread(f"I can't open a thread here until I am given {listed(lacking)}.") from None
        except SEND_ERRORS as error:
            said = f" ({error.text})" if isinstance(error, discord.HTTPException) and error.text else ""
            raise NoThread(f"Discord wouldn't open a thread just now{said}.") from None

    def can_read(self, channel: str) -> bool:
        interaction = answering.get()
        if not (interaction and interaction.guild and isinstance(interaction.user, discord.Member)):
            return False
        place = interaction.guild.get_channel_or_thread(int(channel))
        if isinstance(place, discord.Thread):
            place = None if place.is_private() else place.parent
        return int(channel) == interaction.channel_id or bool(
            place and place.permissions_for(interaction.user).view_channel
        )

    async def _parent(self, channel: int) -> discord.TextChannel:
        place = await self._find(channel)
        if isinstance(place, discord.Thread):
            if place.is_private():
                raise NoThread("This thread is private, and a new one would be open to all of its channel.")
            place = await self._find(place.parent_id)
        if isinstance(place, discord.ForumChannel):
            raise NoThread("A forum's post can't hold a thread. Make a new post for another game.")
        if not isinstance(place, discord.TextChannel):
            raise NoThread("Only a server's text channels have threads.")
        return place

    async def _find(self, channel: int) -> object:
        interaction = answering.get()
        here = interaction.channel if interaction and interaction.channel_id == channel else None
        return here or self._client.get_channel(channel) or await self._client.fetch_channel(channel)

    def _rights(self, parent: discord.TextChannel) -> discord.Permissions:
        """A thread has its channel's. With nothing to go by, Discord is left to refuse."""
        interaction = answering.get()
        if interaction and parent.id in (interaction.channel_id, getattr(interaction.channel, "parent_id", None)):
            return interaction.app_permissions
        return parent.permissions_for(parent.guild.me) if parent.guild.me else discord.Permissions.all()


def _lacking(rights: discord.Permissions) -> list[str]:
    needed = {
        "Create Public Threads": rights.create_public_threads,
        "Send Messages in Threads": rights.send_messages_in_threads,
    }
    return [name for name, held in needed.items() if not held]
