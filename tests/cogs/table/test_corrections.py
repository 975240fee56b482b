"""Re-rolls and undo, which both replay."""

import re

import pytest

from bot.store.database import Statement
from rules.engine.history import REACH


async def test_a_chip_rerolls_the_lowest_die_and_the_new_face_stands(rpg):
    await rpg.play("gm: /chip award ann\nann: /roll dice:2 vs 4", roll="3>2 2>5")
    reply = await rpg.play("ann: [Re-roll a die]")
    assert reply.headline.startswith("Ann succeeds by 1")
    assert "Ann re-rolls [2] to [5] in entry 5" in reply.text
    await rpg.play("ann: /chip spend use:reroll")
    first, _, last = (await rpg.entries("bob"))[-3:]
    assert (first["rolls"][0]["faces"], last["rolls"][0]["faces"], last["rolls"][0]["rerolls"]) == (
        [3, 2],
        [2, 5],
        [1, 1],
    )
    assert (last["command"], last["replaces"], last["origin"]) == ("chip spend", first["seq"], first["origin"])
    assert last["result"]["balances"] == {rpg.id("ann"): 0, rpg.id("bob"): 1}


async def test_several_chips_reroll_the_lowest_dice(rpg):
    await rpg.play("gm: /chip award ann\nann: /roll dice:3", roll="1>6 4 2>6")
    assert "fewer than 4 dice" in (await rpg.play("ann: /chip spend use:reroll count:4")).text
    assert (await rpg.play("ann: /chip spend use:reroll count:2")).headline == "Ann rolls 7"
    assert await rpg.chips("ann") == 0


async def test_the_roller_can_pick_the_die(rpg):
    await rpg.play("ann: /roll dice:3", roll="1 4>6 2")
    assert (await rpg.play("ann: /chip spend use:reroll pick:true")).private
    assert "### Ann rolls 6\n" in (await rpg.play("restart\nann: [Choose one] The 4")).text


async def test_dice_of_several_sizes_get_a_menu_that_tells_them_apart(rpg):
    await rpg.play("ann: /roll dice:d8+d4", roll="d8 2", roll_2="d4 2>4")
    await rpg.play("ann: [Re-roll a die]")
    assert "### Ann rolls 6\n" in (await rpg.play("ann: [Choose one] d4")).text


async def test_a_chip_staked_on_a_roll_is_spent_once(rpg):
    await rpg.play("gm: /chip award ann count:2\nann: /roll dice:1 chips:1", roll="1>6 2")
    await rpg.play("ann: [Re-roll a die]")
    assert await rpg.chips("ann") == 1


async def test_only_the_owner_or_the_gm_rerolls_and_the_owner_pays(rpg):
    await rpg.play("ann: /roll dice:1", roll="1>6")
    assert "That isn't your roll" in (await rpg.play("bob: [Re-roll a die]")).text
    assert "no recent roll" in (await rpg.play("bob: /chip spend use:reroll")).text
    assert (await rpg.play("gm: [Re-roll a die]")).headline == "Ann rolls 6"
    assert (await rpg.chips("ann"), await rpg.chips("bob")) == (0, 1)


async def test_a_lent_chip_pays_for_a_reroll_across_a_restart(rpg):
    await rpg.play("ann: /roll dice:1 chips:1", roll="1>6 2")
    assert "You have 0 chips" in (await rpg.play("ann: [Re-roll a die]")).text
    assert "your own roll" in (await rpg.play("ann: [Lend a chip]")).text
    reply = await rpg.play("restart\nbob: [Lend a chip]\nrestart\nann: [Re-roll a die]")
    assert reply.headline == "Ann rolls 6"
    assert (await rpg.chips("ann"), await rpg.chips("bob")) == (0, 0)


async def test_a_newcomer_rerolls_with_their_starting_chip(rpg):
    await rpg.play("cy: /roll dice:1", roll="1>6")
    assert (await rpg.play("cy: [Re-roll a die]")).headline == "Cy rolls 6"
    assert (await rpg.state()).session.balances[rpg.id("cy")] == 0


