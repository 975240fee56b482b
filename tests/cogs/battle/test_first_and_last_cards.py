"""What a battle's first card offers, and what its last says when it ends before the fighting."""

from tests.support.battles import mission_text

SCOUT = 'profile = "Cheetah"; name = "Scout"; side = "North"; hex = "C1"; player = 2'


async def test_a_teammate_joins_by_a_button_and_gets_their_piece(club):
    opening = await club.slash("ann", "battle start", file=("team.toml", mission_text(SCOUT)), side="North")
    assert [label for label in opening.controls if "team" in label] == ["Join North's team"]
    await club.play("bob: [Join]\ncy: [Join North's team]\nann: [Agree]")
    assert (await club.piece("Scout")).owner == club.id("cy")


async def test_a_challenge_names_whom_it_is_for_and_its_objectives_once(club):
    briefing = (await club.play("ann: /battle start scenario:duel opponent:bob")).texts[0]
    assert ("**South** · kept for Bob" in briefing, briefing.count("Objectives")) == (True, 1)


async def test_a_battle_that_is_given_up_before_it_begins_says_who_gave_it_up(club):
    await club.play("ann: /battle start scenario:patrol\nbob: [Join]\nbob: /battle concede")
    assert "South concedes.\nNo shot was fired." in (await club.play("bob: [Concede]")).text
