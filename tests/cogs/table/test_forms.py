import pytest

from rules.core.piece import Piece
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.pieces import stock
from tests.rules.stargrunt.conftest import RULES

GEAR = (
    "{Name: Mule; Armor: armor 18, Maneuver: −1, crew veteran; Speed: walk-top=5; Electronics: ecm 2; "
    "Weapons: LAC, coil gun (dm 14, range 4, capacity 12)}"
)


def shown(reply):
    return {label: field.get("value", "") for label, field in reply.form.items()}


async def test_a_custom_gear_takes_one_command_and_its_form_outlasts_a_restart(rpg):
    reply = await rpg.play(f"ann: /add vehicle side:North\nrestart\n{GEAR}")
    assert (reply.headline, reply.private) == ("Mule joins the table", False)
    mule = await rpg.piece("Mule")
    assert (mule.armor, mule.maneuver, mule.crew, mule.walk.top, mule.ecm) == (18, -1, "Veteran", 5, 2)
    assert [(weapon.name, weapon.dm, weapon.ammo) for weapon in mule.weapons] == [("LAC", 8, 60), ("coil gun", 14, 12)]
    assert (mule.side, mule.owner) == ("North", rpg.id("ann"))
    assert (await rpg.entries("ann"))[-1]["command"] == "add vehicle"


async def test_the_form_starts_from_the_commands_other_options(rpg):
    opened = await rpg.play("gm: /add character profile:Sergeant agi:2 weapons:heavy pistol count:2 hidden:true")
    assert (shown(opened)["Name"], shown(opened)["Weapons"]) == ("", "heavy pistol")
    assert shown(opened)["Attributes"].startswith("agi 2\napp 0\n")
    assert (await rpg.play("{Name: Guard; Skills: Dodge 3}")).private
    guard = await rpg.piece("Guard 2")
    assert (guard.hidden, guard.agi, guard.armor, [skill.name for skill in guard.skills]) == (True, 2, 20, ["Dodge"])


async def test_a_form_needs_no_session_and_offers_one_for_its_own_game(club):
    await club.play("ann: /add squad\n{Name: Alpha; Command: quality elite; Support: SAW, rocket}\n[Start as player]")
    alpha = await club.piece("Alpha")
    assert ((await club.state()).game, alpha.quality, alpha.support) == ("stargrunt", "Elite", ("SAW", "rocket"))


async def test_every_stock_profile_goes_through_its_form_unchanged(rpg):
    for number, (name, profile) in enumerate(stock.profiles(STOCK_RULES, Piece).items()):
        noun = {"sniper": "squad", "casevac": "afv"}.get(profile.kind, profile.kind)
        await rpg.play(f"gm: /add {noun} profile:{name}\n{{Name: Copy {number}}}")
        copy = await rpg.piece(f"Copy {number}")
        assert copy.but(id="", name=profile.name, owner=profile.owner, side=profile.side) == profile
        assert "changes nothing" in (await rpg.play("[Edit]\n{}")).text


@pytest.mark.parametrize(
    ("answers", "why"),
    [
        ({"Armor": "armor lots"}, "“armor” won't do. It must be"),
        ({"Speed": "walk top 5\nwalc combat 3"}, "Did you mean walk combat"),
        ({"Speed": "hidden yes"}, "I can't read “hidden yes”"),
        ({"Speed": "turn lcp 9"}, "lasts only for a combat"),
        ({"Weapons": "LAC\nraygun"}, "raygun is no stock weapon"),
        ({"Name": "Taken"}, "Taken"),
        ({"Name": "x" * 33}, "32"),
        ({"Name": "  "}, "It needs a name"),
    ],
)
async def test_a_bad_form_is_refused_and_opens_again_with_all_that_was_typed(rpg, answers, why):
    await rpg.play("ann: /add vehicle name:Taken\n/add vehicle")
    before, typed = await rpg.state(), {"Name": "Mule", "Electronics": "ecm 4\nstealth 1"} | answers
    refused = await rpg.submit("ann", typed)
    assert (refused.private, why in refused.text, await rpg.state()) == (True, True, before)
    again = shown(await rpg.play("restart\nann: [Back to the form]"))
    assert {text.strip() for text in typed.values()} <= set(again.values())


async def test_an_edit_is_one_entry_that_lists_its_changes_and_one_undo(rpg):
    await rpg.play("ann: /add vehicle name:Hunter")
    before = await rpg.state()
    reply = await rpg.play("/edit piece:hunter\n{Name: Ox; Armor: armor 16, damage armor 2; Weapons: LAC (ammo 5)}")
    assert reply.text.splitlines()[1:4] == ["name Hunter 1 → **Ox**", "armor 15 → **16**", "damage armor 0 → **2**"]
    ox = await rpg.piece("Ox")
    assert (ox.current_armor, [(weapon.name, weapon.ammo) for weapon in ox.weapons]) == (14, [("LAC", 5)])
    assert (await rpg.entries("bob"))[-1]["command"] == "edit"
    await rpg.play("/undo")
    assert (await rpg.state()).pieces == before.pieces


async def test_an_open_form_undoes_nothing_that_happens_meanwhile(rpg):
    await rpg.play("ann: /add vehicle name:Hunter\n[Edit]")
    await rpg.play("gm: /edit piece:Hunter field:LAC ammo value:7\n/edit piece:Hunter field:damage armor value:3")
    await rpg.play("ann: {Electronics: ecm 1}")
    hunter = await rpg.piece("Hunter 1")
    assert (hunter.ecm, hunter.weapons[0].ammo, hunter.damage.armor) == (1, 7, 3)


async def test_only_its_controller_may_open_or_submit_a_pieces_form(rpg):
    await rpg.play("ann: /add vehicle name:Hunter")
    for line in ("bob: [Edit]", "bob: /edit piece:Hunter"):
        refused = await rpg.play(line)
        assert (refused.form, "belongs to Ann" in refused.text) == ({}, True)
    refused = await rpg.play("ann: [Edit]\ngm: /assign piece:Hunter player:bob\nann: {Armor: armor 99}")
    assert ("belongs to Bob" in refused.text, (await rpg.piece("Hunter 1")).armor) == (True, 15)


async def test_with_no_gm_an_edit_waits_for_the_other_player(club):
    await club.play("ann: /session start stargrunt\nbob: [Join]\nann: /add afv name:Brute")
    asked = await club.play("ann: [Edit]\n{Hull: armor 4; Weapons: weapon laser, weapon class 2}")
    assert asked.headline == "Ann asks to change Brute's armor to 4, weapon to laser and weapon class to 2"
    assert (await club.piece("Brute")).armor == 1
    await club.play("bob: [Agree]")
    assert (await club.piece("Brute")).mounts(RULES) == [("laser", 8, 1, 2)]


async def test_asking_to_edit_a_hidden_piece_gives_nothing_away(club):
    await club.play("ann: /session start tactical\nbob: [Join]\nann: /add vehicle name:Viper hidden:true")
    await club.play("ann: [Edit]\n{Electronics: stealth 4}\nbob: [Agree]")
    assert (await club.piece("Viper")).stealth == 4
    assert not [post for post in club.posts("table") if "Viper" in post or "stealth" in post]


async def test_a_field_without_its_value_is_refused(rpg):
    reply = await rpg.play("ann: /add vehicle name:Hunter\n/edit piece:Hunter field:armor")
    assert (reply.private, "leave both out to fill in a form" in reply.text) == (True, True)
