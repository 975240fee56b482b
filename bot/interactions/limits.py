"""Turning away repeated deliveries and floods before they reach a table."""

from collections import deque
from collections.abc import Iterable
from math import ceil

from cachetools import FIFOCache, TTLCache

from rules.core.people import UserId
from rules.core.refusals import Refusal

REMEMBERED = 10_000  # interactions, and people
MINUTE = 60


class Limits:
    """Which interactions have been seen, and how many commands each person gave in the last minute."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._seen: FIFOCache[str, None] = FIFOCache(REMEMBERED)
        self._recent: TTLCache[UserId, deque[float]] = TTLCache(REMEMBERED, ttl=MINUTE)

    def remember(self, interactions: Iterable[str]) -> None:
        self._seen.update(dict.fromkeys(interactions))

    def is_repeat(self, interaction: str) -> bool:
        """Whether the interaction has been seen before. From now on it has."""
        seen = interaction in self._seen
        self._seen[interaction] = None
        return seen

    def count(self, user: UserId, now: float) -> None:
        """Count a command against the person's limit, or refuse it."""
        if not self._per_minute:
            return
        times = self._recent.get(user) or deque(maxlen=self._per_minute)
        if len(times) == self._per_minute and times[0] > now - MINUTE:
            wait = ceil(times[0] + MINUTE - now)
            raise Refusal(f"That is more than {self._per_minute} commands in a minute. Try again in {wait} s.")
        times.append(now)
        self._recent[user] = times
