"""What a menu says of a hex comes true when the unit goes there."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

import cogs
from bot.app.turns import taps
from cogs.turns.choices import MOVE, PLACE
from cogs.turns.menus import Menus
from rules.battles.deployment import Deployment
from rules.battles.flow import computer_to_play, next_step
from rules.battles.sides import TakeSide
from rules.battles.starting import StartBattle
from rules.battles.stock import stock_scenario, summaries
from rules.battles.victory import holders
from rules.computer.matches import steps
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.ground.fog import Spotted
from rules.engine.ground.threats import enemies_seen
from rules.engine.orders import Turn
from rules.engine.ruleset import ruleset_of
from rules.engine.running import perform
from rules.engine.turns.waiting import passing
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from tests.support.battles import scenario
from tests.support.game import actor
from tests.support.kept import KeptGame

cogs.load()

STEPS, TRIED = 70, 4  # of each battle, and of each menu's hexes


def turns(battle):
    """Each table on which a battle between rookies waits for an order, with who is to give it."""
    for outcome in islice(steps(battle, ("rookie", "rookie"), "claims"), STEPS):
        if not next_step(outcome.table) and (due := computer_to_play(outcome.table)):
            yield outcome.table, due[0], Turn(view_of(outcome.table, due[0].id))


def offers(turn):
    menus = Menus(turn)
    return menus.options(MOVE, 25) | menus.options(PLACE, 25)


def carried_out(table, player, order):
    return perform(order, ActionContext(table, player, "order", SeededDice(b"", b"", "order")))


def deployed(table):
    """The table once every side has said that it is ready."""
    while table.battle.stage == "deploying":
        if not (step := next_step(table)):
            player, _ = computer_to_play(table)
            step = player, passing(table, player)
        table = carried_out(table, *step).table
    return table


def check_sight(label, turn, table):
    """It names the nearest two that it would see of the enemies in view, and counts the rest."""
    unit, game = table.latest(turn.unit), ruleset_of(turn.unit)
    known = enemies_seen(turn.view, unit)
    seen = {table.pieces[key].name for key in game.in_sight(table, unit, [table.latest(enemy) for enemy, _ in known])}
    named = {enemy.name for enemy, _ in known if re.search(rf"sees .*{enemy.name}(,| and|$)", label)}
    unnamed = sum(map(int, re.findall(r"and (\d+) more", label)))
    assert named <= seen and len(named) + unnamed == len(seen), label


def check_ground(label, turn, table):
    unit, start = turn.unit, turn.view.position(turn.unit)
    here, threats = table.position(unit).hex, [at for _, at in enemies_seen(turn.view, unit)]
    unseen = [at.hex for key, at in table.map.positions.items() if key not in turn.view.map.positions]
    for goal, holder in holders(table).items():
        if f"holds {goal}" in label:
            assert holder == unit.side or (f"~holds {goal}" in label and min(map(goal.distance, unseen)) <= 1), label
        assert (f"contests {goal}" in label) <= (holder is None), label
        assert (here.distance(goal) <= 1) == bool(re.search(rf"(holds|contests) {goal}\b", label)), label
    for goal in map(Hex.named, re.findall(r"toward (\w+)", label)):
        assert here.distance(goal) < start.hex.distance(goal), label
    if "falls back" in label:
        assert min(map(here.distance, threats)) > min(map(start.hex.distance, threats)), label


@pytest.mark.parametrize("name", summaries())
def test_what_is_said_of_a_hex_comes_true(name):
    random, tally = Random(name), Counter()
    for table, player, turn in turns(stock_scenario(name, "claims")):
        offered = list(offers(turn).items()) if random.random() < 0.5 or not table.round else []
        for key, label in random.sample(offered, min(TRIED, len(offered))):
            outcome = carried_out(table, player, taps.picked(turn, key))
            after = deployed(outcome.table) if isinstance(turn.decision, Deployment) else outcome.table
            if after.position(turn.unit).hex != Hex.named(label.split()[0]):
                met = any(isinstance(event, Spotted) and event.by == turn.unit.side for event in outcome.events)
                assert outcome.rolls or met or after.decisions != table.decisions, f"nothing stopped it: {label}"
                tally["halted"] += 1
                continue
            check_sight(label, turn, after)
            check_ground(label, turn, after)
            tally.update(["arrived", turn.decision.task, *re.findall("sees|holds|contests|toward|falls back", label)])
    assert tally["arrived"] > tally["halted"] and tally["toward"] and tally["sees"], tally
    assert tally["deploy"] or name != "skirmish"


def labels(game, own, enemy, **keys):
    """What North's first move menu says, by hex. South is yet to move."""
    battle = KeptGame()
    battle.seed = b"any"
    battle.do("ann", StartBattle(scenario=scenario(f"North {own}", f"South {enemy}", game=game, **keys)))
    battle.do("bob", TakeSide(side="South"))
    while battle.waiting != [("ann", "act")]:
        who = actor(battle.waiting[0][0])
        battle.do(who, passing(battle.table, who))
    return {label.split()[0]: label for label in Menus(Turn(view_of(battle.table, "ann"))).options(MOVE).values()}


@pytest.mark.parametrize(
    ("game", "own", "enemy"),
    [("stargrunt", "Regular_squad E3", "Regular_squad E7"), ("tactical", "Hunter E3 S", "Jäger E7 N")],
)
def test_nothing_is_seen_through_a_building(game, own, enemy):
    terrain = "\n".join("....x...." if row == 4 else "." * 9 for row in range(9))
    said = labels(game, own, enemy, terrain=terrain, settings='{ fog = "off" }')
    assert "sees" not in said["E4"] and "sees" in said["C4"]


def test_an_objective_with_an_enemy_beside_it_is_contested_and_any_other_is_held_as_far_as_is_known():
    said = labels("tactical", "Hunter E3 S", "Jäger E7 N", objectives='["E6", "C3"]')
    assert "contests E6" in said["E5"] and "holds" not in said["E5"]
    assert "~holds C3" in said["D3"]
