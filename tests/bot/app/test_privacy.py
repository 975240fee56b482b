import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.cli.demo import SeededDiceSource
from rules.dice.source import face
from tests.upgrades.make import Rooms

EVENING = """
zebedee: /session start title:Operation Marmalade
ann: /session join
bob: /session join
zebedee: /session gm player:ann
ann: /session gm player:zebedee action:remove
ann: /chip award player:zebedee count:3
zebedee: /roll dice:3 label:quixotic lunge
zebedee: [Re-roll a die]
zebedee: /roll dice:2 hidden:true label:furtive glance
zebedee: /chip spend use:story note:a xylophone falls
ann: [Accept]
zebedee: /chip spend use:story note:a zeppelin lands
zebedee: /settings name:auto-defend value:on
bob: /log note text:bob was here
ann: /roll dice:4 hidden:true label:ambush
"""
TRACES = ["zebedee", "marmalade", "quixotic", "furtive", "xylophone", "zeppelin"]


def on_disk(club):
    return b"".join(file.read_bytes() for file in club.path.parent.glob("adjutant.db*")).decode("latin-1").lower()


def sql(club, statement):
    with closing(sqlite3.connect(club.path)) as database, database:
        return database.execute(statement).fetchall()


async def confirm(club, who, command, label, where="table"):
    asked = await club.slash(who, f"privacy {command}", where=where)
    assert asked.private
    return await club.press(who, label, on=asked)


async def forget(club, who, where="table"):
    return await confirm(club, who, "forget", "Forget me", where)


@pytest.fixture
async def evening(club):
    await club.play(EVENING)
    return club


async def test_forgetting_leaves_no_byte_of_the_person(evening):
    club, traces = evening, [*TRACES, evening.id("zebedee")]
    await club.slash("ann", "session start", where="other")
    await club.slash("zebedee", "roll", where="other", dice="3")  # seats nobody: only the log knows
    await club.slash("zebedee", "log note", where="third", text="quixotic")  # waits for a session
    assert [trace for trace in traces if trace in on_disk(club)] == traces
    assert "erased from 2 tables" in (await forget(club, "zebedee", where="fourth")).text
    assert [trace for trace in traces if trace in on_disk(club)] == []
    assert "bob was here" in (await club.slash("bob", "log show", search="was here")).text
    assert "ambush" in (await club.slash("ann", "log show")).text


async def test_a_name_changed_since_and_a_finished_session_are_forgotten_too(evening):
    await evening.play("ann: /session end\nbob: /session start")
    sql(evening, """UPDATE tables SET state = replace(state, '"Zebedee"', '"Zeb \\"the\\" Newt"')""")
    await evening.restart()
    await forget(evening, "zebedee")
    assert [trace for trace in [*TRACES, "newt", evening.id("zebedee")] if trace in on_disk(evening)] == []


async def test_nothing_is_forgotten_until_the_person_confirms(evening):
    before = await evening.entries("ann")
    await evening.slash("zebedee", "privacy forget")
    assert await evening.entries("ann") == before


async def test_the_log_keeps_its_dice_and_its_secrets(evening):
    before = await evening.entries("ann")
    await forget(evening, "zebedee")
    await evening.slash("ann", "session end")
    *after, end = await evening.entries("bob")
    assert [entry["seq"] for entry in after] == [entry["seq"] for entry in before if "hidden" not in entry]
    rolled = [entry for entry in after if entry["rolls"]]
    assert len(rolled) == 2
    for entry in rolled:
        [roll] = entry["rolls"]
        assert entry["actor"] == roll["owner"] != evening.id("zebedee")
        assert "Forgotten player rolls" in entry["text"]
        seed, dice = bytes.fromhex(end["result"]["seed"]), enumerate(roll["rerolls"])
        assert roll["faces"] == [face(seed, entry["origin"], roll["label"], die, 6, times) for die, times in dice]


