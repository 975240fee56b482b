import json

import pytest
from PIL import Image

from bot.cli import main
from bot.cli.games import read_trial
from tests.support.battles import scenario_text

RULES = 'format = "adjutant-rules"\nversion = 1\n'


def compared(capsys, *arguments):
    assert main(["compare", *arguments, "--seed", "word", "--json"]) == 0
    return json.loads(capsys.readouterr().out)["variants"]


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_a_variant_compared_with_itself_shows_no_difference(capsys):
    first, second = compared(capsys, "duel", "--vary", "defence=sum,sum", "--games", "3")
    assert first.items() <= second.items()
    assert sum(first["sides"].values()) + first["draws"] == 3
    assert (first["name"], first["used"], second["different_games"]) == ("defence=sum", 0, 0)
    assert all(low == -high < 0 for low, high in second["change"].values())
    assert "never came into play" in second["summary"]


def test_a_planted_difference_is_found_and_drawn(tmp_path, capsys):
    def armored(armor):
        profile = f'[[profile]]\nname = "Jäger"\nprofile = "Jäger"\narmor = {armor}'
        return str(saved(tmp_path / f"{armor}.toml", RULES + profile))

    field = saved(tmp_path / "field.toml", scenario_text("North Hunter E4 S", "South Jäger E6 N", rounds=4))
    chart = tmp_path / "chart.png"
    options = ("--games", "16", "--players", "rookie,rookie", "--chart", str(chart))
    paper, steel = compared(capsys, str(field), "--rules", armored(1), armored(90), *options)
    assert steel["survival"]["Jäger"] == 1 > paper["survival"]["Jäger"]
    assert paper["damage"]["Hunter"] == pytest.approx(1 - paper["survival"]["Jäger"], abs=0.002)
    assert steel["change"]["North"][1] < 0 < steel["survival_change"]["Jäger"][0]
    assert "North wins" in steel["summary"] and "less often" in steel["summary"]
    assert paper["used"] and steel["used"]
    assert Image.open(chart).format == "PNG"


def test_the_report_in_words_says_that_a_rule_never_came_into_play(capsys):
    assert main(["compare", "duel", "--vary", "breach=more-than-double", "--games", "2"]) == 0
    said = capsys.readouterr().out
    assert "Hunter survives" in said and "never came into play in 2 games" in said
    assert "No clear change" not in said


def test_the_command_line_beats_the_scenario_even_with_a_stock_value(tmp_path):
    own = scenario_text(
        "North Hunter E4 S", "South Jäger E6 N", rules="{ chips.starting = 5 }", settings='{ night = "on" }'
    )
    field = str(saved(tmp_path / "field.toml", own))
    club = saved(tmp_path / "club.toml", RULES + '[settings]\nnight = "off"\n[chips]\nstarting = 1')

    def played(rules, *sets):
        scenario = read_trial(field, "veteran,veteran", None, "seed", rules, sets).scenario_for(0)
        return scenario.rules.changes["chips.starting"], scenario.settings["night"]

    assert played(None) == (5, "on")
    assert played(club) == (1, "off")
    assert played(club, "chips.starting=2", "night=on") == (2, "on")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--vary", "chips"], "a name and a value"),
        (["--vary", "chips="], "2 to 6 variants"),
        (["--vary", "chips.starting=0,1,2,3,4,5,6"], "2 to 6 variants"),
        (["--vary", "chips.starting=1,many"], "many"),
        (["--vary", "remind=1,4"], "no bearing"),
        (["--rules", "pyproject.toml", "b.toml"], "pyproject.toml: "),
        (["--vary", "chips=on,off", "--chart", "nowhere/chart.png"], "can't save a chart"),
    ],
)
def test_bad_arguments_are_named_before_any_game_is_played(arguments, cause, capsys):
    assert main(["compare", "duel", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
