from collections import Counter
from itertools import product

import pytest

from rules.dice.ladder import success
from rules.dice.silhouette import Check, Modifier

# John H. Kim's table: percent for results 1 to 8, where 1 is the fumble.
PUBLISHED = {
    2: [2.78, 8.33, 13.89, 19.44, 25.00, 27.78, 2.78, 0],
    3: [0.46, 3.24, 8.80, 17.13, 28.24, 34.72, 6.94, 0.46],
}


@pytest.mark.parametrize("dice", PUBLISHED)
def test_every_throw_adds_up_to_the_published_table(dice):
    results = Counter(Check(faces).natural or 1 for faces in product(range(1, 7), repeat=dice))
    assert [round(100 * results[result] / 6**dice, 2) for result in range(1, 9)] == PUBLISHED[dice]


@pytest.mark.parametrize(
    ("faces", "modifier", "unskilled", "total", "fumble"),
    [
        pytest.param((2, 5, 3), 1, False, 6, False, id="the highest die and the modifier"),
        pytest.param((6, 6, 6), 0, False, 8, False, id="each further six adds 1"),
        pytest.param((2, 1), -3, False, 0, False, id="below 0 is 0, and no fumble"),
        pytest.param((1, 1, 1), 4, False, 0, True, id="all ones ignores modifiers"),
        pytest.param((1,), 0, False, 0, True, id="one die fumbles on a 1"),
        pytest.param((5, 3), 1, True, 4, False, id="unskilled takes the lower"),
        pytest.param((6, 1), 2, True, 0, True, id="unskilled fumbles on any 1"),
        pytest.param((6, 6), 0, True, 6, False, id="unskilled sixes make 6"),
    ],
)
def test_reads_a_roll(faces, modifier, unskilled, total, fumble):
    check = Check(faces, (Modifier(modifier, ""),), unskilled)
    assert (check.total, check.fumble) == (total, fumble)


@pytest.mark.parametrize(("faces", "result"), [((4, 3), "none"), ((5, 4), "minor"), ((5, 5, 9), "major")])
def test_a_stargrunt_die_must_beat_the_opposing_roll(faces, result):
    assert success(faces, 4) == result
