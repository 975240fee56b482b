"""The files that cost most to read, within the limits and past them."""

import io
from dataclasses import replace

from PIL import Image

from rules.map import files
from rules.map.generating import generate
from rules.map.hexes import Hex, hexside
from tests.support.battles import scenario_text
from tests.support.workbooks import xlsx

HEADER = [["name", "profile"], ["Scout", "Hunter"]]


def forces():
    """200 Gears over a map of 100 × 100, as side, profile and hex. The first of each side are neighbours."""
    north = [Hex(5 + 10 * (n % 10), 49 - 5 * (n // 10)) for n in range(100)]
    south = [Hex(5 + 10 * (n % 10), 50 + 5 * (n // 10)) for n in range(100)]
    return [*(("North", "Hunter", at) for at in north), *(("South", "Jäger", at) for at in south)]


def full_roster():
    rows = (f"{side} {n % 100 + 1},{profile},{side},{at}\n" for n, (side, profile, at) in enumerate(forces()))
    return "full.csv", ("name,profile,side,hex\n" + "".join(rows)).encode()


def full_scenario():
    pieces = (f"{side} {profile} {at}" for side, profile, at in forces())
    return "full.toml", scenario_text(*pieces, terrain="\n".join(["...w" * 25] * 100))


def walled_map():
    """100 × 100, with a road across and a wall along every hexside."""
    land = generate("forest", "seed", 100, 100, None)
    sides = frozenset(hexside(place, other) for place in land.hexes() for other in land.neighbours(place))
    return "walled.toml", files.write(replace(land, roads=sides, walls=dict.fromkeys(sides, "brick")))


def long_toml():
    return "long.toml", "".join(f"k{n}=[1,2]\n" for n in range(75_000)).encode()


def many_sheets():
    """400 sheets, each with A1 and ALL990 filled."""
    return "sheets.xlsx", xlsx(*[[["a"]]] * 400, extra='<row r="990"><c r="ALL990"><v>1</v></c></row>')


def far_corner():
    """A sheet that the library asks for gigabytes to hold."""
    return "corner.xlsx", xlsx(HEADER, extra='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')


def photo(form):
    """50 megapixels."""
    grain = Image.effect_noise((816, 612), 60).convert("RGB").resize((8160, 6120), Image.Resampling.NEAREST)
    grain.save(file := io.BytesIO(), form, quality=80, compress_level=1)
    return f"photo.{form.lower()}", file.getvalue()
