"""Characters roll their skills, alone, together and against each other."""

import json


async def test_a_card_rolls_any_skill_and_only_friends_read_it(bar):
    assert (await bar.play("ann: /show piece:Vale\n[Roll a skill…] Theatrics 2", roll="2 4")).headline == "Vale rolls 5"
    assert (await bar.play("ann: [All skills]\n[Acrobatics to] Dance", roll="2 4")).headline == "Vale rolls 4"
    friends = await bar.play("bob: /show piece:Vale")
    assert "Theatrics 2" in friends.text and "Tall" in friends.text and not friends.controls
    await bar.play("gm: /edit piece:Barkeep field:notes value:A spy\nbob: /add character name:Mole side:Opposition")
    assert "secret" in (await bar.play("bob: /show piece:Barkeep")).text
    assert "spy" not in json.dumps(await bar.entries("bob"))


async def test_one_character_rolls_against_another(bar):
    reply = await bar.play("ann: /roll dice:theatrics vs human perception against:Barkeep", roll="5 2", against="3 4")
    assert reply.headline == "Vale succeeds by 1: 6 against Barkeep's 5"


async def test_a_trait_after_vs_asks_whose(bar):
    asked = await bar.play("bob: /roll dice:intimidate vs wil")
    assert (asked.text, asked.private) == ("Whose WIL?", True)
    assert "against Barkeep's 3" in (await bar.play("bob: [Choose one] Barkeep", roll="5 4", against="3 2")).headline


async def test_a_side_rolls_on_one_card_against_one_roll(bar):
    rolls = {"roll_no._1": "5 6", "roll_no._2": "3 4", "against_no._1": "4 5"}
    reply = await bar.play("gm: /roll dice:stealth vs notice piece:Players against:Barkeep", **rolls)
    assert reply.headline == "2 rolls for the group: 1 success"
    assert "Vale **succeeds by 3" in reply.text and "Okoro **fails by 1" in reply.text


async def test_each_of_several_rolls_can_be_rerolled(rpg):
    await rpg.play(
        "ann: /roll dice:1; 2d6!", **{"roll_no._1": "2>5", "roll_no._2": "6 3", "roll_no._2's_extra_d6": "4"}
    )
    reply = await rpg.play("ann: [Re-roll a die]\n[Choose one] The 2 in roll no. 1")
    assert "No. 1 **rolls 5**" in reply.text and "No. 2 **rolls 13**" in reply.text


async def test_a_pilot_keeps_their_name(bar):
    assert (await bar.play("ann: /mount vehicle:Cheetah\n/roll dice:etiquette", roll="3 4")).headline == "Vale rolls 4"
