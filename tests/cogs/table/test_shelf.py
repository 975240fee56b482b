"""The shelf keeps characters across tables, and asks before a namesake is lost or doubled."""

import json

import pytest

from bot.app import shelf


@pytest.fixture
async def saved(rpg):
    await rpg.play("ann: /add character name:Vale agi:2\n/character save")
    return rpg


async def agility_on_the_shelf(club):
    return [piece.agi for piece in await shelf.saved(club.bot.service, club.id("ann"))]


async def test_saving_another_character_of_that_name_asks_first(saved):
    asked = await saved.play("ann: /remove piece:Vale\n/add character name:vale agi:-1\n/character save")
    assert asked.private
    assert "already has a character called Vale" in asked.text
    assert await agility_on_the_shelf(saved) == [2]
    await saved.play("restart\nann: [Replace Vale]")
    assert await agility_on_the_shelf(saved) == [-1]


async def test_saving_the_same_character_again_doesnt_ask(saved):
    await saved.play("ann: /edit piece:Vale field:agi value:3\n/character save")
    assert await agility_on_the_shelf(saved) == [3]


async def test_saving_a_draft_asks_too(saved):
    await saved.play("ann: /character new\n{Name: Vale; Attributes: agi 1}\n[Save to shelf]")
    assert await agility_on_the_shelf(saved) == [2]
    await saved.play("ann: [Replace Vale]")
    assert await agility_on_the_shelf(saved) == [1]


async def test_loading_one_who_is_here_asks_first(saved):
    assert "Vale is already at this table" in (await saved.play("ann: /character load name:Vale")).text
    assert len((await saved.state()).pieces) == 1
    await saved.play("ann: [Add another]")
    assert [piece.name for piece in (await saved.state()).pieces.values()] == ["Vale", "Vale 1"]


async def test_the_shelf_gives_a_copy_at_another_table_after_a_restart(bar):
    await bar.play("ann: /character save\ngm: /damage piece:Vale amount:200\nrestart")
    await bar.slash("ann", "session start", where="other", role="player")
    await bar.slash("ann", "character load", where="other", name="vale")
    [copy] = (await bar.state("other")).pieces.values()
    assert (copy.name, copy.agi, copy.out_of_action) == ("Vale", 2, None)
    assert await bar.suggest("ann", "character load", "name") == ["Vale"]
    assert "empty" in (await bar.play("bob: /character load name:Vale")).text
    assert "belongs to Ann" in (await bar.play("bob: /character save piece:Vale")).text
    assert "empty" in (await bar.play("ann: /character delete name:Vale\n/character list")).text


async def test_the_shelf_holds_fifty(rpg):
    await rpg.play("ann: /add character name:Soldier count:51")
    for number in range(1, 51):
        await rpg.slash("ann", "character save", piece=f"Soldier {number}")
    assert "is full" in (await rpg.play("ann: /character save piece:Soldier 51")).text
    assert "in place of" in (await rpg.slash("ann", "character save", piece="Soldier 50")).text
    assert (await rpg.play("ann: /character list")).headline == "Your shelf: 50 of 50"


async def test_export_and_erasure_cover_the_shelf_and_notes(bar):
    exported = await bar.play("ann: /character save\n/privacy export")
    [content] = exported.files.values()
    assert [line["shelf"]["name"] for line in map(json.loads, content.splitlines()) if "shelf" in line] == ["Vale"]
    assert "empty" in (await bar.play("ann: /privacy forget\n[Forget me]\n/character list")).text
    assert "Tall" not in (await bar.state()).model_dump_json()
