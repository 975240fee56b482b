"""What the application asks of Discord beyond a reply. The client provides it."""

from typing import Protocol

from rules.core.refusals import Refusal


class NoThread(Refusal):
    """No thread can be opened there. The message says why, and what would help."""


class Places(Protocol):
    """The channels and threads of the servers that the bot is in."""

    async def open_thread(self, channel: str, name: str) -> str:
        """A new public thread of that channel, or of its parent if it is a thread itself. Returns its id."""

    def can_read(self, channel: str) -> bool:
        """Whether the person who is being answered may read that channel of the server that they are in."""
