"""Rosters in the words and shorthand of each game's record sheets."""

import pytest

from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.viewing import view_of
from rules.roster import files
from rules.roster.exporting import records
from rules.roster.forms import written
from tests.rules.roster.test_reading import imported, refusal


def read(text):
    return files.read(text.encode(), "csv")


def assert_has(text, expected):
    """The last row's piece has these values, given as "column=value; …"."""
    recruit = read(text)[-1]
    piece, wanted = recruit.piece, dict(pair.split("=") for pair in expected.split("; "))
    values = written(STOCK_RULES, piece) | {"kind": piece.kind, "profile": piece.profile, "count": str(recruit.count)}
    values["carries"] = ", ".join(weapon.name for weapon in getattr(piece, "weapons", ()))
    assert {column: values[column] for column in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Name,Profile,Quality,Leadership,Armour,Weapon,Support\nA,Regular squad,D10,1,D8,Gauss rifle,"SAW, GMS/P"',
            "quality=Veteran; lv=1; body armor=full light; small arms=gauss rifle; support=SAW; missile=portable",
        ),
        ("Name,Profile,Support\nA,Regular squad,IAVR", "support=rocket; missile=none"),
        ("Name,Profile,Support\nA,Regular squad,GMS/P", "support=none; missile=portable"),
        ("Unit,Type,Support,Medic\n1 Section,Infantry,-,-", "name=1 Section; support=none; medic=no"),
        ("Unit,Type,Quality,Leader\nHQ 1,Command squad,Blue,3", "command=platoon; quality=Regular; lv=3; leader=1"),
        (
            "Squad,Quality/LV,Men,Support Weapons,Mission Motivation\nAble,Vet/1,6,2x SAW,Hi",
            "kind=squad; quality=Veteran; lv=1; figures=6; support=SAW, SAW; motivation=high",
        ),
        (
            "Name,Quality,Size,Armour,Weapons\nRed,Green (D6),5,Basic Battledress,Low-tech assault rifle + AGL",
            "kind=squad; quality=Green; figures=5; body armor=battledress; support=grenade launcher",
        ),
        (
            'ID,Type,Marker,Confidence,Weapons,FP\nA1,Rifle squad,Green 3,ST,"SMGs w/ GL, IPG (D6/D12)",3',
            "name=A1; quality=Green; lv=3; confidence=Steady; small arms=submachine gun; support=plasma gun",
        ),
        ("Unit,Type,Quality,LV\nT1,Heavy tank,Veteran,2", "kind=afv; profile=Regular tank; quality=Veteran"),
        ("Name,Profile,Sensors,Medic\nFist,Power Armour,D10,x", "body armor=light power; sensors=superior; medic=yes"),
        (
            'Vehicle,Type,Armour Class,FireCon,Weapons,Crew,Troops\nAjax,Tank,4,Superior,"HKP/4, RFAC/2, GMS/L",4,2',
            "armor=4; fire control=10; weapon=gauss cannon; weapon class=4; second weapon=autocannon; "
            "second weapon class=2; missile=light; figures=4; capacity=2",
        ),
    ],
)
def test_stargrunt(text, expected):
    assert_has(text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Name,Profile,Armour,Weapons\nA,Hunter,16/32/48,"LAC, HG, VB"', "armor=16; carries=LAC, grenade, vibroblade"),
        (
            "Qty,Unit,Crew Quality,TV\n3,Jaeger,Vet,400\n,Total,,1200",
            "profile=Jäger; count=3; crew=Veteran; threat=400",
        ),
        (
            "Name,Model,Man,FC,Walk,Ground,Sensors,Comms,Crew\nA,Kodiak,-1,+1,3/6,5/10,+1/3km,-1/15 km,2",
            "kind=vehicle; profile=; maneuver=-1; fire control=1; walk combat=3; walk top=6; ground top=10; "
            "sensors=1; sensor range=3; comms=-1; crew size=2",
        ),
        ("Name,Type,Weapon 1,Weapon 2,Weapon 3,ECM\nA,Iguana,DPG,-,LRP-24,-", "carries=pack gun, LRP/24; ecm=none"),
        ('Callsign,Chassis,Armament\nA,Grizzly,"HAC\n2x MRP/18"', "name=A; carries=HAC, MRP/18, MRP/18 II"),
        ('Name,Weapons\nHunter 7,"HG x4, LAC (40)"', "profile=Hunter; weapons=grenade (capacity 4), LAC (capacity 40)"),
        (
            'Name,Gear,Weapons\nA,Hunter,"Snub (Acc -1, DM x28, Range 1/2/4/8, 3 shots, T)"',
            "weapons=Snub (dm 28, range 1, accuracy -1, capacity 3, arc turret)",
        ),
        ("Name,Profile,Weapons\nA,Hunter,HAC (dm 13)", "weapons=HAC (dm 13)"),
        ("Name,Gear,Combat Speed,Top Speed,Piloting\nA,Hunter,5,9,2", "walk combat=5; walk top=9; top speed=no"),
        ("Name,Gear,Movement,Stealth\nA,Hunter,W 5/9 G 8/15,None", "walk top=9; ground combat=8; stealth=0"),
        ("Name,Gear,Weapon Systems\nA,Hunter,M222 Autocannon (LAC)", "weapons=LAC"),
        ("Trait,Value\nName,Vale\nAGI,2\nProfession,Pilot\nBuild,-1\nDodge,2", "name=Vale; bld=-1; skills=Dodge 2"),
        ("Gear,Pilot\nHunter,Sgt. Okoye", "profile=Hunter; notes=Pilot: Sgt. Okoye"),
        ("Character,Agility,Willpower,XP\nVale,+2,-1,5", "kind=character; agi=2; wil=-1; experience=5"),
        ("Name,Age,AGI,BLD,STR,Small Arms,Dodge,Notice\nA,31,1,1,0,2,0,1", "skills=Small Arms 2, Notice 1"),
        (
            'Name,Agi,Skills\nA,1,"Melee (2); Streetwise 3/+1; Hand to Hand lvl 1"',
            "skills=Melee 2, Streetwise 3, Hand-to-Hand 1",
        ),
        ("NPC,Template,Armour\nA,Soldier,Light Flak Vest (15) + Helmet", "armor=15; coverage=vest; helmet=10"),
        ("Name,Profile,Armor,Helmet\nA,Sergeant,none,yes", "armor=0; helmet=10"),
        (
            "Name,Profile,Weapon\nA,Soldier,9mm SMG & 3 frag grenades",
            "weapons=9 mm submachine gun, fragmentation grenade (capacity 3)",
        ),
        ('Name,Profile,Weapons\nA,Soldier,"pistol (dm 12, range 5)"', "weapons=pistol (dm 12, range 5)"),
        ('Name,Profile,Description\nA,Soldier,"Tall.\r\nOwes money."', "notes=Tall.\nOwes money."),
    ],
)
def test_heavy_gear(text, expected):
    assert_has(text, expected)


