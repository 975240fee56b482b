"""Small pictures that are drawn once, large, then scaled down and kept."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from threading import Lock
from typing import NamedTuple, ParamSpec, TypeAlias

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL import Image, ImageDraw, ImageFont

import data
from rules.core.text import clean

Point: TypeAlias = tuple[float, float]
Arguments = ParamSpec("Arguments")

SPRITE_CACHE_BYTES = 21 << 20
INK, WHITE, GOLD, RED = "#14171c", "#ffffff", "#ffd23f", "#d81e2c"
_OVERSAMPLING = 3
_TEXT_SIZE = 30  # of all text. Its capitals are 22 pixels high, which is 9 on a phone
_NARROWING = 0.85  # so that text of that height fits a hex


class Sprite(NamedTuple):
    """A picture with transparency, and where its top left corner is from the point that it is drawn at."""

    image: Image.Image
    left: int
    top: int
    cutout: Image.Image | None = None  # one bit a pixel, in place of its transparency

    def hard_edged(self) -> "Sprite":
        """Stamped in a quarter of the time, for a sprite whose neighbours hide its edge."""
        return self._replace(cutout=self.image.getchannel("A").point([0] * 128 + [255] * 128, "1"))

    def under(self, other: "Sprite") -> "Sprite":
        """With a smaller sprite drawn on it."""
        image = self.image.copy()
        image.alpha_composite(other.image, (other.left - self.left, other.top - self.top))
        return self._replace(image=image)

    def stamp(self, canvas: Image.Image, x: float, y: float) -> None:
        canvas.paste(self.image, (round(x) + self.left, round(y) + self.top), self.cutout or self.image)


def _size(sprite: Sprite) -> int:
    pixels = sprite.image.width * sprite.image.height
    return (5 if sprite.cutout else 4) * pixels + 1024  # the last for its key and objects


_CACHE: LRUCache[object, Sprite] = LRUCache(SPRITE_CACHE_BYTES, _size)
_LOCK = Lock()


def cached_sprite(function: Callable[Arguments, Sprite]) -> Callable[Arguments, Sprite]:
    """Keep the function's sprites in the cache that they all share."""
    return cached(_CACHE, partial(hashkey, function), _LOCK)(function)


class Sketch:
    """A sprite being drawn. Lengths are in `unit` pixels from its middle, and colours replace what is under them."""

    def __init__(self, unit: float, extent: float = 1.1) -> None:
        self._half = math.ceil(unit * extent) + 1
        self._unit = unit * _OVERSAMPLING
        self._image = Image.new("RGBA", (2 * self._half * _OVERSAMPLING,) * 2)
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, points: Iterable[Point], colour: str) -> None:
        self._pen.polygon([self._pixel(point) for point in points], colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    def rounded_box(self, half_width: float, half_height: float, corner: float, colour: str) -> None:
        corners = self._pixel((-half_width, -half_height)), self._pixel((half_width, half_height))
        self._pen.rounded_rectangle(corners, corner * self._unit, colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._pen.circle(self._pixel(centre), radius * self._unit, colour)

    def line(self, points: Iterable[Point], width: float, colour: str, *, rounded: bool = True) -> None:
        points = list(points)
        self._pen.line([self._pixel(point) for point in points], colour, max(1, round(width * self._unit)))
        for point in points if rounded else points[1:-1]:
            self.disc(point, max(0, width / 2 - 0.5 / self._unit), colour)

    def outline(self, points: Iterable[Point], width: float, colour: str) -> None:
        first, *others = points
        self.line([first, *others, first], width, colour)

    def sprite(self) -> Sprite:
        image = self._image.reduce(_OVERSAMPLING)
        box = image.getbbox() or (0, 0, 1, 1)
        return Sprite(image.crop(box), box[0] - self._half, box[1] - self._half)

    def _pixel(self, point: Point) -> Point:
        middle = self._half * _OVERSAMPLING
        return middle + point[0] * self._unit, middle + point[1] * self._unit


def polar(degrees: float, length: float) -> Point:
    """The point that far from the middle, at an angle clockwise from north."""
    return length * math.sin(math.radians(degrees)), -length * math.cos(math.radians(degrees))


def part_way(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def hexagon(radius: float) -> list[Point]:
    """A hex's corners. Side 0, the north one, runs from the first to the second."""
    return [polar(60 * corner - 30, radius) for corner in range(6)]


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        data.FOLDER / "fonts" / "DejaVuSans.ttf", _TEXT_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


def text_width(text: str) -> float:
    return _NARROWING * _font().getlength(text)


def written(text: str, colour: str, anchor: str = "m", halo: str | None = None) -> Sprite:
    """A line of text, with the middle of its capitals' height at the anchor: `l`, `m` or `r`.

    A halo keeps it readable over anything, and one of its own colour makes it bold.
    """
    stroke, anchor = 0 if halo is None else 0.6 if halo == colour else 2, f"{anchor}s"
    left, top, right, bottom = map(int, _font().getbbox(text, stroke_width=math.ceil(stroke), anchor=anchor))
    image = Image.new("RGBA", (max(1, right - left), max(1, bottom - top)), (halo or colour)[:7] + "00")
    ImageDraw.Draw(image).text((-left, -top), text, colour, _font(), anchor, stroke_width=stroke, stroke_fill=halo)
    narrowed = image.resize((math.ceil(_NARROWING * image.width), image.height), Image.Resampling.HAMMING)
    return Sprite(narrowed, round(_NARROWING * left), top + round(0.365 * _TEXT_SIZE))


lettering = cached_sprite(written)


@cached_sprite
def plate(text: str, colour: str, fill: str, rim: str, *, round_ends: bool = False) -> Sprite:
    """Bold text on a solid plate, so that nothing shows through it."""
    half_height, corner = (17, 17) if round_ends else (15, 7)
    half_width = max(text_width(text) / 2 + 4, corner)
    sketch = Sketch(1, max(half_width, half_height))
    for inset, paint in ((0, rim), (2, fill)):
        sketch.rounded_box(half_width - inset, half_height - inset, corner - inset, paint)
    return sketch.sprite().under(lettering(text, colour, halo=colour))


@lru_cache(maxsize=1024)
def drawable(character: str) -> bool:
    """Whether the font has it. For any that it lacks, it draws one and the same box."""
    return lettering(character, WHITE).image != lettering("\uffff", WHITE).image


@lru_cache(maxsize=256)
def readable(text: str, width: int) -> str:
    """The text without what the font can't draw, and cut to fit."""
    text = clean("".join(filter(drawable, clean(text)[:120])))
    while text_width(text) > width:
        text = text[:-2].rstrip() + "…"
    return text
