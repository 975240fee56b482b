"""The slash commands: each family's options, and the cards for its results."""

import importlib
import inspect
import pkgutil
from collections.abc import Sequence
from functools import cache
from types import ModuleType

from discord import app_commands
from discord.ext import commands


async def install(bot: commands.AutoShardedBot) -> None:
    """Add every cog in this package. Cogs that name the same group share it, so /add can span both games."""
    for kind in _cog_classes():
        cog = kind(bot) if _takes_the_bot(kind) else kind()
        group = cog.app_command and bot.tree.get_command(cog.app_command.name)
        if cog.app_command and isinstance(group, app_commands.Group):
            for command in cog.app_command.commands:
                command.parent = None
                group.add_command(command)
        else:
            await bot.add_cog(cog)


@cache
def load() -> Sequence[ModuleType]:
    """Import every module of this package, which registers its cards and captions."""
    return [importlib.import_module(found.name) for found in pkgutil.walk_packages(__path__, f"{__name__}.")]


@cache
def _cog_classes() -> Sequence[type[commands.Cog]]:
    return [
        value
        for module in load()
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, commands.Cog) and value.__module__ == module.__name__
    ]


@cache
def _takes_the_bot(kind: type[commands.Cog]) -> bool:
    return "bot" in inspect.signature(kind.__init__).parameters
