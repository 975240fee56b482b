"""Placing tokens and contacts so that every one shows."""

import math
from collections import defaultdict
from itertools import filterfalse
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.map import tokens
from bot.pictures.map.picture import MapPicture, Marker, Token
from bot.pictures.map.sprites import INK, WHITE, Point, polar
from bot.pictures.map.window import RULER, Window
from rules.map.hexes import Hex

# Pixels to a token's unit, at the least. Where hexes are smaller, tokens overflow them.
_SMALLEST, _SMALLEST_BESIDE_ANOTHER, _SMALLEST_WRECK, _SMALLEST_IN_A_CROWD = 22, 17, 13, 9
_CROWD = 60  # pieces; any more would hide the map and each other
_GAP = 0.68  # between two tokens' centres, as a share of their two units
_ASIDE = [(0.0, 0.0), *(polar(30 * turn, 14 * ring) for ring in range(1, 13) for turn in range(12))]


class Standing(NamedTuple):
    """Where a token or a contact is drawn, and how large."""

    piece: Token | Marker
    centre: Point
    unit: float

    @property
    def labelled(self) -> bool:
        return self.unit >= _SMALLEST_BESIDE_ANOTHER and not _is_wreck(self.piece)


def arranged(picture: MapPicture, window: Window) -> list[Standing]:
    """The pieces of a hex stand in a ring. Any that would cover another moves aside, and wrecks take what is left."""
    stacks: dict[Hex, list[Token | Marker]] = defaultdict(list)
    everything: tuple[Token | Marker, ...] = (*picture.contacts, *picture.tokens)
    shown = [piece for piece in everything if window.shows(piece.hex)]
    for piece in filterfalse(_is_wreck, shown):
        stacks[piece.hex].append(piece)
    placed: list[Standing] = []
    smallest = _SMALLEST if len(shown) <= _CROWD else _SMALLEST_IN_A_CROWD

    def place(piece: Token | Marker, offset: Point, unit: int) -> None:
        (x, y), (dx, dy) = window.centre(piece.hex), offset
        placed.append(Standing(piece, _free_spot((x + dx, y + dy), unit, placed, window), unit))

    for stack in sorted(stacks.values(), key=len):
        alone = len(stack) == 1
        hemmed_in = any(stack[0].hex.distance(other) == 1 for other in stacks) if smallest == _SMALLEST else False
        least = _SMALLEST_BESIDE_ANOTHER if hemmed_in else smallest
        unit = max(least, round(window.radius * (0.64 if alone else 0.5)))
        for number, piece in enumerate(stack):
            place(piece, polar(300 + 360 * number / len(stack), 0 if alone else 0.9 * unit), unit)
    for piece in filter(_is_wreck, shown):
        place(piece, (0, 0), max(min(smallest, _SMALLEST_WRECK), round(0.45 * window.radius)))
    return placed


def _is_wreck(piece: Token | Marker) -> bool:
    return isinstance(piece, Token) and piece.out_of_action


def draw_pieces(canvas: Image.Image, pieces: list[Standing], window: Window) -> None:
    """One that stands outside its hex has a line to it. Wrecks lie under the rest, and the piece that acts on top."""
    pen = ImageDraw.Draw(canvas)
    for piece, centre, _ in pieces:
        if math.dist(home := window.centre(piece.hex), centre) > max(window.radius, _SMALLEST):
            for width, colour in ((6, WHITE), (3, INK)):
                pen.line([home, centre], colour, width)
                pen.circle(home, width, colour)
    for piece, centre, unit in sorted(pieces, key=lambda standing: _layer(standing.piece)):
        sprite = tokens.token_sprite(piece, unit) if isinstance(piece, Token) else tokens.contact(piece.side, unit)
        sprite.stamp(canvas, *centre)


def _layer(piece: Token | Marker) -> int:
    return piece.active - piece.out_of_action if isinstance(piece, Token) else 0


def _free_spot(wanted: Point, unit: float, placed: list[Standing], window: Window) -> Point:
    width, height = window.size

    def is_free(spot: Point) -> bool:
        inside = unit <= spot[0] <= width - unit / 2 and RULER + 0.7 * unit <= spot[1] <= height - unit / 2
        return inside and all(math.dist(spot, other.centre) >= _GAP * (unit + other.unit) for other in placed)

    return next(filter(is_free, ((wanted[0] + dx, wanted[1] + dy) for dx, dy in _ASIDE)), wanted)
