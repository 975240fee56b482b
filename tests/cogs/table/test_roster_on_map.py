import pytest

from bot.practice.reply import text_of
from tests.support.channels import bring, messages
from tests.support.ridge_battle import ridge_battle

SECTION = """name,profile,side,group,hex,facing,pilot
Vale,Sergeant,North,,,,
Anvil,Hunter,North,Alpha,b2,south-east,Vale
Runner,Soldier,North,Bravo,C3,N,
Reserve,Hunter,North,,,,"""


async def start(club, where="table"):
    await club.slash("gm", "session start", where=where, game="tactical", role="gm")
    await club.slash("gm", "map new", where=where, land="blank", width=40, height=5)


async def places(club, where="table"):
    table = await club.state(where)
    return {piece.name: (str(table.position(piece) or ""), piece.group) for piece in table.pieces.values()}


@pytest.mark.parametrize("form", ["toml", "csv"])
async def test_a_force_stands_where_its_file_says_and_travels_to_another_table(club, form):
    await start(club)
    reply = await bring(club, "ann", SECTION)
    assert "North: Vale at B2, Anvil at B2 SE, Runner at C3 and Reserve" in reply.text
    assert reply.files
    wanted = {"Vale": ("B2", ""), "Anvil": ("B2 SE", "Alpha"), "Runner": ("C3", "Bravo"), "Reserve": ("", "")}
    assert await places(club) == wanted
    [file] = (await club.slash("ann", "roster export", format=form)).files.items()
    await start(club, "other")
    await club.slash("bob", "roster import", where="other", file=file)
    assert await places(club, "other") == wanted
    await club.play("ann: /undo")
    assert (await club.state()).map.positions == {}


async def test_with_no_map_the_pieces_come_and_the_reply_says_why_they_have_no_place(rpg):
    assert "This table has no map" in (await bring(rpg, "ann", SECTION)).text
    assert (await places(rpg))["Anvil"] == ("", "Alpha")


async def test_under_fog_no_card_log_or_export_gives_the_enemys_place_away(club):
    await start(club)
    await club.play("gm: /settings name:fog value:on\ngm: /settings name:night value:on")
    await bring(club, "ann", "name,profile,side,hex,sensors\nAnvil,Hunter,North,A1,none")
    reply = await bring(club, "bob", "name,profile,side,hex,sensors\nLurker,Jäger,South,AM4,none")
    assert reply.private
    assert "Lurker at AM4" in reply.text
    export = await club.play("ann: /roster export")
    assert b'hex = "A1"' in export.files["roster.toml"]
    seen = str([export.text, export.files, await club.entries("ann"), list(map(text_of, messages(club)))])
    assert "Lurker" not in seen
    assert "AM4" not in seen


async def test_during_a_battle_only_the_gm_imports(club, monkeypatch):
    await ridge_battle(club, monkeypatch)
    more = "name,profile,side,hex\nRelief,Hunter,North,B1"
    assert "Only the GM can bring more pieces into this battle" in (await bring(club, "ann", more)).text
    assert "Relief" not in await places(club)
    await bring(club, "gm", more)
    assert (await places(club))["Relief"][0].startswith("B1")
