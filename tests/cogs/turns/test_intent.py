"""The line in which the computer's card says what it is up to."""

import re

import pytest

from bot.app.turns import computer
from bot.replies.card import Card
from bot.replies.deeds import Move, Strike
from cogs.turns.intent import intent
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from tests.support.battles import OPEN, mission_text
from tests.support.computer import driving, in_this_process
from tests.support.kept import begun

GEARS = ("North Hunter E1 S", "South Jäger E6 N")
SQUADS = ("North Regular_squad E1", "South Regular_squad E6")
RIVER = {"terrain": OPEN[:50] + "======~=." + OPEN[59:], "roads": ["H5 H6 H7"], "objectives": '["H6"]'}
EXIT = 'side = "South"; kind = "exit"; edge = "W"; points = 4'


async def line(club, *tables, pieces=GEARS, level="rookie", **keys):
    """That of the computer's first turn, as South."""
    file = "test.toml", mission_text(*tables, pieces=pieces, **keys)
    await club.slash("ann", "battle start", file=file, side="North", computer=level)
    while not (cards := [post for post in club.posts("table") if "has played" in post]):
        await club.play("ann: /combat next")
    return "".join(re.findall(r"^\*(It is .*)\*$", cards[0], re.MULTILINE))


@pytest.mark.parametrize(
    ("moves", "tables", "keys", "said"),
    [
        ({"Jäger 1": "E4"}, [], {}, "It is closing in on Hunter 1."),
        ({"Jäger 1": "E7"}, [], {}, "It is pulling Jäger 1 back."),
        ({"Jäger 1": "G5"}, [], {"terrain": OPEN[:40] + "......w.." + OPEN[49:]}, "It is moving Jäger 1 into cover."),
        ({"Jäger 1": "F6"}, [], {"objectives": '["I8"]'}, "It is making for the objective at I8."),
        ({"Jäger 1": "G6"}, [], {"objectives": '["H6"]'}, "It is moving in on the objective at H6."),
        ({"Jäger 1": "C6"}, [EXIT], {}, "It is making for the west exit."),
        ({}, [], {"objectives": '["E6"]'}, ""),
        ({"Jäger 1": "E7"}, [], {"edges": '{ North = "S", South = "N" }'}, ""),  # it has gone on past the enemy
    ],
)
async def test_a_gears_move_is_read_by_where_it_leads(club, monkeypatch, moves, tables, keys, said):
    in_this_process(monkeypatch)
    monkeypatch.setattr(computer, "choose", driving(moves))
    assert await line(club, *tables, **keys) == said


async def test_an_objective_over_water_is_a_bridge(club, monkeypatch):
    in_this_process(monkeypatch)
    monkeypatch.setattr(computer, "choose", driving({"Jäger 1": "H8"}))
    said = await line(club, pieces=(GEARS[0], "South Jäger H9 N"), **RIVER)
    assert said == "It is making for the bridge at H6."


async def test_what_most_of_its_units_do_is_what_it_does(club, monkeypatch):
    in_this_process(monkeypatch)
    monkeypatch.setattr(computer, "choose", driving({"Jäger 1": "E4", "Jäger 2": "D7", "Jäger 3": "F7"}))
    said = await line(club, pieces=(*GEARS, "South Jäger D6 N", "South Jäger F6 N"))
    assert said == "It is pulling Jäger 2 and Jäger 3 back."


async def test_a_move_out_of_sight_gives_nothing_away(club, monkeypatch):
    in_this_process(monkeypatch)
    walled = OPEN[:30] + "x" * 9 + OPEN[39:]
    assert await line(club, terrain=walled, objectives='["A9"]') == ""
    assert str((await club.state()).position(await club.piece("Jäger 1")).hex) != "E6"


@pytest.mark.parametrize("level", ["rookie", "veteran", "elite"])
@pytest.mark.parametrize(("game", "pieces"), [("tactical", GEARS), ("stargrunt", SQUADS)])
async def test_every_level_of_either_game_is_seen_to_run_for_its_exit(club, monkeypatch, level, game, pieces):
    in_this_process(monkeypatch)
    wide = "\n".join(["." * 20] * 9)
    pieces = [pieces[0].replace("E1", "T1"), pieces[1].replace("E6 N", "P6 NW").replace("E6", "P6")]
    keys = {"game": game, "terrain": wide, "rounds": 3, "settings": '{ fog = "off" }'}
    assert "making for the west exit" in await line(club, EXIT, pieces=pieces, level=level, **keys)


@pytest.mark.parametrize(
    ("attacks", "said"),
    [
        ([["Anvil"], ["Anvil"], ["Bolt"]], "It is concentrating on Anvil."),
        ([["Anvil"], ["Anvil"], ["Bolt"], ["Clamp"]], ""),
        ([["Anvil", "Anvil"]], ""),  # one blast
        ([["Its own"], ["Its own"]], ""),
    ],
)
async def test_it_concentrates_on_the_target_of_most_of_its_attacks(club, attacks, said):
    owners = {"Its own": "computer-2"}
    steps = [Card(deeds=[Strike(name, owners.get(name, "ann"), "none") for name in struck]) for struck in attacks]
    assert intent(steps, "computer-2", view_of(await club.state())) == said


@pytest.mark.parametrize(("struck", "quarry"), [([], "Hunter 1"), (["Hunter 2"], "Hunter 2")])
def test_it_closes_in_on_the_enemy_that_it_fired_at_or_else_on_the_nearest(struck, quarry):
    table = begun("tactical", "North Hunter E3 S", "North Hunter E1 S", "South Jäger E5 N").table
    deeds = [Move("Jäger 1", [Hex.named("E8"), Hex.named("E5")]), *(Strike(name, "ann", "none") for name in struck)]
    assert intent([Card(deeds=deeds)], "bob", view_of(table)) == f"It is closing in on {quarry}."
