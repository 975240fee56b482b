"""Tokens, and each side's shape and colour. A token's body is about 2 units across."""

import math
from collections.abc import Callable
from dataclasses import replace

from bot.pictures.map.picture import Token
from bot.pictures.map.silhouettes import draw_silhouette
from bot.pictures.map.sprites import (
    GOLD,
    INK,
    WHITE,
    Point,
    Sketch,
    Sprite,
    cached_sprite,
    drawable,
    lettering,
    part_way,
    plate,
    polar,
)
from bot.pictures.map.textures import mix
from rules.map.hexes import Facing, Hex

# Each is dark enough for a white label, and the first two are the pair that colour-blind eyes tell apart best.
_COLOURS = ("#1763c6", "#d2470d", "#7b3fb5", "#0b7d5b", "#c2217a", "#8a6a00", "#2c3542", "#0a7f9c")
_WRECK = "#3a3d44"
_DAMAGE_STEPS = 10
_ROOM_FOR_TEXT = 18  # pixels to the unit


def _traced(radius: Callable[[float], float]) -> list[Point]:
    """The outline whose distance from the middle depends on the angle, in radians."""
    return [polar(degrees, radius(math.radians(degrees))) for degrees in range(0, 360, 5)]


_SHAPES: tuple[list[Point], ...] = (
    _traced(lambda angle: 0.96),  # circle
    _traced(lambda angle: 0.86 / (math.sin(angle) ** 12 + math.cos(angle) ** 12) ** (1 / 12)),  # square
    [(0, -1.18), (1.18, 0), (0, 1.18), (-1.18, 0)],  # diamond
    [(-0.9, -0.86), (0.9, -0.86), (0.9, 0.3), (0.6, 0.78), (0, 1.12), (-0.6, 0.78), (-0.9, 0.3)],  # shield
    _traced(lambda angle: 0.8 + 0.28 * abs(math.cos(2 * angle))),  # clover
    [(-0.62, -0.84), (0.62, -0.84), (1.12, 0.84), (-1.12, 0.84)],  # trapezium
    [polar(22.5 * point, 0.84 if point % 2 else 1.14) for point in range(16)],  # star
    [(-1, -0.86), (1, -0.86), (0.74, 0), (1, 0.86), (-1, 0.86), (-0.74, 0)],  # hourglass
)


def side_colour(side: int) -> str:
    """Past the eighth side, the shapes come round again in other colours."""
    return _COLOURS[(side + side // len(_SHAPES)) % len(_COLOURS)]


def token_sprite(token: Token, unit: float) -> Sprite:
    """Without its label. Tokens that look alike share one sprite."""
    damage = math.ceil(min(1, max(0, token.damage)) * _DAMAGE_STEPS) / _DAMAGE_STEPS
    return _token(replace(token, hex=Hex(0, 0), label="", damage=damage, drift=None), unit)


def label(token: Token) -> Sprite:
    text = "".join(filter(drawable, token.label[:4])) or "•"
    return plate(text, WHITE, mix(side_colour(token.side), INK, 0.35), WHITE)


@cached_sprite
def contact(side: int, unit: float) -> Sprite:
    unit = max(unit, _ROOM_FOR_TEXT)
    sketch, shape, colour = Sketch(unit, 1.4), _shape(side, 0.88), side_colour(side)
    sketch.polygon(shape, "#ffffffd8")
    for dot in _dots_along(shape, 14):
        sketch.disc(dot, 0.17, WHITE)
        sketch.disc(dot, 0.12, colour)
    return sketch.sprite().under(lettering("?", colour, halo=colour))


@cached_sprite
def emblem(side: int, unit: float) -> Sprite:
    """A side's bare shape."""
    sketch = Sketch(unit, 1.4)
    sketch.outline(_shape(side), 0.3, WHITE)
    sketch.polygon(_shape(side), side_colour(side))
    return sketch.sprite()


@cached_sprite
def badge(symbol: str, side: int, turned: int, unit: float) -> Sprite:
    """Dark on white, the reverse of a token, so that it isn't taken for a piece."""
    sketch, colour = Sketch(unit), side_colour(side)
    sketch.rounded_box(0.95, 0.95, 0.3, INK)
    sketch.rounded_box(0.87, 0.87, 0.24, WHITE)
    draw_silhouette(sketch, symbol, 1.66, colour, WHITE, turned)
    return sketch.sprite()


@cached_sprite
def _token(token: Token, unit: float) -> Sprite:
    sketch = Sketch(unit, 1.9)
    if token.out_of_action:
        _draw_wreck(sketch, token)
        return sketch.sprite()
    body, colour = _shape(token.side), side_colour(token.side)
    fill, figure = (mix(colour, "#484c55", 0.28), "#e4e7ec") if token.acted else (colour, WHITE)
    for width, rim in ((0.56, INK), (0.44, GOLD)) if token.active else ((0.27, INK), (0.16, WHITE)):
        sketch.outline(body, width, rim)
    sketch.polygon(body, fill)
    draw_silhouette(sketch, token.kind, 1.68, figure, fill)
    _draw_marks(sketch, token)
    return sketch.sprite()


def _draw_marks(sketch: Sketch, token: Token) -> None:
    if token.hull_down:  # sandbags
        for bag in (polar(angle, 0.95) for angle in (124, 236, 152, 208, 180)):
            sketch.disc(bag, 0.29, "#3b2d17")
            sketch.disc(bag, 0.22, "#cfae6e")
    if token.damage:  # the bar is what is left
        y = 1.0 if token.facing is Facing.N else -1.0  # clear of the pointer
        sketch.line([(-0.55, y), (0.55, y)], 0.42, INK)
        if token.damage < 1:
            colour = "#7ee06a" if token.damage < 0.35 else GOLD if token.damage < 0.65 else "#ff5c4d"
            sketch.line([(-0.55, y), (0.55 - 1.1 * token.damage, y)], 0.26, colour)
    if token.facing:  # narrow, as a triangle with equal sides points three ways
        angle = 60 * token.facing.number
        point = [polar(angle - 21, 0.88), polar(angle, 1.75), polar(angle + 21, 0.88)]
        sketch.outline(point, 0.16, GOLD if token.active else WHITE)
        sketch.polygon(point, INK)
    if token.acted:
        x, y = -0.88, (-0.4 if token.facing is Facing.SW else 0.5)
        sketch.disc((x, y), 0.43, WHITE)
        sketch.disc((x, y), 0.36, INK)
        sketch.line([(x - 0.18, y), (x - 0.05, y + 0.15), (x + 0.18, y - 0.15)], 0.12, WHITE)


def _draw_wreck(sketch: Sketch, token: Token) -> None:
    sketch.outline(_shape(token.side, 0.9), 0.3, side_colour(token.side))
    sketch.polygon(_shape(token.side, 0.9), _WRECK)
    for slope in (-1, 1):
        sketch.line([(-0.45, -0.45 * slope), (0.45, 0.45 * slope)], 0.24, "#dfe2e7")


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
