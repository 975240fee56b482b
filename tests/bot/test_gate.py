import pytest

from bot.gate import REMEMBERED, Gate
from rules.core.refusals import Refusal


def test_the_limit_is_over_any_minute_and_refusals_dont_count():
    gate = Gate(per_minute=2)
    gate.count("ann", 0)
    gate.count("ann", 30)
    with pytest.raises(Refusal, match="Try again in 1 s"):
        gate.count("ann", 59.5)
    gate.count("bob", 59.5)
    gate.count("ann", 60)
    with pytest.raises(Refusal, match="Try again in 29 s"):
        gate.count("ann", 61)


def test_only_the_latest_interactions_are_remembered():
    gate = Gate(per_minute=0)
    assert not any(gate.is_repeat(str(number)) for number in range(REMEMBERED + 1))
    assert gate.is_repeat("1")
    assert not gate.is_repeat("0")
