"""/fire."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from bot.replies.markup import bold
from cogs.options import Interaction, Suggested, piece_given, play
from cogs.stargrunt import working
from cogs.stargrunt.options import AnyUnit, Inches, OwnUnit
from rules.core.people import UserId
from rules.stargrunt.casualties import Volley
from rules.stargrunt.fire import FireAt, FirePlan, UnitFired
from rules.stargrunt.models.afv import Afv, Facing
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.penetration import Penetration
from rules.stargrunt.weapons import armament
from rules.table.state import Table


class Weapons(Suggested):
    def suggest(self, table: Table, user: UserId, given: Namespace) -> Iterable[str]:
        shooter = piece_given(table, user, given.shooter, Unit)
        return armament(shooter) if shooter else ()


class Firing(commands.Cog):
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
        fire = FireAt(
            shooter=shooter, target=target, range=range, weapon=weapon, cover=cover, facing=facing, preview=preview
        )
        await play(interaction, fire)


def _weapon(plan: FirePlan) -> str:
    name = plan.battery.name
    return f"{name[0].upper()}{name[1:]} at {working.measured(plan.inches)}"


@describe.register
def _fired(fired: UnitFired, table: Table) -> Card:
    success, effect = fired.contested.success, fired.effect
    shooter, target = fired.plan.shooter.name, fired.plan.target.name
    facts: dict[str, object] = {"outcome": success}
    match effect:
        case Volley():
            story, lines = (
                f"{shooter} fires on {target}, with {working.toll(effect.casualties)}",
                working.volley_lines(effect),
            )
            facts["casualties"] = len(effect.casualties)
        case Penetration():
            story, lines = (
                f"{shooter} hits {target}, which {working.fate_of(effect)}",
                working.penetration_lines(effect),
            )
            facts["hull"] = effect.hull
        case None:
            story, lines = f"{shooter} {'misses' if success == 'none' else 'suppresses'} {target}", []
    headline = bold(f"{'No result' if success == 'none' else success.capitalize()}: {story}.")
    return Card([headline, _weapon(fired.plan), *working.contested_lines(fired.contested), *lines], facts=facts)


@describe.register
def _plan(plan: FirePlan, table: Table) -> Card:
    target = plan.target
    hit = working.pierce_line(plan.pierce(target)) if isinstance(target, Afv) else working.blow_line(plan.blow(target))
    headline = bold(f"Odds: {plan.shooter.name} fires on {target.name}")
    return Card([headline, _weapon(plan), *working.contest_lines(plan.contest), hit])
