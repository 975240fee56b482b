"""Whatever a menu says of an order comes true, on the player's view and on the true table."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import cogs
from cogs.shared.dice import whole_percent
from cogs.turns.choices import caption, destination, known_plan, topic
from rules.battles.flow import computer_to_play, next_step
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.dice.source import SeededDice
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.orders import Turn, with_plans
from rules.engine.progress import StandingOrders
from rules.engine.running import perform
from rules.engine.viewing import view_of
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.command import points
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.walking import Walk
from rules.heavy_gear.saturation import zones
from tests.support.every_way import every_way

STEPS = 90  # of each battle, at most
SAMPLES = 2  # of each kind of order in each menu


def in_the_open(table):
    """With no fog, and no standing order to interrupt a move or to spend on a defence."""
    shown = {key: piece.but(hidden=False) for key, piece in table.pieces.items()}
    return table.but(settings=table.settings.but(fog="off"), pieces=shown, orders=StandingOrders())


def carried_out(table, actor, order):
    return perform(order, ActionContext(table, actor, "claim", SeededDice(b"claims", b"claims", "claim")))


def chance_to_hit(table, actor, order):
    """The two rolls are independent, so each is tried every way against one throw of the other."""
    totals = {"attack": Counter(), "defence": Counter()}
    for roll, counted in totals.items():
        for outcome, chance in every_way(table, actor, order, roll.__eq__):
            attacked, rolled = outcome.result, getattr(outcome.result, roll)
            counted[rolled.total if rolled else 0] += chance
            assert bool(attacked.blow) == (attacked.attack.total > (attacked.defence.total if attacked.defence else 0))
    pairs = ((a, d) for a in totals["attack"] for d in totals["defence"] if a > d)
    return sum((totals["attack"][a] * totals["defence"][d] for a, d in pairs), Fraction())


def check_move(table, order, words, outcome):
    moved, place = outcome.result, destination(order)
    if moved.halt:
        assert moved.halt in ("sighting", "watched", "skid") or zones.live(table)
        return
    if place:
        assert outcome.table.position(moved.piece) == place
    if cost := re.search(r"(\d+) (MP|hex-widths)", words):
        assert moved.piece.driving.spent - table.pieces[order.piece].driving.spent == int(cost[1])
        yield "cost"
    if isinstance(order, Walk):
        cover = re.search(r"(\w+) cover", words)
        assert words.startswith(moved.piece.pace)
        assert cover_of(outcome.table, moved.piece) == (cover[1] if cover else "none")
        yield "pace"


def check_attack(table, view, order, words, outcome):
    if "if the call gets through" in words or zones.due(table, table.pieces[order.attacker]):
        assert "~" in words
        return
    assert f" {outcome.result.shot.measured.hexes} hex" in words
    estimate, stated = re.search(r"(~?)([<>]?\d+%) to hit", words).groups()
    assert bool(estimate) == (not view.reads(view.pieces[order.target]))
    chance = chance_to_hit(table, view.actor, order)
    assert prospects.hit_chance(table, order.plan(table, view.actor)) == chance
    if table is view:  # which holds the stock values
        assert stated == whole_percent(chance)
    yield "chance"


def check(table, view, order, words):
    """Apply the order, and yield the name of each claim that was checked."""
    outcome = carried_out(table, view.actor, order)
    if isinstance(order, Drive | Walk):
        yield from check_move(table, order, words, outcome)
    elif isinstance(order, Attack):
        yield from check_attack(table, view, order, words, outcome)
    else:
        assert "%" not in words, "a chance that nothing checks"
    if "an action" in words and (performers := order.performers(table)):
        assert outcome.table.latest(performers[0]).turn.actions_taken == performers[0].turn.actions_taken + 1
        yield "action"
    if price := re.search(r"· (\d+) points?$", words):
        paid = (sum(event.points) for event in outcome.events if isinstance(event, points.PointsPaid))
        assert sum(paid) == int(price[1])
        yield "points"


@pytest.mark.parametrize(
    ("scenario", "claims"),
    [
        ("duel", {"cost", "chance", "action"}),
        ("patrol", {"cost", "chance", "action", "points"}),
        ("skirmish", {"cost", "chance", "action"}),
        ("night-ambush", {"cost", "chance", "action", "points"}),
        ("checkpoint", {"pace", "chance"}),
    ],
)
def test_every_kind_of_order_does_what_its_menu_says(scenario, claims):
    cogs.load()
    random, tried, checked = Random(1), Counter(), set()
    for outcome in islice(steps(stock_scenario(scenario, "1"), ("rookie", "rookie"), "1"), 0, STEPS, 2):
        if next_step(outcome.table) or not (outcome.table.round and (due := computer_to_play(outcome.table))):
            continue
        who, quiet, true = due[0].id, outcome.table.but(orders=StandingOrders()), in_the_open(outcome.table)
        for table, view in ((None, view_of(quiet, who)), (true, view_of(true, who))):
            menus = defaultdict(list)
            for order in Turn(view).answers():
                if (
                    isinstance(order, Action)
                    and tried[menu := (table is None, topic(order, view), type(order))] < SAMPLES
                ):
                    menus[menu].append(order)
            for menu, orders in menus.items():
                for order, plan in islice(with_plans(view, random.sample(orders, len(orders))), 1):
                    shown = known_plan(order, view) if destination(order) else None
                    checked.update(check(table or view, view, order, caption(order, shown or plan, view).text))
                    tried[menu] += 1
    assert checked >= claims
