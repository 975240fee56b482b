"""Moving pictures of a map."""

import io

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.pictures.map.animation import WIDTH, Still, animate
from bot.pictures.map.picture import MapPicture, Shot, Token
from bot.pictures.sampling import thinned
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

PLAIN = HexMap.blank(8, 6)
LIMIT = 10 << 20


def at(column, caption="", ground=PLAIN, **marks):
    return Still(MapPicture(ground, sides=("North",), tokens=(Token(Hex(column, 2), 0, "1H"),), **marks), caption)


def shown(stills):
    """Each frame as a viewer puts it together."""
    with Image.open(io.BytesIO(animate(stills, LIMIT)[0]), formats=["GIF"]) as gif:
        return [gif.seek(number) or gif.convert("RGB") for number in range(gif.n_frames)]


def differ(a, b):
    """Whether anything under the captions does."""
    return ImageChops.difference(a, b).crop((0, 90, *a.size)).getbbox() is not None


def test_a_token_leaves_nothing_behind_it():
    first, moved, back = shown([at(0), at(5), at(0)])
    assert (first.width, differ(first, moved), differ(first, back)) == (WIDTH, True, False)


def test_a_shot_is_drawn_once():
    shot = (Shot(Hex(0, 2), Hex(6, 2), hit=True),)
    before, fired, after = shown([at(0), at(0, shots=shot), at(0, shots=shot)])
    assert (differ(before, fired), differ(before, after)) == (True, False)


def test_any_caption_stays_in_its_band():
    bare, *captioned = shown([at(0, text) for text in ("", "Round 3 " * 60, "W" * 300, "漢字 🎲 Jäger")])
    for frame in captioned:
        assert ImageStat.Stat(ImageChops.difference(bare, frame).crop((0, 0, WIDTH, 80))).sum > [0, 0, 0]
        assert not differ(bare, frame)


def test_the_map_may_change_size():
    small, big = shown([at(0), at(30, ground=HexMap.blank(40, 9))])
    assert (small.size == big.size, differ(small, big)) == (True, True)


def test_frames_are_left_out_until_the_file_fits():
    stills = [at(number % 8, f"Step {number}") for number in range(16)]
    whole, count = animate(stills, LIMIT)
    assert (count, animate(stills, len(whole))[1]) == (16, 16)
    content, count = animate(stills, len(whole) - 1)
    assert (len(content) < len(whole), count, Image.open(io.BytesIO(content)).n_frames) == (True, 8, 8)


@pytest.mark.parametrize(
    ("most", "kept"), [(1, "g"), (2, "ag"), (3, "adg"), (4, "aceg"), (7, "abcdefg"), (9, "abcdefg")]
)
def test_thinning_keeps_the_ends_and_spaces_the_rest(most, kept):
    assert "".join(thinned("abcdefg", most)) == kept
