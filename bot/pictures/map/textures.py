"""The tile of each terrain. Textures keep to the middle of a hex, clear of its name."""

import hashlib
import math
from collections.abc import Callable, Iterator
from functools import cache

from PIL import ImageColor

from bot.pictures.map.sprites import Point, Sketch, Sprite, cached_sprite, hexagon
from rules.map.terrain import WATERS, Terrain

VARIANTS = 3  # of each tile, so that a wood doesn't look like wallpaper

_GROUND = {
    Terrain.CLEAR: "#e4e5c3",
    Terrain.SCRUB: "#d3dca4",
    Terrain.ROUGH: "#d3c9b4",
    Terrain.SAND: "#f3dfa2",
    Terrain.WOODLAND: "#afcd8b",
    Terrain.JUNGLE: "#79ab72",
    Terrain.SWAMP: "#adc8b4",
    Terrain.WATER: "#9ccbe8",
    Terrain.DEEP_WATER: "#69a5d6",
    Terrain.URBAN: "#d8d4cf",
    Terrain.DENSE_URBAN: "#b9b5b4",
    Terrain.IMPASSABLE: "#67626a",
}
_HIGH, _LOW = "#b9853f", "#6f8f86"
_FEW = ((-0.36, -0.03), (0.35, -0.06), (0.02, 0.42))
_MANY = ((-0.26, -0.17), (0.24, -0.19), (-0.56, 0.06), (0.56, 0.05), (0, 0.08), (-0.27, 0.45), (0.28, 0.43))


def mix(colour: str, other: str, share: float) -> str:
    """The first colour, with that share of the second."""
    channels = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in channels)


@cache
def ground_colour(terrain: Terrain, level: int) -> str:
    """Browner with each level up, and greyer with each one down."""
    if terrain in WATERS or terrain is Terrain.IMPASSABLE:
        return _GROUND[terrain]
    most = 0.75 if terrain is Terrain.CLEAR else 0.45  # so that other terrain keeps its own colour
    return mix(_GROUND[terrain], _HIGH if level > 0 else _LOW, most * (1 - 0.7 ** abs(level)))


@cached_sprite
def tile(terrain: Terrain, level: int, variant: int, radius: float) -> Sprite:
    sketch, colour = Sketch(radius), ground_colour(terrain, level)
    # The grid line is a rim that overlaps the neighbours', which leaves no seam.
    sketch.polygon(hexagon(1 + 0.6 / radius), mix(colour, "#30302a", 0.24 if radius > 12 else 0.08))
    sketch.polygon(hexagon(1 - 0.8 / radius), colour)
    if radius > 12:
        _TEXTURES[terrain](sketch, variant, colour)
        _draw_level(sketch, level)
    return sketch.sprite().hard_edged()


def _draw_level(sketch: Sketch, level: int) -> None:
    """A triangle for each level, as many as fit along the hex's foot. They point down for a hollow."""
    count, rise = min(abs(level), 4), math.copysign(0.1, level)
    for number in range(count):
        x, y = 0.25 * (number - (count - 1) / 2), 0.68
        sketch.polygon([(x - 0.12, y + rise), (x, y - rise), (x + 0.12, y + rise)], "#4a3212")


@cached_sprite
def clear_tile(terrain: Terrain, level: int, radius: float) -> Sprite:
    """A tile that lets a background picture show through."""
    sketch = Sketch(radius)
    if terrain is not Terrain.CLEAR:
        sketch.polygon(hexagon(1), _GROUND[terrain] + "70")
        _TEXTURES[terrain](sketch, 0, _GROUND[terrain])
    _draw_level(sketch, level)
    sketch.outline(hexagon(1 - 1 / radius), 1 / radius, "#ffffff68")
    sketch.outline(hexagon(1), 1 / radius, "#00000098")
    return sketch.sprite()


def _scattered(spots: tuple[Point, ...], variant: int) -> Iterator[tuple[float, float, float]]:
    """Each spot nudged and given a size near 1, the same way every time."""
    for number, (x, y) in enumerate(spots):
        dx, dy, size = (byte / 255 - 0.5 for byte in hashlib.sha256(bytes([variant, number])).digest()[:3])
        yield x + 0.18 * dx, y + 0.14 * dy, 1 + 0.35 * size


def _tree(sketch: Sketch, x: float, y: float, size: float, leaves: str, ground: str) -> None:
    sketch.disc((x + 0.2 * size, y + 0.25 * size), size, mix(ground, "#1d3320", 0.35))
    for lobe in range(7):
        sketch.disc((x + 0.6 * size * math.cos(0.9 * lobe), y + 0.6 * size * math.sin(0.9 * lobe)), 0.46 * size, leaves)
    sketch.disc((x, y), 0.6 * size, leaves)
    sketch.disc((x - 0.22 * size, y - 0.25 * size), 0.48 * size, mix(leaves, "#e6f5b0", 0.25))


