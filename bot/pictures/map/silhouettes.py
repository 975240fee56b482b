"""Draws the silhouettes of `data/silhouettes.toml`."""

import data
from bot.pictures.map.sprites import Point, Sketch

SILHOUETTES = data.load("silhouettes")


def draw_silhouette(sketch: Sketch, name: str, size: float, colour: str, behind: str) -> None:
    """In the middle of the sketch, `size` units across. A name that the file lacks draws nothing."""

    def point(text: str) -> Point:
        x, y = text.split(",")
        return (float(x) - 50) * size / 100, (float(y) - 50) * size / 100

    for key, fill in (("shapes", colour), ("holes", behind)):
        for shape in SILHOUETTES.get(name, {}).get(key, ()):
            match shape.split():
                case [centre, radius]:
                    sketch.disc(point(centre), float(radius) * size / 100, fill)
                case corners:
                    sketch.polygon(map(point, corners), fill)
