"""/house-rules, apart from its test."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import chain

import discord
from discord import app_commands
from discord.app_commands import Choice, Namespace, Transform
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.house_rules import PublishRules, RulesPublished, RulesQuery, current_view, import_rules, reset_rules
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, CardFile, describe
from bot.replies.fitting import cut
from bot.replies.markup import code, small
from cogs.house_rules.wording import (
    for_the_log,
    in_brief,
    in_each_game,
    key_lines,
    profile_lines,
    setting_lines,
    setting_meaning,
)
from cogs.shared import groups
from cogs.shared.options import (
    MAX_CHOICES,
    Choices,
    Interaction,
    Suggested,
    download,
    play,
    sends,
    table_for_suggestions,
)
from cogs.shared.wording import applying, if_any, sections
from rules.actions.settings import CHOICES, current
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.settings import Settings
from rules.engine.models.state import Table
from rules.engine.pieces.stock import profiles
from rules.engine.view import TableView
from rules.house_rules import file as rules_file
from rules.house_rules import keys, values
from rules.house_rules.actions import RulesChanged, SetRule
from rules.house_rules.layers import in_force

MOST_CHANGES = 10  # that a card spells out
_WAYS_IN = f"Change a number with {code('/house-rules set')}, or edit the file from {code('/house-rules export')}."


def _now(table: Table, key: str) -> str:
    setting = keys.setting_name(key)
    return current(table, None, setting) if setting else values.shown(keys.value_of(table.rules, key))


class Keys(Suggested):
    """Finds a key by its name or its words, and shows its value here."""

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> Choices:
        try:
            table = await table_for_suggestions(interaction)
        except Refusal:  # the command itself will say that the table is damaged
            return []
        found = await asyncio.to_thread(keys.search, str(value))
        found.sort(key=lambda key: (key not in table.rules.changes, keys.is_of_another_game(key, table.game)))
        return [
            Choice(name=cut(f"{key} = {_now(table, key)} · {keys.words(key)}"), value=key)
            for key in found[:MAX_CHOICES]
        ]


class Values(Suggested):
    """Suggests values for the key named: its stock one, and the others if they are few."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        key = keys.find(given.key or "")
        if setting := keys.setting_name(key):
            return CHOICES[setting.replace("_", "-")]
        takes = values.allowed(key)
        low, high = map(int, takes.bounds or (0, -1))
        numbers = range(low, high + 1) if high - low < MAX_CHOICES else ()
        return map(values.shown, [keys.stock()[key], *numbers, *takes.choices])


Key = Transform[str, Keys]


class HouseRuleCommands(commands.GroupCog, group_name="house-rules", group_description=groups.HOUSE_RULES):
    """The /house-rules commands."""

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """How the rules here differ from stock"""
        await play(interaction, ShowHouseRules())

    @app_commands.command(name="set")
    @sends(SetRule)
    async def set_(self, interaction: Interaction, key: Key, value: Transform[str, Values]) -> None:
        """GM: change one number of the rules

        Args:
            key: Type any word of it, such as night or willpower
            value: Its new value
        """

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: play by the rules in a file, in place of this table's own

        Args:
            file: A .toml file, such as one from /house-rules export
        """

        async def work(caller: Caller) -> Sequence[Card]:
            rules_file.admit(file.size)
            service = interaction.client.service
            return await serve(service, caller, await import_rules(service, caller, await download(file)))

        await interaction.client.handler.answer(interaction, work)

    @app_commands.command()
    async def reset(self, interaction: Interaction, stock: bool = False) -> None:
        """GM: drop this table's own changes

        Args:
            stock: Drop the rules that the server has published too, for this table
        """

        async def work(caller: Caller) -> Sequence[Card]:
            service = interaction.client.service
            return await serve(service, caller, await reset_rules(service, caller, to_stock=stock))

        await interaction.client.handler.answer(interaction, work)

    @app_commands.command()
    async def export(self, interaction: Interaction, whole: bool = False) -> None:
        """Get this table's rules as a file, to edit or to share

        Args:
            whole: Every key with its meaning, and not only those that differ
        """
        await play(interaction, ExportRules(whole=whole))

    @app_commands.command()
    @sends(PublishRules)
    async def publish(self, interaction: Interaction) -> None:
        """Manage Channels: every table in this server starts from this table's rules"""


class ExportRules(Operation, tag="rules.export"):
    """The table's rules as a file."""

    whole: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        rules = in_force(await current_view(service, caller))
        content = await asyncio.to_thread(rules_file.write, rules, whole=self.whole)
        lines = [f"Edit it, and bring it back to any table with {code('/house-rules import')}."]
        if not self.whole:
            lines.append(small(f"It holds only what differs from stock. {code('whole:True')} lists every key."))
        file = CardFile("house-rules.toml", content)
        return [Card(lines, headline=rules.name or "House rules", files=[file], private=True)]


class ShowHouseRules(RulesQuery, tag="rules.show"):
    """What differs from stock here, in words."""

    def render(self, view: TableView) -> Card:
        rules = in_force(view)
        if not (lines := list(chain(*_differences(STOCK_RULES, rules, view)))):
            return Card([_WAYS_IN], headline="This table plays by the stock rules")
        inherited = STOCK_RULES != view.server_rules == view.rules
        return Card(
            headline=rules.name or "House rules",
            lines=sections(if_any(rules.notes), lines),
            working=applying((inherited, "These are the rules that the server has published.")),
        )


def _differences(was: HouseRules, now: HouseRules, view: TableView) -> list[list[str]]:
    """The lines for each setting, key and profile that has changed."""
    settings = [name for name in Settings.model_fields if in_each_game(name, was) != in_each_game(name, now)]
    changed = [key for key in was.changes | now.changes if keys.value_of(was, key) != keys.value_of(now, key)]
    known, names = [profile.columns for profile in was.profiles], [profile.piece.name for profile in now.profiles]
    return [
        *(setting_lines(name, view.game, now) for name in settings),
        *(key_lines(key, keys.value_of(now, key)) for key in changed),
        *(profile_lines(profile) for profile in now.profiles if profile.columns not in known),
        *([f"The profile {gone.piece.name} is gone."] for gone in was.profiles if gone.piece.name not in names),
    ]


@describe.register
def _changed(changed: RulesChanged, view: TableView) -> Card:
    was, now = changed.was, changed.now
    changes = _differences(was, now, view) or [["Everything plays as it did."]]
    more = f"And {counted(len(changes) - MOST_CHANGES, 'more change')}: {code('/house-rules show')} has them all."
    old, new = profiles(was, Piece), profiles(now, Piece)
    outdated = [piece.name for piece in view.pieces.values() if old.get(piece.profile) != new.get(piece.profile)]
    keep = f"Pieces that are on the table keep their old values ({listed(outdated, most=3)}). New ones get these."
    return Card(
        headline=f"This table plays by {now.name}" if now.name not in ("", was.name) else "The house rules change",
        lines=[*chain(*changes[:MOST_CHANGES]), *applying((changes[MOST_CHANGES:], more))],
        working=applying((outdated, keep)),
        facts={"rules": {}} | for_the_log(now),
    )


@describe.register
def _published(published: RulesPublished, view: TableView) -> Card:
    rules = published.rules
    name = rules.name or ("the stock rules" if rules == STOCK_RULES else "this table's rules")
    return Card(
        headline=f"Tables in this server start from {name}",
        lines=sections(
            [setting_meaning(*setting, rules) for setting in rules.settings.items()], in_brief(rules, view.game)
        ),
        working=["Each table takes them up with its next session or battle, and keeps any changes of its own."],
    )
