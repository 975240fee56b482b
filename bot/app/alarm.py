"""Wakes the timekeeper or the secretary, which otherwise sleep until the next time that they know of."""

import asyncio


class Alarm:
    """Wakes a background task early, and tells it for which tables or leagues. Times are Unix times."""

    def __init__(self) -> None:
        self._tables: dict[str, None] = {}
        self._soonest = float("inf")
        self._until = float("-inf")
        self._sleeping: asyncio.Task[None] | None = None

    def ring_for(self, table_id: str) -> None:
        """Have the table's posts sent, and any turn of the bot's played, at once."""
        self._tables[table_id] = None
        self.ring_by(0)

    def ring_by(self, time: float) -> None:
        """Say that something has been stored that is due then."""
        self._soonest = min(self._soonest, time)
        if self._sleeping and time < self._until:
            self._sleeping.cancel()

    def answer(self) -> list[str]:
        """The tables that it has rung for. The timekeeper is about to read all that is stored."""
        tables, self._tables, self._soonest = list(self._tables), {}, float("inf")
        return tables

    async def sleep(self, now: float, until: float) -> None:
        """Until then, or until it rings."""
        self._until = min(until, self._soonest)
        self._sleeping = asyncio.create_task(asyncio.sleep(self._until - now))
        try:
            await asyncio.wait([self._sleeping])
        finally:
            self._sleeping.cancel()
