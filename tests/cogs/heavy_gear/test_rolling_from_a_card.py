import pytest


@pytest.mark.parametrize(("choice", "total"), [("Small Arms 2 (rifles) +1", 5), ("Small Arms 2", 4)])
async def test_a_cards_menu_offers_a_skill_with_and_without_its_specialization(rpg, choice, total):
    await rpg.play("ann: /add character name:Vale skills:Small Arms 2 (rifles)\nann: /show piece:Vale")
    rpg.bot.service.dice_source.script(roll="4 2")
    await rpg.press("ann", "Roll a skill…", choice)
    assert (await rpg.entries("ann"))[-1]["result"]["total"] == total


@pytest.mark.parametrize(
    ("state", "dice", "rolls"),
    [
        ("dead", "small arms", False),
        ("dead", "health", False),
        ("dead", "3+1 piece:Vale", False),
        ("dead", "3+1", True),  # the player's own dice
        ("unconscious", "small arms", False),
        ("unconscious", "health", True),
        ("unconscious", "wil", True),
    ],
)
async def test_the_fallen_roll_only_what_they_still_can(rpg, state, dice, rolls):
    await rpg.play(f"ann: /add character name:Vale\ngm: /edit piece:Vale field:{state} value:yes")
    reply = await rpg.play(f"ann: /roll dice:{dice}")
    assert (f"Vale is {state}" in reply.text, reply.private) == (not rolls, not rolls)


async def test_the_dead_resist_nothing(rpg):
    await rpg.play("""
        ann: /add character name:Vale
        gm: /add character name:Foe
        gm: /edit piece:Foe field:dead value:yes""")
    assert "Foe is dead" in (await rpg.play("ann: /roll dice:theatrics vs notice against:Foe")).text
