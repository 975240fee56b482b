import pytest


@pytest.fixture
async def mapped(rpg):
    await rpg.play("""
        gm: /map new land:blank width:2 height:2
        ann: /add vehicle name:Rover profile:Hunter
        ann: /map place piece:Rover hex:A1""")
    return rpg


async def where(club):
    return str((await club.state()).position(await club.piece("Rover")).hex)


@pytest.mark.parametrize("terrain", ["impassable", "water"])
async def test_it_asks_and_then_moves_the_piece(mapped, terrain):
    asked = await mapped.play(f"gm: /map paint hexes:A1 A2 terrain:{terrain}")
    assert asked.private and "Rover from A1 to B1" in asked.text
    assert await where(mapped) == "A1"
    assert "Rover is moved to B1" in (await mapped.play("gm: [Paint and move]")).text
    assert await where(mapped) == "B1"


async def test_ground_that_it_can_stand_on_needs_no_question(mapped):
    assert (await mapped.play("gm: /map paint hexes:A1 terrain:jungle")).headline == "1 hex painted"


async def test_leaving_it_nowhere_to_go_is_refused(mapped):
    assert "nowhere to stand" in (await mapped.play("gm: /map paint hexes:A1-B2 terrain:impassable")).text


async def test_a_hidden_piece_is_moved_without_the_channel_hearing_of_it(mapped):
    reply = await mapped.play("""
        ann: /map hide piece:Rover
        gm: /map paint hexes:A1 A2 terrain:impassable
        gm: [Paint and move]""")
    assert "Rover" not in reply.text
    assert await where(mapped) == "B1"
