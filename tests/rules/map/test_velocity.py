import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.map.hexes import Hex
from rules.map.velocity import Velocity

hexes = st.builds(Hex, st.integers(0, 99), st.integers(0, 99))


@given(hexes, hexes)
def test_its_legs_lead_where_it_does(start, end):
    velocity, place = Velocity.between(start, end), start
    for facing, count in velocity.legs.items():
        for _ in range(count):
            place = place.neighbour(facing)
    assert (place, velocity.after(start), velocity.speed) == (end, end, start.distance(end))


@pytest.mark.parametrize("line", ["A1 B1 C2", "B2 C2 D1", "C5 C3 C1", "E5 H4 K4"])
def test_it_is_the_same_step_from_a_high_column_or_a_low_one(line):
    first, second, third = map(Hex.named, line.split())
    assert Velocity.between(first, second).after(second) == third
