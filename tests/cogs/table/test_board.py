import sqlite3

import discord
import pytest

from bot.feeds.publisher import REST, Publisher
from bot.practice.reply import text_of
from tests.support.channels import EDITS, POSTS, SOON, bring, fail, mend, messages, tries

LATER = REST + SOON


def boards(club, where="table"):
    return [text_of(message) for message in messages(club, where) if "keeps itself current" in text_of(message)]


@pytest.fixture
async def table(rpg):
    await rpg.play("ann: /board")
    return rpg


async def award(club, count=1):
    return await club.slash("gm", "chip award", player="ann", count=count)


async def test_the_board_is_the_reply_and_shows_only_what_is_plain_to_the_eye(rpg):
    await bring(rpg, "gm", "name,profile,side,hidden\nAlpha,Green squad,North,\nLurker,Elite tank,Ambush,yes")
    reply = await rpg.play("gm: /board")
    assert not reply.private
    assert "**North** · 1 piece\n● Alpha · " in reply.text
    assert "**Action Chips** · Ann 1 · Bob 1" in reply.text
    assert "Lurker" not in reply.text
    assert "Ambush" not in reply.text


async def test_it_follows_the_round_the_jamming_and_the_zones(table):
    await table.play("gm: /ecm on unit:Iguana\nann: /saturate attacker:Machine gunner", attack="5 4")
    await table.wait(SOON)
    [board] = boards(table)
    assert board.startswith("### Round 1\n")
    assert "Opposition: ECM" in board
    assert "threshold 7" in board  # 5, and the gun's ROF of 2


async def test_a_burst_of_changes_is_one_edit_after_the_replies(table):
    await table.wait(LATER)
    for _ in range(5):
        await award(table)
    assert tries(table, EDITS) == 0
    await table.wait(SOON)
    assert tries(table, EDITS) == 1
    assert "Ann 6" in boards(table)[0]


async def test_a_change_that_it_doesnt_show_is_no_edit(table):
    await table.play("ann: /roll dice:3")
    await bring(table, "gm", "name,profile,hidden\nLurker,Elite tank,yes")
    await table.wait(SOON)
    assert tries(table, EDITS) == 0


async def test_it_catches_up_after_a_restart_and_carries_on(table):
    await award(table)
    await table.restart()
    await table.wait(SOON)
    assert "Ann 2" in boards(table)[0]
    await table.play("gm: /undo")
    await table.wait(SOON)
    assert "Ann 1" in boards(table)[0]


async def test_a_plain_board_of_the_first_release_becomes_a_card(table):
    board = messages(table)[-1]
    board.content, board.components, board.flags = "**No combat** · This board keeps itself current.", [], 0
    await award(table)
    await table.wait(SOON)
    assert (board.content, tries(table, POSTS)) == ("", 0)
    assert "Ann 2" in text_of(board)


async def test_a_deleted_board_comes_back_once(table):
    table.env.backend.delete_message(table.channel("table").id, messages(table)[-1].id)
    for _ in range(2):
        await award(table)
        await table.wait(SOON)
    [board] = boards(table)
    assert "Ann 3" in board


async def test_a_new_board_takes_the_old_ones_place(table):
    await table.slash("bob", "board", where="table/scene")
    await award(table)
    await table.wait(SOON)
    assert boards(table) == []
    assert "Ann 2" in boards(table, "table/scene")[0]


async def test_a_board_that_is_taken_down_stays_down(table):
    assert "Only somebody at this table" in (await table.play("eve: /board remove:true")).text
    await table.play("bob: /board remove:true")
    await award(table)
    await table.wait(SOON)
    assert boards(table) == []
    assert "no board" in (await table.play("bob: /board remove:true")).text


async def test_an_onlooker_gets_a_private_look_and_moves_nothing(table):
    reply = await table.play("eve: /board")
    assert reply.private
    assert "Ann 1" in reply.text
    assert len(boards(table)) == 1


async def test_a_channel_that_has_never_played_has_no_board(club):
    reply = await club.play("ann: /board")
    assert reply.private
    assert "/session start" in reply.text


async def test_a_user_install_gets_a_board_with_a_refresh_button(rpg, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "is_user_integration", lambda interaction: True)
    await rpg.play("ann: /board")
    await award(rpg)
    assert "Ann 2" in (await rpg.play("bob: [Refresh]")).text
    assert sum("last refreshed" in text_of(message) for message in messages(rpg)) == 1
    assert tries(rpg, EDITS) + tries(rpg, POSTS) == 0


