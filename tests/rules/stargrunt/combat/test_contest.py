import pytest

from rules.stargrunt.combat.casualties import count_hits, harm
from rules.stargrunt.combat.contest import Die
from tests.rules.stargrunt.conftest import RULES


@pytest.mark.parametrize(
    ("armor", "shifts", "impact", "expected"),
    [
        (8, [3], 10, (12, 8)),  # the published example
        (8, [2], 10, (12, 10)),
        (6, [-3], 8, (4, 12)),
        (12, [1, -1], 8, (12, 8)),  # netted before anything overflows
        (4, [-2, 1], 8, (4, 10)),
        (12, [3], 6, (12, 4)),  # what overflows both is lost
        (4, [-3], 12, (4, 12)),
    ],
)
def test_an_open_shift_moves_the_opponents_die(armor, shifts, impact, expected):
    die = Die("armor", "", armor)
    for steps in shifts:
        die = die.shifted(steps, "")
    assert (die.sides, Die("impact", "", impact).open_to(die).sides) == expected


def test_18_against_a_d8_is_two_hits_and_a_third_on_1_or_2():
    assert [count_hits(18, 8, face) for face in range(1, 9)] == [3, 3, 2, 2, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("impact", "armor", "expected"),
    [(3, 5, "none"), (5, 5, "none"), (6, 5, "wound"), (8, 4, "wound"), (9, 4, "kill")],
)
def test_higher_wounds_and_more_than_double_kills(impact, armor, expected):
    assert harm(impact, armor, RULES.casualties.kill_multiple) == expected
