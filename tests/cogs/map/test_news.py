"""News that the channel may not hear reaches a piece's player once, in private, and says what happened."""

import pytest

from tests.support.channels import public
from tests.support.ridge_battle import RIDGE


async def test_the_computers_sealed_orders_are_no_news_and_the_turn_card_comes(club):
    await club.play("ann: /battle start scenario:patrol computer:veteran")
    await club.play("ann: /combat next\n" * 5)
    assert (await club.state()).round
    posts = club.posts("table")
    assert [post for post in posts if "news" in post] == []
    assert "Over to Ann" in posts[-1]


async def test_initiative_that_is_rolled_out_of_sight_is_told_to_its_roller_and_not_counted_in_public(rpg):
    await rpg.slash("gm", "map import", file=("ridge.toml", RIDGE))
    await rpg.play("""
        gm: /settings name:fog value:on
        gm: /settings name:turns value:kept
        ann: /add character name:Vale profile:Soldier side:North
        bob: /add character name:Rook profile:Soldier side:South
        ann: /map place piece:Vale hex:A2
        bob: /map place piece:Rook hex:A7
        gm: /combat start""")
    assert [post for post in rpg.posts("table") if "news" in post] == []
    reply = await rpg.play("ann: /chip list")
    assert (reply.messages[-1].ephemeral, "Vale" in reply.texts[-1], "Rook" in reply.text) == (True, True, False)


@pytest.fixture
async def ambushed(ridge):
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
