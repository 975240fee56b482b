"""Fog of war through the commands: who is sent what, and what each reads in the log."""

from random import Random

import pytest

from data import FOLDER
from rules.map.hexes import FACINGS
from tests.support.channels import public


async def test_a_move_out_of_sight_is_told_to_its_side_and_the_gm_alone(ridge):
    reply = await ridge.play("bob: /move to:A6")
    assert (reply.private, reply.headline, list(reply.files)) == (True, "Zebulon moves to A6, facing N", ["map.jpg"])
    moves = {
        who: [e["result"] for e in await ridge.entries(who) if e["command"] == "move"] for who in ("ann", "bob", "gm")
    }
    whole = {"piece": "Zebulon", "path": ["A7", "A6"], "cost": 1, "facing": "N"}
    assert moves == {"ann": [], "bob": [whole], "gm": [whole]}


async def test_a_move_into_sight_is_public_from_where_it_was_seen_and_logged_once_for_each(ridge):
    reply = await ridge.play("bob: /move to:A4")
    assert ["Seen at A4" in text and "A7" not in text for text in public(reply)] == [True]
    paths = {
        who: [e["result"]["path"] for e in await ridge.entries(who) if e["command"] == "move"]
        for who in ("ann", "bob", "gm", "cy")
    }
    whole = ["A7", "A6", "A5", "A4"]
    assert paths == {"ann": [["A4"]], "bob": [whole], "gm": [whole], "cy": [["A4"]]}


async def test_a_seen_firers_ammunition_is_its_own(ridge):
    reply = await ridge.play("bob: /move to:A4\nbob: /attack target:Hunter burst:true", attack="1 1", defence="6 6")
    assert (len(reply.texts), reply.private, "left" in reply.text) == (1, False, False)
    ammo = {who: (await ridge.entries(who))[-1]["result"]["ammo"] for who in ("ann", "bob")}
    assert ammo == {"ann": None, "bob": 30 - 20}


async def test_taking_back_a_move_that_showed_something_new_needs_consent(ridge):
    assert (await ridge.play("bob: /move to:A6\nbob: /undo")).headline.startswith("Undone")
    refused = await ridge.play("bob: /move to:A4\nbob: /undo")
    assert (refused.private, "GM" in refused.text) == (True, True)


async def test_whatever_an_unseen_piece_does_nobody_else_reads_its_name(ridge):
    reply_count = len(ridge.replies)
    await ridge.play("""
        gm: /board
        gm: /log channel channel:mirror
        bob: /cp leader piece:Zebulon
        gm: /combat start
        bob: [Roll]
        ann: [Take level]
        bob: /sensors on
        bob: /ecm on
        bob: /move to:B6
        bob: /undo
        bob: /move piece:Zebulon actions:3
        bob: /detect sweep:true
        bob: /cp spend use:reroll
        bob: /saturate hex:A5
        bob: /reload
        bob: /damage piece:Zebulon amount:14
        bob: /roll dice:Piloting piece:Zebulon
        bob: /edit piece:Zebulon field:smoke value:2
        bob: /smoke
        ann: /combat status
        gm: /combat round
        bob: /zone lift
        gm: /roster reset
        ann: /roster list
        ann: /roster export
        ann: /map show
        ann: /stats
        ann: /log show
        ann: /privacy export
        gm: /combat end
        gm: /session end""")
    read = [str(await ridge.entries("ann")), *ridge.posts("table"), *ridge.posts("mirror")]
    for reply in ridge.replies[reply_count:]:
        read += reply.texts if reply.to == "ann" else public(reply)
        read += [str(content) for content in reply.files.values() if reply.to == "ann" or not reply.private]
    assert [text for text in read if "Zebulon" in text] == []
    assert sum("Zebulon" in entry["text"] for entry in await ridge.entries("bob")) >= 10


async def test_an_unseen_piece_is_removed_and_restored_in_secret(ridge):
    replies = [await ridge.play(line) for line in ("bob: /remove piece:Zebulon", "bob: /undo")]
    assert ([reply.private for reply in replies], "Zebulon" in str(await ridge.entries("ann"))) == ([True, True], False)


async def test_nobody_joins_the_enemys_side_to_look(ridge):
    refused = await ridge.play("ann: /add vehicle name:Spy profile:Hunter side:South hidden:true")
    assert ("Only the GM can join side South" in refused.text, len((await ridge.state()).pieces)) == (True, 2)


async def test_the_stock_name_of_a_piece_out_of_sight_adds_no_other(ridge):
    refused = await ridge.play("ann: /attack target:Iguana")
    assert ("You see no Iguana" in refused.text, len((await ridge.state()).pieces)) == (True, 2)


async def test_the_channel_hears_what_an_unseen_zone_does_to_a_piece_in_plain_view(ridge):
    await ridge.play("""
        gm: /settings name:night value:on
        gm: /map paint hexes:A4 level:0 terrain:jungle
        gm: /map paint hexes:A5 terrain:jungle
        gm: /map place piece:Zebulon hex:A5""")
    reply = await ridge.play("bob: /saturate hex:A2", attack="2 2", scoped_defence="6 6")
    assert [("misses Hunter 1" in text, "Zebulon" in text) for text in public(reply)] == [(True, False)]


