import re

from bot.exports import report
from rules.engine.history import REACH


async def written(*entries):
    async def logged():
        for seq, entry in enumerate([{"command": "session start"}, *entries], start=1):
            usual = {"time": "2026-12-25T19:04:11Z", "actor": "1", "actor_name": "Ann", "command": "roll", "round": 0}
            yield usual | {"seq": seq, "text": f"event {seq}", "rolls": [], "result": {}} | entry

    return "\n".join([line async for line in report.lines(3, logged())])


async def test_the_report_tells_the_session_and_leaves_out_the_bots_advice(club):
    await club.play("gm: /session start title:Night <raid>\nann: /session join\ngm: /log note text:Fog & *rain*")
    await club.play("ann: /roll dice:2 vs 4 label:climb", roll="3 1>5")
    await club.play("ann: [Re-roll a die]\ngm: /chip award ann\n/undo\nann: /roll dice:2d6")
    text = (await club.play("gm: /session end")).files["session-1.md"].decode()
    text = re.sub(r"\d\d:\d\d, ", "", text)
    assert text.startswith("# After-action report: Night \\<raid>\n")
    for passage in [
        "> **Gm notes:** “Fog &amp; \\*rain\\*” *(entry 3)*",
        "~~Ann fails by 1: 3 against 4~~ *(entry 4, re-rolled)*",
        "**Ann succeeds by 1: 5 against 4** *(entry 5)*\n- “climb”\n",
        "- Silhouette 2 · [3] [5] → 5",
        "~~Ann is awarded 1 chip~~ *(entry 6, taken back)*",
        "## Outcome",
        "| Ann | 4 | 2 | 1 | 0 |",
        f"The seed was `{(b'p' * 32).hex()}`",
    ]:
        assert passage in text
    assert not re.search(r"/help|Join for|Added up|-#|[\x00-\x08]", text)


async def test_fights_and_rounds_are_its_chapters():
    rounds = [{"round": number} for number in (0, 1, 1, 2)]
    text = await written(*rounds, {"round": 3}, {"round": 2, "undoes": 6}, {}, {"round": 1})
    chapters = ["Opening", "Round 1", "Round 2", "After the fight", "Fight 2, round 1", "In figures"]
    assert re.findall(r"^## (.*)", text, re.MULTILINE) == chapters
    assert text.startswith("# After-action report: session 3")
    assert "with 3 rounds of combat" in text


async def test_a_game_by_post_shows_each_day():
    text = await written({}, {"time": "2026-12-26T21:09:11Z"})
    assert re.findall(r"^\*(\w+ \d+)", text, re.MULTILINE) == ["Friday 25", "Saturday 26"]
    assert "26 hours and 5 minutes of play" in text


async def test_only_what_finally_stands_is_left_unstruck():
    rerolls = [{}, {"replaces": 2}, {"replaces": 2}, {"undoes": 4}]
    text = await written(*rerolls, *[{}] * REACH, {"undoes": 6})
    assert re.findall(r"~~event (\d+)~~", text) == ["2", "4", "6"]


async def test_an_entry_is_struck_though_the_computers_long_reply_and_its_undoing_lie_between():
    reply = range(3, 3 + 2 * REACH)
    text = await written({}, {}, *[{}] * len(reply), *({"undoes": seq} for seq in reversed(reply)), {"undoes": 2})
    assert re.findall(r"~~event (\d+)~~", text) == [str(seq) for seq in (2, *reply)]
