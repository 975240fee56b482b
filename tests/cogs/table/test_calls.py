"""A call's card stays true when its results change."""

import pytest


@pytest.fixture
async def called(rpg):
    await rpg.play("gm: /call dice:2 vs:4\nann: [Roll: Ann]", roll="1>6 2")
    return rpg


def card(club):
    [found] = [post for post in club.posts("table") if "calls for" in post]
    return found


@pytest.mark.parametrize("first", ["", "restart\n"])
@pytest.mark.parametrize("reroll", ["[Re-roll a die]", "/chip spend use:reroll"])
async def test_a_reroll_updates_it(called, first, reroll):
    assert "Ann **fails by 2" in card(called)
    await called.play(f"{first}ann: {reroll}")
    assert "Ann **succeeds by 2" in card(called)


async def test_an_undone_roll_is_waited_for_again(called):
    await called.play("gm: /undo")
    assert "Waiting for Ann" in card(called)
