import re

import discord
import pytest

from bot.feeds import posts
from bot.feeds.publisher import REST
from bot.practice.reply import text_of
from tests.support.channels import POSTS, SOON, fail, mend, messages, tries

LATER = REST + SOON


def mirrored(club, where="log"):
    return "\n".join(text_of(message) for message in messages(club, where))


def notes(club, where="log"):
    return re.findall(r"notes:\*\* “(.*)”", mirrored(club, where))


async def note(club, text, who="ann"):
    return await club.slash(who, "log note", text=text)


@pytest.fixture
async def table(rpg):
    await note(rpg, "before")
    await rpg.play("gm: /log channel channel:log")
    await rpg.wait(LATER)
    return rpg


def read_only(club, name, *writers):
    overwrites = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    overwrites |= {club.person(writer): discord.PermissionOverwrite(send_messages=True) for writer in writers}
    return club.guild.create_text_channel(name, overwrites=overwrites)


async def test_public_entries_follow_in_order_and_hidden_ones_never(table):
    await note(table, "one")
    await table.slash("gm", "roll", dice="3", label="ambush", hidden=True)
    await note(table, "two")
    assert notes(table) == []
    await table.wait(SOON)
    assert notes(table) == ["one", "two"]
    assert "ambush" not in mirrored(table)
    assert "**Gm mirrors the log to #log**" in mirrored(table)
    assert len(messages(table, "log")) == 2


async def test_a_backlog_is_split_between_messages_and_pings_nobody(table):
    texts = [f"{number} @everyone {'x' * 180}" for number in range(25)]
    for text in texts:
        await note(table, text)
    await table.wait(SOON)
    assert notes(table) == [text.replace("@", "@\u200b") for text in texts]
    assert not any(message.attachments or message.mention_everyone for message in messages(table, "log"))


async def test_an_entry_too_long_for_a_message_is_cut_and_holds_up_no_other(table, monkeypatch):
    monkeypatch.setattr(posts, "MESSAGE_LIMIT", 150)
    await note(table, "x" * 200)
    await note(table, "two")
    await table.wait(SOON)
    assert "xxx\n-# … /log export has the rest." in mirrored(table)
    assert notes(table) == ["two"]
    assert max(len(text_of(message)) for message in messages(table, "log")) <= 150


async def test_it_carries_on_across_restarts_and_sessions_without_repeating(table):
    await note(table, "one")
    await table.restart()
    await table.slash("gm", "session end")
    await table.slash("gm", "session start")
    await note(table, "two")
    await table.wait(SOON)
    await table.restart()
    await table.wait(SOON)
    assert notes(table) == ["one", "two"]


async def test_leaving_the_channel_out_stops_it(table):
    assert "stops mirroring" in (await table.play("gm: /log channel")).text
    await note(table, "one")
    await table.wait(SOON)
    assert notes(table) == []
    assert "isn't being mirrored" in (await table.play("gm: /log channel")).text


async def test_only_the_gm_moves_or_stops_it(table):
    for line in ("ann: /log channel channel:other", "ann: /log channel"):
        assert "Only the GM" in (await table.play(line)).text
    await note(table, "one")
    await table.wait(SOON)
    assert (notes(table), notes(table, "other")) == (["one"], [])


async def test_with_no_gm_another_player_must_agree(club):
    await club.play("ann: /session start game:stargrunt\nbob: /session join\nann: /log channel channel:log\nrestart")
    await note(club, "one")
    await club.play("bob: [Agree]")
    await note(club, "two")
    await club.wait(SOON)
    assert notes(club) == ["two"]


@pytest.mark.parametrize(("writers", "said"), [([], "You can't post in #news"), (["gm"], "I can't post in #news")])
async def test_both_the_caller_and_the_bot_must_be_able_to_post_there(rpg, writers, said):
    reply = await rpg.slash("gm", "log channel", channel=read_only(rpg, "news", *writers))
    assert reply.private
    assert said in reply.text


async def test_the_tables_own_channel_is_refused_but_a_thread_of_it_will_do(rpg):
    assert "own channel" in (await rpg.play("gm: /log channel channel:table")).text
    await rpg.play("gm: /log channel channel:table/log")
    await note(rpg, "one")
    await rpg.wait(SOON)
    assert notes(rpg, "table/log") == ["one"]


async def test_a_server_without_the_bot_cant_have_a_mirror(rpg, monkeypatch):
    monkeypatch.setattr(rpg.bot, "get_guild", lambda guild: None)
    assert "a server that has added Adjutant" in (await rpg.play("gm: /log channel channel:log")).text


@pytest.mark.parametrize("status", [403, 404, 429, 500])
async def test_when_it_cant_post_play_goes_on_and_the_gm_is_told_once(table, status):
    fail(table, POSTS, status)
    await note(table, "one")
    await table.wait(600)
    replies = [await note(table, "two"), await note(table, "three", "gm")]
    await table.wait(600)
    replies.append(await note(table, "four", "gm"))
    assert ["mirror is stuck" in reply.text for reply in replies] == [False, True, False]
    mend(table)
    await table.wait(LATER)
    assert notes(table) == ["one", "two", "three", "four"]


async def test_trouble_that_comes_back_is_news_again(table):
    for _ in range(2):
        fail(table, POSTS, 403, times=1)
        await note(table, "lost")
        await table.wait(SOON)
        assert "mirror is stuck" in (await note(table, "found", "gm")).text
        await table.wait(LATER)


async def test_what_was_missed_follows_it_to_a_new_channel(table):
    fail(table, POSTS, 404, times=1)
    await note(table, "one")
    await table.wait(SOON)
    assert "stuck" not in (await table.slash("gm", "log channel", channel="other")).text
    await table.wait(SOON)
    assert (notes(table), notes(table, "other")) == ([], ["one"])


async def test_a_retry_has_the_same_nonce_so_that_discord_can_drop_a_repeat(table):
    fail(table, POSTS, 500, times=1)
    await note(table, "one")
    await table.wait(LATER)
    assert tries(table, POSTS) == 3
    first, failed, retried = (r.json["nonce"] for r in table.env.backend.http_requests if r.path.endswith("/messages"))
    assert first != failed == retried


async def test_a_retry_holds_only_what_the_failed_post_did(table):
    fail(table, POSTS, 500, times=1)
    await note(table, "one")
    await table.wait(SOON)
    await note(table, "two")
    await table.wait(3 * LATER)
    _, failed, retried, later = (r.json for r in table.env.backend.http_requests if r.path.endswith("/messages"))
    assert failed == retried != later
    assert notes(table) == ["one", "two"]


async def test_a_thread_needs_its_own_permission_and_a_private_one_needs_the_bot_in_it(rpg):
    overwrites = {rpg.guild.default_role: discord.PermissionOverwrite(manage_threads=False)}
    rpg.channels["plans"] = rpg.guild.create_text_channel("plans", overwrites=overwrites)
    thread = rpg.channel("plans~secret")
    fail(rpg, ("GET", f"/channels/{thread.id}"), 403, 50001)
    rpg.env.backend.add_thread_member(thread.id, rpg.person("gm").id)
    assert "not in the private thread" in (await rpg.slash("gm", "log channel", channel="plans~secret")).text
    overwrites = {
        rpg.guild.default_role: discord.PermissionOverwrite(send_messages_in_threads=False),
        rpg.person("gm"): discord.PermissionOverwrite(send_messages_in_threads=True),
    }
    rpg.channels["quiet"] = rpg.guild.create_text_channel("quiet", overwrites=overwrites)
    assert "Send Messages in Threads" in (await rpg.slash("gm", "log channel", channel="quiet/notes")).text
