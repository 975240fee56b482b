"""MegaMek's .board files."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import data
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.map.hex_map import HexMap, check_level, check_size
from rules.map.hexes import Hex, Hexside, hexside
from rules.map.names import excerpt
from rules.map.terracing import CLIMB, terrace
from rules.map.terrain import Terrain

_SIZE = re.compile(r"size ([0-9]{1,9}) ([0-9]{1,9})")
_HEX = re.compile(r'hex ([0-9]{4,6}) ([-+]?[0-9]{1,9})(?: "([^"]*)"(?: .*)?| ([^" ]+)(?: .*)?)?')
_FEATURE = re.compile(r"(\w{1,40}):(-?[0-9]{1,9})(?::(-?[0-9]{1,9}))?")
_FREEZING = ("water", "rapids")
_CLIFF = "bunker"  # the strongest wall
_TYPED = str.maketrans("“”„−", '"""-')


class _Feature(NamedTuple):
    degree: int  # how deep, dense or strong
    exits: int | None  # a bit for each side, from north clockwise


class _Cell(NamedTuple):
    level: int
    features: dict[str, _Feature]


def read(text: str, name: str) -> tuple[HexMap, tuple[str, ...]]:
    """The board as a map, and sentences that say what was changed or left out."""
    width, height, cells = _parse(text)
    rows = [[Hex(column, row) for column in range(width)] for row in range(height)]
    terrain = tuple(tuple(_terrain(cells[place]) for place in row) for row in rows)
    roads, bridges = set(_ways(cells, "road")), set(_ways(cells, "bridge"))
    heights = {place: _height(cell) for place, cell in cells.items()}
    for place, height in heights.items():
        check_level(height // 2, place)
    # A hex has one level, so a road under a bridge has to climb to its deck.
    ours, cliffs = terrace(heights, {(a, b) for a, b in roads if abs(cells[a].level - cells[b].level) <= CLIMB})
    for place, level in ours.items():
        check_level(level, place)
    levels = tuple(tuple(ours[place] for place in row) for row in rows)
    hex_map = HexMap(name, terrain, levels, frozenset(roads | bridges), dict.fromkeys(cliffs, _CLIFF))
    return hex_map, tuple(_notes(hex_map, cells))


def _parse(text: str) -> tuple[int, int, dict[Hex, _Cell]]:
    width = height = 0
    cells: dict[Hex, _Cell] = {}
    for number, raw in enumerate(text.lower().translate(_TYPED).splitlines(), start=1):
        line = " ".join(raw.split())
        keyword = line.partition(" ")[0]
        if keyword == "end":
            break
        if keyword == "size":
            if width or not (size := _SIZE.fullmatch(line)):
                raise Refusal(f"Line {number} of the board must be its only size line, such as “size 16 17”.")
            width, height = int(size[1]), int(size[2])
            check_size(width, height)
        elif keyword == "hex":
            if not width:
                raise Refusal(f"Line {number} of the board is a hex, but no size line has come before it.")
            if not (match := _HEX.fullmatch(line)):
                raise Refusal(f'Line {number} of the board should look like: hex 0101 0 "woods:1" ""')
            place = _place(match[1], len(cells), width, height)
            if not (0 <= place.column < width and 0 <= place.row < height):
                raise Refusal(f"Line {number} has hex {match[1]}, which is off a {width} × {height} board.")
            if place in cells:
                raise Refusal(f"Line {number} has hex {match[1]} ({place}) for the second time.")
            cells[place] = _Cell(int(match[2]), _features(match[3] or match[4] or "", number, place))
    if not width:
        raise Refusal("That isn't a MegaMek board: it has no size line, such as “size 16 17”.")
    if len(cells) < width * height:
        gap = next(Hex(c, r) for r in range(height) for c in range(width) if Hex(c, r) not in cells)
        raise Refusal(f"The board has {len(cells):,} of its {width * height:,} hexes. The first missing is {gap}.")
    return width, height, cells


def _place(digits: str, hexes_before: int, width: int, height: int) -> Hex:
    if width > 99 or height > 99 or len(digits) > 4:  # 10100 could be read two ways, so the order decides
        return Hex(hexes_before % width, hexes_before // width)
    return Hex(int(digits[:2]) - 1, int(digits[2:]) - 1)


def _features(text: str, line: int, place: Hex) -> dict[str, _Feature]:
    features = {}
    for item in filter(None, text.replace(" ", "").split(";")):
        if not (match := _FEATURE.fullmatch(item)):
            raise Refusal(f"Line {line} has “{excerpt(item)}” at {place}. A terrain looks like woods:1.")
        features[match[1]] = _Feature(int(match[2]), int(match[3]) if match[3] else None)
    return features


def _terrain(cell: _Cell) -> Terrain:
    for name, by_degree in data.load("megamek")["terrain"].items():
        if (feature := cell.features.get(name)) and not (name in _FREEZING and "ice" in cell.features):
            return Terrain(by_degree[max(0, min(feature.degree, len(by_degree) - 1))])
    return Terrain.CLEAR


def _height(cell: _Cell) -> int:
    """In MegaMek's levels: of the ground, or of a bridge's deck."""
    deck = cell.features.get("bridge_elev") if "bridge" in cell.features else None
    return cell.level + (deck.degree if deck else 0)


def _ways(cells: dict[Hex, _Cell], kind: str) -> Iterator[Hexside]:
    """The hexsides that roads, or bridges, cross. One that lists no exits joins its neighbours that list none."""
    ways = {place: cell.features[kind] for place, cell in cells.items() if kind in cell.features}
    for place, way in ways.items():
        for side, other in enumerate(place.neighbours()):
            if other in cells and (_joins_any(cells[other]) if way.exits is None else way.exits >> side & 1):
                yield hexside(place, other)


def _joins_any(cell: _Cell) -> bool:
    return any(cell.features[kind].exits is None for kind in ("road", "bridge") if kind in cell.features)


def _notes(hex_map: HexMap, cells: dict[Hex, _Cell]) -> Iterator[str]:
    theirs = [_height(cells[place]) for place in hex_map.hexes()]
    ours = [level for row in hex_map.levels for level in row]
    if theirs != ours:
        was, now = (f"{min(each)} to {max(each)}".replace("-", "−") for each in (theirs, ours))
        yield (
            "MegaMek's levels are 6 m. I made about two of them one of ours, keeping slopes as slopes and cliffs as "
            f"cliffs{f', so its {was} became {now}' if was != now else ''}."
        )
    if hex_map.walls:
        walls = [f"{a}–{b}" for a, b in sorted(hex_map.walls)]
        yield f"Walls stand in for cliffs that our levels can't show: {listed(walls, most=6)}."
    if crossings := [str(place) for place, cell in cells.items() if cell.features.keys() >= {"road", "bridge"}]:
        yield f"A hex has one level, so a road meets the bridge above it in {listed(crossings, most=6)}."
    table = data.load("megamek")
    unmatched = Counter(
        name
        for cell in cells.values()
        for name in cell.features
        if name not in table["terrain"] and not name.startswith(tuple(table["not_terrain"]))
    )
    if unmatched:
        named = (f"{name} ({counted(number, 'hex', 'hexes')})" for name, number in unmatched.most_common())
        yield f"These have no match here and were left out: {listed(named, most=8)}."
