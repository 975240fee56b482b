import re

import pytest

from rules.engine.models.house_rules import STOCK_RULES
from tests.rules.house_rules.test_file import CLUB


async def imported(club, text, who="gm", where="table"):
    return await club.slash(who, "house-rules import", where=where, file=("club.toml", text.encode()))


async def test_the_gm_sets_a_key_and_everybody_can_see_how_it_differs(rpg):
    assert "stock rules" in (await rpg.play("ann: /house-rules show")).text
    assert "Only the GM" in (await rpg.play("ann: /house-rules set key:chips.dice value:2")).text
    assert not (await rpg.play("gm: /house-rules set key:chips.dice value:2")).private
    await rpg.restart()
    shown = (await rpg.play("ann: /house-rules show")).text
    assert "Extra dice that one chip buys: **2**" in shown
    assert "stock is 1" in shown
    assert "buys 2 dice" in (await rpg.play("ann: /chip spend use:dice")).text
    assert (await rpg.entries("gm"))[-2]["result"] == {"rules": {"chips.dice": 2}}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("key:chips.dice value:9", "from 1 to 5"), ("key:chips.dise value:2", "nearest is chips.dice")],
)
async def test_a_bad_key_or_value_changes_nothing(rpg, typed, cause):
    before = await rpg.state()
    reply = await rpg.play(f"gm: /house-rules set {typed}")
    assert reply.private
    assert cause in reply.text
    assert await rpg.state() == before


async def test_autocomplete_finds_a_key_by_its_words_and_shows_its_value(rpg):
    await rpg.play("gm: /house-rules set key:chips.kept value:yes")
    [found] = await rpg.suggest("gm", "house-rules set", "key", "unspent")
    assert found.startswith("chips.kept")
    assert await rpg.suggest("gm", "house-rules set", "value", key="chips.dice") == list("12345")


async def test_a_file_brings_settings_and_stock_and_a_reset_takes_them_away(rpg):
    assert "plays by Tuesday club" in (await imported(rpg, CLUB)).text
    await rpg.play("gm: /add vehicle name:Kodiak")
    assert (await rpg.piece("Kodiak 1")).armor == 21
    assert "Kodiak" in await rpg.suggest("gm", "add vehicle", "profile", "kod")
    assert (await rpg.state()).settings.defence == "best-and-worst"
    assert "Kodiak is gone" in (await rpg.play("gm: /house-rules reset")).text
    assert (await rpg.state()).settings.defence == "sum"
    assert (await rpg.piece("Kodiak 1")).armor == 21


async def test_an_export_carries_the_rules_and_switches_to_another_table(rpg):
    await imported(rpg, CLUB)
    await rpg.play("gm: /settings name:ecm value:tactical")
    [content] = (await rpg.play("ann: /house-rules export")).files.values()
    await rpg.slash("gm", "session start", where="other")
    await imported(rpg, content.decode(), where="other")
    here, there = await rpg.state(), await rpg.state("other")
    assert (there.settings, there.rules.changes) == (here.settings, here.rules.changes)


async def test_a_bad_file_changes_nothing(rpg):
    before = await rpg.state()
    reply = await imported(rpg, CLUB.replace("starting = 2", "starting = 99"))
    assert reply.private
    assert "chips.starting" in reply.text
    assert await rpg.state() == before


async def test_published_rules_reach_other_tables_under_their_own_changes(rpg):
    await rpg.slash("gm", "session start", where="old")
    await rpg.slash("gm", "house-rules set", where="old", key="chips.starting", value="3")
    await imported(rpg, CLUB)
    assert "Manage Channels" in (await rpg.play("ann: /house-rules publish")).text
    await rpg.play("admin: /house-rules publish")
    assert "Tuesday club" in (await rpg.slash("ann", "house-rules show", where="new")).text
    assert not (await rpg.state("old")).rules.profiles  # never under a running session
    await rpg.slash("gm", "session end", where="old")
    for where, chips in (("new", 2), ("old", 3)):
        started = (await rpg.slash("gm", "session start", where=where)).text
        assert re.search(r"kept between sessions.*: \*\*yes\*\* \(stock is no\)", started)
        await rpg.slash("ann", "session join", where=where)
        assert await rpg.chips("ann", where) == chips
        assert (await rpg.state(where)).settings.defence == "best-and-worst"


async def test_what_a_server_no_longer_publishes_goes_from_its_tables(rpg):
    await imported(rpg, CLUB)
    await rpg.play("admin: /house-rules publish")
    await rpg.slash("gm", "session start", where="new")
    await rpg.slash("gm", "session end", where="new")
    await rpg.play("gm: /house-rules reset stock:True")
    await rpg.play("admin: /house-rules publish")
    await rpg.slash("gm", "session start", where="new")
    await rpg.slash("ann", "session join", where="new")
    assert await rpg.chips("ann", "new") == 1
    assert (await rpg.state("new")).rules == STOCK_RULES


async def test_kept_chips_come_back_once_and_empty_sessions_add_none(rpg):
    await rpg.play("gm: /house-rules set key:chips.kept value:yes\n/chip award player:ann count:2")
    assert "4 unspent chips will be there next time" in (await rpg.play("gm: /session end")).text
    await rpg.play("gm: /session start\nann: /session join")
    assert await rpg.chips("ann") == 3
    await rpg.play("gm: /session end\n/session start\nann: /session join\nbob: /session join")
    assert (await rpg.chips("ann"), await rpg.chips("bob")) == (3, 1)


