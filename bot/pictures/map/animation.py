"""A run of map pictures as a GIF, each under its caption."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from PIL import GifImagePlugin, Image, ImageChops, ImageColor, ImageDraw

from bot.pictures.map.drawing import canvas_of
from bot.pictures.map.picture import MapPicture, Still
from bot.pictures.map.sprites import GOLD, RED, lettering, readable, text_width
from bot.pictures.map.tokens import side_colour
from bot.pictures.map.window import WIDTH, action
from bot.pictures.palette import PANEL, TEXT
from bot.pictures.sampling import thinned

_BAND, _MARGIN, _LINE, _BAR = 88, 14, 36, 6  # pixels
_FIRST_MS, _STEP_MS, _LAST_MS = 2000, 1200, 5000
_UNCHANGED = 255  # the transparent colour, which the palette leaves free
_MARK_COLOURS = (PANEL, TEXT, GOLD, RED, "white", *map(side_colour, range(8)))


def animate(stills: Sequence[Still], limit: int) -> tuple[bytes, int]:
    """A GIF of at most `limit` bytes, and how many of the stills it holds. It blocks for seconds.

    If they don't all fit, fewer are shown, down to the last alone.
    """
    stills = _steadied(stills)
    while True:
        content = bytearray()
        for chunk in _gif(stills):
            content += chunk
            if len(content) > limit and stills[1:]:
                break
        else:
            return bytes(content), len(stills)
        stills = thinned(stills, len(stills) // 2)


def _steadied(stills: Sequence[Still]) -> list[Still]:
    """With one crop and one legend throughout, and each move and shot drawn only when it is new."""
    pictures = [still.picture for still in stills]
    sides = tuple(max(names) for names in zip_longest(*(picture.sides for picture in pictures), fillvalue=""))
    busy = {place for picture in pictures for place in action(picture)}
    steady = []
    for still, earlier in zip(stills, [MapPicture(pictures[0].map), *pictures], strict=False):
        picture = replace(
            still.picture,
            sides=sides,
            around=[place for place in busy if place in still.picture.map],
            trails=() if still.picture.trails == earlier.trails else still.picture.trails,
            shots=() if still.picture.shots == earlier.shots else still.picture.shots,
        )
        steady.append(Still(picture, still.caption))
    return steady


def _gif(stills: Sequence[Still]) -> Iterator[bytes]:
    """Written a frame at a time, as `Image.save` would hold them all. Each has only the pixels that it changes."""
    on_each_map = {still.picture.map.id: still.picture for still in stills}
    height = _BAND + max(canvas_of(picture).height for picture in on_each_map.values())
    palette = _palette([_frame(still, 1, height) for still in thinned(stills, 4)])
    earlier = None
    for number, still in enumerate(stills, 1):
        image = _frame(still, number / len(stills), height).quantize(palette=palette, dither=Image.Dither.NONE)
        duration = _LAST_MS if number == len(stills) else _STEP_MS if earlier else _FIRST_MS
        indices = Image.frombytes("L", image.size, image.tobytes())
        if earlier is None:
            image.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))  # to reach the transparent one
            yield from GifImagePlugin.getheader(image, info={"loop": 0})[0]
        else:
            image.paste(_UNCHANGED, mask=ImageChops.difference(indices, earlier).point([255] + [0] * 255))
        chunks = GifImagePlugin.getdata(image, duration=duration, disposal=1, transparency=_UNCHANGED)
        yield b"".join(chunks)
        earlier = indices
    yield b";"


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    """The commonest colours, for the ground, and the most unlike, for marks too small to count."""
    sheet = Image.new("RGB", (WIDTH * len(samples), samples[0].height))
    for place, sample in enumerate(samples):
        sheet.paste(sample, (WIDTH * place, 0))
    sheet = sheet.resize((sheet.width // 3, sheet.height // 3), Image.Resampling.NEAREST)
    common, unlike = sheet.quantize(130, Image.Quantize.MEDIANCUT), sheet.quantize(100, Image.Quantize.MAXCOVERAGE)
    marks = [value for colour in _MARK_COLOURS for value in ImageColor.getrgb(colour)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([*marks, *(common.getpalette() or ()), *(unlike.getpalette() or ())])
    return palette


def _frame(still: Still, progress: float, height: int) -> Image.Image:
    """The caption, a bar of progress, then the map."""
    frame = Image.new("RGB", (WIDTH, height), PANEL)
    frame.paste(canvas_of(still.picture), (0, _BAND))
    for number, line in enumerate(_two_lines(still.caption)):
        lettering(line, TEXT, "l").stamp(frame, _MARGIN, 23 + _LINE * number)
    ImageDraw.Draw(frame).rectangle((0, _BAND - _BAR, round(WIDTH * progress), _BAND - 1), GOLD)
    return frame


def _two_lines(text: str) -> list[str]:
    words, room = text.split(), WIDTH - 2 * _MARGIN
    fitting = 1
    while fitting < len(words) and text_width(" ".join(words[: fitting + 1])) <= room:
        fitting += 1
    return [readable(" ".join(line), room) for line in (words[:fitting], words[fitting:])]
