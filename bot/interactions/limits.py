"""What is turned away before it reaches a table: repeated deliveries and floods."""

from collections import OrderedDict, deque
from collections.abc import Iterable
from math import ceil

from rules.core.people import UserId
from rules.core.refusals import Refusal

REMEMBERED = 10_000
MINUTE = 60


class Limits:
    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._seen: OrderedDict[str, None] = OrderedDict()
        self._recent: OrderedDict[UserId, deque[float]] = OrderedDict()  # least lately active first

    def remember(self, interactions: Iterable[str]) -> None:
        self._seen.update(dict.fromkeys(interactions))

    def is_repeat(self, interaction: str) -> bool:
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def count(self, user: UserId, now: float) -> None:
        """Count a command against the person's limit, or refuse it."""
        if not self._per_minute:
            return
        while self._recent and next(iter(self._recent.values()))[-1] <= now - MINUTE:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=self._per_minute))
        if len(times) == self._per_minute and times[0] > now - MINUTE:
            wait = ceil(times[0] + MINUTE - now)
            raise Refusal(f"That is more than {self._per_minute} commands in a minute. Try again in {wait} s.")
        times.append(now)
        self._recent.move_to_end(user)
