import io
import re
import subprocess
import sys

import pytest
from PIL import Image

from bot.app import workers


async def test_odds_need_no_session_and_come_with_a_chart(club):
    reply = await club.slash("ann", "odds", where="dm", dice="3+1", vs="5")
    assert reply.headline == "Silhouette 3+1 against 5: 70.4% to succeed"  # 1 − (4/6)³
    for figure in ("**17.1%** draw", "**12.5%** failure", "Fumble **0.5%**", "1 extra die: **80.2%**"):
        assert figure in reply.text
    assert "1 re-roll: **80.2%**" in reply.text
    assert "lowest die, one at a time until you succeed" in reply.text
    assert not reply.private
    assert Image.open(io.BytesIO(reply.files["odds.png"])).format == "PNG"
    assert "A bar chart of the odds of Silhouette 3+1 against 5" in str(reply.messages[0].components)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("dice:unskilled", "**5**: 8.3% · 11.1% · 33.3% · 25.9%"),
        ("dice:2d6+1 # @everyone", "### Sum 2d6+1: averages 8.0\n“@\u200beveryone”"),
        ("dice:4d6kh3", ": averages 12.2\n"),
        ("dice:d20 vs 2d1", ": 90.0% to succeed\n"),
        ("dice:1 vs sil1", ": 41.7% to succeed\n"),
        ("dice:d8 d12 d10 vs d8", "**54.1%** major success"),
        ("dice:d4,d4 vs:2", "With 1 re-roll: **50.0%** major success"),
        ("dice:30 vs sil30 chips:30", "no room for the extra dice"),
        ("dice:2d20kl1", "I don't work out re-rolls"),
    ],
)
async def test_every_notation(club, typed, expected):
    assert expected in (await club.play(f"ann: /odds {typed}")).text


async def test_no_chips_no_talk_of_them(club):
    reply = await club.play("ann: /odds dice:3 vs 4 chips:0")
    assert "chip" not in reply.text
    assert "re-roll" not in reply.text


async def test_a_big_sum_is_worked_out_in_another_process(club, monkeypatch):
    monkeypatch.setattr("rules.odds.sums.tally", None)  # only here
    reply = await club.play("ann: /odds dice:20d1000 vs 20d1000+1")
    assert reply.headline.endswith(": 50.0% to succeed")
    assert "Average 10010.0" in reply.text
    assert "only of dice that add up to 10,000 or less" in reply.text


async def test_a_full_line_turns_away_only_big_sums(club, monkeypatch):
    monkeypatch.setattr(workers.CALCULATIONS, "room", 0)
    assert "Ask again in a few seconds" in (await club.play("ann: /odds dice:100d1000")).text
    assert (await club.play("ann: /odds dice:3d6")).files


@pytest.mark.parametrize("typed", ["100d1000kh11", "3 vs 9d1000kh6+9d1000kl5"])
async def test_too_many_kept_dice_are_refused(club, typed):
    reply = await club.play(f"ann: /odds dice:{typed}")
    assert "10,000 at most, and these reach 11,000" in reply.text
    assert reply.private


async def test_the_longest_reply_fits_one_message(club):
    reply = await club.slash("ann", "odds", dice="30+1000000 vs sil30 # " + "_" * 178, chips=30)
    assert list(reply.files) == ["odds.png"]


async def test_a_skill_is_read_privately_and_changes_nothing(rpg):
    before, entries = await rpg.state(), await rpg.entries("gm")
    reply = await rpg.play("ann: /odds dice:small arms+1 vs 5 piece:Soldier")
    assert reply.headline == "Silhouette 2+1 against 5: 55.6% to succeed"  # 1 − (4/6)²
    assert "Small Arms · 2 dice, +1" in reply.text
    assert reply.private
    assert (await rpg.state(), await rpg.entries("gm")) == (before, entries)


async def test_nobody_gets_odds_from_anothers_sheet(rpg):
    await rpg.play("bob: /roll dice:dodge piece:Soldier")
    reply = await rpg.play("ann: /odds dice:dodge piece:Soldier 1")
    assert "belongs to Bob" in reply.text
    assert not reply.files


def test_pillow_waits_for_the_first_chart():
    check = "import sys, cogs.tools.odds; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


async def test_a_slow_answer_still_brings_its_chart(club, monkeypatch):
    monkeypatch.setattr("bot.interactions.responder.PATIENCE", 0.01)
    reply = await club.play("ann: /odds dice:100d1000")
    assert reply.headline == "Sum 100d1000: averages 50050.0"
    assert list(reply.files) == ["odds.png"]
    assert not reply.private


@pytest.mark.parametrize(
    ("dice", "plainly"),
    [
        ("3 +1 AGI -1 range against 5", "3 vs 5"),
        ("3D+1 tn 5", "3+1 vs 5"),
        ("3x 2+1 vs 5", "2+1 vs 5"),
        ("4d6dl1 vs 12", "4d6k3 vs 12"),
        ("1d20 adv vs 10", "2d20kh1 vs 10"),
        ("(1d20+7) vs 15", "1d20+7 vs 15"),
        ("1d10x10 vs 50", "1d10 vs 5"),
    ],
)
async def test_odds_take_the_forms_that_a_roll_does(club, dice, plainly):
    first, second = [
        re.search(r"[\d.]+%", (await club.slash("ann", "odds", dice=each)).headline) for each in (dice, plainly)
    ]
    assert first[0] == second[0]


@pytest.mark.parametrize(("dice", "cause"), [("2d6!", "xplod"), ("2+1; 3", "one")])
async def test_odds_say_why_they_cant_take_a_form(club, dice, cause):
    reply = await club.slash("ann", "odds", dice=dice)
    assert (reply.private, reply.files, cause in reply.text) == (True, {}, True), reply.text
