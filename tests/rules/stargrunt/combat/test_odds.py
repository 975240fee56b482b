from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from rules.dice.chances import die, through
from rules.engine.context import ActionContext
from rules.engine.running import perform
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.assault import AssaultCommand
from rules.stargrunt.combat.breach import BreachCommand
from rules.stargrunt.combat.contest import Contest
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.overrun import OverrunCommand
from rules.stargrunt.models.dice import Die, harm
from tests.rules.stargrunt.conftest import RULES
from tests.support.game import actor

AFTERMATH = {"confidence", "leader", "glance", "suspension", "occupants", "fate"}


class Odometer:
    """Dice that go through every way in which an action can fall. What no forecast covers shows 1s."""

    def __init__(self):
        self.wheels, self.place = [], 0

    def faces(self, label, sides, rerolls, *, secret):
        return tuple(1 if label in AFTERMATH else self._read(sides) for _ in rerolls)

    def _read(self, sides):
        if self.place == len(self.wheels):
            self.wheels.append([1, sides])
        self.place += 1
        return self.wheels[self.place - 1][0]

    def turn(self):
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        self.place = 0
        return bool(self.wheels)


def assert_exact(game, who, action, outcome):
    """The forecast must equal the tally of running the action on every possible throw."""
    dice, tally, doer = Odometer(), Counter(), actor(who)
    while True:
        result = perform(action, ActionContext(game.table, doer, "1", dice)).result
        tally[outcome(result)] += Fraction(1, prod(sides for _, sides in dice.wheels))
        if not dice.turn():
            break
    assert {name: chance for name, chance in game.forecast(who, action).items() if chance} == tally


def on_infantry(success, volley):
    if volley:
        return "major: " + ["nobody hurt", "1 casualty", "2 casualties"][len(volley.casualties)]
    return {"short": "falls short", "none": "no result", "minor": "minor: suppressed"}[success]


def on_vehicle(success, penetration):
    if penetration:
        return penetration.hull.replace("intact", "armor holds")
    return {"balked": "balks", "short": "falls short", "none": "no result"}[success]


def contest(*dice, against):
    return Contest(tuple(Die("", "", sides) for sides in dice), Die("", "", against))


def test_the_published_figures():
    assert odds.of_success(contest(8, 12, 10, against=8)) == {
        "none": Fraction(27, 160),
        "minor": Fraction(93, 320),
        "major": Fraction(173, 320),
    }
    beats = [odds.of_success(contest(mine, against=theirs))["minor"] for mine, theirs in [(8, 8), (12, 4), (4, 12)]]
    assert [float(round(chance * 100, 1)) for chance in beats] == [43.8, 79.2, 12.5]
    harms = through(lambda *faces: harm(*faces, RULES.casualties.kill_multiple), die(10), die(6))
    assert [float(round(harms[done] * 100, 1)) for done in ("wound", "kill")] == [31.7, 33.3]


def test_a_squads_fire_has_the_published_odds(game):
    game.edit("Alpha", support="rotary SAW")
    chances = game.forecast("ann", FireAtCommand(shooter="Alpha", target="Foe", range=24))
    assert (chances.pop("no result"), chances.pop("minor: suppressed")) == (Fraction(27, 160), Fraction(93, 320))
    assert sum(chances.values()) == Fraction(173, 320)


def test_fire_always_has_a_result_on_a_unit_that_is_travelling(game):
    game.put(game["Foe"].but(travelling=True))
    game.edit("Alpha", support="rotary SAW")
    chances = game.forecast("ann", FireAtCommand(shooter="Alpha", target="Foe", range=32))  # d10, one down
    assert ("no result" in chances, chances["suppressed"]) == (False, Fraction(27, 160))


def test_totals_of_five_dice():
    ways = Counter()
    for *faces, against in product(*(range(1, sides + 1) for sides in (4, 6, 4, 8, 4, 6))):
        ways[["none", "minor", "major"][min(2, sum(face > against for face in faces))], sum(faces)] += 1
    expected = {result: Fraction(count, ways.total()) for result, count in ways.items()}
    assert odds.of_totals((4, 6, 4, 8, 4), 6) == expected


def test_losses_when_hits_outnumber_figures():
    # Of six equally likely ways for a hit to go, three hurt a figure each.
    ways = Counter(len(set(hits) - {None}) for hits in product([1, 2, 3, None, None, None], repeat=5))
    losses = {count: chance for count, chance in odds.of_losses(3, 5, Fraction(1, 2)).items() if chance}
    assert losses == {count: Fraction(times, 6**5) for count, times in ways.items()}


@pytest.mark.heavy
def test_overrun(game):
    game.edit("Tank", quality="Untrained", size=1)
    game.edit("Alpha", quality="Green", lv=1, figures=2, body_armor="battledress", in_position=True)
    overrun = OverrunCommand(vehicle="Tank", target="Alpha", moved=True, distance=23)
    assert_exact(game, "bob", overrun, lambda done: on_infantry(done.outcome, done.volley))


def test_assault(game):
    game.edit("Alpha", quality="Untrained", lv=3, improvised_impact=4)
    game.edit("Carrier", quality="Untrained", size=1, armor=0)
    assault = AssaultCommand(squad="Alpha", vehicle="Carrier", distance=21)
    assert_exact(game, "ann", assault, lambda done: on_vehicle(done.outcome, done.penetration))


@pytest.mark.heavy
def test_fire_at_infantry(game):
    game.edit("Alpha", quality="Untrained", figures=2, support="none", small_arms="low-tech assault rifle")
    game.edit("Foe", figures=2, body_armor="battledress")
    fire = FireAtCommand(shooter="Alpha", target="Foe", range=4, cover="hard")
    assert_exact(game, "ann", fire, lambda done: on_infantry(done.contested.success, done.effect))


def test_fire_at_a_vehicle(game):
    game.add("ann", "Untrained APC", "Gun", fire_control=4, weapon="laser", weapon_class=2)
    fire = FireAtCommand(shooter="Gun", target="Tank", range=8)
    assert_exact(game, "ann", fire, lambda done: on_vehicle(done.contested.success, done.effect))


@pytest.mark.parametrize("setting", ["at-least-double", "more-than-double"])
@pytest.mark.parametrize("structure", ["timber", "concrete"])
def test_breach(game, structure, setting):
    game.table = game.table.but(settings=game.table.settings.but(breach=setting))
    words = {"none": "no hole", "small": "a small hole", "full": "a hole to walk through"}
    assert_exact(
        game, "ann", BreachCommand(squad="Alpha", structure=structure, behind="Foe"), lambda done: words[done.hole]
    )
