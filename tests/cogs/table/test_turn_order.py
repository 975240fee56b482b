"""Moving a fight on, when turns are free."""

import pytest

TIED = {"unused": "1>1"}  # once any dice are dictated, initiative shows 3s


@pytest.fixture
async def trio(rpg):
    await rpg.play("ann: /add character name:Vale\nbob: /add character name:Kai\ngm: /add character name:Thug")
    return rpg


async def test_of_two_players_who_end_the_round_together_the_second_is_asked(club):
    await club.play("ann: /session start game:tactical\nbob: /session join")
    await club.play("ann: /add vehicle name:Hunter\nbob: /add vehicle name:Jäger\nann: /combat start")
    await club.play("ann: /combat round")
    asked = await club.play("bob: /combat round")
    assert (asked.private, "Ann has just moved on to round 2" in asked.text, (await club.state()).round) == (
        True,
        True,
        2,
    )
    await club.play("bob: [End round 2]")
    assert (await club.state()).round == 3


async def test_a_tie_on_initiative_follows_a_stated_rule(trio):
    order = (await trio.play("gm: /combat start", **TIED)).text
    assert "On a tie, whoever joined the table first goes first." in order
    assert order.index("Vale") < order.index("Kai") < order.index("Thug")


async def test_removing_the_piece_whose_turn_it_is_pings_the_next_player(trio):
    await trio.play("gm: /combat start", **TIED)
    removed = await trio.play("gm: /remove piece:Vale")
    assert f"<@{trio.id('bob')}>" in removed.text


async def test_somebody_who_is_forgotten_is_never_mentioned_and_gets_no_second_chip(trio):
    await trio.play("ann: /privacy forget\nann: [Forget]")
    cards = [await trio.play(f"gm: /combat {step}") for step in ("start", "next", "next", "next")]
    assert not [card.text for card in cards if "forgotten-" in card.text or trio.id("ann") in card.text]
    await trio.play("ann: /session join")
    assert await trio.chips("ann") == 0


@pytest.mark.parametrize("turns", ["free", "kept"])
async def test_a_bystander_rolls_no_initiative(bar, turns):
    await bar.play(f"gm: /settings name:turns value:{turns}\n/add character name:Thug\n/combat start who:Players, Thug")
    assert [piece.name for piece in (await bar.state()).pieces.values() if piece.initiative is None] == ["Barkeep"]
