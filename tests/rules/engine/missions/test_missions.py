"""Goals, arrivals, exits and support, through the pure rules."""

import pytest

from rules.actions.rounds import NextRound
from rules.battles.ending import BattleEnded
from rules.core.people import ADJUTANT
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import price
from rules.engine.missions import reserves
from rules.engine.missions.goals import points
from rules.engine.missions.leaving import LeaveMap
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.orders.listing import Turn
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.viewing import view_of
from rules.heavy_gear.movement.mount import Dismount
from rules.stargrunt.casevac.vehicle import Casevac
from tests.rules.battles.test_victory import wreck
from tests.support.battles import mission
from tests.support.game import actor
from tests.support.kept import pass_until, passed_to_the_end, to_round
from tests.support.missions import EXIT, LATE, ON_CALL, RIDGE, RUNNER, battle


def leave(game, name):
    pass_until(game, lambda: name in game.ready)
    game.do("ann", LeaveMap(unit=game[name].id))


def look_again(game):
    """Any order has the referee see whether the battle is over."""
    game.do("ann", GiveOrdersCommand(fire="free"))


def names(table):
    return [piece.name for piece in table.pieces.values()]


def score(game, viewer=None):
    table = view_of(game.table, viewer) if viewer else game.table
    return points(table, "North"), points(table, "South")


def result(ended):
    return ended.winner, ended.why, *(ended.scores[side].points for side in ("North", "South"))


def test_a_piece_arrives_on_its_edge_as_its_round_opens_and_acts_in_it():
    game = battle(LATE)
    to_round(game, 2)
    assert "Late" not in names(game.table)
    to_round(game, 3)
    assert (game.table.position(game["Late"]).hex.row, game["Late"].owner) == (8, "bob")
    pass_until(game, lambda: "Late" in game.ready)
    assert game.table.round == 3


def test_a_round_that_is_ended_early_brings_arrivals_and_points_too():
    game = battle(LATE.replace("3", "2"), 'kind = "hold"; side = "North"; hexes = "A2"; each-round = true')
    game.do(ADJUTANT, NextRound(confirmed=True))
    assert ("Late" in names(game.table), score(game)) == (True, (1, 0))


def test_a_pilot_arrives_and_leaves_with_their_vehicle():
    vehicle = RUNNER.replace('hex = "I2"', 'pilot = "Vale"; arrives = 2; edge = "E"')
    game = battle(
        vehicle,
        'profile = "Soldier"; name = "Vale"; side = "North"',
        EXIT,
        'kind = "survive"',
        terrain="\n".join(["." * 9] * 9),
    )
    assert "Vale" not in names(game.table)
    to_round(game, 2)
    assert game.table.position(game["Vale"]).hex == game.table.position(game["Runner"]).hex
    leave(game, "Runner")
    assert names(game.table) == ["Hunter 1", "Jäger 1"]


@pytest.mark.parametrize("game_name", ["tactical", "rpg", "stargrunt"])
def test_rounds_run_while_a_side_has_nothing_on_the_map(game_name):
    profile = "Regular squad" if game_name == "stargrunt" else "Hunter"
    game = battle(LATE.replace("Iguana", profile), pieces=[f"North {profile.replace(' ', '_')} A1"], game=game_name)
    ended = passed_to_the_end(game)
    assert (ended.winner, ended.rounds, ended.scores["South"].strength) == (None, 4, 1)


def test_a_side_with_pieces_to_come_isnt_wiped_out_but_uncalled_reserves_dont_save_it():
    coming, waiting = battle(LATE), battle(ON_CALL)
    for game in (coming, waiting):
        wreck(game, "Jäger 1")
        look_again(game)
    assert coming.table.battle and waiting.results(BattleEnded)[0].winner == "North"


def test_reserves_come_the_round_after_their_call_and_not_in_the_last():
    game = battle(ON_CALL)
    to_round(game, 2)
    ctx = ActionContext(game.table, actor("bob"), "call")
    assert [piece.name for piece in reserves.call_reserves(ctx, "South")] == ["Late"]
    with pytest.raises(Refusal, match="too late"):
        reserves.require_reserves(game.table.but(round=4), "South")
    game.table = ctx.table
    assert "Late" not in names(game.table)
    to_round(game, 3)
    assert "Late" in names(game.table)


def test_support_is_spent_one_at_a_time():
    ctx = ActionContext(battle(support="{ South = { artillery = 1 } }").table, actor("bob"), "call")
    reserves.require_support(ctx.table, "South", "artillery")
    reserves.spend_support(ctx, "South", "artillery")
    for side, kind in (("South", "artillery"), ("South", "air"), ("North", "artillery")):
        with pytest.raises(Refusal, match=r"has no .* left"):
            reserves.require_support(ctx.table, side, kind)


