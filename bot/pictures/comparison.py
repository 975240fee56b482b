"""The chart of a comparison: each change as a dot, with its interval, beside the line of no change."""

import io
from math import ceil

import data
from bot.pictures.palette import AMBER, BLUE, PANEL, QUIET, TEXT, TRACK
from rules.computer.comparing.report import Report
from rules.computer.comparing.wording import highlights, row_label, shown
from rules.core.text import counted

# A phone shows the picture at 300 pixels, where the smallest text is 12 high.
_WIDTH, _MARGIN, _LINE, _TRACK_HEIGHT, _DOT = 720, 28, 44, 40, 11
_TITLE_SIZE, _TEXT_SIZE, _SMALL_SIZE = 36, 32, 29
_LEFT, _MIDDLE, _RIGHT = _MARGIN, _WIDTH // 2, _WIDTH - _MARGIN
_TALLEST = 4000

_INKS = {"clear": AMBER, "possible": BLUE, "unclear": BLUE}


def chart(title: str, report: Report) -> bytes:
    """The chart as a PNG."""
    from PIL import Image, ImageDraw, ImageFont  # here, as a bot that draws nothing shouldn't pay for them

    path = data.FOLDER / "fonts" / "DejaVuSans.ttf"
    large, normal, small = (
        ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
        for size in (_TITLE_SIZE, _TEXT_SIZE, _SMALL_SIZE)
    )
    image = Image.new("RGB", (_WIDTH, _TALLEST), PANEL)
    pen, y = ImageDraw.Draw(image), _MARGIN

    def write(left: str, right: str = "", font: ImageFont.FreeTypeFont = normal, ink: str = TEXT) -> None:
        nonlocal y
        while len(left) > 1 and font.getlength(f"{left}  {right}") > _RIGHT - _LEFT:
            left = f"{left[:-2]}…"
        pen.text((_LEFT, y), left, ink, font)
        pen.text((_RIGHT, y), right, ink, font, "ra")
        y += _LINE

    first, *others = report.findings
    ends = [max(-change.low, change.high) for found in others for change in highlights(report, found)]
    reach = ceil(10 * max(ends, default=1)) / 10
    write(title, counted(report.games, "game"), large)
    if others[0].variant.name != others[0].variant.label:
        write(others[0].variant.name.partition("=")[0], font=small, ink=QUIET)
    for found in others:
        y += _LINE // 2
        write(f"{first.variant.label} → {found.variant.label}", font=large)
        if found.is_idle:
            write("The rule never came into play.", ink=QUIET)
            continue
        pen.text((_MIDDLE, y), "no change", QUIET, small, "ma")
        write(f"−{reach * 100:.0f} points", f"+{reach * 100:.0f}", small, QUIET)
        for measure, was, now, low, high, verdict in highlights(report, found):
            write(row_label(measure), f"{shown(measure, was)} → {shown(measure, now)}")
            start, dot, end = (_MIDDLE + (_RIGHT - _MIDDLE - _DOT) * x / reach for x in (low, now - was, high))
            level, ink = y + _DOT, _INKS[verdict]
            pen.rectangle((_LEFT, level - _DOT, _RIGHT, level + _DOT), TRACK)
            pen.line((_MIDDLE, level - _DOT - 4, _MIDDLE, level + _DOT + 4), QUIET, 3)
            pen.line((start, level, end, level), ink, 8)
            pen.ellipse((dot - _DOT, level - _DOT, dot + _DOT, level + _DOT), ink)
            y += _TRACK_HEIGHT
    if ends:
        write("Lines are 95% intervals.", "Amber is clear.", small, QUIET)
    png = io.BytesIO()
    image.crop((0, 0, _WIDTH, y + _MARGIN // 2)).save(png, "PNG", compress_level=3)
    return png.getvalue()
