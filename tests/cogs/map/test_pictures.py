"""Pictures as a phone shows them, 300 pixels wide."""

import io
from dataclasses import replace
from itertools import chain, combinations

import pytest
from PIL import Image, ImageDraw

import cogs
import data
from bot.pictures.map import ground, sprites
from bot.pictures.map.animation import animate
from bot.pictures.map.drawing import draw
from bot.pictures.map.picture import MapPicture, Marker, Still, Token
from bot.pictures.map.silhouettes import SILHOUETTES
from bot.pictures.map.stacks import arranged
from bot.pictures.map.tags import Tags
from bot.pictures.map.window import centres, window_for
from bot.replies.card import describe
from cogs.shared.map_picture import map_in_words, picture_of
from rules.actions.maps import MapChanged
from rules.battles.ending import final_view
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.engine.viewing import view_of
from rules.map.generating import generate
from rules.map.hexes import Hex

cogs.load()  # which registers how pieces and results read

PHONE, LEAST = 300, 9
SCENARIOS = sorted(path.stem for path in (data.FOLDER / "scenarios").glob("*.toml"))


def deployed(name):
    played = steps(stock_scenario(name, "oak"), ("random", "random"), "oak")
    return final_view(next(step.table for step in played if step.table.round))


@pytest.fixture(scope="module", params=[*SCENARIOS, "100 × 100"])
def pictures(request):
    """The whole map, a close-up of each objective, and a panel's."""
    if request.param in SCENARIOS:
        whole = picture_of(deployed(request.param))
    else:
        tokens = (Token(Hex(2, 3), 0, "1", kind="gear"), Token(Hex(95, 97), 1, "12", kind="tank"))
        land = generate("river", "oak", 100, 100)
        whole = MapPicture(land, ("North", "South"), tokens=tokens, objectives=[Hex(50, 50), Hex(99, 99)])
    whole = replace(whole, contacts=(Marker(Hex(5, 0), 1),))
    reach = [place for place in whole.map.hexes() if 0 < place.distance(whole.tokens[0].hex) <= 7]
    panel = replace(whole, reach=reach, around=reach, numbered=reach[::7][:12])
    return [whole, *(replace(whole, around=[place]) for place in whole.objectives), panel]


def test_all_text_is_nine_pixels_high(pictures, monkeypatch):
    heights, write = [], ImageDraw.ImageDraw.text

    def measured(pen, place, text, fill, font, *others, **options):
        _, top, _, bottom = font.getbbox("H")
        heights.append(bottom - top)
        write(pen, place, text, fill, font, *others, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", measured)
    sprites.lettering.cache_clear()
    ground.ground.cache_clear()
    files = [
        *map(draw, pictures),
        draw(replace(pictures[0], key=True)),
        animate([Still(pictures[0], "Go")], 1 << 20)[0],
    ]
    widest = max(Image.open(io.BytesIO(file)).width for file in files)
    assert min(heights) * PHONE / widest >= LEAST


def test_none_is_taller_than_wide_and_each_shows_its_numbered_hexes(pictures):
    for picture in pictures:
        image = Image.open(io.BytesIO(draw(picture)))
        assert image.height <= image.width
        assert all(map(window_for(picture).shows, picture.numbered))


def test_text_is_clear_of_roads_flags_and_other_text(pictures):
    for picture in pictures:
        window = window_for(picture)
        tags = Tags(picture, window, arranged(picture, window))
        for one, other in combinations([tag.box for tag in (*tags.over, *tags.under)], 2):
            across, down = (min(one[n + 2], other[n + 2]) - max(one[n], other[n]) for n in (0, 1))
            assert min(across, down) <= 6  # the rims of two plates may touch
        # Hex names are the only text with no plate under it.
        shown = centres(window)
        named = {min(shown, key=lambda at: abs(complex(*shown[at]) - complex(*tag.centre))) for tag in tags.under}
        assert bool(named) == window.named
        assert named.isdisjoint(chain(picture.objectives, *picture.map.roads))


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_stock_piece_has_a_silhouette_and_a_label_that_needs_no_key(name):
    view = deployed(name)
    assert {token.kind for token in picture_of(view).tokens} <= SILHOUETTES.keys()
    assert not [line for line in map_in_words(view) if "token" in line]


async def test_the_text_gives_the_number_of_a_token_that_would_look_like_another(club):
    await club.play("""
        gm: /session start game:tactical role:gm
        gm: /map new land:blank
        ann: /add vehicle name:Hunter count:2 side:North
        ann: /add vehicle name:Jaguar count:2 side:North
        ann: /add vehicle name:Grizzly count:2 side:North
        ann: /add vehicle name:Mammoth side:North
        ann: /map place piece:North hex:C8""")
    tokens = picture_of(view_of(await club.state())).tokens
    assert [f"{token.kind} {token.label}" for token in tokens[:6]] == [
        *("gear 1", "gear 2", "gear 3", "gear 4", "heavy gear 1", "heavy gear 2")
    ]
    assert tokens[6].kind == "strider"
    lines = (await club.play("ann: /map show")).text.splitlines()
    assert [(line[:8], line[-7:]) for line in lines if "token" in line] == [
        *(("Jaguar 1", "token 3"), ("Jaguar 2", "token 4"))
    ]


async def test_painted_hexes_are_marked_and_in_view_on_a_big_map(club):
    await club.play("gm: /session start game:tactical role:gm\ngm: /map new land:blank width:60 height:60")
    painted = (Hex(52, 47), Hex(53, 47))
    picture = describe(MapChanged("paint", hexes=painted), view_of(await club.state())).drawing.picture()
    window = window_for(picture)
    assert (picture.marked, all(map(window.shows, painted)), window.named) == (painted, True, True)
