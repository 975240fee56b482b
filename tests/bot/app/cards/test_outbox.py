"""What is still to be posted is stored with its order, and is sent once."""

from datetime import UTC, datetime

import pytest
import simcord

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.practice.reply import controls
from bot.store import outbox
from rules.actions.note import Note
from rules.battles.ending import EndBattle
from rules.core.people import Actor
from rules.engine.turns.waiting import passing
from tests.support.channels import POSTS, fail, mend, messages
from tests.support.club_battles import begin, pinged

DAY = 24 * 60 * 60


@pytest.fixture
async def battle(club):
    """Ann is to act, and Bob is next."""
    await begin(club)
    club.seen = len(club.posts("table"))
    return club


async def cut_off(club, who, order=None, where="table"):
    """Store an order, by default a pass, and send nothing: as when the process is killed."""
    table_id, actor = str(club.channel("table").id), Actor(id=club.id(who), name=who.title())
    stored = await club.bot.service.stored(table_id)
    channels = (str(club.channel(where).id),)
    caller = Caller(f"cut{stored.seq}", table_id, None, actor, stored.active, 1 << 20, channels=channels)
    await serve(club.bot.service, caller, order or passing(stored.table, actor))


async def restart(club):
    await club.restart()
    await club.wait(1)


async def waiting(club):
    return [card for (card,) in await club.bot.service.database.read("SELECT card FROM outbox")]


async def test_a_reply_that_arrives_leaves_nothing_behind(battle):
    await battle.play("ann: /combat next")
    assert await waiting(battle) == []
    await restart(battle)
    assert pinged(battle, battle.seen) == ["Bob"]


async def test_a_turn_call_is_posted_once_after_a_restart_and_its_button_works(battle):
    await cut_off(battle, "ann")
    await restart(battle)
    await restart(battle)
    [call] = messages(battle)[battle.seen :]
    assert ("South to act" in call.content, pinged(battle, battle.seen)) == (True, ["Bob"])
    pressed = battle.person("bob").click(simcord.ResponseMessage(battle.env, call), label="Take turn")
    assert "Done" in (await battle.record("bob", pressed)).controls


async def test_a_closing_card_is_posted_after_a_restart_with_its_replay(battle):
    await cut_off(battle, "ann", EndBattle(how="conceded", confirmed=True))
    await restart(battle)
    [closing] = messages(battle)[battle.seen :]
    assert "South wins Test" in battle.posts("table")[-1]
    assert [file["filename"] for file in closing.attachments] == ["replay.gif"]
    assert list(dict(controls(closing))) == ["Rematch"]


async def test_a_card_is_posted_in_the_thread_where_its_order_was_given(battle):
    await cut_off(battle, "ann", where="table/x")
    await restart(battle)
    assert (pinged(battle, battle.seen), "South to act" in battle.posts("table/x")[-1]) == ([], True)


async def test_a_call_that_the_game_has_overtaken_is_not_posted(battle):
    await cut_off(battle, "ann")
    await cut_off(battle, "bob")
    await restart(battle)
    assert pinged(battle, battle.seen) == ["Ann"]


async def test_a_late_call_pings_even_the_player_whose_order_led_to_it(battle):
    """Bob ends the round, and is to move first in the next."""
    await battle.play("ann: /orders first:them\nbob: /orders first:me\nann: /combat next")
    seen = len(battle.posts("table"))
    await cut_off(battle, "bob")
    await restart(battle)
    assert pinged(battle, seen) == ["Bob"]


async def test_a_follow_up_that_fails_is_posted_in_the_channel(battle):
    await battle.play("ann: /turn")
    fail(battle, ("POST", "/webhooks/*"), 404, 10015)
    await battle.play("ann: [Done]")
    assert (pinged(battle, battle.seen), await waiting(battle)) == (["Bob"], [])


async def test_where_the_bot_may_not_post_a_call_follows_the_next_reply_once(battle):
    fail(battle, POSTS, 403, 50013)
    await cut_off(battle, "ann")
    await restart(battle)
    assert pinged(battle, battle.seen) == []
    await battle.play("bob: /turn\nann: /turn")
    assert pinged(battle, battle.seen) == ["Bob"]


async def test_a_post_goes_to_one_sender_and_to_none_while_its_own_reply_is_under_way(battle):
    await cut_off(battle, "ann")
    box, table_id = battle.bot.handler.courier.outbox, str(battle.channel("table").id)
    [(call,)] = await battle.bot.service.database.read("SELECT DISTINCT call FROM outbox")
    with box.holding(call):
        async with box.left_over(table_id) as early:
            assert early == []
    async with box.left_over(table_id) as first, box.left_over(table_id) as second:
        assert (len(first), second) == (1, [])


async def test_a_reply_reads_the_outbox_only_while_a_post_may_be_left_in_it(battle, monkeypatch):
    await cut_off(battle, "ann")
    database, queries = battle.bot.service.database, []
    read = database.read
    monkeypatch.setattr(database, "read", lambda sql, *values: queries.append(sql) or read(sql, *values))
    for _ in range(3):
        await battle.play("ann: /roll dice:2")
    assert sum("FROM outbox" in sql for sql in queries) == 1


async def test_an_outage_only_delays_a_post(battle):
    await cut_off(battle, "ann")
    fail(battle, POSTS, 400)
    await restart(battle)
    mend(battle)
    await battle.wait(6 * 60)
    assert pinged(battle, battle.seen) == ["Bob"]


@pytest.mark.parametrize(
    "erasing", ["ann: /privacy forget\nann: [Forget me]", "admin: /privacy purge\nadmin: [Delete]"]
)
async def test_erasing_takes_what_is_still_to_be_posted(battle, erasing):
    asking, confirming = erasing.split("\n")
    await battle.play(asking)
    await cut_off(battle, "ann", Note(text="my own words"))
    assert "my own words" in "".join(await waiting(battle))
    await battle.play(confirming)
    assert "my own words" not in "".join([*await waiting(battle), *battle.posts("table")])


async def test_a_post_lapses_after_a_week(battle):
    await cut_off(battle, "ann")
    database = battle.bot.service.database
    [(made,)] = await database.read("SELECT made FROM outbox")
    for days, left in ((6, 1), (8, 0)):
        now = datetime.fromtimestamp(made + days * DAY, UTC)
        await database.write([outbox.drop_lapsed(now)])
        assert len(await waiting(battle)) == left
