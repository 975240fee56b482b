"""Nobody loses by a call that wasn't delivered, and the table is told in advance."""

import discord
import pytest

from tests.support.channels import POSTS, fail, mend
from tests.support.club_battles import DAY, begin, pinged


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003), (400, 50083)])
async def test_a_reminder_that_is_refused_counts_for_nothing(club, status, code):
    await begin(club)
    seen = len(club.posts("table"))
    fail(club, POSTS, status, code)
    await club.wait(5 * DAY + 60)
    assert "Claim the win" not in (await club.play("bob: /battle status")).controls
    mend(club)
    await club.wait(DAY)
    assert (pinged(club, seen), "Reminder 1 of 3" in club.posts("table")[-1]) == (["Ann"], True)


@pytest.fixture
def muted(club):
    """The bot may not post in #table or its threads."""
    denied = discord.PermissionOverwrite(send_messages=False, send_messages_in_threads=False)
    allowed = discord.PermissionOverwrite(send_messages=True, send_messages_in_threads=True)
    overwrites = {club.guild.default_role: denied} | {club.person(who): allowed for who in ("ann", "bob")}
    club.channels["table"] = club.guild.create_text_channel("table", overwrites=overwrites)
    return club


@pytest.mark.parametrize(("where", "right"), [("table", "Send Messages"), ("table/x", "Send Messages in Threads")])
@pytest.mark.parametrize("in_session", [False, True])
async def test_starting_a_battle_names_the_permission_that_is_missing(muted, where, right, in_session):
    if in_session:
        await muted.slash("ann", "session start", where=where, role="player")
    reply = await muted.slash("ann", "battle start", where=where, scenario="duel")
    assert reply.text.count(f"until I am given {right}.") == 1


async def test_starting_a_session_names_it_too(muted):
    assert "until I am given Send Messages." in (await muted.play("ann: /session start")).text


async def test_each_turn_card_names_it_until_it_is_granted(muted):
    await begin(muted)
    assert "Send Messages" in (await muted.play("ann: /combat next")).texts[-1]


async def test_nothing_is_said_where_the_bot_may_post(club):
    await begin(club)
    assert "can't post" not in "".join(club.posts("table"))
