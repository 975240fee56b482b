"""Draws a picture of a map. Its caches of ground, sprites and insets hold at most 35 MB between them."""

import io

from PIL import Image

from bot.pictures.map.areas import draw_areas
from bot.pictures.map.ground import ground
from bot.pictures.map.legend import legend
from bot.pictures.map.picture import MapPicture
from bot.pictures.map.stacks import arranged, draw_pieces
from bot.pictures.map.strokes import draw_strokes
from bot.pictures.map.tags import Tags
from bot.pictures.map.window import window_for

MAX_BYTES = 400_000
_QUALITIES = (80, 65, 50, 35, 20, 8)


def draw(picture: MapPicture) -> bytes:
    """The picture as a JPEG. It blocks, so call it off the event loop."""
    return _encoded(canvas_of(picture))


def canvas_of(picture: MapPicture) -> Image.Image:
    window = window_for(picture)
    strip, pieces = legend(picture, window), arranged(picture, window)
    tags = Tags(picture, window, pieces)
    canvas = ground(picture.map, window, picture.night, picture.background, strip.height).copy()
    canvas.paste(strip, (0, canvas.height - strip.height))
    draw_areas(canvas, picture, window)
    for sprite, centre in tags.under:
        sprite.stamp(canvas, *centre)
    draw_strokes(canvas, picture, window)
    draw_pieces(canvas, pieces, window)
    for sprite, centre in tags.over:
        sprite.stamp(canvas, *centre)
    return canvas


def _encoded(canvas: Image.Image) -> bytes:
    """At the best quality that is small enough, which is nearly always the first."""
    for quality in _QUALITIES:
        file = io.BytesIO()
        canvas.save(file, "JPEG", quality=quality)
        if file.tell() <= MAX_BYTES:
            break
    return file.getvalue()
