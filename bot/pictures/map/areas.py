"""Marks that fill a hex: fog, reach, its name, smoke, zones and objectives."""

from collections.abc import Collection, Iterable

from PIL import Image, ImageDraw

from bot.pictures.map import features
from bot.pictures.map.picture import MapPicture
from bot.pictures.map.sprites import Sketch, Sprite, cached_sprite, hexagon, lettering, part_way, polar
from bot.pictures.map.tokens import side_colour
from bot.pictures.map.window import Window, centres
from rules.map.hexes import Hex
from rules.map.terrain import Terrain

_GOLD, _INK, _PINK = "#ffd23f", "#14171c", "#ff3fb4"


def draw_areas(canvas: Image.Image, picture: MapPicture, window: Window) -> None:
    radius, shown = window.radius, centres(window)

    def stamp(sprite: Sprite, hexes: Iterable[Hex]) -> None:
        for centre in filter(None, map(shown.get, hexes)):
            sprite.stamp(canvas, *centre)

    for a, b in sorted(picture.breaches):
        stamp(features.breach(a.neighbours().index(b), radius), [a])
    stamp(_wash((8, 12, 28, 96) if picture.night else (26, 34, 64, 78), radius), picture.dimmed)
    stamp(_wash((255, 224, 74, 48), radius), picture.reach)
    if window.named:  # over the washes, as a menu names hexes that are in fog too
        _draw_names(canvas, picture, window)
    for side, hexes in enumerate(_borders(picture.reach)):
        stamp(_border(side, radius, _GOLD), hexes)
    for side, hexes in enumerate(_borders(picture.marked)):
        stamp(_border(side, radius, _PINK), hexes)
    for a, b in sorted(picture.marked_walls):
        stamp(_border(a.neighbours().index(b), radius, _PINK), [a])
    for number, place in enumerate(picture.numbered, 1):
        stamp(lettering(str(number), 40, _INK, halo=_GOLD), [place])
    stamp(_smoke(radius), sorted(picture.smoke))
    for zone in picture.zones:
        stamp(_zone(zone.side, radius), [zone.hex])
    stamp(_objective(max(radius, 22)), sorted(picture.objectives))


def _borders(area: Collection[Hex]) -> list[list[Hex]]:
    """For each of the six sides, the hexes where that side is on the area's edge."""
    inside = set(area)
    borders: list[list[Hex]] = [[] for _ in range(6)]
    for place in sorted(inside):
        for side, other in enumerate(place.neighbours()):
            if other not in inside:
                borders[side].append(place)
    return borders


@cached_sprite
def _wash(colour: tuple[int, int, int, int], radius: float) -> Sprite:
    """A hex of see-through colour, with a hard edge so that neighbours leave no seam."""
    corners = [(round(x), round(y)) for x, y in hexagon(radius - 0.5)]
    left, top = map(min, zip(*corners, strict=True))
    image = Image.new("RGBA", (1 - 2 * left, 1 - 2 * top))
    ImageDraw.Draw(image).polygon([(x - left, y - top) for x, y in corners], colour)
    return Sprite(image.convert("RGBa"), left, top)  # premultiplied, which is stamped in half the time


def _draw_names(canvas: Image.Image, picture: MapPicture, window: Window) -> None:
    hex_map, radius, all_dark = picture.map, window.radius, picture.night or bool(picture.background)
    for place, (x, y) in centres(window).items():
        dark = all_dark or hex_map.terrain_at(place) is Terrain.IMPASSABLE
        _name(place, hex_map.level_at(place), radius, dark).stamp(canvas, x, y - 0.57 * radius)


@cached_sprite
def _name(place: Hex, level: int, radius: float, dark: bool) -> Sprite:
    size = max(10, round(0.4 * radius))
    ink, halo = ("#e9eef5", "#10141c70") if dark else ("#3c3b33", "#ffffff60")
    # The level goes beside the name: anywhere else in the hex, it would be as close to a neighbour's.
    text = f"{place}▲{level}" if level > 0 else f"{place}▼{-level}" if level else str(place)
    while size > 9 and lettering(text, size, ink, halo=halo).image.width > 1.38 * radius:
        size -= 1
    return lettering(text, size, ink, halo=halo)


@cached_sprite
def _border(side: int, radius: float, colour: str) -> Sprite:
    sketch = Sketch(radius, 1.2)
    sketch.line(features.side_of(side), 0.16, _INK, rounded=False)
    sketch.line(features.side_of(side), 0.1, colour)
    return sketch.sprite()


@cached_sprite
def _smoke(radius: float) -> Sprite:
    sketch = Sketch(radius)
    puffs = [((0.0, 0.15), 0.45), *((polar(angle, 0.5), 0.36) for angle in (75, 130, 180, 230, 285))]
    for grown, colour in ((0.04, "#5d636c90"), (0, "#c9cdd4b0"), (-0.14, "#eceef1b8")):
        for (x, y), size in puffs:
            sketch.disc((x + grown / 3, y + grown / 2), size + grown, colour)
    return sketch.sprite()


@cached_sprite
def _zone(side: int, radius: float) -> Sprite:
    """Hatched in the side's colour. Sides lean different ways, so that two zones in one hex both show."""
    sketch, colour = Sketch(radius), side_colour(side)
    corners = hexagon(0.92)
    a, b, c, d, e, f = (corners[(corner + side + 1) % 6] for corner in range(6))
    sketch.polygon(corners, "#ffffff40")
    for share in (0.0, 0.4, 0.8):
        sketch.line([part_way(a, b, share), part_way(d, c, share)], 0.1, colour + "d0")
        sketch.line([part_way(a, f, share), part_way(d, e, share)], 0.1, colour + "d0")
    sketch.outline(corners, 0.17, "#ffffff")
    sketch.outline(corners, 0.1, colour)
    return sketch.sprite()


@cached_sprite
def _objective(radius: float) -> Sprite:
    """A flag, in a rim that still shows when a token stands on it."""
    sketch = Sketch(radius)
    flag = [(-0.16, -0.36), (0.46, -0.13), (-0.16, 0.1)]
    sketch.outline(hexagon(0.97), 0.17, _INK)
    sketch.outline(hexagon(0.97), 0.1, _GOLD)
    sketch.line([flag[0], (-0.16, 0.52)], 0.16, "#ffffff")
    sketch.outline(flag, 0.1, _INK)
    sketch.polygon(flag, _GOLD)
    sketch.line([flag[0], (-0.16, 0.52)], 0.09, _INK)
    return sketch.sprite()
