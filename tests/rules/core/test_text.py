import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.people import Person
from rules.core.refusals import Refusal
from rules.core.text import clean, fold, listed, pick

NAMES = ["Jäger 1", "Jäger 10", "O'Neil", "Black Mamba", "Søren"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("O’Neil", "O'Neil"),
        ("JAGER 1", "Jäger 1"),
        ("black-mamba", "Black Mamba"),
        ("bl", "Black Mamba"),
        ("soren", "Søren"),
    ],
)
def test_names_are_forgiving(typed, name):
    assert pick(typed, NAMES, "piece") == name


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("jager", "could be Jäger 1 or Jäger 10"),
        ("Oneal", "Did you mean O'Neil"),
        ("mamba", "Did you mean Black"),
        ("z", "Try"),
    ],
)
def test_a_near_miss_suggests_and_never_guesses(typed, hint):
    with pytest.raises(Refusal, match=hint):
        pick(typed, NAMES, "piece")


@given(st.text(st.sampled_from(" \n\x01\u200b\u202ea") | st.characters()))
def test_cleaning_leaves_one_plain_line_that_a_replay_reads_the_same(text):
    cleaned = clean(text)
    assert clean(cleaned) == cleaned
    assert not {unicodedata.category(letter) for letter in cleaned} & {"Cc", "Cs", "Zl", "Zp"}
    assert Person.model_validate_json(Person(id="1", name=cleaned).model_dump_json()).name == cleaned


def test_cleaning_keeps_joined_emoji_whole():
    assert clean("👩\u200d🚀") == fold("👩\u200d🚀") == "👩\u200d🚀"


@pytest.mark.parametrize(("items", "text"), [("", ""), ("a", "a"), ("abc", "a, b and c"), ("abcd", "a, b and 2 more")])
def test_a_long_list_says_how_many_it_leaves_out(items, text):
    assert listed(items, most=2) == text


def test_a_run_of_accents_is_normalized_in_short_chunks(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    assert fold("JÄ" + "\u0301\u0316" * 5000 + "GER") == "jager"
    assert max(lengths) < 1000
