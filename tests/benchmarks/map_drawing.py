"""Drawing a map with ten tokens, beside a plain Pillow redraw of bare hexes saved as PNG."""

import io
import time
from dataclasses import replace
from itertools import count, cycle
from statistics import median

from PIL import Image, ImageDraw

from bot.pictures.map.drawing import draw
from bot.pictures.map.picture import MapPicture, Shot, Token, Trail
from rules.map.generating import generate
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex

TURNS = 25
TOKENS = tuple(Token(Hex(2 * n, 3 + n), n % 2, str(n), Facing.N.turned(n), "gear", damage=n / 12) for n in range(10))


def plain_redraw():
    image = Image.new("RGB", (1219, 1144))
    pen = ImageDraw.Draw(image)
    for place in HexMap.blank(20, 15).hexes():
        centre = 68 + 57 * place.column, 63 + 33 * place.half_row
        colour = "#bfd19c" if place.column * place.row % 7 == 1 else "#e9e2c9"
        pen.regular_polygon((*centre, 38), 6, fill=colour, outline="#888")
        pen.text(centre, str(place), fill="#333", anchor="mm")
    image.save(io.BytesIO(), "PNG")


def milliseconds(job):
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def main():
    plain = MapPicture(generate("river", "oak"), ("North", "South"), 50, TOKENS)
    fogged = replace(
        plain,
        dimmed=[place for place in plain.map.hexes() if place.column >= 10],
        trails=(Trail(tuple(Hex(column, 8) for column in range(7)), 0),),
        shots=(Shot(TOKENS[2].hex, TOKENS[7].hex, hit=True),),
    )
    big, columns = replace(plain, map=generate("river", "oak", 100, 100)), count(10)
    centres = cycle(Hex(5 + turn % 10, 5 + turn // 10 * 2) for turn in range(TURNS))

    def panel():
        centre = next(centres)
        reach = [place for place in plain.map.hexes() if place.distance(centre) <= 4]
        return draw(replace(fogged, reach=reach, around=reach, numbered=reach[::5]))

    jobs = {
        "warm": lambda: draw(plain),
        "warm, half in fog, with a move and a shot": lambda: draw(fogged),
        "a panel, with a new crop": panel,
        "a new crop of 100 × 100": lambda: draw(replace(big, around=[Hex(next(columns), 50)])),
    }
    for name, job in jobs.items():
        pairs = [(milliseconds(job), milliseconds(plain_redraw)) for _ in range(TURNS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        print(f"{name}: {ours:.1f} ms against {theirs:.1f}, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
