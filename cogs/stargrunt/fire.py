"""/fire."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from cogs.shared.options import Interaction, Suggested, piece_given, play
from cogs.shared.wording import sentence
from cogs.stargrunt import working
from cogs.stargrunt.options import AnyUnit, Inches, OwnUnit
from cogs.stargrunt.results import fallen, named, verdict
from rules.engine.view import TableView
from rules.stargrunt.combat.casualties import Volley
from rules.stargrunt.combat.fire import FireAtCommand, FirePlan, UnitFired
from rules.stargrunt.combat.weapons import armament
from rules.stargrunt.models.afv import Afv, Facing
from rules.stargrunt.models.unit import Cover, Unit


class Weapons(Suggested):
    """Suggests the shooter's weapons."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        shooter = piece_given(view, given.shooter, Unit)
        return armament(shooter) if shooter else ()


class Firing(commands.Cog):
    """The /fire command."""

    @app_commands.command()
    async def fire(
        self,
        interaction: Interaction,
        shooter: OwnUnit,
        target: AnyUnit,
        range: Inches,
        weapon: Transform[str, Weapons] | None = None,
        cover: Cover | None = None,
        facing: Facing | None = None,
        preview: bool = False,
    ) -> None:
        """Stargrunt: fire at a squad or a vehicle, with the casualties and morale that follow

        Args:
            shooter: Your squad or vehicle, or a stock one
            target: What it fires at
            range: In inches
            weapon: One weapon alone. Normally a squad fires all that fit, and a vehicle its first
            cover: The target's cover. It is remembered until the target moves
            facing: Which armor of a vehicle it hits. Normally the front
            preview: See the odds first, privately
        """
        fire = FireAtCommand(
            shooter=shooter, target=target, range=range, weapon=weapon, cover=cover, facing=facing, preview=preview
        )
        await play(interaction, fire)


def _aim(plan: FirePlan) -> str:
    return f"{sentence(plan.battery.name)} at {working.measured(plan.inches)}"


@describe.register
def _fired(fired: UnitFired, view: TableView) -> Card:
    plan, success, effect = fired.plan, fired.contested.success, fired.effect
    dice = working.contested_lines(fired.contested)
    facts: dict[str, object] = {"outcome": success}
    if isinstance(effect, Volley):
        dice += working.volley_lines(effect)
        facts["casualties"] = len(effect.casualties)
    elif effect:
        dice += working.penetration_lines(effect)
        facts["hull"] = effect.hull
    result, accent = verdict(success, effect)
    return Card(
        headline=f"{plan.shooter.name} fires at {plan.target.name}: {result}",
        lines=named(fallen(effect)),
        working=[f"{_aim(plan)}.", *dice],
        accent=accent,
        facts=facts,
    )


@describe.register
def _plan(plan: FirePlan, view: TableView) -> Card:
    target = plan.target
    hit = working.pierce_line(plan.pierce(target)) if isinstance(target, Afv) else working.blow_line(plan.blow(target))
    dice = [f"{_aim(plan)}.", working.contest_line(plan.contest), hit]
    return Card(headline=f"{plan.shooter.name} fires at {target.name}", working=dice)
