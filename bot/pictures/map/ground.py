"""The layer under the pieces, which changes only when the map or the crop does."""

import io
import math
from itertools import chain
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image

from bot.pictures.map import features, sky, textures
from bot.pictures.map.sprites import lettering, text_width
from bot.pictures.map.window import RULER, Window, centres
from bot.pictures.palette import PANEL, TEXT
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex, column_name
from rules.map.terrain import WATERS

GROUND_CACHE_BYTES = 12 << 20  # about six pictures
_ROW_LABEL = 30  # pixels from one to the next, at the least

# For red, green and blue: what is left of it by moonlight, and what is added.
_MOONLIGHT = [round(value * kept + added) for kept, added in ((0.46, 4), (0.53, 8), (0.55, 20)) for value in range(256)]
_MOONLIT_PANEL = (52, 47, 36)  # becomes PANEL


def _key(hex_map: HexMap, window: Window, night: bool, background: bytes | None, foot: int) -> object:
    return hex_map.id, window, night, background is None, foot


@cached(LRUCache(GROUND_CACHE_BYTES, lambda image: 4 * image.width * image.height), _key, Lock())
def ground(hex_map: HexMap, window: Window, night: bool, background: bytes | None, foot: int) -> Image.Image:
    """The window's terrain, with `foot` pixels of room below. It is shared, so draw only on a copy."""
    width, height = window.size
    night = night and not hex_map.space  # which is dark already
    canvas = Image.new("RGB", (width, height + foot), _MOONLIT_PANEL if night else PANEL)
    shown, radius = centres(window), window.radius
    if background:
        _lay_background(canvas, hex_map, window, background)
    for place, centre in shown.items():
        terrain = hex_map.terrain_at(place)
        variant = place.column * 7 + place.row * 5 + place.column * place.row // 3
        if hex_map.space:
            sky.tile(terrain, variant % sky.VARIANTS, radius).stamp(canvas, *centre)
        elif background:
            textures.clear_tile(terrain, hex_map.level_at(place), radius).stamp(canvas, *centre)
        else:
            textures.tile(terrain, hex_map.level_at(place), variant % textures.VARIANTS, radius).stamp(canvas, *centre)
    for place, centre in shown.items():
        _draw_edges(canvas, hex_map, place, centre, radius)
    for draw_feature, borders in ((_draw_road, hex_map.roads), (_draw_walls, hex_map.walls)):
        for place in sorted(shown.keys() & chain.from_iterable(borders)):
            draw_feature(canvas, hex_map, place, shown[place], radius)
    if night:
        canvas = canvas.point(_MOONLIGHT)
    _draw_rulers(canvas, window)
    return canvas


def _lay_background(canvas: Image.Image, hex_map: HexMap, window: Window, background: bytes) -> None:
    """The picture is stretched over the whole map, and the window takes its part."""
    left, top, right, bottom = window.box
    with Image.open(io.BytesIO(background), formats=["JPEG"]) as whole:
        across, down = whole.width / (hex_map.width + 1 / 3), whole.height / (hex_map.height + 1 / 2)
        part = (
            across * window.columns.start,
            down * window.rows.start,
            min(whole.width, across * (window.columns.stop + 1 / 3)),
            min(whole.height, down * (window.rows.stop + 1 / 2)),
        )
        canvas.paste(whole.resize((right - left, bottom - top), Image.Resampling.BICUBIC, part), (left, top))


def _draw_edges(canvas: Image.Image, hex_map: HexMap, place: Hex, centre: tuple[int, int], radius: float) -> None:
    levels, width, height = hex_map.levels, hex_map.width, hex_map.height
    level, wet = hex_map.level_at(place), hex_map.terrain_at(place) in WATERS
    for side, (column, row) in enumerate(place.neighbours()):
        if not (0 <= column < width and 0 <= row < height):
            continue
        if (rise := levels[row][column] - level) > 0:
            features.contour(side, rise > 1, radius).stamp(canvas, *centre)
        elif wet and not rise and hex_map.terrain[row][column] not in WATERS:
            features.shore(side, radius).stamp(canvas, *centre)


def _draw_road(canvas: Image.Image, hex_map: HexMap, place: Hex, centre: tuple[int, int], radius: float) -> None:
    neighbours = place.neighbours()
    exits = [side for side, other in enumerate(neighbours) if hex_map.road_between(place, other)]
    if len(exits) == 1:  # a road that ends at the map's edge runs on off it
        onward = [(exits[0] + turn) % 6 for turn in (3, 2, 4)]
        exits += [side for side in onward if neighbours[side] not in hex_map][:1]
    features.road(tuple(sorted(exits)), hex_map.terrain_at(place) in WATERS, radius).stamp(canvas, *centre)


def _draw_walls(canvas: Image.Image, hex_map: HexMap, place: Hex, centre: tuple[int, int], radius: float) -> None:
    for side, other in enumerate(place.neighbours()):
        if structure := hex_map.wall_between(place, other):
            features.wall(side, structure, radius).stamp(canvas, *centre)


def _draw_rulers(canvas: Image.Image, window: Window) -> None:
    """Column letters along the top and row numbers down the left: all of them, or as many as fit."""
    widest = text_width("M" if window.columns.stop <= 26 else "BM")
    for column in window.columns[:: math.ceil((widest + 3) / window.across)]:
        x, _ = window.centre(Hex(column, 0))
        lettering(column_name(column), TEXT).stamp(canvas, x, RULER // 2)
    for row in window.rows[:: math.ceil(_ROW_LABEL / window.down)]:
        _, y = window.centre(Hex(window.columns.start, row))
        lettering(str(row + 1), TEXT, "r").stamp(canvas, window.box[0] - 5, y)
