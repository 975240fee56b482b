"""A table at its limit: 200 pieces, with the longest names in the letters that take most room."""

import re

import pytest

from bot.replies.card import MESSAGE_LIMIT
from rules.engine.models.state import MAX_PIECES
from rules.engine.seats import MAX_SEATS

KINDS = ["character", "vehicle", "squad", "afv"]
LISTS = ["roster list", "combat status", "ecm status", "cp status", "session status", "chip list", "log show"]
SWEEPS = ["combat start", "combat next", "combat round", "board", "roster reset", "combat end", "session end"]


def fits(reply):
    return "reply.txt" not in reply.files and all(len(text) <= MESSAGE_LIMIT for text in reply.texts)


async def read_through(club, who, command):
    reply = await club.slash(who, command)
    text = reply.text
    while fits(reply) and "Next" in reply.controls:
        reply = await club.press(who, "Next", on=reply)
        text += f"\n{reply.text}"
    assert fits(reply), command
    return text


@pytest.mark.parametrize("kinds", [KINDS, KINDS[:1], KINDS[1:2]], ids=["mixed", "characters", "vehicles"])
async def test_every_list_pages_and_every_sweep_fits(rpg, kinds):
    for number, kind in enumerate(kinds * (4 // len(kinds))):
        profile = {"character": "Sergeant", "vehicle": "Iguana"}.get(kind)
        options = {"name": f"{number}{'_' * 31}", "count": MAX_PIECES // 4, "side": f"{number}{'*' * 31}"}
        assert fits(await rpg.slash("gm", f"add {kind}", **options, **({"profile": profile} if profile else {})))
    assert "200 pieces" in (await rpg.slash("gm", "add character", name="Vale")).text
    assert len((await rpg.slash("gm", "show", piece="0")).controls["Choose one"][1]["options"]) == 25

    names = {piece.name for piece in (await rpg.state()).pieces.values()}
    listed = re.findall(r"\d_+ \d+", (await read_through(rpg, "ann", "roster list")).replace("\\", ""))
    assert (len(names), set(listed)) == (MAX_PIECES, names)
    assert fits(await rpg.slash("gm", SWEEPS[0]))
    for command in LISTS:
        await read_through(rpg, "gm", command)
    for command in SWEEPS[1:]:
        assert fits(await rpg.slash("gm", command)), command


async def test_a_session_with_every_seat_taken_pages_and_ends_in_one_message(club):
    await club.slash("gm", "session start", title="*" * 200)
    for number in range(MAX_SEATS - 1):
        await club.slash(f"{number}{'_' * 30}", "session join")
    for command in ["session status", "chip list"]:
        assert (await read_through(club, "gm", command)).count("1 chip") == MAX_SEATS - 1
    assert fits(await club.slash("gm", "session end"))
