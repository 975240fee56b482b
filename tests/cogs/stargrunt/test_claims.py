"""What the menus and previews say of an order, against what happens when it is given, in the stock scenarios."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import prod
from operator import attrgetter
from random import Random

import pytest

from cogs.shared.dice import whole_percent
from cogs.turns.choices import offer as how_offered
from rules.battles.flow import computer_to_play, next_step
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.dice.source import SeededDice
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.running import perform
from rules.engine.viewing import view_of
from rules.stargrunt.artillery.landing import LandMission
from rules.stargrunt.artillery.request import CallFire
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.combat.assault import Assault
from rules.stargrunt.combat.breach import Breach
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.overrun import Overrun
from rules.stargrunt.combat.spotting import SpotMarker
from rules.stargrunt.morale.rallying import Rally, TakePosition, Unsuppress
from rules.stargrunt.movement.move import March
from rules.stargrunt.recovery import Treat
from rules.stargrunt.turn.command import Transfer
from tests.support import panels
from tests.support.every_way import chance_of

SCENARIOS = ("firefight", "roadblock", "bunker")
SEED = "5"  # one with which every kind of order is offered, a breach among them
EVERY = 5  # decisions, of which one is looked at
SAMPLES = 4  # of each kind of order


class Offer:
    """An order on a menu."""

    def __init__(self, table, view, order, plan):
        self.view, self.order, self.plan = view, order, plan
        self.unfogged = table.but(settings=table.settings.but(fog="off"))

    @property
    def words(self):
        return panels.words(self.order, self.plan, self.view)

    @property
    def goal(self):
        return how_offered(self.order, self.view).to.hex

    def percent(self, of):
        """A move that states no chance is certain."""
        found = re.search(rf"(\S+%) to {of}", self.words)
        return found[1] if found else "100%"

    def given(self, seed=0):
        """Its result on the true table, and that table afterwards."""
        outcome = perform(self.order, self._context(self.unfogged, seed))
        return outcome.result, outcome.table

    def imagined(self, seed=0):
        """The same on the side's view."""
        ctx = self._context(self.view, seed)
        with ctx.rolling():
            return self.order.apply(ctx, self.plan), ctx.table

    def _context(self, table, seed):
        return ActionContext(table, self.view.actor, "", SeededDice(b"", b"", str(seed)))

    def share(self, happens, *dice):
        """Of all the ways in which those dice can fall."""

        def matters(label):
            return label.rstrip("0123456789 ") in dice

        return chance_of(lambda outcome: happens(outcome.result), self.unfogged, self.view.actor, self.order, matters)


@cache
def menus(scenario):
    """By kind, the orders offered in the course of a battle between veterans."""
    played = steps(stock_scenario(scenario, "1"), ("veteran", "veteran"), SEED)
    chosen = [outcome for outcome in played if outcome.before.round and not next_step(outcome.before)]
    one_of_each = {outcome.command: outcome for outcome in chosen}  # so that the rare kinds are offered too
    random, offers = Random(scenario), defaultdict(list)
    for table in (outcome.before for outcome in [*chosen[::EVERY], *one_of_each.values()]):
        view = view_of(table, computer_to_play(table)[0].id)
        for unit in Turn(view).ready:
            kinds = defaultdict(list)
            for order in Turn(view, unit).answers():
                kinds[type(order)].append(order)
            for kind, orders in kinds.items():
                tried = random.sample(orders, min(10, len(orders))) if kind is March else orders
                for order, plan in with_plans(view, tried):
                    offers[kind] += [Offer(table, view, order, plan)] if isinstance(order, Action) else []
    return offers


def sample(kind, where=lambda offer: True, count=SAMPLES):
    offers = [offer for scenario in SCENARIOS for offer in menus(scenario).get(kind, ()) if where(offer)]
    assert offers, f"no such {kind.__name__} was offered"
    return Random(0).sample(offers, min(count, len(offers)))


def draws_fire(offer):
    return isinstance(offer.order, March) and offer.plan.unit.turn.dashing


