"""A league's table: by points, then head to head, then strength left."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.people import UserId
from rules.leagues.league import League, Outcome

POINTS: dict[Outcome, int] = {"win": 3, "draw": 1, "loss": 0}


class Standing(NamedTuple):
    """One member's row."""

    rank: int  # those who are level in everything share one
    user: UserId
    won: int
    drawn: int
    lost: int
    points: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class _Entry(NamedTuple):
    opponent: UserId | None
    outcome: Outcome
    strength: float


def standings(league: League) -> list[Standing]:
    entries = defaultdict(list)
    for user, entry in _entries(league):
        entries[user].append(entry)
    points = {user: sum(POINTS[it.outcome] for it in entries[user]) for user in league.members}

    def merit(user: UserId) -> tuple[int, int, float]:
        against_equals = (it for it in entries[user] if it.opponent and points[it.opponent] == points[user])
        head_to_head = sum(POINTS[it.outcome] for it in against_equals)
        return points[user], head_to_head, round(sum(it.strength for it in entries[user]), 6)

    merits, rows = {user: merit(user) for user in league.members}, []
    for user in sorted(merits, key=merits.__getitem__, reverse=True):
        rank, tally = 1 + sum(it > merits[user] for it in merits.values()), Counter(it.outcome for it in entries[user])
        rows.append(Standing(rank, user, tally["win"], tally["draw"], tally["loss"], points[user]))
    return rows


def champions(league: League) -> list[UserId]:
    """Those at the top, if they have any points."""
    return [row.user for row in standings(league) if row.rank == 1 and row.points]


def _entries(league: League) -> Iterator[tuple[UserId, _Entry]]:
    for match in league.matches:
        if result := match.result:
            for user, outcome, strength in zip(match.players, result.outcomes, result.strength, strict=True):
                yield user, _Entry(match.opponent_of(user), outcome, strength)
