"""One interaction, and all that the bot sends for it."""

import asyncio
import time

from tests.loopback.payloads import EPHEMERAL, parts

PATIENCE = 60  # seconds before a test gives up


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Exchange:
    """Awaiting it waits for the first message."""

    def __init__(self, event):
        self.event = event
        self.messages = []
        self.files = {}
        self.callbacks = 0
        self.seconds = None  # until it was acknowledged
        self.shown = None  # and until its first message came
        self.finished = None  # and its latest
        self.deferred_privately = 0
        self._began = time.perf_counter()
        self._answered = asyncio.Event()

    def __await__(self):
        yield from asyncio.wait_for(self._answered.wait(), PATIENCE).__await__()
        return self

    @property
    def text(self):
        return "\n".join(part["content"] for part in parts(self.messages) if part.get("content"))

    @property
    def private(self):
        return all(message["flags"] & EPHEMERAL for message in self.messages)

    def acknowledge(self):
        """Whether this is the first callback. Discord takes only one."""
        self.callbacks += 1
        if self.callbacks == 1:
            self.seconds = time.perf_counter() - self._began
        return self.callbacks == 1

    def receive(self, message, files):
        self.finished = time.perf_counter() - self._began
        self.shown = self.shown or self.finished
        self.messages.append(message)
        self.files |= files
        self._answered.set()

    def button(self, label):
        """The message that has the button, and what pressing it sends."""
        return next(
            (message, {"custom_id": part["custom_id"], "component_type": part["type"]})
            for message in self.messages
            for part in parts(message["components"])
            if label in (part.get("label"), part.get("placeholder"))
        )

    async def says(self, text):
        await until(lambda: text in self.text)
        return self
