"""/mines, and how minefields are offered and read."""

from discord import app_commands
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import bold, code
from cogs.shared.map_picture import close_up, drawing
from cogs.shared.options import Interaction, sends
from cogs.shared.wording import applying
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import named, strike, toll
from cogs.stargrunt.options import AnyUnit, OwnAfv
from cogs.turns.choices import MAIN_BUTTON, MORE, Caption, chance_to, offered, prompt
from cogs.turns.panel import OpenPanel
from rules.core.piece import Piece
from rules.core.text import counted, listed
from rules.engine.missions.reserves import support_left
from rules.engine.view import TableView
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import FiguresMined, VehicleMined, hit_on
from rules.stargrunt.mines.clearing import ClearMines, ClearMinesCommand, MinesBlown, MinesCleared, Sweep
from rules.stargrunt.mines.entering import EnterMinesCommand, MineRisk
from rules.stargrunt.mines.fields import extent
from rules.stargrunt.mines.laying import FinishMines, LayMines, LayMinesCommand, MineLaying, MinesLaid
from rules.stargrunt.models.state import MineKind

SITES = "Lay mines at…"


class Mines(commands.GroupCog, group_name="mines", group_description="Stargrunt: minefields"):
    """The /mines commands."""

    @app_commands.command()
    @sends(LayMinesCommand)
    async def lay(self, interaction: Interaction, hex: str, kind: MineKind = "mixed") -> None:
        """Lay a hidden minefield on the map, before the fighting

        Args:
            hex: Its centre
            kind: The default is mixed, which attacks both squads and vehicles
        """

    @app_commands.command()
    @sends(ClearMinesCommand)
    async def clear(
        self, interaction: Interaction, vehicle: OwnAfv | None = None, hex: str | None = None, preview: bool = False
    ) -> None:
        """Clear a minefield with an engineer vehicle beside it, for one action

        Args:
            vehicle: Which, if you have several
            hex: On a map: any hex of the field
            preview: See the odds first, privately
        """

    @app_commands.command()
    @sends(EnterMinesCommand)
    async def enter(
        self, interaction: Interaction, squad: AnyUnit, kind: MineKind = "mixed", preview: bool = False
    ) -> None:
        """Without a map: roll for a unit that has moved into a minefield

        Args:
            squad: The squad or vehicle
            kind: The default is mixed
            preview: See the odds first, privately
        """


@describe.register
def _laid(laid: MinesLaid, view: TableView) -> Card:
    if not laid.fields:
        return Card(headline="Your mines are laid", quiet=True)
    return Card(
        [
            "The enemy won't see a field until it attacks. It attacks your units too.",
            *applying((laid.left, f"You have {laid.left} more to lay.")),
        ],
        headline=f"Laid in secret: {listed((f'{field.kind} mines at {field.hex}' for field in laid.fields), most=4)}",
        drawing=drawing(view),
    )


@describe.register
def _figures(mined: FiguresMined, view: TableView) -> Card:
    rules, squad = rules_of(view), mined.unit
    needs = f"Each figure is hit on {hit_on(rules, mined.kind)} or less on d{squad.quality_die(rules)}"
    accent = Accent.LOSS if mined.casualties else Accent.FAILURE
    return Card(
        headline=f"{squad.name} sets off {mined.kind} mines: {toll(mined.casualties)}",
        lines=named(mined.casualties),
        working=[f"{needs}, and they roll {working.rolls(mined.faces)}.", *working.hit_lines(mined.blow, mined.hits)],
        deeds=[strike(squad, accent, None, view)],
        accent=accent,
        facts={"casualties": len(mined.casualties)},
    )


@describe.register
def _vehicle(mined: VehicleMined, view: TableView) -> Card:
    rules, afv, dice = rules_of(view), mined.unit, []
    if mined.face is not None:
        dice.append(f"They hit on {rules.mines.mixed_vehicle} or more on d6, and roll {bold(mined.face)}.")
    if mined.hit:
        impact, held = map(bold, mined.hit)
        against = f"{held} on d{rules.mine_resistance[afv.mobility]} ({afv.mobility})"
        dice.append(f"The mine rolls {impact} on d{rules.mines.vehicle_impact}, against {afv.name}'s {against}.")
    accent = Accent.FAILURE if mined.damage == "unharmed" else Accent.LOSS
    return Card(
        headline=f"{afv.name} sets off {mined.kind} mines: {mined.damage}",
        lines=named(mined.crew.casualties if mined.crew else ()),
        working=[*dice, *working.blast_lines(mined.crew, "The crew")],
        deeds=[strike(afv, accent, None, view)],
        accent=accent,
        facts={"damage": mined.damage},
    )


@describe.register
def _risk(risk: MineRisk, view: TableView) -> Card:
    return Card(headline=f"{risk.unit.name} enters {risk.kind} mines")


@describe.register
def _blown(blown: MinesBlown, view: TableView) -> Card:
    return Card([f"The burst clears a minefield at {bold(blown.hex)}."])


def _field(sweep: Sweep) -> str:
    return f"the minefield at {sweep.field.hex}" if sweep.field else "a minefield"


@describe.register
def _cleared(cleared: MinesCleared, view: TableView) -> Card:
    (vehicle, field), rules = cleared.sweep, rules_of(view)
    risk = f"{vehicle.name} is hit on {rules.mines.engineer_hit} or less on d{vehicle.quality_die(rules)}"
    return Card(
        headline=f"{vehicle.name} clears {_field(cleared.sweep)}",
        working=[f"{risk}, and rolls {bold(cleared.face)}."] if cleared.face else [],
        accent=Accent.SUCCESS,
        drawing=close_up(view, extent(view, field), vehicle) if field else None,
    )


@describe.register
def _sweep(sweep: Sweep, view: TableView) -> Card:
    return Card(headline=f"{sweep.vehicle.name} clears {_field(sweep)}")


@prompt.register
def _laying(laying: MineLaying, view: TableView, unit: Piece | None) -> Card:
    left = counted(support_left(view, laying.side, "mines") or 0, "minefield")
    line = f"You have {left} to lay. Pick a site, or name any hex with {code('/mines lay')}."
    return Card([line], [CardButton("Pick a site", OpenPanel(topic=SITES, edits=True))], headline="Lay your mines")


def _clear(order: ClearMines, plan: Sweep, view: TableView) -> Caption:
    odds = chance_to("be unharmed", order.forecast(view, plan).chances["unharmed"])
    return Caption(f"Clear {_field(plan)}", odds, hex=order.hex)


offered(LayMines, SITES, lambda order, plan, view: Caption(f"{order.hex} · {order.kind} mines", hex=order.hex))
offered(FinishMines, MAIN_BUTTON, "Lay them for me")
offered(ClearMines, MORE, _clear)
