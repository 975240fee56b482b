"""What a table keeps, and keeps secret, before a session and from one to the next."""

import sqlite3
from contextlib import closing

import pytest

from bot.cli import main

PREPARED = """
    gm: /session start
    gm: /scene name:The cellar
    gm: /add character name:Lurker profile:Soldier
    gm: /scene name:The bar
    gm: /add character name:Barkeep profile:Soldier
    gm: /edit piece:Barkeep field:notes value:He is the traitor
    gm: /add character name:Spy profile:Soldier hidden:True
    gm: /session end"""


async def told(club, who):
    """All that somebody can find out about the pieces and scenes."""
    lines = ["/show piece:Barkeep", "/roster list", "/roster export", "/edit piece:Barkeep field:notes value:x"]
    replies = [await club.play(f"{who}: {line}") for line in lines]
    return f"{[(reply.text, reply.files) for reply in replies]} {await club.suggest(who, 'scene', 'name')}"


async def test_a_table_that_had_a_gm_asks_which_seat_is_wanted(club):
    await club.play(PREPARED)
    asked = await club.play("ann: /session start title:Again")
    assert list(asked.controls) == ["Start as GM", "Start as player"] and (await club.state()).session is None
    assert "Again" in (await club.play("ann: [Start as player]")).headline
    assert (await club.state()).gms == []


async def test_its_own_gm_isnt_asked_and_has_it_all_back(club):
    await club.play(f"{PREPARED}\ngm: /session start")
    known = await told(club, "gm")
    assert all(secret in known for secret in ("traitor", "Spy", "cellar"))


@pytest.mark.parametrize("then", ["", "gm: /session join", "ann: /session gm player:gm"])
async def test_a_gms_secrets_stay_theirs(club, then):
    await club.play(f"{PREPARED}\nann: /session start role:gm\n{then}")
    for line in ("/assign piece:Barkeep player:ann", "/scene name:The cellar"):
        assert "earlier GM" in (await club.play(f"ann: {line}")).text
    known = await told(club, "ann")
    assert not [secret for secret in ("traitor", "Spy", "cellar") if secret in known]


@pytest.mark.parametrize("who", ["gm", "admin"])
async def test_the_gm_or_manage_channels_can_pass_the_game_on(club, who):
    await club.play(f"{PREPARED}\nann: /session start role:gm\n{who}: /session gm player:ann action:handover")
    known = await told(club, "ann")
    assert all(secret in known for secret in ("traitor", "Spy", "cellar"))
    assert (await club.state()).gms == [club.id("ann")]


@pytest.mark.parametrize(
    "start",
    ["ann: /session start", "ann: /overrun vehicle:Veteran tank target:Regular squad\nann: [Start as player]"],
)
async def test_a_session_goes_on_with_the_tables_game_and_settings(club, start):
    await club.play("""
        ann: /session start game:tactical
        ann: /settings name:fog value:on
        ann: /settings name:night value:on
        ann: /session end""")
    before = await club.state()
    await club.play(start)
    table = await club.state()
    assert (table.game, table.settings, table.gms) == ("tactical", before.settings, [])


async def test_a_battle_of_another_game_leaves_the_tables_settings_alone(club):
    await club.play("gm: /session start\ngm: /settings name:night value:on\ngm: /session end")
    await club.play("gm: /battle start scenario:duel computer:rookie\ngm: /battle concede\ngm: [Concede]")
    table = await club.state()
    assert (table.game, table.settings.night) == ("rpg", "on")


async def test_a_linked_channel_reads_the_log_only_from_the_link_on(club):
    await club.play("gm: /session start\ngm: /log note text:Long ago\ngm: /session end\ngm: /session start")
    await club.play("gm: /log note text:Before the link")
    await club.slash("gm", "session link", where="radio", channel="table")
    await club.play("gm: /log note text:After the link")
    await club.restart()
    assert "Before the link" in (await club.play("ann: /log show")).text
    assert "before this channel was linked" in (await club.slash("ann", "log show", where="radio", session=1)).text
    for where, command in [("radio", "log show"), ("radio/thread", "log export"), ("radio", "session end")]:
        reply = await club.slash("gm", command, where=where)
        read = f"{reply.text} {reply.files}"
        assert "After the link" in read and "Before the link" not in read


async def test_a_linked_channel_has_no_replay_of_an_earlier_battle(club):
    await club.play("ann: /battle start scenario:duel computer:rookie\nann: /battle concede\nann: [Concede]")
    await club.slash("ann", "session link", where="radio", channel="table")
    assert "before this channel was linked" in (await club.slash("ann", "battle replay", where="radio")).text


