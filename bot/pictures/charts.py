"""Bar charts of chances. They bring their own background, so they read the same in dark and light themes."""

import io
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import data

# A phone shows the picture at a little under half this size.
_WIDTH, _MARGIN, _GAP = 800, 28, 18
_TITLE_HEIGHT, _HEADING_HEIGHT, _ROW_HEIGHT, _BAR_HEIGHT, _COLUMN_WIDTH = 52, 56, 42, 28, 134
_TITLE_SIZE, _TEXT_SIZE, _HEADING_SIZE = 34, 29, 26

_PANEL, _EDGE, _TRACK, _TEXT, _QUIET = "#1c2128", "#58616d", "#2b323c", "#f2f5f8", "#b4bdc8"
_BLUE, _AMBER = "#6cacf7", "#ffc857"  # colour-blind eyes tell these apart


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
    from PIL import Image, ImageDraw, ImageFont  # here, as a bot that draws nothing shouldn't pay for them

    path = data.FOLDER / "fonts" / "DejaVuSans.ttf"
    large, normal, small = (
        ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
        for size in (_TITLE_SIZE, _TEXT_SIZE, _HEADING_SIZE)
    )
    height = 2 * _MARGIN + _TITLE_HEIGHT + sum(_HEADING_HEIGHT + _ROW_HEIGHT * len(part.bars) for part in sections)
    image = Image.new("RGB", (_WIDTH, height), _PANEL)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, _WIDTH - 1, height - 1), outline=_EDGE, width=2)

    def figures(texts: Sequence[str], y: int, font: ImageFont.FreeTypeFont, colour: str) -> None:
        for place, text in enumerate(reversed(texts)):
            pen.text((_WIDTH - _MARGIN - place * _COLUMN_WIDTH, y), text, colour, font, "rm")

    while large.getlength(title) > _WIDTH - 2 * _MARGIN:
        title = title[: len(title) * 9 // 10] + "…"
    pen.text((_MARGIN, _MARGIN), title, _TEXT, large)
    y = _MARGIN + _TITLE_HEIGHT - _ROW_HEIGHT // 2
    for heading, bars, columns in sections:
        y += _HEADING_HEIGHT
        pen.text((_MARGIN, y), heading, _QUIET, small, "lm")
        figures(columns, y, small, _QUIET)
        left = _MARGIN + max(normal.getlength(bar.label) for bar in bars) + _GAP
        span = _WIDTH - _MARGIN - _COLUMN_WIDTH * len(bars[0].figures) - left
        for bar in bars:
            y += _ROW_HEIGHT
            pen.text((left - _GAP, y), bar.label, _TEXT, normal, "rm")
            figures(bar.figures, y, normal, _TEXT)
            top, bottom = y - _BAR_HEIGHT // 2, y + _BAR_HEIGHT // 2
            pen.rectangle((left, top, left + span, bottom), _TRACK)
            if bar.length:
                pen.rectangle((left, top, left + span * bar.length, bottom), _AMBER if bar.success else _BLUE)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
