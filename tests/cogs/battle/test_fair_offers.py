"""What can't be stacked before a battle, taken from it by others, or carried out of it."""

import pytest

from tests.support.battles import scenario_text
from tests.support.club_battles import FACING, WALLED, fight

TABLE = """
    ann: /session start game:tactical
    ann: /map new land:blank width:8 height:8
    ann: /map paint hexes:A7-H7 terrain:impassable
    ann: /add vehicle name:Hunter
    ann: /map place piece:Hunter hex:B2
    bob: /add vehicle name:Jäger
    bob: /map place piece:Jäger hex:B6
    bob: /add vehicle name:Lurker profile:Mammoth hidden:true
    bob: /map place piece:Lurker hex:G8"""


async def test_an_offer_that_is_withdrawn_shows_nothing(club):
    await club.play(f"{TABLE}\nann: /battle start scenario:this table\nann: /battle concede\nann: [Concede]")
    for line in ("/battle replay", "/log export", "/log export format:jsonl", "/privacy export"):
        reply = await club.play(f"ann: {line}")
        assert "Lurker" not in f"{reply.text} {reply.files}"


@pytest.mark.parametrize(
    "lines",
    [
        "ann: /battle start scenario:this table\nann: [Play the computer]",
        "ann: /battle start scenario:this table computer:rookie",
        "ann: /session end\neve: /session start\neve: /battle start scenario:this table side:Bob",
    ],
)
async def test_a_players_own_pieces_go_to_nobody_else_without_their_agreement(club, lines):
    assert "asks to" in (await club.play(f"{TABLE}\n{lines}")).headline
    assert (await club.piece("Lurker")).owner in (None, club.id("bob"))


async def test_a_game_in_progress_isnt_set_aside_unasked(club):
    asked = await club.play(f"{TABLE}\neve: /battle start scenario:night-ambush computer:rookie")
    assert (await club.state()).battle is None and "Command Gear" not in asked.text
    await club.play("ann: [Agree]")
    assert (await club.state()).battle.side_of(club.id("eve"))


async def test_a_gm_can_referee_two_players(club):
    await club.play("gm: /session start\nann: /battle start scenario:duel opponent:bob")
    assert "sees both sides" in (await club.play("gm: [Agree]")).text
    await club.play("bob: [Accept]\ngm: /edit piece:Hunter field:armor value:20")
    assert (await club.piece("Hunter 1")).armor == 20


@pytest.mark.parametrize(
    "line", ["/session gm player:gm action:remove", "/session gm player:eve", "/session seat player:eve"]
)
async def test_the_computer_doesnt_agree_for_the_session(club, line):
    await club.play("gm: /session start\ngm: /battle start scenario:duel computer:rookie")
    await club.play("ann: /battle take side:North\ngm: [Agree]")
    seats = (await club.state()).session.seats
    assert "Agree" in (await club.play(f"ann: {line}")).controls
    assert (await club.state()).session.seats == seats


async def test_an_offer_says_what_its_challenger_has_arranged(club):
    await club.play("""
        ann: /session start game:tactical
        ann: /settings name:chips value:on
        ann: /settings name:remind value:off
        ann: /chip award player:ann count:9
        ann: /chip spend use:dice count:4""")
    text = scenario_text(*FACING).replace(b'profile = "Hunter"', b'profile = "Hunter"\narmor = 99')
    offer = (await club.slash("ann", "battle start", file=("duel.toml", text), opponent="bob")).text
    for fact in ("Ann · 6 chips · 4 dice", "Nobody is pinged twice", "Ann's own file: 1 piece in it is not stock"):
        assert fact in offer


async def test_being_forgotten_doesnt_make_a_player_neutral(club):
    await fight(club, "admin")
    await club.play("admin: /privacy forget\nadmin: [Forget me]")
    assert "only a player" in (await club.play("admin: /session gm player:admin")).text
    assert "erased from this battle" in (await club.play("admin: /battle take side:South")).text


async def test_a_late_player_cant_start_the_reminders_again_by_fidgeting(club):
    await fight(club)
    for _ in range(3):
        await club.wait(24 * 60 * 60 + 60)
    await club.play("ann: /roll dice:1\nann: /orders fire:free\nbob: [Claim the win]")
    assert "South wins" in (await club.play("bob: [Claim the win]")).text


async def test_an_agreement_cant_be_kept_for_a_later_round(club):
    await fight(club)
    await club.play("ann: /attack target:Jäger 1 modifier:2\nann: /combat next\nbob: [Agree]\nbob: /combat next")
    assert (await club.play("ann: [Continue]")).private and not (await club.piece("Hunter 1")).has_acted


async def test_an_onlooker_cant_push_a_roll_out_of_reach(club):
    await fight(club, settings='{ chips = "on" }')
    await club.play("ann: /roll dice:3", roll="3 3 1>6")
    await club.play("eve: /log note text:Chatter\n" * 21)
    assert "rolls 6" in (await club.play("ann: /chip spend use:reroll")).text


async def test_whoever_agrees_to_end_the_session_is_told_so(club):
    await fight(club)
    assert "end the session, and call the battle off" in (await club.play("ann: /session end")).headline


async def test_a_move_under_fog_isnt_taken_back_unasked(club):
    await fight(club, terrain=WALLED)
    await club.play("ann: /move to:E4\nann: /undo")
    assert str((await club.state()).position(await club.piece("Hunter 1")).hex) == "E4"


async def test_a_teammate_cant_hand_the_others_side_away(club):
    await fight(club)
    await club.play("cat: /battle take side:North\nann: [Agree]\ncat: /battle computer side:North")
    assert "Agree" in (await club.play("cat: [Hand North over]")).controls
