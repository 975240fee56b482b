"""The interface by which the application opens threads, and asks who can read a channel."""

from typing import Protocol

from rules.core.refusals import Refusal


class NoThread(Refusal):
    """No thread can be opened there. The message says why, and what would help."""


class Places(Protocol):
    """The channels and threads of the servers that the bot is in."""

    async def open_thread(self, channel: str, name: str) -> str:
        """A new public thread of that channel, or of its parent if it is a thread itself. Returns its id."""

    async def thread_hindrance(self, channel: str) -> str | None:
        """What must be granted before a thread can be opened there. It raises `NoThread` if none ever can be."""

    def own_threads(self, channel: str, name: str) -> list[str]:
        """The ids of the channel's threads of that name that the bot has opened, unless they are archived."""

    async def can_read_archived(self, channel: str) -> bool:
        """As `can_read`, but for a thread that may be archived, which takes a call to Discord."""

    def can_read(self, channel: str) -> bool:
        """Whether the person who is being answered may read that channel of the server that they are in."""
