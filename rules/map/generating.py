"""Maps made from a seed word. The same words and size always give the same map."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, clean, fold
from rules.map.draft import Draft
from rules.map.edges import OPPOSITE, zone
from rules.map.hex_map import SPACE_SCALE, HexMap, check_size
from rules.map.hexes import Hex, hexside
from rules.map.terrain import WATERS, Terrain

Land: TypeAlias = Literal["plains", "forest", "desert", "river", "town", "space", "blank"]
LANDS: tuple[Land, ...] = get_args(Land)

# The percentage of the map that is hill.
_HILLS = {"plains": 18, "forest": 16, "desert": 24, "river": 16, "town": 10}
# Patches, laid in order: their terrain, the percentage of clear ground they take, and how broad they are.
_PATCHES = {
    "plains": [(Terrain.WOODLAND, 13, 2), (Terrain.SCRUB, 14, 2), (Terrain.ROUGH, 7, 1)],
    "forest": [(Terrain.WOODLAND, 50, 2), (Terrain.SWAMP, 9, 2), (Terrain.SCRUB, 20, 1), (Terrain.ROUGH, 7, 1)],
    "desert": [(Terrain.ROUGH, 15, 1), (Terrain.SAND, 55, 3), (Terrain.SCRUB, 10, 1)],
    "river": [(Terrain.WOODLAND, 18, 2), (Terrain.SCRUB, 12, 2), (Terrain.ROUGH, 6, 1)],
    "town": [(Terrain.WOODLAND, 13, 2), (Terrain.SCRUB, 14, 2), (Terrain.ROUGH, 5, 1)],
    "space": [(Terrain.DEBRIS, 10, 1), (Terrain.DUST, 22, 3), (Terrain.IMPASSABLE, 3, 0)],
}
# The heart of a patch is thicker: what it becomes, and the percentage of the terrain that does.
_HEARTS = {
    ("plains", Terrain.WOODLAND): (Terrain.JUNGLE, 10),
    ("forest", Terrain.WOODLAND): (Terrain.JUNGLE, 24),
    ("forest", Terrain.SWAMP): (Terrain.WATER, 30),
    ("desert", Terrain.ROUGH): (Terrain.IMPASSABLE, 22),
    ("river", Terrain.WOODLAND): (Terrain.JUNGLE, 14),
    ("space", Terrain.DEBRIS): (Terrain.IMPASSABLE, 25),
}
# What a crossing makes of the terrain that would stop some vehicle.
_OPENED = {
    Terrain.JUNGLE: Terrain.WOODLAND,
    Terrain.IMPASSABLE: Terrain.ROUGH,
    Terrain.WATER: Terrain.SWAMP,
    Terrain.DEEP_WATER: Terrain.SWAMP,
}
# How much a road avoids each terrain; any other counts 2.
_ROAD_COSTS = {Terrain.CLEAR: 1, Terrain.URBAN: 1, Terrain.WATER: 6, Terrain.DEEP_WATER: 7, Terrain.IMPASSABLE: 6}


def generate(land: Land, seed: str, width: int = 20, height: int = 15, scale: float | None = None) -> HexMap:
    """A map that is the same from opposite edges, and that any vehicle can cross both ways."""
    if land == "blank":
        return HexMap.blank(width, height, name="Open ground", scale=scale)
    check_size(width, height)
    if min(width, height) < 2:
        raise Refusal("Generated land is at least 2 × 2 hexes. A blank map can be smaller.")
    draft = Draft(width, height, f"{land}:{fold(clean(seed))}")
    name = f"{land.capitalize()} “{clean(seed)[:MAX_NAME]}”"
    if land == "space":
        _fill_space(draft)
        return draft.finished(name, scale or SPACE_SCALE, space=True)
    if land == "river":
        _dig_river(draft)
    if land == "town":
        _build_town(draft)
    _raise_hills(draft, _HILLS[land])
    for terrain, percent, breadth in _PATCHES[land]:
        _lay_patches(draft, land, terrain, percent, breadth)
    _lay_crossings(draft, land)
    if land == "town":
        _wall_outskirts(draft)
    return draft.finished(name, scale)


def _fill_space(draft: Draft) -> None:
    """No rock lies at an edge, where pieces deploy, and so they can always go round."""
    for terrain, percent, breadth in _PATCHES["space"]:
        _lay_patches(draft, "space", terrain, percent, breadth)
    rim = {place for edge in OPPOSITE for place in zone(draft.grid, edge)}
    draft.cover(rim.intersection(draft.covered_by(Terrain.IMPASSABLE)), Terrain.DEBRIS)


def _dig_river(draft: Draft) -> None:
    """From the north edge to the centre; its twin runs on to the south."""
    middle, swing = draft.centre.column, max(1, min(draft.grid.width // 6, 5))
    # Only an upper column reaches the very edge.
    springs = [place for place in draft.hexes if place.half_row == 0 and abs(place.column - middle) <= swing]
    bends = [draft.choose("spring", springs)]
    for row in range(3, draft.centre.row - 2, 4):
        near = [Hex(bends[-1].column + shift, row) for shift in (-2, -1, 1, 2)]
        allowed = [place for place in near if abs(place.column - middle) <= swing and place in draft.terrain]
        bends.append(draft.choose(f"bend {row}", allowed))
    course = draft.route([*bends, draft.centre], lambda a, b: 1)
    draft.cover(course, Terrain.WATER)
    wetness = draft.noise("banks", 1)
    banks = {other for place in course for other in draft.neighbours[place] if draft.terrain[other] is Terrain.CLEAR}
    draft.cover(draft.highest(wetness, 40, banks), Terrain.SWAMP)
    draft.cover(draft.highest(wetness, 18, banks), Terrain.WATER)
    draft.cover(draft.highest(wetness, 35, course), Terrain.DEEP_WATER)


def _build_town(draft: Draft) -> None:
    """Buildings thin out from the centre, with some open squares among them."""
    noise, span = draft.noise("town", 1), draft.grid.width + draft.grid.height
    density = {place: noise[place] - 4500 * place.distance(draft.twin(place)) // span for place in draft.hexes}
    draft.cover(draft.highest(density, 30, draft.hexes), Terrain.URBAN)
    draft.cover(draft.highest(density, 9, draft.hexes), Terrain.DENSE_URBAN)
    draft.cover(draft.highest(draft.noise("squares", 0), 14, draft.covered_by(Terrain.URBAN)), Terrain.CLEAR)


def _raise_hills(draft: Draft, percent: int) -> None:
    """No step is of more than one level, so no hill bars the way."""
    heights, open_ground = draft.noise("hills", 4), set(draft.covered_by(Terrain.CLEAR))
    sites = [place for place in draft.hexes if open_ground.issuperset([place, *draft.neighbours[place]])]
    percent = min(50, percent * len(draft.hexes) // max(1, len(sites)))
    for level, share in enumerate((percent, percent // 2, percent // 6), start=1):
        raised = [
            place
            for place in draft.highest(heights, share, sites)
            if all(draft.levels.get(other, 0) >= level - 1 for other in (place, *place.neighbours()))
        ]
        draft.levels.update(dict.fromkeys(raised, level))


def _lay_patches(draft: Draft, land: Land, terrain: Terrain, percent: int, breadth: int) -> None:
    noise = draft.noise(terrain, breadth)
    sites = [p for p in draft.covered_by(Terrain.CLEAR) if terrain is not Terrain.SWAMP or not draft.levels[p]]
    patches = draft.highest(noise, percent, sites)
    draft.cover(patches, terrain)
    if (land, terrain) in _HEARTS:
        heart, share = _HEARTS[land, terrain]
        draft.cover(draft.highest(noise, share, patches), heart)


def _lay_crossings(draft: Draft, land: Land) -> None:
    """A road from west to east, and a way from north to south, which in a town is a road too."""
    width, height = draft.grid.width, draft.grid.height
    bumps = draft.noise("roads", 0)

    def cost(a: Hex, b: Hex) -> int:
        if hexside(a, b) in draft.roads:
            return 1
        climb = abs(draft.levels[a] - draft.levels[b])
        return _ROAD_COSTS.get(draft.terrain[b], 2) + climb + (1 if bumps[b] > 70 else 0)

    def open_up(hexes: Sequence[Hex]) -> None:
        for place in hexes:
            draft.cover([place], _OPENED.get(draft.terrain[place], draft.terrain[place]))

    def lay_road(*stops: Hex) -> None:
        route = draft.route(stops, cost)
        draft.pave(route)
        open_up([place for place in route if draft.terrain[place] not in WATERS or place.column in (0, width - 1)])

    upper_rows = range(height // 6, height // 3 + 1)
    west = draft.choose("west", [Hex(0, row) for row in upper_rows])
    if land == "river":
        # This road misses the centre, so with its twin there are two bridges.
        lay_road(west, draft.choose("east", [Hex(width - 1, row) for row in upper_rows]))
    else:
        lay_road(draft.choose("gate", [west, Hex(0, height - 1 - west.row)]), draft.centre)
        lay_road(draft.centre, draft.twin(draft.centre))
    # An upper column, as its last hex always has a twin.
    north = draft.choose("north", [Hex(column, 0) for column in range(width // 8 * 2, width * 2 // 5 + 1, 2)])
    south = Hex(north.column, height - 1)
    if land == "town":
        lay_road(north, south)
    open_up(draft.route([north, south], cost))


def _wall_outskirts(draft: Draft) -> None:
    """Walls round the open sides of a few buildings, never across a road."""
    paved = {place for side in draft.roads for place in side}
    houses = [place for place in draft.covered_by(Terrain.URBAN) if place not in paved]
    for place in draft.highest(draft.noise("walls", 0), 22, houses):
        open_sides = [other for other in draft.neighbours[place] if draft.terrain[other] is Terrain.CLEAR]
        if len(open_sides) <= 4:  # so that there is always a way in
            for other in open_sides:
                draft.build_wall(place, other, "brick")
