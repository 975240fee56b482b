"""/overrun."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Card, describe
from bot.replies.markup import bold
from cogs.shared.options import Interaction, play
from cogs.stargrunt import working
from cogs.stargrunt.options import AnySquad, Inches, OwnAfv
from rules.engine.view import TableView
from rules.stargrunt.combat.overrun import Overran, OverrunCommand, OverrunPlan


class Overrunning(commands.Cog):
    @app_commands.command()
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
            moved: Whether the squad has moved this turn
            defences: Whether the squad is in field defences
            distance: Inches to the squad, to roll the combat move
            preview: See the odds first, privately
        """
        overrun = OverrunCommand(
            vehicle=vehicle, target=target, moved=moved, defences=defences, distance=distance, preview=preview
        )
        await play(interaction, overrun)


@describe.register
def _overran(overran: Overran, view: TableView) -> Card:
    reaction = overran.reaction
    lines = [
        _headline(overran),
        *working.advance_lines(overran.advance),
        *([working.tried_line(reaction, "holds" if reaction.passed else "suppressed")] if reaction else []),
        *working.contested_lines(overran.contested),
        *working.volley_lines(overran.volley),
    ]
    return Card(lines, facts={"outcome": overran.outcome})


def _headline(overran: Overran) -> str:
    vehicle, squad = overran.plan.vehicle.name, overran.plan.squad.name
    if overran.outcome == "short":
        return f"{bold('Short.')} {vehicle} doesn't reach {squad} to overrun it"
    cowed = overran.outcome == "none" and overran.reaction and not overran.reaction.passed
    verdict = "No result, but suppressed." if cowed else working.verdict(overran.outcome, overran.volley)
    return f"{bold(verdict)} {vehicle} overruns {squad}"


@describe.register
def _plan(plan: OverrunPlan, view: TableView) -> Card:
    holding, failing = plan.contest(held=True), plan.contest(held=False)
    lines = [f"{bold('Odds:')} {plan.vehicle.name} overruns {plan.squad.name}", working.trial_line(plan.reaction)]
    lines += working.contest_lines(holding)
    if failing != holding:
        pushed = f" · attack {working.sized(failing.dice[0])}" * (failing.dice != holding.dice)
        lines += [f"If its reaction fails · {working.sized(failing.against)}{pushed}", working.chances_line(failing)]
    return Card([*lines, working.blow_line(plan.blow)])
