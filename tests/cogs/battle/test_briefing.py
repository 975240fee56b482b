async def test_a_briefing_comes_once_and_what_only_one_side_spots_follows_it(club):
    reply = await club.slash("ann", "battle start", scenario="checkpoint", opponent="bob")
    assert reply.text.count("Raiders have come") == 1 and "Raiders spot" in reply.text
    briefing = club.posts("table")[0]
    assert "Raiders have come" in briefing and "Dice seed's hash" in briefing and "Raiders spot" not in briefing
