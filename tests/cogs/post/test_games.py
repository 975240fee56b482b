"""/games, /notify, and what becomes of a turn card."""

import sqlite3
from contextlib import closing

import discord

from bot.practice.reply import controls, text_of
from tests.support.channels import POSTS, fail, messages
from tests.support.club_battles import DAY, begin, pinged


async def test_games_lists_those_that_wait_for_you_first_even_in_a_dm(club):
    await begin(club)
    await club.play("ann: /combat next")
    await club.slash("ann", "battle start", where="annex", scenario="duel", computer="rookie", clock="1d")
    listed = await club.slash("ann", "games", where="dm")
    first, second = listed.text.split("\n\n")
    assert listed.private and listed.headline == "1 battle waits for you"
    assert all(words in first for words in ("Duel", f"/{club.channel('annex').id}", "Your turn", "<t:", "Round 1 of"))
    assert "against Bob" in second and "waits for Bob" in second


async def test_a_battle_leaves_the_list_when_it_ends_or_its_player_does(club):
    await begin(club, "North Truck A1 S", "South Truck I9 N")
    await club.play("ann: /battle computer side:North\nann: [Hand North over]")
    assert "no battle" in (await club.play("ann: /games")).text and "Test" in (await club.play("bob: /games")).text
    await club.play("bob: /battle concede\nbob: [Concede]")
    with closing(sqlite3.connect(club.path)) as database:
        assert not [
            row
            for name in ("players", "clocks", "jottings", "turn_cards")
            for row in database.execute(f"SELECT * FROM {name}")
        ]


async def test_open_challenges_are_listed_only_from_channels_that_you_can_read(club):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[club.person("bob")] = discord.PermissionOverwrite(view_channel=True)
    club.channels["secret"] = club.guild.create_text_channel("secret", overwrites=hidden)
    await club.slash("bob", "battle start", where="secret", scenario="patrol")
    await club.slash("bob", "battle start", where="annex", scenario="duel", pace="rounds")
    await club.slash("bob", "battle start", where="invited", scenario="bunker", opponent="cat")
    [challenge] = (await club.play("ann: /games")).text.partition("**Open challenges**\n")[2].splitlines()
    assert challenge.startswith("Duel at the pump house, with Bob · by rounds · ")


async def test_games_reads_by_index_alone(club, monkeypatch):
    await begin(club)
    database, asked = club.bot.service.database, []
    read = database.read
    monkeypatch.setattr(database, "read", lambda *query: asked.append(query) or read(*query))
    await club.play("ann: /games")
    plans = [step[-1] for sql, *values in asked for step in await read(f"EXPLAIN QUERY PLAN {sql}", *values)]
    assert plans and not [step for step in plans if step.startswith("SCAN")]


async def test_with_notify_off_nobody_is_pinged_and_the_turn_card_is_the_call(club):
    await club.play("bob: /notify how:off")
    await begin(club)
    await club.restart()
    await club.play("ann: /settings name:remind value:1\nbob: [Agree]")
    seen = len(club.posts("table"))
    await club.play("ann: /combat next")
    await club.wait(3 * 3600 + 60)
    assert (pinged(club, seen), "last reminder" in club.posts("table")[-1]) == ([], True)


async def test_a_turn_card_that_has_passed_loses_its_button_and_a_report_is_silent(club):
    await begin(club)
    await club.play("ann: /move to:E3\nann: /combat next\nbob: /combat next")
    *earlier, last = messages(club)
    assert ("Take turn" in dict(controls(last)), any("Take turn" in dict(controls(it)) for it in earlier)) == (
        True,
        False,
    )
    [report] = [it for it in earlier if "North has moved" in text_of(it)]
    assert [discord.MessageFlags(suppress_notifications=True).value & it.flags > 0 for it in (report, last)] == [
        True,
        False,
    ]


async def test_privacy_covers_notes_and_choices(club):
    await begin(club)
    await club.play("ann: /notify how:dm\nann: /battle note text:Owes Kit money")
    [export] = (await club.play("ann: /privacy export")).files.values()
    assert b"Owes Kit money" in export and b'"notify": "dm"' in export
    await club.play("ann: /privacy forget\nann: [Forget me]")
    with closing(sqlite3.connect(club.path)) as database:
        assert not [line for line in database.iterdump() if "Owes Kit" in line or club.id("ann") in line]


async def test_all_of_it_can_be_done_by_taps(club):
    await club.play(
        "ann: /play\n[Challenge]\n[Pick a battle…] duel\n[Live or by post…] with 2 days\n[Pick a person…] bob"
    )
    club.channels["table"] = club.channel("table").threads[-1]
    await club.play("bob: /turn\nbob: [Accept]\nann: /battle status\n[Note]\n{Note: Stay back}")
    await club.play(
        "ann: /battle status\n[Pause]\nbob: [Agree]\nann: /games\n[Call me by…] A DM\n[I am away for…] 3 days"
    )
    battle, panel = (await club.state()).battle, await club.play("ann: /turn")
    assert (battle.pace, battle.clock, battle.paused, "Stay back" in panel.text) == ("rounds", 2 * DAY, True, True)
    assert [reply.headline for reply in club.replies[-3:-1]] == [
        "I send you a DM when a game waits for you",
        "You are away for 3 days",
    ]


async def test_a_challenge_waits_for_whoever_is_challenged(club):
    await club.play("ann: /battle start scenario:duel opponent:bob")
    listed = await club.slash("bob", "games", where="dm")
    assert (listed.headline, "against Ann" in listed.text, "You are challenged." in listed.text) == (
        "1 battle waits for you",
        True,
        True,
    )
    await club.play("ann: [Play the computer]")
    assert "no battle" in (await club.play("bob: /games")).text


async def test_closed_dms_get_a_ping_even_where_the_bot_can_only_reply(club):
    await club.play("bob: /notify how:dm")
    fail(club, ("POST", "/users/@me/channels"), 403, 50007)
    fail(club, POSTS, 403, 50013)
    await club.play("ann: /battle start scenario:duel opponent:bob\nann: /games")
    assert (pinged(club), sum("you are challenged" in post for post in club.posts("table"))) == (["Bob"], 1)
