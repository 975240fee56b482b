import pytest

from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.units import crew
from rules.roster import files
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.movement.passengers import Disembarked
from tests.rules.roster.test_round_trip import exported, imported
from tests.support.battles import mission

HEAD = "name,profile,aboard,hidden,count\n"


def test_a_squad_starts_aboard_hides_with_its_vehicle_and_is_exported_so():
    game = imported(f"{HEAD}Able,Regular squad,bus,,\nBus,Regular APC,,yes,".encode(), "csv")
    for each in (game, imported(exported(game, "toml"), "toml")):
        assert (each["Able"].aboard, each["Able"].hidden) == (each["Bus"].id, True)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Able,Regular squad,Tram,,", "must name one vehicle in this file"),
        ("Able,Regular squad,Bus,,2", "room for 8, and that makes 16"),
        ("Able,Regular squad,Able,,", "takes no passengers"),
        ("Tank,Regular tank,Bus,,", "no such value"),
    ],
)
def test_a_seat_that_isnt_there_is_refused(rows, said):
    with pytest.raises(Refusal, match=said):
        files.read(f"{HEAD}Bus,Regular APC,,,\n{rows}".encode(), "csv")


@pytest.mark.parametrize("entry", ['hex = "A1"', 'notes = "deploys"', 'arrives = 2; edge = "N"'])
def test_a_scenarios_passengers_go_where_their_vehicle_does(entry):
    battle = mission(
        f'profile = "Regular APC"; side = "North"; name = "Bus"; {entry}',
        'profile = "Regular squad"; name = "Able"; aboard = "Bus"',
        pieces=["North Regular_squad B1", "South Regular_observer_team I9"],
        terrain="\n".join(["." * 9] * 4 + ["x" * 9] + ["." * 9] * 4),
        game="stargrunt",
        rounds=2,
        edges='{ North = "N", South = "S" }',
    )
    outcome = next(it for it in steps(battle, ("rookie", "rookie"), "1") if isinstance(it.result, Disembarked))
    table, ride = outcome.before, outcome.result.ride
    assert isinstance(ride.squad, Squad) and table.position(ride.squad).hex == table.position(ride.vehicle).hex


def test_a_heavy_gear_carrier_seats_one_squad():
    rows = f"{HEAD}Bus,Infantry carrier,,,\nAble,Infantry squad,Bus,,"
    game = imported(rows.encode(), "csv")
    for each in (game, imported(exported(game, "toml"), "toml")):
        assert each["Able"].aboard == each["Bus"].id
    with pytest.raises(Refusal, match="seats only one squad"):
        files.read(f"{rows}2".encode(), "csv")


@pytest.mark.parametrize("entry", ['hex = "A1"', 'notes = "deploys"', 'arrives = 2; edge = "N"'])
def test_a_heavy_gear_squad_comes_on_in_its_carrier(entry):
    battle = mission(
        f'profile = "Infantry carrier"; side = "North"; name = "Bus"; {entry}',
        'profile = "Infantry squad"; name = "Able"; aboard = "Bus"',
        pieces=["North Hunter B1 S", "South Hunter I9 N"],
        terrain="\n".join(["." * 9] * 4 + ["x" * 9] + ["." * 9] * 4),
        rounds=2,
        edges='{ North = "N", South = "S" }',
    )
    tables = [it.table for it in steps(battle, ("veteran", "rookie"), "1") if it.table.round]
    table, squad = next((table, squad) for table in tables for squad in table.every(Infantry))
    bus = crew.carrier(table, squad)
    assert bus.name == "Bus" and table.position(bus)
