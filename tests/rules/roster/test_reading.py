import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.roster import files
from rules.roster.actions import ImportRoster
from rules.roster.columns import columns
from tests.support.game import KINDS, Game


def imported(text, form="csv", game=None):
    game = game or Game()
    game.do("gm", ImportRoster(recruits=files.read(text.encode(), form)))
    return game


def refusal(text, form="csv"):
    with pytest.raises(Refusal) as refused:
        imported(text, form)
    return str(refused.value)


def names(game):
    return [piece.name for piece in game.table.pieces.values()]


def test_a_name_and_a_profile_are_enough():
    vale = imported("name,profile\nVale,sergeant")["Vale"]
    assert (vale.profile, vale.armor, vale.skill("Leadership").level) == ("Sergeant", 20, 2)
    assert (vale.owner, vale.side) == ("gm", "Opposition")


def test_stock_names_and_counts_are_numbered():
    game = imported("name,profile,count\njager,,\n,Jäger,\nRover,Soldier,2\n")
    assert names(game) == ["Jäger 1", "Jäger 2", "Rover 1", "Rover 2"]


def test_skills_add_to_the_profiles_and_weapons_replace_them():
    row = 'Vale,Soldier,"Small Arms 3 (rifles, pistols); Medicine 1 KNO","Heavy Pistol (ammo=2), knife (dm 3)"'
    vale = imported(f"name,profile,skills,weapons\n{row}")["Vale"]
    assert vale.skill("Small Arms").specializations == ("rifles", "pistols")
    assert [vale.skill(name).level for name in ("Small Arms", "Dodge", "Medicine")] == [3, 1, 1]
    assert [(w.name, w.dm, w.ammo) for w in vale.weapons] == [("heavy pistol", 24, 2), ("knife", 3, None)]
    assert (vale.weapons[1].skill, vale.weapons[1].ballistic) == ("Melee", False)


def test_a_character_can_wear_stock_armor():
    vale = imported("name,profile,armor\nVale,Sergeant,Medium Flak Vest")["Vale"]
    assert (vale.armor, vale.coverage) == (25, "vest")


def test_a_weapon_takes_values_and_flags_and_comes_full():
    row = 'Gear,Hunter,"light autocannon (capacity 80), Rail (DM 14, accuracy −1, anti-infantry, rof 2)"'
    lac, rail = imported(f"name,profile,weapons\n{row}")["Gear"].weapons
    assert (lac.name, lac.dm, lac.ammo) == ("LAC", 8, 80)
    assert (rail.dm, rail.accuracy, rail.anti_infantry, rail.rof, rail.skill) == (14, -1, True, 2, "Gunnery")


def test_a_column_is_any_value_that_edit_offers():
    game = imported('name,profile,Walk_Top,LAC ammo,ecm,dead\nGear,Hunter,9,12,2,\nAlpha,Green squad,,,,"2, 5"')
    gear = game["Gear"]
    assert (gear.walk.combat, gear.walk.top, gear.weapons[0].ammo, gear.ecm) == (4, 9, 12, 2)
    assert game["Alpha"].dead == (2, 5)


def test_removed_skills_are_converted_with_a_remark():
    game = imported('name,kind,skills\nVale,character,"Sniper 3, Communications 1, Electronic Warfare 2"')
    assert [(skill.name, skill.level) for skill in game["Vale"].skills] == [("Information Warfare", 2)]
    assert "Vale: The addenda remove the Sniper skill, so it was dropped." in game.outcome.result.remarks


def test_a_pilot_shares_the_vehicles_side_and_hiding():
    game = imported("name,profile,side,pilot,hidden\nGear,Hunter,North,vale,yes\nVale,Soldier,,")
    assert (game["Gear"].pilot, game["Vale"].side, game["Vale"].hidden) == (game["Vale"].id, "North", True)


def test_toml_takes_nested_tables_and_lists():
    text = """[[piece]]
        name = "Gear"
        profile = "Hunter"
        walk = { top = 9 }
        damage.lost_systems = ["sensors"]
        weapons = ["MAC", "grenade (ammo 1)"]"""
    gear = imported(text, "toml")["Gear"]
    assert (gear.walk.top, gear.damage.lost_systems) == (9, ("sensors",))
    assert [(weapon.name, weapon.ammo) for weapon in gear.weapons] == [("MAC", 40), ("grenade", 1)]


