"""Attacks as players meet them: cards, buttons, re-rolls and the log."""

import re

import pytest

from bot.replies.card import Accent
from data import FOLDER
from rules.heavy_gear.state import battlefield
from tests.support.channels import accent

STANDS = {"knockdown": "6 6", "knockout": "6 6"}


@pytest.fixture
async def fight(rpg):
    await rpg.play("ann: /add character name:Vale profile:Soldier\ngm: /add character name:Foe profile:Soldier")
    return rpg


async def test_nothing_needs_setting_up(club):
    await club.play("ann: /attack attacker:Soldier target:Soldier")
    reply = await club.play("ann: [Start as player]")
    assert re.match("Soldier 1 (hits|misses) Soldier 2", reply.headline)
    assert "short range, assumed" in reply.text


async def test_the_card_gives_the_outcome_first_and_the_log_its_figures(fight):
    reply = await fight.play(
        "ann: /attack target:foe burst:true location:left leg", attack="6 2", defence="4", **STANDS
    )
    assert (reply.headline, accent(reply)) == ("Vale hits Foe: Deep Wound to the left leg", Accent.HARM)
    assert "\nLeft leg severed\n\n-# Assault rifle, burst · 35 shots left\n-# Vale: Attack **4**" in reply.text
    assert "-# Damage **56** against 13 / 25 / 50 (Flesh, Deep, Death) · margin 1, +1 ROF, × 28" in reply.text
    entry = (await fight.entries("ann"))[-1]
    expected = {"attack": 4, "defence": 3, "margin": 1, "damage": 56, "effect": "deep", "ammo": 35}
    assert entry["result"] == expected
    assert {"attack", "defence", "knockdown"} <= {roll["label"] for roll in entry["rolls"]}


async def test_overkill_says_that_the_vehicle_is_destroyed(rpg):
    reply = await rpg.play("gm: /damage piece:Hunter amount:45")  # three times its armor
    assert (reply.headline, accent(reply)) == ("Hunter 1: Overkill, destroyed", Accent.LOSS)


async def test_a_vehicles_card_shows_its_armor_and_ammunition_as_gauges(rpg):
    await rpg.play("gm: /add vehicle name:Hunter\n/edit piece:Hunter field:damage armor value:6")
    await rpg.play("/edit piece:Hunter field:LAC ammo value:1")
    card = (await rpg.play("/show Hunter")).text
    assert "▰▰▰▱▱ **Armor 9**/15\n-# Light 9 · Heavy 18 · Overkill 27" in card
    assert "▰▱▱▱▱ **LAC** 1/60" in card


async def test_the_initiative_buttons_say_what_they_cost(club):
    await club.play("ann: /session start tactical\n/add vehicle name:Hunter\nbob: /add vehicle name:Jäger")
    await club.play("ann: /cp leader piece:Hunter\nbob: /cp leader piece:Jäger")
    assert list((await club.play("/combat start")).controls)[:2] == ["Roll, spending an action", "Take level, free"]


async def test_a_rerolled_dodge_takes_the_wound_back_and_the_ammunition_stays_spent_once(fight):
    await fight.play("gm: /attack target:Vale burst:true")
    await fight.play("ann: [Defend]", attack="3 2", defence="2>6")
    assert (await fight.piece("Vale")).wounds.dead
    await fight.play("restart\nann: [Re-roll a die]")
    assert not (await fight.piece("Vale")).wounds.dead
    assert ((await fight.piece("Foe")).weapons[0].ammo, await fight.chips("ann")) == (35, 0)


async def test_a_point_rerolls_a_miss_into_a_wound(fight):
    await fight.play("bob: /add character name:Sarge profile:Sergeant\n/cp leader piece:Sarge\ngm: /combat start")
    await fight.play("ann: /attack target:Foe", attack="2 1>4", defence="4", **STANDS)
    menu = await fight.play("ann: [Re-roll a die]")
    assert menu.private
    await fight.play("ann: [Choose] for a point")
    assert (await fight.piece("Foe")).wounds.deep == 1
    assert (battlefield(await fight.state()).command("Players").tcp, await fight.chips("ann")) == (1, 1)


