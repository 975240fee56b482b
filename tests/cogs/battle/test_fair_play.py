"""The ways in which people have tried to cheat in a battle. `test_every_command` walks all the rest."""

import pytest

from rules.battles.stock import summaries
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.fair_play import checked_plan, is_correction
from rules.engine.legality import LegalOrder
from rules.engine.permissions import NeedsAgreement
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from tests.support.battles import scenario_text
from tests.support.club_battles import FACING, WALLED, fight
from tests.support.kept import answers, play_at_random


async def armor(club, name="Hunter 1"):
    return (await club.piece(name)).armor


async def test_a_battle_is_protected_from_the_moment_that_it_is_offered(club):
    await club.play("ann: /battle start scenario:night-ambush opponent:bob")
    before = await club.state()
    assert "on offer" in (await club.play("ann: /edit piece:Command Gear 3 field:armor value:99")).text
    assert "on offer" in (await club.play("ann: /session gm player:ann")).text
    assert "on offer" in (await club.play("ann: /settings name:fog value:off")).text
    assert await club.state() == before


async def test_a_gm_who_offers_a_battle_or_may_accept_one_sees_nothing_more(club):
    await club.play("ann: /session start\nann: /session gm player:bob\nann: /battle start scenario:night-ambush")
    table = await club.state()
    for who in ("ann", "bob"):
        assert "South" not in view_of(table, club.id(who)).sides
    await club.play("bob: [Join]\nann: /battle concede\nann: [Concede]")
    assert (await club.state()).gms == [club.id("ann"), club.id("bob")]


async def test_the_challenged_player_can_turn_a_battle_down(club):
    await club.play("ann: /battle start scenario:duel opponent:bob\nbob: [Call it off]\nbob: [Call it off]")
    assert (await club.state()).battle is None


async def test_a_modifier_is_a_correction_and_the_other_side_is_told_what_it_is(club):
    await fight(club)
    asked = await club.play("ann: /attack target:Jäger 1 modifier:10")
    assert "modifier:10" in asked.text and not (await club.piece("Hunter 1")).has_acted
    assert "Bob must agree" in (await club.play("ann: [Agree]")).text
    assert "+10 modifier" in (await club.play("bob: [Agree]")).text
    table = await club.state()
    assert (table.battle or table.last_battle).corrections == 1


async def test_the_odds_of_a_correction_need_nobody_but_rolling_it_does(club):
    await fight(club)
    assert "Odds" in (await club.play("ann: /attack target:Jäger 1 range:1 preview:True")).headline
    assert "Agree" in (await club.play("ann: [Roll it]")).controls


async def test_a_sealed_saturation_with_a_modifier_is_a_correction_too(club):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text(*FACING)))
    await club.play("bob: [Join]")
    assert "modifier:10" in (await club.play("ann: /saturate hex:E6 modifier:10")).text
    assert [decision.kind for decision in (await club.state()).decisions] == ["consent"]


@pytest.mark.parametrize("command", ["/damage piece:Jäger 1 amount:99", "/session gm player:eve"])
async def test_an_onlooker_needs_both_sides(club, command):
    await fight(club)
    before = await club.state()
    await club.play(f"eve: /session join\neve: {command}\nann: [Agree]")
    table = await club.state()
    assert (table.pieces, table.gms) == (before.pieces, [])
    assert "Agreed by Ann and Bob" in (await club.play("bob: [Agree]")).text


async def test_a_player_with_manage_channels_is_only_a_player(club):
    await fight(club, "admin")
    assert "only a player" in (await club.play("admin: /session gm player:admin")).text
    assert "Agree" in (await club.play("admin: /session gm player:eve")).controls


async def test_handing_a_side_over_doesnt_make_its_player_neutral(club):
    await club.play("admin: /battle start scenario:patrol\nbob: [Join]\nadmin: /battle computer side:North")
    await club.play("admin: [Hand North over]")
    assert "only a player" in (await club.play("admin: /session gm player:admin")).text


