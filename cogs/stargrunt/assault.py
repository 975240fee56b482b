"""/assault."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from bot.replies.markup import bold
from cogs.shared.options import Interaction, Suggested, piece_given, play
from cogs.stargrunt import working
from cogs.stargrunt.options import AnyAfv, Inches, OwnSquad, extended
from rules.core.text import counted
from rules.engine.view import TableView
from rules.stargrunt.combat.assault import AssaultCommand, Assaulted, AssaultPlan, Terrain
from rules.stargrunt.models.afv import Facing
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.witnesses import Witnessed, onlookers


class Witnesses(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        squad = piece_given(view, given.squad, Squad)
        return extended(given.witnesses, (friend.name for friend in onlookers(view, squad))) if squad else ()


class Assaulting(commands.Cog):
    @app_commands.command()
    async def assault(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        vehicle: AnyAfv,
        moved: bool | None = None,
        terrain: Terrain | None = None,
        distance: Inches | None = None,
        facing: Facing | None = None,
        witnesses: Transform[str, Witnesses] = "",
        preview: bool = False,
    ) -> None:
        """Stargrunt: close-assault a vehicle with a squad. It takes the whole activation

        Args:
            squad: Your squad, or a stock one
            vehicle: Its target
            moved: Whether the vehicle has moved this turn
            terrain: The ground that the vehicle is on
            distance: Inches to the vehicle, to roll the combat move
            facing: Which armor it attacks. Normally the side
            witnesses: Friendly units that can see it, with commas between
            preview: See the odds first, privately
        """
        assault = AssaultCommand(
            squad=squad,
            vehicle=vehicle,
            moved=moved,
            terrain=terrain,
            distance=distance,
            facing=facing,
            witnesses=witnesses,
            preview=preview,
        )
        await play(interaction, assault)


@describe.register
def _assaulted(assaulted: Assaulted, view: TableView) -> Card:
    penetration = assaulted.penetration
    lines = [
        _headline(assaulted),
        working.tried_line(assaulted.reaction),
        *working.advance_lines(assaulted.advance),
        *working.contested_lines(assaulted.contested),
        *working.penetration_lines(penetration),
    ]
    return Card(lines, facts={"outcome": assaulted.outcome, "hull": penetration.hull if penetration else None})


def _headline(assaulted: Assaulted) -> str:
    squad, vehicle = assaulted.plan.squad.name, assaulted.plan.vehicle.name
    match assaulted.outcome:
        case "balked":
            return f"{bold('Balked.')} {squad} won't assault {vehicle}, and is suppressed"
        case "short":
            return f"{bold('Short.')} {squad} doesn't reach {vehicle} to assault it"
        case "none":
            return f"{bold('No result.')} {squad} assaults {vehicle}, and is suppressed"
        case success:
            return f"{bold(working.verdict(success, assaulted.penetration))} {squad} assaults {vehicle}"


@describe.register
def _plan(plan: AssaultPlan, view: TableView) -> Card:
    headline = f"{bold('Odds:')} {plan.squad.name} assaults {plan.vehicle.name}"
    dice = [working.trial_line(plan.reaction), *working.contest_lines(plan.contest), working.pierce_line(plan.pierce)]
    return Card([headline, *dice])


@describe.register
def _witnessed(witnessed: Witnessed, view: TableView) -> Card:
    lifted = sum(lift.now != lift.was for lift in witnessed.witnesses)
    headline = bold(f"{witnessed.squad.name}'s kill heartens {counted(lifted, 'unit') if lifted else 'nobody else'}.")
    return Card([headline]).followed_by(describe(lift, view) for lift in witnessed.witnesses)
