"""Players who share a side outside a battle, and so keep their cards from each other."""


async def test_a_call_for_an_allys_guns_is_previewed_as_an_estimate(club):
    """The test's die and threat go by the level that holds the guns, which is on the ally's card."""
    await club.play("""
        ann: /session start game:stargrunt
        ann: /add squad name:Alpha side:North
    """)
    call = "ann: /squad support squad:Alpha hex:barn preview:true"
    assert "~" not in (await club.play(call)).text
    await club.play("cat: /add squad name:Bravo side:North")
    assert "~" in (await club.play(call)).text
    assert "~" not in (await club.play(f"{call} source:regiment")).text
