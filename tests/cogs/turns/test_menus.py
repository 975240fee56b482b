from itertools import islice

import pytest

import cogs
from bot.app.turns import taps
from cogs.turns.choices import offer
from cogs.turns.menus import Menus
from rules.battles.flow import computer_to_play
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.engine.orders.listing import Turn
from rules.engine.series import Series
from rules.engine.viewing import view_of
from tests.support.kept import begun


def turns(name):
    cogs.load()
    for outcome in islice(steps(stock_scenario(name, "a"), ("rookie", "rookie"), "a"), 0, 60, 2):
        if due := computer_to_play(outcome.table):
            yield Turn(view_of(outcome.table, due[0].id))


def test_a_series_makes_each_order_once_and_only_when_it_is_read():
    made = []
    series = Series(made.append(number) or number for number in range(3))
    assert next(iter(series)) == 0 and made == [0]
    assert list(series) == list(series) == made == [0, 1, 2]


@pytest.mark.parametrize("name", ["patrol", "checkpoint"])
def test_all_of_a_series_belongs_on_the_page_of_its_first_order(name):
    pages = [
        {offer(order, turn.view).topic for order in listed}
        for turn in turns(name)
        for listed in turn.listing()
        if isinstance(listed, Series)
    ]
    assert max(map(len, pages)) == 1
    assert {"Saturation fire…", "Sensors and ECM…", "Standing orders…"} <= set().union(*pages)


def test_every_entry_of_a_series_has_a_key_that_finds_its_own_order():
    turn, menus = next((it, menus) for it in turns("patrol") if (menus := Menus(it)).entries("Saturation fire…"))
    entries = menus.entries("Saturation fire…")[:25]
    orders = [taps.picked(turn, entry.key) for entry in entries]
    assert len(entries) == 25
    assert [order.action.hex for order in orders] == [entry.caption.hex for entry in entries]


@pytest.mark.parametrize(("squad", "way"), [("A2", "2 hexes, 4″"), ("A4", "4 hexes, 8″")])
def test_a_charge_gives_its_hexes_and_its_inches_for_the_same_way(squad, way):
    cogs.load()
    game = begun("stargrunt", "North Regular_tank A1 S", f"South Regular_squad {squad}", settings='{ fog = "off" }')
    captions = [entry.caption.text for entry in Menus(Turn(view_of(game.table, "ann"))).entries("Attack…")]
    assert f"Overrun Regular squad 1 · {way}" in captions  # through the squad, to the hex beyond
