"""/scene."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from bot.replies.markup import code
from cogs.shared.map_picture import drawing
from cogs.shared.options import Interaction, Suggested, play
from cogs.shared.wording import applying
from rules.actions.scenes import ChangeScene, DropScene, SceneChanged, SceneDropped
from rules.core.text import listed
from rules.engine.view import TableView


class _Scenes(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return view.off_stage


class Scenes(commands.Cog):
    """The /scene command."""

    @app_commands.command()
    async def scene(self, interaction: Interaction, name: Transform[str, _Scenes], drop: bool = False) -> None:
        """GM: change to another scene, with its own cast, map and combat. The players' pieces come along

        Args:
            name: A new one, or one that you left
            drop: Delete that scene and its cast instead
        """
        await play(interaction, DropScene(name=name) if drop else ChangeScene(name=name))


@describe.register
def _changed(changed: SceneChanged, view: TableView) -> Card:
    present = listed((piece.name for piece in view.pieces.values()), most=12)
    return Card(
        headline=f"Scene: {changed.name}" if changed.new else f"Back to {changed.name}",
        lines=applying((present, f"Here: {present}"), (view.round, f"Its combat is in round {view.round}.")),
        working=applying((changed.left, f"{changed.left} stays as it was left, and {code('/scene')} goes back to it.")),
        facts={"scene": changed.name},
        drawing=drawing(view),
    )


@describe.register
def _dropped(dropped: SceneDropped, view: TableView) -> Card:
    return Card(headline=f"{dropped.name} is deleted, with its cast", working=[f"{code('/undo')} brings it back."])
