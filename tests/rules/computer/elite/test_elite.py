"""What the elite does that takes a plan, in positions where the rules leave one right answer."""

from itertools import islice

import pytest

from rules.battles.flow import computer_to_play
from rules.battles.stock import stock_scenario
from rules.computer import budget
from rules.computer.elite.guesses import guesses
from rules.computer.elite.planning import Planner
from rules.computer.matches import play_out, plays
from rules.engine.ground.fog import out_of_sight
from rules.engine.missions.goals import in_action
from rules.engine.missions.leaving import LeaveMap
from rules.engine.turns.activation import EndActivation, KeptActivation
from rules.engine.turns.first_move import ChooseFirst
from rules.engine.turns.waiting import awaited, turn_rules
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.space.flight import Fly
from rules.map.hexes import Hex
from rules.map.layout import Contact
from rules.stargrunt.movement.move import March
from rules.stargrunt.turn.command import Transfer
from tests.rules.computer.test_players import activation
from tests.support.battles import mission, scenario
from tests.support.kept import north_first, turn_of_north

NO_FOG = '{ fog = "off" }'


def field(columns, rows):
    return "\n".join(["." * columns] * rows)


def beside(game, name, place):
    return game.table.position(game[name]).hex.distance(Hex.named(place)) <= 1


def orders_of_north(battle):
    return [play.order for play in plays(battle, ("elite", "rookie"), "seed") if play.actor.id.endswith("1")]


def test_in_the_last_round_it_gives_the_near_objective_to_the_unit_that_can_reach_no_other():
    # A Hunter rolls 6 hexes. The first can reach either objective, and the second only E8.
    pieces = "North Hunter E9 S", "North Hunter E1 S", "South Jäger I30 N"
    game = turn_of_north(*pieces, last=True, objectives='["E8", "E15"]', terrain=field(9, 30))
    activation(game, "elite")
    assert beside(game, "Hunter 1", "E15") and beside(game, "Hunter 2", "E8")


def test_it_goes_for_the_hex_that_scores_for_it_and_not_for_one_that_the_enemy_cant_reach():
    ours, theirs = 'side = "North"; kind = "hold"; hexes = "E2"', 'side = "South"; kind = "hold"; hexes = "E11"'
    battle = mission(
        ours, theirs, pieces=("North Hunter E9 N", "South Jäger I30 N"), terrain=field(9, 30), rounds=1, settings=NO_FOG
    )
    assert play_out(battle, ("elite", "rookie"), "seed").winner == "North"


def test_it_fires_before_it_moves_when_its_move_ends_out_of_sight():
    terrain = "\n".join(["." * 9] * 3 + ["xxxx.xxxx"] + ["." * 9] * 5)
    pieces = "North Hunter E3 S", "South Jäger E6 S", "South Jäger A9 S"
    game = turn_of_north(*pieces, last=True, objectives='["A1"]', terrain=terrain)
    orders = activation(game, "elite")
    shot = next(number for number, order in enumerate(orders) if isinstance(order, Attack))
    assert any(isinstance(order, Drive) and order.waypoints for order in orders[shot:])
    assert beside(game, "Hunter 1", "A1")


def test_a_runner_goes_to_top_speed_and_so_gets_off_in_time():
    # 24 hexes and the step off take five rounds at 6 a round, and three at 6, 12 and 12.
    goal = 'side = "North"; kind = "exit"; edge = "S"; points = 4'
    terrain = "\n".join(["...x."] * 25)
    battle = mission(goal, pieces=("North Hunter B1 S", "South Jäger E1 N"), terrain=terrain, rounds=3)
    *_, last = plays(battle, ("elite", "rookie"), "seed")
    assert last.outcome.result.scores["North"].points == 4


def test_it_takes_the_long_way_to_an_objective_nearby_so_as_to_be_hard_to_hit():
    # It must stay by E3. The enemy has yet to move, and a Gear that has entered five hexes defends at no penalty.
    pieces = "North Hunter E3 S", "South Jäger E11 N", "South Jäger D11 N"
    game = turn_of_north(*pieces, last=True, objectives='["E3"]', terrain=field(9, 15))
    activation(game, "elite")
    assert beside(game, "Hunter 1", "E3") and game["Hunter 1"].hexes_moved >= 5


def test_it_walks_a_burst_over_enemies_that_stand_together():
    pieces = "North Hunter E1 S", "South Cheetah E5 S", "South Cheetah E5 S"
    orders = activation(turn_of_north(*pieces, last=True), "elite")
    assert any(order.also for order in orders if isinstance(order, Attack))


def test_a_leader_that_has_rolled_and_has_no_points_declares_an_action_and_fires_on_the_way():
    terrain = "\n".join(["." * 9] * 3 + ["xxxx.xxxx"] + ["." * 9] * 5)
    game = turn_of_north("North Hunter E3 S", "South Jäger E6 S", last=True, objectives='["A1"]', terrain=terrain)
    game.put(game["Hunter 1"].this_turn(rolled_initiative=True, actions_taken=1, points_spent=2))  # all that it may
    orders = activation(game, "elite")
    assert any(isinstance(order, Attack) for order in orders) and beside(game, "Hunter 1", "A1")


