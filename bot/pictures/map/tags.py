"""Placing what must be read, clear of each other: a menu's numbers, flags, badges, tokens' labels and hex names."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from statistics import fmean
from typing import NamedTuple, TypeAlias

from bot.pictures.map import tokens
from bot.pictures.map.picture import MapPicture, Token
from bot.pictures.map.sprites import GOLD, INK, WHITE, Point, Sketch, Sprite, cached_sprite, lettering, plate, polar
from bot.pictures.map.stacks import Standing
from bot.pictures.map.window import RULER, WIDTH, Window, centres
from rules.map.terrain import Terrain

Box: TypeAlias = tuple[float, float, float, float]  # left, top, right and bottom
_ROUND_A_TOKEN = (125, 235, 55, 305, 90, 270, 180, 0, 150, 210, 30, 330)  # angles, the best first
_NEAR = 120  # pixels, beyond which two things can't touch
_UNDER_A_TAG = 4  # how much worse it is to cover a tag than a token


class Tag(NamedTuple):
    """A sprite and its place."""

    sprite: Sprite
    centre: Point

    @property
    def box(self) -> Box:
        left, top = self.centre[0] + self.sprite.left, self.centre[1] + self.sprite.top
        return left, top, left + self.sprite.image.width, top + self.sprite.image.height


class Tags:
    """The tags of one picture. Each takes the spot where it covers least of the tokens and of the tags before it."""

    def __init__(self, picture: MapPicture, window: Window, pieces: list[Standing]) -> None:
        self._picture, self._window = picture, window
        self._bounds = window.box[0], RULER - 4, WIDTH, window.box[3] + 4
        self._taken = [(box, 1) for standing in pieces for box in _boxes(standing)]
        self.over = [*self._numbers(pieces), *self._flags(), *self._badges(), *self._labels(pieces)]
        self.under = list(self._names()) if window.named else []

    def _numbers(self, pieces: list[Standing]) -> Iterator[Tag]:
        occupied = {standing.piece.hex: standing.unit for standing in pieces}
        shown = filter(self._window.shows, dict.fromkeys(self._picture.numbered))
        for place in sorted(shown, key=occupied.__contains__):  # those that can step aside come last
            sprite = plate(str(self._picture.numbered.index(place) + 1), INK, WHITE, INK, round_ends=True)
            offsets = _round(0.85 * occupied[place] + 14) if place in occupied else [(0, 0)]
            yield self._placed(sprite, self._window.centre(place), offsets)

    def _flags(self) -> Iterator[Tag]:
        """Beside whatever stands in the hex, so that it still shows."""
        unit = max(self._window.radius, 30)
        beside = [polar(angle, 1.1 * unit) for angle in (40, 320, 0, 140, 220, 180)]
        for place in sorted(filter(self._window.shows, self._picture.objectives)):
            yield self._placed(_flag(unit), self._window.centre(place), [(0, 0), *beside])

    def _badges(self) -> Iterator[Tag]:
        """At the middle of as much of each area as is shown."""
        unit = min(max(0.55 * self._window.radius, 20), 26)
        for area in self._picture.areas:
            if points := [self._window.centre(place) for place in area.hexes if self._window.shows(place)]:
                middle = fmean(x for x, _ in points), fmean(y for _, y in points)
                centre = min(points, key=partial(math.dist, middle))
                yield self._placed(
                    tokens.badge(area.symbol, area.side, area.turned, unit), centre, [(0, 0), *_round(2 * unit)]
                )

    def _labels(self, pieces: list[Standing]) -> Iterator[Tag]:
        for piece, centre, unit in (standing for standing in pieces if standing.labelled):
            if isinstance(piece, Token):
                yield self._placed(tokens.label(piece), centre, _round(0.85 * unit + 8))

    def _names(self) -> Iterator[Tag]:
        """Of the hexes that have room: the rulers name the others."""
        picture, hex_map, radius = self._picture, self._picture.map, self._window.radius
        busy = {
            *chain.from_iterable((*hex_map.roads, *(trail.hexes for trail in picture.trails))),
            *(zone.hex for zone in picture.zones),
            *picture.objectives,
            *picture.numbered,
        }
        all_dark = picture.night or picture.background or hex_map.space
        for place, (x, y) in centres(self._window).items():
            dark = all_dark or hex_map.terrain_at(place) is Terrain.IMPASSABLE
            ink, halo = ("#d5dde8", "#10141c80") if dark else ("#4a4936", "#f4f4e090")
            tag = Tag(lettering(str(place), ink, halo=halo), (x, y - 0.36 * radius))
            if place not in busy and tag.sprite.image.width < 1.55 * radius and not _covered(tag.box, self._taken):
                yield tag

    def _placed(self, sprite: Sprite, centre: Point, offsets: Iterable[Point]) -> Tag:
        """At the first of the offsets that is clear, or else the best, and never on the rulers or the legend."""
        (x, y), (width, height), (left, top, right, bottom) = centre, sprite.image.size, self._bounds
        near = [(box, weight) for box, weight in self._taken if abs(box[0] - x) < _NEAR and abs(box[1] - y) < _NEAR]
        tried: list[tuple[float, int, Tag]] = []
        for dx, dy in offsets:
            across = min(max(x + dx, left - sprite.left), right - width - sprite.left)
            down = min(max(y + dy, top - sprite.top), bottom - height - sprite.top)
            tag = Tag(sprite, (across, down))
            tried.append((_covered(tag.box, near), len(tried), tag))
            if not tried[-1][0]:
                break
        *_, best = min(tried)
        self._taken.append((best.box, _UNDER_A_TAG))
        return best


@lru_cache(maxsize=64)
def _round(distance: float) -> list[Point]:
    return [polar(angle, distance) for angle in _ROUND_A_TOKEN]


def _boxes(standing: Standing) -> Iterator[Box]:
    """What a tag shouldn't cover of a token: its silhouette, and the point that shows its facing."""
    piece, (x, y), unit = standing
    yield x - 0.6 * unit, y - 0.6 * unit, x + 0.6 * unit, y + 0.6 * unit
    if isinstance(piece, Token) and piece.facing and not piece.out_of_action:
        dx, dy = polar(60 * piece.facing.number, 1.3 * unit)
        yield x + dx - 0.35 * unit, y + dy - 0.35 * unit, x + dx + 0.35 * unit, y + dy + 0.35 * unit


def _covered(box: Box, taken: Iterable[tuple[Box, int]]) -> float:
    """The weighted area that the box shares with the others, in steps too coarse for a grazed corner to count."""
    left, top, right, bottom = box
    shared = sum(
        weight * (min(right, c) - max(left, a)) * (min(bottom, d) - max(top, b))
        for (a, b, c, d), weight in taken
        if a < right and left < c and b < bottom and top < d
    )
    return shared // 40


@cached_sprite
def _flag(unit: float) -> Sprite:
    sketch = Sketch(unit)
    flag = [(-0.28, -0.44), (0.38, -0.44), (0.2, -0.2), (0.38, 0.04), (-0.28, 0.04)]
    pole = [flag[0], (-0.28, 0.48)]
    sketch.line(pole, 0.19, WHITE)
    sketch.outline(flag, 0.12, INK)
    sketch.polygon(flag, GOLD)
    sketch.line(pole, 0.1, INK)
    return sketch.sprite()