async def test_play_goes_on_without_a_forgotten_gm(rpg):
    await rpg.play("ann: /roll dice:3")
    await forget(rpg, "gm")
    assert "too far back" in (await rpg.play("ann: [Re-roll a die]")).text
    await rpg.play("ann: /session gm player:ann\nbob: [Agree]")
    assert (await rpg.state()).gms == [rpg.id("ann")]


async def test_an_export_holds_ones_own_and_nobody_elses(evening):
    await evening.slash("bob", "session start", where="other")
    reply = await evening.slash("zebedee", "privacy export", where="dm")
    header, table, *entries = map(json.loads, reply.files["my-data.jsonl"].splitlines())
    assert reply.private
    assert header == {"format": "adjutant-person", "version": 1, "user": evening.id("zebedee")}
    assert (table["name"], table["seat"]["chips"], table["auto_defend"]) == ("Zebedee", 1, True)
    text = " ".join(entry["text"] for entry in entries).lower()
    assert all(trace in text for trace in TRACES)
    assert "ambush" not in text
    assert "bob was here" not in text


@pytest.mark.parametrize("who", ["ann", "admin"])
async def test_purging_leaves_no_byte_of_the_table_and_spares_the_others(evening, who):
    await evening.slash("bob", "session start", where="other", title="Spared")
    done = await confirm(evening, who, "purge", "Delete the table", where="table/thread")
    assert f"{who.title()} has deleted this table" in done.text
    assert not done.private
    assert [trace for trace in [*TRACES, "ambush"] if trace in on_disk(evening)] == []
    assert (await evening.state("other")).session.title == "Spared"
    assert "Nothing is stored" in (await evening.slash("admin", "privacy purge")).text
    assert "Session 1 begins" in (await evening.slash("bob", "session start")).text


async def test_purging_needs_the_right_when_asked_and_when_confirmed(evening):
    assert "Only the GM or somebody with Manage Channels" in (await evening.slash("bob", "privacy purge")).text
    await evening.play("ann: /privacy purge\nann: /session gm player:bob action:handover")
    assert "Only the GM" in (await evening.play("ann: [Delete the table]")).text
    await evening.play("bob: /session end\nmallory: /session start role:gm")
    assert "sessions that you had no part in" in (await evening.slash("mallory", "privacy purge")).text
    assert (await evening.state()).sessions_played == 2


async def test_a_table_that_wont_load_can_be_exported_forgotten_and_purged(evening, expected_errors):
    expected_errors.append("won't load")
    sql(evening, "UPDATE tables SET state = substr(state, 2)")
    await evening.restart()
    assert b'"damaged": true' in (await evening.slash("zebedee", "privacy export")).files["my-data.jsonl"]
    await forget(evening, "zebedee")
    assert [trace for trace in ("zebedee", evening.id("zebedee")) if trace in on_disk(evening)] == []
    await confirm(evening, "admin", "purge", "Delete the table")
    assert "Session 1 begins" in (await evening.slash("bob", "session start")).text


@pytest.mark.heavy
async def test_everybody_can_be_forgotten_from_every_shipped_game(tmp_path):
    """This catches a reply that writes a name without marking it, or dice labelled with an id."""
    async with Rooms.open(tmp_path / "adjutant.db", SeededDiceSource("upgrades")) as club:
        rooms = await club.populate()
        people = ["ann", "bob", "cat"]
        for who in people:
            await forget(club, who)
        traces = "|".join(rf"\b{who}\b|{club.id(who)}" for who in people)
        assert re.findall(traces, on_disk(club)) == []
        for club.room in rooms:
            asked = await club.slash("admin", "session end")
            if club.room == "battle":
                await club.press("admin", next(iter(asked.controls)))
            [content] = (await club.slash("admin", "log export", format="jsonl")).files.values()
            (tmp_path / "log.jsonl").write_bytes(content)
            assert main(["verify", str(tmp_path / "log.jsonl")]) == 0
