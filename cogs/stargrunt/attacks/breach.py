"""/breach."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import quoted
from cogs.shared.map_picture import close_up
from cogs.shared.options import Interaction, Suggested, sends
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import named, toll
from cogs.stargrunt.options import AnySquad, OwnSquad
from cogs.turns.choices import Caption, chance_to, offered
from rules.core.text import counted
from rules.engine.view import TableView
from rules.stargrunt.combat.breach import Breach, BreachCommand, Breached, BreachPlan
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.house_rules.values import Sides
from rules.stargrunt.models.spot import Spot, Structure
from rules.stargrunt.models.squad import Tool
from rules.stargrunt.models.state import StargruntState


class Spots(Suggested):
    """Suggests the places where a breach has been begun."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        begun = (
            spot for spot in view.state(StargruntState).spots.values() if spot.name and not (spot.open or spot.wall)
        )
        return (spot.name for spot in begun if given.structure in (None, spot.structure))


class Breaching(commands.Cog):
    """The /breach command."""

    @app_commands.command()
    @sends(BreachCommand)
    async def breach(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        structure: Structure | None = None,
        spot: Transform[str, Spots] | None = None,
        tool: Tool | None = None,
        behind: AnySquad | None = None,
        impact: Sides | None = None,
        preview: bool = False,
    ) -> None:
        """Stargrunt: make a hole in a wall or door that a squad has reached

        Args:
            squad: Your squad, or a stock one
            structure: What it is made of. A map knows
            spot: On a map, the hex beyond the wall. Otherwise a name for the place: its small holes add up
            tool: What the squad uses. Normally the one on its card
            behind: A squad on the other side, which explosives can hurt
            impact: The tool's die, if it isn't the usual one
            preview: See the odds first, privately
        """


def _place(spot: Spot) -> str:
    wall = "" if spot.structure.endswith("door") else " wall"
    return f"the {spot.structure}{wall}" + (f" at {spot.name if spot.wall else quoted(spot.name)}" if spot.name else "")


def _weakened(rules: StargruntRules, spot: Spot) -> list[str]:
    holes, was = counted(spot.small_holes, "small hole"), rules.structures[spot.structure]
    return applying((spot.small_holes, f"It was class {was}, and {holes} made it class {spot.armor(rules)}."))


@describe.register
def _breached(breached: Breached, view: TableView) -> Card:
    squad, place, collateral = breached.squad.name, _place(breached.spot), breached.collateral
    rules = rules_of(view)
    deed, sequel = {
        "none": ("fails to breach", "No hole. It may try again with another action."),
        "small": ("weakens", f"A small hole. The next try here faces class {breached.spot.armor(rules)}."),
        "full": ("breaches", "A full hole. Figures can pass through freely."),
    }[breached.hole]
    caught = collateral.casualties if collateral else ()
    return Card(
        headline=f"{squad} {deed} {place}" + (f": {toll(caught)} behind it" if collateral else ""),
        lines=[sequel, *named(caught)],
        working=[
            *_weakened(rules, breached.was),
            *working.pierced_lines(breached.pierced),
            *working.blast_lines(collateral, "Those behind"),
        ],
        accent=Accent.LOSS if caught else Accent.of(breached.hole != "none"),
        facts={"hole": breached.hole},
        drawing=close_up(view, wall, marked_walls=[wall]) if (wall := breached.spot.wall) else None,
    )


@describe.register
def _plan(plan: BreachPlan, view: TableView) -> Card:
    rules, wall = rules_of(view), plan.spot.wall
    force = rules.breach.collateral_class
    behind = [f"Any hole puts {plan.behind.name} under a class {force} attack."] if plan.behind else []
    return Card(
        headline=f"{plan.squad.name} breaches {_place(plan.spot)}",
        working=[*_weakened(rules, plan.spot), working.pierce_line(plan.pierce), *behind],
        drawing=close_up(view, wall, marked_walls=[wall]) if wall else None,
    )


def _breach(order: Breach, plan: BreachPlan, view: TableView) -> Caption:
    holes = plan.holes
    odds = f"{chance_to('open a way through', holes['full'])}, {chance_to('make a small hole', holes['small'])}"
    where = f" wall toward {order.spot}" if plan.spot.wall else ""
    return Caption(f"Breach the {plan.spot.structure}{where}", odds, float(holes["full"]), wall=plan.spot.wall)


offered(Breach, "Breach…", _breach)
