"""The tiles of a map in space: stars, dust, debris and rocks."""

from random import Random

from bot.pictures.map.sprites import WHITE, Sketch, Sprite, cached_sprite, hexagon, polar
from bot.pictures.map.textures import mix
from rules.map.terrain import Terrain

VARIANTS = 11  # of each tile, as the eye is quick to find a pattern in stars

_VOID, _DUST, _DEBRIS, _ROCK = "#1a2447", "#54408a", "#2f4a5c", "#a08b74"
FROM_AFAR = {Terrain.CLEAR: _VOID, Terrain.DUST: _DUST, Terrain.DEBRIS: "#5d7f8f", Terrain.IMPASSABLE: _ROCK}


@cached_sprite
def tile(terrain: Terrain, variant: int, radius: float) -> Sprite:
    sketch, random = Sketch(radius), Random(variant)
    colour = FROM_AFAR[terrain] if radius <= 12 else {Terrain.DUST: _DUST, Terrain.DEBRIS: _DEBRIS}.get(terrain, _VOID)
    sketch.polygon(hexagon(1 + 0.6 / radius), mix(colour, "#9db4ff", 0.2 if radius > 12 else 0.06))
    sketch.polygon(hexagon(1 - 0.8 / radius), colour)
    if radius > 12:
        _TEXTURES[terrain](sketch, random, radius)
    return sketch.sprite().hard_edged()


def _stars(sketch: Sketch, random: Random, radius: float) -> None:
    for _ in range(random.randint(1, 4)):
        light = random.random() ** 2
        colour = mix(_VOID, random.choice([WHITE, "#ffe2b0", "#b8d4ff"]), 0.35 + 0.65 * light)
        sketch.disc(polar(random.uniform(0, 360), random.uniform(0.1, 0.75)), (0.8 + 0.9 * light) / radius, colour)


def _dust(sketch: Sketch, random: Random, radius: float) -> None:
    """Billows, each a little brighter toward its middle."""
    start = random.uniform(0, 120)
    billows = [(polar(start + 120 * turn, random.uniform(0.2, 0.36)), random.uniform(0.36, 0.48)) for turn in range(3)]
    for step in range(8):
        for centre, size in billows:
            sketch.disc(centre, size * (1 - step / 9), mix(_DUST, "#d08fd8", 0.045 * (step + 1)))
    for _ in range(7):
        sketch.disc(polar(random.uniform(0, 360), random.uniform(0.1, 0.75)), 0.8 / radius, "#e6cdf2")


def _debris(sketch: Sketch, random: Random, radius: float) -> None:
    """Shards in a ring, with one in the middle."""
    start = random.uniform(0, 60)
    for x, y in [(0.0, 0.0), *(polar(start + 60 * turn, random.uniform(0.42, 0.6)) for turn in range(6))]:
        spin, size = random.uniform(0, 360), random.uniform(0.12, 0.22)
        corners = (polar(spin + angle, size * reach) for angle, reach in ((0, 1.2), (115, 0.7), (180, 1), (265, 0.6)))
        shard = [(x + dx, y + dy) for dx, dy in corners]
        sketch.polygon(shard, "#7c97a6")
        sketch.polygon(shard[:3], "#c3d5dd")


def _rock(sketch: Sketch, random: Random, radius: float) -> None:
    """An asteroid, lit from the top left."""
    outline = [polar(36 * corner + random.uniform(-8, 8), random.uniform(0.68, 0.84)) for corner in range(10)]
    sketch.polygon(outline, mix(_ROCK, _VOID, 0.55))
    sketch.polygon([(0.84 * x - 0.08, 0.84 * y - 0.08) for x, y in outline], _ROCK)
    sketch.polygon([(0.52 * x - 0.2, 0.52 * y - 0.2) for x, y in outline], mix(_ROCK, "#fff3dc", 0.25))
    start = random.uniform(0, 120)
    for turn, size in enumerate((0.16, 0.11, 0.08)):
        x, y = polar(start + 120 * turn, 0.32)
        sketch.disc((x - 0.04, y - 0.04), size, mix(_ROCK, "#fff3dc", 0.4))
        sketch.disc((x - 0.06, y - 0.06), size, mix(_ROCK, _VOID, 0.45))


_TEXTURES = {Terrain.CLEAR: _stars, Terrain.DUST: _dust, Terrain.DEBRIS: _debris, Terrain.IMPASSABLE: _rock}