async def test_a_reroll_that_would_change_a_later_attack_is_refused(fight):
    await fight.play("ann: /attack target:Foe", attack="2 1>4", defence="4", **STANDS)
    await fight.play("bob: /attack attacker:Sergeant target:Foe", attack="2 2", defence="6")
    reply = await fight.play("ann: /chip spend use:reroll")
    assert reply.private
    assert "(/attack)" in reply.text
    assert await fight.chips("ann") == 1


async def test_a_preview_is_private_changes_nothing_and_can_be_rolled(fight):
    before = await fight.state()
    preview = await fight.play("ann: /attack target:new Sergeant preview:true")
    assert preview.private
    assert "% Miss" in preview.text.replace("**", "")
    assert await fight.state() == before
    reply = await fight.play("ann: [Roll it]", attack="2 2", defence="6")
    assert (reply.headline, accent(reply), len(reply.messages)) == ("Vale misses Sergeant 1", Accent.FAILURE, 1)


async def test_the_zone_card_marks_who_is_in_it(fight):
    await fight.play("ann: /saturate", attack="4 2")
    assert (await fight.entries("ann"))[-1]["result"] == {"threshold": 5, "rof": 1, "ammo": 35}
    await fight.play("ann: [Under cover] Foe")
    reply = await fight.play("gm: [Leave cover]", scoped_willpower="2 2")
    assert reply.headline == "Foe stays pinned in cover"


async def test_ecm_replies_show_every_side(rpg):
    reply = await rpg.play("ann: /add vehicle name:Hunter\ngm: /add vehicle name:Iguana ecm:3\n/ecm on")
    assert "Players: Hunter 1 **jammed**" in reply.text
    entry = (await rpg.entries("gm"))[-1]
    assert (entry["command"], entry["result"]) == ("ecm on", {"value": 3})


async def test_weapons_are_suggested_only_from_ones_own_pieces(fight):
    await fight.play("gm: /add weapon piece:Foe name:railgun dm:99 range:9")
    assert await fight.suggest("gm", "attack", "weapon", "rail", attacker="Foe") == ["railgun"]
    assert await fight.suggest("ann", "attack", "weapon", "rail", attacker="Foe") == []


@pytest.mark.parametrize(
    ("game", "commands"),
    [
        ("rpg-evening", {"attack", "saturate", "chip spend", "cp give", "mount", "ecm boost", "tag", "comms"}),
        ("night-action", {"combat initiative", "detect", "attack", "saturate", "ecm boost", "cp spend", "edit"}),
    ],
)
async def test_the_shipped_games_play_through(club, game, commands):
    await club.play((FOLDER / "demos" / f"{game}.txt").read_text(encoding="utf-8"))
    entries = await club.entries("ann")
    assert commands <= {entry["command"] for entry in entries}
    assert entries[-1]["command"] == "session end"


async def test_a_new_pieces_number_does_not_count_the_hidden_ones(fight):
    await fight.play("gm: /add character name:Soldier count:3 hidden:true")
    assert (await fight.piece("Soldier C")).hidden
    assert re.match("Vale (hits|misses) Soldier 1", (await fight.play("ann: /attack target:Soldier")).headline)


async def test_a_hidden_pieces_name_is_free_to_take_and_it_gets_a_number_when_it_shows(fight):
    await fight.play("gm: /add character name:Lurker profile:Soldier hidden:true")
    assert not (await fight.play("bob: /add character name:lurker")).private
    await fight.play("gm: /edit piece:Lurker field:hidden value:no\n[Choose] Lurker")
    assert [piece.name for piece in (await fight.state()).pieces.values()][-2:] == ["Lurker 1", "lurker"]


