import io
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.pictures.map.background import prepare
from bot.pictures.map.drawing import canvas_of, draw
from bot.pictures.map.labels import token_labels
from bot.pictures.map.picture import Area, MapPicture, Marker, Shot, SightLine, Token, Trail
from bot.pictures.map.silhouettes import SILHOUETTES
from bot.pictures.map.window import LEGEND, window_for
from bot.store.frames import Marks
from rules.core.refusals import Refusal
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex
from rules.map.lines import Blocker
from tests.rules.map.maps import drawn

A1, A2, B1, C2 = Hex(0, 0), Hex(0, 1), Hex(1, 0), Hex(2, 1)
MAP = drawn([".crswj", "m~=udx"], levels=["013000", "00000-1"], roads=["A2 B2 C2"], walls={"brick": ["A1-A2"]})
HUNTER = Token(B1, 0, "1")
PLAIN = MapPicture(MAP, sides=("North", "South"), tokens=(HUNTER,))
CHANGES = {
    "sides": ("虎", "", *"abcdefghijklmnopqrstuvwxyz"),
    "key": True,
    "contacts": (Marker(C2, 1),),
    "zones": (Marker(C2, 1),),
    "areas": (Area((A2, C2), 1, "exit", 90),),
    "smoke": {C2},
    "objectives": {C2},
    "breaches": {(A1, A2)},
    "trails": (Trail((A2, B1), 0),),
    "shots": (Shot(B1, C2, hit=True), Shot(B1, B1)),
    "sight": SightLine(A1, A2, Blocker("wall", A1, A2)),
    "reach": {A1, A2},
    "numbered": (A2, C2),
    "marked": {C2},
    "marked_walls": {(A1, A2)},
    "dimmed": {A1, A2},
    "night": True,
}


def upload(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))


@pytest.mark.parametrize("field", CHANGES)
def test_everything_described_is_drawn(field):
    assert draw(replace(PLAIN, **{field: CHANGES[field]})) != draw(PLAIN)


@pytest.mark.parametrize("field", ["contacts", "dimmed", "areas"])
def test_what_fog_or_a_badge_marks_is_on_the_map_and_explained_under_it(field):
    changed = ImageChops.difference(canvas_of(replace(PLAIN, **{field: CHANGES[field]})), canvas_of(PLAIN))
    _, top, _, bottom = changed.getbbox()
    assert top < changed.height - LEGEND < bottom


def test_the_key_gives_the_scale():
    assert draw(replace(PLAIN, key=True, scale=50)) != draw(replace(PLAIN, key=True, scale=5))


def test_a_frame_that_was_stored_without_silhouettes_is_drawn():
    tokens = '{"hex":"B1","side":0,"label":"1Ja","facing":"NE"},{"hex":"C2","side":1,"label":"A","kind":"infantry"}'
    first, second = Marks.model_validate_json(f'{{"round":1,"tokens":[{tokens}]}}').tokens
    assert len({draw(replace(PLAIN, tokens=shown)) for shown in ((), (first,), (first, second))}) == 3


def test_an_area_shows_its_side_its_symbol_and_which_way_it_points():
    areas = [Area((C2,), 0, "exit"), Area((C2,), 1, "exit"), Area((C2,), 0, "mines"), Area((C2,), 0, "exit", 180)]
    assert len({draw(replace(PLAIN, areas=(area,))) for area in areas}) == 4


def test_a_drift_is_drawn_even_where_it_leaves_the_map():
    drifts = [None, (2, 0), (0, 2), (-40, 0)]
    assert len({draw(replace(PLAIN, tokens=(replace(HUNTER, drift=drift),))) for drift in drifts}) == 4


def test_each_terrain_of_space_has_a_look_that_night_leaves_alone():
    skies = [MapPicture(drawn([key], space=True), key=True) for key in ".:*x"]
    assert len({draw(sky) for sky in skies} | {draw(replace(sky, night=True)) for sky in skies}) == 4


def test_everything_about_a_token_is_drawn():
    changes = [{flag: True} for flag in ("acted", "out_of_action", "hull_down", "active")]
    changes += [{}, {"facing": Facing.N}, {"facing": Facing.S}, {"label": "虎"}]
    changes += [{"kind": silhouette} for silhouette in SILHOUETTES]
    changes += [{"damage": 0.01}, {"damage": 1}, {"side": 1}, {"side": 8}]
    assert len({draw(replace(PLAIN, tokens=(replace(HUNTER, **change),))) for change in changes}) == len(changes)