async def test_chips_on_a_roll_and_a_reroll_go_at_the_tables_rates(rpg):
    await rpg.play("""
        gm: /house-rules set key:chips.dice value:3
        /house-rules set key:reroll cost value:2
        /chip award player:ann count:2""")
    await rpg.play("ann: /roll dice:2 chips:1", roll="1>6 2 3 4 5")
    await rpg.play("ann: [Re-roll a die]")
    assert await rpg.chips("ann") == 0


SCENARIO = """format = "adjutant-scenario"
game = "tactical"
[rules]
chips.dice = 3
[map]
terrain = "........"
[[piece]]
profile = "Kodiak"
side = "North"
hex = "A1"
[[piece]]
profile = "Jäger"
side = "South"
hex = "H1"
"""


async def test_a_battle_keeps_the_scenarios_rules_over_the_tables_and_says_so_first(rpg):
    await imported(rpg, CLUB)
    await rpg.play("gm: /house-rules set key:chips.dice value:2")
    challenge = await rpg.slash("gm", "battle start", opponent="ann", file=("s.toml", SCENARIO.encode()))
    assert "one chip buys: **3** (stock is 1)" in challenge.text
    assert "New stock pieces: Kodiak" in challenge.text
    assert (await rpg.piece("Kodiak 1")).armor == 21
    for command in ("set key:chips.dice value:1", "reset"):
        assert "keeps the rules that it began with" in (await rpg.play(f"gm: /house-rules {command}")).text
    await rpg.play("ann: /battle end\n[Call it off]")
    assert (await rpg.state()).rules.changes["chips.dice"] == 2


async def test_a_challenge_owns_up_to_a_stock_piece_that_its_file_redefines(club):
    padding = "".join(f"stargrunt.going.infantry.{it} = 5\n" for it in ("swamp", "rough"))
    padding += "chips.starting = 2\nchips.kept = true\nchips.command_points = 2\nchips.reroll_cost = 2\n"
    profile = '[[rules.profile]]\nname = "Hunter"\nprofile = "Hunter"\narmor = 40\n'
    text = SCENARIO.replace("Kodiak", "Hunter").replace("[map]", f"{padding}{profile}[map]")
    challenge = (await club.slash("ann", "battle start", opponent="bob", file=("s.toml", text.encode()))).text
    assert "1 piece in it is not stock" in challenge
    assert "Stock pieces with other values: Hunter" in challenge and "And 1 more change" in challenge


async def test_another_games_rules_dont_crowd_this_games_off_a_challenge(rpg):
    for band in ("short", "medium", "long", "extreme"):
        await rpg.play(f"gm: /house-rules set key:{band}.modifier value:-4")
    for key in ("tag.threshold", "detection.night", "stargrunt.size.3.threat"):
        await rpg.play(f"gm: /house-rules set key:{key} value:3")
    challenge = (await rpg.play("gm: /battle start scenario:roadblock")).text
    assert "a size 3 vehicle overruns, or that assaults one: **3**" in challenge and "And 1 more change" in challenge


async def test_a_file_with_a_profile_and_long_notes_can_wait_for_a_session_and_be_undone(club):
    await imported(club, CLUB.replace("Open-handed.", "x" * 500))
    await club.play("gm: [Start as GM]")
    assert (await club.state()).rules.notes == "x" * 500
    await club.play("gm: /undo")
    assert (await club.state()).rules == STOCK_RULES


async def test_a_change_always_says_what_it_does(rpg):
    pinned = await rpg.play("gm: /house-rules set key:defence value:sum")
    for reply in (pinned, await rpg.play("ann: /house-rules show")):
        assert "defence sum · stock is best-and-worst in tactical games" in reply.text
    assert "plays as it did" in (await rpg.play("gm: /house-rules set key:burst value:margin")).text
    await rpg.play("gm: /settings name:night value:on")
    assert "night off · as stock" in (await rpg.play("gm: /house-rules set key:night value:off")).text


async def test_a_battle_brings_no_new_rules_into_a_session_that_is_being_played(rpg):
    await rpg.slash("gm", "session start", where="other")
    await imported(rpg, CLUB, where="other")
    await rpg.slash("admin", "house-rules publish", where="other")
    await rpg.play("gm: /battle start scenario:duel opponent:ann")
    assert (await rpg.state()).rules == STOCK_RULES


async def test_a_table_that_is_yet_to_start_suggests_by_the_servers_rules(rpg):
    await rpg.slash("gm", "session start", where="other")
    await imported(rpg, CLUB, where="other")
    await rpg.slash("admin", "house-rules publish", where="other")
    await rpg.play("gm: /session end")
    assert "Kodiak" in await rpg.suggest("ann", "add vehicle", "profile", "kod")


async def test_a_files_battle_with_a_clubs_profile_has_a_rematch(rpg):
    await imported(rpg, CLUB)
    await rpg.slash("gm", "battle start", computer="rookie", file=("s.toml", SCENARIO.encode()))
    await rpg.play("gm: /battle concede\n[Concede]\n[Rematch]")
    assert (await rpg.piece("Kodiak 1")).armor == 21


async def test_a_settings_meaning_has_the_tables_number(rpg):
    await rpg.play("gm: /house-rules set key:night value:1")
    assert "Sight detects at 1." in (await rpg.play("gm: /settings name:night value:on")).text