def ways(contest):
    return prod(die.sides for die in (*contest.dice, contest.against))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_kind_of_order_does_on_the_table_what_it_does_on_the_view(scenario):
    for offers in menus(scenario).values():
        certain = [offer for offer in offers if not draws_fire(offer)]
        for offer in Random(0).sample(certain, min(SAMPLES, len(certain))):
            (imagined, view), (result, table) = offer.imagined(), offer.given()
            assert type(imagined) is type(result)
            for unit in offer.order.performers(offer.view):
                assert (view.latest(unit), view.position(unit)) == (table.latest(unit), table.position(unit))


def test_a_move_ends_where_it_says_and_costs_what_it_says():
    for offer in sample(
        March, lambda offer: offer.order.waypoints and "%" not in offer.words and not draws_fire(offer), 30
    ):
        unit = offer.plan.unit
        for moved, table in (offer.imagined(), offer.given()):
            assert table.position(unit).hex == offer.goal
            assert re.fullmatch(rf"{len(moved.route.hexes) - 1} hex(es)?, {moved.route.cost:g}″", offer.words)
            assert table.latest(unit).actions_left == unit.actions_left - 1


@pytest.mark.parametrize("tested", [False, True])
def test_a_move_gets_there_as_often_as_it_says(tested):
    def chancy(offer):
        return "%" in offer.words and "~" not in offer.words and bool(offer.plan.qualms) == tested

    for offer in sample(March, chancy):
        goal = offer.goal
        share = offer.share(lambda moved, goal=goal: moved.route and moved.route.end == goal, "reaction", "move")
        assert offer.percent("get there") == whole_percent(share)
        assert offer.order.forecast(offer.view, offer.plan).chances[f"reaches {goal}"] == share


def test_a_second_move_warns_that_hidden_enemies_may_fire_on_it():
    for offer in sample(March, lambda offer: offer.order.waypoints and draws_fire(offer)):
        assert "may draw fire" in offer.words and ("%" not in offer.words or offer.percent("get there")[0] in "~<>")


@pytest.mark.parametrize(
    ("kind", "dice", "cheap"),
    [
        (Overrun, ["move"], lambda offer: True),
        (Assault, ["reaction", "move"], lambda offer: offer.plan.approach.distance <= 14),
    ],
)
def test_a_charge_gets_there_as_often_as_it_says(kind, dice, cheap):
    for offer in sample(kind, cheap, 2):
        share = offer.share(lambda charged: charged.outcome not in ("balked", "short"), *dice)
        assert offer.percent("get there") == whole_percent(share)


def test_a_close_assault_comes_to_a_fight_and_is_won_as_often_as_it_says():
    """One that is sure to arrive draws no defensive fire, whose dice are too many to count."""
    for offer in sample(CloseAssault, lambda offer: not offer.plan.chargers[0].approach.distance, 2):
        fought = offer.share(lambda charged: charged.outcome in ("won", "lost"), "reaction", "confidence")
        assert offer.percent("fight hand to hand") == whole_percent(fought, estimate=True)
        # The chance to win is itself a sample of 50 fights, and this one is of other dice.
        wins = sum(offer.imagined(seed)[0].outcome in ("won", "withdrew") for seed in range(100))
        assert abs(wins - int(offer.percent("win").strip("~<>%"))) <= 15


@pytest.mark.parametrize("kind", [Assault, CloseAssault])
def test_an_assault_is_fought_from_the_next_hex(kind):
    fought = 0
    for seed, offer in enumerate(sample(kind, count=40)):
        result, _ = offer.given(seed)
        if result.outcome not in ("balked", "short", "withdrew"):
            advance = result.advance if kind is Assault else result.charges[0].advance
            target = offer.plan.vehicle if kind is Assault else offer.plan.defender
            assert advance.path[-1].distance(offer.view.position(target).hex) == 1
            fought += 1
    assert fought


def test_fire_suppresses_as_often_as_it_says():
    for offer in sample(FireAt, lambda offer: "suppress" in offer.words and ways(offer.plan.contest) <= 300, 2):
        target = offer.plan.target
        share = offer.share(
            lambda fired: fired.contested.success != "none", "quality", "firepower", "support", "fire control", "range"
        )
        assert offer.percent("suppress") == whole_percent(1 if target.travelling else share)


