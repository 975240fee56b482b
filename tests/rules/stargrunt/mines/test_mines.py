from fractions import Fraction

import pytest

from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from rules.stargrunt.artillery.landing import LandMission
from rules.stargrunt.artillery.request import CallFireCommand
from rules.stargrunt.close_assault.order import CloseAssaultCommand
from rules.stargrunt.mines.clearing import ClearMinesCommand
from rules.stargrunt.mines.entering import EnterMinesCommand
from rules.stargrunt.mines.laying import LayMinesCommand, MinesLaid
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.movement.passengers import DisembarkCommand
from tests.support.battles import scenario
from tests.support.every_way import chance_of
from tests.support.game import actor
from tests.support.kept import joined
from tests.support.mapped import OPEN, strip

MISSED = {"mines": "d8" + " 8" * 8}


def fields(game, who):
    return [str(field.hex) for field in view_of(game.table, who).state(StargruntState).minefields]


@pytest.fixture(params=["on", "off"])
def lane(field, request):
    """Bob has mines in A4 to A6."""
    game = field(strip("." * 12), settings={"fog": request.param}, scale=10)
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A9")
    game.do("bob", LayMinesCommand(hex="A5"))
    return game


def test_a_field_is_its_sides_secret_until_it_stops_a_move(lane):
    assert lane.outcome.secret and [fields(lane, who) for who in ("ann", "bob", None)] == [[], ["A5"], []]
    dice = {"mines": "d8 3 2 1 3 3 3 3 3", "impact": "d10 5 5", "armor": "2 4", "confidence": "d8 8"}
    assert lane.march("Alpha", "A7", dice).mined
    assert (lane.where("Alpha"), lane["Alpha"].dead, lane["Alpha"].wounded) == ("A4", (2,), (3,))
    assert fields(lane, "ann") == ["A5"]
    assert not lane.march("Alpha", "A7").mined  # it is inside already


def test_mines_stop_a_charge(lane):
    charge = CloseAssaultCommand(squad="Alpha", target="Foe")
    assaulted = lane.do("ann", charge, reaction="d8 8", confidence="d8 8", move="6", **MISSED)
    assert (assaulted.outcome, lane.where("Alpha")) == ("short", "A4")


def test_a_route_goes_round_the_mines_that_its_side_knows_of(field):
    game = field(OPEN, scale=10)
    game.unit("ann", "Regular tank", "Tank", "E2")
    game.do("ann", LayMinesCommand(hex="E5"))
    game.do("ann", LayMinesCommand(hex="E9", kind="anti-personnel"))
    route = game.march("Tank", "E9").route
    assert min(Hex.named("E5").distance(place) for place in route.hexes) == 2 and game.where("Tank").startswith("E9")


@pytest.mark.parametrize(("held", "state"), [(9, (False, "intact")), (5, (True, "intact")), (4, (False, "disabled"))])
def test_a_mine_immobilises_or_on_more_than_double_disables(game, held, state):
    crew = {"occupants": "d4 2 3", "fate": "4"} if held == 4 else {}
    game.do("bob", EnterMinesCommand(squad="Carrier"), mines="3", impact="d10 9", suspension=f"d10 {held}", **crew)
    assert (game["Carrier"].immobilised, game["Carrier"].hull) == state
    assert game["Carrier"].wounded == ((1,) if crew else ())


def test_the_odds_are_what_happens(game):
    game.edit("Carrier", mobility="low-mobility wheeled")
    order, carrier = EnterMinesCommand(squad="Carrier"), game["Carrier"]
    disabled = chance_of(
        lambda it: it.table.latest(carrier).hull == "disabled",
        game.table,
        actor("bob"),
        order,
        {"mines", "impact", "suspension"}.__contains__,
    )
    assert game.forecast("bob", order)["disabled"] == disabled == Fraction(4, 6) * Fraction(20, 60)
    # Each figure is hit on 3 of 8, and a d10 beats a d6 in 39 of 60.
    spared = (1 - Fraction(3, 8) * Fraction(39, 60)) ** 8
    assert game.forecast("bob", EnterMinesCommand(squad="Foe", kind="anti-personnel"))["nobody hurt"] == spared


def test_a_burst_on_its_centre_clears_a_field(lane):
    lane.edit("Alpha", observer=True, salvo=1)
    mission = lane.do("ann", CallFireCommand(squad="Alpha", hex="A5"), chits="1", request="d8 8").mission
    lane.do("ann", LandMission(mission=mission.id), accuracy="d8 8")
    assert fields(lane, "bob") == []


def test_an_engineer_clears_only_a_field_that_it_knows_of_and_is_hit_on_a_1(lane):
    lane.unit("ann", "Regular engineer vehicle", "Plough", "A3")
    with pytest.raises(Refusal, match="that you know of"):
        lane.do("ann", ClearMinesCommand(hex="A5"))
    lane.march("Alpha", "A4", MISSED)
    lane.do("ann", ClearMinesCommand(), quality="d8 1", impact="d10 5", suspension="d10 4")
    assert (fields(lane, "bob"), lane["Plough"].immobilised) == ([], True)


def mined_battle(**keys):
    pieces = "North Regular_squad A5", "South Regular_squad I5"
    edges, support = '{ North = "W", South = "E" }', "{ South = { mines = 2 } }"
    return scenario(*pieces, game="stargrunt", edges=edges, support=support, **keys)


def test_a_battles_mines_are_laid_as_the_sides_deploy():
    game = joined(mined_battle(), seed=b"1")
    assert game.waiting == [("bob", "lay its mines")]
    with pytest.raises(Refusal, match="no mines to lay"):
        game.do("ann", LayMinesCommand(hex="E5"))
    with pytest.raises(Refusal, match="where the enemy deploys"):
        game.do("bob", LayMinesCommand(hex="C5"))
    game.do("bob", LayMinesCommand(hex="D5"))
    game.do("bob", LayMinesCommand(hex="F2", kind="anti-vehicle"))
    assert (game.table.round, fields(game, "bob"), fields(game, "ann")) == (1, ["D5", "F2"], [])


def test_the_computer_lays_its_mines_apart_and_clear_of_its_own():
    outcomes = steps(mined_battle(rounds=2), ("veteran", "veteran"), "1")
    [(one, other)] = [it.result.fields for it in outcomes if isinstance(it.result, MinesLaid)]
    assert one.hex.distance(other.hex) > 2 and min(Hex.named("I5").distance(it.hex) for it in (one, other)) > 1


def test_a_passenger_who_gets_out_in_a_field_is_attacked(lane):
    lane.do("bob", LayMinesCommand(hex="A11", kind="anti-personnel"))
    carrier = lane.unit("ann", "Regular APC", "Carrier", "A11")
    lane.put(lane["Alpha"].but(aboard=carrier))
    lane.place("Carrier", "A11")
    lane.do("ann", DisembarkCommand(squad="Alpha", to="A12"), **MISSED)
    assert (lane.where("Alpha"), fields(lane, "ann")) == ("A12", ["A11"])


def test_a_move_that_cant_stop_in_one_field_sets_off_the_next_too(lane):
    lane.do("bob", LayMinesCommand(hex="A6", kind="anti-personnel"))
    lane.unit("ann", "Regular squad", "Bravo", "A4")
    lane.march("Alpha", "A7", MISSED | {"mines_2": MISSED["mines"]})
    assert (lane.where("Alpha"), fields(lane, "ann")) == ("A5", ["A5", "A6"])