def _clear(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, _ in _scattered(_FEW[:variant], variant):
        sketch.line([(x - 0.05, y), (x, y + 0.07), (x + 0.04, y - 0.01)], 0.025, mix(ground, "#6d7d3c", 0.22))


def _scrub(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_MANY[2:], variant):
        for dx, dy in ((-0.06, 0), (0.06, 0), (0, -0.055)):
            sketch.disc((0.9 * x + dx, y + dy - 0.06), 0.058 * size, "#8fa456")


def _rough(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_FEW, variant):
        rock = [(x + size * dx, y + size * dy) for dx, dy in ((-0.19, 0.1), (-0.1, -0.09), (0.04, -0.13), (0.18, 0.1))]
        sketch.polygon(rock, "#a39a8b")
        sketch.polygon([(x + 0.02, y + 0.1 * size), *rock[2:]], "#7c7366")
        sketch.disc((x + 0.27, y + 0.12), 0.035, "#8d8476")


def _sand(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_FEW, variant):
        dune = [(x + 0.055 * step * size, y + 0.006 * step**2 - 0.04) for step in range(-4, 5)]
        sketch.line(dune, 0.035, mix(ground, "#a5762a", 0.45))
        for dx in (-0.09, 0.01, 0.1):
            sketch.disc((x + dx, y + 0.1 - abs(dx) / 4), 0.016, mix(ground, "#a5762a", 0.5))


def _woodland(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_FEW, variant):
        _tree(sketch, x, y, 0.22 * size, "#67a04f", ground)


def _jungle(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_MANY, variant):
        _tree(sketch, x, y, 0.22 * size, "#337342", ground)


def _swamp(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_FEW, variant):
        sketch.line([(x - 0.17, y + 0.1), (x + 0.17, y + 0.1)], 0.09, "#86b5c6")
        for lean in (-1, 0, 1):
            sketch.line(
                [(x + 0.04 * lean, y + 0.08), (x + 0.12 * lean, y - (0.16 - 0.06 * abs(lean)) * size)], 0.03, "#4f7350"
            )


def _water(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, _ in _scattered(_FEW, variant):
        wave = [(x + 0.035 * step, y + 0.03 * math.sin(step)) for step in range(-6, 7)]
        sketch.line(wave, 0.035, mix(ground, "#ffffff", 0.55))


def _building(sketch: Sketch, x: float, y: float, width: float, depth: float, roof: str, ground: str) -> None:
    left, top, right, bottom = x - width, y - depth, x + width, y + depth
    sketch.box(left + 0.04, top + 0.04, right + 0.05, bottom + 0.05, mix(ground, "#000000", 0.3))
    sketch.box(left, top, right, bottom, roof)
    sketch.box(left, top, *((right, y) if width > depth else (x, bottom)), mix(roof, "#ffffff", 0.25))


def _urban(sketch: Sketch, variant: int, ground: str) -> None:
    for number, (x, y, size) in enumerate(_scattered(_FEW, variant)):
        width, depth = (0.19, 0.12) if (number + variant) % 3 else (0.12, 0.17)
        _building(sketch, x, y, width * size, depth * size, "#a18378", ground)


def _dense_urban(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(((-0.45, -0.1), (0, -0.12), (0.45, -0.1), (-0.25, 0.3), (0.23, 0.3)), variant):
        _building(sketch, x, y, 0.17, 0.16 * size, "#636873", ground)


def _impassable(sketch: Sketch, variant: int, ground: str) -> None:
    for x, y, size in _scattered(_FEW, variant):
        peak, foot = (x, y - 0.26 * size), y + 0.18
        sketch.polygon([(x - 0.28, foot), peak, (x + 0.28, foot)], "#908b93")
        sketch.polygon([(x + 0.03, foot), peak, (x + 0.28, foot)], "#3f3b43")


_TEXTURES: dict[Terrain, Callable[[Sketch, int, str], None]] = {
    Terrain.CLEAR: _clear,
    Terrain.SCRUB: _scrub,
    Terrain.ROUGH: _rough,
    Terrain.SAND: _sand,
    Terrain.WOODLAND: _woodland,
    Terrain.JUNGLE: _jungle,
    Terrain.SWAMP: _swamp,
    Terrain.WATER: _water,
    Terrain.DEEP_WATER: _water,
    Terrain.URBAN: _urban,
    Terrain.DENSE_URBAN: _dense_urban,
    Terrain.IMPASSABLE: _impassable,
}
