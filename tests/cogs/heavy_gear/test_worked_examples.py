"""Every worked example of the tactical house rules, through slash commands."""

import pytest


@pytest.fixture
async def table(club):
    await club.play("ann: /session start game:tactical role:gm")
    return club


async def result(club, lines, **rolls):
    reply = await club.play("ann:\n" + lines, **rolls)
    assert not reply.private, reply.text
    return (await club.entries("ann"))[-1]["result"]


def look(detection, concealment, detected):
    return {"detection": detection, "concealment": concealment, "detected": detected}


async def test_the_adder_and_the_razorback(table):
    adder = await result(table, """
        /settings name:night value:on
        /add vehicle name:Adder side:South walk-combat:3 walk-top:5
        /add vehicle name:Razorback side:North crew:Veteran large-sensor-profile:1 walk-top:5
        /move piece:Adder hexes:0 obscurement:2
        /move piece:Razorback hexes:2
        /detect unit:Adder target:Razorback range:10""")  # fmt: skip
    assert adder == {"sight": look(1, 2, False), "passive": look(1, 0, True), "active": None}
    razorback = await result(table, "/detect unit:Razorback target:Adder")
    assert razorback == {"sight": look(1, 5, False), "passive": look(1, 2, False), "active": None}
    razorback = await result(table, "/sensors on unit:Razorback\n/detect unit:Razorback target:Adder")
    assert razorback["active"] == look(2, 2, True)
    assert (await result(table, "/detect unit:Adder target:Razorback"))["passive"] == look(3, 0, True)


@pytest.mark.parametrize(
    ("move", "bonus"), [("hexes:14", 2), ("hexes:7", 1), ("hexes:3", 0), ("hexes:7 evasive:true", 3)]
)
async def test_the_black_mamba(table, move, bonus):
    lines = f"/move piece:Black Mamba mode:ground {move}\n/attack attacker:Hunter target:Black Mamba"
    assert (await result(table, lines, attack="2 2", defence="5 2"))["defence"] == 5 + bonus


@pytest.mark.parametrize(("face", "found"), [(1, False), (2, False), (3, True)])
async def test_the_iguana(table, face, found):
    seen = await result(table, "/ecm on unit:Iguana\n/detect unit:Hunter target:Jäger range:5 sweep:true", sweep=face)
    assert (seen["passive"]["detected"], seen["active"]["detected"], seen["sight"]["detection"]) == (False, found, 4)


@pytest.mark.parametrize(
    ("before", "sweep", "cap"),
    [("", None, 3), ("/settings name:night value:on", None, 1), ("/sensors on unit:Cheetah", None, 5), ("", 6, 6)],
)
async def test_the_jager_spots_the_cheetah(table, before, sweep, cap):
    rolls = {"sweep": sweep} if sweep else {}
    await result(table, f"""
        /add vehicle name:Cheetah side:North armor:99
        /add vehicle name:Jäger side:South
        /add vehicle name:Mortar profile:Hunter side:South
        {before}
        /detect unit:Jäger target:Cheetah range:8 sweep:{bool(sweep)}""", **rolls)  # fmt: skip
    shot = await result(table, "/attack attacker:Mortar target:Cheetah spotter:Jäger", attack="6 6", defence="1 1")
    assert (shot["margin"], shot["damage"]) == (8, cap * 12)


@pytest.mark.parametrize(("sensors", "weapon", "penalty"), [("on", "LRP", 1), ("on", "LAC", 3), ("off", "LRP", 3)])
async def test_the_shot_into_the_forest(table, sensors, weapon, penalty):
    await result(table, """
        /add vehicle name:Hunter side:North crew:Elite
        /add vehicle name:Jäger side:South
        /move piece:Jäger hexes:2 obscurement:1
        /attack attacker:Jäger target:Hunter""", attack="1 1", defence="6 6 6 6")  # fmt: skip
    seen = await result(
        table, f"/sensors {sensors} unit:Hunter\n/detect unit:Hunter target:Jäger range:1 obscurement:3"
    )
    assert seen["active"] == (look(3, 0, True) if sensors == "on" else None)
    shot = await result(table, f"/attack attacker:Hunter target:Jäger weapon:{weapon}", attack="2 2 2 2", defence="6 6")
    assert shot["attack"] == 2 + 2 - penalty
