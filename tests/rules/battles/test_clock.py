import pytest

from rules.battles.clock import clock_seconds, duration
from rules.core.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("30s", 30),
        ("12h", 43200),
        ("2d", 172800),
        (" 2 Days ", 172800),
        ("1h 30m", 5400),
        ("1,5 hrs", 5400),
        ("90 mins", 5400),
    ],
)
def test_a_clock_is_read_as_people_type_it(typed, seconds):
    assert clock_seconds(typed) == seconds


@pytest.mark.parametrize("typed", ["", "30", "soon", "-1d", "1s", "15d", "2 weeks", "1d x"])
def test_one_with_no_unit_or_out_of_range_is_refused(typed):
    with pytest.raises(Refusal, match="A clock"):
        clock_seconds(typed)


def test_a_length_is_said_in_words():
    assert (duration(5400), duration(172800)) == ("1 hour and 30 minutes", "2 days")
