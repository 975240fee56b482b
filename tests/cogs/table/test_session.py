"""Sessions, and which table a channel plays at."""

import hashlib
import json


async def test_a_session_starts_seats_and_ends_with_its_log(club):
    start = await club.play("gm: /session start title:Night raid")
    assert start.text.startswith("### Session 1 “Night raid” begins\nHeavy Gear RPG\nGM: Gm\n")
    assert (await club.play("restart\nann: [Join]")).text == "### Ann takes a seat\n1 Action Chip in hand."
    status = await club.play("cy: /session status")
    assert (status.text.splitlines()[3:], list(status.controls)) == (["GM: Gm", "Ann · 1 chip"], ["Join"])

    recap = await club.play("gm: /session end")
    assert ("1 unspent chip expires." in recap.text, recap.private) == (True, False)
    assert set(recap.files) == {"session-1.md", "session-1.jsonl"}
    _, first, *_, last = map(json.loads, recap.files["session-1.jsonl"].splitlines())
    assert hashlib.sha256(bytes.fromhex(last["result"]["seed"])).hexdigest() == first["result"]["seed_hash"]
    for line in ["/session status", "/session end", "/chip list", "/undo"]:
        assert "session is running" in (await club.play(line)).text


async def test_the_gm_changes_seats(rpg):
    assert "Ann is unseated" in (await rpg.play("gm: /session unseat ann")).text
    assert "Unseated: Ann" in (await rpg.play("bob: /session status")).text
    assert "Ann is seated" in (await rpg.play("gm: /session seat ann")).text
    assert "Bob takes over as GM" in (await rpg.play("gm: /session gm bob action:handover")).text
    assert "Only the GM" in (await rpg.play("gm: /chip award ann")).text
    assert "Bots don't play" in (await rpg.play("bob: /session seat robot")).text


async def test_manage_channels_takes_over_but_is_no_gm_until_then(rpg):
    assert "Only the GM" in (await rpg.play("admin: /chip award ann")).text
    assert "Only the GM" in (await rpg.play("cy: /session gm cy action:handover")).text
    await rpg.play("admin: /session gm admin action:handover\nadmin: /chip award ann")
    assert await rpg.chips("ann") == 2


async def test_a_chip_spent_in_a_public_thread_counts_at_the_parents_table(rpg):
    await rpg.slash("ann", "chip spend", where="table/flank", use="dice")
    assert await rpg.chips("ann") == 0


async def test_a_public_thread_can_start_its_own_table(rpg):
    card = await rpg.slash("bob", "roll", where="table/duel", dice="2")
    await rpg.slash("ann", "session start", where="table/duel")
    await rpg.slash("ann", "chip award", where="table/duel", player="bob", count=4)
    await rpg.press("bob", "Re-roll a die", on=card)  # a card stays with the table that it came from
    assert (await rpg.chips("bob"), await rpg.chips("bob", "table/duel")) == (0, 5)


async def test_a_private_thread_and_a_forum_post_have_their_own_tables(rpg):
    await rpg.slash("gm", "session start", where="forum/one")
    for where in ["table~aside", "forum/two"]:
        assert "no session is running" in (await rpg.slash("gm", "chip list", where=where)).text
    await rpg.slash("ann", "log note", where="forum/three", text="first post")
    await rpg.press("ann", "Start as GM")
    assert (await rpg.state("forum/three")).gms == [rpg.id("ann")]


async def test_a_dm_is_a_table(club):
    await club.slash("ann", "session start", where="dm", role="player")
    assert "buys 1 die" in (await club.slash("ann", "chip spend", where="dm", use="dice")).text


async def test_another_channels_gm_cannot_award_here(rpg):
    await rpg.slash("cy", "session start", where="annex")
    reply = await rpg.slash("cy", "chip award", player="ann")
    assert (reply.private, "Only the GM" in reply.text, await rpg.chips("ann")) == (True, True, 1)
    assert rpg.id("cy") not in (await rpg.state()).session.seats


async def test_a_linked_channel_plays_at_the_same_table_until_it_is_unlinked(bar):
    assert "Only the GM" in (await bar.slash("ann", "session link", where="radio", channel="table")).text
    assert "from this entry on" in (await bar.slash("gm", "session link", where="radio", channel="table")).text
    await bar.restart()
    await bar.slash("ann", "roll", where="radio/thread", dice="dodge", chips=1)
    assert await bar.chips("ann") == 0
    assert "already running" in (await bar.slash("cat", "session start", where="radio")).text
    assert "table of its own" in (await bar.slash("gm", "session link", channel="other")).text
    card = await bar.slash("gm", "add character", where="radio", name="Operator")
    await bar.slash("gm", "session unlink", where="radio")
    assert "no longer shares" in (await bar.press("gm", "Show card", on=card)).text
    assert "no session" in (await bar.slash("ann", "chip list", where="radio")).text
