import re

from bot.app import command_ids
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


async def test_every_command_can_be_tapped_by_the_id_that_discord_gave_it_even_after_a_restart(club):
    await club.restart()
    ids = {command.name: str(command.id) for command in await club.bot.tree.fetch_commands()}
    for topic in TOPICS:
        text = (await club.slash("gm", "help", topic=topic)).text
        mentions = re.findall(r"</([a-z -]+):(\d+)>", text)
        assert mentions
        assert all(name in club.commands and ids[name.split()[0]] == given for name, given in mentions), topic
        assert not re.search(r"`/[a-z -]+`|[{}]", text), topic
        assert len(re.sub(r":\d+>", "", text)) < 600, topic


async def test_a_command_with_no_id_is_plain_text(club):
    await command_ids.remember(club.bot.service, {"roll": 7})
    text = (await club.play("/help")).text
    assert "</roll:7>" in text
    assert "`/play`" in text
