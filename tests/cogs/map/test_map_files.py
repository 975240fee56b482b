"""/map import and export, with pictures and zip files."""

import io
import zipfile
from unittest.mock import AsyncMock

import discord
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from tests.support.workbooks import zipped

register_heif_opener()
TEXT = 'format = "adjutant-map"\nterrain = """\n. w\n. .\n"""'


def picture(form="PNG", size=(300, 200), **options):
    file = io.BytesIO()
    Image.new("RGB", size, "magenta").save(file, form, **options)
    return file.getvalue()


async def terrain(club):
    return (await club.state()).map.terrain


def is_magenta(reply):
    red, green, blue = Image.open(io.BytesIO(reply.files["map.jpg"])).resize((3, 3)).getpixel((1, 1))
    return min(red, blue) > 2 * green


@pytest.mark.parametrize(
    ("name", "form"), [("a.jfif", "JPEG"), ("a.avif", "AVIF"), ("a.HEIC", "HEIF"), ("a", "WEBP"), ("a.toml", "PNG")]
)
async def test_a_picture_is_told_by_its_content(rpg, name, form):
    assert is_magenta(await rpg.slash("gm", "map import", file=(name, picture(form))))


async def test_a_map_file_is_told_by_its_content(rpg):
    await rpg.slash("gm", "map import", file=("a.png", TEXT.encode()))
    assert ((await terrain(rpg)).width, (await terrain(rpg)).background) == (2, None)


@pytest.mark.parametrize("form", ["AVIF", "HEIF", "JPEG"])
async def test_a_picture_that_is_cut_short_is_refused(rpg, form):
    reply = await rpg.slash("gm", "map import", file=("a.jpg", picture(form)[:-40]))
    assert (reply.private, "can't read that as a picture" in reply.text, (await rpg.state()).map) == (True, True, None)


async def test_a_fifty_megapixel_photo_is_scaled_down(rpg):
    await rpg.slash("gm", "map import", file=("photo.jpg", picture("JPEG", (8160, 6120))))
    with zipfile.ZipFile(io.BytesIO((await rpg.play("gm: /map export")).files["map.zip"])) as archive:
        assert Image.open(archive.open("picture.jpg")).size == (2400, 1800)


async def test_a_small_photo_loses_its_metadata_too(rpg):
    await rpg.slash("gm", "map import", file=("photo.jpg", picture("JPEG", comment="Taken at home")))
    assert b"Taken at home" not in (await rpg.play("ann: /map export")).files["map.zip"]


async def test_a_players_file_is_refused_before_it_is_fetched(rpg, monkeypatch):
    monkeypatch.setattr(discord.Attachment, "read", fetch := AsyncMock(return_value=picture()))
    assert "Only the GM" in (await rpg.slash("ann", "map import", file=("a.png", picture()))).text
    fetch.assert_not_awaited()


async def test_a_map_over_a_picture_is_exported_whole(rpg):
    await rpg.slash("gm", "map import", file=("Old mill.png", picture()), columns=10, scale=2.5)
    await rpg.play("gm: /map paint hexes:A1-B2 terrain:rough level:1\ngm: /map paint hexes:E1-E2 wall:brick")
    before, content = await terrain(rpg), (await rpg.play("ann: /map export")).files["map.zip"]
    await rpg.play("gm: /privacy purge\n[Delete the table]\ngm: /session start")
    assert is_magenta(await rpg.slash("gm", "map import", file=("map.zip", content)))
    assert await terrain(rpg) == before


async def test_a_folder_that_a_mac_has_zipped_is_read(rpg):
    parts = {"mill/": "", "mill/mill.toml": TEXT, "mill/photo.png": picture(), "__MACOSX/mill/._mill.toml": "?"}
    assert is_magenta(await rpg.slash("gm", "map import", file=("mill.zip", zipped(parts))))
    assert (await terrain(rpg)).name == "mill"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: zipped({"a.png": picture()}), "one .toml or .board file"),
        (lambda: zipped({"a.toml": TEXT, "b.toml": TEXT}), "one .toml or .board file"),
        (lambda: zipped({"a.toml": TEXT})[:-30], "can't read that zip"),
        (lambda: zipped({"a.toml": TEXT, "a.png": "no picture"}), "can't read that as a picture"),
        (lambda: zipped({"a.toml": TEXT, "a.bmp": bytes(32 * 2**20 + 1)}), "32 MB"),
    ],
)
async def test_a_bad_zip_file_changes_nothing_and_says_why(rpg, content, why):
    reply = await rpg.slash("gm", "map import", file=("a.zip", content()))
    assert (reply.private, why in reply.text, (await rpg.state()).map) == (True, True, None)
