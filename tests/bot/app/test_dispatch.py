"""Requests that wait for an answer: a session to start, an idle one, another player's agreement, a menu."""

import pytest

from bot.practice.inputs import Impossible

HOUR = 3600


@pytest.fixture
async def duel(club):
    """Two players and no GM."""
    await club.play("ann: /session start tactical\nbob: /session join")
    return club


@pytest.mark.parametrize(("button", "gm"), [("Start as GM", True), ("Start as player", False)])
async def test_a_game_command_offers_a_session_and_is_then_carried_out(club, button, gm):
    offer = await club.play("ann: /roll dice:dodge piece:Soldier")
    assert (offer.private, list(offer.controls)) == (True, ["Start as GM", "Start as player"])
    reply = await club.play(f"restart\nann: [{button}]")
    assert "Session 1 begins" in reply.texts[-2]
    assert "Soldier 1 rolls" in reply.texts[-1]
    assert (await club.state()).seat(club.id("ann")).gm == gm
    with pytest.raises(Impossible):
        await club.press("ann", button)


async def test_a_refusal_after_the_start_leaves_the_session_running(club):
    reply = await club.play("ann: /chip spend use:dice count:3\n[Start as player]")
    assert (reply.messages[-1].ephemeral, await club.chips("ann")) == (True, 1)


async def test_joining_where_there_is_no_session_ends_with_its_start(club):
    assert "begins" in (await club.play("ann: /session join\n[Start as player]")).texts[-1]


async def test_whoever_is_second_to_start_joins_the_first(club):
    await club.play("ann: /log note text:one\nbob: /log note text:two\nbob: [Start as GM]\nann: [Start as GM]")
    table = await club.state()
    assert (table.sessions_played, table.gms, table.session.players) == (1, [club.id("bob")], [club.id("ann")])


async def test_after_twelve_idle_hours_a_new_session_is_offered(rpg):
    await rpg.wait(12 * HOUR - 60)
    assert not (await rpg.play("gm: /chip award ann count:4")).private
    await rpg.wait(12 * HOUR)
    offer = await rpg.play("restart\nann: /chip spend use:dice")
    assert list(offer.controls) == ["Carry on", "Start as player", "Start as GM"]
    reply = await rpg.play("ann: [Start as player]")
    assert ("Session 1 has lapsed" in reply.text, "session-1.md" in reply.files) == (True, True)
    assert ((await rpg.state()).session.number, await rpg.chips("ann")) == (2, 0)


async def test_a_session_that_is_carried_on_keeps_its_chips_and_asks_no_more(rpg):
    await rpg.wait(13 * HOUR)
    await rpg.play("ann: /roll dice:2\n[Carry on]")
    await rpg.wait(100 * HOUR)
    assert "re-rolls" in (await rpg.play("ann: [Re-roll a die]")).text


async def test_undo_after_a_pause_takes_back_the_change_before_it(rpg):
    await rpg.play("gm: /chip award ann")
    await rpg.wait(13 * HOUR)
    await rpg.play("gm: /undo\n[Carry on]")
    assert await rpg.chips("ann") == 1


async def test_another_seated_player_must_agree(duel):
    asked = await duel.play("ann: /settings name:night value:on")
    assert (asked.headline, asked.private) == ("Ann asks to set night to on", False)
    assert "Another player" in (await duel.play("ann: [Agree]")).text
    assert "Only somebody at this table" in (await duel.play("cy: [Agree]")).text
    assert (await duel.state()).settings.night == "off"
    assert "Agreed by Bob" in (await duel.play("restart\nbob: [Agree]")).text
    assert ((await duel.state()).settings.night, asked.controls) == ("on", {})
    assert (await duel.entries("bob"))[-1]["actor"] == duel.id("ann")


@pytest.mark.parametrize(("who", "verb"), [("bob", "declines Cy's request"), ("cy", "withdraws")])
async def test_a_request_can_be_declined_or_withdrawn(duel, who, verb):
    assert verb in (await duel.play(f"cy: /session gm cy\n{who}: [Decline]")).text
    assert (await duel.state()).gms == []


