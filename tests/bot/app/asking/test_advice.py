"""A refusal tells somebody who tapped to give no option that they can't."""

import pytest

from bot.app.asking.advice import for_taps

FORM = {"to": "Hex", "facing": "Facing", "combat": "As a combat move", "press_on": "Press on"}


@pytest.mark.parametrize(
    ("typed", "in_a_form", "by_a_button"),
    [
        ("Too far. It can try combat:True.", "Too far. It can try Yes under “As a combat move”.", "Too far."),
        ("Where? Say so, as in to:K7.", "Where? Say so, as in K7 under “Hex”.", "Where?"),
        ("It stands. Give to or facing.", "It stands. Give “Hex” or “Facing”.", "It stands."),
        ("No enemy. Leave press-on out.", "No enemy. Leave “Press on” out.", "No enemy."),
        ("Too fast. Drop back with top:False. Or wait.", "Too fast. Or wait.", "Too fast. Or wait."),
        ("Fixed. Leave out points, or play skirmish.", "Fixed.", "Fixed."),
        ("The to option must be short.", "“Hex” must be short.", "The to option must be short."),
    ],
)
def test_an_option_is_named_by_its_label_or_not_at_all(typed, in_a_form, by_a_button):
    assert (for_taps(typed, FORM), for_taps(typed, {})) == (in_a_form, by_a_button)


@pytest.mark.parametrize(
    "refusal",
    [
        "Out of its arc. Turn it with /move facing:NE.",
        "Hm. I can't read “to:K7”.",
        "Too many. Give fewer.",
        "It has no facing. Leave that out.",
    ],
)
def test_whole_commands_people_s_words_and_plain_advice_stay(refusal):
    assert for_taps(refusal, FORM) == for_taps(refusal, {}) == refusal


async def test_a_form_s_refusal_names_its_input_and_a_typed_command_s_its_option(club):
    await club.play("""
        ann: /session start game:stargrunt
        ann: /map new land:blank width:20 height:8
        ann: /map place piece:Regular squad hex:A1
        ann: /settings name:turns value:kept
        ann: /combat start
        ann: /turn""")
    refused = await club.play("ann: [Other hex]\n{Hex: T8}")
    assert "Yes under “As a combat move”" in refused.text
    assert "combat:True" in (await club.play("ann: /squad move squad:Regular to:T8")).text


async def test_a_typed_command_keeps_its_advice_through_a_question(club):
    await club.play("""
        ann: /session start game:tactical
        ann: /add vehicle name:Hunter
        ann: /session end
        ann: /detect unit:Hunter""")
    assert "sweep:True" in (await club.play("ann: [Start as player]")).text