CLEAN = 'name,profile,agi,hidden,skills\nJäger Bob,Soldier,-1,yes,"Dodge 2, Notice 1"\nVale,Sergeant,2,,\n'


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "name;profile;agi;hidden;skills\nJäger Bob;Soldier;-1;TRUE;Dodge 2, Notice 1\nVale;Sergeant;+2;FALSE;\n",
        "name\tprofile\tagi\thidden\tskills\nJäger Bob\tSoldier\t−1\tYes\tDodge 2, Notice 1\nVale\tSergeant\t2.0\n",
        CLEAN.replace("name,profile,agi", " Name , PROFILE,Agi"),
        CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        '"2nd Platoon, by name",,,,\n,,,,\n' + CLEAN,
        "sep=,\n" + CLEAN,
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("skills\n", "skills,Notes\n") + ",,,,,reserves follow",
    ],
)
def test_csv_as_spreadsheets_save_it_reads_like_a_clean_one(saved):
    clean = imported(CLEAN)
    assert (clean["Jäger Bob"].agi, clean["Jäger Bob"].hidden, clean["Vale"].agi) == (-1, True, 2)
    assert imported(saved).table == clean.table


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Title\n\nname,profile,agi\nA,Soldier,1\nB,Soldier,high", "Row 5, column “agi”: It must be a whole number"),
        ("name,profile,agi\nA,Soldier,11", "Row 2, column “agi”: It must be at most 10, not “11”."),
        ("name,profile,crew\nA,Hunter,Ace", "column “crew”: It must be one of Rookie, Qualified"),
        ("name,profile,dead\nA,Green squad,21", "column “dead”: It must be at most 20"),
        ("name,profile\nA,Solder", "column “profile”: There is no stock piece called “Solder”. Did you mean Soldier?"),
        ("name,kind,profile\nA,squad,Hunter", "column “profile”: There is no stock squad"),
        ("name,kind\nA,dragon", "column “kind”: There is no kind of piece called “dragon”. Try character"),
        ("name,profile\nA,", "Row 2, column “profile”: It must be a stock profile"),
        ("name,kind\n,squad", "Row 2, column “name”: It must be filled in"),
        (f"name,profile\n{'x' * 33},Soldier", "column “name”: It must be 1 to 32 characters long"),
        (f"profile,side\nSoldier,{'x' * 33}", "column “side”: It must be 1 to 32 characters long"),
        ("name,profile\nA,Soldier\na,Hunter", "Row 3, column “name”: The name a is taken"),
        ("name,profile,armr\nA,Soldier,3", "column “armr”: A character has no such value. Did you mean armor"),
        ("name,profile,quality\nA,Soldier,Elite", "column “quality”: A character has no such value."),
        ("name,profile,agi,AGI\nA,Soldier,1,2", "column “agi”: It is there twice."),
        ("name,profile,skills\nA,Soldier,Dodge 1,Notice 2", "Row 2, column 4: “Notice 2” has no heading."),
        ("name,profile,skills\nA,Soldier,Dodge", "column “skills”: I can't read the skill “Dodge”."),
        ("name,profile,weapons\nA,Hunter,LACC", "column “weapons”: LACC is no stock weapon. Did you mean LAC"),
        ("name,profile,weapons\nA,Hunter,LAC (rof 11)", "column “weapons”: LAC's “rof”: It must be at most 10"),
        ("name,profile,weapons\nA,Hunter,13x LAC", "column “weapons”: It must list 12 at most."),
        ("name,profile,weapons\nA,Hunter,[LAC]", "column “weapons”: A list that begins with [ must be JSON."),
        ("name,profile,turn lcp\nA,Hunter,9", "column “turn lcp”: It lasts only for a combat"),
        (
            "name,profile,pilot\nA,Hunter,Vael\nVale,Soldier",
            "Row 2, column “pilot”: It must name a character in this file",
        ),
        ("name,profile,pilot\nA,Hunter,C\nB,Hunter,C\nC,Soldier", "Row 3, column “pilot”: C can pilot only one"),
        ("name,profile,pilot,side\nA,Hunter,C,N\nC,Soldier,,S", "column “pilot”: C must be on the vehicle's side"),
        ("profile,count\nSoldier,0", "column “count”: It must be at least 1"),
        ("profile,count\nSoldier,150\nHunter,51", "A table holds 200 pieces at most."),
        ("profile\n" + "Soldier\n" * 201, "Row 202: A table holds 200 pieces at most."),
        ('name,profile\n"A,Soldier\nB,Soldier', "Row 2: It isn't valid CSV"),
        ("Vale,Soldier", "I expected a row of headings"),
        ("name,profile\n", "It lists no pieces."),
    ],
)
def test_a_bad_csv_names_the_row_the_column_and_what_was_expected(text, said):
    assert said in refusal(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[[piece]]\nprofile = "Hunter"\n[[piece]]\nprofile = "Soldier"\nagi = true', "Piece 2, key “agi”: It must be"),
        ('[[piece]]\nprofile = "Hunter"\nweapons = [{name = "Rail"}]', "Each weapon's “dm” must be filled in."),
        ("[[piece]]\nname = Vale", "The file isn't valid TOML: Invalid value (at line 2, column 8)."),
        ('[[pieces]]\nname = "Vale"', "Key “pieces”: I expected only [[piece]] tables"),
        ("piece = 3", "I expected only [[piece]] tables"),
        ("piece = " + "[" * 100_000, "nested too deeply"),
        ("a" + '."a".a' * 100_000 + " = 1", "nested too deeply"),
        ("[[piece]]\n" + "".join(f"k{n} = 1\n" for n in range(1001)), "Piece 1: It must have 1,000 values at most."),
        ("[[piece]]\nagi = " + "9" * 5000, "The file isn't valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_toml_says_where_and_what_was_expected(text, said):
    assert said in refusal(text, "toml")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_excels_ansi_and_unicode_text_read_as_utf8_does(encoding):
    assert files.read(CLEAN.encode(encoding), "csv") == files.read(CLEAN.encode(), "csv")


def test_only_a_roster_of_up_to_a_megabyte_is_fetched():
    assert files.admit("FORCE.CSV", 1024 * 1024) == "csv"
    with pytest.raises(Refusal, match="1 MB at most"):
        files.admit("force.csv", 1024 * 1024 + 1)
    with pytest.raises(Refusal, match=r"I read \.xlsx"):
        files.admit("force.xls", 100)


HEADINGS = sorted({name for kind in KINDS.values() for name in columns(kind(name="x"))})
SPECIAL = ["kind", "profile", "side", "count", "pilot", "skills", "weapons", "notes"]
WORDS = [*KINDS, *'(),;@[]{}"019', "-1", "1e9", "Hunter", "LAC", "Dodge", "Sniper", "KNO", "dm", "ammo", "none", "yes"]
JSON = ["[]", "[1]", "[null]", '[{"name": "a", "dm": 1}]', '[{"name": "\\ud800", "level": 1}]', "[" * 5000]
cells = st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join) | st.sampled_from(JSON)
rows = st.builds(
    lambda profile, rest: {"profile": profile} | rest,
    st.sampled_from(["Soldier", "Hunter", "Elite squad", "Green tank"]),
    st.dictionaries(st.sampled_from(SPECIAL) | st.sampled_from(HEADINGS) | st.text(max_size=9), cells, max_size=2),
)
forms = st.sampled_from(["csv", "toml"])


def joins_or_is_refused(content, form):
    try:
        action = ImportRoster(recruits=files.read(content, form))
        Game().do("gm", action)  # which checks that the table can be stored and loaded
    except Refusal as refused:
        assert len(str(refused)) < 2000
        # Each fault has a line of its own. Replies keep the other control characters for their formatting.
        assert min(str(refused).replace("\n", " ")) >= " "
    else:
        assert Action.unpack(action.pack()) == action


@pytest.mark.heavy
@settings(max_examples=400)
@given(st.lists(rows, min_size=1, max_size=2), forms)
@example([{"profile": "Soldier", "skills": "1 " * 200_000}], "toml")
@example([{"profile": "Hunter", "weapons": "(" * 200_000, "x" * 200_000: "1"}], "toml")
def test_any_values_join_the_table_or_are_refused_plainly(records, form):
    joins_or_is_refused(files.write(records, form), form)


@settings(max_examples=200)
@given(st.sampled_from(["rpg", "tactical", "stargrunt"]), forms, st.integers(0, 1200), st.integers(0, 9), st.binary())
@example("tactical", "csv", 504, 9, b"")  # several faults in one cell
def test_a_mangled_file_joins_the_table_or_is_refused_plainly(game, form, start, length, junk):
    content = files.template(game, form)
    start %= len(content)
    joins_or_is_refused(content[:start] + junk + content[start + length :], form)
