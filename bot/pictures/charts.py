"""Bar charts of chances. They bring their own background, so they read the same in dark and light themes."""

import io
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.pictures.map.window import WIDTH
from bot.pictures.palette import AMBER, BLUE, PANEL, QUIET, TEXT, TRACK

_MARGIN, _GAP = 20, 16
_TITLE_HEIGHT, _HEADING_HEIGHT, _ROW_HEIGHT, _BAR_HEIGHT, _COLUMN_WIDTH = 44, 52, 40, 26, 118

_EDGE = "#58616d"


class Bar(NamedTuple):
    """One row of a chart."""

    label: str
    length: Fraction  # of the full width
    figures: Sequence[str]
    success: bool = False


class Section(NamedTuple):
    """A group of bars under a heading."""

    heading: str
    bars: Sequence[Bar]
    columns: Sequence[str] = ()  # over the bars' figures


def draw(title: str, sections: Sequence[Section]) -> bytes:
    """The chart as a PNG."""
    from PIL import Image, ImageDraw  # here, as a bot that draws nothing shouldn't pay for them

    from bot.pictures.map.sprites import readable, text_width, written

    height = 2 * _MARGIN + _TITLE_HEIGHT + sum(_HEADING_HEIGHT + _ROW_HEIGHT * len(part.bars) for part in sections)
    image = Image.new("RGB", (WIDTH, height), PANEL)
    pen, room = ImageDraw.Draw(image), WIDTH - 2 * _MARGIN
    pen.rectangle((0, 0, WIDTH - 1, height - 1), outline=_EDGE, width=2)

    def figures(texts: Sequence[str], y: int, colour: str) -> None:
        for place, text in enumerate(reversed(texts)):
            written(text, colour, "r").stamp(image, WIDTH - _MARGIN - place * _COLUMN_WIDTH, y)

    y = _MARGIN + _TITLE_HEIGHT - _ROW_HEIGHT // 2
    written(readable(title, room), TEXT, "l", halo=TEXT).stamp(image, _MARGIN, y)
    for heading, bars, columns in sections:
        y += _HEADING_HEIGHT
        written(readable(heading, room - _COLUMN_WIDTH * len(columns)), QUIET, "l").stamp(image, _MARGIN, y)
        figures(columns, y, QUIET)
        left = _MARGIN + max(text_width(bar.label) for bar in bars) + _GAP
        span = WIDTH - _MARGIN - _COLUMN_WIDTH * len(bars[0].figures) - left
        for bar in bars:
            y += _ROW_HEIGHT
            written(bar.label, TEXT, "r").stamp(image, left - _GAP, y)
            figures(bar.figures, y, TEXT)
            top, bottom = y - _BAR_HEIGHT // 2, y + _BAR_HEIGHT // 2
            pen.rectangle((left, top, left + span, bottom), TRACK)
            if bar.length:
                pen.rectangle((left, top, left + span * bar.length, bottom), AMBER if bar.success else BLUE)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
