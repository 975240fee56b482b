"""An RPG campaign through the real commands: the shelf, opposed rolls, calls, scenes, lists and links."""

import json
from pathlib import Path

import pytest

from rules.heavy_gear.models.skill import KNOWN_SKILLS
from tests.support.workbooks import xlsx

SAMPLES = Path(__file__).parents[2] / "support" / "characters"


@pytest.fixture
async def bar(rpg):
    """Ann's Vale and Bob's Okoro, with the GM's Barkeep."""
    await rpg.play(
        f"""ann: /character import file:{SAMPLES / "hgu_character.json"}
        bob: /character import file:{SAMPLES / "fvtt-actor.json"}
        gm: /scene name:The bar
        gm: /add character name:Barkeep psy:1 skills:Human Perception 2"""
    )
    return rpg


async def cast(club, where="table"):
    return [piece.name for piece in (await club.state(where)).pieces.values()]


async def test_a_character_is_built_in_forms_with_its_points_in_view(rpg):
    draft = await rpg.play("ann: /character new\n{Name: Kai; Attributes: agi 2, app -1}")
    assert draft.private and "17 of 30 character points" in draft.text
    refused = await rpg.play("ann: [Skills]\n{Skills: Dodge, Xenology 2}")
    assert "“Dodge”" in refused.text and "Xenology" in refused.text
    assert "12 of 53 skill points" in (await rpg.play("ann: [Back to the form]\n{Skills: Dodge 2, Stealth 2}")).text
    await rpg.play(
        "ann: [Equipment]\n{Weapons: knife; Armor: armor light flak vest; Notes: Owes, and knows}\n[Add to table]"
    )
    kai = await rpg.piece("Kai")
    assert (kai.agi, kai.armor, kai.weapons[0].name, kai.notes) == (2, 15, "knife", "Owes, and knows")
    assert (kai.owner, kai.side) == (rpg.id("ann"), "Players")


async def test_a_skill_list_is_not_cut_short(rpg):
    await rpg.slash("ann", "add character", name="Polymath", skills=", ".join(f"{name} 1" for name in KNOWN_SKILLS))
    assert len((await rpg.piece("Polymath")).skills) == len(KNOWN_SKILLS)


async def test_the_shelf_gives_a_copy_at_another_table_after_a_restart(bar):
    await bar.play("ann: /character save\ngm: /damage piece:Vale amount:200\nrestart")
    await bar.slash("ann", "session start", where="other", role="player")
    await bar.slash("ann", "character load", where="other", name="vale")
    [copy] = (await bar.state("other")).pieces.values()
    assert (copy.name, copy.agi, copy.out_of_action) == ("Vale", 2, None)
    assert await bar.suggest("ann", "character load", "name") == ["Vale"]
    assert "empty" in (await bar.play("bob: /character load name:Vale")).text
    assert "belongs to Ann" in (await bar.play("bob: /character save piece:Vale")).text
    assert "empty" in (await bar.play("ann: /character delete name:Vale\n/character list")).text


@pytest.mark.heavy
async def test_the_shelf_holds_fifty(rpg):
    await rpg.play("ann: /add character name:Soldier count:51")
    for number in range(1, 51):
        await rpg.slash("ann", "character save", piece=f"Soldier {number}")
    assert "is full" in (await rpg.play("ann: /character save piece:Soldier 51")).text
    assert "in place of" in (await rpg.slash("ann", "character save", piece="Soldier 50")).text
    assert (await rpg.play("ann: /character list")).headline == "Your shelf: 50 of 50"


async def test_export_and_erasure_cover_the_shelf_and_notes(bar):
    exported = await bar.play("ann: /character save\n/privacy export")
    [content] = exported.files.values()
    assert [line["shelf"]["name"] for line in map(json.loads, content.splitlines()) if "shelf" in line] == ["Vale"]
    assert "empty" in (await bar.play("ann: /privacy forget\n[Forget me]\n/character list")).text
    assert "Tall" not in (await bar.state()).model_dump_json()


