import pytest

from rules.battles import scenario_file
from rules.core.refusals import Refusal
from rules.map.generating import generate

FORD = """format = "adjutant-scenario"
version = 1
name = "The ford"
game = "tactical"
briefing = "Hold the crossing."
rounds = 8
objectives = ["C1"]
settings = { night = "on" }
edges = { North = "W", South = "E" }

[map]
terrain = "....w..j"

[[piece]]
profile = "Black Adder"
side = "South"
hex = "H1"
facing = "SW"

[[piece]]
profile = "Razorback"
side = "North"
"""
EDGES, TERRAIN, PLACED = 'edges = { North = "W", South = "E" }', 'terrain = "....w..j"', 'hex = "H1"\nfacing = "SW"'


def read(*changes, seed="seed"):
    """The ford, with each first text of a pair replaced by the second."""
    text = FORD
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return scenario_file.read(text.encode(), seed)


def test_an_accent_saved_apart_from_its_letter_gives_the_same_text():
    ford = read("The ford", "Le gue\u0301", "the crossing", "the cafe\u0301")
    assert (ford.name, ford.briefing) == ("Le gué", "Hold the café.")


def test_every_key_is_read():
    ford = read("rounds = 8", "rounds = 3\ncoached = true")
    assert (ford.name, ford.game, ford.briefing) == ("The ford", "tactical", "Hold the crossing.")
    assert (ford.rounds, ford.coached, list(map(str, ford.objectives))) == (3, True, ["C1"])
    assert (ford.settings, ford.edges) == ({"night": "on"}, {"North": "W", "South": "E"})
    assert (ford.map.name, ford.map.width, ford.map.height, ford.sides) == ("The ford", 8, 1, ["South", "North"])
    assert [(r.piece.name, str(r.position)) for r in ford.pieces] == [("Black Adder", "H1 SW"), ("Razorback", "None")]


@pytest.mark.parametrize(
    "changes",
    [
        ("\n", "\r\n", "format", "\ufeffformat"),
        ("[map]", "[Map]", "[[piece]]", "[[Piece]]", "game", "GAME", "tactical", "Tactical", "hex", "Hex"),
        ('night = "on"', "Night = true"),
        ('night = "on"', 'night = "Yes"'),
        ('North = "W"', 'north = "west"'),
        ('["C1"]', '"c1"'),
        ('["C1"]', '["C1", "0301"]'),
        ("rounds = 8", 'rounds = "8"'),
        ("rounds = 8\n", "", "version = 1\n", ""),
        ('"Hold the crossing."', '"""\nHold the\ncrossing.\n"""'),
        ('"SW"', '"south-west"', '"H1"', '"h 1"'),
        (EDGES, '[edges]\nNorth = "W"\nSouth = "E"'),
        ("[map]", '[map]\nformat = "adjutant-map"\nversion = 1'),
    ],
)
def test_a_file_as_people_type_it_reads_the_same(changes):
    assert read(*changes) == read()


@pytest.mark.parametrize("key", ["command-points", "command_points", '"Command points"'])
def test_a_setting_is_spelt_as_in_the_command(key):
    assert read('night = "on"', f'{key} = "Addenda"').settings == {"command_points": "addenda"}


def test_a_side_has_one_spelling():
    ford = read('side = "North"', 'side = "North"\n[[piece]]\nprofile = "Hunter"\nside = "NORTH"')
    assert [recruit.side for recruit in ford.pieces] == ["South", "North", "North"]


def test_generated_land_takes_the_battles_seed_unless_it_has_its_own():
    land = 'land = "Desert"\nwidth = 9\nheight = 6'
    assert read(TERRAIN, land, PLACED, "", '"C1"', "", seed="a").map.terrain == generate("desert", "a", 9, 6).terrain
    own = read(TERRAIN, f'{land}\nseed = "b"\nscale = 25', PLACED, "", '"C1"', "", seed="a").map
    assert (own.terrain, own.scale, own.name) == (generate("desert", "b", 9, 6).terrain, 25, "The ford")


@pytest.mark.parametrize(
    ("changes", "edges"),
    [
        ((EDGES, ""), {"North": "W"}),
        ((EDGES, "", "H1", "A1"), {"North": "E"}),
        ((EDGES, 'edges = { South = "W" }'), {"South": "W", "North": "E"}),
        ((EDGES, "", PLACED, ""), {"South": "W", "North": "E"}),
        ((EDGES, "", PLACED, "", TERRAIN, 'land = "blank"\nheight = 21'), {"South": "N", "North": "S"}),
        ((EDGES, "", 'side = "North"', 'side = "North"\nhex = "A1"'), {}),
    ],
)
def test_a_side_that_needs_an_edge_faces_its_enemy(changes, edges):
    assert read(*changes).edges == edges


