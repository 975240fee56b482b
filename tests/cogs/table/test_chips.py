import asyncio
from datetime import datetime

from bot.app.caller import Caller
from bot.app.dispatch import serve
from rules.actions.chips import SpendChips
from rules.core.people import Actor
from rules.core.refusals import Refusal


async def test_every_move_of_chips_is_logged_with_the_balances(rpg):
    moves = [
        ("gm: /chip award ann count:4 reason:a fine speech", "Ann is awarded 4 chips\n“a fine speech”", 5, 1),
        ("ann: /chip give bob count:2", "Ann gives Bob 2 chips", 3, 3),
        ("gm: /chip revoke bob reason:that pun", "Bob loses 1 chip\n“that pun”", 3, 2),
        ("bob: /chip spend use:dice player:ann", "Bob buys 1 die for Ann's next roll", 3, 1),
        ("ann: /chip spend use:command count:2", "Ann turns 2 chips into command points", 1, 1),
    ]
    for line, headline, ann, bob in moves:
        assert (await rpg.play(line)).text.startswith(f"### {headline}\n\n")
        entry = (await rpg.entries("bob"))[-1]
        assert f"/{entry['command']} " in line
        assert entry["result"]["balances"] == {rpg.id("ann"): ann, rpg.id("bob"): bob}
    assert (await rpg.play("restart\ncy: /chip list")).text.splitlines()[1:] == [
        "Ann · 1 chip · 1 die on the next roll · 2 command points",
        "Bob · 1 chip",
    ]


async def test_a_story_pings_the_gm_alone_who_answers_once(rpg):
    asked = await rpg.play("ann: /chip spend use:story note:@everyone gets a rope")
    assert (f"<@{rpg.id('gm')}> decides" in asked.text, "@everyone" in asked.text) == (True, False)
    assert "Only the GM" in (await rpg.play("bob: [Accept]")).text
    assert "Ann changes the story for 1 chip" in (await rpg.play("restart\ngm: [Accept]")).text
    assert (await rpg.chips("ann"), asked.controls) == (0, {})


async def test_a_waiting_story_can_be_declined_from_the_list(rpg):
    asked = await rpg.play("ann: /chip spend use:story note:a rope")
    assert "Ann gets 1 chip back" in (await rpg.play("gm: /chip list\n[Decline]")).text
    assert "answered already" in (await rpg.press("gm", "Decline", on=asked)).text
    assert await rpg.chips("ann") == 1


async def test_nobody_rerolls_or_asks_in_anothers_name(rpg):
    for use in ["reroll", "story"]:
        assert "Only Bob can spend on that" in (await rpg.play(f"ann: /chip spend use:{use} player:bob")).text


async def test_of_two_spends_of_one_chip_at_the_same_moment_one_wins(rpg):
    ann, now = Actor(id=rpg.id("ann"), name="Ann"), datetime.fromisoformat((await rpg.entries("ann"))[-1]["time"])
    visits = [Caller(str(number), str(rpg.channel("table").id), None, ann, now, 0) for number in (1, 2)]
    spends = [serve(rpg.bot.service, caller, SpendChips(use="dice")) for caller in visits]
    results = await asyncio.gather(*spends, return_exceptions=True)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    seat = (await rpg.state()).seat(ann.id)
    assert (seat.chips, seat.bought_dice) == (0, 1)
