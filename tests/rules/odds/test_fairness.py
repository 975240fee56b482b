import random
from collections import Counter

import pytest

from rules.odds.fairness import as_uneven, chi_squared_tail


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (11.070, 5, 0.05), (20.515, 5, 0.001), (4.865, 10, 0.9), (124.342, 100, 0.05)],
)
def test_the_textbook_critical_values(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_die_needs_five_throws_for_each_face():
    assert as_uneven({6: Counter({6: 29}), 1: Counter({1: 500})}) is None
    assert as_uneven({6: Counter({6: 30})}) < 1e-20
    assert as_uneven({6: Counter(dict.fromkeys(range(1, 7), 5))}) == 1


def test_fair_dice_are_called_unusual_one_time_in_twenty():
    dice = random.Random(1)
    sessions = ({n: Counter(dice.choices(range(1, n + 1), k=5 * n)) for n in (4, 6, 10)} for _ in range(2000))
    assert 70 <= sum(as_uneven(thrown) < 0.05 for thrown in sessions) <= 130
