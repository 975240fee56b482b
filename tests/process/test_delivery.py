"""Discord repeats itself, people click twice, and requests fail. Each process serves several cases, to save time."""

import pytest

from tests.loopback.discord import RESET, Fault
from tests.loopback.exchange import until

pytestmark = pytest.mark.heavy


async def together(discord, *events):
    return [await exchange for exchange in [await discord.send(event) for event in events]]


async def test_repeats_and_races_count_once(discord):
    award = discord.command("gm", "chip award", player="@ann", count=2)
    first, _ = await together(discord, award, award)
    await discord.ask_to_reconnect()
    await until(lambda: discord.resumes)
    await discord.send(award)  # a resume replays what may have been missed
    assert await discord.chips("ann") == 3
    assert (first.callbacks, discord.logins) == (1, 1)

    roll = await discord.slash("bob", "roll", dice="3")
    click, other = (lambda: discord.click("ann", "Lend a chip", roll)), discord.command("bob", "roll", dice="2")
    lent, _, repeat = await together(discord, click(), other, click())
    assert "Ann gives Bob 1 chip" in lent.text
    assert "double click" in repeat.text
    assert await discord.chips("ann") == 2

    spends = await together(discord, *(discord.command("ann", "chip spend", use="dice", count=2) for _ in range(2)))
    assert [spend.private for spend in spends] == [False, True]
    assert "You have 0 chips" in spends[1].text


async def test_a_reply_that_fails_leaves_its_command_done_once(host, discord):
    async def award(*faults):
        discord.faults += faults
        return await discord.slash("gm", "chip award", player="@ann")

    for status in (429, 500):
        assert "Ann is awarded" in (await award(Fault("callback", status))).text
    for status in (403, 404):
        owned_up = await award(Fault("callback", status))
        assert owned_up.private
        assert "/log show has it" in owned_up.text
    discord.faults += [Fault("callback", 404)] * 2  # as when the interaction has expired
    await discord.send(discord.command("gm", "chip award", player="@ann"))
    await until(lambda: not discord.faults)
    assert await discord.chips("ann") == 6
    assert sum(entry["command"] == "chip award" for entry in await discord.entries("ann")) == 5
    assert "interaction-token" not in host.bot.output


async def test_a_file_arrives_whole_at_the_second_try(discord):
    await discord.slash("ann", "roll", dice="3", label="first light")
    clean = await discord.entries("ann")
    discord.faults.append(Fault("callback", 429))
    assert await discord.entries("ann") == clean
    assert "first light" in clean[-1]["text"]
    assert not discord.faults


async def test_a_result_is_posted_whatever_happens_to_the_edit_before_it(discord):
    await discord.slash("gm", "chip award", player="@ann", count=9)
    faults = [Fault("callback", status) for status in (403, 404, 429)] + [Fault("callback", 500, carried_out=True)]
    for fault in [*faults, Fault("followup", 429)]:
        asked = await discord.slash("ann", "chip spend", use="story", note="a bridge falls")
        discord.faults.append(fault)
        await (await discord.press("gm", "Accept", asked)).says("a bridge falls")
    asked = await discord.slash("ann", "chip spend", use="story", note="a bridge falls")
    discord.faults.append(Fault("followup", 403))
    await (await discord.press("gm", "Accept", asked)).says("/log show has it")
    assert await discord.chips("ann") == 4


async def test_a_user_install_rolls_and_plays_where_the_bot_is_no_member(discord):
    for where in ("elsewhere:games", "elsewhere:games/thread"):
        roll = await discord.slash("ann", "roll", where, dice="3+1")
        assert "Silhouette" in roll.text
        assert not roll.private
    await discord.seat_everybody("elsewhere:games")
    await discord.slash("ann", "chip spend", "elsewhere:games/thread", use="dice")
    assert await discord.chips("ann", "elsewhere:games") == 0


async def test_a_flooder_is_refused_and_nobody_else(host):
    await host.start(ADJUTANT_RATE_LIMIT="5")
    discord = host.discord
    flood = [discord.command("ann", "roll", dice="3") for _ in range(200)]
    *floods, other = await together(discord, *flood, discord.command("bob", "roll", "other", dice="3"))
    assert [exchange.private for exchange in floods].count(False) == 5
    assert "more than 5 commands in a minute. Try again in" in floods[-1].text
    assert not other.private


async def test_a_held_upload_a_failed_defer_and_a_reset_connection_each_still_show_the_card(discord):
    held = Fault("callback", 0, held=3.1)
    for faults in ([held], [held, Fault("callback", 500)], [Fault("callback", RESET)]):
        discord.faults += faults
        odds = await discord.slash("ann", "odds", dice="3+1")
        assert (len(odds.files), odds.private, discord.faults) == (1, False, [])
    assert ("followup" in discord.calls, "original" in discord.calls) == (False, True)


async def test_a_session_that_starts_out_of_the_bots_reach_says_so(discord):
    assert "External Apps" in (await discord.slash("muted", "session start", "elsewhere:one")).text
    assert "reminders" in (await discord.slash("ann", "session start", "elsewhere:two")).text
    assert "Add Adjutant" not in (await discord.slash("muted", "session start", "three")).text
