import pytest


async def test_a_reroll_adds_one_face(rpg):
    await rpg.play("ann: /roll dice:3 vs sil2", roll="4 1>2>6 4", against="3 3")
    await rpg.play("gm: /chip award player:ann\nann: [Re-roll a die]\nann: [Re-roll a die]")
    reply = await rpg.play("bob: /stats player:ann")
    assert reply.text.startswith("### Too few to tell\nAnn has rolled 5 dice in session 1.")
    assert "[1] ×1 · [2] ×1 · [3] ×0 · [4] ×2 · [5] ×0 · [6] ×1" in reply.text
    assert "average 3.40, expected 3.50" in reply.text
    assert "The table has rolled 7 dice" in (await rpg.play("bob: /stats")).text


async def test_the_farthest_reroll_still_counts_once(rpg):
    await rpg.play("ann: /roll dice:3", roll="4 1>2 4")
    await rpg.play("gm: /log note text:time passes\n" * 19)
    assert "re-rolls" in (await rpg.play("ann: /chip spend use:reroll")).text
    assert "rolled 4 dice" in (await rpg.play("ann: /stats")).text


async def test_a_pieces_dice_are_its_owners(rpg):
    await rpg.play("ann: /roll dice:dodge piece:Soldier\ngm: /roll dice:small arms piece:Soldier 1")
    assert "Ann has rolled 3 dice" in (await rpg.play("ann: /stats player:ann")).text
    assert (await rpg.play("ann: /stats player:gm")).headline == "No dice yet"


async def test_hidden_dice_count_only_for_those_who_may_read_them(rpg):
    await rpg.play("ann: /roll dice:2\nann: /roll dice:3 hidden:true")
    for reader, dice in {"ann": 5, "gm": 5, "bob": 2}.items():
        reply = await rpg.play(f"{reader}: /stats player:ann")
        assert f"rolled {dice} dice" in reply.text
        assert reply.private


@pytest.mark.parametrize(
    ("counts", "verdict", "how_often"),
    [
        ((7, 3, 5, 5, 6, 4), "Nothing unusual", "about 85% of the time"),  # χ² 2
        ((12, 2, 3, 3, 5, 5), "A little unusual", "about 1 time in 50"),  # χ² 13.2
        ((20, 2, 2, 2, 2, 2), "Very unusual", "less than 1 time in 1,000"),  # χ² 54
    ],
)
async def test_the_verdict(rpg, counts, verdict, how_often):
    await rpg.play("ann: /roll dice:30", roll="".join(f"{face} " * count for face, count in enumerate(counts, 1)))
    reply = await rpg.play("ann: /roll dice:d100\nann: /stats")
    assert reply.headline == verdict
    assert f"{how_often}. That leaves out the d100" in reply.text


async def test_an_earlier_session(rpg):
    await rpg.play("ann: /roll dice:2\ngm: /session end\ngm: /session start")
    assert "rolled 2 dice in session 1" in (await rpg.play("ann: /stats session:1")).text
    assert "none in session 2" in (await rpg.play("ann: /stats")).text


async def test_with_no_log(club):
    assert "/session start" in (await club.play("ann: /stats")).text
