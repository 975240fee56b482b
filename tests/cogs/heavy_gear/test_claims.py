"""Whatever a menu says of an order comes true, on the player's view and on the true table."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from cogs.shared.dice import whole_percent
from cogs.turns.choices import offer
from rules.battles.flow import computer_to_play, next_step
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.dice.source import SeededDice
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.progress import StandingOrders
from rules.engine.orders.deferred import Defer
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.running import perform
from rules.engine.viewing import view_of
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.combat.blast import Blasted
from rules.heavy_gear.combat.collision import Rammed
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.combat.grenades import Throw
from rules.heavy_gear.combat.ramming import Ram
from rules.heavy_gear.combat.shelling import AttackHex
from rules.heavy_gear.command import points
from rules.heavy_gear.command.spending import PointsUsed, SpendPoints
from rules.heavy_gear.damage.first_aid import GiveAid
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.infantry.marching import March
from rules.heavy_gear.models.fighter import worst_harm
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.walking import Walk
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.support.calling import CallForSupport
from rules.heavy_gear.support.landing import LandFire
from rules.heavy_gear.turn.bidding import BidInitiative
from tests.rules.heavy_gear.house_rules.test_keys import extreme_rules
from tests.support import battles, panels
from tests.support.every_way import chance_of, every_way

STEPS = 90  # of each battle, at most
SAMPLES = 2  # of each kind of order in each menu


def in_the_open(table):
    """With no fog, and no standing order to interrupt a move or to spend on a defence."""
    shown = {key: piece.but(hidden=False) for key, piece in table.pieces.items()}
    return table.but(settings=table.settings.but(fog="off"), pieces=shown, orders=StandingOrders())


def in_turn(view):
    """A view doesn't hold which of the enemy's groups has acted, and so can't work out whose turn it is."""
    due = Turn(view).due
    return view.but(turns=view.turns.but(side=due.side)) if view.turns.side and not view.turns.group else view


def carried_out(table, actor, order):
    return perform(order, ActionContext(table, actor, "claim", SeededDice(b"claims", b"claims", "claim")))


def chances_of(table, actor, order):
    """To hit, and to do the worst harm. Each roll is tried every way, against one throw of the other."""
    totals = {"attack": Counter(), "defence": Counter()}
    for roll, counted in totals.items():
        for outcome, chance in every_way(table, actor, order, roll.__eq__):
            attacked, rolled = outcome.result, getattr(outcome.result, roll)
            counted[rolled.total if rolled else 0] += chance
            assert bool(attacked.blow) == (attacked.attack.total > (attacked.defence.total if attacked.defence else 0))
    hits = [(a - d, x * y) for a, x in totals["attack"].items() for d, y in totals["defence"].items() if a > d]
    shot, harms = attacked.shot, attacked.shot.harms(rules_of(table))
    worst = (
        chance for by, chance in hits if worst_harm(harms, shot.blow(by).damage) in ("overkill", "death", "wiped out")
    )
    return sum((chance for _, chance in hits), Fraction()), sum(worst, Fraction())


def check_move(table, view, order, words, outcome):
    moved, place = outcome.result, offer(order, view).to
    if moved.halt:
        assert moved.halt in ("sighting", "watched", "skid") or zones.live(table)
        return
    if place:
        assert outcome.table.position(moved.piece) == place
    if isinstance(order, March):
        assert f"{moved.piece.turn.walked - table.pieces[order.piece].turn.walked} MP" in words
        yield "march"
    elif cost := re.search(r"(\d+) (MP|hex-widths)", words):
        assert moved.piece.driving.spent - table.pieces[order.piece].driving.spent == int(cost[1])
        yield "cost"
    if isinstance(order, Walk):
        cover = re.search(r"(\w+) cover", words)
        assert words.startswith(moved.piece.pace)
        assert cover_of(outcome.table, moved.piece) == (cover[1] if cover else "none")
        yield "pace"


