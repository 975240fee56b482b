"""/battle replay, and what else a battle's record gives: the open log, the report's final map, and privacy."""

import io
import re
from base64 import b64decode
from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

import pytest
from PIL import Image

from bot.app.pictures import replays
from bot.app.pictures.drawings import drawn
from bot.app.workers import CARDS, REPLAYS, WorkerFailed
from bot.cli import main
from bot.pictures import jobs
from bot.replies.card import Card, CardButton, ReplayOf, describe
from bot.store import maps
from cogs.battle.replay import ShowReplay
from rules.actions.note import Noted
from tests.support.club_battles import start
from tests.support.missions import EXIT, LATE, RUNNER
from tests.support.ridge_battle import ridge_battle

UNSEEN = "bob: /move to:A6\nbob: /move to:A5"


@pytest.fixture
async def crest(club, monkeypatch):
    return await ridge_battle(club, monkeypatch)


@pytest.fixture
def stills(monkeypatch):
    """Those of the latest replay."""
    seen, run = [], REPLAYS.run

    async def watched(job):
        if job.func is jobs.gif:
            seen[:] = job.args[0]
        return await run(job)

    monkeypatch.setattr(REPLAYS, "run", watched)
    return seen


def hexes(stills):
    return [sorted(str(token.hex) for token in still.picture.tokens) for still in stills]


def captions(reply):
    return reply.files["replay.txt"].decode().splitlines()


def gif(content):
    return Image.open(io.BytesIO(content), formats=["GIF"])


async def test_a_side_is_shown_its_own_steps_in_private(crest, stills):
    reply = await crest.play(f"{UNSEEN}\nbob: /battle replay")
    assert (reply.private, reply.headline) == (True, "The crest: the battle so far")
    assert hexes(stills) == [["A7"], ["A6"], ["A5"]]
    assert captions(reply)[1:] == ["Round 1 · Zebulon moves to A6, facing N", "Round 1 · Zebulon moves to A5, facing N"]
    assert (gif(reply.files["replay.gif"]).n_frames, "Zebulon · A5 N" in reply.text) == (3, True)


@pytest.mark.parametrize("who", ["ann", "cy"])
async def test_what_the_caller_did_not_see_leaves_their_replay_the_same_to_the_byte(crest, who):
    before = await crest.play(f"bob: /move to:A6\n{who}: /battle replay")
    after = await crest.play(f"""
        bob: /move to:A5
        bob: /damage piece:Zebulon amount:14
        bob: /saturate hex:B5
        {who}: /battle replay""")
    assert (after.files, after.text) == (before.files, before.text)
    assert "Zebulon" not in str([after.text, captions(after), after.messages[0].components])


async def test_an_enemy_appears_only_from_where_it_was_seen(crest, stills):
    reply = await crest.play("bob: /move to:A4\nann: /battle replay")
    assert hexes(stills) == [["A2"], ["A2", "A4"]]
    assert [still.picture.trails for still in stills] == [(), ()]
    assert ("Zebulon" in captions(reply)[-1], "A7" in str(captions(reply))) == (True, False)


async def test_a_replay_has_the_exits_and_only_its_own_sides_entries(club, stills):
    await start(club, RUNNER, EXIT, LATE)
    for who, symbols in (("ann", ["exit"]), ("bob", ["exit", "entry"])):
        await club.play(f"{who}: /battle replay")
        assert [area.symbol for area in stills[-1].picture.areas] == symbols


async def test_the_gm_sees_everything_in_private(crest, stills):
    reply = await crest.play(f"{UNSEEN}\ngm: /battle replay")
    assert (reply.private, hexes(stills)) == (True, [["A2", "A7"], ["A2", "A6"], ["A2", "A5"]])


async def test_without_fog_the_replay_is_public_and_shows_no_hidden_piece(crest, stills):
    reply = await crest.play("""
        bob: /edit piece:Zebulon field:hidden value:yes
        gm: [Agree]
        gm: /settings name:fog value:off
        bob: /move to:A6
        bob: /battle replay""")
    assert (reply.private, hexes(stills)[-1], "Zebulon" in str([reply.text, captions(reply)])) == (False, ["A2"], False)


