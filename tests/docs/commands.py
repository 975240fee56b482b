"""Writes docs/commands.md from the command tree: python -m tests.docs.commands"""

import asyncio
import tempfile
from pathlib import Path

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.practice.table import PracticeTable

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
OPENING = """\
<!-- Made from the command tree by `python -m tests.docs.commands`. Edit the cogs, not this page. -->

# Commands

Options in bold are required. At a table with no GM, [another player agrees](game-mastering.md#who-may-do-what) to
what is marked GM.
"""
KINDS = {Kind.boolean: "True or False", Kind.user: "a person", Kind.channel: "a channel", Kind.attachment: "a file"}


def page(tree):
    roots = sorted(tree.get_commands(), key=lambda command: command.name)
    leaves = [leaf for root in roots for leaf in (root.commands if isinstance(root, app_commands.Group) else [root])]
    anchors = {leaf.qualified_name.split()[0]: leaf.qualified_name.replace(" ", "-") for leaf in reversed(leaves)}
    index = " · ".join(f"[/{root.name}](#{anchors[root.name]})" for root in roots)
    return "\n".join([OPENING, f"{index}\n", *map(_section, leaves)])


def _section(command):
    rows = "".join(f"| {_name(option)} | {_takes(option)} | {option.description} |\n" for option in command.parameters)
    table = f"\n| Option | Takes | Meaning |\n|---|---|---|\n{rows}" if rows else ""
    return f"## /{command.qualified_name}\n\n{command.description}.\n{table}"


def _name(option):
    return f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"


def _takes(option):
    if option.choices:
        return ", ".join(f"`{choice.value}`" for choice in option.choices)
    if option.type in (Kind.integer, Kind.number):
        return f"{option.min_value:,} to {option.max_value:,}".replace("-", "−")
    return KINDS.get(option.type, "text")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with PracticeTable.open(Path(folder) / "adjutant.db") as table:
            PAGE.write_text(page(table.bot.tree), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
