"""/overrun."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from cogs.shared.map_picture import close_up
from cogs.shared.options import Interaction, sends
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import fallen, named, strike, verdict
from cogs.stargrunt.options import AnySquad, Inches, OwnAfv
from cogs.stargrunt.panel import run_in_caption
from cogs.turns.choices import ATTACK, offered
from rules.engine.view import TableView
from rules.stargrunt.combat.overrun import Overran, Overrun, OverrunCommand, OverrunPlan


class Overrunning(commands.Cog):
    """The /overrun command."""

    @app_commands.command()
    @sends(OverrunCommand)
    async def overrun(
        self,
        interaction: Interaction,
        vehicle: OwnAfv,
        target: AnySquad,
        moved: bool | None = None,
        defences: bool | None = None,
        distance: Inches | None = None,
        preview: bool = False,
    ) -> None:
        """Stargrunt: drive an armored vehicle through a squad

        Args:
            vehicle: Your vehicle, or a stock one
            target: The squad in its way
            moved: Whether the squad has moved this round
            defences: Whether the squad is in field defences
            distance: Inches to the squad, to roll the combat move
            preview: See the odds first, privately
        """


@describe.register
def _overran(overran: Overran, view: TableView) -> Card:
    squad, (headline, accent) = overran.plan.squad, _headline(overran)
    return Card(
        headline=headline,
        lines=named(fallen(overran.volley)),
        working=[
            *working.advance_lines(overran.advance),
            *([working.tried_line(overran.reaction, squad)] if overran.reaction else []),
            *working.contested_lines(overran.contested, overran.plan.vehicle.name, squad.name),
            *working.volley_lines(overran.volley),
        ],
        deeds=[strike(squad, accent, overran.volley, view)],
        accent=accent,
        facts={"outcome": overran.outcome},
        drawing=close_up(view, overran.advance.path) if overran.advance.path else None,
    )


def _headline(overran: Overran) -> tuple[str, Accent]:
    vehicle, squad = overran.plan.vehicle.name, overran.plan.squad.name
    if overran.outcome == "short":
        return f"{vehicle} falls short of {squad}", Accent.FAILURE
    lost_its_nerve = overran.outcome == "none" and overran.reaction and not overran.reaction.passed
    result, accent = ("suppressed", Accent.HARM) if lost_its_nerve else verdict(overran.outcome, overran.volley)
    return f"{vehicle} overruns {squad}: {result}", accent


@describe.register
def _plan(plan: OverrunPlan, view: TableView) -> Card:
    lines = [working.trial_line(plan.reaction), working.contest_line(plan.holding)]
    if plan.failing != plan.holding:
        lines.append(working.contest_line(plan.failing, "If that test fails, the attack"))
    return Card(
        headline=f"{plan.vehicle.name} overruns {plan.squad.name}", working=[*lines, working.blow_line(plan.blow)]
    )


offered(Overrun, ATTACK, lambda order, plan, view: run_in_caption("Overrun", plan, plan.vehicle, plan.squad, view))
