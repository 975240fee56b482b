"""Marks that run from hex to hex: moves, drifts, shots and sight lines."""

import math
from itertools import pairwise

from PIL import Image

from bot.pictures.map import features
from bot.pictures.map.picture import MapPicture, Shot, SightLine, Token, Trail
from bot.pictures.map.sprites import GOLD, RED, WHITE, Point, Sketch, Sprite, cached_sprite, hexagon, part_way, polar
from bot.pictures.map.textures import mix
from bot.pictures.map.tokens import side_colour
from bot.pictures.map.window import Window

_GREEN = "#0f8f4a"
_SMALLEST = 34  # pixels to the unit of a mark, however small the hexes are


def draw_strokes(canvas: Image.Image, picture: MapPicture, window: Window) -> None:
    for trail in picture.trails:
        _draw_trail(canvas, trail, window)
    for token in picture.tokens:
        _draw_drift(canvas, token, window)
    for shot in picture.shots:
        _draw_shot(canvas, shot, window)
    if picture.sight:
        _draw_sight(canvas, picture.sight, window)


def _draw_trail(canvas: Image.Image, trail: Trail, window: Window) -> None:
    colour, unit = side_colour(trail.side), max(window.radius, _SMALLEST)
    for a, b in pairwise(trail.hexes):
        if a != b and window.shows(a) and window.shows(b):
            start, end = window.centre(a), window.centre(b)
            for share in (1 / 4, 3 / 4) if window.radius > 24 else (1 / 2,):
                _arrowhead(_angle(start, end), colour, 0.8 * unit).stamp(canvas, *part_way(start, end, share))
    for place in filter(window.shows, trail.hexes[:1]):
        _dot(colour, 0.2 * unit).stamp(canvas, *window.centre(place))


def _draw_drift(canvas: Image.Image, token: Token, window: Window) -> None:
    """A solid arrow to the hex where it is bound, or as far that way as the picture goes."""
    if not (token.drift and window.shows(token.hex)):
        return
    (x, y), (columns, half_rows) = window.centre(token.hex), token.drift
    end, unit = (x + columns * window.across, y + half_rows * window.down / 2), max(window.radius, _SMALLEST)
    colour = mix(side_colour(token.side), WHITE, 0.4)
    shaft = _along(window, (x, y), end, 3)
    for point in shaft:
        _speck(colour, 0.09 * unit).stamp(canvas, *point)
    for tip in shaft[-1:]:
        _arrowhead(_angle((x, y), end), colour, 1.15 * unit).stamp(canvas, *tip)


def _draw_shot(canvas: Image.Image, shot: Shot, window: Window) -> None:
    start, end, unit = window.centre(shot.start), window.centre(shot.end), max(window.radius, _SMALLEST)
    if shot.hit and window.shows(shot.end):
        _burst(unit).stamp(canvas, *end)
    if start != end:
        tip = part_way(end, start, min(0.5, 0.95 * unit / math.dist(start, end)))  # short of the target's token
        _draw_line(canvas, window, start, tip, RED)
        if window.shows(shot.end):
            _arrowhead(_angle(start, end), RED, unit).stamp(canvas, *tip)


def _draw_sight(canvas: Image.Image, line: SightLine, window: Window) -> None:
    start, end, unit = window.centre(line.start), window.centre(line.end), max(window.radius, _SMALLEST)
    stop: Point = end
    if blocker := line.blocker:
        obstacle = part_way(window.centre(blocker.hex), window.centre(blocker.beyond or blocker.hex), 0.5)
        stop = part_way(start, end, min(1, math.dist(start, obstacle) / math.dist(start, end)))
        for point in _along(window, stop, end, 0.4 * unit):
            _dot(RED, 0.08 * unit).stamp(canvas, *point)
    _draw_line(canvas, window, start, stop, _GREEN)
    for place, colour in ((line.start, _GREEN), (line.end, RED if blocker else _GREEN)):
        if window.shows(place):
            _dot(colour, 0.2 * unit).stamp(canvas, *window.centre(place))
    if blocker and window.shows(blocker.hex):
        side = blocker.hex.neighbours().index(blocker.beyond) if blocker.beyond else None
        _blocked(side, window.radius).stamp(canvas, *window.centre(blocker.hex))
        _cross(unit).stamp(canvas, *stop)


def _draw_line(canvas: Image.Image, window: Window, start: Point, end: Point, colour: str) -> None:
    """Pillow's lines are jagged, so this one is a row of smooth dashes."""
    unit = max(window.radius, _SMALLEST)
    dash = _dash(_angle(start, end), colour, unit)
    for point in _along(window, start, end, 0.56 * unit):
        dash.stamp(canvas, *point)


def _along(window: Window, start: Point, end: Point, gap: float) -> list[Point]:
    """Points about `gap` apart along a line, as far as they fall among the window's hexes."""
    count = max(1, round(math.dist(start, end) / gap))
    left, top, right, bottom = window.box
    points = (part_way(start, end, (step + 0.5) / count) for step in range(count))
    return [(x, y) for x, y in points if left <= x <= right and top <= y <= bottom]


def _angle(start: Point, end: Point) -> int:
    """Clockwise from north, to the nearest 2°, so that there are few sprites."""
    return 2 * round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) / 2)


@cached_sprite
def _dash(angle: int, colour: str, unit: float) -> Sprite:
    sketch, ends = Sketch(unit, 0.4), [polar(angle, -0.17), polar(angle, 0.17)]
    sketch.line(ends, 0.21, WHITE)
    sketch.line(ends, 0.13, colour)
    return sketch.sprite()


@cached_sprite
def _arrowhead(angle: int, colour: str, unit: float) -> Sprite:
    sketch = Sketch(unit, 0.6)
    head = [polar(angle, 0.4), polar(angle + 130, 0.42), polar(angle, -0.12), polar(angle - 130, 0.42)]
    sketch.outline(head, 3 / unit, WHITE)
    sketch.polygon(head, colour)
    return sketch.sprite()


@cached_sprite
def _dot(colour: str, radius: float) -> Sprite:
    sketch = Sketch(radius, 2)
    sketch.disc((0, 0), 1 + 1.5 / radius, WHITE)
    sketch.disc((0, 0), 1, colour)
    return sketch.sprite()


@cached_sprite
def _speck(colour: str, radius: float) -> Sprite:
    sketch = Sketch(radius)
    sketch.disc((0, 0), 1, colour)
    return sketch.sprite()


@cached_sprite
def _burst(unit: float) -> Sprite:
    sketch = Sketch(unit, 1.3)
    star = [polar(15 * point, 0.78 if point % 2 else 1.14) for point in range(24)]
    sketch.outline(star, 0.1, RED)
    sketch.polygon(star, GOLD)
    return sketch.sprite()


@cached_sprite
def _blocked(side: int | None, radius: float) -> Sprite:
    """A red edge on one side of a hex, or all round it."""
    sketch = Sketch(radius, 1.2)
    edge = hexagon(1) if side is None else features.side_of(side)
    sketch.outline(edge, 0.22, WHITE)
    sketch.outline(edge, 0.14, RED)
    return sketch.sprite()


@cached_sprite
def _cross(unit: float) -> Sprite:
    sketch = Sketch(unit, 0.5)
    for width, colour in ((0.24, WHITE), (0.14, RED)):
        for slope in (-1, 1):
            sketch.line([(-0.24, -0.24 * slope), (0.24, 0.24 * slope)], width, colour)
    return sketch.sprite()