def check_attack(table, view, order, words, outcome):
    if "allowing for jamming" in words or zones.due(table, table.pieces[order.attacker]):
        assert re.search(r"[~<>]\d+% to hit", words)
        return
    assert f" {outcome.result.shot.measured.hexes} hex" in words
    estimate, stated = re.search(r"(~?)([<>]?\d+%) to hit", words).groups()
    assert bool(estimate) == (stated[0].isdigit() and not view.reads(view.pieces[order.target]))
    chance, knockout = chances_of(table, view.actor, order)
    assert prospects.hit_chance(table, order.plan(table, view.actor)) == chance
    if table is view:  # which holds the stock values
        assert stated == whole_percent(chance)
        assert f"{whole_percent(knockout)} to knock out" in words
    yield "chance"


def check_ram(table, view, order, words, outcome):
    if table is not view or not isinstance(outcome.result, Rammed) or zones.live(table):
        return
    assert f" at speed {outcome.result.collision.speed} " in words
    totals = {"attack": Counter(), "defence": Counter()}
    for roll, counted in totals.items():
        for each, chance in every_way(table, view.actor, order, roll.__eq__):
            counted[getattr(each.result, roll).total] += chance
    hits = [(a - d, x * y) for a, x in totals["attack"].items() for d, y in totals["defence"].items() if a > d]
    assert f"{whole_percent(sum(chance for _, chance in hits))} to hit" in words
    crash = outcome.result.collision
    blows = {"knock out": crash.dealt, "wreck itself": crash.taken}
    for (deed, blow), harms in zip(blows.items(), crash.harms(rules_of(table)), strict=True):
        worst = (chance for by, chance in hits if by * blow.multiplier >= harms[0][0])
        assert f"{whole_percent(sum(worst))} to {deed}" in words
    yield "Ram"


def check_call(table, view, order, words, outcome):
    """Its fire is brought down at once, on the table as the call leaves it."""
    if table is not view or "jamming" in words or not (mission := outcome.result.mission):
        return
    then, landing = outcome.table.but(round=mission.round), LandFire(mission=mission.id)

    def works(landed):
        if mission.kind == "artillery":
            return not landed.result.strays
        return any(isinstance(it, Blasted) and it.hit and it.piece.id == mission.target for it in landed.events)

    def matters(label):
        return label in (mission.kind, f"defence@blast.{mission.target}")

    share = chance_of(works, then, view.actor.but(automatic=True), landing, matters)
    assert f"{whole_percent(share)} to {'hit' if mission.kind == 'air' else 'land there'}" in words
    yield mission.kind


def check_roll(table, view, order, words):
    """An order that is one roll of its own, and perhaps a message before it."""
    order = order.action if isinstance(order, Defer) else order
    stated, number = re.search(r"([<>]?\d+%) to \D*(\d*)", words).groups()
    if table is not view or isinstance(order, Sweep) or any(zones.due(table, it) for it in order.performers(table)):
        return
    dice, works = {
        AttackHex: ("attack comms", lambda shelled: hasattr(shelled, "hex") and not shelled.attack.fumble),
        BidInitiative: ("leadership", lambda bid: bid.result > int(number)),
        GiveAid: ("aid", lambda aid: aid.stabilised),
        Jam: ("skill rating", lambda boost: boost.check.total >= int(number)),
        Saturate: ("attack", lambda fire: fire.threshold >= int(number)),
        SpendPoints: ("comms", lambda spent: isinstance(spent, PointsUsed)),
        Tag: ("skill", lambda tag: tag.tagged),
        Throw: ("attack", lambda thrown: not (thrown.off_by or thrown.check.fumble)),
    }[type(order)]
    free = (
        table.but(settings=table.settings.but(turns="free")) if isinstance(order, BidInitiative | Saturate) else table
    )
    share = chance_of(lambda outcome: works(outcome.result), free, view.actor, order, dice.split().__contains__)
    assert stated == whole_percent(share), words
    yield type(order).__name__


