"""Characters from the Character Builder, Foundry and workbooks."""

import json
from pathlib import Path

import pytest

from rules.core.refusals import Refusal
from rules.heavy_gear.combat.weapons import carried, multiplier
from rules.roster import files, workbook
from tests.support.workbooks import ods, xlsx, zipped

SAMPLES = Path(__file__).parents[2] / "support" / "characters"
BUILDER, FOUNDRY = (json.loads((SAMPLES / name).read_text()) for name in ("hgu_character.json", "fvtt-actor.json"))
ROWS = [["name", "kind", "agi", "hidden", "skills"], ["Vale", "character", 2, True, "Dodge 1"]]
FAR_CORNER = '<row r="990"><c r="ALL990"><v>1</v></c></row>'  # a sheet of 990 × 1,000


def read(document):
    [recruit] = files.read(json.dumps(document).encode(), "json")
    return recruit


def levels(character):
    return {skill.name: skill.level for skill in character.skills}


def read_workbook(content):
    workbook.require_small(content)
    return files.read_sheet(workbook.rows(content))


def test_a_character_from_the_builder():
    recruit = read(BUILDER)
    vale = recruit.piece
    assert (vale.agi, vale.app, vale.experience, vale.armor, vale.coverage, vale.helmet) == (2, -1, 3, 20, "suit", 10)
    assert [vale.skill(name).level for name in ("Piloting", "Gunnery", "Information Warfare", "Theatrics")] == [
        2,
        2,
        1,
        2,
    ]
    assert [(w.dm, w.range, w.rof, w.ammo, w.radius) for w in vale.weapons] == [(15, 10, 2, 50, 0), (26, 10, 0, 2, 8)]
    assert all(word in " ".join(recruit.remarks) for word in ("Sniper", "Electronic Warfare", "Left out “Canteen”"))


def test_an_actor_from_foundry_has_its_derived_traits_computed():
    recruit = read(FOUNDRY)
    okoro = recruit.piece
    assert levels(okoro) == {
        "Small Arms": 2,
        "Gunnery": 2,
        "Heavy Gear Pilot": 1,
        "Hand-to-Hand": 1,
        "Information Warfare": 2,
    }
    assert (okoro.stamina, okoro.wounds.flesh, okoro.notes) == (35, 1, "Rank: Corporal")
    assert okoro.skill("Small Arms").specializations == ("Rifles",)
    assert [weapon.name for weapon in okoro.weapons] == ["7 mm assault rifle"]
    assert all(word in " ".join(recruit.remarks) for word in ("Sniper", "ommunications", "Lucky coin"))


def armed_by_the_builder(name, **values):
    """Armed Damage is 3 + Melee 2 + Build 1 + Strength 1 = 7."""
    sheet = {"name": "Rook", "build": 1, "fitness": 1, "skills": [{"name": "Melee", "level": 2}]}
    return read(sheet | {"equipment": [{"name": name, "type": "Weapon", **values}]})


@pytest.mark.parametrize(("name", "damage"), [("Vibroknife", "17"), ("Chainsaw", 17), ("Staff", "AD+10")])
def test_a_melee_weapon_does_the_damage_that_the_builder_shows(name, damage):
    rook = armed_by_the_builder(name, damage=damage, range="0").piece
    assert (rook.weapons[0].skill, multiplier(rook, rook.weapons[0])) == ("Melee", 17)


@pytest.mark.parametrize("name", ["Knife", "Spear"])
def test_a_blade_that_can_be_thrown_is_no_gun(name):
    recruit = armed_by_the_builder(name, damage=14, range=11)
    [blade] = recruit.piece.weapons
    assert (blade.skill, blade.range, multiplier(recruit.piece, blade)) == ("Melee", 0, 14)
    assert "Left out “throwing the" in recruit.remarks[0]


@pytest.mark.parametrize(
    ("name", "skill"),
    [
        ("Hunting Bow", "Archery"),
        ("9mm Light Machinegun", "Heavy Weapons"),
        ("37mm Grenade Rifle", "Heavy Weapons"),
        ("24mm Anti-HG Rifle", "Heavy Weapons"),
        ("13mm Submachinegun", "Small Arms"),
        ("Throwing knife", "Throwing"),
        ("Pistol", "Small Arms"),
    ],
)
def test_a_ranged_weapon_rolls_its_own_skill(name, skill):
    [weapon] = armed_by_the_builder(name, damage=7, range="5/10/20/40").piece.weapons
    assert (weapon.name, weapon.skill, weapon.dm, weapon.range) == (name, skill, 7, 5)


def test_a_mortar_keeps_its_blast_and_gains_no_range_from_strength():
    rook = armed_by_the_builder("62mm Light Mortar", damage=5, range=150, radius=15, minimumRange=100).piece
    mortar = carried(rook)[0]
    assert (mortar.skill, mortar.radius, mortar.range, mortar.min_range) == ("Heavy Weapons", 15, 150, 100)


