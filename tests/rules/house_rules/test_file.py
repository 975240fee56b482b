import tomllib

import pytest

from rules.computer.comparing.trials import varied
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.engine.pieces import stock
from rules.house_rules import file, keys, values
from rules.house_rules.layers import following, layered, one_change, under_rules
from tests.support import game  # noqa: F401

HEAD = 'format = "adjutant-rules"\nversion = 1\n'
CLUB = (
    HEAD
    + """name = "Tuesday club"
notes = "Open-handed."

[settings]
defence = "best-and-worst"

[chips]
starting = 2
kept = true

[[profile]]
name = "Kodiak"
profile = "Grizzly"
armor = 21
"""
)


def read(text):
    return file.read(text.encode())


def test_a_file_holds_settings_keys_and_profiles():
    rules = read(CLUB)
    assert (rules.name, rules.notes, rules.settings) == ("Tuesday club", "Open-handed.", {"defence": "best-and-worst"})
    assert rules.changes == {"chips.starting": 2, "chips.kept": True}
    kodiak, grizzly = (stock.profile(rules, name, Piece) for name in ("Kodiak", "Grizzly"))
    assert (kodiak.armor, kodiak.profile, kodiak.weapons) == (21, "Kodiak", grizzly.weapons)
    assert stock.profile(STOCK_RULES, "Kodiak", Piece) is None


@pytest.mark.parametrize("whole", [False, True])
def test_what_is_written_reads_back_the_same(whole):
    assert file.read(file.write(read(CLUB), whole=whole)) == read(CLUB)
    assert file.read(file.write(STOCK_RULES, whole=whole)) == STOCK_RULES


def test_a_whole_file_has_every_key_and_a_short_one_only_the_changes():
    whole, short = (tomllib.loads(file.write(read(CLUB), whole=whole).decode()) for whole in (True, False))
    assert dict(keys.flattened(whole)).keys() >= keys.stock().keys()
    assert dict(keys.flattened(short)).keys() & keys.stock().keys() == {"chips.starting", "chips.kept"}


@pytest.mark.parametrize(
    "typed",
    [
        CLUB.upper()
        .replace("TUESDAY CLUB", "Tuesday club")
        .replace("OPEN-HANDED", "Open-handed")
        .replace("TRUE", '"YES"'),
        CLUB.replace("\n", "\r\n\r\n"),
        "\ufeff" + CLUB.replace("starting = 2", 'starting = "2"'),
        CLUB.replace("starting = 2", "starting = 2.0").replace("kept = true", 'kept = "on"'),
    ],
)
def test_a_file_as_people_type_it_means_the_same(typed):
    rules, clean = read(typed), read(CLUB)
    assert rules.but(profiles=()) == clean.but(profiles=())
    assert stock.profile(rules, "kodiak", Piece).armor == 21


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("[chips]\nstartng = 2", "no rule called “chips.startng”. The nearest is chips.starting."),
        ("[chips]\nstarting = 11", "chips.starting must be a whole number from 0 to 10, not “11”"),
        ("[chips]\nstarting = 1.5", "chips.starting must be a whole number"),
        ("[chips]\nstarting = true", "chips.starting must be a whole number"),
        ("[chips]\nstarting = nan", "chips.starting must be a whole number"),
        ("[chips]\nstarting = [1]", "“chips.starting” takes one value"),
        ('[chips]\nstarting = "1,000"', "chips.starting must be a whole number"),
        ('[chips]\n"\\u0004<@1>" = 1', "no rule called “chips.<@1>”"),
        pytest.param("b = " + f"{{{'a.' * 15}a = " * 100 + "1" + "}" * 100, "no rule called", id="deep"),
        ("[chips]\nkept = 3", "chips.kept must be yes or no"),
        ("[chips]\ndice = 0\nstarting = -1", "chips.dice must be .*\nchips.starting must be"),
        ("[chips]\nreroll_cost = 2\nreroll-cost = 3", "chips.reroll_cost is there twice"),
        ('[settings]\ndefence = "best"\nnite = "on"', "no setting called “nite”"),
        ('settings = "sum"', "under a .settings. line"),
        ('[[profile]]\nprofile = "Grizzly"', "Profile 1, key “name”: It must be filled in"),
        ('[[profile]]\nname = "K"\nprofile = "Grizzly"\nside = "North"', "key “side”: It belongs to one piece"),
        ('[[profile]]\nname = "K"\nprofile = "Grizzly"\narmor = "thick"', "Profile 1, key “armor”"),
        ('[[profile]]\nname = "K"\nprofile = "Grizzly"\n' * 2, "K is there twice"),
        ("".join(f'[[profile]]\nname = "K{n}"\nprofile = "Hunter"\n' for n in range(31)), "30 profiles at most"),
        (f'name = "{"x" * 61}"', "“name” is 60 characters at most"),
    ],
)
def test_a_bad_file_is_refused_with_its_key(body, cause):
    with pytest.raises(Refusal, match=cause):
        read(HEAD + body)


