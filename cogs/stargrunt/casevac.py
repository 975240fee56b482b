"""/casevac, and how the evacuation of wounded is offered and read."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.shared.options import Interaction, Pieces, sends
from cogs.shared.sheets import Appearance, sheet_of
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import rise
from cogs.stargrunt.options import OwnUnit
from cogs.stargrunt.sheets import AfvSheet
from cogs.turns.choices import BUTTON, MAIN_BUTTON, MORE, Caption, Offer, chance_to, offer, offered
from rules.engine.view import TableView
from rules.stargrunt.casevac.calling import CallCasevac, CallCasevacCommand, CasevacCall, CasevacCalled
from rules.stargrunt.casevac.leaving import CasevacLeft, Relieved, SendOff, SendOffCommand
from rules.stargrunt.casevac.vehicle import Casevac
from rules.stargrunt.casevac.wounded import Handover, TakeWounded, TakeWoundedCommand, WoundedTaken
from rules.stargrunt.combat import odds
from rules.stargrunt.house_rules.section import rules_of


class Evacuating(commands.GroupCog, group_name="casevac", group_description="Stargrunt: get the wounded out"):
    """The /casevac commands."""

    @app_commands.command()
    @sends(CallCasevacCommand)
    async def call(self, interaction: Interaction, squad: OwnUnit | None = None, preview: bool = False) -> None:
        """Call a casevac, for one action. It comes next round

        Args:
            squad: The unit that calls, if not your usual one
            preview: See the odds first, privately
        """

    @app_commands.command()
    @sends(TakeWoundedCommand)
    async def load(self, interaction: Interaction, squad: OwnUnit, vehicle: OwnUnit | None = None) -> None:
        """Put a squad's stabilised wounded in a casevac beside it, for one action

        Args:
            squad: Whose wounded they are
            vehicle: The casevac, if you have several. Or a squad, to carry them whether treated or not
        """

    @app_commands.command()
    @sends(SendOffCommand)
    async def leave(
        self, interaction: Interaction, vehicle: Transform[str, Pieces(Casevac, own=True)] | None = None
    ) -> None:
        """Drive a casevac off the table's edge, which heartens the squads whose wounded it holds

        Args:
            vehicle: Which, if you have several
        """


@describe.register
def _called(called: CasevacCalled, view: TableView) -> Card:
    passed = called.tried.passed
    return Card(
        applying((passed, "It comes from its side's edge next round.")),
        headline=f"{called.caller.name}'s call for casevac {'gets through' if passed else 'goes unheard'}",
        working=[working.tried_line(called.tried)],
        accent=Accent.of(passed),
        facts={"passed": passed},
    )


@describe.register
def _plan(plan: CasevacCall, view: TableView) -> Card:
    return Card(headline=f"{plan.caller.name} calls for casevac", working=[working.trial_line(plan.trial)])


@describe.register
def _taken(taken: WoundedTaken, view: TableView) -> Card:
    source, carrier, wounded, left = taken.handover
    deed = "loads" if carrier.driven else "picks up"
    return Card(
        applying((left, f"It has no room for the other {left}.")),
        headline=f"{carrier.name} {deed} {len(wounded)} wounded from {source.name}",
        accent=Accent.SUCCESS,
        facts={"wounded": len(wounded)},
    )


@describe.register
def _left(left: CasevacLeft, view: TableView) -> Card:
    count = len(left.casevac.patients)
    return Card(
        headline=f"{left.casevac.name} leaves {f'with {count} wounded' if count else 'empty'}", accent=Accent.of(count)
    )


@describe.register
def _relieved(relieved: Relieved, view: TableView) -> Card:
    unit, rules = relieved.unit, rules_of(view).casevac
    needs = f"{rules.one_level} or more on d6 for a level, or {rules.two_levels} for two"
    return Card(
        [f"{unit.name}'s wounded are safe, and it {rise(relieved.was, unit.confidence)}."],
        working=[f"{unit.name} needs {needs}, and rolls {bold(relieved.face)}."],
    )


def _call(order: CallCasevac, plan: CasevacCall, view: TableView) -> Caption:
    return Caption("Call a casevac", chance_to("get through", odds.of_passing(plan.trial)))


@offer.register
def _handover(order: TakeWounded, view: TableView) -> Offer:
    loads = view.pieces[order.carrier].driven

    def caption(plan: Handover) -> Caption:
        whose = f"into {plan.carrier.name}" if order.by == order.source else f"from {plan.source.name}"
        return Caption(f"{'Load' if loads else 'Pick up'} {len(plan.taken)} wounded {whose}", merit=1)

    return Offer(MAIN_BUTTON if loads else MORE, caption)


offered(CallCasevac, MORE, _call)
offered(SendOff, BUTTON, "Leave the table")


class CasevacSheet(AfvSheet):
    """A vehicle's, with a token of its own."""

    def appearance(self) -> Appearance:
        return Appearance("ambulance", 0.5 * self.piece.crippled)


sheet_of.register(Casevac, CasevacSheet)
