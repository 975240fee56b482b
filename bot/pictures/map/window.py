"""The crop of a map picture: which hexes it shows, how large, and where each falls."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.pictures.map.picture import MapPicture
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

MARGIN = 32  # pixels, for the column letters and row numbers
_MIN_WIDTH, _MAX_WIDTH, _MAX_HEIGHT = 760, 1200, 1200
# Pixels from one column to the next, and one row to the next. Whole numbers let one sprite serve every hex.
_PITCHES = ((57, 66), (45, 52), (38, 44), (33, 38), (26, 30), (19, 22), (14, 16), (12, 14), (10, 12))
_CLOSE_PITCH = (63, 73)  # for a crop that is too narrow to fill the least width otherwise
_SMALLEST_NAMED = 33  # the column pitch below which a hex has no room for its name
_SURROUNDINGS = 2  # hexes shown beyond those that matter
_CLOSE_UP, _OVERVIEW = (11, 8), (20, 15)  # the fewest columns and rows in a crop that was asked for, and in any other


class Window(NamedTuple):
    """A block of a map's hexes, at one size."""

    columns: range
    rows: range
    across: int  # the pitch of columns, in pixels
    down: int  # and of rows

    @property
    def radius(self) -> float:
        """Pixels from a hex's centre to its corners."""
        return self.across / 1.5

    @property
    def named(self) -> bool:
        return self.across >= _SMALLEST_NAMED

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the hexes."""
        width = self.across * len(self.columns) + self.across // 3
        left = max(MARGIN + 6, (_MIN_WIDTH - width) // 2)
        return left, MARGIN, left + width, MARGIN + self.down * len(self.rows) + self.down // 2

    @property
    def size(self) -> tuple[int, int]:
        _, _, right, bottom = self.box
        return max(_MIN_WIDTH, right + MARGIN // 2), bottom + MARGIN // 4

    def centre(self, place: Hex) -> tuple[int, int]:
        x = self.box[0] + round(self.radius) + self.across * (place.column - self.columns.start)
        return x, MARGIN + self.down * (place.half_row + 1 - 2 * self.rows.start) // 2

    def shows(self, place: Hex) -> bool:
        return place.column in self.columns and place.row in self.rows

    def hexes(self) -> Iterator[Hex]:
        return (Hex(column, row) for row in self.rows for column in self.columns)


@lru_cache(maxsize=4)
def centres(window: Window) -> Mapping[Hex, tuple[int, int]]:
    """The centre of each hex that it shows, row by row. Every layer of a picture needs them."""
    tops = {column: window.centre(Hex(column, 0)) for column in window.columns}
    return {Hex(column, row): (x, y + window.down * row) for row in window.rows for column, (x, y) in tops.items()}


def window_for(picture: MapPicture) -> Window:
    """The whole map if its hexes could be read, and otherwise the part that matters."""
    hex_map = picture.map
    if picture.around:
        return _crop(hex_map, [*picture.around, *_subject(picture)], _CLOSE_UP)
    whole, busy = _fitted(range(hex_map.width), range(hex_map.height)), action(picture)
    return whole if whole.named or not busy else _crop(hex_map, busy, _OVERVIEW)


def action(picture: MapPicture) -> list[Hex]:
    """The hexes on which anything that matters is drawn."""
    lines = [line for line in (*picture.shots, picture.sight) if line]
    return [
        *(token.hex for token in picture.tokens),
        *(marker.hex for marker in (*picture.contacts, *picture.zones)),
        *(place for trail in picture.trails for place in trail.hexes),
        *(place for line in lines for place in (line.start, line.end)),
        *picture.objectives,
        *picture.reach,
        *_subject(picture),
    ]


def _subject(picture: MapPicture) -> list[Hex]:
    return [*picture.numbered, *picture.marked, *(place for wall in picture.marked_walls for place in wall)]


def _crop(hex_map: HexMap, hexes: Collection[Hex], fewest: tuple[int, int]) -> Window:
    columns = _span([place.column for place in hexes], fewest[0], hex_map.width)
    return _fitted(columns, _span([place.row for place in hexes], fewest[1], hex_map.height))


def _span(numbers: list[int], fewest: int, limit: int) -> range:
    low, high = max(0, min(numbers) - _SURROUNDINGS), min(limit, max(numbers) + _SURROUNDINGS + 1)
    length = min(limit, max(fewest, high - low))
    start = max(0, min(limit - length, (low + high - length) // 2))
    return range(start, start + length)


def _fitted(columns: range, rows: range) -> Window:
    pitches = (_CLOSE_PITCH, *_PITCHES) if len(columns) <= _CLOSE_UP[0] else _PITCHES
    fitting = (p for p in pitches if p[0] * len(columns) <= _MAX_WIDTH and p[1] * len(rows) <= _MAX_HEIGHT)
    return Window(columns, rows, *next(fitting))
