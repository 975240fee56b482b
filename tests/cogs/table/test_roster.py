import asyncio

import discord
import pytest

from bot.interactions import responder
from bot.practice.reply import text_of
from tests.support.channels import bring, messages

AMBUSH = "name,profile,side,hidden\nAlpha,Green squad,North,\nLurker,Elite tank,Ambush,yes"


async def test_an_import_is_announced_logged_and_can_be_undone(rpg):
    reply = await bring(rpg, "ann", 'name,profile,skills\nVale,Sergeant,"Sniper 2"\nGear,Hunter,')
    assert not reply.private
    assert reply.text.startswith("### Ann imports 2 pieces\nPlayers: Vale and Gear\n")
    assert "Vale: The addenda remove the Sniper skill" in reply.text
    assert (await rpg.entries("bob"))[-1]["command"] == "roster import"
    await rpg.play("ann: /undo")
    assert await rpg.piece_names() == []


async def test_a_reroll_before_an_import_replays_it(rpg):
    await rpg.play("ann: /roll dice:2 vs 4", roll="3 1>5")
    await rpg.slash("gm", "roster import", file=next(iter((await rpg.play("gm: /roster template")).files.items())))
    before = (await rpg.state()).pieces
    assert (await rpg.play("ann: [Re-roll a die]")).headline.startswith("Ann succeeds by 1")
    assert (await rpg.state()).pieces == before
    assert len(before) == 7


async def test_with_no_session_it_offers_one_and_then_imports(club):
    await bring(club, "ann", "name,profile\nAlpha,Green squad")
    await club.play("restart\nann: [Start as player]")
    assert (await club.piece_names(), (await club.state()).game) == (["Alpha"], "stargrunt")


async def test_a_bad_file_changes_nothing(rpg):
    await bring(rpg, "ann", "name,profile\nVale,Sergeant")
    before, logged = await rpg.state(), len(await rpg.entries("gm"))
    reply = await bring(rpg, "eve", "name,profile\nGear,Hunter\nVale,Soldier")
    assert reply.private
    assert reply.text.startswith("Nothing was imported. Row 3, column “name”: The name Vale is taken")
    assert (await rpg.state(), len(await rpg.entries("gm"))) == (before, logged)


async def test_a_file_over_the_limit_is_refused_without_fetching_it(rpg, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    assert "1 MB at most" in (await bring(rpg, "ann", "x" * (1024 * 1024 + 1))).text


async def test_a_failed_download_says_so(rpg, monkeypatch):
    async def read(attachment):
        raise ConnectionResetError

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "couldn't fetch" in (await bring(rpg, "ann", AMBUSH)).text


async def test_a_slow_download_is_deferred(rpg, monkeypatch):
    async def read(attachment):
        await asyncio.sleep(0.05)
        return b"name,profile\nVale,Sergeant"

    monkeypatch.setattr(responder, "PATIENCE", 0.01)
    monkeypatch.setattr(discord.Attachment, "read", read)
    reply = await bring(rpg, "ann", "slow")
    assert reply.result.response is None  # the placeholder has gone, and the card came as a follow-up
    assert text_of(messages(rpg)[-1]).startswith("### Ann imports 1 piece\n")


async def test_hidden_pieces_reach_no_player_by_any_route(rpg):
    assert (await bring(rpg, "gm", AMBUSH)).private
    await bring(rpg, "ann", "name,profile\nMine,Green squad")
    assert (await rpg.play("gm: /roster reset side:Ambush")).private
    await rpg.play("gm: /roster reset")
    listing, export = await rpg.play("ann: /roster list"), await rpg.play("ann: /roster export")
    assert listing.headline == "Roster: 2 pieces"
    assert "Left out: 1 piece " in export.text
    seen = [listing.text, export.files, await rpg.entries("ann"), [text_of(message) for message in messages(rpg)]]
    assert "Lurker" not in str(seen)
    assert "Ambush" not in str(seen)
    assert "isn't one of the sides" in (await rpg.play("ann: /roster reset side:Ambush")).text
    assert "Lurker · hidden" in (await rpg.play("gm: /roster list")).text


@pytest.mark.parametrize("form", ["toml", "csv"])
async def test_two_hundred_long_names_page_and_travel_to_another_table(rpg, form):
    wanted = [f"{number:_<32}" for number in range(200)]
    await bring(rpg, "gm", "name,profile,side\n" + "".join(f"{name},Green squad,{name}\n" for name in wanted))
    pages = [await rpg.play("ann: /roster list")]
    while "Next" in pages[-1].controls:
        pages.append(await rpg.press("ann", "Next", on=pages[-1]))
    listed = "\n".join(page.text for page in pages).replace("\\", "")
    assert all(f"\n● {name} · " in listed for name in wanted)
    [file] = (await rpg.slash("gm", "roster export", format=form)).files.items()
    await rpg.slash("gm", "session start", where="other")
    assert not (await rpg.slash("gm", "roster import", where="other", file=file)).files
    assert await rpg.piece_names("other") == wanted


async def test_the_template_is_for_the_tables_game_unless_another_is_named(club):
    await club.play("ann: /session start game:stargrunt")
    assert list((await club.play("ann: /roster template")).files) == ["stargrunt.toml"]
    assert list((await club.play("ann: /roster template game:tactical format:csv")).files) == ["tactical.csv"]


async def test_the_gm_resets_one_side_or_all(rpg):
    await bring(rpg, "ann", "name,profile,side,wounds deep,weapons\nVale,Soldier,North,1,assault rifle (ammo 3)")
    await bring(rpg, "ann", "name,profile,side,dead\nB,Green squad,South,2")
    assert "Only the GM" in (await rpg.play("ann: /roster reset")).text
    assert (await rpg.play("gm: /roster reset side:north")).headline == "Gm resets side North"
    vale = await rpg.piece("Vale")
    assert (vale.wounds.deep, vale.weapons[0].ammo, (await rpg.piece("B")).dead) == (0, 40, (2,))
    await rpg.play("gm: /roster reset")
    assert (await rpg.piece("B")).dead == ()


@pytest.mark.parametrize("command", ["list", "export"])
async def test_an_empty_table_says_how_to_fill_it(club, command):
    assert "/roster import" in (await club.play(f"ann: /roster {command}")).text
