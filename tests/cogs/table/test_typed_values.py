"""Values in players' own words, in forms and options."""

import pytest


@pytest.mark.parametrize(
    ("typed", "worn"),
    [
        ("15", (15, "suit", 0)),
        ("light flak vest", (15, "vest", 0)),
        ("Light flak vest, helmet", (15, "vest", 10)),
        ("armour 25, vest, light helmet", (25, "vest", 5)),
    ],
)
async def test_a_forms_armor_needs_no_name(rpg, typed, worn):
    await rpg.play(f"ann: /add character\n{{Name: Kai; Armor: {typed}}}")
    kai = await rpg.piece("Kai")
    assert (kai.armor, kai.coverage, kai.helmet) == worn


@pytest.mark.parametrize("typed", ["agility 2, Build: +1", "AGI +2 BLD 1"])
async def test_a_forms_attributes_go_by_any_name(rpg, typed):
    await rpg.play(f"ann: /add character\n{{Name: Kai; Attributes: {typed}}}")
    kai = await rpg.piece("Kai")
    assert (kai.agi, kai.bld) == (2, 1)


async def test_a_form_takes_a_record_sheets_shorthand(rpg):
    await rpg.play("ann: /add vehicle\n{Name: Mule; Armor: 18/36/54, Veteran, FC +1; Speed: walk 3/5}")
    mule = await rpg.piece("Mule")
    assert (mule.armor, mule.crew, mule.fire_control, mule.walk.combat, mule.walk.top) == (18, "Veteran", 1, 3, 5)
    await rpg.play("ann: /add squad\n{Name: Able; Command: Elite, leadership 1; Figures: 6, medic; Support: IAVR}")
    able = await rpg.piece("Able")
    assert (able.quality, able.lv, able.figures, able.medic, able.support) == ("Elite", 1, 6, True, ("rocket",))


async def test_a_form_names_all_its_bad_values(rpg):
    reply = await rpg.play("ann: /add character\n{Name: Kai; Attributes: agi 11, bld big; Weapons: ray gun}")
    assert all(f"“{column}” won't do" in reply.text for column in ("agi", "bld", "weapons"))


async def test_notes_keep_their_line_breaks(rpg):
    notes = "Owes Bob, and knows it.\n\n# Tall" + ", very tall" * 30
    await rpg.play("ann: /character new\n{Name: Kai}\n[Equipment]")
    await rpg.submit("ann", {"Notes": notes})
    await rpg.play("ann: [Add to table]")
    assert (await rpg.piece("Kai")).notes == notes
    assert "knows it.\n\n\\# Tall" in (await rpg.play("ann: /show piece:Kai")).text


async def test_options_take_the_same_words(rpg):
    await rpg.play("ann: /add squad name:Able support:SAW, GMS/P\n/edit piece:Able field:leadership value:1")
    await rpg.play("ann: /edit piece:Able field:quality value:D10")
    able = await rpg.piece("Able")
    assert (able.support, able.missile, able.lv, able.quality) == (("SAW",), "portable", 1, "Veteran")


@pytest.mark.parametrize("name", ["HAC", "heavy autocannon"])
async def test_a_stock_weapon_with_its_own_dm_keeps_its_other_values(rpg, name):
    await rpg.play(f"ann: /add vehicle name:Hunter\n/add weapon piece:Hunter 1 name:{name} dm:13")
    hac = (await rpg.piece("Hunter 1")).weapons[-1]
    assert (hac.name, hac.dm, hac.range, hac.rof, hac.ammo, hac.ballistic) == ("HAC", 13, 3, 1, 30, True)
    await rpg.play(f"ann: /add weapon piece:Hunter 1 name:{name} range:4")
    hac = (await rpg.piece("Hunter 1")).weapons[-1]
    assert (hac.dm, hac.range) == (13, 4)


async def test_a_field_gun_is_the_stock_one_unless_it_has_its_own_dm_and_range(rpg):
    await rpg.play("ann: /add vehicle\n{Name: Mule; Weapons: field gun, field gun (dm 14, range 4)}")
    stock, own = (await rpg.piece("Mule")).weapons
    assert (stock.name, stock.dm, stock.indirect) == ("HFG", 28, True)
    assert (own.name, own.dm, own.indirect) == ("field gun", 14, False)


async def test_a_weapon_with_a_blast_that_is_no_grenade_is_fired(rpg):
    mortar = "mortar (dm 20, range 50, radius 5, skill Heavy Weapons)"
    await rpg.play(f"ann: /add character\n{{Name: Kai; Weapons: {mortar}}}\ngm: /add character name:Foe")
    reply = await rpg.play("ann: /attack target:Foe range:40")
    assert reply.headline.startswith("Kai fires the mortar at Foe")
    assert "Throwing" not in reply.text