def check(table, view, order, words):
    """Apply the order, and yield the name of each claim that was checked."""
    outcome = carried_out(table, view.actor, order)
    if isinstance(order, Drive | Walk | March):
        yield from check_move(table, view, order, words, outcome)
    elif isinstance(order, Attack):
        yield from check_attack(table, view, order, words, outcome)
    elif isinstance(order, Ram):
        yield from check_ram(table, view, order, words, outcome)
    elif isinstance(order, CallForSupport):
        yield from check_call(table, view, order, words, outcome)
    elif "%" in words:
        yield from check_roll(table, view, order, words)
    if any(table.pieces[roll.piece].side in view.allegiance for roll in outcome.rolls if roll.piece):
        assert "%" in words or zones.due(table, order.performers(table)[0]), f"it rolls, and shows no chance: {words}"
    if "an action" in words and (performers := order.performers(table)):
        assert outcome.table.latest(performers[0]).turn.actions_taken == performers[0].turn.actions_taken + 1
        yield "action"
    if price := re.search(r"· (\d+) command points?$", words):
        paid = (sum(event.points) for event in outcome.events if isinstance(event, points.PointsPaid))
        assert sum(paid) == int(price[1])
        yield "points"


@pytest.mark.parametrize(
    ("scenario", "claims"),
    [
        ("duel", {"cost", "chance", "action", "BidInitiative", "Saturate"}),
        ("patrol", {"cost", "chance", "action", "points"}),
        ("skirmish", {"cost", "chance", "action"}),
        ("night-ambush", {"cost", "chance", "action", "points", "AttackHex", "Jam", "Tag"}),
        ("checkpoint", {"pace", "chance", "Throw"}),
    ],
)
def test_every_kind_of_order_does_what_its_menu_says(scenario, claims):
    assert claims_checked(stock_scenario(scenario, "1")) >= claims


def test_so_do_those_of_combined_arms():
    pieces = ("North Hunter C2 S", "North Infantry_squad D3", "South Heavy_weapons_squad C4", "South Truck E4 N")
    support = "{ North = { artillery = 9, air = 9 }, South = { artillery = 9, air = 9 } }"
    scenario = battles.mission(pieces=pieces, support=support)
    assert claims_checked(scenario, 30) >= {"march", "chance", "action", "Ram", "artillery", "air"}


@pytest.mark.parametrize("scenario", ["duel", "patrol"])
def test_so_they_do_with_numbers_at_the_ends_of_their_ranges(scenario):
    # Every way that ten dice can fall is too many to try.
    changes = {key: value for key, value in extreme_rules(1).changes.items() if ".crew." not in key}
    assert "cost" in claims_checked(stock_scenario(scenario, "1").but(rules=HouseRules(changes=changes)), 40)


def claims_checked(scenario, most=STEPS):
    random, tried, checked = Random(1), Counter(), set()
    for outcome in islice(steps(scenario, ("rookie", "rookie"), "1"), 0, most, 2):
        if next_step(outcome.table) or not (outcome.table.round and (due := computer_to_play(outcome.table))):
            continue
        who, quiet, true = due[0].id, outcome.table.but(orders=StandingOrders()), in_the_open(outcome.table)
        for table, view in ((None, in_turn(view_of(quiet, who))), (true, view_of(true, who))):
            menus = defaultdict(list)
            for order in Turn(view).answers():
                if (
                    isinstance(order, Action)
                    and tried[menu := (table is None, offer(order, view).topic, type(order))] < SAMPLES
                ):
                    menus[menu].append(order)
            for menu, orders in menus.items():
                for order, plan in islice(with_plans(view, random.sample(orders, len(orders))), 1):
                    words = panels.words(order, offer(order, view).found() or plan, view)
                    checked.update(check(table or view, view, order, words))
                    tried[menu] += 1
    return checked
