import json

import pytest

from bot.cli import main
from tests.support.battles import scenario_text


def simulated(capsys, *arguments):
    assert main(["simulate", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_players_swap_sides_every_other_game(tmp_path, capsys):
    walkover = tmp_path / "walkover.toml"
    # A wall of rock keeps South from the objective.
    walkover.write_bytes(
        scenario_text(
            "North Hunter A1 S", "South Jäger A5 N", terrain="..\n..\nxx\nxx\n..", objectives='["A1"]', rounds=1
        )
    )
    report = simulated(capsys, str(walkover), "--games", "4", "--players", "Rookie, veteran")
    assert [(player["name"], player["wins"]) for player in report["players"]] == [("rookie", 2), ("veteran", 2)]
    assert (report["games"], report["sides"], report["draws"]) == (4, {"North": 4, "South": 0}, 0)
    assert report["survival"] == {"Hunter 1": 1, "Jäger 1": 1}


def test_the_same_seed_gives_the_same_report(capsys):
    arguments = ("duel", "--games", "3", "--seed", "word", "--set", "defence=sum")
    assert simulated(capsys, *arguments) == simulated(capsys, *arguments)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "stock scenario"),
        (["missing.toml"], "can't read missing.toml"),
        (["duel", "--players", "veteran"], "two players"),
        (["duel", "--players", "veteran,wizard"], "wizard"),
        (["duel", "--set", "defence"], "a name and a value"),
        (["duel", "--set", "defence=luck"], "luck"),
        (["duel", "--set", "chips.startling=1"], "chips.starting"),
        (["duel", "--set", "chips.starting=-1"], "from 0 to"),
        (["duel", "--set", "turns=free"], "no bearing"),
        (["duel", "--rules", "missing.toml"], "can't read missing.toml"),
    ],
)
def test_bad_arguments_are_named(arguments, cause, capsys):
    assert main(["simulate", *arguments]) == 1
    assert cause in capsys.readouterr().err
