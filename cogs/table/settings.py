"""/settings."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.app.house_rules import RulesQuery
from bot.replies.card import Card, CardButton, describe
from bot.replies.markup import bold, code, player, small
from cogs.house_rules.wording import setting_meaning
from cogs.shared.options import Interaction, Suggested, Words, play
from rules.actions.settings import AUTO_DEFEND, CHOICES, ChangeSetting, SettingChanged, current
from rules.core.refusals import Refusal
from rules.core.text import pick
from rules.engine.view import TableView


class Values(Suggested):
    """Suggests the values of the setting named."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return CHOICES[pick(given.name or "", CHOICES, "setting")]


class TableSettings(commands.Cog):
    """The /settings command."""

    @app_commands.command()
    async def settings(
        self,
        interaction: Interaction,
        name: Transform[str, Words(CHOICES)] | None = None,
        value: Transform[str, Values] | None = None,
    ) -> None:
        """See this table's house rules. The GM changes them; auto-defend is each person's own

        Args:
            name: One setting
            value: Its new value
        """
        if value and not name:
            raise Refusal("Say which setting gets that value, as in /settings name:night value:on.")
        await play(interaction, ChangeSetting(name=name, value=value) if name and value else ShowSettings(name=name))


class ShowSettings(RulesQuery, tag="ShowSettings"):
    """Every setting, or one with its choices."""

    name: str | None = None

    def render(self, view: TableView) -> Card:
        if self.name is None:
            values = {name: current(view, view.viewer, name) for name in CHOICES}
            lines = [
                line
                for name, value in values.items()
                for line in (f"{name}: {bold(value)}", small(setting_meaning(name, value, view.rules)))
            ]
            return Card([*lines, "", f"Change one with {code('/settings name value')}."], headline="Settings")
        name = pick(self.name, CHOICES, "setting")
        now = current(view, view.viewer, name)
        lines = [f"{bold(value)} · {setting_meaning(name, value, view.rules)}" for value in CHOICES[name]]
        others = [value for value in CHOICES[name] if value != now]
        buttons = [CardButton(f"Set to {value}", ChangeSetting(name=name, value=value)) for value in others]
        return Card(lines, buttons, headline=f"{name} is {now}")


@describe.register
def _changed(changed: SettingChanged, view: TableView) -> Card:
    whose = f"{player(view, changed.by)}'s " if changed.name == AUTO_DEFEND else "Setting "
    return Card(
        [setting_meaning(changed.name, changed.value, view.rules)],
        headline=f"{whose}{changed.name} is now {changed.value}",
    )
