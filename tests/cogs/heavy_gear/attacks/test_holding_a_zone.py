from tests.support.battles import scenario_text


async def test_with_free_turns_the_rounds_card_asks(rpg):
    reply = await rpg.play("""
        ann: /add vehicle name:Rover profile:Hunter
        ann: /edit piece:Rover field:LAC ammo value:150
        ann: /saturate attacker:Rover weapon:LAC
        gm: /combat round""")
    assert {"Hold zone 1", "Lift zone 1"} <= reply.controls.keys()
    assert "30 shots left" in (await rpg.play("ann: [Hold zone 1]")).text


async def test_in_a_battle_the_opening_offers_it_and_says_what_it_takes(club):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text("North Naga E1 S", "South Jäger A9 N")))
    panel = await club.play("""
        bob: [Join]
        ann: /orders initiative:level first:me
        bob: /orders initiative:level first:them
        ann: /saturate hex:E3 weapon:MAC
        ann: /combat next
        bob: /combat next
        ann: /turn""")
    assert "Your fire on zone 1 stops unless you hold it." in panel.text
    assert "holds its zone" in (await club.press("ann", "Hold zone 1 · an action and 30 shots")).text
    await club.play("ann: [Take level]")
    assert (await club.piece("Naga 1")).weapons[0].ammo == 200 - 2 * 30
