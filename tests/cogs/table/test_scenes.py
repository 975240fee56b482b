"""Scenes put a cast, a map and a combat aside."""


async def test_each_scene_has_its_own_cast_map_and_combat(bar):
    await bar.play(
        "gm: /map new width:8 height:8 seed:a\n/map place piece:Vale, Barkeep hex:C3\n/combat start\n/combat round"
    )
    before = await bar.state()
    await bar.play("gm: /scene name:Ambush\n/add character name:Soldier")
    now = await bar.state()
    assert (await bar.piece_names(), now.map, now.round, (await bar.piece("Vale")).initiative) == (
        ["Vale", "Okoro", "Soldier 1"],
        None,
        0,
        None,
    )
    assert "Barkeep" not in await bar.suggest("gm", "show", "piece")
    assert "Barkeep" not in (await bar.play("gm: /combat start")).text
    assert await bar.suggest("ann", "scene", "name") == []
    await bar.play("gm: /remove piece:Okoro\nrestart\ngm: /scene name:the BAR")
    back = await bar.state()
    assert (await bar.piece_names(), back.round, back.map.positions) == (["Vale", "Barkeep"], 2, before.map.positions)
    assert back.pieces == {key: before.pieces[key] for key in back.pieces}


async def test_a_scene_can_be_undone_and_dropped(bar):
    await bar.play("gm: /scene name:Road\n/undo")
    assert "Barkeep" in await bar.piece_names()
    await bar.play("gm: /scene name:Road\n/scene name:The bar drop:True\n/scene name:The bar")
    assert await bar.piece_names() == ["Vale", "Okoro"]


async def test_the_next_session_says_how_to_leave_last_weeks_extras_behind(bar):
    assert "Still here from last time: Barkeep" in (await bar.play("gm: /session end\n/session start")).text
