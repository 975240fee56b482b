"""Marks that fill a hex: fog, reach, a card's subject, a side's areas, smoke, zones and objectives."""

from collections.abc import Collection, Iterable

from PIL import Image, ImageColor, ImageDraw

from bot.pictures.map import features
from bot.pictures.map.picture import MapPicture
from bot.pictures.map.sprites import GOLD, INK, WHITE, Sketch, Sprite, cached_sprite, hexagon, part_way, polar
from bot.pictures.map.tokens import side_colour
from bot.pictures.map.window import Window, centres
from rules.map.hexes import Hex

_PINK = "#ff2fa8"


def shade(picture: MapPicture, radius: float) -> Sprite:
    """What dims a hex that is out of sight."""
    colour = (2, 3, 12, 120) if picture.map.space else (8, 12, 28, 96) if picture.night else (20, 34, 84, 68)
    return _wash(colour, radius)


def draw_areas(canvas: Image.Image, picture: MapPicture, window: Window) -> None:
    radius, shown = window.radius, centres(window)

    def stamp(sprite: Sprite, hexes: Iterable[Hex]) -> None:
        for centre in filter(None, map(shown.get, hexes)):
            sprite.stamp(canvas, *centre)

    for a, b in sorted(picture.breaches):
        stamp(features.breach(a.neighbours().index(b), radius), [a])
    stamp(shade(picture, radius), picture.dimmed)
    stamp(_wash((255, 255, 255, 28 if picture.night or picture.map.space else 66), radius), picture.reach)
    for area, colour in ((picture.reach, WHITE), (picture.marked, _PINK)):
        for side, hexes in enumerate(_borders(area)):
            stamp(_border(side, radius, colour), hexes)
    for a, b in sorted(picture.marked_walls):
        stamp(_ringed_wall(a.neighbours().index(b), radius), [a])
    for each in picture.areas:
        red, green, blue, *_ = ImageColor.getrgb(side_colour(each.side))
        stamp(_wash((red, green, blue, 64), radius), each.hexes)
        for side, hexes in enumerate(_borders(each.hexes)):
            stamp(_dashed_border(side, radius, side_colour(each.side)), hexes)
    stamp(_smoke(radius), sorted(picture.smoke))
    for zone in picture.zones:
        stamp(_zone(zone.side, radius), [zone.hex])
    stamp(_objective(max(radius, 14)), sorted(picture.objectives))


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


@cached_sprite
def _border(side: int, radius: float, colour: str) -> Sprite:
    sketch, width = Sketch(radius, 1.2 + 5 / radius), max(0.11, 3.5 / radius)
    sketch.line(features.side_of(side), width + 3.5 / radius, INK, rounded=False)
    sketch.line(features.side_of(side), width, colour)
    return sketch.sprite()


@cached_sprite
def _dashed_border(side: int, radius: float, colour: str) -> Sprite:
    sketch, width = Sketch(radius, 1.2 + 5 / radius), max(0.11, 4.5 / radius)
    dash = [part_way(*features.side_of(side), share) for share in (0.2, 0.8)]
    sketch.line(dash, width + 3 / radius, WHITE)
    sketch.line(dash, width, colour)
    return sketch.sprite()


@cached_sprite
def _ringed_wall(side: int, radius: float) -> Sprite:
    """A ring round it, so that its material and any hole still show."""
    sketch = Sketch(radius, 1.5)
    for width, colour in ((0.62, WHITE), (0.54, _PINK), (0.28, "#00000000")):
        sketch.line(features.side_of(side), width, colour)
    return sketch.sprite()


@cached_sprite
def _smoke(radius: float) -> Sprite:
    sketch = Sketch(radius)
    puffs = [((0.0, 0.15), 0.45), *((polar(angle, 0.5), 0.36) for angle in (75, 130, 180, 230, 285))]
    for grown, colour in ((0.07, "#474c55d0"), (0, "#aeb3bcd0"), (-0.14, "#eceef1d0")):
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
    """The rim of its hex. Its flag is a tag."""
    sketch = Sketch(radius)
    sketch.polygon(hexagon(0.95), GOLD + "50")
    sketch.outline(hexagon(0.95), 0.2, INK)
    sketch.outline(hexagon(0.95), 0.12, GOLD)
    return sketch.sprite()
