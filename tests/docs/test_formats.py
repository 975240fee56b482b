"""The examples of docs/formats.md."""

import json
import re
from pathlib import Path

import pytest

from bot.entries import Entry
from rules.battles import scenario_file
from rules.core.refusals import Refusal
from rules.heavy_gear.models.fighter import Weapon
from rules.map import files as map_files
from rules.roster import files
from rules.roster.actions import ImportRoster
from rules.roster.columns import columns
from tests.support.game import Game

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def imported(language, number):
    game = Game()
    game.do("gm", ImportRoster(recruits=files.read(examples(language)[number].encode(), language)))
    return game


def test_the_first_two_are_the_same_force():
    game = imported("csv", 0)
    assert game.table == imported("toml", 0).table
    assert (game["Old Faithful"].pilot, game["Rifles 2"].quality) == (game["Vale"].id, "Veteran")


def test_the_roster_in_players_words():
    game = imported("csv", 1)
    assert (game["Alpha"].quality, game["Alpha"].missile, game["Ajax"].weapon) == (
        "Veteran",
        "portable",
        "gauss cannon",
    )
    assert [weapon.name for weapon in game["Old Bess"].weapons] == [
        "LAC",
        "LRP/24",
        "LRP/24 II",
        "grenade",
        "vibroblade",
    ]


def test_skills_and_weapons():
    okoye = imported("toml", 1)["Okoye"]
    assert (okoye.skill("Medicine").attribute, okoye.weapons[1].indirect, okoye.weapons[1].ammo) == ("KNO", True, 1)
    assert [weapon.name for weapon in imported("toml", 2)["Prototype"].weapons] == ["Railgun (Mk. II)"]


def test_the_bad_file():
    with pytest.raises(Refusal) as refused:
        imported("csv", 2)
    assert [f"{refused.value}\n"] == examples("text")


def test_the_map():
    ford = map_files.read("ford.toml", examples("toml")[3].encode()).map
    assert (ford.name, ford.width, ford.height, len(ford.roads), list(ford.walls.values())) == (
        "The ford",
        5,
        2,
        4,
        ["brick"],
    )


def test_the_scenarios():
    ford, town, couriers = (scenario_file.read(example.encode(), "seed") for example in examples("toml")[4:])
    assert (ford.sides, ford.rounds, ford.settings) == (
        ["North", "South"],
        6,
        {"night": "on", "command_points": "addenda"},
    )
    assert (str(ford.pieces[1].position), ford.map.width) == ("G2 SW", 8)
    assert (town.name, town.map.height, town.edges) == ("Battle", 12, {"Militia": "W", "Raiders": "E"})
    assert [(goal.side, goal.kind) for goal in couriers.goals] == [("North", "exit"), ("South", "destroy")]
    assert [key for key in scenario_file.KEYS if not re.search(rf"`\[*{key}\b", PAGE)] == []


def test_every_value_of_a_weapon_and_key_of_an_entry_is_named():
    exported = Entry.__annotations__.keys() - {"deeds"}
    assert [key for key in [*columns(Weapon(name="x", dm=1)), *exported] if f"`{key}`" not in PAGE] == []


async def test_the_log(rpg):
    await rpg.play("ann: /roll dice:3 vs 5", roll="6 6 2")
    [log] = (await rpg.play("ann: /log export format:jsonl")).files.values()
    header, *_, entry = map(json.loads, log.decode().replace(rpg.id("ann"), "4242").splitlines())
    shown_header, shown = map(json.loads, examples("jsonl")[0].splitlines())
    assert header == shown_header
    assert entry | {"time": shown["time"], "origin": shown["origin"]} == shown
