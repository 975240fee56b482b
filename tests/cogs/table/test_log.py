import json
import re

from bot.replies.card import MESSAGE_LIMIT


def numbers(reply):
    return [int(seq) for seq in re.findall(r"^`(\d+)`", reply.text, re.MULTILINE)]


async def read_back(club, who, reply):
    """The entries on this page and on every older one."""
    seen = numbers(reply)
    while "Older" in reply.controls:
        await club.wait(3)
        reply = await club.press(who, "Older", on=reply)
        assert (reply.private, reply.files, len(reply.text) <= MESSAGE_LIMIT) == (True, {}, True)
        seen = numbers(reply) + seen
    return seen


async def test_pages_hold_every_entry_once_with_or_without_filters(rpg):
    for number in range(4, 40):
        await rpg.slash("ann" if number % 2 else "bob", "log note", text=f"{'*' * 150} Jäger {number % 3}")
    assert await read_back(rpg, "cy", await rpg.play("cy: /log show")) == list(range(1, 40))
    assert numbers(await rpg.play("cy: [Latest]"))[-1] == 39
    assert await read_back(rpg, "cy", await rpg.play("cy: /log show player:ann")) == [2, *range(5, 40, 2)]
    assert await read_back(rpg, "cy", await rpg.play("cy: /log show search:JAGER 0")) == list(range(6, 40, 3))


async def test_a_player_is_found_in_entries_about_them_and_a_search_is_only_text(rpg):
    await rpg.play("gm: /chip award bob reason:100% 'brave'\nann: /roll dice:2+1")
    assert numbers(await rpg.play("ann: /log show player:bob")) == [3, 4]
    assert numbers(await rpg.play("ann: /log show search:% ‘brave")) == [4]
    assert "No entry matches" in (await rpg.play("ann: /log show search:' OR 1=1 --")).text


async def test_the_working_is_shown_when_asked_for_or_when_it_matches(rpg):
    await rpg.play("ann: /roll dice:2+1")
    asks = ["/log show", "/log show full:true", "/log show search:silhouette"]
    assert ["Silhouette 2+1" in (await rpg.play(ask)).text for ask in asks] == [False, True, True]


async def test_earlier_sessions_stay_readable(club):
    assert "no log yet" in (await club.play("/log show")).text
    await club.play("/session start\n/log note text:first night\n/session end\n/session start")
    assert "first night" not in (await club.play("/log show")).text
    assert "first night" in (await club.play("/log show session:1")).text
    assert "latest is session 2" in (await club.play("/log export session:3")).text


async def test_an_empty_note_is_refused(rpg):
    assert "empty" in (await rpg.slash("ann", "log note", text="\u200b")).text


async def test_jsonl_is_a_header_and_plain_entries(rpg):
    await rpg.slash("ann", "log note", text='*Jäger* "down"\u2028now')
    reply = await rpg.play("bob: /log export format:jsonl")
    header, *entries = map(json.loads, reply.files["session-1.jsonl"].decode().splitlines())
    assert (header, reply.private) == ({"format": "adjutant-log", "version": 1, "session": 1}, True)
    assert [entry["seq"] for entry in entries] == [1, 2, 3, 4]
    assert entries[-1].keys() >= {"seq", "time", "actor", "origin", "command", "text", "rolls", "result"}
    assert entries[-1]["text"] == 'Ann notes: “*Jäger* "down" now”'
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", entries[-1]["time"])
