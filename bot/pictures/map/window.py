"""The crop of a map picture: which hexes it shows, how large, and where each falls."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from bot.pictures.map.picture import MapPicture
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

# Pixels. A desktop shows a picture about 550 wide, and a phone 300. Without its key, none is taller than it is wide.
WIDTH = 720
RULER = 38  # the band of column letters
LEGEND, LEGEND_WITH_INSET = 44, 132  # the strip under the map
# Pixels from one column to the next, and one row to the next. Whole numbers let one sprite serve every hex.
_PITCHES = (
    *((71, 82), (59, 68), (50, 58), (43, 50), (38, 44), (33, 38), (31, 36), (26, 30)),
    *((19, 22), (14, 16), (12, 14), (9, 10), (7, 8), (5, 6), (4, 5)),
)
_SMALLEST_NAMED = 71  # the column pitch below which a hex has no room for its name
_SMALLEST_WHOLE = 26  # a map whose hexes would be smaller is a big one
_SURROUNDINGS = 1  # hexes shown beyond those that matter
_CLOSE_UP, _OVERVIEW = (9, 5), (17, 11)  # the fewest columns and rows in a crop that was asked for, and in any other


class Window(NamedTuple):
    """A block of a map's hexes, at one size."""

    columns: range
    rows: range
    across: int  # the pitch of columns, in pixels
    down: int  # and of rows
    inset: bool = False  # it is part of a big map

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
        width, margin = self.across * len(self.columns) + self.across // 3, _margin(self.rows)
        left = max(margin, (WIDTH - width) // 2)
        return left, RULER, left + width, RULER + self.down * len(self.rows) + self.down // 2

    @property
    def size(self) -> tuple[int, int]:
        """Without the legend."""
        return WIDTH, self.box[3]

    def centre(self, place: Hex) -> tuple[int, int]:
        x = self.box[0] + round(self.radius) + self.across * (place.column - self.columns.start)
        return x, RULER + self.down * (place.half_row + 1 - 2 * self.rows.start) // 2

    def shows(self, place: Hex) -> bool:
        return place.column in self.columns and place.row in self.rows

    def hexes(self) -> Iterator[Hex]:
        return (Hex(column, row) for row in self.rows for column in self.columns)


@lru_cache(maxsize=16)
def centres(window: Window) -> Mapping[Hex, tuple[int, int]]:
    """The centre of each hex that it shows, row by row. Every layer of a picture needs them."""
    tops = {column: window.centre(Hex(column, 0)) for column in window.columns}
    return {Hex(column, row): (x, y + window.down * row) for row in window.rows for column, (x, y) in tops.items()}


def window_for(picture: MapPicture) -> Window:
    """The whole map if its hexes could be read, and otherwise the part that matters."""
    hex_map = picture.map
    whole = _fitted(range(hex_map.width), range(hex_map.height), inset=False)
    big = whole.across < _SMALLEST_WHOLE
    if picture.around:
        crop = _crop(hex_map, [*picture.around, *_subject(picture)], _CLOSE_UP, inset=big)
    elif big and (busy := action(picture)):
        crop = _crop(hex_map, busy, _OVERVIEW, inset=True)
    else:
        return whole
    return whole if big and crop.across <= whole.across else crop


def action(picture: MapPicture) -> list[Hex]:
    """The hexes on which anything that matters is drawn."""
    lines = [line for line in (*picture.shots, picture.sight) if line]
    return [
        *(token.hex for token in picture.tokens),
        *(marker.hex for marker in (*picture.contacts, *picture.zones)),
        *(place for trail in picture.trails for place in trail.hexes),
        *(place for line in lines for place in (line.start, line.end)),
        *(place for area in picture.areas for place in area.hexes),
        *picture.objectives,
        *picture.reach,
        *_subject(picture),
    ]


def _subject(picture: MapPicture) -> list[Hex]:
    return [*picture.numbered, *picture.marked, *(place for wall in picture.marked_walls for place in wall)]


def _crop(hex_map: HexMap, hexes: Collection[Hex], fewest: tuple[int, int], *, inset: bool) -> Window:
    """As large as those hexes can be drawn, with as many more columns as fill the width."""
    columns, rows = [place.column for place in hexes], _span([place.row for place in hexes], fewest[1], hex_map.height)
    window = _fitted(_span(columns, fewest[0], hex_map.width), rows, inset=inset)
    return window._replace(columns=_span(columns, _columns_in(rows, window.across), hex_map.width))


def _span(numbers: list[int], fewest: int, limit: int) -> range:
    low, high = max(0, min(numbers) - _SURROUNDINGS), min(limit, max(numbers) + _SURROUNDINGS + 1)
    length = min(limit, max(fewest, high - low))
    start = max(0, min(limit - length, (low + high - length) // 2))
    return range(start, start + length)


def _fitted(columns: range, rows: range, *, inset: bool) -> Window:
    room = WIDTH - RULER - (LEGEND_WITH_INSET if inset else LEGEND)
    across, down = next(
        (across, down)
        for across, down in _PITCHES
        if len(columns) <= _columns_in(rows, across) and down * (len(rows) + 0.5) <= room
    )
    return Window(columns, rows, across, down, inset)


def _columns_in(rows: range, across: int) -> int:
    return (WIDTH - _margin(rows) - across // 3) // across


def _margin(rows: range) -> int:
    """Pixels for the row numbers."""
    return 44 if rows.stop < 100 else 60