@pytest.mark.parametrize(("command", "button"), [("/session end", "End and lose"), ("/privacy purge", "Delete")])
async def test_a_player_who_uses_manage_channels_to_end_a_battle_loses_it(club, command, button):
    await fight(club, "admin")
    assert "los" in (await club.play(f"admin: {command}")).text
    assert "South wins Test" in (await club.play(f"admin: [{button}]")).text


async def test_somebody_who_has_been_gm_takes_no_side_under_fog(club):
    await fight(club)
    await club.play("admin: /session gm player:admin\nadmin: /session gm player:admin action:remove")
    assert "been this battle's GM" in (await club.play("admin: /battle take side:North")).text


@pytest.mark.parametrize("line", ["eve: /add vehicle name:Hunter", "ann: /add vehicle name:Hunter side:East"])
async def test_there_is_no_third_side(club, line):
    await fight(club)
    reply = await club.play(line)
    assert reply.private and "between North and South" in reply.text


async def test_nobody_agrees_to_pieces_that_they_arent_told_of(club):
    await fight(club)
    asked = (await club.play("ann: /add vehicle name:Mammoth count:20 hidden:true armor:60")).text
    assert all(word in asked for word in ("name:Mammoth", "count:20", "hidden:yes", "armor:60"))
    roster = await club.slash("ann", "roster import", file=("a.csv", b"name,profile,armor\nMouse,Mammoth,70"))
    assert "Mouse (Mammoth, armor 70)" in roster.text


async def test_a_piece_that_was_added_cant_fire_from_off_the_map(club):
    await fight(club, "ann", *FACING, settings='{ fog = "off" }')
    await club.play("ann: /add vehicle name:Grizzly\nbob: [Agree]")
    assert "isn't on the map" in (await club.play("ann: /attack attacker:Grizzly target:Jäger")).text
    assert "Attack…" not in (await club.play("ann: /turn\nann: [Another unit…] Grizzly")).controls


async def test_a_correction_of_an_unseen_piece_is_told_to_the_other_side_alone_and_only_by_choice(club):
    await fight(club, terrain=WALLED)
    posts = len(club.posts("table"))
    warned = await club.play("ann: /edit piece:Hunter 1 field:armor value:99")
    assert warned.private and len(club.posts("table")) == posts
    assert "Hunter" not in (await club.play("ann: [Ask]")).text
    assert "Hunter" not in (await club.play("eve: [Read it]")).text
    read = await club.play("bob: [Read it]")
    assert read.private and "Hunter 1's armor from 15 to 99" in read.text
    assert "Hunter" not in (await club.play("bob: [Agree]")).text
    assert await armor(club) == 99


@pytest.mark.parametrize(
    "command", ["/orders piece:Grizzly fire:free", "/attack target:new Grizzly", "/roll dice:1 piece:Grizzly"]
)
async def test_no_command_adds_stock(club, command):
    await club.play("ann: /battle start scenario:duel computer:rookie")
    assert "no Grizzly in this battle" in (await club.play(f"ann: {command}")).text
    assert len((await club.state()).pieces) == 2


async def test_the_computers_side_isnt_taken_unless_its_opponent_agrees(club):
    await club.play("ann: /battle start scenario:duel computer:rookie")
    assert "asks to take over South" in (await club.play("eve: /battle take side:South")).text
    assert (await club.state()).battle.forces["South"].level == "rookie"
    assert "Eve plays South" in (await club.play("ann: [Agree]")).text


async def test_whoever_takes_over_is_told_of_what_the_computer_agreed_to(club):
    await club.play("ann: /battle start scenario:duel computer:rookie\nann: /edit piece:Hunter field:armor value:99")
    assert "has had 1 correction" in (await club.play("bob: /battle take side:South")).text


async def test_a_teammate_who_brings_a_chip_needs_the_other_side_too(club):
    await fight(club, settings='{ chips = "on" }')
    await club.play("cat: /battle take side:North\nann: [Agree]")
    assert (await club.state()).battle.side_of(club.id("cat")) is None
    assert "Cat plays North" in (await club.play("bob: [Agree]")).text


