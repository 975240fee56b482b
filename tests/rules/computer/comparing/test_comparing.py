from collections import Counter
from random import Random

import pytest

from rules.actions.chips import SpendChips
from rules.actions.session import StartSession
from rules.computer.comparing.intervals import paired_interval, share_interval
from rules.computer.comparing.replaying import differing_steps
from rules.computer.comparing.report import report
from rules.computer.comparing.trials import Comparison, Game, Trial, change, varied
from rules.computer.comparing.wording import sentences
from rules.computer.matches import PairedDice, Play, plays
from rules.computer.results import Fate, Match
from rules.core.people import Actor
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.running import perform
from rules.house_rules import file
from tests.support.battles import scenario_text

ANN = Actor(id="ann", name="Ann")
FIELD = Trial(scenario_text("North Hunter E3 S", "South Jäger E7 N", rounds=3), "seed", ("rookie", "rookie"))


def played(trial):
    return list(plays(trial.scenario_for(0), trial.players, trial.seed, paired=True))


def start(trial):
    return [next(plays(trial.scenario_for(0), trial.players, trial.seed))]


def test_the_interval_of_a_share_is_wilsons():
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe's example, 1998


def test_the_interval_of_paired_wins_is_bonett_and_prices():
    # Of 21 pairs, 7 gain and 1 loses: (8 − 2) / 23 ± 1.96 × √((10 / 23 − (6 / 23)²) / 23).
    assert paired_interval([1] * 7 + [-1] + [0] * 13, 1) == pytest.approx((0.0134, 0.5083), abs=1e-4)


@pytest.mark.parametrize(("games", "gain", "loss"), [(20, 0.05, 0), (30, 0.3, 0.1), (200, 0.2, 0.2), (200, 0.02, 0.01)])
def test_nineteen_intervals_in_twenty_hold_the_true_change(games, gain, loss):
    random, runs = Random(1), 1000
    samples = (random.choices([1, -1, 0], [gain, loss, 1 - gain - loss], k=games) for _ in range(runs))
    held = sum(low <= gain - loss <= high for low, high in (paired_interval(sample, 1) for sample in samples))
    assert held / runs > 0.93
    assert held / runs < 0.975 or games * (gain + loss) < 10  # it is cautious where few games differ


def made_up(winner, survivors):
    """A game in which North fields a piece of each profile, and those marked true survive."""
    fates = [Fate(name, name, "North", True, alive, 0) for name, alive in survivors.items()]
    return Game(Match(winner, 4, (*fates, Fate("Foe", "Foe", "South", True, True, 0))), None, 1, 1, True)


def reported(pairs):
    whole = report(Comparison(FIELD, varied("chips", "on,off")), pairs)
    return whole.findings[1], sentences(whole, whole.findings[1])


def test_many_profiles_raise_few_false_alarms():
    random, alarms = Random(1), Counter()

    def game():
        return made_up("North", {str(profile): random.random() < 0.5 for profile in range(15)})

    for _ in range(60):
        games = [[game(), game()] for _ in range(40)]
        alarms.update({each.verdict for each in reported(games)[0].changes})
    # With 15 intervals at 95%, one or more leaves out zero by chance in half of all comparisons.
    assert alarms["possible"] > 20
    assert alarms["clear"] <= 6


def test_a_clear_change_is_put_in_words():
    alive, dead = (made_up("North", {"Cheetah": survived}) for survived in (True, False))
    _, said = reported([[alive, dead]] * 20 + [[alive, alive]] * 80)
    assert said[0].startswith("No clear change in who wins")
    assert said[1] == "Cheetah survives 20 points less often (11 to 28)."  # 20 / 102 ± 1.96 × 0.0417


def test_a_units_dice_do_not_depend_on_what_others_have_rolled():
    def attacks(trial):
        dice = ((play.dice, roll) for play in played(trial) for roll in play.outcome.rolls)
        return {(each.turn, roll.label, each.thrown[roll.label]): roll.faces for each, roll in dice}

    rookies, veterans = attacks(FIELD), attacks(FIELD._replace(players=("veteran", "rookie")))
    shared = rookies.keys() & veterans.keys()
    assert rookies != veterans and shared
    assert all(rookies[key][:1] == veterans[key][:1] for key in shared)


def test_a_unit_that_rolls_again_in_its_turn_gets_new_dice():
    faces = {PairedDice("seed", "1 a", Counter(attack=n)).faces("attack", 6, (0,) * 9, secret=False) for n in range(3)}
    assert len(faces) == 3


def test_a_value_given_at_set_up_comes_into_play_only_where_it_is_used():
    profile = '[[profile]]\nname = "Jäger"\nprofile = "Jäger"\nmaneuver = 2'
    nimble = FIELD.changed(file.read(f'format = "adjutant-rules"\nversion = 1\n{profile}'.encode()))
    game = played(FIELD)
    [jaeger] = (piece.id for piece in game[0].outcome.table.pieces.values() if piece.side == "South")
    defences = {
        number
        for number, play in enumerate(game)
        if any(roll.piece == jaeger and roll.label.startswith("defence") for roll in play.outcome.rolls)
    }
    assert defences
    assert differing_steps(game, start(nimble)) == defences


@pytest.mark.parametrize("rule", [("defence", "sum"), ("weapons.LAC.damage", "20"), ("detection.night", "1")])
def test_steps_that_both_games_played_count_as_they_would_if_played_again(rule):
    other = FIELD.changed(change(*rule))
    assert differing_steps(played(FIELD), played(other)) == differing_steps(played(FIELD), start(other))


def test_chips_that_nobody_spends_never_come_into_play():
    with_chips = FIELD.changed(change("chips", "on"))
    assert not differing_steps(played(with_chips), start(FIELD))
    assert not differing_steps(played(FIELD), start(with_chips))


def test_starting_chips_come_into_play_when_the_last_is_spent():
    def session(starting, *orders):
        table, game = Table(rules=change("chips.starting", str(starting))), []
        for order in (StartSession(play="rpg", role="player"), *orders):
            outcome = perform(order, ActionContext(table, ANN, "origin"))
            game.append(Play(order, ANN, "origin", None, outcome))
            table = outcome.table
        return game

    spend = SpendChips(use="dice")
    assert differing_steps(session(3, spend, spend, spend), session(2)) == {3}
    assert differing_steps(session(2, spend, spend), session(3)) == set()
