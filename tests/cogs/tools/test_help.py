from cogs.tools.help import TOPICS


async def test_every_topic_is_one_private_screen_with_a_menu_of_the_others(club):
    await club.play("/help")
    for page in reversed(TOPICS.values()):
        reply = await club.press("gm", "More help", page["title"])
        assert (reply.headline, reply.private) == (page["title"], True)
        assert list(reply.controls) == ["More help"]
        assert "\\" not in reply.text


async def test_help_follows_the_game_being_played(club):
    assert (await club.slash("ann", "help", where="dm")).headline == "Playing"
    assert (await club.play("/session start stargrunt\n/help")).headline == "Stargrunt II"
    assert "Did you mean rolling" in (await club.play("/help topic:roling")).text
