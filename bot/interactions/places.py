"""Opens threads, and says which channels a person can read."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        with _as_no_thread():
            parent = await self._parent(int(channel))
            if hindrance := _hindrance(self._rights(parent)):
                raise NoThread(hindrance)
            kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
            return str((await parent.create_thread(name=name, type=kind, auto_archive_duration=WEEK)).id)

    async def thread_hindrance(self, channel: str) -> str | None:
        with _as_no_thread():
            return _hindrance(self._rights(await self._parent(int(channel))))

    def own_threads(self, channel: str, name: str) -> list[str]:
        parent, own_id = self._client.get_channel(int(channel)), self._client.user and self._client.user.id
        threads = parent.threads if isinstance(parent, discord.TextChannel) else ()
        return [str(it.id) for it in threads if (it.name, it.owner_id) == (name, own_id) and not it.archived]

    def can_read(self, channel: str) -> bool:
        return _is_readable(int(channel), self._client.get_channel(int(channel)))

    async def can_read_archived(self, channel: str) -> bool:
        with suppress(*SEND_ERRORS):
            return _is_readable(int(channel), await self._find(int(channel)))
        return False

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
        known = parent.guild.me and parent.guild.roles
        return parent.permissions_for(parent.guild.me) if known else discord.Permissions.all()


def _is_readable(channel: int, place: object) -> bool:
    interaction = answering.get()
    if not (interaction and isinstance(interaction.user, discord.Member)):
        return False
    if isinstance(place, discord.Thread):
        place = None if place.is_private() else place.parent
    return channel == interaction.channel_id or (
        isinstance(place, discord.abc.GuildChannel) and place.permissions_for(interaction.user).view_channel
    )


@contextmanager
def _as_no_thread() -> Iterator[None]:
    """Put Discord's refusals and failures into words."""
    try:
        yield
    except discord.Forbidden:
        raise NoThread(_hindrance(discord.Permissions.none())) from None
    except SEND_ERRORS as error:
        said = f" ({error.text})" if isinstance(error, discord.HTTPException) and error.text else ""
        raise NoThread(f"Discord wouldn't open a thread just now{said}.") from None


def _hindrance(rights: discord.Permissions) -> str | None:
    needed = {
        "Create Public Threads": rights.create_public_threads,
        "Send Messages in Threads": rights.send_messages_in_threads,
    }
    lacking = [name for name, held in needed.items() if not held]
    return f"I can't open a thread here until I am given {listed(lacking)}." if lacking else None
