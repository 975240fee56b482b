"""News that the channel may not hear reaches a piece's player once, in private, and says what happened."""

import pytest

from tests.cogs.map.test_fog_of_war import public, ridge  # noqa: F401


@pytest.mark.parametrize(("scenario", "turns"), [("patrol", 5), ("checkpoint", 2)])
async def test_the_computers_sealed_orders_are_no_news_and_the_turn_card_comes(club, scenario, turns):
    await club.play(f"ann: /battle start scenario:{scenario} computer:veteran")
    await club.play("ann: /combat next\n" * turns)
    assert (await club.state()).round
    posts = club.posts("table")
    assert [post for post in posts if "news" in post] == []
    assert "Over to Ann" in posts[-1]


async def test_initiative_that_is_rolled_out_of_sight_is_not_counted_in_public(ridge):  # noqa: F811
    await ridge.play("""
        gm: /settings name:turns value:kept
        gm: /combat start
        ann: /combat next
        bob: /combat next""")
    assert [post for post in ridge.posts("table") if "news" in post] == []


@pytest.fixture
async def ambushed(ridge):  # noqa: F811
    """A third side sees nothing, so the channel doesn't hear of two shots at Ann's Hunter."""
    await ridge.play("""
        cy: /add vehicle name:Jäger side:East
        gm: /map paint hexes:C1-C8 terrain:impassable
        cy: /map place piece:Jäger hex:D8
        bob: /move to:A4 actions:2""")
    for _ in range(2):
        assert public(await ridge.play("bob: /attack target:Hunter", attack="2 2", defence="6 6")) == []
    return ridge


async def test_an_attack_that_the_channel_cant_see_is_told_to_its_target_alone_and_once(ambushed):
    assert "misses Hunter" not in (await ambushed.play("cy: /chip list")).text
    await ambushed.restart()
    reply = await ambushed.play("ann: /roll dice:2")
    [news] = [text for message, text in zip(reply.messages, reply.texts, strict=True) if message.ephemeral]
    assert news.count("misses Hunter 1") == 2
    assert "misses Hunter" not in "".join([(await ambushed.play("ann: /roll dice:2")).text, *ambushed.posts("table")])
