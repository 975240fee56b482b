"""Placing tokens and contacts so that every one shows."""

import math
from collections import defaultdict

from PIL import Image, ImageDraw

from bot.pictures.map import tokens
from bot.pictures.map.picture import MapPicture, Marker, Token
from bot.pictures.map.sprites import Point, polar
from bot.pictures.map.window import Window
from rules.map.hexes import Hex

_SMALLEST = 25  # pixels to a token's unit; where hexes are smaller, tokens overflow them
# By the number in a hex: the size of each, how far it stands from the centre, and the angle of the first.
_RINGS = {1: (1, 0, 0), 2: (0.72, 0.5, 295), 3: (0.62, 0.52, 300), 4: (0.55, 0.6, 315), 5: (0.5, 0.64, 0)}


def draw_pieces(canvas: Image.Image, picture: MapPicture, window: Window) -> None:
    stacks: dict[Hex, list[Token | Marker]] = defaultdict(list)
    everything: tuple[Token | Marker, ...] = (*picture.contacts, *picture.tokens)
    for piece in everything:
        if window.shows(piece.hex):
            stacks[piece.hex].append(piece)
    unit = max(window.radius, _SMALLEST)
    centres = _spread(canvas, list(stacks), window) if window.radius < _SMALLEST else map(window.centre, stacks)
    for (x, y), stack in zip(centres, stacks.values(), strict=True):
        size, offsets = _arranged(len(stack))
        for piece, (dx, dy) in zip(stack, offsets, strict=True):
            if isinstance(piece, Token):
                sprite = tokens.token_sprite(piece, unit * size)
            else:
                sprite = tokens.contact(piece.side, unit * size)
            sprite.stamp(canvas, x + dx * unit, y + dy * unit)


def _arranged(count: int) -> tuple[float, list[Point]]:
    """The size of a stack's tokens, and each one's offset: in a ring for a few, and otherwise in rows."""
    if count in _RINGS:
        size, distance, first = _RINGS[count]
        return size, [polar(first + 360 * place / count, distance) for place in range(count)]
    columns = math.ceil(math.sqrt(count))
    rows, size = math.ceil(count / columns), max(0.36, 1.4 / columns)
    cells = (divmod(place, columns) for place in range(count))
    pitch = 1.35 * size
    return size, [((column - (columns - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch) for row, column in cells]


def _spread(canvas: Image.Image, hexes: list[Hex], window: Window) -> list[Point]:
    """Where stacks would overlap, move the later ones aside and draw a line from each to its hex."""
    pen, gap = ImageDraw.Draw(canvas), 1.6 * _SMALLEST
    offsets = [(0.0, 0.0), *(polar(30 * turn, ring * gap / 2) for ring in range(1, 9) for turn in range(12))]
    placed: list[Point] = []

    def is_free(spot: Point) -> bool:
        inside = all(gap / 2 <= value <= limit - gap / 2 for value, limit in zip(spot, window.size, strict=True))
        return inside and all(math.dist(spot, other) >= gap for other in placed)

    for x, y in map(window.centre, hexes):
        placed.append(next(filter(is_free, ((x + dx, y + dy) for dx, dy in offsets)), (x, y)))
        for width, colour in ((5, "white"), (3, "black")):
            pen.line([(x, y), placed[-1]], colour, width)
            pen.circle((x, y), width, colour)
    return placed
