"""A choice is asked, and a piece suggested, only among things that fit."""

import pytest


@pytest.fixture
async def gears(club):
    """Ann has two Hunters, which have no ECM. Bob has an Iguana, which has."""
    await club.play("""
        ann: /session start game:tactical
        ann: /add vehicle name:Hunter count:2
        bob: /add vehicle name:Iguana""")
    return club


def offered(reply):
    return [option["label"] for option in reply.controls["Choose one"][1]["options"]]


async def test_with_nothing_that_fits_the_refusal_says_why_of_each(gears):
    reply = await gears.play("ann: /ecm on unit:Hunter")
    assert not reply.controls
    assert reply.private
    assert "Hunter 1 has no" in reply.text
    assert "Hunter 2 has no" in reply.text
    assert not (await gears.play("ann: /ecm on")).controls


async def test_the_one_that_fits_is_taken(gears):
    reply = await gears.play("""
        ann: /add vehicle name:Hunter EW profile:Iguana
        ann: /ecm on unit:Hunter""")
    assert "Hunter EW's ECM is on" in reply.headline


async def test_several_that_fit_are_asked_among_themselves(gears):
    reply = await gears.play("""
        ann: /add vehicle name:Hunter EW profile:Iguana count:2
        ann: /ecm on unit:Hunter""")
    assert offered(reply) == ["Hunter EW 1", "Hunter EW 2"]
    assert "Hunter EW 2's ECM is on" in (await gears.play("ann: [Choose one] EW 2")).headline


async def test_a_form_is_offered_only_for_one_s_own_piece(gears):
    reply = await gears.play("bob: /add vehicle name:Hunter X profile:Hunter\nbob: /edit piece:Hunter")
    assert reply.form["Name"]["value"] == "Hunter X"


async def test_autocomplete_offers_only_what_the_command_would_take_and_changes_nothing(gears):
    before = await gears.state()
    for_ann, for_bob = [await gears.suggest(who, "ecm on", "unit") for who in ("ann", "bob")]
    assert "new Iguana" in for_ann
    assert not [name for name in for_ann if "Hunter" in name]
    assert for_bob[0] == "Iguana 1"
    assert await gears.state() == before


async def test_autocomplete_knows_what_fits_before_any_session(club):
    names = await club.suggest("ann", "ecm on", "unit")
    assert "new Iguana" in names
    assert "new Hunter" not in names


async def test_autocomplete_keeps_a_piece_that_another_option_could_make_fit(gears):
    assert "Hunter 1" in await gears.suggest("ann", "move", "piece")
    assert "Hunter 1" in await gears.suggest("ann", "assign", "piece")


async def test_every_option_with_suggestions_can_be_tried(gears):
    """The fixture fails on the error that is logged for a command that can't be."""
    suggested = 0
    for command in gears.commands:
        declared = gears.options(command)
        for option in (name for name, each in declared.items() if each.get("autocomplete")):
            others = {name: sample(each) for name, each in declared.items() if each["required"] and name != option}
            for typed in ("new regular s", "Hunter 1"):
                suggested += len(await gears.suggest("ann", command, option, typed, **others))
    assert suggested > 40


def sample(option):
    if option.get("choices"):
        return option["choices"][0]["value"]
    return "Iguana 1" if option["type"] == 3 else 1