@pytest.mark.parametrize("fog", ["on", "off"])
def test_reserves_support_and_briefings_are_no_part_of_the_other_sides_view(fog):
    keys = {"settings": f'{{ fog = "{fog}" }}'}
    secrets = {"support": "{ South = { air = 2 } }", "briefings": '{ South = "Wait." }'}
    goal = 'kind = "destroy"; points = 10'
    plain, secret = (
        battle(goal, **keys),
        battle(goal, LATE.replace('"Iguana"; name = "Late"', '"Hunter"'), **keys, **secrets),
    )
    for game in (plain, secret):
        to_round(game, 2)
    assert [view_of(plain.table, viewer) == view_of(secret.table, viewer) for viewer in ("ann", None)] == [True, True]
    own = view_of(secret.table, "bob").battle.forces["South"]
    assert (own.briefing, own.support, len(own.reserves)) == ("Wait.", {"air": 2}, 1)


def test_a_piece_that_leaves_scores_in_public_and_isnt_lost():
    game = battle(RUNNER, RUNNER.replace("Runner", "Second").replace("I2", "H3"), EXIT)
    leave(game, "Runner")
    assert ("Runner" in names(game.table), score(game, "bob")) == (False, (2, 0))
    ended = passed_to_the_end(game)
    assert (result(ended), ended.scores["North"].strength, ended.rounds) == (("North", "points", 2, 0), 1, 4)


def test_only_a_goals_pieces_leave_and_only_from_its_edge():
    game = battle(RUNNER.replace("I2", "H2"), EXIT, pieces=("North Hunter I1 S", "South Jäger I9 N"))
    pass_until(game, lambda: "Runner" in game.ready)
    for name, why in (("Runner", "leaves by the east edge"), ("Hunter 1", "no goal off the map")):
        assert not any(isinstance(it, LeaveMap) for it in Turn(view_of(game.table, "ann"), game[name].id).answers())
        with pytest.raises(Refusal, match=why):
            game.do("ann", LeaveMap(unit=game[name].id))


def test_a_side_that_has_gone_out_sees_nothing_and_its_enemy_plays_on_to_catch_up():
    hold = 'side = "South"; kind = "hold"; hexes = ["I9"]; each-round = true'
    game = battle(RUNNER, EXIT, hold, pieces=["South Jäger I9 N", "South Jäger H3 N"], rounds=6)
    assert "Jäger 2" in names(view_of(game.table, "ann"))
    leave(game, "Runner")
    assert names(view_of(game.table, "ann")) == []
    ended = passed_to_the_end(game)
    assert (result(ended), ended.rounds) == (("South", "points", 2, 3), 4)


def test_the_battle_ends_once_no_goal_is_open():
    game = battle(RUNNER, EXIT)
    leave(game, "Runner")
    assert result(game.results(BattleEnded)[0]) == ("North", "points", 2, 0)


def test_objectives_score_each_round_and_the_last_once():
    each = 'kind = "hold"; hexes = ["A2", "B1", "I8"]; each-round = true; points = 2'
    game = battle(each, 'side = "South"; kind = "hold"; hexes = "I8"; points = 5', rounds=3)
    to_round(game, 2)
    assert (score(game), score(game, "ann")) == ((4, 7), (4, 2))
    assert result(passed_to_the_end(game)) == ("North", "points", 12, 11)


def test_objectives_that_no_goal_names_are_worth_a_point_each():
    assert score(battle('kind = "destroy"', objectives='["A2", "B1", "I8"]')) == (2, 1)


def test_pieces_are_destroyed_or_survive_one_by_one():
    pieces = ("North Hunter A1 S", "South Jäger I9 N", "South Jäger G9 N", "South Jäger E9 N")
    goals = (
        'side = "North"; kind = "destroy"; pieces = ["jager 1", "Jäger 2"]; points = 3',
        'kind = "survive"; pieces = ["Jäger 2", "Jäger 3"]; points = 2',
    )
    game = battle(*goals, pieces=pieces)
    assert score(game) == (0, 4)
    wreck(game, "Jäger 2")
    assert (score(game), score(game, "ann")) == ((3, 2), (0, 4))


def test_a_whole_sides_points_go_by_share_of_its_price():
    pieces = ("North Hunter A1 S", *(f"South Jäger {place} N" for place in ("I9", "G9", "E9")))
    game = battle('kind = "destroy"; points = 10', LATE.replace("Iguana", "Jäger"), pieces=pieces)
    wreck(game, "Jäger 1")
    assert score(game) == (2.5, 0)


