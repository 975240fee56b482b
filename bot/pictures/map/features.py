"""Sprites of contours, shores, roads and walls. Sides count clockwise from north, at 0."""

import math
from itertools import combinations

from bot.pictures.map.sprites import Point, Sketch, Sprite, cached_sprite, hexagon, part_way, polar

_TO_SIDE = math.sqrt(3) / 2
_WALL_COLOURS = {"timber": "#b98a4e", "brick": "#c4553f", "concrete": "#c9ccd1", "bunker": "#7d8590"}
_DOOR = "#f0c24b"


def side_of(side: int, radius: float = 1) -> tuple[Point, Point]:
    corners = hexagon(radius)
    return corners[side], corners[(side + 1) % 6]


@cached_sprite
def contour(side: int, cliff: bool, radius: float) -> Sprite:
    """The edge of a hex's lower ground, drawn in the lower hex. A cliff is darker, and has teeth."""
    sketch = Sketch(radius)
    edge = side_of(side)
    for depth, shade in ((0.78, "14"), (0.85, "28"), (0.92, "44")):
        sketch.polygon([*edge, *reversed(side_of(side, depth))], "#3a2608" + shade)
    colour = "#38240e" if cliff else "#86602a"
    if cliff:
        for tooth in range(4):
            tip = part_way(*side_of(side, 0.8), (tooth + 0.5) / 4)
            sketch.polygon([part_way(*edge, tooth / 4), tip, part_way(*edge, (tooth + 1) / 4)], colour)
    sketch.line(edge, 0.09 if cliff else 0.06, colour)
    return sketch.sprite()


@cached_sprite
def shore(side: int, radius: float) -> Sprite:
    """Drawn in the water's hex."""
    sketch = Sketch(radius)
    sketch.polygon([*side_of(side), *reversed(side_of(side, 0.88))], "#ffffff60")
    sketch.line(side_of(side), 0.04, "#5b8fb0")
    return sketch.sprite()


@cached_sprite
def road(exits: tuple[int, ...], bridge: bool, radius: float) -> Sprite:
    """A hex's roads, curving from the middle of one side to the middle of another."""
    sketch = Sketch(radius)
    ends = [polar(60 * side, _TO_SIDE + 0.6 / radius) for side in exits]
    if len(ends) in (2, 3):
        curves = [_curve(*pair) for pair in combinations(ends, 2)]
    else:
        curves = [[end, (0, 0)] for end in ends]
    coats = [(0.44, "#3d3026"), (0.33, "#b88d58")] if bridge else [(0.27, "#85765c")]
    for width, colour in (*coats, (0.18, "#fbf4df")):
        for curve in curves:
            sketch.line(curve, width, colour, rounded=False)
        if len(ends) == 1:
            sketch.disc((0, 0), width / 2, colour)
    return sketch.sprite()


@cached_sprite
def wall(side: int, structure: str, radius: float) -> Sprite:
    sketch = Sketch(radius, 1.2)
    sketch.line(side_of(side), 0.2, "#211d1c")
    sketch.line(side_of(side), 0.11, _WALL_COLOURS.get(structure, _DOOR))
    return sketch.sprite()


@cached_sprite
def breach(side: int, radius: float) -> Sprite:
    """A gap in the middle of a wall, with rubble at its ends."""
    sketch = Sketch(radius, 1.2)
    gap = [part_way(*side_of(side), share) for share in (0.25, 0.75)]
    sketch.line(gap, 0.25, "#eee9d6", rounded=False)
    for out, share in ((0.86, 0.3), (1.13, 0.36), (0.9, 0.68), (1.12, 0.72)):
        sketch.disc(part_way(*side_of(side, out), share), 0.045, "#4a423d")
    return sketch.sprite()


def _curve(start: Point, end: Point) -> list[Point]:
    """A Bézier curve that is pulled toward the hex's centre, so that it meets each side squarely."""
    shares = [step / 8 for step in range(9)]
    return [part_way(part_way(start, (0, 0), share), part_way((0, 0), end, share), share) for share in shares]
