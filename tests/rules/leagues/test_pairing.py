"""Whole seasons of pairings, for 2 to 64 players."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from math import ceil, log2
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.leagues import pairing


def people(count):
    return [f"p{number}" for number in range(count)]


def leads(past):
    """How many more games each has had on the first side than on the second."""
    lead = Counter()
    for first, second in (pair for pair in past if pair[1:]):
        lead.update({first: 1, second: -1})
    return lead


def is_a_round(pairs, players):
    byes = sum(len(pair) == 1 for pair in pairs)
    return sorted(user for pair in pairs for user in pair) == sorted(players) and byes == len(players) % 2


def repeats(pairs, past):
    return set(map(frozenset, pairs)) & set(map(frozenset, past))


def can_avoid_repeats(players, past):
    """By trying every way, with no library."""
    met = set(map(frozenset, past))

    @cache
    def pairable(left):
        if not left:
            return True
        first, *rest = left
        if len(left) % 2 and frozenset([first]) not in met and pairable(tuple(rest)):
            return True
        return any({first, it} not in met and pairable(tuple(x for x in rest if x != it)) for it in rest)

    return pairable(tuple(players))


def swiss_season(players, rounds, chance):
    points, past = dict.fromkeys(players, 0), []
    for _ in range(rounds):
        pairs = pairing.swiss(points, past)
        yield pairs, list(past)
        past += pairs
        for pair in pairs:
            for user, won in zip(pair, chance.choice([(3, 0), (0, 3), (1, 1)]) if pair[1:] else (3,), strict=True):
                points[user] += won


@pytest.mark.parametrize("count", range(2, 65))
def test_in_a_round_robin_everybody_meets_once_and_shares_byes_and_sides(count):
    players, rounds, past = people(count), count - 1 + count % 2, []
    for number in range(1, rounds + 1):
        pairs = pairing.round_robin(players, past, number, rounds)
        assert is_a_round(pairs, players)
        past += pairs
        assert all(abs(lead) <= 2 for lead in leads(past).values())
    byes = [(user,) for user in players] if count % 2 else []
    assert Counter(map(frozenset, past)) == Counter(map(frozenset, [*combinations(players, 2), *byes]))
    assert {abs(lead) for lead in leads(past).values()} == {0 if count % 2 else 1}
    for user in players:  # each has the same side twice running once at most
        sides = [pair.index(user) for pair in past if user in pair and pair[1:]]
        assert sum(one == other for one, other in pairwise(sides)) <= 1


@pytest.mark.heavy
@settings(max_examples=30)
@given(st.integers(2, 64), st.integers(0, 999))
@example(2, 0)
@example(3, 0)
@example(63, 0)
@example(64, 0)
def test_a_swiss_season_has_no_second_meeting_or_bye_and_shares_sides(count, seed):
    players = people(count)
    for pairs, past in swiss_season(players, ceil(log2(count)), Random(seed)):
        assert is_a_round(pairs, players)
        assert not repeats(pairs, past)
        assert all(abs(lead) <= 2 for lead in leads(past + pairs).values())


@settings(max_examples=40)
@given(st.integers(2, 10), st.integers(0, 999))
def test_past_its_length_a_swiss_repeats_only_when_it_must(count, seed):
    players = people(count)
    for pairs, past in swiss_season(players, count + 1, Random(seed)):
        assert bool(repeats(pairs, past)) != can_avoid_repeats(players, past)


def test_a_swiss_pairs_by_points_and_gives_the_bye_to_the_last():
    pairs = pairing.swiss({"a": 6, "b": 3, "c": 0, "d": 6, "e": 3}, [])
    assert set(map(frozenset, pairs)) == {frozenset("ad"), frozenset("be"), frozenset("c")}


@settings(max_examples=60)
@given(st.integers(3, 10), st.lists(st.integers(2, 9), min_size=1, max_size=3))
def test_latecomers_to_a_round_robin_bring_no_repeat_that_could_be_avoided(count, arrivals):
    players, rounds, past = people(count), count - 1 + count % 2, []
    for number in range(1, rounds + 1):
        players = people(len(players) + arrivals.count(number))
        pairs = pairing.round_robin(players, past, number, rounds)
        assert is_a_round(pairs, players)
        assert bool(repeats(pairs, past)) != can_avoid_repeats(players, past)
        past += pairs
        assert all(abs(lead) <= 3 for lead in leads(past).values())


def test_a_latecomer_takes_the_byes_that_are_left_and_changes_no_other_game():
    for number in range(2, 8):
        planned = pairing.round_robin(people(7), [], number, 7)
        pairs = pairing.round_robin(people(8), [], number, 7)
        assert [tuple(user for user in pair if user != "p7") for pair in pairs] == planned