def test_a_share_counts_the_pilot_and_stays_as_it_was_when_the_fighting_began():
    gear = 'profile = "Jäger"; name = "Bess"; side = "South"; hex = "G9"; pilot = "Vale"'
    ace = 'profile = "Soldier"; name = "Vale"; side = "South"; skills = "Gunnery 5, Piloting 5"'
    game = battle('kind = "destroy"; points = 10', gear, ace, settings='{ fog = "off" }')
    plain, piloted = price(STOCK_RULES, game["Jäger 1"]), price(STOCK_RULES, game["Bess"], game["Vale"])
    wreck(game, "Bess")
    assert score(game, "ann")[0] > 0
    game.do("bob", Dismount(character=game["Vale"].id))
    assert piloted > plain
    assert score(game) == (round(10 * piloted / (plain + piloted), 1), 0)


def test_a_casevac_is_no_part_of_its_sides_price():
    squads = ("North Regular_squad A1", "South Regular_squad I9")
    game = battle('kind = "destroy"; points = 10', pieces=squads, game="stargrunt", settings='{ fog = "off" }')
    ctx = ActionContext(game.table, actor("ann"), "call")
    reserves.send_for(ctx, Casevac.checked(name="Dustoff", side="North"), "N")
    game.table = ctx.table
    to_round(game, 2)
    assert "Dustoff" in names(game.table)
    assert score(game) == score(game, "bob") == (0, 0)


def test_level_points_leave_it_to_strength():
    game = battle('kind = "hold"; hexes = ["A2", "I8"]', pieces=("North Hunter A1", "South Jäger I9", "South Jäger A9"))
    wreck(game, "Jäger 2")
    assert result(passed_to_the_end(game)) == ("North", "strength", 1, 1)


def test_wiping_the_enemy_out_wins_unless_it_has_more_points():
    level, behind = battle(RUNNER, EXIT), battle(RUNNER, 'side = "South"; kind = "destroy"; group = "Convoy"')
    wreck(behind, "Runner")
    for game in (level, behind):
        wreck(game, "Jäger 1")
        look_again(game)
    assert result(level.results(BattleEnded)[0]) == ("North", "last standing", 0, 0)
    assert result(behind.results(BattleEnded)[0]) == ("South", "points", 0, 1)


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ('kind = "capture"', "In goal 1: There is no kind of goal called “capture”"),
        ('kind = ""', "It needs a kind"),
        ('kind = "hold"', "Say what is to be held"),
        ('kind = "hold"; hexes = "E5"', "E5 is impassable"),
        ('kind = "hold"; hexes = "Z5"', "Z5 is off the map"),
        ('kind = "hold"; hexes = "A9"; side = "North"', "No piece of North can reach A9"),
        ('kind = "hold"; hexes = "A1"; edge = "E"', "A goal to hold has no key “edge”"),
        ('kind = "hold"; hexes = "A1"; each-round = 2', "true or false"),
        ('kind = "exit"; side = "North"; edge = "S"', "can reach the south edge"),
        ('kind = "exit"; side = "North"', "Say where North leaves"),
        ('kind = "exit"; edge = "up"', "Its edge must be N, E, S or W"),
        ('kind = "destroy"; side = "Nroth"', "Did you mean North?"),
        ('kind = "destroy"; points = 0', "points must be a whole number from 1"),
        ('kind = "destroy"; side = "North"; group = "Convoy"', "North's enemy has no group called “Convoy”"),
        ('kind = "survive"; group = "Convoi"', "no group called “Convoi”. Did you mean Convoy?"),
        ('kind = "survive"; side = "North"; pieces = "Jäger 1"', "North has no piece called “Jäger 1”"),
        ('kind = "evacuate"; edge = "W"', "A tactical battle has no wounded figures"),
        (LATE.replace("3", "9"), 'Piece 4, key “arrives”: Unless it is "call", it must be a whole number from 1 to 4'),
        (f'{LATE}; hex = "A9"', "Leave out its hex"),
        (LATE.replace("arrives = 3; ", ""), "Give arrives too"),
    ],
)
def test_a_mission_that_cant_be_played_is_refused(table, says):
    with pytest.raises(Refusal) as refused:
        mission(RUNNER, table, terrain=RIDGE, rounds=4)
    assert says in str(refused.value)


def test_a_side_cant_be_wholly_on_call():
    with pytest.raises(Refusal, match="nobody to call them"):
        mission(ON_CALL, pieces=["North Hunter A1"])


def test_every_fault_is_named_at_once():
    tables = (LATE.replace("3", '"soon"; hex = "A9"'), EXIT, 'kind = "hold"; side = "South"; hexes = "A1"')
    with pytest.raises(Refusal) as refused:
        mission(*tables, terrain=RIDGE, support="{ South = { mines = 1 } }", briefings='{ West = "Go." }', round=3)
    wanted = ["no key “round”", "not “soon”", "no group", "no side called “west”", "has no mines", "can reach A1"]
    assert [part in line for part, line in zip(wanted, str(refused.value).splitlines(), strict=True)] == [True] * 6
