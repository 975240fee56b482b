"""Where leaders' values settle after many losses, as the manual gives it."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.models.state import Table
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.morale.trials import successor_lv

# Worked out from the table: as many leaders go from each value to the next as come back.
SETTLED = {"Untrained": (0, 0, 1), "Green": (0, 1, 3), "Regular": (1, 5, 5), "Veteran": (3, 6, 2), "Elite": (1, 1, 0)}


@pytest.mark.parametrize("quality", SETTLED)
def test_one_more_loss_leaves_the_settled_mix_as_it_is(quality):
    rules, mix, after = rules_of(Table()), Counter(dict(enumerate(SETTLED[quality], start=1))), Counter()
    for fallen, face in product(mix, range(1, 7)):
        after[successor_lv(rules, fallen, face + rules.quality[quality].succession)] += Fraction(mix[fallen], 6)
    assert after == mix
