from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.expressions import Pool, Threshold
from rules.dice.ladder import LADDER, success
from rules.odds.pools import pool_odds


def played_out(dice, number, rerolls):
    """Every throw, with each re-roll spent on the biggest die that has failed."""
    chances = Counter()

    def play(faces, chance, left):
        failed = [place for place, face in enumerate(faces) if face <= number]
        if not (left and failed) or success(faces, number) == "major":
            chances[success(faces, number)] += chance
            return
        place = max(failed, key=dice.__getitem__)
        for new in range(1, dice[place] + 1):
            play((*faces[:place], new, *faces[place + 1 :]), chance / dice[place], left - 1)

    for faces in product(*(range(1, sides + 1) for sides in dice)):
        play(faces, Fraction(1, prod(dice)), rerolls)
    return chances


def test_the_dice_all_face_one_roll():
    expected = {"none": Fraction(27, 160), "minor": Fraction(93, 320), "major": Fraction(173, 320)}
    assert pool_odds(Pool((8, 12, 10)), Pool((8,))) == expected


@pytest.mark.parametrize(("own", "other", "published"), [(8, 8, 43.8), (12, 4, 79.2), (4, 12, 12.5)])
def test_one_die_against_another(own, other, published):
    assert round(float(pool_odds(Pool((own,)), Pool((other,)))["minor"]) * 100, 1) == published


@settings(max_examples=40)
@given(st.lists(st.sampled_from(LADDER), min_size=1, max_size=3), st.integers(0, 12), st.integers(0, 2))
def test_rerolls_equal_playing_them_out(dice, number, rerolls):
    assert Counter(pool_odds(Pool(tuple(dice)), Threshold(number), rerolls)) == played_out(dice, number, rerolls)