@pytest.mark.parametrize("ending", ["end", "leave"])
async def test_the_fog_lifts_when_the_battle_is_over(crest, stills, ending):
    await crest.play(f"{UNSEEN}\ngm: /log note text:{ending}\ngm: /session end")
    await crest.restart()
    reply = await crest.play("cy: /battle replay")
    assert (reply.private, reply.headline) == (False, "The crest: the whole battle")
    assert hexes(stills) == [["A2", "A7"], ["A2", "A6"], ["A2", "A5"]]
    assert captions(reply)[-1] == "Round 1 · Zebulon moves to A5, facing N"
    assert ("Zebulon · A5 N" in reply.text, "Hunter 1 · A2 S" in reply.text) == (True, True)


async def test_a_reroll_rewrites_its_frame_and_caption_and_undo_brings_them_back(crest, stills):
    async def last():
        reply = await crest.play("ann: /battle replay")
        return len(stills), stills[-1].picture.shots[0].hit, captions(reply)[-1]

    await crest.play("gm: /settings name:chips value:on\ngm: /chip award player:bob")
    await crest.play("ann: /settings name:auto-defend value:on")
    await crest.play("bob: /move to:A4\nbob: /attack target:Hunter", attack="1>5 1", defence="6 5")
    missed = await last()
    await crest.play("bob: [Re-roll a die]")
    hit = await last()
    await crest.play("gm: /undo")
    assert (missed[:2], "misses" in missed[2], hit[:2], "hits" in hit[2]) == ((3, False), True, (3, True), True)
    assert await last() == missed


async def test_a_long_battle_is_sampled_and_says_so(crest, stills, monkeypatch):
    monkeypatch.setattr(replays, "MAX_FRAMES", 2)
    reply = await crest.play(f"{UNSEEN}\nbob: /battle replay")
    assert (hexes(stills), "2 of 3 steps" in reply.text) == ([["A7"], ["A5"]], True)


async def test_a_map_that_the_table_has_left_is_kept_for_the_replay(crest, stills):
    await crest.play("gm: /map paint hexes:D8 terrain:swamp\ngm: /log note text:leave\ngm: /session end")
    await crest.bot.service.database.write([maps.drop_unused(datetime.now(UTC) + timedelta(days=1))])
    await crest.play("cy: /battle replay")
    assert [still.picture.map.terrain[7][3].value for still in stills] == ["clear", "swamp"]


async def test_a_button_keeps_to_its_own_battle_and_a_card_can_show_its_replay(crest, monkeypatch):
    first = (await crest.state()).battle.id
    closing = Card(["It is over."], [CardButton("Replay", ShowReplay(battle=first))], drawing=ReplayOf(first))
    await crest.play(UNSEEN)
    registered = describe.dispatch(Noted)
    describe.register(Noted, lambda noted, view: closing)
    try:
        closed = await crest.play("gm: /log note text:end")
    finally:
        describe.register(Noted, registered)
    await crest.play("gm: /log note text:begin")
    pressed, typed = await crest.play("cy: [Replay]"), await crest.play("cy: /battle replay")
    assert (closed.private, gif(closed.files["replay.gif"]).n_frames) == (False, 3)
    assert (pressed.private, gif(pressed.files["replay.gif"]).n_frames) == (True, 3)
    assert (typed.headline, len(captions(typed))) == ("The crest: the battle so far", 1)


async def test_a_card_shows_no_more_of_a_running_battle_than_the_channel_knows(crest, stills):
    card = Card(drawing=ReplayOf((await crest.state()).battle.id))
    await drawn(crest.bot.service.database, str(crest.channel("table").id), card)
    assert hexes(stills) == [[]]


async def test_with_no_battle_or_no_map_it_says_so(crest):
    assert (await crest.slash("cy", "battle replay", where="other")).text == "No battle has been fought here yet."
    reply = await crest.play("gm: /log note text:leave\ngm: /log note text:begin\ncy: /battle replay")
    assert (reply.private, "nothing on a map" in reply.text) == (True, True)


