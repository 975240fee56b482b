import pytest

from bot.practice.inputs import Impossible


async def test_options_are_typed_as_in_discord_or_with_equals_or_bare(club):
    for line in [
        "/roll dice:1 vs:4 label:Up: over",
        '/roll dice=1 vs=4 label="Up: over"',
        "/ROLL 1 vs 4 Label: Up: over",
        "/roll unskilled vs 4 # Up: over",
    ]:
        assert "against 4\n“Up: over”" in (await club.play(line)).text


async def test_a_bare_value_keeps_its_case(club):
    assert "“Banana”" in (await club.play("/roll Banana")).text


async def test_what_discord_would_not_send_is_explained(rpg):
    for line, cause in [
        ("roll 3", "can't read that line"),
        ("/dance", "no command /dance"),
        ("/chip", "needs one of: spend"),
        ("/chip steal", "needs one of: spend"),
        ("/roll", "dice"),
        ("/roll 3 bonus=1", "no option bonus"),
        ("/roll 3 where=annex", "no option where"),
        ("/roll 3 dice:4", "dice twice"),
        ("/roll 3 chips:many", "must be a number"),
        ("/roll 3 chips:31", "30"),
        ("/roll 3 hidden:maybe", "true or false"),
        ("/chip spend use:luck", "one of: dice"),
        ("[Explode]", "no button or menu"),
        ("/help\n[More help] cooking", "That menu has"),
        ("ann: /help\nbob: [More help]", "no button or menu"),
    ]:
        with pytest.raises(Impossible, match=cause):
            await rpg.play(line)
