"""Characters are built in forms, or imported."""

from rules.heavy_gear.models.skill import KNOWN_SKILLS
from tests.support.workbooks import xlsx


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


async def test_a_workbook_is_imported_and_one_with_a_far_corner_costs_only_a_worker(rpg, tmp_path):
    rows = [["name", "profile"], ["Vale", "Soldier"]]
    (tmp_path / "far.xlsx").write_bytes(xlsx(rows, extra='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'))
    (tmp_path / "party.XLSX").write_bytes(xlsx(rows))
    refused = await rpg.play(f"ann: /character import file:{tmp_path / 'far.xlsx'}")
    assert refused.private and "Nothing was imported" in refused.text
    await rpg.play(f"ann: /character import file:{tmp_path / 'party.XLSX'}")
    assert await rpg.piece_names() == ["Vale"]