async def test_a_finished_battles_fogged_entries_are_open_and_its_other_secrets_are_not(crest):
    await crest.play("bob: /move to:A6\nbob: /roll dice:2d6 hidden:true label:Omen\nbob: /move to:A4")
    assert "A6" not in (await crest.play("ann: /log show")).text
    await crest.play("gm: /log note text:end\nbob: /move to:A5")
    for who in ("ann", "cy"):
        entries = await crest.entries(who)
        assert [e["result"]["path"] for e in entries if e.get("fogged")] == [["A7", "A6"], ["A6", "A5", "A4"]]
        assert len({entry["seq"] for entry in entries}) == len(entries)
        # What came before and after the battle is as it was.
        assert [secret for secret in ("Omen", "'command': 'edit'", "moves to A5") if secret in str(entries)] == []
    assert "Zebulon moves to A6, facing N *(under fog)*" in (await crest.play("ann: /log show")).text


async def test_an_opened_log_passes_verify_and_loses_no_checked_die(crest, tmp_path, capsys):
    await crest.play("bob: /roll dice:Piloting piece:Zebulon\nbob: /move to:A4\nbob: /attack target:Hunter burst:true")
    public = sum(len(roll["faces"]) for entry in await crest.entries("cy") for roll in entry["rolls"])
    await crest.play("gm: /log note text:leave\nbob: /privacy forget\nbob: [Forget me]")
    log = tmp_path / "session-1.jsonl"
    log.write_bytes((await crest.play("gm: /session end")).files[log.name])
    assert main(["verify", str(log)]) == 0
    printed = capsys.readouterr().out
    assert (public >= 4, f"Verified: {public} faces" in printed, "Unchecked: 2 faces" in printed) == (True, True, True)


async def test_the_report_ends_with_each_finished_battles_final_map(crest):
    await crest.play("bob: /move to:A6\ngm: /log note text:end\ngm: /log note text:begin\nbob: /move to:A5")
    report = (await crest.play("cy: /log export")).files["session-1.md"].decode()
    _, final = report.split("## Final map: The crest")
    assert ("- Zebulon · A6 N" in final, "A5" in report.partition("data:")[0]) == (True, False)
    [picture] = re.findall(r"!\[.+\]\(data:image/jpeg;base64,(.+)\)", final)
    Image.open(io.BytesIO(b64decode(picture)), formats=["JPEG"]).load()
    later = await crest.play("gm: /log note text:end\ngm: /session end\ngm: /session start\ngm: /log export")
    assert b"Final map" not in later.files["session-2.md"]


async def test_a_worker_that_fails_costs_the_report_only_its_picture(crest, monkeypatch):
    await crest.play("bob: /move to:A6\ngm: /log note text:end")
    monkeypatch.setattr(CARDS, "run", AsyncMock(side_effect=WorkerFailed))
    report = (await crest.play("cy: /log export")).files["session-1.md"].decode()
    assert ("- Zebulon · A6 N" in report, "data:image" in report) == (True, False)


async def test_a_side_named_after_somebody_is_exported_and_forgotten(club, monkeypatch, stills):
    ann = club.id("ann")
    await ridge_battle(club, monkeypatch, north=f"@{ann}")
    await club.play("ann: /move to:A1\ngm: /log note text:end\ngm: /log note text:begin")
    mine = (await club.play("ann: /privacy export")).files["my-data.jsonl"].decode()
    assert re.findall(r'"battle": "The crest", "final_position": (null|"Ann)', mine) == ['"Ann', "null"]

    await club.play("ann: /privacy forget\nann: [Forget me]")
    database = club.bot.service.database
    kept = str([await database.read(f"SELECT * FROM {name}") for name in ("battles", "frames")])
    assert (ann in kept, "Ann" in kept) == (False, False)
    await club.play("gm: /battle replay")
    assert stills[0].picture.sides == ("Forgotten player", "South")


async def test_a_purge_takes_the_replays(crest):
    await crest.play("admin: /privacy purge\nadmin: [Delete the table]")
    assert await crest.bot.service.database.read("SELECT 1 FROM battles UNION SELECT 1 FROM frames") == []
