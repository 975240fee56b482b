"""A card offers a re-roll only where one could help."""

import pytest

SHOT = """
    ann: /add character name:Vale profile:Sergeant
    gm: /add character name:Soldier
    gm: /attack attacker:Soldier 1 target:Vale range:20
    ann: [Defend]
"""


def offers(reply):
    return [label.split()[0] for label in reply.controls if label.startswith(("Re-roll", "Lend"))]


@pytest.mark.parametrize(("dice", "wanted"), [("6 6", []), ("6 5", ["Re-roll", "Lend"])])
async def test_perfect_dice_are_left_alone(rpg, dice, wanted):
    await rpg.play("ann: /add character name:Vale profile:Sergeant")
    assert offers(await rpg.play("ann: /roll dice:tactics", roll=dice)) == wanted


async def test_a_loose_roll_may_be_meant_to_come_low(rpg):
    assert offers(await rpg.play("ann: /roll dice:d20", roll="d20 20")) == ["Re-roll", "Lend"]


async def test_a_defence_that_has_held_is_left_alone(rpg):
    reply = await rpg.play(SHOT, attack="2 2", defence="5")
    assert ("misses Vale" in reply.headline, offers(reply)) == (True, [])


async def test_a_defence_that_has_failed_can_be_bought_back(rpg):
    reply = await rpg.play(SHOT, attack="6 5", defence="2")
    assert ("hits Vale" in reply.headline, offers(reply)) == (True, ["Re-roll", "Lend"])