async def test_an_old_card_or_a_double_click_spends_no_second_chip(rpg):
    card = await rpg.play("gm: /chip award ann count:2\nann: /roll dice:2")
    await rpg.press("ann", "Re-roll a die", on=card)
    assert "double click" in (await rpg.press("ann", "Re-roll a die", on=card)).text
    await rpg.wait(5)
    assert "re-rolled since" in (await rpg.press("ann", "Re-roll a die", on=card)).text
    await rpg.press("bob", "Lend a chip", on=card)
    assert (await rpg.press("bob", "Lend a chip", on=card)).private
    assert await rpg.chips("ann") == 3


@pytest.mark.parametrize("since", ["gm: /session end", "gm: /session end\ngm: /session start\nann: /session join"])
async def test_buttons_of_a_finished_session_say_so(rpg, since):
    await rpg.play(f"ann: /roll dice:2\nann: /chip spend use:story\n{since}")
    before = await rpg.state()
    for line in ["ann: [Re-roll a die]", "bob: [Lend a chip]", "gm: [Accept]"]:
        reply = await rpg.play(line)
        assert (reply.private, "session" in reply.text, reply.controls) == (True, True, {})
    assert await rpg.state() == before


@pytest.mark.parametrize(("later", "left"), [(REACH - 1, 0), (REACH, 1)])
async def test_a_reroll_reaches_the_last_twenty_entries(rpg, later, left):
    card = await rpg.play("ann: /roll dice:2")
    for _ in range(later):
        await rpg.slash("bob", "log note", text="and then")
    reply = await rpg.press("ann", "Re-roll a die", on=card)
    assert (await rpg.chips("ann"), "last 20 entries" in reply.text) == (left, bool(left))


async def test_a_reroll_keeps_what_happened_since(rpg):
    await rpg.play("ann: /roll dice:2\ngm: /chip award bob count:3\nbob: /chip give ann\nann: [Re-roll a die]")
    assert (await rpg.chips("ann"), await rpg.chips("bob")) == (1, 3)


async def test_the_gm_undoes_changes_one_by_one_and_the_log_keeps_them(rpg):
    await rpg.play("gm: /chip award ann count:2\nann: /chip give bob\nbob: /roll dice:2\nrestart")
    assert (await rpg.play("gm: /undo")).headline == "Undone: entry 5, /chip give by Ann"
    assert await rpg.chips("ann") == 3
    await rpg.play("gm: /undo")
    assert (await rpg.chips("ann"), await rpg.chips("bob")) == (1, 1)
    assert [entry.get("undoes") for entry in (await rpg.entries("bob"))[3:]] == [None, None, None, 5, 4]


async def test_undoing_a_reroll_refunds_it_and_offers_no_better_die(rpg):
    await rpg.play("ann: /roll dice:1", roll="1>2")
    reply = await rpg.play("ann: [Re-roll a die]\ngm: /undo")
    assert ("**Ann fumbles**" in reply.text, await rpg.chips("ann")) == (True, 1)
    assert (await rpg.play("ann: [Re-roll a die]")).headline == "Ann rolls 2"


async def test_a_player_undoes_only_their_own_change_that_rolled_no_dice(rpg):
    await rpg.play("ann: /chip spend use:dice\ngm: /chip award bob\nann: /undo")
    assert (await rpg.chips("ann"), await rpg.chips("bob")) == (1, 2)
    assert "rolled dice" in (await rpg.play("ann: /roll dice:2 chips:1\nann: /undo")).text
    assert "Only somebody at this table" in (await rpg.play("cy: /undo")).text
    assert await rpg.chips("ann") == 0


@pytest.mark.parametrize(("hidden", "named"), [(False, "entry 5 (/roll)"), (True, "a later entry")])
async def test_an_undo_that_would_change_a_later_entry_is_refused(rpg, hidden, named):
    reply = await rpg.play(f"ann: /chip spend use:dice player:bob\nbob: /roll dice:2 hidden:{hidden}\nann: /undo")
    assert reply.text.startswith(f"That would change {named}")
    assert (reply.private, await rpg.chips("ann")) == (True, 0)


