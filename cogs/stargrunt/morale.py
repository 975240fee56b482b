"""The /squad commands that test a unit's nerve, or steady it."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from cogs.shared import groups
from cogs.shared.options import Interaction, sends
from cogs.stargrunt import working
from cogs.stargrunt.options import Inches, OwnSquad, OwnUnit
from cogs.stargrunt.panel import COMMAND, offered_as_test
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, offered
from rules.engine.view import TableView
from rules.stargrunt.models.unit import Cover
from rules.stargrunt.morale.orders import (
    MAX_THREAT,
    CheckConfidenceCommand,
    CheckReactionCommand,
    ConfidenceChecked,
    LeaderLost,
    LoseLeaderCommand,
)
from rules.stargrunt.morale.panic import PanicCommand, Recover
from rules.stargrunt.morale.rallying import (
    LeavePosition,
    LeftPosition,
    Rallied,
    Rally,
    RallyCommand,
    TakePosition,
    TakePositionCommand,
    Unsuppress,
    UnsuppressCommand,
)
from rules.stargrunt.morale.trials import Attempt, Attempted, Cause, Tried

Threat = Range[int, 0, MAX_THREAT]
_ATTEMPTS: dict[Attempt, tuple[str, str]] = {  # passed, and failed
    "react": ("{} passes its reaction test", "{} hesitates, and loses the action"),
    "unsuppress": ("{} removes a suppression marker", "{} stays suppressed"),
    "dig in": ("{} is in position", "{} doesn't get into position"),
    "recover": ("{} gets over its panic", "{} is still panicked"),
}


class Morale(commands.GroupCog, group_name="squad", group_description=groups.SQUAD):
    """The /squad commands for morale."""

    @app_commands.command(name="leader-loss")
    @sends(LoseLeaderCommand)
    async def leader_loss(self, interaction: Interaction, squad: OwnUnit) -> None:
        """Replace a leader who fell away from the bot. It removes no figure

        Args:
            squad: The squad or vehicle
        """

    @app_commands.command()
    @sends(CheckConfidenceCommand)
    async def confidence(
        self,
        interaction: Interaction,
        squad: OwnUnit,
        threat: Threat | None = None,
        cause: Cause | None = None,
        artillery: bool = False,
        abandoning: bool = False,
    ) -> None:
        """Take a confidence test for something that happened away from the bot

        Args:
            squad: The squad or vehicle
            threat: The threat level, if you know it
            cause: What happened, for me to look the threat up
            artillery: Whether it is under artillery or air attack
            abandoning: Whether it is abandoning its wounded
        """

    @app_commands.command()
    @sends(CheckReactionCommand)
    async def reaction(self, interaction: Interaction, squad: OwnUnit, threat: Threat | None = None) -> None:
        """Take a reaction test. Failure costs no confidence

        Args:
            squad: The squad or vehicle
            threat: The threat level
        """

    @app_commands.command()
    @sends(RallyCommand)
    async def rally(
        self, interaction: Interaction, squad: OwnUnit, leader: OwnUnit | None = None, distance: Inches | None = None
    ) -> None:
        """Try to raise a unit's confidence by one level

        Args:
            squad: The squad or vehicle
            leader: The unit whose leader rallies it, and spends the action
            distance: Inches between them. Out of earshot, the leader must get through
        """

    @app_commands.command()
    @sends(UnsuppressCommand)
    async def unsuppress(self, interaction: Interaction, squad: OwnUnit) -> None:
        """Try to remove one suppression marker

        Args:
            squad: The squad or vehicle
        """

    @app_commands.command()
    @sends(TakePositionCommand)
    async def position(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        cover: Cover | None = None,
        defences: bool | None = None,
        leave: bool = False,
    ) -> None:
        """Try to go In Position, which lasts until the squad moves

        Args:
            squad: The squad
            cover: The cover that it is in
            defences: Whether it is in field defences, which are hard cover
            leave: Spend the action on leaving it instead, which spares its next move a test
        """

    @app_commands.command()
    @sends(PanicCommand)
    async def panic(self, interaction: Interaction, squad: OwnSquad) -> None:
        """Take a squad's one panic test or, if it is panicked, spend both actions on recovering

        Args:
            squad: The squad
        """


def _tried(tried: Tried, passed: str, failed: str) -> Card:
    return Card(
        headline=passed if tried.passed else failed,
        working=[working.tried_line(tried)],
        accent=Accent.of(tried.passed),
        facts={"passed": tried.passed},
    )


@describe.register
def _leader_lost(lost: LeaderLost, view: TableView) -> Card:
    return Card(headline=f"{lost.replaced.unit.name} loses its leader", accent=Accent.HARM).followed_by(
        [describe(lost.replaced, view)]
    )


@describe.register
def _confidence(checked: ConfidenceChecked, view: TableView) -> Card:
    name, tested = checked.unit.name, checked.tested
    if tested is None:
        return Card(["Its motivation is too high for that to shake it."], headline=f"{name} needs no test")
    held = tested.now == tested.was
    headline = f"{name} {'stays' if held else 'drops to'} {tested.now}"
    return describe(tested, view).but(headline=headline, lines=[], accent=Accent.SUCCESS if held else Accent.HARM)


@describe.register
def _attempted(done: Attempted, view: TableView) -> Card:
    return _tried(done.tried, *(words.format(done.unit.name) for words in _ATTEMPTS[done.deed]))


@describe.register
def _rallied(rallied: Rallied, view: TableView) -> Card:
    name = rallied.unit.name
    if rallied.tried is None:
        assert rallied.message is not None
        return _tried(rallied.message, "", f"{name} doesn't hear the call to rally")
    heard = [working.tried_line(rallied.message)] if rallied.message else []
    card = _tried(rallied.tried, f"{name} rallies to {rallied.now}", f"{name} doesn't rally")
    return card.but(working=[*heard, *card.working])


@describe.register
def _left_position(left: LeftPosition, view: TableView) -> Card:
    return Card(headline=f"{left.squad.name} leaves its position, ready to move")


offered(LeavePosition, MORE, "Leave its position, with no test")
offered_as_test(Unsuppress, MAIN_BUTTON, "Unsuppress", "shake off a suppression marker")
offered_as_test(Recover, MAIN_BUTTON, "Recover from panic", "recover")
offered_as_test(TakePosition, BUTTON, "Go In Position", "dig in, and be harder to hit")
offered_as_test(Rally, COMMAND, lambda order, view: f"Rally {view.pieces[order.unit].name}", "raise its confidence")
