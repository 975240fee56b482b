from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import chances
from rules.dice.expressions import Silhouette, Sum, Term, Threshold
from rules.dice.notation import parse
from rules.dice.silhouette import read, total
from rules.odds import sums
from rules.odds.tally import MAX_BANDS
from rules.odds.totals import total_odds


def odds(typed, chips=0):
    reading = parse(typed)
    return total_odds(reading.roll, reading.against, chips)


def oracle(dice):
    """The same roll as an icepool die."""
    match dice:
        case Threshold(value):
            return icepool.Die([value])
        case Silhouette(0, modifier):
            return icepool.d6.lowest(2).map(lambda low: 0 if low == 1 else max(0, low + modifier))
        case Silhouette(level, modifier):
            best = icepool.Die([1])
            for _ in range(level):
                best = icepool.map(lambda old, new: old + 1 if min(old, new) >= 6 else max(old, new), best, icepool.d6)
            return best.map(lambda high: 0 if high == 1 else max(0, high + modifier))
    return sum((_term(term) * term.sign for term in dice.terms), icepool.Die([dice.modifier]))


def _term(term):
    die = icepool.d(term.sides)
    return (die.lowest if term.lowest else die.highest)(term.number, term.keep) if term.keep else term.number @ die


def reaching(dice, sides, value, goal, chips):
    """By playing out every throw: the chance of reaching the goal for one who re-rolls the lowest die until then."""

    @cache
    def onward(faces, left):
        if value(faces) >= goal or not left:
            return Fraction(value(faces) >= goal)
        return sum(onward(tuple(sorted([*faces[1:], new])), left - 1) for new in range(1, sides + 1)) / sides

    return sum(onward(tuple(sorted(faces)), chips) for faces in product(range(1, sides + 1), repeat=dice)) / sides**dice


@st.composite
def terms(draw):
    number = draw(st.integers(1, 6))
    keep = draw(st.none() | st.integers(1, number))
    return Term(number, draw(st.integers(1, 12)), draw(st.sampled_from([1, -1])), keep, draw(st.booleans()))


any_sum = st.builds(Sum, st.lists(terms(), min_size=1, max_size=3).map(tuple), st.integers(-9, 9))
any_roll = any_sum | st.builds(Silhouette, st.integers(0, 30), st.integers(-9, 9))


@pytest.mark.parametrize(
    ("level", "published"),
    [
        (2, [2.78, 8.33, 13.89, 19.44, 25.00, 27.78, 2.78]),
        (3, [0.46, 3.24, 8.80, 17.13, 28.24, 34.72, 6.94, 0.46]),
    ],
)
def test_john_kims_table(level, published):
    found = odds(str(level))
    assert [round(float(band.chance) * 100, 2) for band in found.bands] == published
    assert found.fumble == found.bands[0].chance


@pytest.mark.parametrize("level", range(6))
def test_a_pool_shows_what_every_throw_reads_as(level):
    throws = list(product(range(1, 7), repeat=level or 2))
    shown = Counter(read(faces, unskilled=not level) for faces in throws)
    assert chances.silhouette(level) == {result: Fraction(ways, len(throws)) for result, ways in shown.items()}


@given(any_roll, any_roll | st.builds(Threshold, st.integers(0, 20)))
def test_every_figure_equals_icepools(roll, against):
    found, own, other = total_odds(roll, against, 0), oracle(roll), oracle(against)
    margin = own - other
    assert found.plain.success == margin.probability(">", 0)
    assert found.draw == margin.probability(0)
    assert found.average == own.mean()
    listed = margin if found.margins else own
    assert len(found.bands) <= MAX_BANDS
    assert sum(band.chance for band in found.bands) == 1
    for band, at_least in zip(found.bands, found.plain.at_least, strict=True):
        assert at_least == listed.probability(">=", band.low)
        assert band.chance == at_least - listed.probability(">", band.high)


@pytest.mark.parametrize("typed", ["20d20kh10", "30d6kl7-12d10kh11", "3d200kh2", "40d30+d1000"])
def test_big_sums_equal_icepools(typed):
    dice = parse(typed).roll
    tally, expected = sums.tally(dice), oracle(dice)
    assert tally.totals == list(expected.outcomes())
    assert [Fraction(ways, tally.throws) for ways in tally.ways] == list(expected.probabilities())


@pytest.mark.parametrize(("level", "chips"), [(0, 1), (0, 3), (1, 1), (1, 2), (2, 3), (3, 1), (5, 2)])
@pytest.mark.parametrize("modifier", [-3, 1])
def test_silhouette_rerolls_equal_playing_them_out(level, chips, modifier):
    found = total_odds(Silhouette(level, modifier), None, chips)

    def value(faces):
        return total(read(faces, unskilled=not level), modifier)

    assert list(found.rerolled.at_least) == [reaching(level or 2, 6, value, band.low, chips) for band in found.bands]


def test_rerolls_are_chosen_with_the_opposing_roll_known():
    expected = sum(
        chance * reaching(2, 6, lambda faces: total(read(faces), 1), total(shown, 0) + 1, 2)
        for shown, chance in chances.silhouette(3).items()
    )
    assert odds("2+1 vs sil3", chips=2).rerolled.success == expected


def test_a_sums_rerolls_go_to_its_biggest_added_dice():
    def kept(faces):
        return sum(faces[1:])

    expected = sum(reaching(3, 8, kept, 10 - small + taken, 2) for small in range(1, 5) for taken in range(1, 11)) / 40
    found = odds("d4+3d8kh2-d10 vs 9", chips=2)
    assert found.rerolled.success == expected
    assert found.bought is None


@pytest.mark.parametrize(
    ("typed", "bigger"), [("0 vs 3", "1 vs 3"), ("3-1 vs 2+1", "4-1 vs 2+1"), ("29 vs 9", "30 vs 9")]
)
def test_an_extra_die_raises_the_level(typed, bigger):
    reading = parse(bigger)
    margin = oracle(reading.roll) - oracle(reading.against)
    assert odds(typed, chips=1).bought.success == margin.probability(">", 0)


def test_only_an_extra_die_can_add_a_six():
    found = odds("2 vs 7", chips=1)
    assert (found.bought.success, found.rerolled.success) == (Fraction(1, 216), 0)


def test_a_full_pool_has_rerolls_but_no_extra_dice():
    found = odds("30 vs 12", chips=30)
    assert found.bought is None
    assert found.rerolled.success == (60 @ (icepool.d6 == 6)).probability(">=", 8)


@pytest.mark.parametrize("threshold", [11, 12, 50])
def test_no_band_holds_both_successes_and_failures(threshold):
    assert threshold + 1 in [band.low for band in odds(f"d100 vs {threshold}").bands]