async def test_agreement_can_come_the_next_day(duel):
    await duel.play("ann: /settings name:night value:on")
    await duel.wait(20 * HOUR)
    await duel.play("bob: [Agree]\nbob: [Carry on]")
    assert (await duel.state()).settings.night == "on"


async def test_what_is_agreed_is_done_to_the_piece_that_was_named(duel):
    await duel.play("ann: /roll dice:dodge piece:Soldier\n/edit piece:sol field:agi value:2")
    await duel.play("ann: /roll dice:dodge piece:new Soldier")
    assert "Corrected: Soldier 1" in (await duel.play("bob: [Agree]")).text


async def test_whoever_agrees_learns_nothing_of_a_hidden_piece(duel):
    await duel.play("ann: /roll dice:dodge piece:Soldier\n/edit piece:sol field:hidden value:yes\nbob: [Agree]")
    start = len(duel.replies)
    await duel.play("ann: /edit piece:sol field:name value:Lurker\nbob: [Agree]")
    await duel.play("ann: /edit piece:lur field:agi value:2\nann: /remove lur\nbob: [Agree]\nbob: /log show")
    assert not [reply.text for reply in duel.replies[start:] if "Lurker" in reply.text and reply.to == "bob"]
    assert "Soldier 1" not in duel.replies[start + 1].text
    assert "name, Soldier 1 → Lurker" in (await duel.play("ann: /log show")).text


async def test_a_refusal_after_agreement_goes_to_the_asker(duel):
    await duel.play("ann: /roll dice:dodge piece:Soldier\n/edit piece:sol field:agi value:2\n/remove sol")
    assert "press Continue" in (await duel.play("bob: [Agree]")).text
    assert "for Ann to answer" in (await duel.play("bob: [Continue]")).text
    assert "no longer on the table" in (await duel.play("ann: [Continue]")).text


async def test_an_unclear_name_gets_a_private_menu(rpg):
    await rpg.play("ann: /roll dice:dodge piece:Soldier\n/roll dice:dodge piece:new Soldier")
    assert (await rpg.play("ann: /roll dice:dodge piece:sol")).private
    reply = await rpg.play("restart\nann: [Choose one] Soldier 2")
    assert ("Soldier 2 rolls" in reply.texts[-1], reply.messages[-1].ephemeral) == (True, False)


async def test_two_actions_of_one_press_have_dice_of_their_own(club):
    await club.play("ann: /attack attacker:Soldier target:Soldier\nann: [Start as GM]")
    start, attack = await club.entries("ann")
    assert attack["origin"] == f"{start['origin']}.2"


async def test_a_request_too_long_for_its_button_is_saved_and_outlives_a_restart(rpg):
    label = "x" * 150
    card = await rpg.play(f"ann: /roll dice:2 label:{label}")
    assert max(len(part["custom_id"]) for _, part in card.controls.values()) <= 100
    for _ in range(2):
        assert label in (await rpg.play("restart\nbob: [Again]")).text


async def test_a_request_for_agreement_waits_in_the_table_through_an_undo(club):
    await club.play("""
        ann: /session start game:tactical
        bob: /session join
        bob: /add vehicle name:Hunter
        ann: /settings name:night value:on
        bob: /undo""")
    table = await club.state()
    assert (table.pieces, [decision.kind for decision in table.decisions]) == ({}, ["consent"])
    await club.play("bob: [Agree]")
    table = await club.state()
    assert (table.settings.night, table.decisions) == ("on", ())


async def test_a_guessed_name_adds_nothing_until_the_forces_owner_agrees(club):
    await club.play("""
        ann: /session start game:tactical
        ann: /add vehicle name:Cheetah hidden:True
        bob: /add vehicle name:Viper profile:Black Mamba hidden:True
        cy: /session join""")
    before = (await club.state()).pieces
    question = await club.play("bob: /detect unit:Cheetah target:Viper range:3")
    assert question.private and list(question.controls) == ["Add a new Cheetah"]
    assert "Viper" not in (await club.play("bob: /detect unit:Viper target:Cheetah range:3")).text
    assert "Ann must agree" in (await club.play("cy: [Agree]")).text
    assert (await club.state()).pieces == before
    await club.play("ann: [Agree]")
    assert (await club.piece("Cheetah 1")).owner == club.id("ann")
