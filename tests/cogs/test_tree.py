"""The commands as Discord is told of them."""

import re

import pytest

from cogs.shared.options import sends
from cogs.tools.help import TOPICS
from rules.heavy_gear.combat.aiming import AimCommand


def parts(node):
    yield node
    for option in node.get("options", []):
        yield from parts(option)


async def test_the_synced_commands_keep_to_discords_limits(club):
    payload = [command.to_dict(club.bot.tree) for command in club.bot.tree.get_commands()]
    assert len(payload) <= 100
    for command in payload:
        size = 0
        for part in parts(command):
            where, options, choices = (command["name"], part["name"]), part.get("options", []), part.get("choices", [])
            assert re.fullmatch(r"[a-z0-9-]{1,32}", part["name"]), where
            assert 1 < len(part["description"]) <= 100, where
            assert not part["description"].endswith("…"), where  # discord.py's mark for a missing or shortened one
            assert max(len(options), len(choices)) <= 25, where
            assert not (choices and part.get("autocomplete")), where
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True), where
            assert all(len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices), where
            size += len(part["name"] + part["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
        assert size <= 8000, command["name"]


async def test_a_group_that_several_cogs_share_says_what_it_is_for(club):
    described = {command.name: command.description for command in club.bot.tree.get_commands()}
    assert described["session"] == "Start and end sessions, and seat people"
    assert described["character"] == "Your own characters, at any table"
    assert not [text for text in described.values() if text.startswith(("/", "The /"))]  # a cog's docstring


async def test_help_names_only_commands_and_options_that_exist(club):
    for typed in re.findall(r"`/([^`]+)`", "".join(page["text"] for page in TOPICS.values())):
        named = [command for command in club.commands if f"{typed} ".startswith(f"{command} ")]
        assert named or any(command.startswith(f"{typed} ") for command in club.commands), typed
        assert set(re.findall(r"([a-z-]+):", typed)) <= set(club.options(named[0]) if named else ()), typed


def test_a_command_cannot_send_an_option_that_its_request_has_no_field_for():
    async def aim(self, interaction, target: str, eye: str = "left"): ...

    with pytest.raises(TypeError, match="eye"):
        sends(AimCommand)(aim)
