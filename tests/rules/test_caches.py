"""The caches that all tables share."""

import gc
from itertools import islice

import pytest

import rules.catalog  # noqa: F401
from rules.battles.stock import stock_scenario
from rules.computer.matches import plays
from rules.engine.models.state import Table


def tables_of(name):
    gc.collect()
    tables = (it for it in gc.get_objects() if Table in type(it).__mro__)  # isinstance is slow for a model
    return sum(bool(it.battle) and it.battle.name == name for it in tables)


@pytest.mark.parametrize("scenario", ["patrol", "firefight"])
def test_none_keeps_a_table_or_a_view_alive(scenario):
    steps = list(islice(plays(stock_scenario(scenario, "seed").but(name="Gone"), ("veteran", "veteran"), "seed"), 40))
    assert steps[-1].outcome.table.round and tables_of("Gone") >= len(steps) / 2
    del steps
    assert not tables_of("Gone")
