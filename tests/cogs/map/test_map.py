"""/map: making, showing and storing a table's map."""

import io
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image

from bot.app.workers import CARDS
from bot.practice.reply import parts, text_of
from bot.store import maps
from rules.map.hexes import Hex
from rules.map.terrain import Terrain


def png(width, height):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "magenta").save(file, "PNG")
    return file.getvalue()


async def terrain(club):
    return (await club.state()).map.terrain


async def stored_rows(club):
    return len(await club.bot.service.database.read("SELECT 1 FROM maps"))


@pytest.fixture
async def field(rpg):
    await rpg.play("""
        gm: /map new land:blank width:8 height:6 scale:50
        ann: /add vehicle name:Hunter
        gm: /add vehicle name:Jäger
        ann: /map place piece:Hunter hex:a1 facing:south
        gm: /map place piece:Jäger hex:0104 facing:NE""")
    return rpg


async def test_show_has_the_picture_its_twin_and_alt_text(field):
    reply = await field.play("ann: /map show")
    assert (reply.private, "Hunter 1 · A1 S · undamaged" in reply.text, "Jäger 1 · A4 NE" in reply.text) == (
        False,
        True,
        True,
    )
    assert Image.open(io.BytesIO(reply.files["map.jpg"])).format == "JPEG"
    assert "Hunter 1 · A1 S" in str(reply.messages[0].components[0]["components"][1]["items"][0]["description"])


async def test_show_is_private_to_whoever_has_a_hidden_piece_on_the_map(field):
    await field.play("gm: /add vehicle name:Lurker profile:Iguana hidden:true\ngm: /map place piece:Lurker hex:H6")
    await field.play("gm: /map paint hexes:G1-G6 terrain:impassable\ngm: /edit piece:Lurker field:hidden value:yes")
    mine, theirs = await field.play("gm: /map show"), await field.play("ann: /map show")
    assert [(reply.private, "Lurker" in reply.text) for reply in (mine, theirs)] == [(True, True), (False, False)]


async def test_sight_gives_range_arcs_and_obscurement_or_what_blocks(field):
    text = (await field.play("gm: /map paint hexes:A2 terrain:jungle\nann: /map sight from:Hunter to:Jäger")).text
    assert all(part in text for part in ("**3 hexes** · 150 m", "Obscurement **2**", "Jäger 1's **front**"))
    blocked = await field.play("gm: /map paint hexes:A2-A3 wall:brick\nann: /map sight from:Hunter to:A5")
    assert "Blocked by the wall between A2 and A3" in blocked.text


async def test_an_attack_and_a_look_log_what_the_map_measured(field):
    await field.play("gm: /map paint hexes:A4 terrain:woodland\ngm: /map place piece:Jäger hex:A4 facing:SE")
    attack = await field.play("ann: /attack target:Jäger", attack="2 2", defence="6 6")
    await field.play("ann: /detect target:Jäger")
    shot, look = (entry["result"] for entry in (await field.entries("ann"))[-2:])
    assert (shot["range"], shot["arc"], shot["obscurement"], list(attack.files)) == (3, "flank", 1, ["map.jpg"])
    assert (look["range"], look["arc"], look["obscurement"], look["blocked"]) == (3, "front", 1, False)


async def test_only_the_gm_makes_a_map(rpg):
    assert (await rpg.play("ann: /map new")).private
    assert (await rpg.state()).map is None


async def test_a_map_waits_through_a_restart_for_a_session_and_then_for_agreement(club):
    await club.play("ann: /map new land:town seed:oak")
    await club.play("restart")
    await club.play("ann: [Start as player]\nbob: /session join\nann: /map new land:desert seed:elm")
    assert "oak" in (await terrain(club)).name
    await club.play("restart")
    await club.play("bob: [Agree]")
    assert "elm" in (await terrain(club)).name


async def test_painting_and_clearing_are_undone_after_a_restart(field):
    await field.play("gm: /map paint hexes:C3-D4 terrain:swamp level:1\ngm: /map clear")
    await field.play("restart")
    await field.play("gm: /undo")
    assert (await terrain(field)).terrain_at(Hex.named("D4")) is Terrain.SWAMP
    await field.play("restart")
    await field.play("gm: /undo")
    assert (await terrain(field)).terrain_at(Hex.named("D4")) is Terrain.CLEAR


