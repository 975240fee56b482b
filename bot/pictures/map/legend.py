"""The strip under the map: its sides, a key to badges, fog and terrain, and an inset of the whole of a big map."""

import io
import math
from collections import defaultdict
from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.pictures.map import areas, sky, textures, tokens
from bot.pictures.map.picture import MapPicture
from bot.pictures.map.sprites import GOLD, Sprite, lettering, readable
from bot.pictures.map.window import LEGEND, LEGEND_WITH_INSET, WIDTH, Window
from bot.pictures.palette import PANEL, QUIET, TEXT
from rules.map.hex_map import HexMap
from rules.map.terrain import Terrain

_PADDING = 14
_INSET_WIDTH, _INSET_HEIGHT = 200, LEGEND_WITH_INSET - 12  # at most
_THUMBNAILS = 12  # kept, at under 100 KB each
_MOST_SIDES = 16


def legend(picture: MapPicture, window: Window) -> Image.Image:
    """Without a key its height is fixed, and it names as many sides as fit."""
    inset = _inset(picture, window) if window.inset else None
    right = WIDTH - _PADDING - (inset.width if inset else 0)
    placed, bottom = [], 0
    marks = (*_sides(picture), *_badges(picture, window), *_fog(picture, window))
    for entries in (marks, _key(picture, window) if picture.key else ()):
        x = right  # so that each kind of entry starts a line
        for symbol, text in entries:
            indent = 42 if symbol else 0
            if x + indent + text.image.width > right:
                x, bottom = _PADDING, bottom + LEGEND
            if symbol:
                placed.append((symbol, x + 17, bottom - LEGEND // 2))
            placed.append((text, x + indent, bottom - LEGEND // 2))
            x += indent + text.image.width + 22

    height = max(LEGEND_WITH_INSET if inset else LEGEND, bottom if picture.key else 0)
    strip = Image.new("RGB", (WIDTH, height), PANEL)
    for sprite, x, y in placed:
        sprite.stamp(strip, x, y)
    if inset:
        strip.paste(inset, (right, 6))
    return strip


def _sides(picture: MapPicture) -> Iterator[tuple[Sprite | None, Sprite]]:
    named = [(side, name) for side, name in enumerate(picture.sides) if name]
    room = max(160, WIDTH // max(2, len(named)) - 80)
    for side, name in named[:_MOST_SIDES]:
        yield tokens.emblem(side, 13), lettering(readable(name, room) or f"Side {side + 1}", TEXT, "l")
    if len(named) > _MOST_SIDES:
        yield None, lettering(f"and {len(named) - _MOST_SIDES} more", QUIET, "l")


def _badges(picture: MapPicture, window: Window) -> Iterator[tuple[Sprite | None, Sprite]]:
    """One for each kind of area in view."""
    shown = {area.symbol: area for area in picture.areas if any(map(window.shows, area.hexes))}
    for area in shown.values():
        yield tokens.badge(area.symbol, area.side, area.turned, 18), lettering(area.symbol, QUIET, "l")


def _fog(picture: MapPicture, window: Window) -> Iterator[tuple[Sprite | None, Sprite]]:
    """The dimmed hexes and the question marks, if any are in view."""
    if any(map(window.shows, picture.dimmed)):
        bare = sky.tile(Terrain.CLEAR, 0, 20) if picture.map.space else textures.tile(Terrain.CLEAR, 0, 0, 20)
        swatch = bare.image.convert("RGB")
        areas.shade(picture, 20).stamp(swatch, -bare.left, -bare.top)
        yield bare.hard_edged()._replace(image=swatch), lettering("unseen", QUIET, "l")
    if contact := next((each for each in picture.contacts if window.shows(each.hex)), None):
        yield tokens.contact(contact.side, 18), lettering("suspected", QUIET, "l")


def _key(picture: MapPicture, window: Window) -> Iterator[tuple[Sprite | None, Sprite]]:
    """The terrains in view, and the scale."""
    rows, columns = window.rows, window.columns
    shown = set().union(*(picture.map.terrain[row][columns.start : columns.stop] for row in rows))
    for terrain in (terrain for terrain in Terrain if terrain in shown and terrain is not Terrain.CLEAR):
        if picture.map.space:
            name = "rock" if terrain is Terrain.IMPASSABLE else terrain.value
            yield sky.tile(terrain, 0, 20), lettering(name, QUIET, "l")
        else:
            yield textures.tile(terrain, 0, 0, 20), lettering(terrain.value, QUIET, "l")
    if any(any(picture.map.levels[row][columns.start : columns.stop]) for row in rows):
        yield textures.tile(Terrain.CLEAR, 1, 0, 20), lettering("1 level up", QUIET, "l")
    if scale := picture.map.scale or picture.scale:
        yield None, lettering(f"1 hex = {scale:g} m", QUIET, "l")


def _inset(picture: MapPicture, window: Window) -> Image.Image:
    """The whole map, with the pieces on it and a frame round the window."""
    hex_map = picture.map
    inset = _thumbnail(hex_map, picture.background).copy()
    across, down = inset.width / hex_map.width, inset.height / (hex_map.height + 0.5)
    left, right = across * window.columns.start, across * window.columns.stop
    top, bottom = down * window.rows.start, down * (window.rows.stop + 0.5)
    frame = (left, top, max(left, right - 1), max(top, bottom - 1))
    for token in picture.tokens:
        if not token.out_of_action:
            x, y = across * (token.hex.column + 0.5), down * (token.hex.half_row + 1) / 2
            tokens.emblem(token.side, 4).stamp(inset, x, y)
    pen = ImageDraw.Draw(inset)
    pen.rectangle(frame, outline=PANEL, width=4)
    pen.rectangle(frame, outline=GOLD, width=2)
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
        terrain = hex_map.terrain_at(place)
        colour = sky.FROM_AFAR[terrain] if hex_map.space else textures.ground_colour(terrain, hex_map.level_at(place))
        pixels[colour] += (place.column, top := place.half_row), (place.column, top + 1)
    for colour, points in pixels.items():
        ImageDraw.Draw(image).point(points, colour)
    return image.resize(size, Image.Resampling.BOX)