def test_a_synonym_gives_way_to_the_column_itself():
    [recruit] = read("Name,Callsign,Profile,Type,Threat,TV\nBess,Anvil,Hunter,Strike,400,1")
    assert (recruit.piece.name, recruit.piece.threat, recruit.unused) == ("Bess", 400, ("callsign", "type", "tv"))


def test_a_title_is_not_taken_for_the_headings():
    assert_has("Unit:,2nd Platoon\nSquad,Quality,LV\nAble,Elite,1", "name=Able; quality=Elite")


def test_an_export_keeps_which_figure_leads():
    game = imported("name,profile,lv,leader\nA,Regular squad,2,3")
    [recruit] = files.read(files.write(records(view_of(game.table, "gm")), "csv"), "csv")
    assert (recruit.piece.lv, recruit.piece.leader) == (2, 3)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Profile,Armour\nA,Hunter,15/30/40", "column “armour”: Armor 15 gives 15/30/45, not “15/30/40”."),
        ("Name,Profile,Walk\nA,Hunter,4", "It must be combat and top speed, such as 4/7"),
        ("Name,Gear,Man,FC\nA,Huntr,0,0", "Did you mean Hunter?"),
        ("Name,Quality,Size\nA,Veteran,8", "give a kind"),  # a Gear or a squad
        ("Name,Profile,Armour\nA,Soldier,Light Flak", "could be light flak vest or light flak suit"),
        ("Name,Type,Weapons\nA,Tank,Zapper/3", "I have no weapon “Zapper/3”"),
        ("Name,Type,Weapons\nA,Tank,7 HEL", "6 weapons at most"),
        ('Name,Type,Weapons\nA,Squad,"GMS/P, GMS/L"', "one kind of missile"),
    ],
)
def test_what_could_be_misread_is_refused(text, said):
    assert said in refusal(text)


def test_a_refusal_lists_every_fault():
    rows = ["A,Soldier,quick,99,LACC,", "B,Solder,,,,0", "C,Soldier,quick,,,", "D,Hunter,,,,", "d,Hunter,,,,,stray"]
    first, *lines = refusal("\n".join(["name,profile,Agility,bld,weapons,count", *rows, "D,Soldier"])).splitlines()
    assert first == "Nothing was imported."
    assert [line.partition(":")[0] for line in lines] == [
        "Row 2, column “weapons”",
        "Row 2 and Row 4, column “agility”",
        "Row 2, column “bld”",
        "Row 3, column “profile”",
        "Row 3, column “count”",
        "Row 6, column 7",
        "Row 7, column “name”",
    ]


def test_names_that_are_taken_at_the_table_are_listed_together():
    game = imported("name,profile\nA,Soldier\nB,Soldier")
    with pytest.raises(Refusal, match=r"(?s)Row 2.*A is taken.*Row 3.*B is taken"):
        imported("name,profile\nA,Hunter\nB,Hunter", game=game)


def test_too_many_faults_for_one_message_are_cut_short():
    said = refusal("name,profile,agi\n" + "".join(f"N{n},Soldier,quick{n}\n" for n in range(200)))
    assert len(said) < 2000
    assert said.endswith("There is no room for the rest. Mend these, and send it again.")
