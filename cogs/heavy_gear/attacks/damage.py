"""/damage, /heal and /reload."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from cogs.heavy_gear.attacks.hits import hit_card
from cogs.heavy_gear.options import Amount, AnyFighter, WeaponName
from cogs.heavy_gear.sheets import ammo_left
from cogs.shared.options import Groups, Interaction, PiecesOrSides, sends
from cogs.shared.sheets import sheet_of
from cogs.turns.choices import MORE, offered
from rules.engine.view import TableView
from rules.heavy_gear.combat.reload import Reload, ReloadCommand, Reloaded
from rules.heavy_gear.damage.healing import Damaged, DealDamageCommand, HealCommand, Healed
from rules.heavy_gear.models.fighter import Fighter, Limb, Location
from rules.heavy_gear.models.vehicle import Vehicle


class DamageAndRepair(commands.Cog):
    """The /damage, /heal and /reload commands."""

    @app_commands.command()
    @sends(DealDamageCommand)
    async def damage(
        self, interaction: Interaction, piece: AnyFighter, amount: Amount, location: Location | None = None
    ) -> None:
        """GM: deal damage from a fall, a blast or anything else

        Args:
            piece: Who takes it
            amount: Before armor, on the piece's own scale
            location: Where a character is hit. The default is the torso
        """

    @app_commands.command()
    @sends(HealCommand)
    async def heal(
        self,
        interaction: Interaction,
        piece: Transform[str, Groups(Fighter, new=False)],
        flesh: Range[int, 0, 99] = 0,
        deep: Range[int, 0, 99] = 0,
        limb: Limb | None = None,
        wake: bool = False,
    ) -> None:
        """GM: heal a character or repair a vehicle. With no other option, completely

        Args:
            piece: Who. A side, or names with commas, heals several
            flesh: How many Flesh Wounds to heal
            deep: How many Deep Wounds to heal
            limb: A limb to make sound
            wake: Bring them round
        """

    @app_commands.command()
    @sends(ReloadCommand)
    async def reload(
        self,
        interaction: Interaction,
        piece: Transform[str, PiecesOrSides(Fighter, own=True)] | None = None,
        weapon: WeaponName | None = None,
    ) -> None:
        """Heavy Gear: refill a weapon. In combat it takes an action

        Args:
            piece: Who, if not your usual piece. A side, or names with commas, reloads several
            weapon: The default is the first that isn't full
        """


@describe.register
def _damaged(damaged: Damaged, view: TableView) -> Card:
    facts = {"damage": damaged.amount, "effect": damaged.aftermath.effect}
    return hit_card(damaged.piece.name, damaged.aftermath, damaged.amount).but(facts=facts)


@describe.register
def _healed(healed: Healed, view: TableView) -> Card:
    done = "repaired" if isinstance(healed.piece, Vehicle) else "healed" if healed.fully else "treated"
    now = f"Now {', '.join(sheet_of(healed.piece).condition(view))}."
    return Card([now], headline=f"{healed.piece.name} is {done}", accent=Accent.SUCCESS)


@describe.register
def _reloaded(done: Reloaded, view: TableView) -> Card:
    headline = f"{done.piece.name} reloads the {done.weapon.name}"
    return Card([ammo_left(done.weapon, done.weapon.ammo)], headline=headline, facts={"ammo": done.weapon.ammo})


def _reloading(order: Reload, plan: object, view: TableView) -> str:
    unit = view.get(order.piece, Fighter)
    return f"Reload the {unit.weapons[order.weapon].name}" if unit else "Reload"


offered(Reload, MORE, _reloading)
