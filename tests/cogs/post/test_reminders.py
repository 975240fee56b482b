"""With no clock, only getting on with the game holds off a claim."""

import pytest

from tests.cogs.battle.test_battles import DAY, begin

ALMOST_A_DAY = DAY - 3600
PAIR = ("North Hunter E1 S", "North Iguana C1 S", "South Jäger E8 N")


async def may_claim(club):
    return "Claim the win" in (await club.play("bob: /battle status")).controls


@pytest.mark.parametrize(
    ("fidgets", "says"),
    [(["/sensors on", "/sensors off"], "sensors"), (["/move to:E2\n/undo"] * 2, "Undone")],
    ids=["a free order", "an order and its undo"],
)
async def test_what_can_be_done_over_and_over_doesnt_put_off_the_claim_for_ever(club, fidgets, says):
    await begin(club, settings='{ command-points = "addenda", fog = "off" }')
    await club.play("bob: /combat next")  # which is refused if Ann has won the initiative
    headlines = []
    for fidget in fidgets * 4:
        await club.wait(ALMOST_A_DAY)
        headlines.append((await club.play(f"ann: {fidget}")).headline)
    assert all(says in headline for headline in headlines[:3])
    assert await may_claim(club)


async def test_a_player_who_plays_a_unit_every_other_day_cant_be_claimed_against(club):
    await begin(club, *PAIR)
    for order in ("/move piece:Hunter 1 to:E2", "[Take turn]\n[Done]", "/move piece:Iguana 1 to:C2"):
        await club.wait(2 * DAY + 60)
        assert not await may_claim(club)
        await club.play(f"ann: {order}")
    await club.wait(3 * DAY + 60)
    assert await may_claim(club)


async def test_nobody_is_told_that_the_computer_may_claim_the_win(club):
    await club.play("ann: /battle start scenario:duel computer:rookie")
    await club.wait(3 * DAY + 60)
    last = club.posts("table")[-1]
    assert "the last reminder" in last and "claim" not in last


async def test_a_plan_that_hands_the_turn_straight_back_doesnt_put_off_the_claim(club):
    await begin(club, settings='{ command-points = "addenda", fog = "off" }')
    await club.play("bob: /combat next\nann: /combat next\nann: /turn\nann: [Plan ahead]\nann: [Send orders]")
    await club.play("bob: /combat next")
    for _ in range(3):
        assert not await may_claim(club)
        await club.wait(ALMOST_A_DAY + 1800)
        await club.play("ann: /turn\nann: [Change orders]\nann: [More…] Sensors\nann: [Sensors and ECM…] switches")
        await club.play("ann: [Send orders]")
    await club.wait(2 * 3600)
    assert await may_claim(club)
