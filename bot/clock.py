"""One side's clock, as a value. Times are Unix times, and lengths are in seconds."""

from typing import NamedTuple, Self

from rules.battles.clock import RESERVE
from rules.engine.models.battle import Battle

DAY = 24 * 60 * 60
MOST_AWAY = 14 * DAY  # in one battle


class SideClock(NamedTuple):
    """A side's clock. It runs once the side's call is delivered, unless the battle is paused or the side away."""

    turn: str = ""  # its name, while the game waits for the side
    called: bool = False
    since: float | None = None  # when it last began to run, or will once its side is back
    spent: float = 0  # on this turn, before that
    reserve_spent: float = 0
    missed: int = 0  # turns in a row or, in a battle with no clock, the reminders that it has had for `turn`
    away_until: float | None = None
    away_spent: float = 0  # with all that is booked

    def reserve(self, battle: Battle) -> float:
        """What was left of it when this turn began."""
        return RESERVE * battle.clock - self.reserve_spent

    def due(self, battle: Battle) -> float | None:
        """When the turn's time and the reserve are both out."""
        return None if (start := self.reserve_from(battle)) is None else start + self.reserve(battle)

    def reserve_from(self, battle: Battle) -> float | None:
        """When the turn's own time is out."""
        return None if self.since is None else self.since + battle.clock - self.spent

    def reminders_for(self, turn: str) -> int:
        return self.missed if turn == self.turn else 0

    def is_away(self, now: float) -> bool:
        return self.away_until is not None and now < self.away_until

    def at_turn(self, turn: str, battle: Battle, now: float, *, by_undo: bool = False) -> Self:
        """The last turn is over, and whatever it took beyond its own time comes out of the reserve.

        A turn that an undo brings back has only the time that it had left.
        """
        took = self._stopped(now).spent
        over = min(self.reserve(battle), max(0, took - battle.clock))
        spent = 0 if turn and not by_undo else min(took, battle.clock)
        return self._replace(turn=turn, called=False, since=None, spent=spent, reserve_spent=self.reserve_spent + over)

    def uncalled(self, now: float) -> Self:
        """It stands until its side has been called again."""
        return self._stopped(now)._replace(called=False)

    def after_call(self, battle: Battle, now: float) -> Self:
        if self.called or not self.turn or battle.paused or not battle.clock:
            return self
        return self._replace(called=True, since=max(now, self.away_until or now))

    def away(self, until: float, now: float) -> Self:
        """Away until then, or for as long as is left. What was booked before and hasn't been used is given back."""
        spent = self.away_spent - max(0, (self.away_until or now) - now)
        back = now + max(0, min(until - now, MOST_AWAY - spent))
        since = None if self.since is None else back
        return self._stopped(now)._replace(since=since, away_until=back, away_spent=spent + back - now)

    def _stopped(self, now: float) -> Self:
        return self._replace(since=None, spent=self.spent + (0 if self.since is None else max(0, now - self.since)))