def test_in_the_last_round_it_gives_up_the_first_shot_for_the_last_move():
    pieces, choices = ("North Hunter E3 S", "North Hunter G3 S", "South Jäger E6 S", "South Jäger G6 S"), []
    battle = scenario(*pieces, rounds=1, objectives='["A1", "I9"]', settings=NO_FOG)
    for seed in "abcd":
        chosen = (play for play in plays(battle, ("elite", "rookie"), seed) if isinstance(play.order, ChooseFirst))
        choices += [play.order.side for play in islice(chosen, 1) if play.actor.id.endswith("1")]
    assert set(choices) == {"South"}


def test_a_runner_keeps_a_point_of_movement_to_step_off_with():
    # The edge is 5 hexes off and a Hunter rolls 6, so any turn to face the enemy behind it would strand it there.
    goal = 'side = "North"; kind = "exit"; edge = "S"; points = 4'
    battle = mission(goal, pieces=("North Hunter E4 S", "South Jäger E1 N"), rounds=1, settings=NO_FOG)
    assert isinstance(activation(north_first(battle), "elite")[-1], LeaveMap)


def test_a_squad_takes_both_its_actions_to_reach_an_objective():
    # Infantry moves 3 open hexes an action.
    pieces = "North Regular_squad B1", "South Regular_squad E20"
    battle = scenario(*pieces, game="stargrunt", rounds=1, objectives='["B8"]', terrain="\n".join(["...x."] * 20))
    moves = [order for order in orders_of_north(battle) if isinstance(order, March)]
    assert len(moves) == 2 and moves[-1].waypoints[-1].distance(Hex.named("B8")) <= 1


def test_a_commander_hands_its_action_to_the_squad_that_needs_it():
    # The first squad has its objective already. The second is four actions from the other, and has two of its own.
    north = "North Regular_squad A1", "North Regular_squad B2", "North Regular_command_squad C1"
    goal, terrain = 'kind = "hold"; hexes = ["A1", "B14"]; each-round = true', "\n".join(["...x."] * 20)
    battle = mission(goal, pieces=(*north, "South Regular_squad E20"), game="stargrunt", rounds=2, terrain=terrain)
    first = next(play for play in plays(battle, ("elite", "rookie"), "seed") if isinstance(play.order, Transfer))
    assert first.outcome.table.round == 1
    assert first.outcome.table.pieces[first.order.to].name == "Regular squad 2"


@pytest.mark.parametrize("seed", "abc")
def test_it_guesses_at_enemies_only_where_it_cant_see(seed):
    tables = (play.outcome.table for play in plays(stock_scenario("skirmish", seed), ("rookie", "rookie"), seed))
    table = next(table for table in tables if table.round and computer_to_play(table))
    view = view_of(table, table.battle.forces["North"].players[0])
    own = [piece for piece in view.pieces.values() if piece.side == "North"]
    guessed = guesses(view, own, "South")
    places = {guess.hex for guess in guessed}
    assert guessed and out_of_sight(view, places) == places
    assert all(guess.piece.side == "South" and guess.piece.id not in table.pieces for guess in guessed)


def test_a_contact_where_none_of_its_own_could_stand_doesnt_stop_it():
    game = turn_of_north("North Hunter A1 S", "South Jäger C9 N", terrain="\n".join([".x.", *["=x."] * 8]))
    ground = game.table.map
    hover = Contact(hex=Hex.named("A5"), round=1, side="South")
    knowledge = ground.knowledge | {"North": ground.known_by("North").but(contacts=[hover])}
    game.table = game.table.but(map=ground.but(knowledge=knowledge))
    assert isinstance(activation(game, "elite")[-1], EndActivation)


def test_it_flies_spacecraft_that_are_under_threat():
    steps = islice(plays(stock_scenario("intercept", "t"), ("elite", "elite"), "t"), 90)
    orders = {type(play.order) for play in steps}
    assert {Fly, Attack} <= orders


def test_a_spacecraft_plans_to_fire_only_from_places_where_it_could_stop():
    for play in islice(plays(stock_scenario("intercept", ""), ("rookie", "rookie"), ""), 40):
        view = view_of(play.outcome.table, play.actor.id)
        rules = turn_rules(view)
        foresight = rules.foresight(rules.tactics(view))
        for unit in (unit for unit in in_action(view) if unit.owner == play.actor.id and view.position(unit)):
            courses = list(foresight.courses(unit))
            stops = {course.end.at.hex for course in courses}
            assert {stance.at.hex for course in courses for stance in course.firing} <= stops


def under_way(table):
    """The spacecraft that are moving, and are yet to be given their move."""
    ready = (table.pieces[unit] for due in awaited(table) if isinstance(due, KeptActivation) for unit in due.ready)
    return [craft.id for craft in ready if craft.velocity.speed and not craft.turn.moved]


def test_a_spacecraft_with_no_safe_move_doesnt_leave_its_friends_adrift(monkeypatch):
    tables = (play.outcome.table for play in plays(stock_scenario("intercept", ""), ("rookie", "rookie"), ""))
    table = next(it for it in tables if under_way(it)[1:])
    view, rules, moves = view_of(table, computer_to_play(table)[0].id), turn_rules(table), budget.moves
    stuck, friend, *_ = (view.pieces[unit] for unit in under_way(table))
    monkeypatch.setattr(budget, "moves", lambda tactics, unit: [] if unit.id == stuck.id else moves(tactics, unit))
    play, _ = Planner(rules.foresight(rules.tactics(view)), friend).intention(friend)
    assert play.course.end.motion.piece.turn.moved


def test_the_same_seed_gives_the_same_battle():
    duel = stock_scenario("duel", "")
    assert play_out(duel, ("elite", "veteran"), "again") == play_out(duel, ("elite", "veteran"), "again")