@pytest.mark.parametrize("count", [2, 5, 9])
def test_stacked_pieces_all_show(count):
    def stack(changed):
        tokens = tuple(replace(HUNTER, label="2" if number == changed else "1") for number in range(count))
        return draw(replace(PLAIN, tokens=tokens))

    assert len({stack(changed) for changed in range(count + 1)}) == count + 1


def test_any_thread_draws_the_same_picture():
    picture = replace(PLAIN, map=replace(MAP, name="Not yet cached"), **CHANGES)
    reordered = replace(pickle.loads(pickle.dumps(picture)), dimmed=[A2, A1], reach=[A2, A1])
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(draw, [picture, reordered] * 2))) == 1


def test_a_big_map_is_cropped_to_the_action():
    near = MapPicture(HexMap.blank(100, 100), tokens=(Token(Hex(60, 70), 0, "1H"), Token(Hex(66, 75), 1, "1J")))
    far = replace(near, tokens=(Token(A1, 0, "1H"), Token(A2, 0, "2H"), Token(Hex(99, 99), 1, "1J")))
    assert (len(window_for(near).columns) <= 20, window_for(near).inset, window_for(far).inset) == (True, True, False)
    for picture in (near, far):
        assert all(window_for(picture).shows(token.hex) for token in picture.tokens)
        assert len(draw(picture)) <= 400_000


def test_a_crowd_is_drawn_small_and_a_close_up_has_its_labels():
    tokens = tuple(Token(Hex(number % 10 * 10, number // 10 * 10), 0, "1") for number in range(100))
    crowd = MapPicture(HexMap.blank(100, 100), tokens=tokens, contacts=(Marker(C2, 1),))
    renamed = replace(crowd, tokens=tuple(replace(token, label="2") for token in tokens))
    assert draw(crowd) == draw(renamed)
    assert draw(replace(crowd, around=[A1])) != draw(replace(renamed, around=[A1]))


def test_a_noisy_background_still_fits():
    background = prepare(upload(Image.effect_noise((1200, 1100), 120), "BMP"))
    hex_map = HexMap.blank(20, background.rows(20), background=background.id)
    content = draw(MapPicture(hex_map, background=background.content))
    assert len(content) <= 400_000
    assert ImageChops.difference(opened(content), opened(draw(MapPicture(hex_map)))).getbbox()
    assert opened(draw(MapPicture(hex_map, around=[Hex(19, background.rows(20) - 1)], background=background.content)))


def test_a_background_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn
    background = prepare(upload(Image.new("RGB", (3000, 1500)), "JPEG", exif=exif))
    content, rows = background.content, background.rows(10)
    assert opened(content).size == (1200, 2400)
    assert not opened(content).getexif()
    assert rows == 17  # 10 columns are 15.5 radii wide, and 17 rows 30.3 high


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGBA", 0, 255), ("I;16", 0x8080, 128), ("1", 0, 0)])
def test_backgrounds_of_other_modes(mode, colour, grey):
    content = prepare(upload(Image.new(mode, (8, 8), colour))).content
    assert opened(content).getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: upload(Image.new("1", (8193, 8192)))[:100], "64 megapixels"),
        (lambda: b"terrain = '..w'", "can't read"),
        (lambda: upload(Image.effect_noise((64, 64), 50))[:500], "can't read"),
        (lambda: upload(Image.new("L", (10, 100))), "fewer columns"),
    ],
)
def test_uploads_that_are_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        prepare(content()).rows(20)


def test_a_label_is_taken_from_its_name():
    labels = {
        "Hunter 1": "1",
        "Jäger 12": "12",
        "Able HQ": "HQ",
        "Raider boss": "B",
        "K7": "7",
        "虎 3": "3",
        "Ёжик": "Е",
    }
    assert token_labels([(name, "gear") for name in labels]) == list(labels.values())


def test_a_label_that_is_taken_gives_way_to_a_number_that_no_name_has():
    pieces = [
        ("Hunter 1", "North"),
        ("Jaguar 1", "North"),
        ("虎", "North"),
        ("Hunter 2", "North"),
        ("Jäger 1", "South"),
    ]
    assert token_labels(pieces) == ["1", "3", "4", "2", "1"]


@settings(max_examples=50)
@given(st.lists(st.text("Hhu 1107虎ß", max_size=6), max_size=20))
def test_labels_differ_and_never_read_as_hexes(names):
    labels = token_labels([(name, "gear") for name in names])
    assert len(set(labels)) == len(names)
    assert not [label for label in labels if re.search(r"[^0-9][0-9]|[0-9]{4}|^$", label)]
