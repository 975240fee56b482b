"""/assault."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from cogs.shared.map_picture import close_up
from cogs.shared.options import Interaction, Suggested, piece_given, sends
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import fallen, named, strike, verdict
from cogs.stargrunt.options import AnyAfv, Inches, OwnSquad, extended
from cogs.stargrunt.panel import run_in_caption
from cogs.turns.choices import ATTACK, offered
from rules.core.text import counted
from rules.engine.view import TableView
from rules.stargrunt.combat.assault import Assault, AssaultCommand, Assaulted, AssaultPlan
from rules.stargrunt.house_rules.values import AssaultGround
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Facing
from rules.stargrunt.morale.witnesses import Witnessed, onlookers


class Witnesses(Suggested):
    """Suggests one more friendly unit for the list."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        squad = piece_given(view, given.squad, Squad)
        return extended(given.witnesses, (friend.name for friend in onlookers(view, squad))) if squad else ()


class Assaulting(commands.Cog):
    """The /assault command."""

    @app_commands.command()
    @sends(AssaultCommand)
    async def assault(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        vehicle: AnyAfv,
        moved: bool | None = None,
        terrain: AssaultGround | None = None,
        distance: Inches | None = None,
        facing: Facing | None = None,
        witnesses: Transform[str, Witnesses] = "",
        preview: bool = False,
    ) -> None:
        """Stargrunt: close-assault a vehicle with a squad. It takes the whole activation

        Args:
            squad: Your squad, or a stock one
            vehicle: Its target
            moved: Whether the vehicle has moved this round
            terrain: The ground that the vehicle is on
            distance: Inches to the vehicle, to roll the combat move
            facing: Which armor it attacks. Normally the side
            witnesses: Friendly units that can see it, with commas between
            preview: See the odds first, privately
        """


@describe.register
def _assaulted(assaulted: Assaulted, view: TableView) -> Card:
    penetration, (headline, accent) = assaulted.penetration, _headline(assaulted)
    squad, vehicle = assaulted.plan.squad, assaulted.plan.vehicle
    return Card(
        headline=headline,
        lines=named(fallen(penetration)),
        working=[
            working.tried_line(assaulted.reaction, squad),
            *working.advance_lines(assaulted.advance),
            *working.contested_lines(assaulted.contested, squad.name, vehicle.name),
            *working.penetration_lines(penetration),
        ],
        deeds=[strike(vehicle, accent, penetration, view)],
        accent=accent,
        facts={"outcome": assaulted.outcome, "hull": penetration.hull if penetration else None},
        drawing=close_up(view, assaulted.advance.path) if assaulted.advance and assaulted.advance.path else None,
    )


def _headline(assaulted: Assaulted) -> tuple[str, Accent]:
    squad, vehicle = assaulted.plan.squad.name, assaulted.plan.vehicle.name
    match assaulted.outcome:
        case "balked":
            return f"{squad} balks at assaulting {vehicle}", Accent.FAILURE
        case "short":
            return f"{squad} falls short of {vehicle}", Accent.FAILURE
        case success:
            result, accent = verdict(success, assaulted.penetration)
            return f"{squad} assaults {vehicle}: {result}", accent


@describe.register
def _plan(plan: AssaultPlan, view: TableView) -> Card:
    dice = [working.trial_line(plan.reaction), working.contest_line(plan.contest), working.pierce_line(plan.pierce)]
    return Card(headline=f"{plan.squad.name} assaults {plan.vehicle.name}", working=dice)


@describe.register
def _witnessed(witnessed: Witnessed, view: TableView) -> Card:
    lifted = sum(lift.now != lift.was for lift in witnessed.witnesses)
    headline = f"{witnessed.squad.name}'s kill heartens {counted(lifted, 'unit') if lifted else 'nobody else'}"
    card = Card(headline=headline, accent=Accent.of(lifted))
    return card.followed_by(describe(lift, view) for lift in witnessed.witnesses)


offered(Assault, ATTACK, lambda order, plan, view: run_in_caption("Assault", plan, plan.squad, plan.vehicle, view))
