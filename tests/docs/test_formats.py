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

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "formats.md").read_text(encoding="utf-8")


def on_page(language):
    return [block.encode() for block in re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)]


def example(name):
    return (DOCS / "examples" / name).read_bytes()


def imported(content, language):
    game = Game()
    game.do("gm", ImportRoster(recruits=files.read(content, language)))
    return game


def test_the_csv_and_the_toml_are_the_same_force():
    game = imported(*on_page("csv"), "csv")
    assert game.table == imported(example("roster.toml"), "toml").table
    assert (game["Old Faithful"].pilot, game["Rifles 2"].quality) == (game["Vale"].id, "Veteran")


def test_the_roster_in_players_words():
    game = imported(example("own-words.csv"), "csv")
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
    game = imported(example("weapons.toml"), "toml")
    okoye = game["Okoye"]
    assert (okoye.skill("Medicine").attribute, okoye.weapons[1].indirect, okoye.weapons[1].ammo) == ("KNO", True, 1)
    assert [weapon.name for weapon in game["Prototype"].weapons] == ["Railgun (Mk. II)"]


def test_a_bad_file_names_its_fault():
    with pytest.raises(Refusal) as refused:
        imported(b"name,profile,agi\nVale,Sergeant,quick\n", "csv")
    assert str(refused.value) == "Nothing was imported. Row 2, column “agi”: It must be a whole number, not “quick”."


def test_the_map():
    ford = map_files.read("ford.toml", on_page("toml")[0]).map
    assert (ford.name, ford.width, ford.height, len(ford.roads), list(ford.walls.values())) == (
        "The ford",
        5,
        2,
        4,
        ["brick"],
    )


def test_the_scenarios():
    contents = example("ford.toml"), *on_page("toml")[1:], example("couriers.toml")
    ford, town, couriers = (scenario_file.read(content, "seed") for content in contents)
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
    shown_header, shown = map(json.loads, example("log.jsonl").splitlines())
    assert header == shown_header
    assert entry | {"time": shown["time"], "origin": shown["origin"]} == shown
