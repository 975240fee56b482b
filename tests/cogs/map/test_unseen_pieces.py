"""At an open table under fog, nothing that the channel reads names or counts a piece that it doesn't know."""

import pytest

pytestmark = pytest.mark.usefixtures("ridge")


async def roster(club, who):
    return (await club.play(f"{who}: /roster list")).text


async def test_a_piece_that_is_added_is_known_to_its_own_side_alone(club):
    assert (await club.play("bob: /add vehicle name:Lurker profile:Hunter")).private
    assert (await club.slash("bob", "roster import", file=("more.csv", b"name,profile\nSkulker,Hunter"))).private
    for name in ("Lurker", "Skulker"):
        assert name in await roster(club, "bob")
        assert name not in await roster(club, "ann") + str(await club.entries("ann"))
    assert "Lurker" not in await club.suggest("ann", "show", "piece", "")


@pytest.mark.parametrize("line", ["/map reveal piece:Lurker", "/attack attacker:Lurker target:Hunter range:2"])
async def test_off_the_map_it_is_shown_by_its_owner_or_by_acting(club, line):
    await club.play("bob: /move piece:Zebulon to:A4\nbob: /add vehicle name:Lurker profile:Hunter")
    assert "Lurker" not in await roster(club, "ann")
    await club.play(f"bob: {line}")
    assert "Lurker" in await roster(club, "ann")


async def test_a_new_map_shows_nothing_new_until_pieces_meet_on_it(club):
    await club.play("gm: /map new land:blank\ngm: /map new land:blank width:5 height:5")
    assert "Zebulon" not in await roster(club, "ann") + (await club.play("gm: /board")).text
    await club.play("ann: /map place piece:Hunter hex:A1\nbob: /map place piece:Zebulon hex:A2")
    assert "Zebulon" in await roster(club, "ann")


async def test_a_new_map_renames_nobody_for_an_unseen_namesake(club):
    await club.play("bob: /edit piece:Zebulon field:name value:Hunter 1\ngm: /map new")
    assert [piece.name for piece in (await club.state()).pieces.values()] == ["Hunter 1", "Hunter 1"]


@pytest.mark.parametrize("options", ["dice:3", "dice:notice", "dice:3 who:North, South"])
async def test_a_call_reads_the_same_however_many_pieces_are_unseen(club, options):
    first = await club.play(f"gm: /call {options}")
    second = await club.play(f"bob: /add vehicle name:Lurker profile:Hunter\ngm: /call {options}")
    assert (first.text, list(first.controls)) == (second.text, list(second.controls))
    assert list(first.controls) == ["Roll: Ann", "Roll: Bob"]


async def test_an_unseen_piece_answers_a_call_under_its_owners_name(club):
    reply = await club.play("gm: /call dice:notice vs:4\nbob: [Roll: Bob]", roll="6 2")
    assert "Zebulon" in reply.text
    assert "Bob **succeeds by 2" in club.posts("table")[-1]
    assert "Zebulon" not in "".join(club.posts("table"))
