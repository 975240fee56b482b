async def test_a_roll_needs_no_session(club):
    reply = await club.play("ann: /roll dice:3+1", roll="6 6 2")
    assert reply.text.startswith("**Ann rolls 8**")
    assert not reply.private


async def test_a_chip_rerolls_the_lowest_die(rpg):
    await rpg.play("ann: /roll dice:2 vs 4", roll="3 1>5")
    reply = await rpg.play("ann: [Re-roll a die]")
    assert reply.text.startswith("**Success by 1.**")
    assert await rpg.chips("ann") == 0