async def test_with_three_sides_an_unseen_attack_calls_its_defender(ridge):
    await ridge.play("""
        cy: /add vehicle name:Jäger side:East
        gm: /map paint hexes:C1-C8 terrain:impassable
        cy: /map place piece:Jäger hex:D8
        ann: /cp leader piece:Hunter
        bob: /move to:A4""")
    reply = await ridge.play("bob: /attack target:Hunter")
    assert [("news" in text, ridge.id("ann") in text, "Hunter" in text) for text in public(reply)] == [
        (True, True, False)
    ]
    assert "Defend Hunter 1" in (await ridge.play("ann: [What waits for me]")).controls


async def test_a_seen_sides_points_and_ammunition_stay_its_own(ridge):
    start = len(ridge.replies)
    await ridge.play("""
        bob: /move to:A4
        bob: /cp leader piece:Zebulon
        ann: /cp leader piece:Hunter
        gm: /combat round
        bob: [Roll]
        ann: [Take level]
        bob: /cp spend use:action
        bob: /saturate hex:A3
        gm: /combat round""")
    told = "\n".join(text for reply in ridge.replies[start:] for text in public(reply))
    assert [word for word in ("TCP", "ICP", "Tactic", "Leadership", "shots", "None") if word in told] == []
    assert ("South: initiative" in told, "is lifted" in told) == (True, True)


async def test_pieces_that_share_a_name_are_told_apart_when_the_fog_lifts(ridge):
    await ridge.play("bob: /edit piece:Zebulon field:name value:Hunter 1\ngm: /map clear")
    assert [piece.name for piece in (await ridge.state()).pieces.values()] == ["Hunter 1", "Hunter 2"]


async def test_each_side_keeps_its_version_of_the_log_when_the_other_is_forgotten(ridge):
    await ridge.play("bob: /move to:A4\nbob: /privacy forget\n[Forget me]")
    assert [e["result"]["path"] for e in await ridge.entries("ann") if e["command"] == "move"] == [["A4"]]
    assert "Zebulon · A4 N" in (await ridge.play("ann: /map show")).text


async def test_the_night_action_is_fought_with_no_range_arc_or_obscurement_typed(club):
    script = (FOLDER / "demos" / "night-map.txt").read_text(encoding="utf-8")
    await club.play(script)
    assert [option for option in ("range=", "arc=", "obscurement=", "hexes=") if option in script] == []
    assert [reply.text for reply in club.replies if not reply.headline] == []
    assert {"move", "detect", "attack", "saturate"} <= {entry["command"] for entry in await club.entries("ann")}


@pytest.mark.heavy
async def test_any_run_of_orders_on_a_map_gets_answers_and_survives_a_restart(club, lap):
    random = Random(lap)
    await club.play(f"""
        gm: /session start game:tactical role:gm
        ann: /session join
        bob: /session join
        gm: /settings name:chips value:on
        gm: /settings name:fog value:on
        gm: /map new land:forest width:9 height:7 seed:{lap}
        ann: /add vehicle name:Hunter count:2 side:North
        ann: /add vehicle name:Grizzly side:North
        ann: /add character name:Soldier side:North
        bob: /add vehicle name:Jäger count:2 side:South
        bob: /add vehicle name:Command Gear side:South
        ann: /map place piece:North hex:A4
        bob: /map place piece:South hex:I4""")
    accepted = set()
    for _ in range(150):
        table, who = await club.state(), random.choice(["ann", "bob"])
        own = random.choice([piece for piece in table.pieces.values() if piece.owner == club.id(who)])
        enemy, other = (random.choice([p for p in table.pieces.values() if p.side != own.side]).name for _ in "12")
        near = random.choice(
            [*(table.position(own) or table.position(next(iter(table.pieces.values())))).hex.within(2)]
        )
        place = str(near) if near in table.map.terrain else "E4"
        line = random.choice([
            *[f"{who}: /move piece:{own.name} to:{place}"] * 3,
            *[f"{who}: /attack attacker:{own.name} target:{enemy}"] * 2,
            f"{who}: /move piece:{own.name} facing:{random.choice(FACINGS)} hull-down:true",
            f"{who}: /move piece:{own.name} to:{place} preview:true",
            f"{who}: /attack attacker:{own.name} target:{enemy} indirect:true",
            f"{who}: /attack attacker:{own.name} target:{enemy} also:{other}",
            f"{who}: /attack attacker:{own.name} target:{place}",
            f"{who}: /saturate attacker:{own.name} hex:{place}",
            f"{who}: /detect unit:{own.name} sweep:true",
            f"{who}: /smoke unit:{own.name}",
            f"{who}: /map sight from:{own.name} to:{enemy}",
            f"{who}: /combat status",
            "gm: /combat round",
            "gm: /undo",
        ])  # fmt: skip
        reply = await club.play(line)
        accepted |= {line.split()[1]} if reply.headline else set()
        if (labels := list(reply.controls)) and random.random() < 0.5:
            message, _ = reply.controls[label := random.choice(labels)]
            await club.press(reply.to if message.ephemeral else random.choice([reply.to, "gm"]), label)
    before = await club.state()
    await club.play("restart")
    assert (await club.state() == before, {"/move", "/attack", "/detect", "/undo"} <= accepted) == (True, True)