async def test_an_onlookers_chip_or_roll_does_nothing_to_the_battle(club):
    await fight(club, settings='{ chips = "on" }')
    turns = (await club.state()).turns
    await club.play("eve: /chip give player:ann\neve: /roll dice:3")
    assert (await club.chips("ann"), (await club.state()).turns) == (1, turns)


async def test_a_piece_that_the_gm_assigns_keeps_its_side(club):
    await fight(club)
    await club.play("admin: /session gm player:admin\nadmin: /assign piece:Hunter 1 player:cat")
    table = await club.state()
    assert (await club.piece("Hunter 1")).side == "North"
    assert awaited(table)[0].players(table) == [club.id("ann"), club.id("cat")]
    assert "between North and South" in (await club.play("admin: /assign piece:Hunter 1 side:East")).text


async def test_with_a_gm_a_players_correction_waits_for_them(club):
    await fight(club)
    await club.play("admin: /session gm player:admin\nann: /edit piece:Hunter 1 field:armor value:99\nbob: [Agree]")
    assert await armor(club) == 15
    await club.play("admin: [Agree]")
    assert await armor(club) == 99


async def test_a_friend_is_no_target(club):
    await fight(club, "ann", *FACING, "North Cheetah E4 S")
    assert "your own side" in (await club.play("ann: /attack attacker:Hunter target:Cheetah")).text


async def test_a_question_ends_with_its_battle(club):
    await fight(club)
    concede = await club.play("ann: /battle concede")
    call_off = await club.play("ann: /battle end")
    await club.play("bob: /battle concede\nbob: [Concede]\nann: [Rematch]\nbob: [Accept]")
    assert "lapsed" in (await club.press("ann", "Concede", on=concede)).text
    assert "lapsed" in (await club.press("bob", "Agree", on=call_off)).text
    assert (await club.state()).battle


async def test_the_closing_card_counts_undos_and_corrections(club):
    await club.play("""
        ann: /battle start scenario:duel computer:rookie
        ann: /edit piece:Hunter field:armor value:99
        ann: /edit piece:Hunter field:armor value:98
        ann: /undo
        ann: /battle concede""")
    assert "Played with 1 undo and 1 correction" in (await club.play("ann: [Concede]")).text
    result = (await club.entries("ann"))[-1]["result"]
    assert (result["undos"], result["corrections"]) == (1, 1)


async def test_a_new_action_is_barred_and_a_new_option_is_a_correction(club):
    class Unheard(Action[None]):
        bonus: int = 0

        def plan(self, table, actor):
            """Anybody may."""

        def apply(self, scene, plan):
            raise AssertionError

    class Declared(Unheard):
        in_battle = LegalOrder()

    await fight(club)
    table, ann = await club.state(), Actor(id=club.id("ann"), name="Ann")
    with pytest.raises(Refusal, match="no place in a battle"):
        checked_plan(table, ann, Unheard())
    with pytest.raises(NeedsAgreement):
        checked_plan(table, ann, Declared(bonus=1))
    checked_plan(table, ann, Declared())


@pytest.mark.parametrize("scenario", summaries())
def test_all_that_a_panel_lists_is_a_legal_order_but_a_reload(scenario):
    barred = set()
    for game, _ in zip(play_at_random(scenario, 1), range(25), strict=False):
        for who, _ in game.waiting[:1]:
            view = view_of(game.table, who)
            barred |= {answer.tag for answer in answers(view) if is_correction(view, view.actor, answer)}
    assert barred <= {"hg.reload"}


async def test_a_note_isnt_read_by_whoever_takes_over_from_its_author(club):
    await fight(club)
    hand_over = "{0}: /battle computer side:South level:rookie\n{0}: [Hand South over]".format
    await club.play(f"bob: /battle note text:Feint left\n{hand_over('bob')}")
    assert "Feint" not in (await club.play("cat: /battle take side:South\nann: [Agree]\ncat: /turn")).text
    assert "Feint" in (await club.play(f"{hand_over('cat')}\nbob: /battle take side:South\nbob: /turn")).text
