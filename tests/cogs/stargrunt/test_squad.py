import pytest


async def test_a_squad_from_a_profile_and_typed_values(war):
    await war.play(
        "ann: /add squad name:Bravo profile:elite lv:1 motivation:high figures:5 weapon:gauss armor:light power "
        "support:gauss saw, Rocket anti-tank:specialized tool:none medic:true"
    )
    assert (await war.play("ann: /show piece:Bravo")).text.splitlines()[1:] == [
        "-# Side Ann, played by Ann",
        "Elite LV 1, armor d10",
        "●●●●● **5 fit**",
        "▰▰▰▰▰ **Confident**",
        "◇◇◇ Not suppressed",
        "",
        "**gauss rifle**",
        "-# firepower 2 · impact d12",
        "**gauss SAW**",
        "-# firepower d10 · impact d12",
        "**rocket**",
        "-# firepower d10 · impact d12",
        "",
        "Light power armor d10",
        "Specialized anti-tank d12",
        "Quality d12, high motivation",
        "-# Fit: leader 1, trooper 2, medic 3, rocket gunner 4, gauss SAW gunner 5",
    ]
    assert "motivation" not in (await war.play("bob: /show piece:Bravo")).text


async def test_anybody_can_see_a_squads_figures_confidence_and_suppression_at_a_glance(war):
    for field, value in {"dead": "2", "wounded": "3, 4", "confidence": "Shaken", "suppression": "1"}.items():
        await war.play(f"ann: /edit piece:Alpha field:{field} value:{value}\nbob: [Agree]")
    gauges = (await war.play("bob: /show piece:Alpha")).text.splitlines()[3:6]
    assert gauges == ["●○◐◐●●●● **5 fit**, 2 wounded, 1 dead", "▰▰▰▱▱ **Shaken**", "◆◇◇ **Suppressed ×1**"]


async def test_a_vehicle_from_typed_values(war):
    await war.play(
        "ann: /add afv name:Wasp quality:Green crew:1 size:3 armor:2 mobility:hover fire-control:10 "
        "weapon:laser weapon-class:2 second-weapon:laser second-class:1"
    )
    card = (await war.play("ann: /show piece:Wasp")).text
    assert "**laser**, class 2\n-# impact d8 · fire control d10" in card
    assert "Side and rear armor 1\nHover, size die d8" in card
    assert await war.suggest("ann", "fire", "weapon", shooter="Wasp") == ["laser 2", "laser 1"]


@pytest.mark.parametrize(
    ("support", "why"),
    [("catapult", "one of SAW"), ("SAW, SAW, SAW, SAW", "at most 3"), ("SAW" * 70, "at most 200 characters")],
)
async def test_a_bad_list_of_support_weapons_is_refused(war, support, why):
    reply = await war.play(f"ann: /add squad name:Bravo support:{support}")
    assert reply.private and why in reply.text


async def test_leader_loss_and_its_buttons_outlast_a_restart_and_a_day(war):
    reply = await war.play("ann: /squad leader-loss squad:Alpha", leader="6", confidence="d8 4")
    assert reply.text.startswith("### Alpha loses its leader\nNew leader: LV 2 → **LV 1**, a better one")
    entry = (await war.entries("ann"))[-1]
    assert (entry["command"], entry["result"]["lv"], entry["rolls"][0]["label"]) == ("squad leader-loss", 1, "leader")

    assert "belongs to Ann" in (await war.play("restart\nbob: [Rally Alpha]")).text
    await war.wait(24 * 60 * 60)
    await war.play("ann: [Unsuppress Alpha]\nann: [Carry on]")
    await war.wait(24 * 60 * 60)
    reply = await war.play("ann: [Rally Alpha]", rally="d8 3")
    assert reply.headline == "Alpha rallies to Confident"
    assert (await war.piece("Alpha")).turn.actions == 2


@pytest.mark.parametrize(
    ("edit", "command", "dice", "headline"),
    [
        (None, "reaction squad:Foe threat:3", {"reaction": "d8 5"}, "Foe hesitates, and loses the action"),
        (None, "confidence squad:Tank cause:leader artillery:true", {"confidence": "d10 6"}, "Tank drops to Steady"),
        ("Foe field:motivation value:high", "confidence squad:Foe cause:casualties", {}, "Foe needs no test"),
        (None, "position squad:Foe defences:true", {"reaction": "d8 3"}, "Foe is in position"),
        (None, "move squad:Tank", {"move": "d12 7"}, "Tank moves 14″"),
        (None, "move squad:Foe combat:false cover:hard", {}, "Foe moves"),
        (
            "Foe field:wounded value:2, 3",
            "treat squad:Foe",
            {"treatment": "1 6"},
            "Foe treats its wounded: 1 dead and 1 fit",
        ),
        ("Tank field:systems out value:yes", "repair vehicle:Tank", {"repair": "5"}, "Tank's systems are back"),
        (
            "Tank field:hull value:disabled",
            "bail-out squad:Foe vehicle:Tank",
            {"occupants": "2 " * 8},
            "Foe bails out of Tank: nobody hurt",
        ),
    ],
)
async def test_each_order_says_its_outcome_first(war, edit, command, dice, headline):
    if edit:
        await war.play(f"bob: /edit piece:{edit}\nann: [Agree]")
    reply = await war.play(f"bob: /squad {command}", **dice)
    assert reply.headline == headline
    assert (await war.entries("ann"))[-1]["command"] == f"squad {command.split()[0]}"


async def test_one_squad_treats_anothers_wounded(war):
    await war.play(
        "bob: /add squad name:Medics medic:true\nbob: /edit piece:Foe field:wounded value:2, 3, 4\nann: [Agree]"
    )
    reply = await war.play("bob: /squad treat squad:Foe by:Medics", treatment="5 1 6")
    assert reply.text.startswith("### Medics treats Foe's wounded: 1 dead and 2 fit\n**Dead:** trooper 3\n")
    assert "**Fit:** trooper 2, trooper 4" in reply.text
    assert "The wounded roll 5, 1 and 6 on d6, each +1 for the medic." in reply.text


async def test_a_confidence_test_with_no_threat_asks_what_happened(war):
    assert (await war.play("ann: /squad confidence squad:Alpha")).private
    reply = await war.play("ann: [Choose one] More casualties", confidence="d8 2")
    assert reply.headline == "Alpha drops to Shaken"


@pytest.mark.parametrize(("how", "button"), [("distance:4", "Do it"), ("combat:True", "Roll it")])
async def test_a_preview_offers_a_roll_only_if_something_hangs_on_one(war, how, button):
    assert list((await war.play(f"ann: /squad move squad:Alpha {how} preview:True")).controls) == [button]
