"""Tokens, and each side's shape and colour. A token is about 2 units across, with its pointer."""

import math
from collections.abc import Callable
from typing import NamedTuple

from bot.pictures.map.picture import Token
from bot.pictures.map.sprites import Point, Sketch, Sprite, cached_sprite, drawable, part_way, polar
from bot.pictures.map.textures import mix
from rules.map.hexes import Facing

# Each is dark enough for a white label, and the first two are the pair that colour-blind eyes tell apart best.
_COLOURS = ("#1763c6", "#d2470d", "#7b3fb5", "#0b7d5b", "#c2217a", "#8a6a00", "#2c3542", "#0a7f9c")
_INK, _WHITE, _GOLD, _WRECK = "#14171c", "#ffffff", "#ffd23f", "#6c7078"
_DAMAGE_STEPS = 10


def _traced(radius: Callable[[float], float]) -> list[Point]:
    """The outline whose distance from the middle depends on the angle, in radians."""
    return [polar(degrees, radius(math.radians(degrees))) for degrees in range(0, 360, 5)]


_SHAPES: tuple[list[Point], ...] = (
    _traced(lambda angle: 0.6),  # circle
    _traced(lambda angle: 0.54 / (math.sin(angle) ** 12 + math.cos(angle) ** 12) ** (1 / 12)),  # square
    [(0, -0.74), (0.74, 0), (0, 0.74), (-0.74, 0)],  # diamond
    [(-0.57, -0.54), (0.57, -0.54), (0.57, 0.14), (0.38, 0.46), (0, 0.72), (-0.38, 0.46), (-0.57, 0.14)],  # shield
    _traced(lambda angle: 0.5 + 0.19 * abs(math.cos(2 * angle))),  # clover
    [(-0.36, -0.52), (0.36, -0.52), (0.72, 0.52), (-0.72, 0.52)],  # trapezium
    [polar(22.5 * point, 0.52 if point % 2 else 0.73) for point in range(16)],  # star
    [(-0.64, -0.54), (0.64, -0.54), (0.45, 0), (0.64, 0.54), (-0.64, 0.54), (-0.45, 0)],  # hourglass
)


class _Look(NamedTuple):
    """All of a token that its sprite depends on."""

    side: int
    label: str
    facing: Facing | None
    outlined: bool
    damage: int  # in steps
    acted: bool
    out_of_action: bool
    hull_down: bool
    active: bool


def side_colour(side: int) -> str:
    """Past the eighth side, the shapes come round again in other colours."""
    return _COLOURS[(side + side // len(_SHAPES)) % len(_COLOURS)]


def token_sprite(token: Token, unit: float) -> Sprite:
    label = "".join(filter(drawable, token.label[:6])) or "•"
    damage = math.ceil(min(1, max(0, token.damage)) * _DAMAGE_STEPS)
    marks = token.acted, token.out_of_action, token.hull_down, token.active
    return _token(_Look(token.side, label, token.facing, token.kind == "infantry", damage, *marks), unit)


@cached_sprite
def contact(side: int, unit: float) -> Sprite:
    sketch, shape = Sketch(unit), _shape(side, 0.92)
    sketch.polygon(shape, "#ffffffb0")
    for dot in _dots_along(shape, 14):
        sketch.disc(dot, 0.11, _WHITE)
        sketch.disc(dot, 0.075, side_colour(side))
    sketch.bold_text((0, 0), "?", 0.72, 1, side_colour(side))
    return sketch.sprite()


@cached_sprite
def emblem(side: int, unit: float) -> Sprite:
    """A side's bare shape."""
    sketch = Sketch(unit)
    sketch.outline(_shape(side), 0.2, _WHITE)
    sketch.polygon(_shape(side), side_colour(side))
    return sketch.sprite()


@cached_sprite
def _token(look: _Look, unit: float) -> Sprite:
    sketch = Sketch(unit, 1.35)
    if look.out_of_action:
        _draw_wreck(sketch, look)
        return sketch.sprite()
    colour, body = side_colour(look.side), _shape(look.side)
    if look.active:
        sketch.disc((0, 0), 0.95, _INK + "90")
        sketch.disc((0, 0), 0.91, _GOLD)
    sketch.outline(body, 0.2, _INK)
    sketch.outline(body, 0.12, _WHITE)
    if look.facing:
        angle = 60 * look.facing.number
        pointer = [polar(angle - 40, 0.5), polar(angle, 1.24), polar(angle + 40, 0.5)]
        sketch.outline(pointer, 0.11, _WHITE)
        sketch.polygon(pointer, mix(colour, _INK, 0.35))
    sketch.polygon(body, colour)
    if look.outlined:
        sketch.polygon(_shape(look.side, 0.8), _WHITE)
        sketch.bold_text((0, 0), look.label, 0.56, 0.76, mix(colour, _INK, 0.3))
    else:
        sketch.bold_text((0, 0), look.label, 0.64, 0.92, _WHITE)
    _draw_marks(sketch, look)
    return sketch.sprite()


def _draw_marks(sketch: Sketch, look: _Look) -> None:
    if look.hull_down:  # sandbags
        bags = [polar(angle, 0.72) for angle in (124, 236, 152, 208, 180)]
        for bag in bags:
            sketch.disc(bag, 0.2, "#3b2d17")
            sketch.disc(bag, 0.155, "#cfae6e")
    if look.damage:  # the bar is what is left
        share = look.damage / _DAMAGE_STEPS
        sketch.line([(-0.4, 0.47), (0.4, 0.47)], 0.24, _INK)
        if share < 1:
            colour = "#7ee06a" if share < 0.35 else _GOLD if share < 0.65 else "#ff5c4d"
            sketch.line([(-0.4, 0.47), (0.4 - 0.8 * share, 0.47)], 0.14, colour)
    if look.acted:
        x, y = (-0.56 if look.facing is Facing.NE else 0.56), -0.52  # clear of the pointer
        sketch.disc((x, y), 0.28, _WHITE)
        sketch.disc((x, y), 0.24, _INK)
        sketch.line([(x - 0.12, y), (x - 0.03, y + 0.1), (x + 0.12, y - 0.1)], 0.07, _WHITE)


def _draw_wreck(sketch: Sketch, look: _Look) -> None:
    body = _shape(look.side, 0.75)
    for width, colour in ((0.26, _WHITE), (0.17, _INK)):
        for slope in (-1, 1):
            sketch.line([(-0.64, -0.64 * slope), (0.64, 0.64 * slope)], width, colour)
    sketch.outline(body, 0.16, side_colour(look.side))
    sketch.polygon(body, _WRECK)
    sketch.bold_text((0, 0), look.label, 0.48, 0.7, _WHITE)


def _shape(side: int, size: float = 1) -> list[Point]:
    return [(x * size, y * size) for x, y in _SHAPES[side % len(_SHAPES)]]


def _dots_along(shape: list[Point], count: int) -> list[Point]:
    """Points evenly spaced round an outline."""
    edges = list(zip(shape, [*shape[1:], shape[0]], strict=True))
    gap = sum(math.dist(*edge) for edge in edges) / count
    dots, ahead = [], 0.0
    for start, end in edges:
        length = math.dist(start, end)
        while ahead < length:
            dots.append(part_way(start, end, ahead / length))
            ahead += gap
        ahead -= length
    return dots