async def test_a_gift_that_has_been_spent_cannot_be_taken_back(rpg):
    reply = await rpg.play("ann: /chip give bob\nbob: /chip spend use:command count:2\nann: /undo")
    assert "entry 5 (/chip spend)" in reply.text


async def test_undo_stops_at_the_start_of_the_session(rpg):
    reply = await rpg.play("gm: /chip award ann\ngm: /session end\ngm: /session start\ngm: /undo")
    assert "no recent change" in reply.text


async def test_an_agreed_undo_takes_back_the_entry_that_was_named(club):
    await club.play("ann: /session start role:player\nbob: /session join\nann: /roll dice:1 chips:1")
    assert "asks to undo entry 3" in (await club.play("ann: /undo")).text
    reply = await club.play("bob: /chip spend use:command\nbob: [Agree]")
    assert reply.headline.startswith("Undone: entry 3,")
    assert (await club.chips("ann"), await club.chips("bob")) == (1, 0)


async def test_an_agreed_undo_never_leaves_a_reroll_without_its_roll(club):
    await club.play("ann: /session start role:player\nbob: /chip give ann\nann: /roll dice:1 chips:1\nann: /undo")
    reply = await club.play("ann: [Re-roll a die]\nbob: [Agree]\nann: [Continue]")
    assert "That would change entry 4" in reply.text


async def test_a_roll_that_stands_in_an_undos_way_can_be_taken_back_first(rpg):
    await rpg.play("ann: /roll dice:dodge piece:Soldier\ngm: /edit piece:sol field:agi value:3\nann: /roll dice:dodge")
    assert "would change entry 6 (/roll by Ann)" in (await rpg.play("gm: /undo")).text
    assert "Undone: entry 6" in (await rpg.play("gm: [Undo entry 6]")).text
    assert "Undone: entry 5" in (await rpg.play("gm: /undo")).text


async def test_a_roll_of_an_earlier_round_stands(rpg):
    await rpg.play("gm: /add character name:Soldier\n/combat start\nann: /roll dice:2\ngm: /combat round")
    assert "earlier round" in (await rpg.play("ann: /chip spend use:reroll")).text
    assert await rpg.chips("ann") == 1


async def test_a_reroll_that_would_change_a_later_entry_is_refused_and_costs_nothing(rpg):
    await rpg.play("ann: /add character name:Vale profile:Soldier\n/settings name:auto-defend value:on")
    hit = await rpg.play("/attack Vale attacker:Soldier", attack="3 3", defence="3>6", knockdown="6 6", knockout="6 6")
    assert "Wound" in hit.text
    await rpg.play("ann: /roll dice:agi")
    await rpg.press("ann", "Re-roll a die", on=hit)
    assert "would change entry 7 (/roll)" in (await rpg.play("ann: [Choose one] defence")).text
    assert await rpg.chips("ann") == 1


async def test_a_reroll_tells_only_of_its_own_chip(rpg):
    await rpg.play("gm: /chip award ann count:2\nann: /roll dice:2 chips:1", roll="3 2 1>6")
    lines = (await rpg.play("ann: [Re-roll a die]")).text.splitlines()
    assert [line for line in lines if "spends" in line] == ["-# Ann spends 1 chip · 1 left"]


async def rewrite_stored(club, old, new):
    """Make the stored table what an older version would have left, with its steps as they are."""
    [(state,)] = await club.bot.service.database.read("SELECT state FROM tables")
    assert re.search(old, state)
    await club.bot.service.database.write([Statement("UPDATE tables SET state = ?", (re.sub(old, new, state),))])
    await club.play("restart")


async def test_a_reroll_is_refused_rather_than_turn_a_custom_piece_into_newer_stock(rpg):
    await rpg.play("ann: /roll dice:3\ngm: /add vehicle name:Mammoth armor:30")
    await rewrite_stored(rpg, '"name":"Mammoth 1"', '"name":"Mammoth"')
    assert ("older version" in (await rpg.play("ann: [Re-roll a die]")).text, await rpg.chips("ann")) == (True, 1)
