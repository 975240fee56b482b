"""Maps and movement costs for the tests."""

from hypothesis import strategies as st

from rules.map import toml_file
from rules.map.hex_map import HexMap
from rules.map.hexes import hexside
from rules.map.step_costs import StepCosts
from rules.map.terrain import KEYS, ON_THE_GROUND, Terrain

# Heavy Gear's movement table: terrains that don't cost 1, then a level up and a level down. None is barred.
MODES = {
    "walker": ({"s": 2, "j": 2, "m": 3, "~": None, "=": None, "u": 2, "d": 3}, 2, 1),
    "ground": ({"r": 2, "s": 2, "w": 2, "j": 3, "m": 4, "~": None, "=": None, "d": 2}, 2, 0),
    "hover": ({"w": 2, "j": None, "u": 2, "d": 3}, 4, 0),
}
GEAR_TURNS = (0, 1, 1)


def drawn(terrain, **keys):
    return toml_file.read_table({"terrain": terrain, **keys})


def step_costs(hex_map, mode):
    costs, up, down = MODES[mode]

    def cost(a, b):
        terrain, rise = hex_map.terrain_at(b), hex_map.level_at(b) - hex_map.level_at(a)
        base = 1 if hex_map.road_between(a, b) else costs.get(KEYS[terrain], 1)
        if base is None or terrain is Terrain.IMPASSABLE or abs(rise) > 1 or hex_map.wall_between(a, b):
            return None
        return base + (up if rise > 0 else down if rise < 0 else 0)

    return StepCosts(hex_map, cost)


@st.composite
def maps(draw, largest=7):
    width, height = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    rng, grid = draw(st.randoms(use_true_random=True)), HexMap.blank(width, height)
    sides = sorted({hexside(place, other) for place in grid.hexes() for other in grid.neighbours(place)})
    terrains, levels = [*ON_THE_GROUND, *[Terrain.CLEAR] * 8], [0] * 10 + [1, 1, 1, 2, -1, 12]
    return HexMap(
        "Somewhere",
        tuple(tuple(rng.choices(terrains, k=width)) for _ in range(height)),
        tuple(tuple(rng.choices(levels, k=width)) for _ in range(height)),
        frozenset(rng.sample(sides, len(sides) // 6)),
        {side: rng.choice(["brick", "heavy door"]) for side in rng.sample(sides, len(sides) // 15)},
        rng.choice([None, 50, 2.5]),
    )
