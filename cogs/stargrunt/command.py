"""/squad transfer and pass, and who moves first."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from cogs.shared import groups
from cogs.shared.dice import roll_off
from cogs.shared.options import Interaction, sends
from cogs.shared.wording import applying, side_does
from cogs.stargrunt import working
from cogs.stargrunt.options import Inches, OwnUnit
from cogs.stargrunt.panel import COMMAND, offered_as_test
from cogs.turns.choices import BUTTON, MAIN_BUTTON, Caption, offered, prompt
from rules.core.piece import Piece
from rules.engine.view import TableView
from rules.stargrunt.turn.command import Transfer, TransferCommand, TransferPlan, Transferred
from rules.stargrunt.turn.kept import ChooserFound, EndTransfer, TransferEnded, TransferredActivation
from rules.stargrunt.turn.passing import Pass, PassCommand, Passed


class Commanding(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands that change whose go it is."""

    @app_commands.command()
    @sends(TransferCommand)
    async def transfer(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        to: OwnUnit,
        distance: Inches | None = None,
        preview: bool = False,
    ) -> None:
        """Spend a commander's action to give a subordinate a whole activation now

        Args:
            squad: The command unit
            to: Its subordinate
            distance: Inches between them. Within earshot no roll is needed
            preview: See the odds first, privately
        """

    @app_commands.command(name="pass")
    @sends(PassCommand)
    async def pass_(self, interaction: Interaction) -> None:
        """Let the other side activate next, while you have fewer units left"""


@describe.register
def _transferred(done: Transferred, view: TableView) -> Card:
    commander, unit = done.plan.commander.name, done.plan.unit.name
    return Card(
        headline=f"{commander} transfers an action to {unit}" if done.passed else f"{commander} can't reach {unit}",
        lines=applying((done.passed, f"{unit} has a whole activation now.")),
        working=[working.tried_line(done.message) if done.message else "They are near enough to need no roll."],
        accent=Accent.of(done.passed),
        facts={"passed": done.passed},
    )


@describe.register
def _transfer_plan(plan: TransferPlan, view: TableView) -> Card:
    roll = [working.trial_line(plan.message)] if plan.message else []
    return Card(headline=f"{plan.commander.name} transfers an action to {plan.unit.name}", working=roll)


@describe.register
def _transfer_ended(ended: TransferEnded, view: TableView) -> Card:
    return Card(headline=f"{ended.unit.name} ends its transferred activation", quiet=True)


@describe.register
def _passed(passed: Passed, view: TableView) -> Card:
    return Card(["The other side activates next."], headline=side_does(view, passed.side, "passes"))


@describe.register
def _chooser(found: ChooserFound, view: TableView) -> Card:
    why = f"wins the roll-off, {roll_off(found.roll_off)}" if found.roll_off else "has fewer units"
    return Card([f"{side_does(view, found.side, why)}, and so can pick who moves first."])


@prompt.register
def _transferred_activation(decision: TransferredActivation, view: TableView, unit: Piece | None) -> Card:
    return Card(["Its commander has given it these actions. They don't use up its own activation."])


offered(Pass, BUTTON, lambda order, plan, view: Caption("Pass", "the enemy goes next. Unlike Done, it uses up no unit"))
offered(EndTransfer, MAIN_BUTTON, lambda order, plan, view: Caption("Done", merit=-1))
offered_as_test(
    Transfer, COMMAND, lambda order, view: f"Transfer an action to {view.pieces[order.to].name}", "get through"
)