def test_a_menu_and_a_preview_agree_on_knocking_a_vehicle_out():
    """The dice of such a shot are counted in the tests of the odds, where they are fewer."""
    for offer in sample(FireAt, lambda offer: "knock out" in offer.words):
        chances = offer.order.forecast(offer.view, offer.plan).chances
        chance = chances["disabled"] + chances["destroyed"]
        assert offer.percent("knock out") == whole_percent(chance, estimate=offer.plan.battery.is_guided)


@pytest.mark.parametrize(
    ("kind", "dice", "claim", "happens"),
    [
        (Breach, ["impact", "armor"], "a hole to walk through", lambda breached: breached.hole == "full"),
        (SpotMarker, ["quality", "sensors", "concealment"], "nothing", lambda probed: probed.finding == "nothing"),
        (CallFire, ["request"], "granted", attrgetter("mission")),
        (Transfer, ["communication"], "gets through", attrgetter("passed")),
    ],
)
def test_a_preview_gives_the_share_of_all_dice(kind, dice, claim, happens):
    [offer] = sample(kind, count=1)
    assert offer.order.forecast(offer.view, offer.plan).chances[claim] == offer.share(happens, *dice)


@pytest.mark.parametrize(
    ("kind", "dice", "deed", "happens"),
    [
        (Breach, ["impact", "armor"], "open a way", lambda breached: breached.hole == "full"),
        (Breach, ["impact", "armor"], "make a small hole", lambda breached: breached.hole == "small"),
        (SpotMarker, ["quality", "sensors", "concealment"], "learn", lambda probed: probed.finding != "nothing"),
        (CallFire, ["request"], "get the guns", attrgetter("mission")),
        (Transfer, ["communication"], "get through", attrgetter("passed")),
        (Rally, ["communication", "rally"], "raise", lambda rallied: rallied.tried and rallied.tried.passed),
        (Unsuppress, ["unsuppress"], "shake off", attrgetter("tried.passed")),
        (TakePosition, ["reaction"], "dig in", attrgetter("tried.passed")),
        (Treat, ["treatment"], "save", lambda treated: treated.patients[0].health != "dead"),
    ],
)
def test_an_order_works_as_often_as_its_menu_says(kind, dice, deed, happens):
    def simple(offer):
        return "%" in offer.words and (kind is not Treat or len(offer.plan[0].who_is("wounded")) == 1)

    for offer in sample(kind, simple, 2):
        assert offer.percent(deed) == whole_percent(offer.share(happens, *dice))


def test_an_overrun_suppresses_as_often_as_it_says_with_the_run_up_and_the_squads_test_counted():
    offer = min(sample(Overrun, count=99), key=lambda offer: ways(offer.plan.holding))
    nerve, reaches = offer.plan.reaction, offer.share(lambda run: run.outcome != "short", "move")
    share = 0
    for face in range(1, nerve.die.sides + 1):
        contest = offer.plan.holding if face > nerve.target else offer.plan.failing
        beaten = (prod(Fraction(min(face, die.sides), die.sides) for die in contest.dice) for face in faces(contest))
        share += reaches * (1 - sum(beaten) / contest.against.sides) / nerve.die.sides
    assert offer.percent("suppress") == whole_percent(share)


def faces(contest):
    return range(1, contest.against.sides + 1)


def test_the_chance_of_shells_landing_true_is_an_estimate_as_their_aim_is_secret():
    [offer] = sample(LandMission, count=1)
    assert offer.percent("land on target")[0] in "~<>"


def test_a_breach_names_the_walls_material():
    [offer] = sample(Breach, count=1)
    assert f"the {offer.view.map.terrain.walls[offer.plan.spot.wall]} wall toward" in offer.words


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_order_that_rolls_shows_a_chance(scenario):
    """A panic test on sighting an enemy comes after the move, and may be for an enemy that nobody knew of."""
    rolled = set()
    for kind, offers in menus(scenario).items():
        for offer in Random(0).sample(offers, min(3 * SAMPLES, len(offers))):
            outcome = panels.carried_out(offer.unfogged, offer.view.actor, offer.order)
            if any(not roll.label.startswith("panic") for roll in outcome.rolls):
                assert "%" in offer.words, offer.words
                rolled.add(kind)
    assert rolled >= {March, FireAt, TakePosition}
