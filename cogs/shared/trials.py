"""Tries autocomplete's suggestions in the command that is being typed, to offer only those that it would take."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast

import discord
from discord import app_commands

from bot.app.asking.choosing import objection
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.models.state import Table
from rules.engine.request import Request


class Requested(Exception):
    """Stops a command that is being tried, and holds the request that it would make."""

    def __init__(self, request: Request) -> None:
        self.request = request


async def fitting(
    interaction: discord.Interaction[Any], table: Table, actor: Actor, texts: Sequence[str], most: int
) -> list[str]:
    """The first of the texts that the command could take in the option that is being typed."""
    command, focused = interaction.command, _focused(cast(dict[str, Any], interaction.data))
    given = dict(iter(interaction.namespace)) | {focused: ""}
    assert isinstance(command, app_commands.Command)
    left = [option for option in command.parameters if option.display_name not in given]
    # Until a command is sent, Discord gives only the id of a person or a file.
    if any(option.required for option in left) or not all(isinstance(it, str | int | float) for it in given.values()):
        return list(texts)
    found: list[str] = []
    for text in texts:
        request = await _request(interaction, command, given | {focused: text})
        refusal = request and await objection(table, actor, request)
        # A refusal that names an option which is yet to be given may be put right by it.
        if not refusal or any(_names(str(refusal), option.display_name) for option in left):
            found.append(text)
        if len(found) == most:
            break
    return found


def _names(refusal: str, option: str) -> bool:
    return bool(re.search(rf"\b{option}\b", refusal))


def _focused(command: dict[str, Any]) -> str:
    options = command["options"]
    return next((str(option["name"]) for option in options if option.get("focused")), None) or _focused(options[0])


async def _request(
    interaction: discord.Interaction[Any], command: app_commands.Command[Any, ..., Any], given: Mapping[str, object]
) -> Request | None:
    """None, if the other options are only half typed."""
    values = {option.name: given[option.display_name] for option in command.parameters if option.display_name in given}
    try:
        await cast(Any, command.callback)(command.binding, interaction, **values)
    except Requested as requested:
        return requested.request
    except Refusal:
        return None
    raise TypeError(f"/{command.qualified_name} has suggestions that are tried, but doesn't end in play")
