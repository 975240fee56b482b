from itertools import islice

import pytest

from rules.battles.stock import stock_scenario
from rules.computer import matches
from rules.core.refusals import Refusal
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.running import perform, step


def dice(origin):
    return SeededDice(b"step", b"step", origin)


def orders_of(name, monkeypatch):
    """The first orders of a battle's fighting, each with its table, actor and origin."""
    given = []

    def noted(order, ctx):
        given.append((ctx.table, order, ctx.actor, ctx.origin))
        return perform(order, ctx)

    monkeypatch.setattr(matches, "perform", noted)
    list(islice(matches.steps(stock_scenario(name, "step"), ("rookie", "rookie"), "step"), 70))
    return [each for each in given if each[0].round]


@pytest.mark.parametrize("name", ["patrol", "firefight"])
def test_a_step_leads_where_the_order_would_with_no_fog(name, monkeypatch):
    compared = 0
    for table, order, actor, origin in orders_of(name, monkeypatch):
        clear = table.but(settings=table.settings.but(fog="off"))
        assert step(table, order, actor, dice(origin), origin) == (
            perform(order, ActionContext(clear, actor, origin, dice(origin))).table
        )
        compared += 1
    assert compared > 30


def test_a_step_refuses_an_order_that_is_out_of_turn(monkeypatch):
    given = orders_of("patrol", monkeypatch)
    table, order, actor, origin = next(each for each in given if type(each[1]).__name__ == "EndActivation")
    after = step(table, order, actor, dice(origin), origin)
    with pytest.raises(Refusal):
        step(after, order, actor, dice("again"), "again")
