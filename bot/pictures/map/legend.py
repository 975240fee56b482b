"""The strip under the map: its title, sides and terrain, and an inset of the whole when it is cropped."""

import io
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.pictures.map import textures, tokens
from bot.pictures.map.ground import PANEL, QUIET
from bot.pictures.map.picture import MapPicture
from bot.pictures.map.sprites import Sprite, drawable, font, lettering
from bot.pictures.map.window import Window
from rules.core.text import clean
from rules.map.hex_map import HexMap
from rules.map.terrain import Terrain

_PADDING, _TITLE_SIZE, _SIDE_SIZE, _KEY_SIZE = 18, 32, 28, 18
_INSET_WIDTH, _INSET_HEIGHT = 230, 170  # at most
_THUMBNAILS = 12  # kept, at under 160 KB each
_MOST_SIDES = 16
TEXT, GOLD = "#f2f5f8", "#ffd23f"


def legend(picture: MapPicture, window: Window) -> Image.Image:
    hex_map, width = picture.map, window.size[0]
    cropped = len(window.columns) < hex_map.width or len(window.rows) < hex_map.height
    inset = _inset(picture, window) if cropped else None
    right = width - _PADDING - (inset.width + _PADDING if inset else 0)

    title = readable(picture.title or hex_map.name, _TITLE_SIZE, right - _PADDING) or "Map"
    lines: list[tuple[list[tuple[Sprite | None, Sprite]], int]] = [
        ([(None, lettering(title, _TITLE_SIZE, TEXT, "lm"))], 44),
        (list(_sides(picture)), 42),
        (list(_key(picture, window)), 36),
    ]
    placed, top = [], 6
    for entries, height in lines:
        x = right  # so that each kind of entry starts a line
        for symbol, text in entries:
            indent = 42 if symbol else 0
            if x + indent + text.image.width > right:
                x, top = _PADDING, top + height
            if symbol:
                placed.append((symbol, x + 17, top - height // 2))
            placed.append((text, x + indent, top - height // 2))
            x += indent + text.image.width + 22

    strip = Image.new("RGB", (width, max(top, inset.height + 6 if inset else 0) + _PADDING // 2), PANEL)
    for sprite, x, y in placed:
        sprite.stamp(strip, x, y)
    if inset:
        strip.paste(inset, (right + _PADDING, 4))
    return strip


def _sides(picture: MapPicture) -> Iterator[tuple[Sprite | None, Sprite]]:
    named = [(side, name) for side, name in enumerate(picture.sides) if name]
    for side, name in named[:_MOST_SIDES]:
        text = readable(name, _SIDE_SIZE, 320) or f"Side {side + 1}"
        yield tokens.emblem(side, 22), lettering(text, _SIDE_SIZE, TEXT, "lm")
    if len(named) > _MOST_SIDES:
        yield None, lettering(f"and {len(named) - _MOST_SIDES} more", _SIDE_SIZE, QUIET, "lm")


def _key(picture: MapPicture, window: Window) -> Iterator[tuple[Sprite | None, Sprite]]:
    """The terrains in view, and the scale."""
    rows, columns = window.rows, window.columns
    shown = set().union(*(picture.map.terrain[row][columns.start : columns.stop] for row in rows))
    for terrain in Terrain:
        if terrain in shown and terrain is not Terrain.CLEAR:
            yield textures.tile(terrain, 0, 0, 18), lettering(terrain.value, _KEY_SIZE, QUIET, "lm")
    if scale := picture.map.scale or picture.scale:
        yield None, lettering(f"1 hex = {scale:g} m", _KEY_SIZE, QUIET, "lm")


@lru_cache(maxsize=256)
def readable(text: str, size: int, width: int) -> str:
    """The text without what the font can't draw, and cut to fit."""
    text = clean("".join(filter(drawable, clean(text)[:120])))
    while font(size).getlength(text) > width:
        text = text[:-2].rstrip() + "…"
    return text


def _inset(picture: MapPicture, window: Window) -> Image.Image:
    """The whole map, with the pieces on it and a frame round the window."""
    hex_map = picture.map
    inset = _thumbnail(hex_map, picture.background).copy()
    across, down = inset.width / hex_map.width, inset.height / (hex_map.height + 0.5)
    left, right = across * window.columns.start, across * window.columns.stop
    top, bottom = down * window.rows.start, down * (window.rows.stop + 0.5)
    frame = (left, top, max(left, right - 1), max(top, bottom - 1))
    pen = ImageDraw.Draw(inset)
    pen.rectangle(frame, outline=PANEL, width=4)
    pen.rectangle(frame, outline=GOLD, width=2)
    for token in picture.tokens:
        if not token.out_of_action:
            x, y = across * (token.hex.column + 0.5), down * (token.hex.half_row + 1) / 2
            tokens.emblem(token.side, 7).stamp(inset, x, y)
    return inset


@cached(LRUCache(_THUMBNAILS), lambda hex_map, background: (hex_map.id, background is None), Lock())
def _thumbnail(hex_map: HexMap, background: bytes | None) -> Image.Image:
    width, height = 1.5 * hex_map.width, math.sqrt(3) * (hex_map.height + 0.5)
    zoom = min(_INSET_WIDTH / width, _INSET_HEIGHT / height)
    size = max(8, round(width * zoom)), max(8, round(height * zoom))
    if background:
        return Image.open(io.BytesIO(background), formats=["JPEG"]).resize(size, Image.Resampling.BOX)
    image = Image.new("RGB", (hex_map.width, 2 * hex_map.height + 1), PANEL)  # two pixels for each hex
    pixels: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for place in hex_map.hexes():
        colour = textures.ground_colour(hex_map.terrain_at(place), hex_map.level_at(place))
        pixels[colour] += (place.column, top := place.half_row), (place.column, top + 1)
    for colour, points in pixels.items():
        ImageDraw.Draw(image).point(points, colour)
    return image.resize(size, Image.Resampling.BOX)
