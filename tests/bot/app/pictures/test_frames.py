"""What a battle stores for its replay, and what its pictures gain."""

import pytest

from cogs.shared.map_picture import picture_of
from rules.engine.viewing import view_of
from tests.support.ridge_battle import ridge_battle


@pytest.fixture
async def crest(club, monkeypatch):
    return await ridge_battle(club, monkeypatch)


async def stored(club):
    """How many frames each viewpoint has."""
    rows = await club.bot.service.database.read("SELECT viewpoint, count(*) FROM frames GROUP BY 1")
    return {{"": "channel", " ": "whole"}.get(viewpoint, viewpoint): count for viewpoint, count in rows}


async def test_a_step_adds_a_frame_only_where_it_changed_the_picture(crest):
    await crest.play("bob: /move to:A6")  # which begins round 1, for everybody
    await crest.play("bob: /move to:A5\nbob: /roll dice:2d6\ngm: /chip award player:ann")
    assert await stored(crest) == {"whole": 3, "South": 3, "North": 2, "channel": 2}


async def test_undo_drops_a_steps_frames(crest):
    await crest.play("bob: /move to:A6\nbob: /undo")
    assert await stored(crest) == {"whole": 1, "South": 1, "North": 1, "channel": 1}


async def test_undoing_a_battles_start_leaves_nothing_of_it(crest):
    await crest.play("gm: /undo")
    assert await crest.bot.service.database.read("SELECT 1 FROM battles UNION SELECT 1 FROM frames") == []


@pytest.mark.parametrize("ending", ["end", "leave"])
async def test_a_finished_battle_keeps_only_the_whole_and_later_play_adds_nothing(crest, ending):
    await crest.play(f"bob: /move to:A6\ngm: /log note text:{ending}\ngm: /map new")
    assert await stored(crest) == {"whole": 2}


async def test_objectives_are_on_the_map_and_in_its_text(crest):
    reply = await crest.play("cy: /map show")
    assert ("Objectives · C4" in reply.text, "deployment" in reply.text) == (True, False)
    assert list(map(str, picture_of(view_of(await crest.state())).objectives)) == ["C4"]


async def test_a_player_who_is_deploying_is_shown_their_own_zone(club, monkeypatch):
    await ridge_battle(club, monkeypatch, stage="deploying")
    assert "Your deployment zone · A7-D8 · along the south edge" in (await club.play("bob: /map show")).text
    zones = {who: picture_of(view_of(await club.state(), club.id(who))).reach for who in ("ann", "cy")}
    assert (sorted(map(str, zones["ann"])), zones["cy"]) == (["A1", "A2", "B1", "B2", "C1", "C2", "D1", "D2"], ())
