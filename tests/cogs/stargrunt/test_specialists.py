"""Snipers, mines, casevac and smoke, typed and by taps."""

from tests.support.battles import mission_text

GROUND = "\n".join(["........."] * 6 + ["ccc.c.ccc"] * 3)


async def test_a_hidden_snipers_shot_is_public_and_doesnt_name_it(war):
    await war.play("ann: /add squad name:Zyxor profile:Regular sniper hidden:True")
    dice = {"quality": "d8 5", "rifle": "d10 4", "range": "d4 3", "impact": "d10 7", "armor": "3", "confidence": "d8 8"}
    shot = await war.play("ann: /fire shooter:Zyxor target:Foe range:12 figure:8", **dice)
    assert not shot.private and "A hidden sniper fires at Foe: 1 dead" in shot.text and "SAW gunner 8" in shot.text
    assert "Zyxor" not in shot.text + (await war.play("bob: /log show")).text
    assert (await war.play("ann: /sniper switch", reaction="d8 3")).private
    await war.play("ann: /combat round")
    assert "Zyxor is seen" in (await war.play("ann: /sniper switch", reaction="d8 1")).text
    hidden = await war.play("ann: /sniper hide cover:soft", reaction="d8 5")
    assert "Zyxor hides again" in hidden.text and not hidden.private
    assert "bands of 16″" in (await war.play("ann: /show piece:Zyxor")).text


async def test_mines_and_casevac_without_a_map(war):
    dice = {"mines": "d8 3 2 3 3 3 3 3 3", "impact": "d10 5", "armor": "4", "confidence": "d8 1"}
    assert "Alpha sets off mixed mines: 1 wounded" in (await war.play("ann: /mines enter squad:Alpha", **dice)).text
    assert "immobilised" in (await war.play("bob: /mines enter squad:Tank preview:True")).text
    await war.play("ann: /squad treat squad:Alpha", treatment="3")
    assert "gets through" in (await war.play("ann: /casevac call squad:Alpha", communication="d8 3")).text
    await war.play("ann: /combat round")
    assert "Casevac 1 loads 1 wounded from Alpha" in (await war.play("ann: /casevac load squad:Alpha")).text
    left = await war.play("ann: /casevac leave", scoped_evacuation="6")
    assert "leaves with 1 wounded" in left.text and "rises from Shaken" in left.text
    assert "Alpha lays smoke" in (await war.play("ann: /smoke unit:Alpha")).text


async def test_a_battle_by_taps(club):
    sniper = 'profile = "Elite sniper"; side = "South"; name = "Eye"; hex = "E8"; hidden = true'
    keys = {"game": "stargrunt", "terrain": GROUND, "support": "{ South = { mines = 2 } }"}
    text = mission_text(sniper, pieces=["North Regular_squad E1"], edges='{ North = "N", South = "S" }', **keys)
    await club.slash("bob", "battle start", file=("nest.toml", text), side="South", opponent="ann")
    await club.play("ann: [Accept]")
    assert (await club.play("bob: /mines lay hex:E4")).private
    assert "You have 1 minefield to lay" in (await club.play("bob: /turn")).text
    assert "Lay mines at…" in (await club.play("bob: [Pick a site]")).controls
    await club.play("bob: [Back]\nbob: [Lay them for me]\nann: /orders first:me\nbob: /orders first:them")
    assert "inefield" not in (await club.play("ann: /map show")).text
    await club.play("ann: /squad move squad:Regular to:E4", mines="d8" + " 8" * 8)
    assert any("runs into mines at E3" in reply.text for reply in club.replies)
    await club.play("ann: /combat next")
    panel = await club.play("bob: /turn")
    more = [option["label"] for option in panel.controls["More…"][1]["options"]]
    assert "Smoke…" in more and any(label.startswith("Switch to its dummy") for label in more)
    await club.press("bob", "Attack…", panel.controls["Attack…"][1]["options"][0]["label"], on=panel)
    assert any("fires at Regular squad" in reply.text for reply in club.replies)
