"""Pairs a round. Each pairing is two players in the order of their sides, or one who has the bye."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from rules.core.people import UserId

Pairing: TypeAlias = tuple[UserId, ...]

_NOBODY = ""  # whoever meets it has the bye
_TIER = 10**9  # more than a round's costs of one kind add up to, so that each kind outweighs all after it
_MOST_LEAD = 2  # games more on one side than on the other


def round_robin(players: Sequence[UserId], past: Sequence[Pairing], number: int, rounds: int) -> list[Pairing]:
    """Round `number` of the all-play-all that `rounds` suits, with as few changes as make room for any latecomers."""
    planned = _circle(_even(players)[: rounds + 1], number)
    if len(players) <= rounds + 1:
        return planned
    kept = set(map(frozenset, planned))
    return _matched(players, past, lambda one, other: {one, other} not in kept)


def swiss(points: Mapping[UserId, int], past: Sequence[Pairing]) -> list[Pairing]:
    """Those who are nearest in points meet, and the bye goes to whoever has fewest."""
    scores = {**points, _NOBODY: -1}
    return _matched(list(points), past, lambda one, other: (scores[one] - scores[other]) ** 2)


def with_sides(one: UserId, other: UserId, past: Sequence[Pairing]) -> Pairing:
    """The first side goes to whoever has had it less, and then less lately."""

    def claim(user: UserId) -> tuple[int, list[int]]:
        sides = _sides(user, past)
        return sum(sides), sides[::-1]

    return tuple(sorted((one, other), key=claim))


def _circle(seats: Sequence[UserId], number: int) -> list[Pairing]:
    """The last seat stays put and the rest turn. As de Werra showed, this way round they alternate sides best."""
    *ring, pivot = seats
    turn, size = number - 1, len(ring)
    pairs = [
        (ring[turn % size], pivot),
        *((ring[(turn + k) % size], ring[(turn - k) % size]) for k in range(1, len(seats) // 2)),
    ]
    return [_real(pair[::-1] if (step or turn) % 2 else pair) for step, pair in enumerate(pairs)]


def _matched(
    players: Sequence[UserId], past: Sequence[Pairing], misfit: Callable[[UserId, UserId], int]
) -> list[Pairing]:
    """The pairs with fewest second meetings and byes, then with nobody far more on one side, then that fit best."""
    import networkx  # here, as it takes 16 MiB that a bot with no such league needn't spend

    seats, met = _even(players), Counter(map(frozenset, past))
    leads = {user: sum(_sides(user, past)) for user in seats}

    def cost(one: UserId, other: UserId) -> int:
        alike = leads[one] * leads[other] > 0  # so one of them must go further ahead
        lopsided = alike and min(abs(leads[one]), abs(leads[other])) >= _MOST_LEAD
        faults = met[frozenset(_real((one, other)))], lopsided, misfit(one, other), alike
        return sum(fault * _TIER**tier for tier, fault in enumerate(reversed(faults)))

    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost(seats[a], seats[b])) for a, b in combinations(range(len(seats)), 2))
    pairs = (_real(seats[seat] for seat in pair) for pair in sorted(map(sorted, networkx.min_weight_matching(graph))))
    return [with_sides(pair[0], pair[1], past) if pair[1:] else pair for pair in pairs]


def _sides(user: UserId, past: Sequence[Pairing]) -> list[int]:
    """1 for each game on the first side, and -1 for each on the second."""
    return [1 if pair[0] == user else -1 for pair in past if user in pair and pair[1:]]


def _even(players: Sequence[UserId]) -> list[UserId]:
    return [*players, _NOBODY] if len(players) % 2 else list(players)


def _real(seats: Iterable[UserId]) -> Pairing:
    return tuple(user for user in seats if user != _NOBODY)