def test_a_foundry_weapon_keeps_its_own_values():
    values = {"damage_multiplier": 25, "range_short": 60, "accuracy": 1, "rate_of_fire": 0}
    items = [{"name": name, "type": "Weapon", "system": values} for name in ("7mm Assault Rifle", "Long Tom")]
    weapons = read(FOUNDRY | {"items": items}).piece.weapons
    assert [(w.dm, w.range, w.accuracy, w.rof, w.skill) for w in weapons] == [(25, 60, 1, 0, "Small Arms")] * 2


@pytest.mark.parametrize(("flesh", "deep"), [(20, 20), (20, 0), (38, 55)])
def test_foundry_armor_is_kept_as_a_rating_or_as_raised_thresholds(flesh, deep):
    status = {"flesh_wound": {"score": 18, "armor": flesh}, "deep_wound": {"score": 35, "armor": deep}}
    assert read(FOUNDRY | {"system": FOUNDRY["system"] | {"physical_status": status}}).piece.armor == 20


def test_foundry_equipment_that_is_stock_armor_is_worn():
    okoro = read(FOUNDRY | {"items": [{"name": "Light Flak Vest"}, {"name": "Helmet"}]}).piece
    assert (okoro.armor, okoro.coverage, okoro.helmet) == (15, "vest", 10)


def retyped(value):
    """With its keys in capitals and its numbers as text."""
    if isinstance(value, dict):
        return {key.upper(): retyped(item) for key, item in value.items()}
    return [retyped(item) for item in value] if isinstance(value, list) else str(value)


@pytest.mark.parametrize("document", [BUILDER, FOUNDRY])
def test_letter_case_and_numbers_as_text_change_nothing(document):
    assert read(retyped(document)).piece == read(document).piece


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"name": "Vale"', "isn't valid JSON"),
        (b'{"name": "Vale", "hp": 3}', "no attributes"),
        (b'{"name": "Vale", "agility": "quick"}', "“agi”: It must be a whole number"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(4),
)
def test_bad_json_names_its_fault(content, cause):
    with pytest.raises(Refusal, match=cause):
        files.read(content, "json")


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_reads_as_its_csv_does_from_its_first_sheet_with_headings(save):
    [expected] = files.read(b"name,kind,agi,hidden,skills\nVale,character,2,yes,Dodge 1", "csv")
    untidy = [
        ["Our party"],
        [],
        ["", "NAME", "Kind", "AGI", "Hidden", "Skills"],
        [],
        ["", "Vale", "Character", "2", "TRUE", "dodge 1"],
    ]
    for sheets in ([ROWS], [[["Read me"]], [], untidy]):
        assert [recruit.piece for recruit in read_workbook(save(*sheets))] == [expected.piece]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_fault_in_a_workbook_has_the_sheets_own_row_number(save):
    with pytest.raises(Refusal, match="Row 5, column “agi”"):
        read_workbook(save([[], [], ROWS[0], [], ["Vale", "character", 2.5]]))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"xl/sharedStrings.xml": " " * (21 << 20)}), "unpacks to 21 MB"),
        (lambda: b"name,profile", "isn't a workbook"),
        (lambda: zipped({"letter.txt": "Dear all"}), "isn't a workbook"),
        (lambda: xlsx(*([["x"]] for _ in range(400))), "has 400 sheets, and I read 50 at most"),
        (lambda: xlsx(*[[["x"]]] * 3, extra=FAR_CORNER), "spans at least 1,980,000 cells"),
        (lambda: xlsx([["just", "words"]]), "No sheet has a row of headings"),
    ],
)
def test_a_bad_workbook_names_its_fault(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_workbook(make())


def test_a_column_like_none_of_ours_is_left_out_but_a_near_miss_refuses():
    [recruit] = files.read(b"name,profile,Remarks,notes\nVale,Soldier,ask Bob,Owes money", "csv")
    assert (recruit.unused, recruit.piece.notes) == (("remarks",), "Owes money")
    for column in ("armr", "wepons", "maneuver"):
        with pytest.raises(Refusal, match=f"column “{column}”"):
            files.read(f"name,profile,{column}\nVale,Soldier,2".encode(), "csv")


def test_an_oversized_cell_is_named_as_that():
    with pytest.raises(Refusal, match="Row 2: A cell is over 131,072 characters"):
        files.read(b"name,profile,notes\nVale,Soldier," + b"x" * 140_000, "csv")


def test_a_long_dotted_comment_is_no_deep_key():
    [recruit] = files.read(b"# " + b"a." * 40 + b'\n[[piece]]\nprofile = "Soldier"', "toml")
    assert recruit.piece.name == "Soldier"