async def test_a_board_whose_reply_cant_be_found_is_posted_afresh(rpg):
    fail(rpg, ("GET", "/webhooks/*"), 404)
    await rpg.play("ann: /board")
    await award(rpg)
    await rpg.wait(SOON)
    assert "Ann 2" in boards(rpg)[-1]


async def test_a_board_that_cant_be_stored_says_so(rpg, monkeypatch, expected_errors):
    async def write(statements):
        raise sqlite3.OperationalError("database or disk is full")

    expected_errors.append("disk is full")
    monkeypatch.setattr(rpg.bot.service.database, "write", write)
    assert "won't keep itself current" in (await rpg.play("ann: /board")).text


@pytest.mark.parametrize("status", [429, 500])
async def test_a_passing_failure_is_retried_with_no_fuss(table, status):
    fail(table, EDITS, status, times=2)
    await award(table)
    await table.wait(LATER)
    assert "Ann 2" in boards(table)[0]
    assert "stuck" not in (await award(table)).text


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (403, 50001, "I need View Channel and Send Messages in #table"),
        (404, 10003, "its channel is gone"),
        (400, 50083, "#table is archived"),
        (429, 0, "several tries have failed"),
        (500, 0, "several tries have failed"),
    ],
)
async def test_when_it_is_stuck_play_goes_on_the_gm_hears_once_and_it_catches_up(table, status, code, cause):
    fail(table, EDITS, status, code)
    await award(table)
    await table.wait(600)
    assert tries(table, EDITS) == (5 if "several" in cause else 1)
    assert "stuck" not in (await table.play("ann: /chip list")).text
    await table.restart()
    awarded, notice = (await award(table)).messages
    assert (awarded.ephemeral, notice.ephemeral) == (False, True)
    assert f"### the board is stuck\n{cause.lower()}" in text_of(notice).lower().replace("\\#", "#")
    await table.wait(600)
    await table.restart()
    assert "stuck" not in (await award(table)).text
    mend(table)
    await table.wait(LATER)
    assert "Ann 4" in boards(table)[0]


async def test_a_stuck_board_is_tried_rarely_however_busy_the_table(table):
    fail(table, EDITS, 403)
    for _ in range(8):
        await award(table)
        await table.wait(SOON)
    assert tries(table, EDITS) == 1


async def test_a_purged_table_leaves_no_board_behind(table):
    await award(table)
    await table.slash("admin", "privacy purge")
    await table.press("admin", "Delete the table")
    await table.slash("gm", "session start")
    await table.wait(SOON)
    assert await table.bot.service.database.read("SELECT * FROM feeds") == []
    assert tries(table, EDITS) == 0


async def test_somebody_who_is_forgotten_leaves_the_board(table):
    await table.play("bob: /privacy forget\nbob: [Forget]")
    await table.wait(SOON)
    assert "Bob" not in boards(table)[0]


async def test_closing_stops_what_was_waiting(table):
    await award(table)
    publisher = Publisher.of(table.bot.service)
    await table.bot.remove_cog("Feeds")
    await table.wait(LATER)
    assert tries(table, EDITS) == 0
    assert publisher not in table.bot.service.watchers


async def test_a_horde_is_summarised_and_the_party_keeps_its_detail(rpg):
    await bring(rpg, "ann", "name,profile\nAlpha,Elite squad\nBravo,Elite squad")
    await bring(rpg, "gm", f"name,profile,count\n{'*' * 32},Green squad,198")
    reply = await rpg.play("gm: /board")
    assert not reply.files
    assert "\n● Alpha · " in reply.text
    assert "**Opposition** · 198 pieces\n198 pieces · " in reply.text


async def test_two_hundred_sides_and_a_full_house_fit_one_message(rpg):
    await bring(rpg, "gm", "name,profile,side\n" + "".join(f"{n:*<32},Green squad,{n:_<32}\n" for n in range(200)))
    for number in range(12):
        await rpg.slash(f"{number:x<32}", "session join")
    reply = await rpg.play("gm: /board")
    assert not reply.files
    assert "200 sides in all" in reply.text
    assert "14 among 14 players" in reply.text


async def test_a_board_that_takes_no_more_edits_gives_way_to_a_new_one(table):
    fail(table, EDITS, 400, 30046, times=1)
    await award(table)
    await table.wait(SOON)
    [board] = boards(table)
    assert "Ann 2" in board