async def test_the_status_says_who_has_yet_to_act_and_showing_ones_own_piece_needs_no_agreement(club):
    await club.play("""
        ann: /session start game:tactical
        /add vehicle name:Hunter count:2
        bob: /add vehicle name:Viper hidden:true
        /combat start
        ann: /edit piece:Hunter 1 field:initiative value:4
        bob: [Agree]
        ann: /move piece:Hunter 1 hexes:2""")
    assert (await club.play("ann: /combat status")).text.endswith("**Ann** has yet to use Hunter 2.")
    await club.play("bob: /edit piece:Viper field:hidden value:no")
    assert (await club.play("ann: /combat status")).text.endswith("**Bob** has yet to use Viper.")


async def test_again_is_not_offered_against_the_fallen(fight):
    assert "Again" in (await fight.play("ann: /roll dodge")).controls
    await fight.play("gm: /damage piece:Vale amount:99")
    assert "Again" not in (await fight.play("ann: /roll dodge")).controls


async def test_help_takes_a_topics_title(club):
    assert (await club.play("/help topic:game mastering")).headline == "Game mastering"


async def test_the_reload_button_refills_the_weapon_that_ran_out(rpg):
    await rpg.play("""
        ann: /add vehicle name:Mine profile:Hunter
        ann: /edit piece:Mine field:LAC ammo value:59
        ann: /edit piece:Mine field:APGL ammo value:1
        ann: /attack target:Iguana weapon:APGL""")
    assert "reloads the APGL" in (await rpg.play("ann: [Reload]")).text
    ammo = {weapon.name: weapon.ammo for weapon in (await rpg.piece("Mine")).weapons}
    assert (ammo["LAC"], ammo["APGL"]) == (59, 6)


async def test_a_point_rerolls_only_the_named_pieces_die(fight):
    await fight.play("ann: /add character name:Sarge profile:Sergeant\n/cp leader piece:Sarge\ngm: /combat start")
    await fight.play("ann: /roll dice:dodge piece:Vale", roll="2>6")
    assert "wasn't Sarge's" in (await fight.play("ann: /cp spend use:reroll piece:Sarge")).text
    assert (await fight.play("ann: /cp spend use:reroll piece:Vale")).headline == "Vale rolls 6"


async def test_again_makes_its_attacker_the_default_piece(rpg):
    await rpg.play("ann: /add vehicle name:Hunter count:2\ngm: /add vehicle name:Jäger armor:999")
    await rpg.play("ann: /attack attacker:Hunter 1 target:Jäger\nann: /move piece:Hunter 2 hexes:2\nann: [Again]")
    assert (await rpg.play("ann: /attack target:Jäger")).headline.startswith("Hunter 1")


async def test_a_weapon_of_ones_own_can_be_changed_a_value_at_a_time(rpg):
    await rpg.play("ann: /add vehicle name:Rex profile:Hunter\nann: /add weapon piece:Rex name:coilgun dm:14 range:5")
    await rpg.play("ann: /add weapon piece:Rex name:coilgun rof:1")
    coilgun = (await rpg.piece("Rex")).weapons[-1]
    assert (coilgun.dm, coilgun.range, coilgun.rof, coilgun.capacity) == (14, 5, 1, None)


@pytest.mark.parametrize(("attack", "reminded"), [("1 1", True), ("6 6", False)])
async def test_nobody_is_reminded_of_the_turn_of_a_piece_that_has_just_fallen(rpg, attack, reminded):
    await rpg.play("gm: /add character name:Foe")
    await rpg.play("gm: /combat start")
    await rpg.play("ann: /add character name:Vale profile:Soldier")
    shot = await rpg.play("ann: /attack target:Foe range:short", initiative="2", attack=attack, defence="2 2")
    assert (bool((await rpg.piece("Foe")).out_of_action), "It is Foe's turn" in shot.text) == (not reminded, reminded)
