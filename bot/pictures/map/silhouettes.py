"""Draws the silhouettes of `data/silhouettes.toml`."""

import math

import data
from bot.pictures.map.sprites import Point, Sketch

SILHOUETTES = data.load("silhouettes")


def draw_silhouette(sketch: Sketch, name: str, size: float, colour: str, behind: str, turned: int = 0) -> None:
    """In the middle of the sketch, `size` units across. A name that the file lacks draws nothing."""
    cos, sin = math.cos(math.radians(turned)), math.sin(math.radians(turned))

    def point(text: str) -> Point:
        x, y = ((float(number) - 50) * size / 100 for number in text.split(","))
        return x * cos - y * sin, x * sin + y * cos

    for key, fill in (("shapes", colour), ("holes", behind)):
        for shape in SILHOUETTES.get(name, {}).get(key, ()):
            match shape.split():
                case [centre, radius]:
                    sketch.disc(point(centre), float(radius) * size / 100, fill)
                case corners:
                    sketch.polygon(map(point, corners), fill)
