"""The computer comes to the end of its turn with pieces, sides and paces that no stock battle has."""

import pytest

from rules.actions.rounds import NextRound
from rules.battles.ending import BattleEnded
from rules.battles.flow import computer_to_play
from rules.battles.opposition import ChangeHands
from rules.computer.matches import plays
from rules.computer.players import choose
from rules.engine.viewing import view_of
from tests.support.battles import mission
from tests.support.game import actor, person
from tests.support.kept import KeptGame

pytestmark = pytest.mark.parametrize("level", ["rookie", "veteran", "elite"])

GEARS = {"pieces": ("North Hunter A1 S", "South Jäger E6 N")}
SQUADS = {"pieces": ("North Regular_squad A1", "South Regular_squad E8"), "game": "stargrunt"}
NORTH = 'side = "North"; '
ODDITIES = {
    "a piloted Gear": (
        GEARS,
        NORTH + 'name = "Vale"; profile = "Sergeant"',
        NORTH + 'profile = "Hunter"; pilot = "Vale"; hex = "C1"',
    ),
    "infantry that takes a ride": (
        {"pieces": ("South Jäger C20 N",), "terrain": "\n".join(["....."] * 20), "objectives": '["C18"]'},
        NORTH + 'name = "Bus"; profile = "Infantry carrier"; hex = "C1"',
        NORTH + 'profile = "Infantry squad"; hex = "C1"',
    ),
    "a squad aboard": (
        SQUADS,
        NORTH + 'name = "Bus"; profile = "Regular APC"; hex = "C1"',
        NORTH + 'profile = "Regular squad"; aboard = "Bus"',
    ),
    "Gears in reserve": (
        GEARS | {"edges": '{ North = "N", South = "S" }'},
        NORTH + 'profile = "Hunter"; arrives = 2',
        NORTH + 'profile = "Cheetah"; arrives = "call"',
    ),
    "a lone unarmed vehicle": (
        {"pieces": ("South Jäger E6 N",)},
        NORTH + 'profile = "Hunter"; weapons = "none"; hex = "C1"',
    ),
    "a lone unarmed transport": (
        SQUADS | {"pieces": ("South Regular_squad E8",)},
        NORTH + 'profile = "Regular APC"; weapons = "none"; hex = "C1"',
    ),
}


@pytest.mark.parametrize("pace", ["turns", "rounds"])
@pytest.mark.parametrize("oddity", ODDITIES)
def test_a_battle_ends(level, oddity, pace):
    keys, *pieces = ODDITIES[oddity]
    battle = mission(*pieces, **{"rounds": 2, "objectives": '["E5"]'} | keys)
    for _, play in zip(range(200), plays(battle, (level, "rookie"), "seed", pace=pace), strict=False):
        last = play.outcome.result
    assert isinstance(last, BattleEnded)


@pytest.mark.parametrize("fog", ["on", "off"])
@pytest.mark.parametrize(("kind", "profile"), [("tactical", "Hunter"), ("stargrunt", "Regular squad")])
def test_with_no_battle_it_plays_three_sides_and_pieces_off_the_map(level, kind, profile, fog):
    game = KeptGame(settings={"fog": fog})
    game.seed, game.table = b"any", game.table.but(game=kind)
    for side, place in (("Red", "A1"), ("Green", "F4"), ("Blue", "C6")):
        game.deploy("ann", profile, place, side, side=side)
        game.add("ann", profile, f"{side} straggler", side=side)
    for side in ("Red", "Green", "Blue"):
        game.do(actor("ann", seconded_by=person("bob")), ChangeHands(side=side, level=level))
    game.do("ann", NextRound(confirmed=True))
    for _ in range(100):
        if due := computer_to_play(game.table):
            game.do(due[0], choose(level, view_of(game.table, due[0].id), ""))
    able = {piece.id for piece in game.table.pieces.values() if not piece.out_of_action}
    assert not computer_to_play(game.table) and able <= set(game.table.turns.done)
