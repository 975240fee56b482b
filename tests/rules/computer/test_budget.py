"""What the computer leaves out of a battle that is too big to weigh whole, and what it must not."""

from itertools import islice

from rules.computer import budget
from rules.computer.matches import steps
from rules.engine.orders.deferred import MAX_DEFERRED
from rules.engine.turns.waiting import turn_rules
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from tests.support.battles import mission
from tests.support.kept import KeptGame, turn_of_north

FIELD = "\n".join(["." * 25] * 25)


def tactics_of(game):
    view = view_of(game.table, "ann")
    return turn_rules(view).tactics(view)


def test_it_weighs_attacks_on_the_nearest_enemies_though_a_persons_plan_may_fire_at_any():
    near = [f"South Jäger {Hex(10 + number % 5, 2 + number // 5 % 2)} N" for number in range(budget.MOST_PIECES)]
    game = turn_of_north("North Hunter M1 S", "South Cheetah M8 N", *near, terrain=FIELD, settings='{ fog = "off" }')
    tactics, hunter = tactics_of(game), game["Hunter 1"]
    weighed = {strike.target.name for strike in tactics.strikes(hunter)}
    assert len(weighed) == len(near) and "Cheetah 1" not in weighed
    assert {strike.target.name for strike in tactics.weapons_fire(hunter)} == {"Cheetah 1", *weighed}


def test_on_small_hexes_it_weighs_a_spread_of_the_nearer_places_and_makes_no_plan():
    game = KeptGame(FIELD, scale=5)  # where a Hunter rolls 60 hexes
    game.deploy("ann", "Hunter", "M1 S")
    tactics, hunter = tactics_of(game), game["Hunter"]

    def distances(stances):
        return [stance.at.hex.distance(Hex.named("M1")) for stance in stances]

    assert len(distances(tactics.moves(hunter))) == 25 * 25 - 1
    assert max(weighed := distances(budget.moves(tactics, hunter))) == budget.HORIZON
    assert len(weighed) <= budget.MOST_PLACES
    assert not budget.affords_plans(tactics)


def test_the_larger_the_group_in_its_turn_the_less_each_unit_weighs():
    def share(size):
        game = KeptGame(FIELD)
        group = [game.add("ann", "Hunter", f"Hunter {number}").id for number in range(size)]
        game.table = game.table.but(turns=game.table.turns.but(group=group))
        return budget.share(view_of(game.table, "ann"))

    assert [share(size) for size in (1, 6, 12, 24)] == [1, 1, 1 / 2, 1 / 4]


def test_with_more_sensors_to_light_than_orders_may_wait_it_still_makes_its_bid():
    many = f'side = "North"; profile = "Hunter"; hex = "M3"; count = {MAX_DEFERRED + 1}'
    battle = mission(many, terrain=FIELD, settings='{ night = "on" }')
    played = islice(steps(battle, ("veteran", "rookie"), "seed"), 3 * MAX_DEFERRED)
    assert any(outcome.table.turns.side for outcome in played)