async def test_an_exported_map_imports_as_the_same(rpg):
    content = (await rpg.play("gm: /map new land:town\nann: /map export")).files["map.toml"]
    before = await terrain(rpg)
    await rpg.play("gm: /map clear")
    await rpg.slash("gm", "map import", file=("map.toml", content))
    assert await terrain(rpg) == before


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (("m.toml", b'format = "adjutant-map"\nversion = 1\nterrain = """\n..\n.?\n"""'), "B2"),
        (("m.toml", b"#" * (2**20 + 1)), "1 MB"),
        (("m.png", b"no picture"), "can't read that as a picture"),
        (("m.png", b"x" * (32 * 2**20 + 1)), "32 MB"),
    ],
    ids=["bad hex", "long text", "bad picture", "big picture"],
)
async def test_a_bad_file_changes_nothing_and_says_why(field, file, why):
    before = await field.state()
    reply = await field.slash("gm", "map import", file=file)
    assert (reply.private, why in reply.text, await field.state()) == (True, True, before)


async def test_the_grid_lies_over_an_uploaded_picture_after_a_restart(rpg):
    await rpg.slash("gm", "map import", file=("Old_mill.PNG", png(600, 400)), columns=10)
    await rpg.play("restart")
    reply = await rpg.play("ann: /map show")
    picture = Image.open(io.BytesIO(reply.files["map.jpg"]))
    red, green, blue = picture.resize((3, 3), Image.Resampling.BOX).getpixel((1, 1))
    assert (reply.headline, (await terrain(rpg)).width, min(red, blue) > 2 * green) == ("Old mill", 10, True)


async def test_housekeeping_drops_only_maps_that_nothing_refers_to_and_a_purge_drops_all(rpg):
    await rpg.slash("ann", "map import", file=("refused.png", png(300, 300)))
    await rpg.slash("gm", "map import", file=("kept.png", png(600, 400)))
    await rpg.play("gm: /map paint hexes:A1 terrain:rough")
    later = datetime.now(UTC) + timedelta(hours=1)
    for _ in range(2):
        await rpg.bot.service.database.write([maps.drop_unused(later)])
    assert await stored_rows(rpg) == 3  # a background, the map, and the map as undo would have it
    await rpg.play("gm: /privacy purge\n[Delete the table]")
    assert await stored_rows(rpg) == 0


async def test_the_board_shows_the_map_and_where_each_piece_stands(field):
    reply = await field.play("gm: /board")
    assert ("● Hunter 1 · A1 S · undamaged" in reply.text, list(reply.files)) == (True, ["map.jpg"])


async def test_a_picture_that_cant_be_drawn_doesnt_hide_what_was_done(field, monkeypatch, expected_errors):
    monkeypatch.setattr("bot.app.pictures.drawings.jpeg", None)
    expected_errors.append("Couldn't draw")
    reply = await field.play("ann: /move facing:SE")
    assert (reply.headline, reply.files) == ("Hunter 1 stands at A1, facing SE", {})
    assert "Hunter 1 · A1 SE · undamaged" in reply.text


async def test_when_pictures_fall_behind_the_map_goes_out_in_words(field, monkeypatch):
    monkeypatch.setattr(CARDS, "room", 0)
    reply = await field.play("ann: /move facing:SE")
    assert ("Hunter 1 · A1 SE · undamaged" in reply.text, reply.files) == (True, {})


async def test_a_name_stays_text_in_the_alt_text_and_on_the_card(field):
    await field.slash("ann", "edit", piece="Hunter 1", field="name", value="**虎** @everyone")
    [message] = (await field.play("ann: /map show")).messages
    [picture] = [item for part in parts(message.components) for item in part.get("items", ())]
    assert "**虎** @" in picture["description"]
    assert r"\*\*虎\*\* @" + "\u200beveryone" in text_of(message)
