import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.core.model import FrozenModel
from rules.core.refusals import Refusal
from rules.map.bearings import bearing, facing_toward, in_arc
from rules.map.hexes import Facing, Hex
from rules.map.names import parse_area, parse_facing, parse_hex, parse_waypoints

hexes = st.builds(Hex, st.integers(0, 99), st.integers(0, 99))
K7 = Hex(10, 6)


def names(places):
    return " ".join(map(str, places))


def walk(facings):
    place = K7
    for facing in facings.split():
        place = place.neighbour(Facing(facing))
    return place


def test_neighbours_of_b1():
    assert names(Hex(1, 0).neighbours()[1:]) == "C1 C2 B2 A2 A1"


def test_columns_run_on_from_z():
    assert names(Hex(column, 0) for column in (25, 26, 51, 52, 99)) == "Z1 AA1 AZ1 BA1 CV1"


@pytest.mark.parametrize("typed", ["K7", "k7", "K 7", "K-7", "K07", "1107", " k – 7 ", "Ｋ７", "K7."])
def test_a_hex_as_typed(typed):
    assert parse_hex(typed) == K7


@given(hexes)
def test_names_round_trip(place):
    assert parse_hex(str(place).lower()) == place


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "No hex"),
        ("7K", "“7K” isn't a hex"),
        ("K0", "K0"),
        ("ZZ1", "ZZ1"),
        ("0000", "0000"),
        ("K7 M6", "more than"),
    ],
)
def test_a_bad_hex_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_hex(typed)


@pytest.mark.parametrize(
    "typed", ["K7 M6", "K 7 M 6", "k7,m6", "K-7 M-6", "1107 1306", "K7-M6", "K7 -> M6", "k7 to m6"]
)
def test_waypoints(typed):
    assert names(parse_waypoints(typed)) == "K7 M6"


def test_an_area_is_lists_and_blocks():
    assert names(parse_area("a1, D4 - C3 c3")) == "A1 C3 D3 C4 D4"
    assert len(parse_area("C3-F6")) == 16
    with pytest.raises(Refusal, match="no end"):
        parse_area("C3-")


@given(st.text("AKz 0179-,.>–٣ß", max_size=12))
def test_any_text_is_hexes_or_a_refusal(typed):
    try:
        assert parse_area(typed)
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize("typed", ["NE", "ne", "north-east", "North East", "northeast", "N.E.", "north_east"])
def test_a_facing_as_typed(typed):
    assert parse_facing(typed) is Facing.NE


def test_east_is_no_facing():
    with pytest.raises(Refusal, match="no side due east"):
        parse_facing("east")


def test_turns_go_the_short_way():
    assert [Facing.NW.turns_to(facing) for facing in Facing] == [1, 2, 3, 2, 1, 0]


@pytest.mark.parametrize("centre", [K7, Hex(11, 6)])
def test_distance_counts_steps(centre):
    found = {centre}
    for radius in range(1, 5):
        ring = {other for place in found for other in place.neighbours()} - found
        found |= ring
        assert {centre.distance(place) for place in ring} == {radius}
        assert sorted(centre.within(radius)) == sorted(found)


def test_a_field_is_stored_by_name():
    class Position(FrozenModel):
        hex: Hex
        facing: Facing
        seen: dict[Hex, int]

    position = Position(hex=K7, facing=Facing.NE, seen={K7: 1})
    assert position.model_dump_json() == '{"hex":"K7","facing":"NE","seen":{"K7":1}}'
    assert Position.model_validate_json(position.model_dump_json()) == position
    with pytest.raises(ValidationError):
        Position(hex="7K", facing="N", seen={})


@pytest.mark.parametrize(("steps", "degrees"), [("NE SE", 90), ("S SE", 150), ("S S", 180), ("NW SW", -90), ("", 0)])
def test_the_defence_arc_examples(steps, degrees):
    assert bearing(K7, Facing.N, walk(steps)) == degrees


@pytest.mark.parametrize("facing", Facing)
def test_bearings_agree_with_trigonometry(facing):
    for place in set(K7.within(6)) - {K7}:
        east, north = 1.5 * (place.column - 10), math.sqrt(3) * (6 - place.row - place.column % 2 / 2)
        degrees = round(math.degrees(math.atan2(east, north)) - 60 * facing.number, 6) % 360
        assert bearing(K7, facing, place) % 360 == (degrees if degrees % 30 == 0 else degrees // 30 * 30 + 15)


def test_edges_are_inside_both_arcs():
    assert in_arc(K7, Facing.N, walk("NE SE"), -90, 90)
    assert in_arc(K7, Facing.N, walk("NE SE"), 90, 270)
    assert not in_arc(K7, Facing.N, walk("SE"), -90, 90)
    for half in ((0, 180), (180, 360)):
        assert all(in_arc(K7, Facing.N, walk(steps), *half) for steps in ("N", "S", ""))


def test_facing_toward_a_neighbour():
    assert [facing_toward(K7, place) for place in K7.neighbours()] == list(Facing)
