"""Every slash command that was released can still be typed, with each of its options and their choices."""

import json
from pathlib import Path

from discord import app_commands

RELEASED = json.loads((Path(__file__).parent / "0.2.0-commands.json").read_text(encoding="utf-8"))


async def test_no_released_command_option_or_choice_is_gone(club):
    commands = {each.qualified_name: each for each in club.bot.tree.walk_commands()}
    assert RELEASED.keys() <= commands.keys()
    for name, released in RELEASED.items():
        assert isinstance(commands[name], app_commands.Command)
        options = {option.display_name: option for option in commands[name].parameters}
        assert released.keys() <= options.keys(), name
        for option, choices in released.items():
            assert set(choices) <= {str(choice.value) for choice in options[option].choices}, (name, option)
