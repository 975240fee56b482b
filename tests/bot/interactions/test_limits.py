import pytest

from bot.interactions.limits import REMEMBERED, Limits
from rules.core.refusals import Refusal


def test_the_limit_is_over_any_minute_and_refusals_dont_count():
    limits = Limits(per_minute=2)
    limits.count("ann", 0)
    limits.count("ann", 30)
    with pytest.raises(Refusal, match="Try again in 1 s"):
        limits.count("ann", 59.5)
    limits.count("bob", 59.5)
    limits.count("ann", 60)
    with pytest.raises(Refusal, match="Try again in 29 s"):
        limits.count("ann", 61)


def test_only_the_latest_interactions_are_remembered():
    limits = Limits(per_minute=0)
    assert not any(limits.is_repeat(str(number)) for number in range(REMEMBERED + 1))
    assert limits.is_repeat("1")
    assert not limits.is_repeat("0")
