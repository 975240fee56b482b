"""/breach."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import quoted
from cogs.shared.map_picture import close_up
from cogs.shared.options import Interaction, Suggested, play
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.options import AnySquad, OwnSquad
from cogs.stargrunt.results import named, toll
from rules.core.text import counted
from rules.engine.view import TableView
from rules.stargrunt.combat.breach import COLLATERAL_CLASS, BreachCommand, Breached, BreachPlan, Impact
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
    async def breach(
        self,
        interaction: Interaction,
        squad: OwnSquad,
        structure: Structure | None = None,
        spot: Transform[str, Spots] | None = None,
        tool: Tool | None = None,
        behind: AnySquad | None = None,
        impact: Impact | None = None,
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
        breach = BreachCommand(
            squad=squad, structure=structure, spot=spot, tool=tool, behind=behind, impact=impact, preview=preview
        )
        await play(interaction, breach)


def _place(spot: Spot) -> str:
    wall = "" if spot.structure.endswith("door") else " wall"
    return f"the {spot.structure}{wall}" + (f" at {spot.name if spot.wall else quoted(spot.name)}" if spot.name else "")


def _weakened(spot: Spot) -> list[str]:
    holes = counted(spot.small_holes, "small hole")
    return applying((spot.small_holes, f"It was class {spot.unholed_armor}, and {holes} made it class {spot.armor}."))


@describe.register
def _breached(breached: Breached, view: TableView) -> Card:
    squad, place, collateral = breached.plan.squad.name, _place(breached.spot), breached.collateral
    deed, sequel = {
        "none": ("fails to breach", "No hole. It may try again with another action."),
        "small": ("weakens", f"A small hole. The next try here faces class {breached.spot.armor}."),
        "full": ("breaches", "A full hole. Figures can pass through freely."),
    }[breached.hole]
    caught = collateral.casualties if collateral else ()
    return Card(
        headline=f"{squad} {deed} {place}" + (f": {toll(caught)} behind it" if collateral else ""),
        lines=[sequel, *named(caught)],
        working=[
            *_weakened(breached.plan.spot),
            *working.pierced_lines(breached.pierced),
            *working.blast_lines(collateral, "Those behind"),
        ],
        accent=Accent.LOSS if caught else Accent.of(breached.hole != "none"),
        facts={"hole": breached.hole},
        drawing=close_up(view, breached.spot.wall) if breached.spot.wall and breached.hole == "full" else None,
    )


@describe.register
def _plan(plan: BreachPlan, view: TableView) -> Card:
    headline = f"{plan.squad.name} breaches {_place(plan.spot)}"
    behind = [f"Any hole puts {plan.behind.name} under a class {COLLATERAL_CLASS} attack."] if plan.behind else []
    return Card(headline=headline, working=[*_weakened(plan.spot), working.pierce_line(plan.pierce), *behind])