def test_a_profile_may_start_from_one_of_a_lower_layer_or_replace_a_stock_one():
    body = '[[profile]]\nname = "Cub"\nprofile = "Kodiak"\n[[profile]]\nname = "Hunter"\nprofile = "Hunter"\narmor = 16'
    rules = layered(read(CLUB), file.read_table(tomllib.loads(body), read(CLUB)))
    assert [stock.profile(rules, name, Piece).armor for name in ("Kodiak", "Cub", "Hunter")] == [21, 21, 16]
    assert list(stock.profiles(rules, Piece)).count("Hunter") == 1


def test_every_key_has_its_own_words_and_takes_its_stock_value():
    for key, value in keys.stock().items():
        assert keys.find(key) == key
        assert not keys.words(key).startswith(" (")
        assert values.read(key, values.shown(value)) == value
        assert len(key) <= 100
    assert len(set(map(keys.words, keys.stock()))) == len(keys.stock())


def test_a_key_is_found_by_the_end_of_its_name_or_its_words():
    assert keys.find("reroll cost") == "chips.reroll_cost"
    assert keys.find("kept between sessions") == "chips.kept"
    assert one_change("chips", "off").settings == {"chips": "off"}
    assert one_change("night", "1").changes == {"heavy_gear.detection.night": 1}
    assert one_change("remind", "12").settings == {"remind": "12"}
    with pytest.raises(Refusal, match=r"could be chips\.dice or chips\.command_points"):
        keys.find("one chip buys")


def test_numbers_for_night_compare_detection():
    assert [variant.layer.changes for variant in varied("night", "2, 1")] == [
        {"heavy_gear.detection.night": value} for value in (2, 1)
    ]


def test_a_tables_return_to_stock_outlasts_its_servers_next_change():
    table = under_rules(following(Table(), read(CLUB)), STOCK_RULES)
    table = following(table, layered(read(CLUB), one_change("chips.dice", "2")))
    assert keys.differences(table.rules) == {"chips.dice": 2}
    assert table.settings.defence == "sum"


def test_a_server_that_comes_to_name_a_setting_leaves_a_tables_own_alone():
    fogged = Table().but(settings=Table().settings.but(fog="on"))
    assert following(fogged, one_change("fog", "off")).settings.fog == "on"
    assert following(Table(), one_change("fog", "on")).settings.fog == "on"


@pytest.mark.parametrize("name", ["Kodiak", "Grizzly"])
def test_a_profile_builds_on_its_namesake_in_a_lower_layer(name):
    club = file.read(f'{HEAD}[[profile]]\nname = "{name}"\nprofile = "Grizzly"\narmor = 21\nmaneuver = 1'.encode())
    upper = file.read_table({"profile": [{"name": name, "profile": name, "maneuver": 2}]}, club)
    piece = stock.profile(layered(club, upper), name, Piece)
    assert (piece.armor, piece.maneuver) == (21, 2)