async def test_the_first_roll_opens_a_log_and_seats_nobody(club):
    assert "seed's hash" in (await club.play("ann: /roll dice:3+1 vs 5 label:The lock")).text
    assert "seed's hash" not in (await club.play("bob: /roll dice:2")).text
    assert "The lock" in (await club.play("ann: /log show")).text
    assert (await club.state()).session is None
    [report] = (await club.play("ann: /log export")).files.values()
    assert report.decode().startswith("# After-action report: session 1") and b"The lock" in report


@pytest.mark.parametrize("between", ["", "gm: /session start\nann: /roll dice:4"])
async def test_that_log_is_carried_on_and_verifies(club, tmp_path, capsys, between):
    await club.play(f"ann: /roll dice:3+1 vs 5\n{between}")
    await club.restart()
    recap = await club.play("gm: /session end")
    (tmp_path / "log.jsonl").write_bytes(recap.files["session-1.jsonl"])
    assert main(["verify", str(tmp_path / "log.jsonl")]) == 0
    assert f"Verified: {7 if between else 3} faces" in capsys.readouterr().out


async def test_the_first_roll_can_be_rerolled_once_a_session_is_started(club):
    await club.play("ann: /roll dice:3+1 vs 5", roll="4 3 1>6")
    assert "Start as player" in (await club.play("ann: /chip spend use:reroll")).controls
    await club.play("ann: [Start as player]")
    entries = await club.entries("ann")
    assert [entry["command"] for entry in entries] == ["roll", "session start", "chip spend"]
    assert [entries[0]["result"]["total"], entries[2]["result"]["total"], await club.chips("ann")] == [5, 7, 0]
    await club.play("ann: /undo")
    assert "no recent change" in (await club.play("ann: /undo")).text


@pytest.mark.parametrize(("where", "hidden"), [("table", True), ("dm", False)])
async def test_a_hidden_roll_or_one_in_a_dm_stores_nothing(club, where, hidden):
    await club.slash("ann", "roll", where=where, dice="3", hidden=hidden)
    assert await club.bot.service.database.read("SELECT id FROM tables") == []


async def test_a_forgotten_winners_name_is_nowhere_in_the_database(club):
    await club.play("""
        rosa: /session start game:tactical
        rosa: /map new land:blank width:8 height:8
        rosa: /add vehicle name:Hunter
        rosa: /map place piece:Hunter hex:B2
        bob: /add vehicle name:Jäger
        bob: /map place piece:Jäger hex:B6
        bob: /call dice:3
        rosa: /battle start scenario:this table
        bob: [Accept]
        bob: /battle concede""")
    assert "Rosa wins" in (await club.play("bob: [Concede]")).text
    await club.play("bob: /roster reset side:Rosa\nrosa: /privacy forget\nrosa: [Forget me]")
    with closing(sqlite3.connect(club.path)) as database:
        assert not [line for line in database.iterdump() if "rosa" in line.lower()]


async def test_a_gms_pieces_cant_be_had_by_way_of_the_computer(club):
    await club.play("""
        gm: /session start
        gm: /map new land:blank
        gm: /add character name:Guard profile:Soldier
        gm: /map place piece:Guard hex:B2
        gm: /edit piece:Guard field:notes value:He is the traitor
        gm: /battle computer side:Opposition
        gm: /session end
        ann: /session start role:player""")
    assert "earlier GM" in (await club.play("ann: /battle take side:Opposition")).text
    assert b"traitor" not in b"".join((await club.play("ann: /privacy export")).files.values())


async def test_a_strangers_loose_rolls_dont_cost_a_gm_the_right_to_purge(club):
    await club.play("gm: /session start\ngm: /session end\neve: /roll dice:2\neve: /session end\ngm: /session start")
    assert "Delete the table" in (await club.play("gm: /privacy purge")).controls


async def test_a_chip_command_offers_a_players_seat_first(club):
    for use in ("dice", "reroll", "story", "command"):
        assert list((await club.play(f"ann: /chip spend use:{use}")).controls) == ["Start as player", "Start as GM"]


async def test_a_change_of_scene_doesnt_lift_the_fog_unasked(club):
    await club.play("""
        gm: /session start game:tactical role:gm
        gm: /map new land:blank
        gm: /settings name:fog value:on
        ann: /add vehicle name:Hunter
        bob: /add vehicle name:Jäger""")
    asked = await club.play("gm: /scene name:Elsewhere")
    assert asked.private and "lift the fog" in asked.text and (await club.state()).map
