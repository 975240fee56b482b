"""A call's card gathers its results, and stays true when they change."""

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


async def test_a_call_gathers_its_results_on_one_card(bar):
    await bar.play("gm: /call dice:notice vs:4")
    assert "is Vale's" in (await bar.play("bob: [Roll: Vale]")).text
    await bar.play("ann: [Roll with a bought die…] Vale, with a chip", roll="5")
    await bar.play("restart\nbob: [Roll: Okoro]", roll="3 6")
    [card] = [post for post in bar.posts("table") if "calls for Notice" in post]
    assert "Vale **succeeds by 2" in card and "Okoro **fails by 2" in card
    assert await bar.chips("ann") == 0


async def test_a_hidden_call_shows_results_only_to_the_gm_and_the_roller(bar):
    await bar.play("gm: /call dice:notice vs:4 hidden:True\nann: [Roll: Vale]", roll="6 6")
    assert "Vale has rolled" in bar.posts("table")[-1] and "against" not in bar.posts("table")[-1]
    assert "succeeds by 3" in (await bar.play("gm: [Results]")).text
    assert "succeeds" not in (await bar.play("bob: [Results]")).text
    assert "Only the GM" in (await bar.play("bob: /call dice:notice")).text
