"""/aim, and how aiming and grenades are offered and read."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.options import AnyFighter, OwnCharacter
from cogs.shared.dice import attempted, check_line
from cogs.shared.map_picture import last_shot
from cogs.shared.options import Interaction, sends
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import ATTACK, Caption, chance_to, offered
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.combat.aiming import AimCommand, Aimed, TakeAim
from rules.heavy_gear.combat.grenades import GrenadeThrown, Throw, ThrowPlan
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.map.hexes import Hex


class Aiming(commands.Cog):
    """The /aim command."""

    @app_commands.command()
    @sends(AimCommand)
    async def aim(self, interaction: Interaction, target: AnyFighter, piece: OwnCharacter | None = None) -> None:
        """Heavy Gear: spend the round aiming, for a bonus on the next shot

        Args:
            target: At whom
            piece: Who aims, if not your usual character
        """


@describe.register
def _aimed(aimed: Aimed, view: TableView) -> Card:
    return Card(
        headline=f"{aimed.character.name} aims at {aimed.target.name}: +{aimed.bonus}",
        working=["It takes the whole round. A move, a wound or any other shot loses it."],
        facts={"aim": aimed.bonus},
    )


def _spot(target: Fighter | Hex) -> str:
    return target.name if isinstance(target, Fighter) else str(target)


@describe.register
def _thrown(thrown: GrenadeThrown, view: TableView) -> Card:
    thrower, weapon, roll = thrown.thrower, thrown.weapon, thrown.check
    landing = (
        "a fumble, at their own feet" if roll.fumble else f"{thrown.off_by} m wide" if thrown.off_by else "on target"
    )
    values = f"{sentence(weapon.name)} ×{weapon.dm} · radius {weapon.radius} m"
    name = thrower.name if thrower else "Somebody unseen"
    own = thrower and view.shares([thrower.side])
    return Card(
        headline=f"{name} {_launches(weapon)} at {_spot(thrown.target)}: {landing}",
        working=[
            values + (f" · {weapon.ammo} left" if own and weapon.ammo is not None else ""),
            check_line(weapon.skill, roll, rules_of(view).blast.throw_threshold)
            if thrower
            else f"{weapon.skill} {bold(roll.total)}",
        ],
        accent=Accent.FAILURE if roll.fumble else Accent.PLAIN,
        facts={"attack": roll.total, "outcome": "fumble" if roll.fumble else "wide" if thrown.off_by else "on target"},
        drawing=last_shot(view),
    )


@describe.register
def _previewed(plan: ThrowPlan, view: TableView) -> Card:
    return Card(
        headline=f"{plan.thrower.name} {_launches(plan.weapon)} at {_spot(plan.target)}",
        lines=applying((plan.near, f"In its {plan.weapon.radius} m: {listed((p.name for p in plan.near), most=8)}")),
        working=[f"{plan.weapon.skill}: {attempted(plan.attempt)}, against {rules_of(view).blast.throw_threshold}"],
    )


def _launches(weapon: Weapon) -> str:
    return "throws a grenade" if weapon.is_grenade else f"fires the {weapon.name}"


def _throw(throw: Throw, plan: ThrowPlan, view: TableView) -> Caption:
    friends = [piece.name for piece in plan.near if piece.side == plan.thrower.side]
    caught = f"catches {listed(friends, most=2)} too!" if friends else f"{len(plan.near)} in the blast"
    target = plan.target.name if isinstance(plan.target, Fighter) else plan.target
    odds = chance_to("land on target", throw.forecast(view, plan).chances.get("On target", 0))
    return Caption(f"{target} · {plan.weapon.name} · {caught}", odds, -1 if friends else 0.1 * len(plan.near))


def _aiming(aim: TakeAim, plan: object, view: TableView) -> str:
    return f"Aim at {view.pieces[aim.target].name} · +{rules_of(view).aim.per_round} a round, standing still"


offered(Throw, ATTACK, _throw)
offered(TakeAim, "Aim…", _aiming)
