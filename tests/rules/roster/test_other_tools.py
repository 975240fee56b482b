"""Characters from the Character Builder, Foundry and workbooks."""

import json
from pathlib import Path

import pytest

from rules.core.refusals import Refusal
from rules.roster import files, workbook
from tests.support.workbooks import ods, xlsx, zipped

SAMPLES = Path(__file__).parents[2] / "support" / "characters"
BUILDER, FOUNDRY = (json.loads((SAMPLES / name).read_text()) for name in ("hgu_character.json", "fvtt-actor.json"))
ROWS = [["name", "kind", "agi", "hidden", "skills"], ["Vale", "character", 2, True, "Dodge 1"]]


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
        (lambda: xlsx([["just", "words"]]), "No sheet has a row of headings"),
    ],
)
def test_a_bad_workbook_names_its_fault(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_workbook(make())


def test_a_column_like_none_of_ours_is_left_out_but_a_near_miss_refuses():
    [recruit] = files.read(b"name,profile,Remarks,notes\nVale,Soldier,ask Bob,Owes money", "csv")
    assert (recruit.unused, recruit.piece.notes) == (("remarks",), "Owes money")
    for column in ("armour", "wepons", "maneuver"):
        with pytest.raises(Refusal, match=f"column “{column}”"):
            files.read(f"name,profile,{column}\nVale,Soldier,2".encode(), "csv")


def test_an_oversized_cell_is_named_as_that():
    with pytest.raises(Refusal, match="Row 2: A cell is over 131,072 characters"):
        files.read(b"name,profile,notes\nVale,Soldier," + b"x" * 140_000, "csv")


def test_a_long_dotted_comment_is_no_deep_key():
    [recruit] = files.read(b"# " + b"a." * 40 + b'\n[[piece]]\nprofile = "Soldier"', "toml")
    assert recruit.piece.name == "Soldier"
