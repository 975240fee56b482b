from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.refusals import Refusal
from rules.map import files
from rules.map.names import parse_hex, parse_waypoints
from tests.rules.map.maps import drawn, maps

FORD = '''format = "adjutant-map"
version = 1
name = "The ford"
scale = 50  # metres a hex
terrain = """
. . w ~ .
. r w ~ u
"""
levels = """
0 1 1 0 0
0 0 1 0 0
"""
roads = ["A2 B2 C2 D2 E2"]
walls = { brick = ["E1-E2"] }
'''
BOARD = """size 3 2
tag "Small"
hex 0101 0 "road:1:4" ""
hex 0201 -1 "water:2;bridge:1:36;bridge_elev:1" ""
hex 0301 3 "woods:2;foliage_elev:2" ""
hex 0102 1 "snow:1;road:1" "snow"
hex 0202 2 "snow:1;road:1" ""
hex 0302 -3 "building:3;bldg_cf:90" ""
end
"""
SAMPLES = {"ford.toml": FORD, "ford.board": BOARD}


def read(filename, text):
    return files.read(filename, text.encode()).map


def test_the_ford():
    ford = read("map.toml", FORD)
    assert (ford.name, ford.width, ford.height, ford.scale) == ("The ford", 5, 2, 50)
    assert (ford.terrain_at(parse_hex("B2")), ford.level_at(parse_hex("B1"))) == ("rough", 1)
    assert ford.road_between(*parse_waypoints("D2 C2"))
    assert ford.wall_between(*parse_waypoints("E2 E1")) == "brick"


@settings(max_examples=40)
@given(maps())
def test_a_file_round_trips(hex_map):
    assert files.read("map.toml", files.write(hex_map)).map == hex_map


def test_a_board():
    board, (levels, unmatched) = files.read("Old_Mill.BOARD", BOARD.encode())
    roads = ["A1 B1 C2", "A2 B2"]
    assert board == drawn([".=j", "..d"], levels=["0 0 2", "1 1 -2"], roads=roads, name="Old Mill")
    assert "−3 to 3 became −2 to 2" in levels
    assert unmatched.endswith(": snow (2 hexes).")


def test_a_board_whose_levels_keep_their_span_does_not_say_that_it_changed():
    hexes = (f'hex 0{column}01 {level} "" ""' for column, level in enumerate([0, 1, -1, -1], start=1))
    _, notes = files.read("Dip.board", "\n".join(["size 4 1", *hexes, "end"]).encode())
    assert notes and "became" not in " ".join(notes)


def test_past_99_a_board_is_read_in_order():
    lines = [f'hex {column:02}{row:02} {2 * (row == 100)} "" ""' for row in range(1, 101) for column in (1, 2)]
    assert read("tall.board", "\n".join(["size 2 100", *lines])).levels[98:] == ((0, 0), (1, 1))


@pytest.mark.parametrize("filename", SAMPLES)
@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n\t "),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.upper().replace("THE FORD", "The ford"),
        lambda text: text.replace(". . w ~ .", "..w~.").replace("0 1 1 0 0", "01100"),
    ],
)
def test_a_file_as_people_save_it(filename, retyped):
    assert read(filename, retyped(SAMPLES[filename])) == read(filename, SAMPLES[filename])


def test_an_accent_saved_apart_from_its_letter_gives_the_same_name():
    assert read("a.toml", FORD.replace("The ford", "Le gue\u0301")).name == "Le gué"
    assert read("Le_gue\u0301.board", BOARD).name == "Le gué"


@pytest.mark.parametrize(
    ("filename", "old", "new", "cause"),
    [
        ("ford.toml", ". r w", ". q w", "row 2 has “q” at B2"),
        ("ford.toml", ". r w", ". w", "row 2 has 4 hexes"),
        ("ford.toml", "0 0 1 0 0", "0 0 x 0 0", "“x” at C2"),
        ("ford.toml", "0 0 1 0 0", "0 0 10 0", "row 2 has 4 hexes"),
        ("ford.toml", "0 0 1 0 0\n", "", "levels have 1 row"),
        ("ford.toml", "B2 C2", "C2", "A2 and C2"),
        ("ford.toml", "E1-E2", "E2-E3", "E3 is off the map"),
        ("ford.toml", "roads", "raods", "Did you mean roads"),
        ("ford.toml", "= 50", "= 0", "scale"),
        ("ford.toml", "= 50", "= 0x" + "f" * 200, "far too large"),
        ("ford.toml", "format", "```toml\nformat", "backticks"),
        ("ford.toml", "version = 1", "version = 2", "version 2"),
        ("ford.toml", "adjutant-map", "roster", "isn't a map file"),
        ("ford.toml", '"The ford"', "“The ford”", "line 3.*curly quotes"),
        ("ford.toml", ". . w ~ .", "." * 101, "100 × 100"),
        ("ford.board", "size 3 2", "size 3 101", "100 × 100"),
        ("ford.board", "size 3 2", "size 3 3", "missing is A3"),
        ("ford.board", "size 3 2", "", "Line 3"),
        ("ford.board", "0302", "0301", "Line 8.*C1.*second time"),
        ("ford.board", "woods:2", "woods", "Line 5.*C1"),
    ],
)
def test_a_bad_file_names_the_place(filename, old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read(filename, SAMPLES[filename].replace(old, new))


def test_files_that_are_refused_unread():
    with pytest.raises(Refusal, match="1 MB"):
        read("map.toml", FORD + "#" * (1 << 20))
    with pytest.raises(Refusal, match="UTF-8"):
        files.read("map.toml", bytes(range(256)))


@settings(max_examples=200)
@given(
    st.sampled_from(list(SAMPLES)),
    st.integers(0, 260),
    st.integers(0, 12),
    st.text('0123456789-"[]{}=.:;, \nAEx²\\', max_size=5) | st.sampled_from(["nan", "true", "[[1]]", "9" * 5000]),
)
def test_a_damaged_file_is_a_map_or_a_refusal(filename, position, lost, junk):
    text = SAMPLES[filename]
    with suppress(Refusal):
        assert read(filename, text[:position] + junk + text[position + lost :]).id
