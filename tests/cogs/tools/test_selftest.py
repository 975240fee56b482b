import discord

from bot.practice.reply import text_of
from tests.support.channels import fail, messages

KINDS = ("form", "card", "edit", "picture", "follow-up", "post in this channel", "post with a picture", "thread")


async def report(club, dm="Yes"):
    reply = await club.play(f"admin: /selftest\n{{Try a DM: {dm}}}")
    assert reply.private and len(reply.messages) == 1
    return text_of(reply.messages[0])


async def test_it_tries_each_kind_of_request_and_leaves_only_an_archived_thread(club):
    text = await report(club)
    assert text.startswith("### Everything works here") and all(f" {kind}\n" in text for kind in (*KINDS, "DM"))
    [thread] = club.channel("table").threads
    assert club.env.backend.channels[thread.id].thread_metadata.archived
    assert not [message for message in messages(club) if "only a test" in text_of(message)]
    assert (await club.state()).session is None


async def test_it_sends_no_dm_unasked(club):
    assert "DM" not in await report(club, dm="No")
    assert not [request for request in club.env.backend.http_requests if request.path == "/users/@me/channels"]


async def test_it_says_what_to_grant(club):
    denied = discord.PermissionOverwrite(send_messages=False, create_public_threads=False)
    allowed = discord.PermissionOverwrite(send_messages=True)
    overwrites = {club.guild.default_role: denied, club.person("admin"): allowed}
    club.channels["table"] = club.guild.create_text_channel("table", overwrites=overwrites)
    text = await report(club, dm="No")
    assert text.startswith("### 3 checks failed") and "✓ A follow-up" in text
    assert "Grant me Send Messages." in text and "Create Public Threads" in text


async def test_any_other_refusal_is_passed_on_in_discords_words(club):
    fail(club, ("POST", "/channels/*/messages"), 400, 50035)
    assert "**A post in this channel**. Discord says" in await report(club, dm="No")


async def test_an_outage_is_not_blamed_on_anybodys_settings(club):
    fail(club, ("POST", "/users/@me/channels"), 503)
    text = await report(club)
    assert "**A DM**. Discord failed (status 503). Try again." in text and "Allow DMs" not in text


async def test_it_takes_manage_server(club):
    assert "Manage Server" in (await club.play("ann: /selftest")).text