def test_an_edge_holds_as_many_as_its_hexes_do():
    """Two hexes of 30 Size each take four Razorbacks of Size 7."""
    assert read('side = "North"', 'side = "North"\ncount = 8').pieces[1].count == 8
    with pytest.raises(Refusal, match="North's edge, W, has no room for Razorback 9: A1 is full"):
        read('side = "North"', 'side = "North"\ncount = 9')


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("adjutant-scenario", "adjutant-map", "That isn't a scenario file."),
        ("version = 1", "version = 2", "That scenario file is version 2"),
        ('"The ford"', "“The ford”", "curly quotes"),
        ("The ford", "x" * 61, "name must be at most 60 characters"),
        ("Hold the crossing.", "x" * 1001, "briefing must be at most 1000 characters"),
        ('"Hold the crossing."', '["Hold"]', "“briefing” takes one value"),
        ("objectives", "objective", "no key “objective”. Did you mean objectives?"),
        ('game = "tactical"', "", "names no game"),
        ("tactical", "chess", "no game called “chess”"),
        (
            "tactical",
            "stargrunt",
            "Piece 1 and Piece 2, key “profile”: A Heavy Gear vehicle can't fight in a stargrunt battle",
        ),
        ("Razorback", "Green squad", "Piece 2, key “profile”: A squad can't fight in a tactical battle"),
        ("rounds = 8", "rounds = 0", "rounds must be at least 1"),
        ("rounds = 8", "rounds = true", "rounds must be a whole number"),
        ("C1", "C2", "In objectives: C2 is off the map"),
        ("C1", "the bridge", "In objectives: “THE BRIDGE” isn't a hex"),
        ('"C1"', '{ hex = "C1" }', "In objectives: List their hexes"),
        ("C1", " ".join(f"A{row}" for row in range(1, 14)), "12 at most"),
        ("....w", "..x.w", "In objectives: C1 is impassable"),
        ("night", "nigth", "In settings: There is no setting called “nigth”. Did you mean night?"),
        ('"on"', '"dusk"', "In settings: There is no value of night called “dusk”"),
        ("night", "auto-defend", "Each player sets auto-defend"),
        ('night = "on"', 'night = "on", nig = "off"', "night is there twice"),
        ('{ night = "on" }', '"night"', "settings go in braces"),
        ('North = "W"', 'Norht = "W"', "In edges: There is no side called “norht”. Did you mean North?"),
        ('North = "W"', 'North = "NW"', "In edges: North's must be N, E, S or W, not “NW”"),
        ('North = "W"', 'North = "E"', "Both sides have the same edge"),
        ("....w", "~~..w", "North's edge, W, has no room for Razorback 1: A1 is water"),
        (f"[map]\n{TERRAIN}", "", "needs one [map] table"),
        ("....w", "..?.w", "In [map]: Terrain row 1 has “?” at C1"),
        (TERRAIN, f"{TERRAIN}\ncoached = true", "“coached” belongs to the scenario. Move it above"),
        (TERRAIN, f"{TERRAIN}\nwidth = 8", "“terrain” is for a map that you draw, and “width” for a generated one"),
        (TERRAIN, 'land = "moon"', "In [map]: There is no land called “moon”"),
        (TERRAIN, "width = 8.5", "width must be a whole number of hexes, not “8.5”"),
        (TERRAIN, "width = 101", "to 100 × 100 hexes"),
        (FORD[FORD.index("[[piece]]") :], "", "has no pieces"),
        ("H1", "J1", "Piece 1, key “hex”: J1 is off the map"),
        ("..j", "..=", "Piece 1, key “hex”: H1 is deep water"),
        ('side = "North"', "", "Piece 2, key “side”: It must be filled in"),
        ('side = "North"', 'side = "south"', "two sides, and the scenario's pieces have only South"),
        ("[map]", '[[piece]]\nname = "Hunter"\nside = "Nort"\n[map]', "have 3: Nort, South and North"),
        ('side = "North"', 'side = "North"\ncount = 200', "201 pieces, and a table holds 200"),
        ('side = "North"', 'side = "North"\ndamage.destroyed = true', "North has no piece that is in action"),
        ("side =", 'name = "Lead"\nside =', "Piece 2, key “name”: The name Lead is taken"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_named_with_its_place(old, new, says):
    with pytest.raises(Refusal) as refused:
        read(old, new)
    assert says in str(refused.value)
    assert "imported" not in str(refused.value)


def test_a_file_over_a_megabyte_is_refused_by_its_size():
    scenario_file.admit(1024 * 1024)
    with pytest.raises(Refusal, match="1 MB at most"):
        scenario_file.admit(1024 * 1024 + 1)
