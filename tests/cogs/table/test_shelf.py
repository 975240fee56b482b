"""Saving and loading ask before a namesake is lost or doubled."""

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
