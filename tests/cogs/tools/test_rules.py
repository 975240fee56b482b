from cogs.tools.rules import MARKS, topics


async def test_every_topic_is_found_by_name_and_fits_one_message(club):
    for topic in topics():
        reply = await club.slash("ann", "rules", topic=topic.name)
        assert reply.text.startswith(f"### {topic.title}\n-# {topic.game}")
        assert reply.text.count("\n• ") == sum(map(len, topic.rules.values())), topic.name
        assert all(f"**{MARKS[mark]}**" in reply.text for mark in topic.rules)


async def test_rules_are_marked_by_where_they_come_from(club):
    reply = await club.play("ann: /rules topic:BREACH")
    base, house, ruling = reply.text.split("\n**")[1:]
    assert base.startswith("Base game") and "bunkers 5" in base
    assert house.startswith("House rule") and "small hole" in house
    assert ruling.startswith("Our ruling") and "more-than-double" in ruling
    assert reply.private


async def test_autocomplete_offers_titles_and_then_mentions(club):
    offered = await club.suggest("ann", "rules", "topic", "comms")
    assert offered[0] == "Comms (Heavy Gear)"
    assert "Indirect fire (Heavy Gear)" in offered
    assert "Overrun (Stargrunt II)" not in offered
    assert len(await club.suggest("ann", "rules", "topic")) == 25


async def test_a_word_in_several_topics_asks_which(club):
    reply = await club.play("ann: /rules topic:fumble\nann: [Choose one] Dice")
    assert "### Dice\n-# Heavy Gear" in reply.text


async def test_the_menu_leads_to_other_topics(club):
    reply = await club.play("ann: /rules topic:overrun\nrestart\nann: [Other topics] Leader loss")
    assert reply.headline == "Leader loss"


async def test_a_near_miss_suggests(club):
    assert "Did you mean Overrun?" in (await club.play("ann: /rules topic:overun")).text


async def test_aim_finds_aiming_and_a_far_word_gets_no_suggestion(rpg):
    assert (await rpg.play("ann: /rules topic:aim")).headline.endswith("Aiming")
    assert "Did you mean" not in (await rpg.play("ann: /rules topic:marmalade")).text
    await rpg.play("ann: /add character name:Vale")
    assert "Tactics" not in (await rpg.play("ann: /roll dice:Acrobatics")).text
