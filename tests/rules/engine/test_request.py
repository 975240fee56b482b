import pytest

from rules.actions.chips import AwardChips
from rules.actions.note import Note
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.request import Request, Stale
from tests.support.game import person


class Form(Request, tag="Form"):
    values: dict[str, str | int]


def test_a_request_survives_packing():
    award = AwardChips(player=person("ann"), count=2, reason='a "fine" {speech}')
    assert Request.unpack(award.pack()) == award


@pytest.mark.parametrize("packed", ["", "Gone{}", 'Note{"old":1}', "Note{", 'Form{"values":{}}'])
def test_what_no_longer_unpacks_is_stale(packed):
    with pytest.raises(Stale):
        Action.unpack(packed)


def test_text_is_cleaned_wherever_it_is():
    assert Note(text=" a\n\x01b ").text == "a b"
    assert Note(text="a\tb\x1fc\x85d \u200b e\ud800").text == "a b c d e"
    assert Request.unpack('Note{"text":" a\\u0001b"}').text == "ab"
    assert Form(values={"name": "a\x04b", "agi": 1}).values == {"name": "ab", "agi": 1}


def test_a_bad_value_is_refused_by_its_option():
    with pytest.raises(Refusal, match="count option must be at most 99"):
        AwardChips(player=person("ann"), count=100)
    with pytest.raises(Refusal, match="text option must be at most 200 characters, and that is 201"):
        Note(text="x" * 201)