@pytest.mark.heavy
async def test_a_workbook_is_imported_and_one_with_a_far_corner_costs_only_a_worker(rpg, tmp_path):
    rows = [["name", "profile"], ["Vale", "Soldier"]]
    (tmp_path / "far.xlsx").write_bytes(xlsx(rows, extra='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))
    (tmp_path / "party.XLSX").write_bytes(xlsx(rows))
    refused = await rpg.play(f"ann: /character import file:{tmp_path / 'far.xlsx'}")
    assert refused.private and "Nothing was imported" in refused.text
    await rpg.play(f"ann: /character import file:{tmp_path / 'party.XLSX'}")
    assert await cast(rpg) == ["Vale"]


async def test_a_card_rolls_any_skill_and_only_friends_read_it(bar):
    assert (await bar.play("ann: /show piece:Vale\n[Roll a skill…] Theatrics 2", roll="2 4")).headline == "Vale rolls 5"
    assert (await bar.play("ann: [All skills]\n[Acrobatics to] Dance", roll="2 4")).headline == "Vale rolls 4"
    friends = await bar.play("bob: /show piece:Vale")
    assert "Theatrics 2" in friends.text and "Tall" in friends.text and not friends.controls
    await bar.play("gm: /edit piece:Barkeep field:notes value:A spy\nbob: /add character name:Mole side:Opposition")
    assert "secret" in (await bar.play("bob: /show piece:Barkeep")).text
    assert "spy" not in json.dumps(await bar.entries("bob"))


async def test_one_character_rolls_against_another(bar):
    reply = await bar.play("ann: /roll dice:theatrics vs human perception against:Barkeep", roll="5 2", against="3 4")
    assert reply.headline == "Vale succeeds by 1: 6 against Barkeep's 5"


async def test_a_trait_after_vs_asks_whose(bar):
    asked = await bar.play("bob: /roll dice:intimidate vs wil")
    assert (asked.text, asked.private) == ("Whose WIL?", True)
    assert "against Barkeep's 3" in (await bar.play("bob: [Choose one] Barkeep", roll="5 4", against="3 2")).headline


async def test_a_side_rolls_on_one_card_against_one_roll(bar):
    rolls = {"roll_no._1": "5 6", "roll_no._2": "3 4", "against_no._1": "4 5"}
    reply = await bar.play("gm: /roll dice:stealth vs notice piece:Players against:Barkeep", **rolls)
    assert reply.headline == "2 rolls for the group: 1 success"
    assert "Vale **succeeds by 3" in reply.text and "Okoro **fails by 1" in reply.text


async def test_each_of_several_rolls_can_be_rerolled(rpg):
    await rpg.play(
        "ann: /roll dice:1; 2d6!", **{"roll_no._1": "2>5", "roll_no._2": "6 3", "roll_no._2's_extra_d6": "4"}
    )
    reply = await rpg.play("ann: [Re-roll a die]\n[Choose one] The 2 in roll no. 1")
    assert "No. 1 **rolls 5**" in reply.text and "No. 2 **rolls 13**" in reply.text


async def test_a_pilot_keeps_their_name(bar):
    assert (await bar.play("ann: /mount vehicle:Cheetah\n/roll dice:etiquette", roll="3 4")).headline == "Vale rolls 4"


async def test_a_call_gathers_its_results_on_one_card(bar):
    await bar.play("gm: /call dice:notice vs:4")
    assert "is Vale's" in (await bar.play("bob: [Roll: Vale]")).text
    await bar.play("ann: [Roll with a bought die…] Vale, with a chip", roll="5")
    await bar.play("restart\nbob: [Roll: Okoro]", roll="3 6")
    [card] = [post for post in bar.posts("table") if "calls for Notice" in post]
    assert "Vale **succeeds by 2" in card and "Okoro **fails by 2" in card
    assert await bar.chips("ann") == 0


async def test_a_hidden_call_shows_results_only_to_the_gm_and_the_roller(bar):
    await bar.play("gm: /call dice:notice vs:4 hidden:True\nann: [Roll: Vale]", roll="6 6")
    assert "Vale has rolled" in bar.posts("table")[-1] and "against" not in bar.posts("table")[-1]
    assert "succeeds by 3" in (await bar.play("gm: [Results]")).text
    assert "succeeds" not in (await bar.play("bob: [Results]")).text
    assert "Only the GM" in (await bar.play("bob: /call dice:notice")).text


async def test_each_scene_has_its_own_cast_map_and_combat(bar):
    await bar.play(
        "gm: /map new width:8 height:8 seed:a\n/map place piece:Vale, Barkeep hex:C3\n/combat start\n/combat round"
    )
    before = await bar.state()
    await bar.play("gm: /scene name:Ambush\n/add character name:Soldier")
    now = await bar.state()
    assert (await cast(bar), now.map, now.round, (await bar.piece("Vale")).initiative) == (
        ["Vale", "Okoro", "Soldier 1"],
        None,
        0,
        None,
    )
    assert "Barkeep" not in await bar.suggest("gm", "show", "piece")
    assert "Barkeep" not in (await bar.play("gm: /combat start")).text
    assert await bar.suggest("ann", "scene", "name") == []
    await bar.play("gm: /remove piece:Okoro\nrestart\ngm: /scene name:the BAR")
    back = await bar.state()
    assert (await cast(bar), back.round, back.map.positions) == (["Vale", "Barkeep"], 2, before.map.positions)
    assert back.pieces == {key: before.pieces[key] for key in back.pieces}


async def test_a_scene_can_be_undone_and_dropped(bar):
    await bar.play("gm: /scene name:Road\n/undo")
    assert "Barkeep" in await cast(bar)
    await bar.play("gm: /scene name:Road\n/scene name:The bar drop:True\n/scene name:The bar")
    assert await cast(bar) == ["Vale", "Okoro"]


async def test_the_next_session_says_how_to_leave_last_weeks_extras_behind(bar):
    assert "Still here from last time: Barkeep" in (await bar.play("gm: /session end\n/session start")).text


@pytest.mark.parametrize("turns", ["free", "kept"])
async def test_a_bystander_rolls_no_initiative(bar, turns):
    await bar.play(f"gm: /settings name:turns value:{turns}\n/add character name:Thug\n/combat start who:Players, Thug")
    assert [piece.name for piece in (await bar.state()).pieces.values() if piece.initiative is None] == ["Barkeep"]


async def test_commands_take_a_side_or_a_list_as_one_entry(bar):
    await bar.play(
        "gm: /add character name:Ortiz, Jr. profile:Soldier\n/add character name:#3 Gear\n/add character name:New Hope"
    )
    await bar.play("gm: /edit piece:Vale field:submachine ammo value:1\n/edit piece:Okoro field:rifle ammo value:1")
    await bar.play("gm: /heal piece:Players\n/reload piece:Players\n/assign piece:Ortiz, Jr., New Hope player:bob")
    vale, okoro, ortiz = [await bar.piece(name) for name in ("Vale", "Okoro", "Ortiz, Jr.")]
    assert (vale.weapons[0].ammo, okoro.weapons[0].ammo, okoro.wounds.flesh, ortiz.side) == (50, 30, 0, "Players")
    assert "belongs to" in (await bar.play("bob: /remove piece:New Hope, Vale")).text
    await bar.play("gm: /remove piece:#3 Gear, Opposition")
    assert await cast(bar) == ["Vale", "Okoro", "Ortiz, Jr.", "New Hope"]
    await bar.play("gm: /undo")
    assert len(await cast(bar)) == 6


async def test_a_blank_piece_says_so_and_offers_the_nearest_profile(rpg):
    assert "blank" in (await rpg.play("gm: /add vehicle name:Huntr")).text
    await rpg.play("[Use Hunter's values]")
    assert ((await rpg.piece("Huntr")).walk.top, (await rpg.piece("Huntr")).profile) == (7, "Hunter")


async def test_edits_can_be_made_to_wait_for_the_gm(bar):
    await bar.play("gm: /settings name:edits value:approved\nann: /edit piece:Vale field:agi value:3")
    assert "Gm must agree" in (await bar.play("bob: [Agree]")).text
    assert (await bar.piece("Vale")).agi == 2
    await bar.play("gm: [Agree]")
    assert (await bar.piece("Vale")).agi == 3
    assert "asks to give Vale Dodge 5" in (await bar.play("ann: /add skill piece:Vale name:Dodge level:5")).text


async def test_a_linked_channel_plays_at_the_same_table_until_it_is_unlinked(bar):
    assert "Only the GM" in (await bar.slash("ann", "session link", where="radio", channel="table")).text
    assert "from this entry on" in (await bar.slash("gm", "session link", where="radio", channel="table")).text
    await bar.restart()
    await bar.slash("ann", "roll", where="radio/thread", dice="dodge", chips=1)
    assert await bar.chips("ann") == 0
    assert "already running" in (await bar.slash("cat", "session start", where="radio")).text
    assert "table of its own" in (await bar.slash("gm", "session link", channel="other")).text
    card = await bar.slash("gm", "add character", where="radio", name="Operator")
    await bar.slash("gm", "session unlink", where="radio")
    assert "no longer shares" in (await bar.press("gm", "Show card", on=card)).text
    assert "no session" in (await bar.slash("ann", "chip list", where="radio")).text


@pytest.mark.heavy
async def test_the_computer_plays_the_opposition_at_an_open_table_and_stops_with_the_last_player(rpg):
    await rpg.play(
        """ann: /add character name:Vale bld:-3 fit:-3
        gm: /add character name:Soldier count:3
        gm: /map new land:plains width:8 height:8 seed:a
        gm: /map place piece:Vale, Soldier 1, Soldier 2, Soldier 3 hex:D4
        ann: /settings name:auto-defend value:on
        gm: /battle computer side:Opposition
        gm: /combat start"""
    )
    for _ in range(8):
        if not (await rpg.piece("Vale")).out_of_action:
            await rpg.play("ann: /combat next")
    assert (await rpg.piece("Vale")).out_of_action and (await rpg.state()).round < 10
    await rpg.play("gm: /battle take side:Opposition")
    assert (await rpg.piece("Soldier 1")).owner == rpg.id("gm")
