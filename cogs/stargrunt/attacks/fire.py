"""/fire."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from cogs.shared.map_picture import last_shot
from cogs.shared.options import Interaction, Suggested, piece_given, sends
from cogs.shared.wording import applying, sentence
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import fallen, named, strike, verdict
from cogs.stargrunt.options import AnyUnit, Inches, OwnUnit
from cogs.stargrunt.panel import chances_of_harm, distance_words
from cogs.turns.choices import ATTACK, Caption, offered, prompt
from rules.core.piece import Piece
from rules.engine.view import TableView
from rules.stargrunt.combat.casualties import Volley
from rules.stargrunt.combat.fire import FireAt, FireAtCommand, UnitFired
from rules.stargrunt.combat.shot import Shot
from rules.stargrunt.combat.targets import share
from rules.stargrunt.models.dice import Pierce
from rules.stargrunt.models.unit import MAX_FIGURES, Cover, Facing, Unit
from rules.stargrunt.turn.reaction import ReactionFire, ReactionShot, ReactionTaken


class Weapons(Suggested):
    """Suggests the shooter's weapons."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        shooter = piece_given(view, given.shooter, Unit)
        return shooter.armament if shooter else ()


class Firing(commands.Cog):
    """The /fire command."""

    @app_commands.command()
    @sends(FireAtCommand)
    async def fire(
        self,
        interaction: Interaction,
        shooter: OwnUnit,
        target: AnyUnit,
        range: Inches | None = None,
        weapon: Transform[str, Weapons] | None = None,
        cover: Cover | None = None,
        facing: Facing | None = None,
        preview: bool = False,
        figure: Range[int, 1, MAX_FIGURES] | None = None,
    ) -> None:
        """Stargrunt: fire at a squad or a vehicle, with the casualties and morale that follow

        Args:
            shooter: Your squad or vehicle, or a stock one
            target: What it fires at. On a map, it can be a marker's hex
            range: In inches. A map measures it
            weapon: One weapon alone, or missile. Normally a squad fires all that fit, and a vehicle its first
            cover: The target's cover. It is remembered until the target moves
            facing: Which armor of a vehicle it hits. Normally the front
            preview: See the odds first, privately
            figure: For a sniper: the number of the figure that it picks. Normally the leader
        """


def _aim(plan: Shot) -> str:
    distance = "" if plan.line.inches is None else f" at {working.measured(plan.line.inches)}"
    return f"{sentence(plan.battery.name)}{distance}"


@describe.register
def _fired(fired: UnitFired, view: TableView) -> Card:
    plan, effect = fired.plan, fired.effect
    success = fired.contested.success if fired.contested else "none"
    dice = (
        [f"A decoy rolls {fired.decoy[0]} on d{plan.decoy.sides}, against the missile's {fired.decoy[1]}."]
        if fired.decoy and plan.decoy
        else []
    )
    dice += working.contested_lines(fired.contested, plan.shooter.name, plan.target.name)
    facts: dict[str, object] = {"outcome": success}
    if plan.line.hexes is not None:
        facts |= {"range": plan.line.hexes, "cover": plan.target.shelter}
        facts |= {"arc": "flank" if plan.line.facing == "side" else plan.line.facing} if plan.target.driven else {}
    if isinstance(effect, Volley):
        dice += working.volley_lines(effect)
        facts["casualties"] = len(effect.casualties)
    elif effect:
        dice += working.penetration_lines(effect)
        facts["hull"] = effect.hull
    result, accent = verdict("minor" if success == "none" and plan.target.travelling else success, effect)
    result = result if fired.contested else "a decoy draws it off"
    return Card(
        headline=f"{plan.shooter.name} fires at {plan.target.name}: {result}",
        lines=named(fallen(effect)),
        working=[f"{_aim(plan)}.", *dice],
        deeds=[strike(plan.target, accent, effect, view)],
        accent=accent,
        facts=facts,
        drawing=None if plan.line.hexes is None else last_shot(view),
    )


@describe.register
def _reaction(taken: ReactionTaken, view: TableView) -> Card:
    firer = "the firer" if taken.shooter.hidden else taken.shooter.name
    return Card([f"Reaction fire: it uses up {firer}'s activation, and its side's next go."])


@describe.register
def _plan(plan: Shot, view: TableView) -> Card:
    hit = working.pierce_line(plan.hit) if isinstance(plan.hit, Pierce) else working.blow_line(plan.hit)
    dice = [f"{_aim(plan)}.", working.contest_line(plan.contest), hit]
    return Card(headline=f"{plan.shooter.name} fires at {plan.target.name}", working=dice)


@prompt.register
def _reaction_fire(chance: ReactionFire, view: TableView, unit: Piece | None) -> Card:
    cost = "You can fire now, but that uses up the unit's activation, and your side's next go."
    return Card([f"{view.pieces[chance.mover].name} is moving with both actions. {cost}"], headline="Reaction fire")


def _fire(order: FireAt, plan: Shot, view: TableView) -> Caption:
    odds, target, inches = plan.odds, plan.target, plan.line.inches
    firer = applying((isinstance(order, ReactionShot), f"{plan.shooter.name} at"))
    whom = f"{target.name}'s {target.called(order.figure)}" if order.figure else target.name
    parts = [
        " ".join([*firer, whom]),
        plan.battery.name,
        *([] if inches is None else [distance_words(inches, plan.line.hexes)]),
    ]
    return Caption(" · ".join(parts), chances_of_harm(odds, target, plan.is_estimate(view)), share(odds, target))


offered(FireAt, ATTACK, _fire)
